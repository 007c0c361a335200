import type { Node } from "../../syntax/tree.js";
import type { Declaration, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, readBracesWith } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const declare = (kind: SymbolKind, node: Node): Declaration => ({
  kind,
  name: childOfType(node, "simple_name"),
  body: childOfType(node, "{"),
});

export const grammar: TreeGrammar = {
  input: readBracesWith("powershell"),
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
