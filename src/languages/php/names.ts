// The names of classes and functions, as code and doc comments write them.
import { groupBy } from "../../collections.js";
import { derived } from "../../memoise.js";
import type { Node } from "../../syntax/tree.js";
import type { ModelBuilder, Name } from "../../model/builder.js";
import { builtin, either, instanceOf, receiverOr, superOf } from "../../model/expressions.js";
import type { Expression } from "../../model/model.js";
import { selfOf } from "../../model/readers.js";
import { dotted, splitQualified } from "./import-syntax.js";

/** A name from the root namespace, as the namespace that holds it and its last part. */
export function absolute(path: string, at: Node, model: ModelBuilder): [name: Name, of: Expression] {
  const { namespace, name } = splitQualified(path);
  return [{ text: name, startIndex: at.endIndex - name.length }, model.module(namespace)];
}

/** What the first part of a qualified name stands for. It is a namespace, even where a class has that name too. */
function namespaceNamed(first: string, model: ModelBuilder): string {
  const { namespace = "", scope } = model.exports.at(-1) ?? {};
  if (first === "namespace") return namespace;
  const used = scope?.parent?.bindings?.get(first)?.[0]?.value;
  const isImported = used?.op === "reference" && used.of?.op === "module";
  return isImported ? `${used.of.specifier}\\${used.name}` : `${namespace}\\${first}`;
}

/** The last part of a class's or function's name, and what it is a member of. */
export function split(node: Node, model: ModelBuilder, text = node.text): [name: Name, of: Expression | undefined] {
  if (text.startsWith("\\")) return absolute(text, node, model);
  const parts = text.split("\\");
  const name = parts.pop() ?? "";
  const [first, ...rest] = parts;
  const of = first === undefined ? undefined : model.module(dotted([namespaceNamed(first, model), ...rest].join("\\")));
  return [{ text: name, startIndex: Math.max(node.startIndex, node.endIndex - name.length) }, of];
}

export function classNamed(node: Node, model: ModelBuilder, text = node.text): Expression {
  const self = selfOf(model, node, "$this");
  if (text === "self" || text === "static" || text === "$this") return text === "self" ? self : receiverOr(self);
  if (text === "parent") return superOf(self);
  const [name, of] = split(node, model, text);
  return instanceOf(model.mention(name, "type", of));
}

/** A type in a doc comment. It may have spaces between its angle brackets. */
const DOCUMENTED_TYPE = String.raw`(?:[^\s<]|<(?:[^<>\n]|<[^<>\n]*>)*>)+`;

const DECLARED_NAME =
  /@(?:(?:phpstan|psalm)-)?(?:template(?:-co\w+)?|(?:import-)?type)\s+(\w+)(?: (?:of|as) ([\w\\]+))?/g;

/** The names that doc comments give to type parameters and aliases. They are no classes. */
const declaredNames = derived(({ text }: ModelBuilder) =>
  groupBy([...text.matchAll(DECLARED_NAME)], ([, name]) => name),
);

function typeWritten(written: string, node: Node, model: ModelBuilder): Expression | undefined {
  const [, name = "", element = "", list] = /^\??([\w\\$-]+)(?:<(?:[\w-]+, *)?(.*)>)?(\[\])?$/.exec(written) ?? [];
  const item = element ? typeWritten(element, node, model) : undefined;
  if (!/^(?:\\?[A-Z]|(?:self|static|\$this)$)/.test(name))
    return /array|list|iterable/.test(name) && item ? builtin(item) : undefined;
  const declared = declaredNames(model)
    .get(name)
    ?.findLast(({ index }) => index < node.startIndex);
  const bound = declared ? declared[2] : name;
  if (!bound || /^(?:object|array|string|int|mixed|callable)$/.test(bound)) return undefined;
  const type = classNamed(node, model, bound);
  return list ? builtin(type) : item && type.op === "instance" ? { ...type, args: [item] } : type;
}

/** The type after a tag of the doc comment above `node`, and before `variable` if one is given. */
export function documented(node: Node, tag: string, model: ModelBuilder, variable?: string): Expression | undefined {
  const comment = node.previousNamedSibling;
  if (comment?.type !== "comment") return undefined;
  const after = variable ? String.raw`\s+(?:&|\.\.\.)?\$${variable.replace(/\W/g, "")}\b` : "";
  const written = new RegExp(String.raw`@${tag}\s+(${DOCUMENTED_TYPE})${after}`).exec(comment.text)?.[1];
  const value = either(...(written?.split(/\|(?![^<]*>)/).map((each) => typeWritten(each, node, model)) ?? []));
  return value.op === "unknown" ? undefined : value;
}

/** The export that holds a file's own statements as a function: they run wherever the file is required. */
export const SCRIPT = "<script>";
