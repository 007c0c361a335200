import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, Surroundings, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, childrenOfType, field, named } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { withoutConditionals } from "../conditionals.js";

const has = (node: Node, ...modifiers: string[]): boolean =>
  childrenOfType(node, "modifier").some((modifier) => modifiers.includes(modifier.text));

const isVisible = (node: Node, around: Surroundings): boolean =>
  around.kind === "interface" ? !has(node, "private") : has(node, "public", "protected");

const member =
  (kind: SymbolKind) =>
  (node: Node, around: Surroundings): Declaration => ({
    kind,
    name: field(node, "name"),
    body: field(node, "body") ?? field(node, "accessors") ?? field(node, "value"),
    exported: isVisible(node, around),
  });

const fields: DeclarationRule = (node, around) =>
  childrenOfType(childOfType(node, "variable_declaration"), "variable_declarator").map((declarator) => ({
    kind: has(node, "const") ? "constant" : "property",
    name: field(declarator, "name"),
    exported: isVisible(node, around),
  }));

const operator: DeclarationRule = (node, around) => ({
  ...member("method")(node, around),
  name: childOfType(node, "operator"),
  spelling: `operator ${(field(node, "operator") ?? field(node, "type"))?.text ?? ""}`,
});

export const grammar: TreeGrammar = {
  input: (_path, text) => ({
    wasm: "c_sharp",
    source: withoutConditionals(text),
  }),
  declarations: {
    namespace_declaration: named("module"),
    file_scoped_namespace_declaration: (node) => ({ ...named("module")(node), holdsRest: true }),
    class_declaration: member("class"),
    struct_declaration: member("class"),
    record_declaration: member("class"),
    interface_declaration: member("interface"),
    enum_declaration: member("enum"),
    enum_member_declaration: named("enum-member"),
    delegate_declaration: member("type"),
    method_declaration: member("method"),
    local_function_statement: member("function"),
    constructor_declaration: member("constructor"),
    destructor_declaration: (node, around) => ({
      ...member("method")(node, around),
      spelling: `~${around.name ?? ""}`,
    }),
    operator_declaration: operator,
    conversion_operator_declaration: operator,
    property_declaration: member("property"),
    event_declaration: member("property"),
    indexer_declaration: (node, around) => ({ ...member("property")(node, around), name: childOfType(node, "this") }),
    parameter: (node, around) =>
      around.kind === "class" && node.parent?.parent?.type === "record_declaration"
        ? named("property")(node)
        : undefined,
    field_declaration: fields,
    event_field_declaration: fields,
  },
  closures: ["lambda_expression", "anonymous_method_expression", "accessor_declaration"],
  comments: ["comment"],
  annotations: ["attribute_list"],
  strings: [
    "string_literal",
    "verbatim_string_literal",
    "raw_string_literal",
    "interpolated_string_expression",
    "character_literal",
  ],
  interpolations: ["interpolation"],
};
