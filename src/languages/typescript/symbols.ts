import type { Node } from "../../syntax/tree.js";
import type { Declaration, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, childrenOfType, field } from "../../syntax/nodes.js";
import { CALL_SIGNATURE, retryWith, MISREAD } from "../javascript/respellings.js";
import { grammar as javascript, method, property, statement } from "../javascript/symbols.js";

function namespace(node: Node): Declaration {
  const declaration = statement("module")(node);
  return { ...declaration, spelling: declaration.name?.text.replace(/["']/g, "") };
}

const keepsMembers = (node: Node): boolean =>
  /^(object_type|intersection_type|type_arguments)$/.test(node.type) ||
  (node.type === "generic_type" && /^(Readonly|Partial|Required)$/.test(field(node, "name")?.text ?? ""));

/** A member of an interface or of `type Name = {…}`, not of a type written inline. */
function isDeclaredMember(node: Node): boolean {
  let parent = node.parent;
  while (parent && keepsMembers(parent)) parent = parent.parent;
  return (
    parent?.type === "interface_body" || parent?.type === "type_alias_declaration" || parent?.type === "class_body"
  );
}

function parameterProperties(node: Node): Declaration[] {
  return childrenOfType(field(node, "parameters"), "required_parameter", "optional_parameter")
    .filter((parameter) => childOfType(parameter, "accessibility_modifier", "readonly"))
    .map((parameter) => ({ ...property(parameter), name: field(parameter, "pattern"), extent: parameter, body: null }));
}

export const grammar: TreeGrammar = {
  ...javascript,
  input: (path, source) =>
    /\.tsx$/i.test(path)
      ? { wasm: "tsx", source, respellings: MISREAD, retry: retryWith() }
      : { wasm: "typescript", source, respellings: MISREAD, retry: retryWith(CALL_SIGNATURE) },
  declarations: {
    ...javascript.declarations,
    function_signature: statement("function"),
    abstract_class_declaration: statement("class"),
    interface_declaration: statement("interface"),
    type_alias_declaration: statement("type"),
    enum_declaration: statement("enum"),
    internal_module: namespace,
    module: namespace,
    enum_body: (node) =>
      childrenOfType(node, "property_identifier", "enum_assignment").map((member) => ({
        kind: "enum-member",
        name: field(member, "name") ?? member,
        extent: member,
      })),
    method_definition(node) {
      const declaration = method(node);
      return declaration.kind === "constructor" ? [declaration, ...parameterProperties(node)] : declaration;
    },
    abstract_method_signature: method,
    method_signature: (node) => (isDeclaredMember(node) ? method(node) : undefined),
    property_signature: (node) => (isDeclaredMember(node) ? property(node) : undefined),
  },
};
