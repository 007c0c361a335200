import type { Node } from "web-tree-sitter";
import type { Declaration, ParserInput, TreeGrammar } from "../../syntax/grammar.js";
import { blank, childOfType, childrenOfType, field } from "../../syntax/nodes.js";
import { grammar as javascript, method, property, statement } from "../javascript/symbols.js";

/** Syntax that is newer than the grammar and says nothing about symbols: variance marks, and `type` in `export type *`. */
const TOO_NEW =
  /(?<=[<,]\s{0,40}|\*\/\s{0,40})(?:in out|out|in)(?= [A-Z]\w*(?: extends| =|[,>\n]))|(?<=\bexport )type(?= \*)/g;

/** With no semicolon before it, the grammar reads the `<` that starts a call signature as part of the one above. */
const BEFORE_CALL_SIGNATURE =
  /[ \t](?=<[\n\w])(?<=^(?![ \t]*[/*])(?:(?!\/\/).){0,400}(?:[\])}]|(?<!=)>|\): [\w.]+)\n(?:[ \t]*(?:[/*].*)?\n){0,60}[ \t]{1,40})/gm;

/** Two words that the grammar always takes for keywords, and the `&` of a URL in JSX, which it takes for an entity. */
const MISREAD = /\babstract(?= (?:\?\?|\|\||&&)?= )|\busing\b(?! [\w$]+(?::| =| of ))|&(?=\w+=[\w"{])/g;

export const readableInput = ({ wasm, source }: ParserInput): ParserInput => ({
  wasm,
  source: source.replace(TOO_NEW, blank),
  respell: (text) => text.replace(MISREAD, (word) => `_${word.slice(1)}`),
});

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
  input: (path, text) =>
    readableInput(
      /\.tsx$/i.test(path)
        ? { wasm: "tsx", source: text }
        : { wasm: "typescript", source: text.replace(BEFORE_CALL_SIGNATURE, ";") },
    ),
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
    public_field_definition: property,
  },
};
