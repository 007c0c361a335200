import type { Node } from "web-tree-sitter";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { blank, childOfType, field, holdsMembers, textOf } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { hasPairedBraces, withoutConditionals } from "../conditionals.js";

const isVisible = (node: Node): boolean => !/\b(file)?private\b(?!\()/.test(childOfType(node, "modifiers")?.text ?? "");

const declare = (kind: SymbolKind, node: Node, name = field(node, "name")): Declaration => ({
  kind,
  name,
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

const RAW_STRING = /(#{1,8})("""|")[^]*?\2\1/g;
/** Words that are newer than the grammar, or that derail it after `if let … =`. None says anything about a name. */
const UNKNOWN_WORDS =
  /(?<=[:>] )(?:sending|isolated|borrowing|consuming)(?= [@\w([])|\bnonisolated\(\w+\)|(?<=\bthrows)\([\w .]+\)|(?<=[:,&] )~(?=[A-Z])|(?<=\b(?:if|while|,) (?:case )?(?:let|var) [^=\n]{1,80}= )(?:try[?!]? )?await\b/g;

/** The grammar fails at every `#`, at the empty tuple, and at an attribute with empty brackets. */
const readable = (text: string): string =>
  withoutConditionals(text, hasPairedBraces)
    .replace(RAW_STRING, (raw) =>
      raw.includes("\n") ? `"""${blank(raw.slice(3, -3))}"""` : `"${blank(raw.slice(2))}"`,
    )
    .replace(/#(?:un)?available\([^)]*\)/g, (test) => `true${blank(test.slice(4))}`)
    .replace(/#(?=[a-zA-Z_])/g, "_")
    .replace(/(?<=@\w+)\(\)/g, blank)
    .replace(/(?<=\w\()\(\)(?=\))/g, "0 ")
    .replace(UNKNOWN_WORDS, blank);

export const grammar: TreeGrammar = {
  input: (_path, text) => ({ wasm: "swift", source: readable(text), hasBraces: true }),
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
