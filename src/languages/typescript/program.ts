// TypeScript and JavaScript as a program for the endpoint finder.
import type { Node } from "web-tree-sitter";
import type { FileToLower } from "../../model/framework.js";
import type { Annotation, Argument, Binding, Expression, FunctionExpression } from "../../model/program.js";
import {
  alias,
  asAssignment,
  asBinary,
  asBranch,
  asChoice,
  asFirstChild,
  asLastChild,
  asList,
  asMember,
  asName,
  asNothing,
  asReturn,
  asStatements,
  asTemplate,
  asText,
  bind,
  block,
  call,
  codeIn,
  each,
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
  statementsOf,
  subscript,
  text,
  textOf,
  unescaped,
  UNKNOWN,
  type Lower,
  type Rule,
  type Rules,
} from "../lowering.js";
import { childOfType, childrenOfType, field, lastPartOf } from "../nodes.js";
import { importOf, unquote } from "./import-syntax.js";

export const EXPORT = "export ";

const argumentsOf = (node: Node, lower: Lower): Argument[] =>
  codeIn(field(node, "arguments")).map(lower).map(positional);
const exporting = (exported: string, value: Expression): Binding => ({
  ...bind(EXPORT + exported, value),
  isGlobal: true,
});
const heldAt = (node: Node): string => `<${node.startIndex}>`;

/** Binds each name in a pattern to its part of the variable `whole`. */
function destructure(pattern: Node, whole: Expression, lower: Lower): Binding[] {
  if (pattern.type === "identifier" || pattern.type === "shorthand_property_identifier_pattern")
    return [alias(pattern.text, whole)];
  const [left, right] = [field(pattern, "left"), field(pattern, "right")];
  if (left) return destructure(left, { op: "first", options: [whole, lower(right)] }, lower);
  return codeIn(pattern).flatMap((part, at) => {
    const key =
      pattern.type === "array_pattern" ? String(at) : unquote(field(part, "key") ?? field(part, "left") ?? part);
    return destructure(field(part, "value") ?? part, member(whole, key), lower);
  });
}

function annotationsOf(decorators: readonly Node[], lower: Lower): Annotation[] {
  return decorators.flatMap(codeIn).map((written) => ({
    name: lastPartOf((field(written, "function") ?? written).text),
    args: argumentsOf(written, lower),
  }));
}

function lowerFunction(node: Node, lower: Lower): FunctionExpression {
  const unpacking: Expression[] = [];
  const only = field(node, "parameter");
  const written = only ? [only] : codeIn(field(node, "parameters"));
  const parameters = written.map((parameter) => {
    const pattern = field(parameter, "pattern") ?? field(parameter, "left") ?? parameter;
    const spelling = pattern.type === "identifier" ? pattern.text : heldAt(pattern);
    const fallback = field(parameter, "value") ?? field(parameter, "right");
    if (pattern.type !== "identifier") unpacking.push(...destructure(pattern, name(spelling), lower));
    if (isProperty(parameter))
      unpacking.push({ op: "assign", target: member(name("this"), spelling), value: name(spelling) });
    return { name: spelling, type: lowerField(parameter, "type", lower), fallback: fallback && lower(fallback) };
  });
  const body = field(node, "body");
  return {
    op: "function",
    name: unquote(field(node, "name")),
    line: lineOf(field(node, "name") ?? node),
    annotations: [],
    parameters,
    returns: lowerField(node, "return_type", lower),
    body: [...unpacking, body?.type === "statement_block" ? lower.body(body) : returning(lower(body))],
  };
}

const isProperty = (parameter: Node): boolean =>
  childOfType(parameter, "accessibility_modifier", "readonly") !== undefined;

/** A closure or class takes the name of what holds it. */
function named(spelling: string, value: Expression, at: Node): Expression {
  return (value.op === "function" || value.op === "type") && value.name === ""
    ? { ...value, name: spelling, line: lineOf(at) }
    : value;
}

