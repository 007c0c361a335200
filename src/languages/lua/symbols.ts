import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, codeIn, field, isUpperCase, readWith } from "../../syntax/nodes.js";

/** `name`, `owner.name`, `owner:name` or `owner["name"]`. */
function callable(written: Node | undefined, node: Node, definition = node): Declaration {
  const key = field(written, "field") ?? field(written, "method") ?? written;
  const owner = field(written, "table")?.text;
  const body = field(definition, "body") ?? definition.lastChild;
  const kind = written?.type === "method_index_expression" ? "method" : "function";
  const isName = key?.type === "string" || written?.type !== "bracket_index_expression";
  const extent = node.parent?.type === "variable_declaration" ? node.parent : node;
  return {
    kind,
    name: isName ? (field(key, "content") ?? key) : undefined,
    owner,
    body,
    extent,
    exported: extent.firstChild?.type !== "local",
  };
}

const assignment: DeclarationRule = (node, around) => {
  const values = codeIn(childOfType(node, "expression_list"));
  return codeIn(childOfType(node, "variable_list")).flatMap((name, at): Declaration[] => {
    const value = values[at];
    if (value?.type === "function_definition") return [callable(name, node, value)];
    if (around.inFunction || name.type === "attribute" || /^require\b/.test(value?.text.slice(0, 8) ?? "")) return [];
    return [{ ...callable(name, node), body: undefined, kind: isUpperCase(name.text) ? "constant" : "variable" }];
  });
};

export const grammar: TreeGrammar = {
  input: readWith("lua"),
  declarations: {
    function_declaration: (node) => callable(field(node, "name"), node),
    assignment_statement: assignment,
    field(node) {
      const value = field(node, "value");
      return value?.type === "function_definition" ? callable(field(node, "name"), node, value) : undefined;
    },
  },
  closures: ["function_definition"],
  comments: ["comment"],
  strings: ["string"],
};
