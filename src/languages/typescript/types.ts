// Written types, functions and classes as call facts.
import type { Node } from "web-tree-sitter";
import type { NodeReader, NodeReaders } from "../../model/call-rules.js";
import type { FactBuilder, FunctionParts, Name } from "../../model/fact-builder.js";
import type { Definition, Expression } from "../../model/facts.js";
import {
  builtin,
  either,
  elementOf,
  forTypes,
  instanceOf,
  readInnerType,
  readTypeName,
  receiverOr,
  resultOf,
  selfOf,
  spelt,
  UNKNOWN,
  valueOf,
  words,
} from "../expressions.js";
import { childOfType, childrenOfType, field } from "../nodes.js";
import { documentedPart, documentedType } from "./doc-types.js";
import { unquote } from "./import-syntax.js";

export const CALL_MEMBER = "()";

/** Types whose values have the members of their first argument, once awaited. */
const TRANSPARENT = words("Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Omit");
const FUNCTIONS = words("arrow_function function_expression generator_function");

/** `a.b.C`, in a type or after `extends`. */
function pathOf(node: Node | null | undefined, facts: FactBuilder, space?: "type"): Expression {
  const name = field(node, "name") ?? field(node, "property");
  return name ? facts.mention(name, space, pathOf(node?.firstNamedChild, facts)) : facts.mention(node, space);
}

/** A variable that holds a module, or one of its members, is an import. */
const kindHolding = (value: Expression): Definition["kind"] =>
  value.op === "module" || (value.op === "reference" && value.of?.op === "module") ? "alias" : "variable";

/** Declares each name in a pattern, with its part of `value`. */
export function bindPattern(pattern: Node | null | undefined, value: Expression, facts: FactBuilder): void {
  if (pattern?.type.endsWith("assignment_pattern"))
    return bindPattern(field(pattern, "left"), either(value, facts.read(field(pattern, "right"))), facts);
  if (pattern?.type === "rest_pattern") return bindPattern(pattern.firstNamedChild, UNKNOWN, facts);
  if (pattern?.type === "array_pattern")
    return pattern.namedChildren.forEach((each, index) => bindPattern(each, elementOf(value, index), facts));
  if (pattern?.type !== "object_pattern") {
    return void facts.declare(kindHolding(value), pattern, { value });
  }
  for (const each of pattern.namedChildren) {
    const key = field(each, "key") ?? field(each, "left") ?? each;
    if (each.type !== "comment") bindPattern(field(each, "value") ?? each, facts.mention(key, "value", value), facts);
  }
}

export function declareTypeParameters(node: Node, owner: Definition, facts: FactBuilder): void {
  for (const each of childrenOfType(field(node, "type_parameters"), "type_parameter")) {
    facts.declareTypeParameter(owner, field(each, "name"), facts.readTypes(childrenOfType(each, "constraint")));
  }
}

function declareParameter(node: Node, owner: Node, facts: FactBuilder): void {
  const pattern = field(node, "pattern") ?? field(node, "left") ?? node;
  const initial = field(node, "value") ?? field(node, "right");
  const written = facts.readType(field(node, "type"));
  const fallback = initial && facts.read(initial);
  for (const decorator of childrenOfType(node, "decorator")) facts.read(decorator);
  if (pattern.type === "this") return void facts.declare("variable", pattern, { value: written });
  if (pattern.type === "rest_pattern")
    return void facts.declareParameter(pattern.firstNamedChild, written && elementOf(written), "rest");
  const isPlain = pattern.type === "identifier";
  const count = initial || node.type === "optional_parameter" ? "optional" : "one";
  const described = isPlain && !written ? documentedPart(pattern.text, owner, facts) : undefined;
  const value = written ?? (described ? either(described, fallback) : fallback);
  const parameter = facts.declareParameter(isPlain ? pattern : undefined, value, count);
  if (!isPlain) bindPattern(pattern, valueOf(parameter), facts);
  const members = written && childOfType(node, "accessibility_modifier", "readonly") && facts.scope.parent;
  if (members) facts.declare("variable", pattern, { value: written, scope: members });
}

export function readFunction(
  node: Node,
  facts: FactBuilder,
  name?: Name,
  traits?: FunctionParts["traits"],
): Expression {
  const body = field(node, "body");
  const described = documentedPart("@returns", node, facts);
  return facts.declareFunction(node, {
    name,
    traits,
    body,
    returnsBody: body?.type !== "statement_block",
    signature(definition) {
      declareTypeParameters(node, definition, facts);
      const isPlainFunction =
        /^(function|generator)/.test(node.type) && body && facts.scope.parent?.owner?.kind !== "type";
      const parameters =
        field(node, "parameters")?.namedChildren ??
        (node.type === "arrow_function" ? node.childrenForFieldName("parameter") : []);
      for (const parameter of parameters) if (parameter.type !== "comment") declareParameter(parameter, node, facts);
      // A plain function has a `this` of its own; one that is called with `new` gets its members through it.
      if (isPlainFunction && !facts.scope.bindings?.has("this")) {
        facts.declare("variable", spelt("this", node), {
          value: /^[A-Z]/.test(definition.name) ? instanceOf(valueOf(definition)) : UNKNOWN,
        });
      }
      const ownName = FUNCTIONS.has(node.type) ? field(node, "name") : undefined;
      if (ownName && ownName.text !== definition.name) facts.declare("alias", ownName, { value: valueOf(definition) });
      if (described) facts.addReturn(described);
      return facts.readType(field(node, "return_type") ?? field(node, "type"));
    },
  });
}

