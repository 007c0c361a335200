// Go as a program for the endpoint finder.
import type { Node } from "web-tree-sitter";
import type { FileToLower } from "../../model/framework.js";
import type { Expression, FunctionExpression, Parameter } from "../../model/program.js";
import {
  alias,
  asBinary,
  asField,
  asFirstChild,
  asMember,
  asName,
  asNothing,
  asReturn,
  asScope,
  asStatements,
  asText,
  bind,
  block,
  call,
  codeIn,
  each,
  join,
  lineOf,
  list,
  lowerFileWith,
  member,
  module,
  name,
  open,
  positional,
  skip,
  text,
  textOf,
  unescaped,
  UNKNOWN,
  type Lower,
  type Rule,
  type Rules,
} from "../lowering.js";
import { bareTypeName, childrenOfType, field } from "../nodes.js";
import { OWN_PACKAGE } from "./modules.js";
import { namesOf } from "./symbols.js";

const spellingsOf = (node: Node): string[] => namesOf(node).map((each) => each.text);

function parametersOf(node: Node | undefined, lower: Lower): Parameter[] {
  return codeIn(node).flatMap((declaration) => {
    const type = lower(field(declaration, "type"));
    const names = spellingsOf(declaration);
    return (names.length > 0 ? names : ["_"]).map((spelling) => ({
      name: spelling,
      type,
      isRest: declaration.type.startsWith("variadic"),
    }));
  });
}

function lowerFunction(node: Node, lower: Lower): FunctionExpression {
  const receiver = field(node, "receiver")?.firstNamedChild;
  const result = field(node, "result");
  return {
    op: "function",
    name: textOf(node, "name"),
    line: lineOf(node),
    annotations: [],
    self: receiver ? textOf(receiver, "name") : undefined,
    owner: receiver ? bareTypeName(textOf(receiver, "type")) : undefined,
    parameters: parametersOf(field(node, "parameters"), lower),
    returns: result?.type === "parameter_list" ? parametersOf(result, lower)[0]?.type : result && lower(result),
    body: [lower.body(field(node, "body"))],
  };
}

const lowerType: Rule = (node, lower) => {
  const fields = codeIn(field(node, "type")?.type === "struct_type" ? field(node, "type")?.firstNamedChild : undefined);
  const members = fields.flatMap((declaration) => {
    const names = spellingsOf(declaration);
    const type = lower(field(declaration, "type"));
    return (names.length > 0 ? names : [bareTypeName(textOf(declaration, "type"))]).map((spelling) =>
      bind(spelling, UNKNOWN, type),
    );
  });
  const bases = fields.flatMap((declaration) =>
    spellingsOf(declaration).length > 0 ? [] : [lower(field(declaration, "type"))],
  );
  return bind(textOf(node, "name"), {
    op: "type",
    name: textOf(node, "name"),
    line: lineOf(node),
    annotations: [],
    bases,
    members,
  });
};

/** An inner literal may leave out its type. */
function lowerLiteral(body: Node | undefined, type: Node | undefined, lower: Lower): Expression {
  const elementType = field(type, "element") ?? field(type, "value");
  const valueOf = (element: Node | undefined): Expression =>
    element?.firstNamedChild?.type === "literal_value"
      ? lowerLiteral(element.firstNamedChild, elementType, lower)
      : lower(element?.firstNamedChild);
  if (field(type, "element")) return list(codeIn(body).map(valueOf));
  const entries = codeIn(body).map((element, at) =>
    element.type === "keyed_element"
      ? { name: textOf(element, "key").replace(/^"|"$/g, ""), value: valueOf(field(element, "value")) }
      : { name: String(at), value: valueOf(element) },
  );
  return { op: "record", entries, type: type && lower(type) };
}

/** Of a call's several results, only the first is followed. */
const pairUp = <Target>(
  targets: readonly Target[],
  values: Node | undefined,
  lower: Lower,
  pair: (target: Target, value: Expression) => Expression,
): Expression => block(targets.map((target, at) => pair(target, lower(codeIn(values)[at]))));

const lowerImport: Rule = (node) => {
  const path = textOf(node, "path").slice(1, -1);
  const spelling = textOf(node, "name") || path.replace(/[./]v\d+$/, "").replace(/.*[/-]/, "");
  return spelling === "." ? open(module(path)) : alias(spelling, module(path));
};

const lowerLoop: Rule = (node, lower) => {
  const [range] = childrenOfType(node, "range_clause");
  const [key = "_", value = "_"] = codeIn(field(range, "left")).map((each) => each.text);
  return { op: "each", key, name: value, of: lower(field(range, "right")), body: [lower(field(node, "body"))] };
};

const RULES: Rules = {
  ...each("identifier type_identifier package_identifier", asName),
  ...each("int_literal true false", asText),
  ...each(
    "expression_statement parenthesized_expression pointer_type generic_type expression_list variadic_argument index_expression type_instantiation_expression",
    asFirstChild,
  ),
  ...each("unary_expression type_assertion_expression type_conversion_expression", asField("operand")),
  ...each(
    "statement_list import_declaration import_spec_list var_declaration var_spec_list const_declaration type_declaration",
    asStatements,
  ),
  ...each("package_clause slice_type map_type function_type interface_type channel_type", skip),
  ...each("if_statement expression_switch_statement type_switch_statement", (node, lower) => ({
    op: "block",
    body: codeIn(node).map(lower),
    isScope: true,
    isConditional: true,
  })),
  ...each("var_spec const_spec", (node, lower) =>
    pairUp(spellingsOf(node), field(node, "value"), lower, (spelling, value) =>
      bind(spelling, value, field(node, "type") && lower(field(node, "type"))),
    ),
  ),
  nil: asNothing,
  block: asScope,
  interpreted_string_literal: (node) => text(unescaped(node.text.slice(1, -1))),
  raw_string_literal: (node) => text(node.text.slice(1, -1)),
  selector_expression: asMember("operand", "field"),
  qualified_type: (node) => member(name(textOf(node, "package")), textOf(node, "name")),
  binary_expression: asBinary("+"),
  call_expression: (node, lower) =>
    call(
      lower(field(node, "function")),
      codeIn(field(node, "arguments")).map(lower).map(positional),
      field(field(node, "function"), "field") ?? node,
    ),
  composite_literal: (node, lower) => lowerLiteral(field(node, "body"), field(node, "type"), lower),
  short_var_declaration: (node, lower) =>
    pairUp(codeIn(field(node, "left")), field(node, "right"), lower, (target, value) => bind(target.text, value)),
  assignment_statement: (node, lower) =>
    pairUp(codeIn(field(node, "left")).map(lower), field(node, "right"), lower, (target, value) => ({
      op: "assign",
      target,
      value: textOf(node, "operator") === "+=" ? join([target, value]) : value,
    })),
  func_literal: lowerFunction,
  ...each("function_declaration method_declaration", (node, lower) => {
    const declared = lowerFunction(node, lower);
    return bind(declared.owner === undefined ? declared.name : `${declared.owner}.${declared.name}`, declared);
  }),
  type_spec: lowerType,
  type_alias: (node, lower) => alias(textOf(node, "name"), lower(field(node, "type"))),
  import_spec: lowerImport,
  for_statement: lowerLoop,
  return_statement: asReturn,
};

export const lowerFile = (root: Node, file: FileToLower): Expression[] => [
  open(module(OWN_PACKAGE)),
  ...lowerFileWith(RULES, root, file),
];
