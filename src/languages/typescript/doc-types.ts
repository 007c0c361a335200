// The types that JavaScript writes in JSDoc comments. Nothing checks them, so a name that leads nowhere is unknown.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder, type Name } from "../../model/builder.js";
import { builtin, either, instanceOf, UNKNOWN } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import { words } from "../../syntax/nodes.js";

const COLLECTIONS = words("Array ReadonlyArray Iterable Map Record Set WeakMap");
const TRANSPARENT = words("Promise Readonly");

const TAG = /@(param|returns?|type|typedef)\s+\{([^{}\n]{1,200})\}[ \t]*\[?([\w$.]*)/g;
const IMPORT_TAG = /@import\s+\{([^{}]{1,2000})\}\s*from\s*["']([^"'\n]+)["']/g;
const NAMED = /^(?:import\(["']([^"']+)["']\)\.?)?((?:[\w$]+\.)*[A-Z][\w$]*)?(?:\.?<(.*)>)?$/;
/** What marks a type as optional, or only groups it. */
const NOISE = /\s|^[?!(]|[?=]$|(?<!["'])\)$|\|\s*(?:null|undefined)\b/g;

interface Doc {
  /** Where the code that it describes starts, and where the name that this declares must have ended. */
  readonly line: number;
  readonly headEnd: number;
  /** By `@returns`, `@type` or a parameter's name. */
  readonly types: Map<string, Expression>;
}

/** A file is read in order, so a comment is met just before what it describes. */
const lastDocs = new WeakMap<ModelBuilder, Doc>();

function typeOf(written: string, comment: Node, model: ModelBuilder): Expression {
  const text = written.replace(NOISE, "");
  const inner = (part: string): Expression => typeOf(part, comment, model);
  if (text.includes("|") && !/[<(]/.test(text)) return either(...text.split("|").map(inner));
  if (text.endsWith("[]")) return builtin(inner(text.slice(0, -"[]".length)));
  const [, specifier, path, args = ""] = NAMED.exec(text) ?? [];
  if (TRANSPARENT.has(path ?? "")) return inner(args);
  if (COLLECTIONS.has(path ?? "")) return builtin(inner(args.slice(args.indexOf(",") + 1)));
  let type = specifier === undefined ? undefined : model.module(specifier);
  for (const name of path?.split(".") ?? [])
    type = { ...model.mention(spelt(name, comment), undefined, type), isVariable: true };
  return type ? instanceOf(type) : UNKNOWN;
}

export const readComment: NodeReader = (node, model) => {
  const { text } = node;
  if (!text.startsWith("/**")) return;
  const declareType = (name: string, value: Expression): void =>
    void model.declare("type-alias", spelt(name, node), { value });
  const types = new Map<string, Expression>();
  for (const [, tag = "", written = "", name = ""] of text.matchAll(TAG)) {
    const type = typeOf(written, node, model);
    if (tag === "typedef") declareType(name, type);
    else if (type !== UNKNOWN) types.set(tag === "param" ? name : tag === "type" ? "@type" : "@returns", type);
  }
  for (const [, names = "", specifier] of text.matchAll(IMPORT_TAG)) {
    for (const [, imported = "", local = imported] of names.matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?/g))
      declareType(local, typeOf(`import("${specifier}").${imported}`, node, model));
  }
  const subject = types.size > 0 ? node.nextNamedSibling : undefined;
  if (!subject) return;
  const headEnd = subject.startIndex + subject.text.search(/[=:(;]|$/);
  lastDocs.set(model, { types, line: subject.start.line, headEnd });
};

/** What the comment above a function says of its `@returns`, or of a parameter. Each type is handed out once. */
export function documentedPart(key: string, node: Node, model: ModelBuilder): Expression | undefined {
  const doc = lastDocs.get(model);
  if (doc?.line !== node.start.line) return undefined;
  const type = doc.types.get(key);
  doc.types.delete(key);
  return type;
}

/** What the comment above a variable or field says of its type. */
export function documentedType(name: Name, model: ModelBuilder): Expression | undefined {
  const doc = lastDocs.get(model);
  return doc && name && name.startIndex < doc.headEnd ? doc.types.get("@type") : undefined;
}
