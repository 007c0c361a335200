import type { Node } from "../../syntax/tree.js";
import type { DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, declaredBy, field, holdsMembers, named, readWith } from "../../syntax/nodes.js";

const isVisible = (node: Node): boolean => !/\bprivate\b/.test(childOfType(node, "modifiers")?.text ?? "");

const value: DeclarationRule = (node, around) => {
  const name = field(node, "name") ?? field(node, "pattern");
  if (around.inFunction || name?.type !== "identifier") return undefined;
  const kind = holdsMembers(around.kind) ? "property" : node.type.startsWith("var") ? "variable" : "constant";
  return { kind, name, exported: isVisible(node) };
};

export const grammar: TreeGrammar = {
  input: readWith("scala"),
  declarations: {
    ...declaredBy("class_definition object_definition", named("class", isVisible)),
    ...declaredBy("function_definition function_declaration", (node, around) =>
      named(holdsMembers(around.kind) ? "method" : "function", isVisible)(node),
    ),
    ...declaredBy("val_definition val_declaration var_definition var_declaration given_definition", value),
    ...declaredBy("simple_enum_case full_enum_case", named("enum-member")),
    trait_definition: named("interface", isVisible),
    enum_definition: named("enum", isVisible),
    type_definition: named("type", isVisible),
    package_object: named("module"),
    class_parameter: (node) =>
      (childOfType(node, "val", "var") ?? childOfType(node.parent?.parent, "case")) && named("property")(node),
  },
  closures: ["lambda_expression", "block", "indented_block", "case_block"],
  comments: ["comment", "block_comment"],
  annotations: ["annotation"],
  strings: ["string", "interpolated_string"],
  interpolations: ["interpolation"],
};
