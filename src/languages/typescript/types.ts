// Written types, functions and classes.
import { spelt, type FunctionParts, type ModelBuilder, type Name } from "../../model/builder.js";
import {
  builtin,
  either,
  elementOf,
  withFallback,
  instanceOf,
  receiverOr,
  resultOf,
  typed,
  typePartOf,
  UNKNOWN,
  valueOf,
  withAny,
} from "../../model/expressions.js";
import type { NodeReader, NodeReaders } from "../../model/lowering.js";
import type { Definition, Expression } from "../../model/model.js";
import { forTypes, readInnerType, readTypeName, selfOf, tryUseOf } from "../../model/readers.js";
import { childOfType, childrenOfType, field, lastPartOf, words } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { declareComponent } from "../angular/template.js";
import { documentedPart, documentedType } from "./doc-types.js";
import { unquote } from "./import-syntax.js";

export const CALL_MEMBER = "()";

/** Types whose values have the members of their first argument, once awaited. */
const TRANSPARENT = words(
  `Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Omit Exclude NoInfer
  Mocked MockedObject MockProxy DeepMocked DeepMockProxy SpyObj SinonStubbedInstance`,
);
const FUNCTIONS = words("arrow_function function_expression generator_function");

/** `a.b.C` or `import("./a").C`, in a type or after `extends`. */
export function pathOf(node: Node | null | undefined, model: ModelBuilder, space?: "type"): Expression {
  const name = field(node, "name") ?? field(node, "property");
  const specifier = name ? undefined : /^import\(\s*["']([^"']+)/.exec(node?.text ?? "")?.[1];
  if (specifier) return model.module(specifier);
  if (node?.type === "instantiation_expression") return pathOf(node.firstNamedChild, model, space);
  return name ? model.mention(name, space, pathOf(node?.firstNamedChild, model)) : model.mention(node, space);
}

/** A variable that holds a module, or one of its members, is an import. */
const kindHolding = (value: Expression): Definition["kind"] =>
  value.op === "module" || (value.op === "reference" && value.of?.op === "module") ? "alias" : "variable";

/** Declares each name in a pattern, with its part of `value`. */
export function bindPattern(pattern: Node | null | undefined, value: Expression, model: ModelBuilder): void {
  if (pattern?.type.endsWith("assignment_pattern"))
    return bindPattern(field(pattern, "left"), withFallback(value, model.read(field(pattern, "right"))), model);
  if (pattern?.type === "rest_pattern") return bindPattern(pattern.firstNamedChild, UNKNOWN, model);
  if (pattern?.type === "array_pattern")
    return pattern.namedChildren.forEach((each, index) => bindPattern(each, elementOf(value, index), model));
  if (pattern?.type !== "object_pattern") {
    return void model.declare(kindHolding(value), pattern, { value });
  }
  for (const each of pattern.namedChildren) {
    const key = field(each, "key") ?? field(each, "left") ?? each;
    // Taking a module apart is an import, and taking any other object apart reads its members.
    const isRead = value.op !== "module" && each.type !== "rest_pattern" && key.type !== "computed_property_name";
    if (key.type === "computed_property_name") model.readChildren(key);
    if (each.type !== "comment")
      bindPattern(
        field(each, "value") ?? each,
        isRead ? model.use(key, value) : model.mention(key, "value", value),
        model,
      );
  }
}

export function declareTypeParameters(node: Node, owner: Definition, model: ModelBuilder): void {
  for (const each of childrenOfType(field(node, "type_parameters"), "type_parameter")) {
    model.declareTypeParameter(owner, field(each, "name"), model.readTypes(childrenOfType(each, "constraint")));
  }
}

function declareParameter(node: Node, owner: Node, model: ModelBuilder): void {
  const pattern = field(node, "pattern") ?? field(node, "left") ?? node;
  const initial = field(node, "value") ?? field(node, "right");
  const written = model.readType(field(node, "type"));
  const fallback = initial && model.read(initial);
  for (const decorator of childrenOfType(node, "decorator")) model.read(decorator);
  if (pattern.type === "this") return void model.declare("variable", pattern, { value: written });
  if (pattern.type === "rest_pattern") {
    const inner = pattern.firstNamedChild;
    const isName = inner?.type === "identifier";
    const rest = model.declareParameter(isName ? inner : undefined, written && elementOf(written), "rest");
    return isName ? undefined : bindPattern(inner, typed(valueOf(rest), written ?? UNKNOWN), model);
  }
  const isPlain = pattern.type === "identifier";
  const count = initial || node.type === "optional_parameter" ? "optional" : "one";
  const described = isPlain && !written ? documentedPart(pattern.text, owner, model) : undefined;
  const value = written ?? (described ? either(described, fallback) : fallback);
  const parameter = model.declareParameter(isPlain ? pattern : undefined, value, count, fallback);
  if (!isPlain) bindPattern(pattern, valueOf(parameter), model);
  const members = written && childOfType(node, "accessibility_modifier", "readonly") && model.scope.parent;
  if (!members) return;
  model.declare("variable", pattern, { value: written, scope: members });
  model.assign(model.mention(pattern, "value", selfOf(model, node)), valueOf(parameter));
}

export function readFunction(
  node: Node,
  model: ModelBuilder,
  name?: Name,
  traits?: FunctionParts["traits"],
): Expression {
  const body = field(node, "body");
  const described = documentedPart("@returns", node, model);
  return model.declareFunction(node, {
    name,
    traits,
    body,
    returnsBody: body?.type !== "statement_block",
    signature(definition) {
      declareTypeParameters(node, definition, model);
      const isPlainFunction =
        /^(function|generator)/.test(node.type) && body && model.scope.parent?.owner?.kind !== "type";
      const parameters =
        field(node, "parameters")?.namedChildren ??
        (node.type === "arrow_function" ? node.childrenForFieldName("parameter") : []);
      for (const parameter of parameters) if (parameter.type !== "comment") declareParameter(parameter, node, model);
      // A plain function has a `this` of its own; one that is called with `new` gets its members through it.
      if (isPlainFunction && !model.scope.bindings?.has("this")) {
        model.declare("variable", spelt("this", node), {
          value: /^[A-Z]/.test(definition.name) ? instanceOf(valueOf(definition)) : UNKNOWN,
        });
      }
      if (traits?.isStatic) {
        const object = { ...model.mention(spelt("this", node)), scope: model.scope.parent ?? model.scope };
        model.declare("variable", spelt("this", node), { value: typed(object, { op: "class", of: object }) });
      }
      declareOwnName(node, definition, model);
      if (described) model.collect(() => model.addReturn(described));
      return model.readType(field(node, "return_type") ?? field(node, "type"));
    },
  });
}

/** An expression that is given to another name still has its own inside it. */
function declareOwnName(node: Node, definition: Definition, model: ModelBuilder): void {
  const name = isDefinition(node) ? field(node, "name") : undefined;
  if (name && name.text !== definition.name) model.declare("alias", name, { value: valueOf(definition) });
}

/** A mixin gives a subclass of the class that it is given, as in `extends Draggable(Sortable(List))`. */
function mixedInto(base: Expression): Expression[] {
  const given = base.op === "call" && base.args.length === 1 ? base.args[0] : undefined;
  if (given?.op === "reference") return /^[A-Z]/.test(given.name) ? [given] : [];
  return given ? mixedInto(given) : [];
}

export function readClass(node: Node, model: ModelBuilder, name: Name = field(node, "name")): Expression {
  for (const decorator of childrenOfType(node, "decorator")) model.read(decorator);
  const definition = model.declareType(node, {
    name,
    self: "this",
    header(owner) {
      declareOwnName(node, owner, model);
      declareTypeParameters(node, owner, model);
      return (childOfType(node, "class_heritage")?.namedChildren ?? []).flatMap((clause) => {
        if (clause.type === "implements_clause") return model.readTypes(clause.namedChildren);
        const base = model.read(field(clause, "value") ?? clause);
        const typeArgs = model.readTypes(field(clause, "type_arguments")?.namedChildren);
        return [instanceOf(base, typeArgs), ...mixedInto(base).map((each) => instanceOf(each))];
      });
    },
    members: () => model.readChildren(field(node, "body")),
  });
  if (definition.annotations?.some((each) => /^(?:Component|Directive|Pipe)$/.test(each.name)))
    declareComponent(node, definition, model);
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
export function declareValue(
  name: Name,
  node: Node | undefined,
  model: ModelBuilder,
  written?: Expression,
): Expression {
  const inner = withoutWrappers(node);
  const isNamed = inner !== undefined && isDefinition(inner);
  const described = documentedType(name, model);
  const value = !isNamed
    ? model.read(node)
    : inner.type === "class"
      ? readClass(inner, model, name)
      : readFunction(inner, model, name);
  if (written) {
    // In `const a: A = freeze({…})`, the object is meant as an `A` too.
    const meant = value.op === "call" ? value.args.filter((each) => typePartOf(each).op === "instance") : [value];
    for (const each of meant) model.expect(each, written);
  }
  if (written && isNamed && value.op === "definition")
    value.definition.value = either(resultOf(written), value.definition.value);
  // An object literal is its own, more exact, type.
  const held = inner?.type === "object" ? value : typed(value, written);
  const kind = kindHolding(held);
  const isExact = written !== undefined || kind === "alias" || inner?.type === "object";
  if (!isNamed)
    model.declare(kind, name, { value: isExact || !described ? held : typed(held, either(described, held)) });
  return value;
}

/** A computed key is code, which this reads. */
export function readKey(node: Node, model: ModelBuilder): Name {
  const key = field(node, "name") ?? field(node, "property") ?? field(node, "key");
  if (key?.type === "computed_property_name") model.readChildren(key);
  return key?.type === "string" ? spelt(unquote(key), key) : key;
}

const modifiersOf = (member: Node): string[] | undefined => (childOfType(member, "?") ? ["optional"] : undefined);

export const readMethod: NodeReader = (node, model) => {
  const accessor = childOfType(node, "get", "set")?.type;
  return readFunction(node, model, readKey(node, model), {
    isGetter: accessor === "get",
    isStatic: childOfType(node, "static") !== undefined,
    modifiers: modifiersOf(node),
  });
};

export const readProperty: NodeReader = (node, model) => {
  for (const decorator of childrenOfType(node, "decorator")) model.read(decorator);
  const type = field(node, "type")?.firstNamedChild;
  if (node.type === "property_signature" && type?.type === "function_type")
    return readFunction(type, model, readKey(node, model), { modifiers: modifiersOf(node) });
  const written = model.readType(type);
  const name = readKey(node, model);
  if (node.type === "property_signature" && written)
    model.declare("variable", name, { value: written, modifiers: modifiersOf(node) });
  else if (written || field(node, "value") || documentedType(name, model))
    declareValue(name, field(node, "value"), model, written);
  const declared = name && model.scope.bindings?.get(name.text)?.find(({ at }) => at === name.startIndex);
  if (declared && childOfType(node, "static")) Object.assign(declared, { isStatic: true });
  model.annotations = undefined;
  return undefined;
};

const readGeneric: NodeReader = (node, model) => {
  const name = field(node, "name");
  const args = model.readTypes(field(node, "type_arguments")?.namedChildren);
  if (name?.text === "ReturnType") return resultOf(args[0] ?? UNKNOWN);
  if (name?.text === "Parameters")
    return builtin(...withAny([0, 1, 2, 3].map((index) => ({ op: "parameter", of: args[0] ?? UNKNOWN, index }))));
  if (name?.text === "Extract") return either(...args);
  if (name?.text === "InstanceType") return instanceOf(args[0] ?? UNKNOWN);
  return TRANSPARENT.has(lastPartOf(name?.text ?? ""))
    ? args[0]
    : instanceOf(pathOf(name, model, "type"), name?.text.endsWith("Generator") ? args.slice(0, 1) : args);
};

export const TYPE_READERS: NodeReaders = {
  ...forTypes("type_annotation parenthesized_type readonly_type constraint", readInnerType),
  ...forTypes("union_type intersection_type", (node, model) => either(...model.readTypes(node.namedChildren))),
  ...forTypes("function_type constructor_type", (node, model) => readFunction(node, model)),
  array_type: (node, model) => builtin(...model.readTypes(node.namedChildren)),
  tuple_type: (node, model) => builtin(...withAny(model.readTypes(node.namedChildren))),
  type_identifier: readTypeName,
  ...forTypes("nested_type_identifier member_expression", (node, model) => instanceOf(pathOf(node, model, "type"))),
  generic_type: readGeneric,
  predefined_type: (node) => (/^(string|number|boolean|symbol)$/.test(node.text) ? builtin() : UNKNOWN),
  this_type: (node, model) => receiverOr(selfOf(model, node)),
  type_query(node, model) {
    const path = pathOf(node.firstNamedChild, model);
    tryUseOf(path, "value", model);
    return path;
  },
  conditional_type: (node, model) =>
    model.within(node, () => {
      for (const inferred of field(node, "right")?.descendantsOfType("infer_type") ?? [])
        model.declare("type-alias", inferred.firstNamedChild);
      return either(model.readType(field(node, "consequence")), model.readType(field(node, "alternative")));
    }),
  lookup_type(node, model) {
    const [object, key] = node.namedChildren;
    const of = model.readType(object) ?? UNKNOWN;
    if (/^\d$/.test(key?.text ?? "")) return elementOf(of, Number(key?.text));
    return key?.type === "literal_type" ? model.mention(spelt(unquote(key), key), "value", of) : elementOf(of);
  },
  object_type: (node, model) =>
    instanceOf(
      valueOf(model.declareType(node, { traits: { isAbstract: true }, members: () => model.readChildren(node) })),
    ),
};
