// Python as a program for the endpoint finder.
import type { Node } from "web-tree-sitter";
import type { FileToLower } from "../../model/framework.js";
import type { Argument, Expression, FunctionExpression, Parameter, TypeExpression } from "../../model/program.js";
import {
  alias,
  asBinary,
  asBranch,
  asFirstChild,
  asList,
  asMember,
  asName,
  asNothing,
  asReturn,
  asStatements,
  asText,
  bind,
  bindingsOf,
  block,
  call,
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
  subscript,
  text,
  textOf,
  unescaped,
  type Lower,
  type Rule,
  type Rules,
} from "../lowering.js";
import { childrenOfType, field, lastPartOf } from "../nodes.js";
import { importedNames, wildcardSource } from "./import-syntax.js";

const argumentsOf = (node: Node | undefined, lower: Lower): Argument[] =>
  codeIn(node).flatMap((argument) => {
    if (argument.type === "dictionary_splat") return [];
    return [
      argument.type === "keyword_argument"
        ? { name: textOf(argument, "name"), value: lower(field(argument, "value")) }
        : positional(lower(argument)),
    ];
  });

const decoratorsOf = (definition: Node): Node[] =>
  definition.parent?.type === "decorated_definition"
    ? childrenOfType(definition.parent, "decorator").flatMap((each) => codeIn(each).slice(0, 1))
    : [];

const headOf = (node: Node, lower: Lower) => ({
  name: textOf(node, "name"),
  line: lineOf(node),
  annotations: decoratorsOf(node).map((decorator) => ({
    name: lastPartOf((field(decorator, "function") ?? decorator).text),
    args: argumentsOf(field(decorator, "arguments"), lower),
  })),
});

function lowerFunction(node: Node, lower: Lower): FunctionExpression {
  const written = codeIn(field(node, "parameters")).filter(({ type }) => !type.endsWith("separator"));
  const parameters = written.map((parameter): Parameter => ({
    name: (field(parameter, "name") ?? parameter.firstNamedChild ?? parameter).text.replace(/^\*/, ""),
    type: lowerField(parameter, "type", lower),
    fallback: lowerField(parameter, "value", lower),
    isRest: /^\*\w/.test(parameter.text),
  }));
  const self = /^(self|cls)$/.exec(parameters[0]?.name ?? "")?.[0];
  const body = field(node, "body");
  return {
    op: "function",
    ...headOf(node, lower),
    self,
    parameters: parameters.slice(self ? 1 : 0),
    returns: lowerField(node, "return_type", lower),
    body: [node.type === "lambda" ? returning(lower(body)) : lower.body(body)],
  };
}

/** A decorator is called for what it registers. The name keeps meaning the function as written. */
const decorating = (definition: Node, subject: Expression, lower: Lower): Expression[] =>
  decoratorsOf(definition).map((decorator) => call(lower(decorator), [positional(subject)], decorator));

const lowerClass: Rule = (node, lower) => {
  const statements = codeIn(field(node, "body"));
  const members = bindingsOf(statements.map(lower)).flatMap((binding) => {
    const { value } = binding;
    const isProperty =
      value.op === "function" && value.annotations.some((each) => /^(cached_)?property$/.test(each.name));
    if (!isProperty) return [binding.name === "__init__" ? bind("constructor", value) : binding];
    const getter = `get ${binding.name}`;
    return [bind(getter, value), bind(binding.name, call(member(name("this"), getter), [], node))];
  });
  const bases = argumentsOf(field(node, "superclasses"), lower).flatMap((base) => (base.name ? [] : [base.value]));
  const type: TypeExpression = { op: "type", ...headOf(node, lower), bases, members };
  const methods = statements.flatMap((statement) => field(statement, "definition") ?? []);
  return block([
    bind(type.name, type),
    ...methods.flatMap((method) => decorating(method, member(name(type.name), textOf(method, "name")), lower)),
    ...decorating(node, name(type.name), lower),
  ]);
};

