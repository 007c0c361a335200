// What a `using` directive says.
import type { Node } from "../../syntax/tree.js";
import { childOfType, field } from "../../syntax/nodes.js";

/** The module of everything that a `global using` brings into each file. */
export const GLOBAL_USINGS = "<global>";

/** A namespace and those around it: `A.B`, then `A`. */
export const outwards = (namespace: string): string[] =>
  namespace.split(".").map((_, dropped, parts) => parts.slice(0, parts.length - dropped).join("."));

export function usingOf(directive: Node) {
  const target = directive.namedChildren.findLast(({ type }) => type !== "comment");
  return {
    alias: field(directive, "name"),
    isStatic: childOfType(directive, "static") !== undefined,
    target,
    /** The target's dotted name. */
    path: target?.text.replace("global::", "") ?? "",
  };
}
