import type { Node } from "../../syntax/tree.js";
import type { TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, declaredBy, named, readBracesWith } from "../../syntax/nodes.js";

const isVisible = (node: Node): boolean => childOfType(node, "visibility")?.text !== "private";

export const grammar: TreeGrammar = {
  input: readBracesWith("solidity"),
  declarations: {
    ...declaredBy("contract_declaration library_declaration struct_declaration", named("class")),
    ...declaredBy("event_definition error_declaration user_defined_type_definition", named("type")),
    ...declaredBy("function_definition modifier_definition", (node, around) =>
      named(around.kind ? "method" : "function", isVisible)(node),
    ),
    interface_declaration: named("interface"),
    enum_declaration: named("enum"),
    enum_value: (node) => ({ kind: "enum-member", name: node }),
    constructor_definition: (node) => ({ kind: "constructor", name: childOfType(node, "constructor") }),
    fallback_receive_definition: (node) => ({ kind: "method", name: childOfType(node, "fallback", "receive") }),
    struct_member: named("property"),
    constant_variable_declaration: named("constant"),
    state_variable_declaration: (node) =>
      named(childOfType(node, "constant") ? "constant" : "property", isVisible)(node),
  },
  closures: [],
  comments: ["comment"],
  strings: ["string_literal"],
};
