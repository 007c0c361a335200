import type { Node } from "../../syntax/tree.js";
import type { Declaration, TreeGrammar } from "../../syntax/grammar.js";
import { bareTypeName, childOfType, field, holdsMembers, textOf } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { MISREAD, retry } from "./respellings.js";

const has = (node: Node, ...modifiers: string[]): boolean =>
  childOfType(node, "modifiers")?.namedChildren.some((modifier) => modifiers.includes(modifier.text)) ?? false;

/** The type that an extension adds to, or the companion object that holds a member. */
function optionalOwnerOf(node: Node, name: Node | undefined): string | undefined {
  const [receiver, holder] = [childOfType(node, "user_type", "nullable_type"), node.parent?.parent];
  if (receiver && receiver.endIndex <= (name?.startIndex ?? 0)) return structuredClone(bareTypeName(receiver.text));
  return holder?.type === "companion_object" ? structuredClone(textOf(holder, "name")) || "Companion" : undefined;
}

const declare = (
  kind: SymbolKind,
  node: Node,
  name = field(node, "name") ?? childOfType(node, "identifier"),
): Declaration => ({
  kind,
  name,
  optionalOwner: optionalOwnerOf(node, name),
  body: childOfType(node, "class_body", "enum_class_body", "function_body", "block", "getter"),
  exported: !has(node, "private", "internal"),
});

function classKind(node: Node): SymbolKind {
  if (childOfType(node, "interface")) return "interface";
  return has(node, "enum") ? "enum" : has(node, "annotation") ? "annotation" : "class";
}

export const grammar: TreeGrammar = {
  input: (_path, source) => ({ wasm: "kotlin", source, respellings: MISREAD, retry, hasBraces: true }),
  declarations: {
    class_declaration: (node) => declare(classKind(node), node),
    object_declaration: (node) => declare("class", node),
    function_declaration: (node, around) =>
      declare(holdsMembers(around.kind) && !around.inFunction ? "method" : "function", node),
    secondary_constructor: (node) => declare("constructor", node, childOfType(node, "constructor")),
    type_alias: (node) => declare("type", node),
    enum_entry: (node) => declare("enum-member", node),
    class_parameter: (node) => (childOfType(node, "val", "var") ? declare("property", node) : undefined),
    property_declaration(node, around) {
      const name = childOfType(childOfType(node, "variable_declaration"), "identifier");
      if (around.inFunction || !name) return undefined;
      return declare(has(node, "const") ? "constant" : holdsMembers(around.kind) ? "property" : "variable", node, name);
    },
  },
  closures: ["lambda_literal", "anonymous_function", "anonymous_initializer", "getter", "setter"],
  comments: ["line_comment", "block_comment"],
  annotations: ["annotation"],
  strings: ["string_literal", "multiline_string_literal", "character_literal"],
  interpolations: ["interpolation"],
};