export function readClass(node: Node, facts: FactBuilder, name: Name = field(node, "name")): Expression {
  for (const decorator of childrenOfType(node, "decorator")) facts.read(decorator);
  const definition = facts.declareType(node, {
    name,
    self: "this",
    header(owner) {
      declareTypeParameters(node, owner, facts);
      return (childOfType(node, "class_heritage")?.namedChildren ?? []).flatMap((clause) => {
        if (clause.type === "implements_clause") return facts.readTypes(clause.namedChildren);
        return instanceOf(
          facts.read(field(clause, "value") ?? clause),
          facts.readTypes(field(clause, "type_arguments")?.namedChildren),
        );
      });
    },
    members: () => facts.readChildren(field(node, "body")),
  });
  return valueOf(definition);
}

export function withoutWrappers(node: Node | undefined): Node | undefined {
  while (node?.type === "parenthesized_expression" || node?.type === "satisfies_expression")
    node = node.firstNamedChild ?? undefined;
  return node;
}

export const isDefinition = (node: Node | undefined): boolean =>
  FUNCTIONS.has(node?.type ?? "") || node?.type === "class";

/** Declares `name` as the function or class that `node` is, or else as a variable that holds it. */
export function declareValue(name: Name, node: Node | undefined, facts: FactBuilder, written?: Expression): Expression {
  const inner = withoutWrappers(node);
  const isNamed = inner !== undefined && isDefinition(inner);
  const described = documentedType(name, facts);
  const value = !isNamed
    ? facts.read(node)
    : inner.type === "class"
      ? readClass(inner, facts, name)
      : readFunction(inner, facts, name);
  if (written) {
    // In `const a: A = freeze({…})`, the object is meant as an `A` too.
    const meant = value.op === "call" ? value.args.filter(({ op }) => op === "instance") : [value];
    for (const each of meant) facts.expect(each, written);
  }
  if (written && isNamed && value.op === "definition")
    value.definition.value = either(resultOf(written), value.definition.value);
  // An object literal is its own, more exact, type.
  const held = written && inner?.type !== "object" ? written : value;
  const kind = kindHolding(held);
  const isExact = written !== undefined || kind === "alias" || inner?.type === "object";
  if (!isNamed) facts.declare(kind, name, { value: isExact ? held : either(described, held) });
  return value;
}

export function keyOf(node: Node): Name {
  const key = field(node, "name") ?? field(node, "property") ?? field(node, "key");
  return key?.type === "string" ? spelt(unquote(key), key) : key;
}

export const readMethod: NodeReader = (node, facts) => {
  const accessor = childOfType(node, "get", "set")?.type;
  return readFunction(node, facts, keyOf(node), { isGetter: accessor === "get" });
};

export const readProperty: NodeReader = (node, facts) => {
  for (const decorator of childrenOfType(node, "decorator")) facts.read(decorator);
  const type = field(node, "type")?.firstNamedChild;
  if (node.type === "property_signature" && type?.type === "function_type")
    return readFunction(type, facts, keyOf(node));
  const written = facts.readType(type);
  const name = keyOf(node);
  if (written || field(node, "value") || documentedType(name, facts))
    declareValue(name, field(node, "value"), facts, written);
  return undefined;
};

const readGeneric: NodeReader = (node, facts) => {
  const name = field(node, "name");
  const args = facts.readTypes(field(node, "type_arguments")?.namedChildren);
  if (name?.text === "ReturnType") return resultOf(args[0] ?? UNKNOWN);
  if (name?.text === "InstanceType") return instanceOf(args[0] ?? UNKNOWN);
  return TRANSPARENT.has(name?.text ?? "")
    ? args[0]
    : instanceOf(pathOf(name, facts, "type"), name?.text.endsWith("Generator") ? args.slice(0, 1) : args);
};

export const TYPE_READERS: NodeReaders = {
  ...forTypes("type_annotation parenthesized_type readonly_type constraint", readInnerType),
  ...forTypes("union_type intersection_type", (node, facts) => either(...facts.readTypes(node.namedChildren))),
  ...forTypes("function_type constructor_type", (node, facts) => readFunction(node, facts)),
  ...forTypes("array_type tuple_type", (node, facts) => builtin(...facts.readTypes(node.namedChildren))),
  type_identifier: readTypeName,
  nested_type_identifier: (node, facts) => instanceOf(pathOf(node, facts, "type")),
  generic_type: readGeneric,
  predefined_type: (node) => (/^(string|number|boolean|symbol)$/.test(node.text) ? builtin() : UNKNOWN),
  this_type: (node, facts) => receiverOr(selfOf(facts, node)),
  type_query: (node, facts) => pathOf(node.firstNamedChild, facts),
  conditional_type: (node, facts) =>
    either(facts.readType(field(node, "consequence")), facts.readType(field(node, "alternative"))),
  lookup_type(node, facts) {
    const [object, key] = node.namedChildren;
    const of = facts.readType(object) ?? UNKNOWN;
    return key?.type === "literal_type" ? facts.mention(spelt(unquote(key), key), "value", of) : elementOf(of);
  },
  object_type: (node, facts) =>
    instanceOf(
      valueOf(facts.declareType(node, { traits: { isAbstract: true }, members: () => facts.readChildren(node) })),
    ),
};
