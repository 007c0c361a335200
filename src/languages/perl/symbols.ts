import type { DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, declaredBy, field, lastOfPath, readWith, textOf } from "../../syntax/nodes.js";

const namespace: DeclarationRule = (node) => {
  const body = childOfType(node, "block");
  return { kind: "module", ...lastOfPath(field(node, "name"), "::"), body, holdsRest: !body };
};

const subroutine: DeclarationRule = (node) => {
  const name = field(node, "name");
  return {
    kind: "function",
    ...lastOfPath(name, "::"),
    exported: !name?.text.startsWith("_"),
    isPrototype: !field(node, "body"),
  };
};

/** `use constant NAME => …` and `use constant { NAME => …, … }`. */
const constants: DeclarationRule = (node) => {
  if (textOf(node, "module") !== "constant") return undefined;
  const hash = childOfType(node, "anonymous_hash_expression");
  const list = childOfType(hash ?? node, "list_expression");
  // The grammar may nest the rest of a list in it.
  const keys = list?.descendantsOfType("autoquoted_bareword") ?? [];
  return keys
    .filter(({ parent }) => parent === list || parent?.parent === list)
    .slice(0, hash ? undefined : 1)
    .map((name) => ({ kind: "constant", name }));
};

/** `has name => …`, as Moo, Moose and Mojo declare an attribute. */
const attribute: DeclarationRule = (node, around) => {
  if (around.inFunction || textOf(node, "function") !== "has") return undefined;
  const [name] = node.descendantsOfType(["autoquoted_bareword", "string_content"]);
  return /^\w+$/.test(name?.text ?? "") ? { kind: "property", name } : undefined;
};

export const grammar: TreeGrammar = {
  input: readWith("perl"),
  declarations: {
    ...declaredBy("package_statement class_statement", namespace),
    ...declaredBy("subroutine_declaration_statement method_declaration_statement", subroutine),
    use_statement: constants,
    ...declaredBy("ambiguous_function_call_expression function_call_expression", attribute),
    assignment_expression(node) {
      const [glob, value] = [field(node, "left"), field(node, "right")];
      if (glob?.type !== "glob" || value?.type !== "anonymous_subroutine_expression") return undefined;
      const name = childOfType(glob, "varname");
      return /^[\w:]+$/.test(name?.text ?? "")
        ? { kind: "function", ...lastOfPath(name, "::"), body: field(value, "body") }
        : undefined;
    },
    variable_declaration: (node, around) =>
      !around.inFunction && node.firstChild?.type === "our"
        ? node.descendantsOfType("varname").map((name) => ({ kind: "variable", name, extent: node.parent }))
        : undefined,
  },
  closures: ["anonymous_subroutine_expression"],
  comments: ["comment", "pod"],
  strings: ["string_literal", "interpolated_string_literal", "heredoc_content"],
};
