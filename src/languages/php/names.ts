// The names of classes and functions, as code and doc comments write them.
import type { Node } from "web-tree-sitter";
import type { FactBuilder, Name } from "../../model/fact-builder.js";
import type { Expression } from "../../model/facts.js";
import { builtin, either, instanceOf, receiverOr, selfOf } from "../expressions.js";
import { dotted, splitQualified } from "./import-syntax.js";

/** A name from the root namespace, as the namespace that holds it and its last part. */
export function absolute(path: string, at: Node, facts: FactBuilder): [name: Name, of: Expression] {
  const { namespace, name } = splitQualified(path);
  return [{ text: name, startIndex: at.endIndex - name.length }, facts.module(namespace)];
}

/** What the first part of a qualified name stands for. It is a namespace, even where a class has that name too. */
function namespaceNamed(first: string, facts: FactBuilder): string {
  const { namespace = "", scope } = facts.exports.at(-1) ?? {};
  if (first === "namespace") return namespace;
  const used = scope?.parent?.bindings?.get(first)?.[0]?.value;
  const isImported = used?.op === "reference" && used.of?.op === "module";
  return isImported ? `${used.of.specifier}\\${used.name}` : `${namespace}\\${first}`;
}

/** The last part of a class's or function's name, and what it is a member of. */
export function split(node: Node, facts: FactBuilder, text = node.text): [name: Name, of: Expression | undefined] {
  if (text.startsWith("\\")) return absolute(text, node, facts);
  const parts = text.split("\\");
  const name = parts.pop() ?? "";
  const [first, ...rest] = parts;
  const of = first === undefined ? undefined : facts.module(dotted([namespaceNamed(first, facts), ...rest].join("\\")));
  return [{ text: name, startIndex: Math.max(node.startIndex, node.endIndex - name.length) }, of];
}

export function classNamed(node: Node, facts: FactBuilder, text = node.text): Expression {
  const self = selfOf(facts, node, "$this");
  if (text === "self" || text === "static" || text === "$this") return text === "self" ? self : receiverOr(self);
  if (text === "parent") return { op: "super", of: self };
  const [name, of] = split(node, facts, text);
  return instanceOf(facts.mention(name, "type", of));
}

/** The type after a tag of the doc comment above `node`, where none is written in the code. */
export function documented(node: Node, tag: RegExp, facts: FactBuilder): Expression | undefined {
  const comment = node.previousNamedSibling;
  const written = comment?.type === "comment" ? tag.exec(comment.text)?.[1] : undefined;
  const options = written?.split("|").map((each) => {
    const element = /^([\w\\]+)\[\]$|^(?:array|list|iterable)<(?:\w+, ?)?([\w\\]+)>$/.exec(each);
    if (element) return builtin(classNamed(node, facts, element[1] ?? element[2]));
    return /^\??(\\?[A-Z][\w\\]*|self|static|\$this)(<.*)?$/.test(each)
      ? classNamed(node, facts, each.replace(/^\?|<.*/g, ""))
      : undefined;
  });
  const value = either(...(options ?? []));
  return value.op === "unknown" ? undefined : value;
}