function membersOf(body: Node | undefined, lower: Lower): Binding[] {
  let decorators: Node[] = [];
  return codeIn(body).flatMap((child): Binding[] => {
    if (child.type === "decorator") {
      decorators.push(child);
      return [];
    }
    const annotations = annotationsOf([...decorators, ...childrenOfType(child, "decorator")], lower);
    const key = field(child, "name") ?? field(child, "property");
    decorators = [];
    if (!key) return [];
    if (child.type !== "method_definition")
      return [bind(key.text, named(key.text, lower(field(child, "value")), key), lowerField(child, "type", lower))];
    const method = { ...lowerFunction(child, lower), annotations };
    if (childOfType(child, "get")) return [bind(key.text, call({ ...method, name: "" }, [], child))];
    const properties = codeIn(field(child, "parameters")).filter(isProperty);
    return [
      bind(key.text, method),
      ...properties.map((property) => bind(textOf(property, "pattern"), UNKNOWN, lowerField(property, "type", lower))),
    ];
  });
}

const lowerClass: Rule = (node, lower) => {
  const heritage = childOfType(node, "class_heritage");
  const base =
    field(childOfType(heritage, "extends_clause"), "value") ??
    codeIn(heritage).find((child) => child.type !== "implements_clause");
  const outer = node.parent?.type === "export_statement" ? childrenOfType(node.parent, "decorator") : [];
  return {
    op: "type",
    name: textOf(node, "name"),
    line: lineOf(field(node, "name") ?? node),
    annotations: annotationsOf([...outer, ...childrenOfType(node, "decorator")], lower),
    bases: base ? [lower(base)] : [],
    members: membersOf(field(node, "body"), lower),
  };
};

const lowerObject: Rule = (node, lower) => ({
  op: "record",
  entries: codeIn(node).map((entry): Argument => {
    if (entry.type === "shorthand_property_identifier") return { name: entry.text, value: name(entry.text) };
    if (entry.type === "method_definition") return { name: textOf(entry, "name"), value: lowerFunction(entry, lower) };
    const key = field(entry, "key");
    return key
      ? { name: unquote(key), value: named(unquote(key), lower(field(entry, "value")), key) }
      : positional(lower(entry));
  }),
});

const lowerCall: Rule = (node, lower) => {
  const callee = field(node, "function") ?? field(node, "constructor");
  const args = argumentsOf(node, lower);
  const specifier = args[0]?.value;
  if ((callee?.text === "require" || callee?.type === "import") && specifier?.op === "text")
    return module(specifier.text);
  if (callee?.type === "member_expression" && textOf(callee, "property") === "bind")
    return lower(field(callee, "object"));
  return call(lower(callee), args, field(callee, "property") ?? node);
};

const lowerDeclarator: Rule = (node, lower) => {
  const pattern = field(node, "name");
  const value = lower(field(node, "value"));
  if (!pattern) return value;
  if (pattern.type === "identifier")
    return bind(pattern.text, named(pattern.text, value, pattern), lowerField(node, "type", lower));
  return block([bind(heldAt(pattern), value), ...destructure(pattern, name(heldAt(pattern)), lower)]);
};

const lowerImport: Rule = (node) => {
  const { specifier, names } = importOf(node);
  const source = module(specifier);
  return block(
    names.map(({ local, imported }) => alias(local?.text ?? "", imported ? member(source, imported.text) : source)),
  );
};

const lowerExport: Rule = (node, lower) => {
  const source = field(node, "source") && module(unquote(field(node, "source")));
  const clause = childOfType(node, "export_clause", "namespace_export");
  const lazily = (exported: string, value: Expression): Binding => alias(EXPORT + exported, value);
  if (clause?.type === "namespace_export") return lazily(clause.lastNamedChild?.text ?? "", source ?? UNKNOWN);
  if (clause) {
    const original = (spelling: string): Expression => (source ? member(source, spelling) : name(spelling));
    return block(
      codeIn(clause).map((each) =>
        lazily(textOf(each, "alias") || textOf(each, "name"), original(textOf(each, "name"))),
      ),
    );
  }
  if (source) return open(source);
  if (!field(node, "declaration")) return exporting("default", lower(codeIn(node).at(-1)));
  const declared = statementsOf([lower(field(node, "declaration"))]);
  const isDefault = childOfType(node, "default") !== undefined;
  return block(
    declared.flatMap((each): Expression[] =>
      each.op === "bind" ? [each, lazily(isDefault ? "default" : each.name, name(each.name))] : [each],
    ),
  );
};