const lowerString: Rule = (node, lower) => {
  const prefix = node.firstChild?.text ?? "";
  const literal = (written: string): string => (/r/i.test(prefix) ? written : unescaped(written));
  const plain = (written: string): string => (/f/i.test(prefix) ? written.replace(/([{}])\1/g, "$1") : written);
  return join(
    childrenOfType(node, "string_content", "interpolation").map((part) =>
      part.type === "interpolation" ? lower(field(part, "expression")) : text(plain(literal(part.text))),
    ),
  );
};

function bindTarget(target: Node | undefined, value: Expression, lower: Lower, type?: Expression): Expression {
  if (target?.type === "identifier") return bind(target.text, value, type);
  if (!target || !/pattern|^tuple$/.test(target.type)) return { op: "assign", target: lower(target), value };
  return block([
    bind("<tuple>", value),
    ...codeIn(target).map((part, at) => bindTarget(part, member(name("<tuple>"), String(at)), lower)),
  ]);
}

const lowerImport: Rule = (node) => {
  const opened = wildcardSource(node);
  if (opened !== undefined) return open(module(opened));
  return block(
    importedNames(node).map(({ local, specifier, member: imported }) =>
      alias(local.text, imported ? member(module(specifier), imported.text) : module(specifier)),
    ),
  );
};

const RULES: Rules = {
  ...each("integer true false", asText),
  ...each("list tuple set expression_list", asList),
  ...each("expression_statement parenthesized_expression await type list_splat dictionary_splat", asFirstChild),
  ...each("if_statement except_clause match_statement", asBranch),
  identifier: asName,
  none: asNothing,
  block: asStatements,
  string: lowerString,
  concatenated_string: (node, lower) => join(codeIn(node).map(lower)),
  attribute: asMember("object", "attribute"),
  subscript(node, lower) {
    const key = lower(field(node, "subscript"));
    // `Generic[T]` as a base or a type is `Generic`.
    return /^[A-Z]\w*[a-z]/.test(textOf(node, "value").replace(/.*\./, ""))
      ? lower(field(node, "value"))
      : subscript(lower(field(node, "value")), key);
  },
  call: (node, lower) =>
    call(
      lower(field(node, "function")),
      argumentsOf(field(node, "arguments"), lower),
      field(field(node, "function"), "attribute") ?? node,
    ),
  dictionary: (node, lower) => ({
    op: "record",
    entries: childrenOfType(node, "pair").map((pair) => ({
      name: textOf(pair, "key").replace(/^["']|["']$/g, ""),
      value: lower(field(pair, "value")),
    })),
  }),
  binary_operator: (node, lower) =>
    textOf(node, "operator") === "%"
      ? call(member(lower(field(node, "left")), "%"), [positional(lower(field(node, "right")))], node)
      : asBinary("+")(node, lower),
  boolean_operator: asBinary("+"),
  conditional_expression: (node, lower) => ({
    op: "either",
    options: [lower(codeIn(node)[0]), lower(codeIn(node)[2])],
  }),
  assignment: (node, lower) =>
    bindTarget(field(node, "left"), lower(field(node, "right")), lower, lowerField(node, "type", lower)),
  augmented_assignment: (node, lower) =>
    bindTarget(field(node, "left"), join([lower(field(node, "left")), lower(field(node, "right"))]), lower),
  for_statement: (node, lower) => ({
    op: "each",
    name: "<item>",
    of: lower(field(node, "right")),
    body: [bindTarget(field(node, "left"), name("<item>"), lower), lower(field(node, "body"))],
  }),
  lambda: lowerFunction,
  function_definition: (node, lower) =>
    block([
      bind(textOf(node, "name"), lowerFunction(node, lower)),
      ...decorating(node, name(textOf(node, "name")), lower),
    ]),
  class_definition: lowerClass,
  decorated_definition: (node, lower) => lower(field(node, "definition")),
  import_statement: lowerImport,
  import_from_statement: lowerImport,
  return_statement: asReturn,
};

export const lowerFile = (root: Node, file: FileToLower): Expression[] => lowerFileWith(RULES, root, file);
