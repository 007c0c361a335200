// PHP as a program for the endpoint finder. Variables keep their `$`, so they never hide a class or function.
import type { Node } from "web-tree-sitter";
import type { FileToLower } from "../../model/framework.js";
import type { Annotation, Argument, Expression, FunctionExpression } from "../../model/program.js";
import {
  alias,
  asAssignment,
  asBinary,
  asBranch,
  asChoice,
  asFirstChild,
  asLastChild,
  asNothing,
  asReturn,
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
  lineOf,
  list,
  lowerField,
  lowerFileWith,
  member,
  module,
  name,
  open,
  positional,
  returning,
  subscript,
  text,
  textOf,
  type Lower,
  type Rule,
  type Rules,
} from "../lowering.js";
import { childOfType, childrenOfType, field } from "../nodes.js";
import { folderOf } from "../../workspace/paths.js";
import { docAnnotations } from "./doc-annotations.js";
import { dotted, splitQualified, usedNames } from "./import-syntax.js";

/** A file's own statements, as a function: they run wherever the file is required. */
export const SCRIPT = "<script>";

function absolute(written: string): Expression {
  const qualified = splitQualified(written);
  return member(module(qualified.namespace), qualified.name);
}

const lowerName: Rule = (node) => {
  if (/^(self|static)$/.test(node.text)) return name("this");
  return node.text.startsWith("\\") ? absolute(node.text) : chain(node.text.split("\\"));
};

const argumentsOf = (node: Node | undefined, lower: Lower): Argument[] =>
  codeIn(node).map((argument) => ({ name: field(argument, "name")?.text, value: asLastChild(argument, lower) }));

function headOf(node: Node, lower: Lower) {
  const comment = node.previousNamedSibling?.type === "comment" ? node.previousNamedSibling.text : "";
  const attributes = codeIn(field(node, "attributes"))
    .flatMap(codeIn)
    .map((attribute): Annotation => ({
      name: attribute.firstNamedChild?.text.replace(/.*\\/, "") ?? "",
      args: argumentsOf(field(attribute, "parameters"), lower),
    }));
  return {
    name: textOf(node, "name"),
    line: lineOf(field(node, "name") ?? node),
    modifiers: node.namedChildren.flatMap((child) => (child.type.endsWith("_modifier") ? [child.text] : [])),
    annotations: [...docAnnotations(comment), ...attributes],
  };
}

function lowerFunction(node: Node, lower: Lower): FunctionExpression {
  const parameters = codeIn(field(node, "parameters")).map((parameter) => ({
    name: textOf(parameter, "name"),
    type: lowerField(parameter, "type", lower),
    fallback: lowerField(parameter, "default_value", lower),
  }));
  const body = field(node, "body");
  return {
    op: "function",
    ...headOf(node, lower),
    parameters,
    body: [node.type === "arrow_function" ? returning(lower(body)) : lower.body(body)],
  };
}

const lowerType: Rule = (node, lower) => {
  const body = field(node, "body");
  const bases = [...childrenOfType(body, "use_declaration"), ...childrenOfType(node, "base_clause")]
    .flatMap(codeIn)
    .map(lower);
  return bind(textOf(node, "name"), {
    op: "type",
    ...headOf(node, lower),
    bases,
    members: bindingsOf(codeIn(body).map(lower)),
  });
};

const lowerArray: Rule = (node, lower) => {
  const elements = codeIn(node).map((element) => codeIn(element).map(lower));
  if (elements.every((parts) => parts.length === 1)) return list(elements.flat());
  let position = 0;
  const entries = elements.flatMap(([first, value]): Argument[] => {
    if (!value) return first ? [{ name: String(position++), value: first }] : [];
    return first?.op === "text" ? [{ name: first.text, value }] : [];
  });
  return { op: "record", entries };
};

const lowerUse: Rule = (node) =>
  block(
    usedNames(node).map(({ qualified, alias: local }) =>
      alias(local?.text ?? splitQualified(qualified).name, absolute(qualified)),
    ),
  );