const lowerAssignment: Rule = (node, lower) => {
  const exported = /^(?:module\.exports|exports)(?:\.([\w$]+))?$/.exec(textOf(node, "left"));
  if (!exported) return asAssignment(node, lower);
  return exporting(exported[1] ?? "default", named(exported[1] ?? "", lower(field(node, "right")), node));
};

const lowerLoop: Rule = (node, lower) => {
  const pattern = field(node, "left") ?? node;
  const of = textOf(node, "operator") === "of" ? lower(field(node, "right")) : UNKNOWN;
  return {
    op: "each",
    name: heldAt(pattern),
    of,
    body: [...destructure(pattern, name(heldAt(pattern)), lower), lower(field(node, "body"))],
  };
};

const lowerBlock: Rule = (node, lower) => {
  const isHoisted = (child: Node): number => Number(child.type === "function_declaration");
  return {
    op: "block",
    isScope: true,
    body: statementsOf(
      codeIn(node)
        .sort((a, b) => isHoisted(b) - isHoisted(a))
        .map(lower),
    ),
  };
};

const RULES: Rules = {
  ...each("identifier type_identifier this", asName),
  ...each("number true false", asText),
  regex: (node) => text(`/${unescaped(textOf(node, "pattern").replace(/^\^|\$$/g, ""))}`),
  ...each("null undefined", asNothing),
  ...each("string template_string", asTemplate(/^(string_fragment|escape_sequence)$/)),
  ...each(
    "expression_statement parenthesized_expression await_expression as_expression satisfies_expression non_null_expression spread_element template_substitution type_annotation generic_type",
    asFirstChild,
  ),
  ...each("sequence_expression type_assertion", asLastChild),
  ...each(
    "interface_declaration type_alias_declaration ambient_declaration jsx_element jsx_self_closing_element object_type function_type union_type",
    skip,
  ),
  ...each("lexical_declaration variable_declaration", asStatements),
  ...each("if_statement switch_statement catch_clause", asBranch),
  ...each("arrow_function function_expression generator_function", lowerFunction),
  ...each("function_declaration generator_function_declaration", (node, lower) =>
    bind(textOf(node, "name"), lowerFunction(node, lower)),
  ),
  ...each("class_declaration abstract_class_declaration", (node, lower) =>
    bind(textOf(node, "name"), lowerClass(node, lower)),
  ),
  ...each("call_expression new_expression", lowerCall),
  class: lowerClass,
  enum_declaration: (node, lower) =>
    bind(textOf(node, "name"), {
      op: "record",
      entries: childrenOfType(field(node, "body"), "enum_assignment").map((each) => ({
        name: textOf(each, "name"),
        value: lower(field(each, "value")),
      })),
    }),
  member_expression: (node, lower) =>
    node.text === "module.exports"
      ? name(`${EXPORT}default`)
      : textOf(node, "object") === "exports"
        ? name(EXPORT + textOf(node, "property"))
        : asMember("object", "property")(node, lower),
  nested_type_identifier: asMember("module", "name"),
  subscript_expression: (node, lower) => subscript(lower(field(node, "object")), lower(field(node, "index"))),
  array: asList,
  object: lowerObject,
  binary_expression: asBinary("+"),
  ternary_expression: asChoice,
  variable_declarator: lowerDeclarator,
  assignment_expression: lowerAssignment,
  augmented_assignment_expression: asAssignment,
  import_statement: lowerImport,
  export_statement: lowerExport,
  statement_block: lowerBlock,
  for_in_statement: lowerLoop,
  return_statement: asReturn,
};

export const lowerFile = (root: Node, file: FileToLower): Expression[] => lowerFileWith(RULES, root, file);
