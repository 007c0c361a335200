// Java's declarations and constants as a program for the endpoint finder. Its frameworks need no method's body.
import type { Node } from "web-tree-sitter";
import type { FileToLower } from "../../model/framework.js";
import type { Expression } from "../../model/program.js";
import {
  alias,
  asBinary,
  asFirstChild,
  asList,
  asMember,
  asName,
  asStatements,
  asTemplate,
  bind,
  bindingsOf,
  block,
  chain,
  codeIn,
  each,
  lineOf,
  lowerFileWith,
  module,
  open,
  positional,
  skip,
  textOf,
  type Lower,
  type Rule,
  type Rules,
} from "../lowering.js";
import { childOfType, childrenOfType, field, lastPartOf } from "../nodes.js";
import { splitAtPackage } from "./import-syntax.js";

function headOf(node: Node, lower: Lower) {
  const modifiers = childOfType(node, "modifiers");
  const keywords = modifiers?.children.flatMap((child) => (child.isNamed ? [] : [child.text])) ?? [];
  return {
    name: textOf(node, "name"),
    line: lineOf(field(node, "name") ?? node),
    modifiers: node.type === "interface_declaration" ? [...keywords, "interface"] : keywords,
    annotations: childrenOfType(modifiers, "annotation", "marker_annotation").map((annotation) => ({
      name: lastPartOf(textOf(annotation, "name")),
      args: codeIn(field(annotation, "arguments")).map((argument) =>
        argument.type === "element_value_pair"
          ? { name: textOf(argument, "key"), value: lower(field(argument, "value")) }
          : positional(lower(argument)),
      ),
    })),
  };
}

const lowerType: Rule = (node, lower) => {
  const heritage = childrenOfType(node, "superclass", "super_interfaces", "extends_interfaces").flatMap(codeIn);
  const bases = heritage.flatMap((each) => (each.type === "type_list" ? codeIn(each) : [each])).map(lower);
  return bind(textOf(node, "name"), {
    op: "type",
    ...headOf(node, lower),
    bases,
    members: bindingsOf(codeIn(field(node, "body")).map(lower)),
  });
};

const lowerMethod: Rule = (node, lower) =>
  bind(textOf(node, "name"), {
    op: "function",
    ...headOf(node, lower),
    parameters: codeIn(field(node, "parameters")).map((parameter) => ({
      name: textOf(parameter, "name"),
      type: lower(field(parameter, "type")),
    })),
    returns: lower(field(node, "type")),
    body: [],
  });

const lowerImport: Rule = (node) => {
  const path = childOfType(node, "scoped_identifier", "identifier")?.text ?? "";
  const { packageName, below } = splitAtPackage(path);
  const imported = chain(below, module(packageName));
  return childOfType(node, "asterisk") ? open(imported) : alias(lastPartOf(path), imported);
};

const RULES: Rules = {
  ...each("identifier type_identifier", asName),
  ...each("parenthesized_expression generic_type class_literal", asFirstChild),
  ...each(
    "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
    lowerType,
  ),
  ...each("field_declaration constant_declaration", (node, lower) =>
    block(
      childrenOfType(node, "variable_declarator").map((each) =>
        bind(textOf(each, "name"), lower(field(each, "value"))),
      ),
    ),
  ),
  ...each(
    "constructor_declaration static_initializer block method_invocation object_creation_expression lambda_expression",
    skip,
  ),
  string_literal: asTemplate(/fragment|escape_sequence/),
  field_access: asMember("object", "field"),
  scoped_type_identifier: (node) => chain(node.text.split(".")),
  binary_expression: asBinary("+"),
  element_value_array_initializer: asList,
  enum_body_declarations: asStatements,
  method_declaration: lowerMethod,
  import_declaration: lowerImport,
  package_declaration: (node) => open(module(childOfType(node, "scoped_identifier", "identifier")?.text ?? "")),
};

export const lowerFile = (root: Node, file: FileToLower): Expression[] => [
  ...lowerFileWith(RULES, root, file),
  open(module("")),
];
