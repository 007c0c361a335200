import type { Node } from "../../syntax/tree.js";
import type { Declaration, TreeGrammar } from "../../syntax/grammar.js";
import { blank, childOfType, childrenOfType, field, named, readWith } from "../../syntax/nodes.js";
import { asName, type Respelling } from "../../syntax/respelling.js";

/** Valid PHP that the grammar does not know: `clone` with changes, and `final` on a promoted property. */
const UNKNOWN: readonly Respelling[] = [
  [/\bclone(?=\([^(),]{1,200},)/g, asName],
  [/\bfinal(?<=[(,]\s{0,40}final)(?= (?:public|protected) )/g, blank],
];

const isVisible = (node: Node): boolean => childOfType(node, "visibility_modifier")?.text !== "private";

const property = (declarator: Node, extent: Node): Declaration => ({
  kind: "property",
  name: field(declarator, "name")?.descendantsOfType("name")[0],
  extent,
  body: null,
  exported: isVisible(extent),
});

function method(node: Node): Declaration[] {
  const isConstructor = field(node, "name")?.text === "__construct";
  const promoted = isConstructor ? childrenOfType(field(node, "parameters"), "property_promotion_parameter") : [];
  return [
    named(isConstructor ? "constructor" : "method", isVisible)(node),
    ...promoted.map((each) => property(each, each)),
  ];
}

function definedConstant(node: Node): Declaration | undefined {
  if (!/^\\?define$/.test(field(node, "function")?.text ?? "")) return undefined;
  const name = field(node, "arguments")?.firstNamedChild?.firstNamedChild;
  return name?.type.endsWith("string") && name.namedChildren.length === 1
    ? { kind: "constant", name: name.firstNamedChild }
    : undefined;
}

export const grammar: TreeGrammar = {
  input: readWith("php", ...UNKNOWN),
  declarations: {
    namespace_definition: (node) => ({ ...named("module")(node), holdsRest: !field(node, "body") }),
    class_declaration: named("class"),
    interface_declaration: named("interface"),
    trait_declaration: named("interface"),
    enum_declaration: named("enum"),
    enum_case: named("enum-member"),
    function_definition: named("function"),
    method_declaration: method,
    property_declaration: (node) => childrenOfType(node, "property_element").map((each) => property(each, node)),
    const_declaration: (node) =>
      childrenOfType(node, "const_element").map((each) => ({
        kind: "constant",
        name: each.firstNamedChild,
        exported: isVisible(node),
      })),
    function_call_expression: definedConstant,
    assignment_expression(node) {
      const [left, right] = [field(node, "left"), field(node, "right")];
      const isClosure = right?.type === "anonymous_function" || right?.type === "arrow_function";
      if (!isClosure || left?.type !== "variable_name") return undefined;
      return { kind: "function", name: left.firstNamedChild, body: field(right, "body"), exported: false };
    },
  },
  closures: ["anonymous_function", "arrow_function"],
  comments: ["comment"],
  annotations: ["attribute_list"],
  // The text of a string with variables in it is in `string_content` nodes, and the rest is code.
  strings: ["string", "string_content", "nowdoc", "text"],
};
