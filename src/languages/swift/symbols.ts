import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, field, holdsMembers, textOf } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { hasPairedBraces, withoutConditionals } from "../conditionals.js";
import { MISREAD, retry } from "./respellings.js";

const isVisible = (node: Node): boolean => !/\b(file)?private\b(?!\()/.test(childOfType(node, "modifiers")?.text ?? "");

const declare = (kind: SymbolKind, node: Node, name = field(node, "name")): Declaration => ({
  kind,
  name,
  spelling: name?.text.replaceAll("`", ""),
  body: field(node, "body") ?? childOfType(node, "computed_property"),
  exported: isVisible(node),
});

function typeDeclaration(node: Node): Declaration {
  const keyword = field(node, "declaration_kind")?.text;
  return {
    ...declare(keyword === "enum" ? "enum" : "class", node),
    spelling: textOf(node, "name").replace(/<[^]*/, ""),
    scopeOnly: keyword === "extension",
  };
}

const property: DeclarationRule = (node, around) => {
  const name = field(field(node, "name"), "bound_identifier");
  if (around.inFunction || !name) return undefined;
  const isLet = childOfType(node, "value_binding_pattern")?.text === "let";
  return declare(holdsMembers(around.kind) ? "property" : isLet ? "constant" : "variable", node, name);
};

export const grammar: TreeGrammar = {
  input: (_path, text) => ({
    wasm: "swift",
    source: withoutConditionals(text, hasPairedBraces),
    respellings: MISREAD,
    retry,
    hasBraces: true,
  }),
  declarations: {
    class_declaration: typeDeclaration,
    protocol_declaration: (node) => declare("interface", node),
    function_declaration: (node, around) => declare(holdsMembers(around.kind) ? "method" : "function", node),
    protocol_function_declaration: (node) => declare("method", node),
    init_declaration: (node) => declare("constructor", node, childOfType(node, "init")),
    deinit_declaration: (node) => declare("method", node, childOfType(node, "deinit")),
    subscript_declaration: (node) => declare("method", node, childOfType(node, "subscript")),
    typealias_declaration: (node) => declare("type", node),
    associatedtype_declaration: (node) => declare("type", node),
    macro_declaration: (node) => declare("macro", node, childOfType(node, "simple_identifier")),
    enum_entry: (node) =>
      node
        .childrenForFieldName("name")
        .flatMap((name) => (name.type === "simple_identifier" ? [declare("enum-member", node, name)] : [])),
    property_declaration: property,
    protocol_property_declaration: property,
  },
  closures: ["lambda_literal", "computed_property", "willset_didset_block"],
  comments: ["comment", "multiline_comment"],
  annotations: ["attribute"],
  strings: ["line_string_literal", "multi_line_string_literal", "raw_string_literal"],
  interpolations: ["interpolated_expression"],
};
