// What a `using` directive says, for the call facts and the endpoint finder alike.
import type { Node } from "web-tree-sitter";
import { childOfType, field } from "../nodes.js";

/** The module of everything that a `global using` brings into each file. */
export const GLOBAL_USINGS = "<global>";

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
