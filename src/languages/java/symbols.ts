import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, Surroundings, TreeGrammar } from "../../syntax/grammar.js";
import { blank, childOfType, childrenOfType, field, named, readWith } from "../../syntax/nodes.js";
import type { Respelling } from "../../syntax/respelling.js";
import type { SymbolKind } from "../../syntax/symbol.js";

/** The grammar takes only a plain name for a record pattern's type, so `Shape.Circle` is shown to it as one word. */
const QUALIFIED_RECORD: Respelling = [
  /\b(?:case|instanceof) [\w.]+\([\w\s.,<>?[\]()]{0,400}/g,
  (pattern) => pattern.replace(/\.(?=(?:\w+\.)*[A-Z]\w*\()/g, "_"),
];
const MODULE_IMPORT: Respelling = [/^import module [\w.]+;/gm, blank];

const has = (node: Node, ...modifiers: string[]): boolean =>
  childOfType(childOfType(node, "modifiers"), ...modifiers) !== undefined;

const isVisible = (node: Node, around: Surroundings): boolean =>
  around.kind === "interface" || around.kind === "annotation"
    ? !has(node, "private")
    : has(node, "public", "protected");

const member =
  (kind: SymbolKind) =>
  (node: Node, around: Surroundings): Declaration => ({
    kind,
    name: field(node, "name"),
    exported: isVisible(node, around),
  });

const fields: DeclarationRule = (node, around) => {
  const isConstant = node.type === "constant_declaration" || (has(node, "static") && has(node, "final"));
  return childrenOfType(node, "variable_declarator").map((declarator) => ({
    kind: isConstant ? "constant" : "property",
    name: field(declarator, "name"),
    exported: isVisible(node, around),
  }));
};

export const grammar: TreeGrammar = {
  input: readWith("java", QUALIFIED_RECORD, MODULE_IMPORT),
  declarations: {
    class_declaration: member("class"),
    record_declaration: member("class"),
    interface_declaration: member("interface"),
    enum_declaration: member("enum"),
    annotation_type_declaration: member("annotation"),
    annotation_type_element_declaration: member("method"),
    method_declaration: member("method"),
    constructor_declaration: member("constructor"),
    compact_constructor_declaration: member("constructor"),
    module_declaration: named("module"),
    enum_constant: named("enum-member"),
    formal_parameter: (node, around) =>
      around.kind === "class" && !around.inFunction ? named("property")(node) : undefined,
    field_declaration: fields,
    constant_declaration: fields,
  },
  closures: ["lambda_expression", "static_initializer"],
  comments: ["line_comment", "block_comment"],
  annotations: ["annotation", "marker_annotation"],
  strings: ["string_literal", "character_literal"],
};
