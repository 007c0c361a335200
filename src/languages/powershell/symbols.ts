import type { Node } from "../../syntax/tree.js";
import type { Declaration, TreeGrammar } from "../../syntax/grammar.js";
import { blank, childOfType } from "../../syntax/nodes.js";
import { padded, type Respelling } from "../../syntax/respelling.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const declare = (kind: SymbolKind, node: Node): Declaration => ({
  kind,
  name: childOfType(node, "simple_name"),
  body: childOfType(node, "{"),
});

/** Valid PowerShell that the grammar does not know. */
const RESPELLINGS: readonly Respelling[] = [
  // A constructor's call of its base, the attributes and the underlying type of an enum, and a configuration's keyword.
  [/(?<=\)) *: *base *\((?:[^()]|\([^()]*\))*\)|^[ \t]*\[Flags\(\)\]|(?<=\benum +\w+) *: *\w+/gim, blank],
  [/(?<=^[ \t]*)configuration(?= +[\w-]+\s*\{)/gim, padded("function")],
  // The operators of PowerShell 7.
  [/\?\?=/g, padded("=")],
  [/(?<= )(?:\?\?|(?<=[\w)"'] )\?(?= .{0,200} : )|:(?<= \? .{0,200}))(?= )/g, padded("+")],
];

export const grammar: TreeGrammar = {
  input: (_path, source) => ({ wasm: "powershell", source, respellings: RESPELLINGS, hasBraces: true }),
  declarations: {
    function_statement(node) {
      const name = childOfType(node, "function_name");
      return { ...declare("function", node), name, spelling: name?.text.replace(/^\w+:/, "") };
    },
    class_statement: (node) => declare("class", node),
    class_method_definition: (node, around) =>
      declare(childOfType(node, "simple_name")?.text === around.name ? "constructor" : "method", node),
    class_property_definition(node) {
      const name = childOfType(node, "variable");
      return { kind: "property", name, spelling: name?.text.slice(1) };
    },
    enum_statement: (node) => declare("enum", node),
    enum_member: (node) => declare("enum-member", node),
  },
  closures: [],
  comments: ["comment"],
  strings: ["string_literal"],
  interpolations: ["sub_expression"],
};