const lowerLoop: Rule = (node, lower) => {
  const [collection, variable] = codeIn(node);
  const [key, value] = variable?.type === "pair" ? codeIn(variable) : [undefined, variable];
  return {
    op: "each",
    key: key?.text,
    name: value?.text ?? "",
    of: lower(collection),
    body: [lower(field(node, "body"))],
  };
};

const lowerMethodCall: Rule = (node, lower) =>
  call(
    member(lower(field(node, "object") ?? field(node, "scope")), textOf(node, "name")),
    argumentsOf(field(node, "arguments"), lower),
    field(node, "name") ?? node,
  );

const rulesFor = (path: string): Rules => ({
  ...each("name qualified_name relative_scope", (node, lower) =>
    node.text === "__DIR__" ? text(`/${folderOf(path)}`) : lowerName(node, lower),
  ),
  ...each("integer boolean", asText),
  ...each("string encapsed_string", asTemplate(/^(string_content|escape_sequence)$/)),
  ...each("expression_statement parenthesized_expression named_type optional_type variadic_unpacking", asFirstChild),
  ...each("compound_statement const_declaration property_declaration", asStatements),
  ...each("if_statement switch_statement catch_clause", asBranch),
  ...each("anonymous_function arrow_function", lowerFunction),
  ...each("class_declaration trait_declaration interface_declaration enum_declaration", lowerType),
  ...each("member_call_expression nullsafe_member_call_expression scoped_call_expression", lowerMethodCall),
  ...each("assignment_expression augmented_assignment_expression", asAssignment),
  ...each("function_definition method_declaration", (node, lower) =>
    bind(textOf(node, "name").replace(/^__construct$/, "constructor"), lowerFunction(node, lower)),
  ),
  ...each("require_expression require_once_expression include_expression include_once_expression", (node, lower) =>
    call(name("require"), [positional(asFirstChild(node, lower))], node),
  ),
  null: asNothing,
  variable_name: (node) => name(node.text === "$this" ? "this" : node.text),
  member_access_expression: (node, lower) => member(lower(field(node, "object")), `$${textOf(node, "name")}`),
  scoped_property_access_expression: (node, lower) => member(lower(field(node, "scope")), textOf(node, "name")),
  class_constant_access_expression: (node, lower) =>
    node.lastChild?.text === "class"
      ? asFirstChild(node, lower)
      : member(asFirstChild(node, lower), node.lastChild?.text ?? ""),
  subscript_expression: (node, lower) => subscript(asFirstChild(node, lower), asLastChild(node, lower)),
  const_element: (node, lower) => bind(node.firstNamedChild?.text ?? "", asLastChild(node, lower)),
  property_element: (node, lower) => bind(textOf(node, "name"), lower(field(node, "default_value"))),
  binary_expression: asBinary("."),
  conditional_expression: asChoice,
  array_creation_expression: lowerArray,
  function_call_expression: (node, lower) =>
    call(lower(field(node, "function")), argumentsOf(field(node, "arguments"), lower), node),
  object_creation_expression: (node, lower) =>
    call(asFirstChild(node, lower), argumentsOf(childOfType(node, "arguments"), lower), node),
  namespace_definition: (node, lower) =>
    block([open(module(dotted(textOf(node, "name")))), lower(field(node, "body"))]),
  namespace_use_declaration: lowerUse,
  foreach_statement: lowerLoop,
  return_statement: asReturn,
});

export function lowerFile(root: Node, file: FileToLower): Expression[] {
  const statements = lowerFileWith(rulesFor(file.path), root, file);
  const isDeclaration = ({ op }: Expression): boolean => op === "bind" || op === "open";
  const body = statements.filter((statement) => !isDeclaration(statement));
  const script: FunctionExpression = {
    op: "function",
    name: "",
    line: 1,
    annotations: [],
    parameters: [{ name: "$router" }],
    body,
  };
  return [...statements.filter(isDeclaration), open(module("")), bind(SCRIPT, script)];
}
