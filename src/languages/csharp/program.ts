// C# as a program for the endpoint finder.
import type { Node } from "web-tree-sitter";
import type { FileToLower } from "../../model/framework.js";
import type { Argument, Expression, FunctionExpression } from "../../model/program.js";
import {
  alias,
  asAssignment,
  asBinary,
  asBranch,
  asChoice,
  asField,
  asFirstChild,
  asLastChild,
  asList,
  asName,
  asNothing,
  asReturn,
  asScope,
  asStatements,
  asTemplate,
  asText,
  bind,
  bindingsOf,
  block,
  call,
  chain,
  codeIn,
  each,
  join,
  lineOf,
  lowerField,
  lowerFileWith,
  member,
  module,
  name,
  open,
  positional,
  returning,
  skip,
  text,
  textOf,
  unescaped,
  UNKNOWN,
  type Lower,
  type Rule,
  type Rules,
} from "../lowering.js";
import { bareTypeName, childOfType, childrenOfType, field } from "../nodes.js";
import { GLOBAL_USINGS, outwards, usingOf } from "./import-syntax.js";

function argumentsOf(node: Node | undefined, lower: Lower): Argument[] {
  return codeIn(node).map((argument) => {
    const parts = codeIn(argument);
    const value = parts.at(-1);
    if (value?.type === "assignment_expression")
      return { name: textOf(value, "left"), value: lower(field(value, "right")) };
    return parts.length > 1 ? { name: parts[0]?.text, value: lower(value) } : positional(lower(value));
  });
}

function headOf(node: Node, lower: Lower) {
  const isExtension = /^\(\s*this\s/.test(textOf(node, "parameters"));
  const implied = [
    ...(isExtension ? ["extension"] : []),
    ...(node.type === "interface_declaration" ? ["interface"] : []),
  ];
  return {
    name: textOf(node, "name"),
    line: lineOf(field(node, "name") ?? node),
    modifiers: [...childrenOfType(node, "modifier").map((modifier) => modifier.text), ...implied],
    annotations: childrenOfType(node, "attribute_list")
      .flatMap((attributes) => childrenOfType(attributes, "attribute"))
      .map((attribute) => ({
        name: bareTypeName(textOf(attribute, "name")).replace(/(?<=.)Attribute$/, ""),
        args: argumentsOf(childOfType(attribute, "attribute_argument_list"), lower),
      })),
  };
}

function lowerFunction(node: Node, lower: Lower): FunctionExpression {
  const written = field(node, "parameters");
  const parameters = (written?.type === "implicit_parameter" ? [written] : childrenOfType(written, "parameter")).map(
    (parameter) => ({
      name: textOf(parameter, "name") || parameter.text,
      type: lowerField(parameter, "type", lower),
      fallback: childOfType(parameter, "=") && asLastChild(parameter, lower),
    }),
  );
  const body = field(node, "body") ?? childOfType(node, "block");
  return {
    op: "function",
    ...headOf(node, lower),
    parameters,
    returns: lowerField(node, "returns", lower),
    body: [body?.type === "block" ? lower.body(body) : returning(lower(body))],
  };
}

const lowerType: Rule = (node, lower) =>
  bind(textOf(node, "name"), {
    op: "type",
    ...headOf(node, lower),
    bases: codeIn(childOfType(node, "base_list")).flatMap((base) =>
      base.type === "argument_list" ? [] : [lower(base)],
    ),
    members: bindingsOf(codeIn(field(node, "body")).map(lower)),
  });

const lowerCall: Rule = (node, lower) => {
  const callee = field(node, "function");
  if (callee?.text === "nameof") return text(bareTypeName(textOf(node, "arguments")));
  return call(lower(callee), argumentsOf(field(node, "arguments"), lower), field(callee, "name") ?? node);
};

const lowerUsing: Rule = (node) => {
  const { alias: local, isStatic, path } = usingOf(node);
  const named = chain(path.split("."), module(""));
  return local ? alias(local.text, named) : open(isStatic ? named : module(path));
};

const lowerNamespace: Rule = (node, lower) => {
  const enclosing = outwards(textOf(node, "name")).map((namespace) => open(module(namespace)));
  return block([...enclosing, ...codeIn(field(node, "body")).map(lower)]);
};

const lowerVariables: Rule = (node, lower) => {
  const type = field(node, "type")?.type === "implicit_type" ? undefined : lower(field(node, "type"));
  return block(
    childrenOfType(node, "variable_declarator").map((each) =>
      bind(textOf(each, "name"), childOfType(each, "=") ? asLastChild(each, lower) : UNKNOWN, type),
    ),
  );
};

const lowerInterpolation: Rule = (node, lower) =>
  join(
    childrenOfType(node, "string_content", "interpolation").map((part) =>
      part.type === "interpolation" ? lower(codeIn(part)[1]) : text(unescaped(part.text).replace(/([{}])\1/g, "$1")),
    ),
  );

const RULES: Rules = {
  ...each("identifier this", asName),
  ...each("integer_literal real_literal boolean_literal", asText),
  ...each(
    "expression_statement global_statement parenthesized_expression await_expression postfix_unary_expression arrow_expression_clause generic_name nullable_type primary_constructor_base_type argument expression_element collection_element",
    asFirstChild,
  ),
  ...each(
    "array_creation_expression implicit_array_creation_expression field_declaration local_declaration_statement",
    asLastChild,
  ),
  ...each("initializer_expression collection_expression element_binding_expression", asList),
  ...each("class_declaration record_declaration struct_declaration interface_declaration", lowerType),
  ...each("method_declaration local_function_statement", (node, lower) =>
    bind(textOf(node, "name"), lowerFunction(node, lower)),
  ),
  ...each("lambda_expression anonymous_method_expression", lowerFunction),
  ...each("namespace_declaration file_scoped_namespace_declaration", lowerNamespace),
  ...each("if_statement switch_statement catch_clause", asBranch),
  ...each("enum_declaration attribute_list predefined_type", skip),
  null_literal: asNothing,
  block: asScope,
  declaration_list: asStatements,
  string_literal: asTemplate(/content|escape_sequence/),
  verbatim_string_literal: (node) => text(node.text.slice(2, -1)),
  interpolated_string_expression: lowerInterpolation,
  member_access_expression: (node, lower) =>
    member(
      field(node, "expression") ? lower(field(node, "expression")) : name("this"),
      bareTypeName(textOf(node, "name")),
    ),
  qualified_name: (node, lower) => member(lower(field(node, "qualifier")), bareTypeName(textOf(node, "name"))),
  cast_expression: asField("value"),
  binary_expression: asBinary("+"),
  conditional_expression: asChoice,
  assignment_expression: asAssignment,
  invocation_expression: lowerCall,
  object_creation_expression: (node, lower) =>
    call(lower(field(node, "type")), argumentsOf(field(node, "arguments"), lower), node),
  variable_declaration: lowerVariables,
  property_declaration: (node, lower) =>
    bind(textOf(node, "name"), lower(field(node, "value")), lower(field(node, "type"))),
  constructor_declaration: (node, lower) =>
    bind("constructor", { ...lowerFunction(node, lower), modifiers: ["constructor"] }),
  foreach_statement: (node, lower) => ({
    op: "each",
    name: textOf(node, "left"),
    of: lower(field(node, "right")),
    body: [lower(field(node, "body"))],
  }),
  using_directive: lowerUsing,
  return_statement: asReturn,
};

export const lowerFile = (root: Node, file: FileToLower): Expression[] => [
  ...lowerFileWith(RULES, root, file),
  open(module(GLOBAL_USINGS)),
  open(module("")),
];
