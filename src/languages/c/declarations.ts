// The declarations that C and C++ share.
import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, Surroundings } from "../../syntax/grammar.js";
import { bareTypeName, childrenOfType, field, holdsMembers, isUpperCase, named } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

/** The name inside pointers, arrays and parameter lists, and whether it is a function's. */
export function readDeclarator(declarator: Node): { name: Node; owner: string; isFunction: boolean } {
  let name = declarator;
  let isFunction = false;
  while (name.type.endsWith("declarator")) {
    if (name.type !== "parenthesized_declarator") isFunction = name.type === "function_declarator";
    const inner =
      field(name, "declarator") ?? name.namedChildren.find((child) => /declarator$|identifier$|name$/.test(child.type));
    if (!inner) break;
    name = inner;
  }
  const scopes: string[] = [];
  for (let inner = field(name, "name"); inner; inner = field(name, "name")) {
    const scope = field(name, "scope");
    if (scope) scopes.push(bareTypeName(scope.text));
    name = inner;
  }
  return { name, owner: scopes.join("."), isFunction: isFunction || name.type === "operator_cast" };
}

export const withTemplate = (node: Node): Node => (node.parent?.type === "template_declaration" ? node.parent : node);

/** `extern int count;` announces a variable as a prototype does a function. */
export const isExternal = (node: Node, declarator: Node): boolean =>
  declarator.type !== "init_declarator" &&
  childrenOfType(node, "storage_class_specifier").some(({ text }) => text === "extern");

function declared(node: Node, around: Surroundings): Declaration[] {
  if (around.inFunction && node.type !== "function_definition") return [];
  const words = childrenOfType(node, "storage_class_specifier", "type_qualifier").map((word) => word.text);
  return node.childrenForFieldName("declarator").flatMap((declarator): Declaration[] => {
    const { name, owner, isFunction } = readDeclarator(declarator);
    if (node.type === "function_definition" && (!isFunction || around.inFunction)) return [];
    const typeName = owner.split(".").at(-1) || (holdsMembers(around.kind) ? around.name : undefined);
    const callable = typeName === undefined ? "function" : typeName === name.text ? "constructor" : "method";
    // `NO_COPIES(Cart);` has no type and is no constructor, so it is a macro.
    if (isFunction && callable === "method" && !field(node, "type") && isUpperCase(name.text)) return [];
    const value = typeName
      ? "property"
      : words.includes("const") || words.includes("constexpr")
        ? "constant"
        : "variable";
    return [
      {
        kind: isFunction ? callable : value,
        name,
        spelling: name.type === "operator_cast" ? name.text.replace(/\s*\([^]*/, "") : undefined,
        owner,
        extent: withTemplate(node),
        exported: typeName !== undefined || !words.includes("static"),
        isPrototype: isFunction
          ? node.type !== "function_definition" && !field(node, "default_value")
          : isExternal(node, declarator),
      },
    ];
  });
}

/** A type with a body. One that only a `typedef` names is declared by that. */
export const specifier =
  (kind: SymbolKind): DeclarationRule =>
  (node, around) => {
    const written = field(node, "name");
    if (!written || !field(node, "body")) return undefined;
    const { name, owner } = readDeclarator(written);
    return around.name === name.text ? undefined : { kind, name, owner, extent: withTemplate(node) };
  };

function typeDefinition(node: Node): Declaration[] {
  const type = field(node, "type");
  const body = field(type, "body");
  const kind = !body ? "type" : type?.type === "enum_specifier" ? "enum" : "class";
  return node
    .childrenForFieldName("declarator")
    .map((declarator) => ({ kind, name: readDeclarator(declarator).name, body }));
}

const macro: DeclarationRule = (node) => ({
  ...named("macro")(node),
  body: node.type === "preproc_def" ? null : field(node, "value"),
});

export const C_DECLARATIONS: Readonly<Record<string, DeclarationRule>> = {
  function_definition: declared,
  declaration: declared,
  field_declaration: declared,
  struct_specifier: specifier("class"),
  union_specifier: specifier("class"),
  enum_specifier: specifier("enum"),
  enumerator: (node, { kind }) => ({ ...named("enum-member")(node), isUnscoped: kind === "enum" }),
  type_definition: typeDefinition,
  preproc_def: macro,
  preproc_function_def: macro,
};
