import type { DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, declaredBy, readWith } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const declare =
  (kind: SymbolKind): DeclarationRule =>
  (node) => ({
    kind,
    name: childOfType(node, "name", "fragment_name", "enum_value"),
    body: childOfType(node, "fields_definition", "input_fields_definition", "enum_values_definition", "selection_set"),
    scopeOnly: node.type.endsWith("extension"),
  });

export const grammar: TreeGrammar = {
  input: readWith("graphql"),
  declarations: {
    ...declaredBy(
      "object_type_definition object_type_extension input_object_type_definition input_object_type_extension",
      declare("class"),
    ),
    ...declaredBy("interface_type_definition interface_type_extension", declare("interface")),
    ...declaredBy("enum_type_definition enum_type_extension", declare("enum")),
    ...declaredBy("union_type_definition scalar_type_definition fragment_definition", declare("type")),
    enum_value_definition: declare("enum-member"),
    field_definition: declare("property"),
    input_value_definition: (node, around) => (around.kind === "class" ? declare("property")(node, around) : undefined),
    directive_definition: declare("annotation"),
    operation_definition: declare("function"),
  },
  closures: [],
  comments: ["comment"],
  annotations: ["description"],
  strings: ["string_value"],
};
