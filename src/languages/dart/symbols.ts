import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, TreeGrammar } from "../../syntax/grammar.js";
import {
  childOfType,
  childrenOfType,
  declaredBy,
  field,
  holdsMembers,
  named,
  readBracesWith,
} from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const declare = (kind: SymbolKind, name: Node | undefined): Declaration => ({
  kind,
  name,
  exported: !name?.text.startsWith("_"),
});

const type =
  (kind: SymbolKind): DeclarationRule =>
  (node) => ({
    ...declare(kind, field(node, "name") ?? childOfType(node, "identifier", "type_identifier")),
    body: childOfType(node, "class_body", "enum_body", "extension_body"),
  });

/** A function's body follows its signature in the tree, and is no part of it. */
const callable: DeclarationRule = (node, around) => {
  const extent = node.parent?.type === "method_signature" || node.parent?.type === "declaration" ? node.parent : node;
  const body = extent.nextNamedSibling?.type === "function_body" ? extent.nextNamedSibling : undefined;
  const isAccessor = /^[gs]etter/.test(node.type);
  const kind = node.type.includes("constructor")
    ? "constructor"
    : !holdsMembers(around.kind)
      ? "function"
      : isAccessor
        ? "property"
        : "method";
  const operator = childOfType(node, "operator");
  const name = operator ?? childrenOfType(node, "identifier").at(kind === "constructor" ? -1 : 0);
  return {
    ...declare(kind, name),
    spelling: operator && `operator ${operator.nextSibling?.text}`,
    extent,
    last: body,
    body,
  };
};

const variable: DeclarationRule = (node, around) => {
  if (around.inFunction) return undefined;
  const isFixed = node.type === "static_final_declaration";
  const extent = node.parent?.parent?.type === "declaration" ? node.parent.parent : node;
  return {
    ...declare(isFixed ? "constant" : around.kind ? "property" : "variable", childOfType(node, "identifier")),
    extent,
  };
};

export const grammar: TreeGrammar = {
  input: readBracesWith("dart"),
  declarations: {
    ...declaredBy("class_definition mixin_declaration extension_declaration extension_type_declaration", type("class")),
    ...declaredBy(
      `function_signature getter_signature setter_signature operator_signature constructor_signature
      constant_constructor_signature factory_constructor_signature redirecting_factory_constructor_signature`,
      callable,
    ),
    ...declaredBy("static_final_declaration initialized_identifier", variable),
    enum_declaration: type("enum"),
    enum_constant: named("enum-member"),
    type_alias: type("type"),
  },
  closures: ["function_body", "function_expression"],
  comments: ["comment", "documentation_comment"],
  decorators: ["annotation"],
  strings: ["string_literal"],
  interpolations: ["template_substitution"],
};
