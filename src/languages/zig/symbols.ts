import type { Node } from "../../syntax/tree.js";
import type { DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, childrenOfType, holdsMembers, named, readWith } from "../../syntax/nodes.js";

const isPublic = (node: Node): boolean => childOfType(node, "pub", "export") !== undefined;

/** A type is a constant whose value is a container. */
const variable: DeclarationRule = (node, around) => {
  const value = node.lastNamedChild;
  const container = /^(struct|union|opaque|enum|error_set)_declaration$/.exec(value?.type ?? "")?.[1];
  if (!childOfType(node, "const", "var") || (!container && (around.inFunction || value?.text.startsWith("@import"))))
    return undefined;
  const plain = childOfType(node, "const") ? "constant" : "variable";
  const kind = !container ? plain : container.startsWith("e") ? "enum" : "class";
  return {
    kind,
    name: childOfType(node, "identifier"),
    body: childOfType(container ? value : undefined, "{"),
    exported: isPublic(node),
  };
};

export const grammar: TreeGrammar = {
  input: readWith("zig"),
  declarations: {
    function_declaration: (node, around) => named(holdsMembers(around.kind) ? "method" : "function", isPublic)(node),
    variable_declaration: variable,
    error_set_declaration: (node, around) =>
      around.kind === "enum"
        ? childrenOfType(node, "identifier").map((name) => ({ kind: "enum-member", name, extent: name }))
        : undefined,
    container_field: (node, around) => named(around.kind === "enum" ? "enum-member" : "property")(node),
  },
  closures: ["block"],
  comments: ["comment"],
  strings: ["string", "multiline_string", "character"],
};
