// The readers of nodes that many languages share.
import { childOfType, codeIn, field, lastPartOf, textOf, words } from "../syntax/nodes.js";
import type { Node } from "../syntax/tree.js";
import { spelt, type ModelBuilder, type Name } from "./builder.js";
import {
  basic,
  builtin,
  either,
  elementOf,
  withFallback,
  instanceOf,
  joined,
  listOf,
  literal,
  mentionIn,
  NOTHING,
  tupleOf,
  typed,
  UNKNOWN,
} from "./expressions.js";
import type { NodeReader, NodeReaders } from "./lowering.js";
import type { Arguments, Expression, Labels, Reference, Space } from "./model.js";

/** The current object, by its name in this language. */
export const selfOf = (model: ModelBuilder, node: Node, name = "this"): Expression =>
  model.mention(spelt(name, node), "value");

/** Turns the mention of a type into a use, as where it is instantiated. */
export const useOfType = (mention: Expression | undefined, model: ModelBuilder): Expression =>
  mention?.op === "reference"
    ? Object.assign(model.use({ text: mention.name, startIndex: mention.at }, mention.of, "type"), {
        typeArity: mention.typeArity,
      })
    : UNKNOWN;

/** Makes a mention a tentative use too. */
export function tryUseOf(mention: Expression | undefined, space: Space | undefined, model: ModelBuilder): void {
  if (mention?.op === "reference") model.tryUse({ text: mention.name, startIndex: mention.at }, mention.of, space);
}

/** A use of a class where a word such as `this` or `super` stands for it. */
export const useOfImplied = (type: Partial<Reference> | undefined, at: Name, model: ModelBuilder): Expression =>
  type?.name
    ? Object.assign(model.use(spelt(type.name, at), type.of), { space: type.space, typeArity: type.typeArity })
    : UNKNOWN;

export const useOfOwnClass = (at: Name, model: ModelBuilder): Expression =>
  useOfImplied({ name: model.enclosingType?.name, space: "type" }, at, model);

export const useOfBaseClass = (at: Name, model: ModelBuilder): Expression =>
  useOfImplied(mentionIn(model.enclosingType?.bases?.[0]), at, model);

/** In `Cart(total = 0)`, a label names a field, where the type is made from its fields. Each label starts its argument. */
export function useLabels(
  given: readonly Node[],
  labels: Labels | undefined,
  object: Expression,
  model: ModelBuilder,
): void {
  labels?.forEach((label, at) => {
    if (label && given[at]?.text.startsWith(label)) model.tryUse(spelt(label, given[at]), object, "property");
  });
}

export const functionType = (
  node: Node,
  parameters: readonly Expression[],
  result: Expression | undefined,
  model: ModelBuilder,
): Expression =>
  model.declareFunction(node, {
    signature() {
      for (const type of parameters) model.declareParameter(undefined, type);
      return result ?? builtin();
    },
  });

/** Each line is a chain of types, in which each derives from all that follow it. A line that starts with a type has the last word on it. */
export function standardBases(chains: string): ReadonlyMap<string, readonly string[]> {
  const links = chains
    .split("\n")
    .map((line) => [...words(line)].map((name, at, chain) => [name, chain.slice(at + 1)] as const));
  return new Map([...links.flat(), ...links.flatMap((chain) => chain.slice(0, 1))]);
}

/** Each line has types that convert to each other, and to none of another line. */
export const basicTypes = (lines: string): ReadonlyMap<string, number> =>
  new Map(lines.split("\n").flatMap((line, at) => (line.trim() ? [...words(line)] : []).map((name) => [name, at])));

/** A literal of one of the language's own types. */
export const readBasic =
  (typeOf: (text: string) => string): NodeReader =>
  ({ text }) =>
    typed(literal(text), basic(typeOf(text)));

/** The same reader for each node type in a list of words. */
export const forTypes = (types: string, reader: NodeReader): NodeReaders =>
  Object.fromEntries([...words(types)].map((type) => [type, reader]));

export const ignore: NodeReader = () => undefined;
export const readBlock: NodeReader = (node, model) => model.within(node, () => model.readChildren(node));
export const readBranch: NodeReader = (node, model) => model.branch(() => model.readChildren(node));
export const readScopedBranch: NodeReader = (node, model) => model.branch(() => readBlock(node, model));
export const readText: NodeReader = (node) => literal(node.text);
export const readNothing: NodeReader = () => NOTHING;
export const readName: NodeReader = (node, model) => model.use(node);
export const readTypeName: NodeReader = (node, model) => instanceOf(model.mention(node, "type"));

/** Only an escaped backslash, slash or quote can matter in a path. */
export const unescaped = (written: string): string => written.replace(/\\([\\/"'`$])/g, "$1");

/** A string whose children of the `textTypes` are text, and whose others are code. */
export const readTemplate =
  (textTypes: RegExp): NodeReader =>
  (node, model) =>
    joined(
      node.namedChildren.map((part) => (textTypes.test(part.type) ? literal(unescaped(part.text)) : model.read(part))),
    );

/** For a node that has the value of what it wraps. */
export const readInner: NodeReader = (node, model) =>
  node.namedChildren.map((child) => model.read(child)).findLast((value) => value.op !== "unknown");
export const readInnerType: NodeReader = (node, model) => model.readType(node.lastNamedChild);

/** A generic type's name, and then the list of its arguments. */
export const readGenericType: NodeReader = (node, model) => {
  const plain = model.readType(node.firstNamedChild);
  const args = model.readTypes(childOfType(node, "type_arguments")?.namedChildren);
  return plain?.op === "instance" ? { ...plain, args } : plain;
};

export const readField =
  (name: string): NodeReader =>
  (node, model) =>
    model.read(field(node, name));

export const readReturn: NodeReader = (node, model) => {
  if (node.firstNamedChild) model.addReturn(readInner(node, model) ?? UNKNOWN);
};

/** `@name` or `@name(…)`, as an annotation of the next definition. */
export function readDecorator(node: Node, model: ModelBuilder): Expression {
  let value = UNKNOWN;
  const written = node.firstNamedChild;
  const dotted = (field(written, "function") ?? written)?.text ?? "";
  const readArguments = (): Arguments => {
    value = model.read(written);
    return value.op === "call" ? value : { args: [] };
  };
  model.annotate(lastPartOf(dotted), readArguments, /^([\w.]+)\.\w+$/.exec(dotted)?.[1]);
  const name = value.op === "call" ? value.callee : value;
  if (name.op === "reference") name.relation = "decorates";
  return value;
}

export const readConditional: NodeReader = (node, model) => {
  model.read(field(node, "condition"));
  return either(model.read(field(node, "consequence") ?? field(node, "body")), model.read(field(node, "alternative")));
};

/** `a ?? b` and `a || b` are one of their sides; other operators give a value of the language's own. */
export const readBinary =
  (joining = "+"): NodeReader =>
  (node, model) => {
    const sides = [model.read(field(node, "left")), model.read(field(node, "right"))];
    const operator = field(node, "operator")?.type ?? "";
    if (operator === joining) return joined(sides);
    if (operator === "&&" || operator === "and") return either(...sides);
    return /^(\?\?|\|\||\?:|or)$/.test(operator) ? withFallback(...sides) : builtin();
  };

/** An assignment that declares nothing. */
export const readAssignmentTo: NodeReader = (node, model) => {
  const [target, value] = [model.read(field(node, "left")), model.read(field(node, "right"))];
  return model.assign(target, /^[+.]=$/.test(textOf(node, "operator")) ? joined([target, value]) : value);
};

/** After `count++`, a counter is no longer its first value. */
export const readIncrement: NodeReader = (node, model) => void model.assign(model.read(node.firstNamedChild), UNKNOWN);

/** A cast: the written type, whatever the value was. */
export const readCast =
  (valueField: string, typeField: string): NodeReader =>
  (node, model) =>
    typed(model.read(field(node, valueField)), model.readType(field(node, typeField)) ?? UNKNOWN);

export const readSubscript =
  (collectionField: string): NodeReader =>
  (node, model) => {
    const collection = field(node, collectionField) ?? node.firstNamedChild;
    const of = model.read(collection);
    const [key] = model.readAll(node.namedChildren.filter((child) => child !== collection));
    return key?.op === "text" ? { ...elementOf(of), key: key.text } : { ...elementOf(of), by: key };
  };

export const readList: NodeReader = (node, model) => listOf(model.readAll(node.namedChildren));
export const readTuple: NodeReader = (node, model) => tupleOf(model.readAll(node.namedChildren));

/** The collection in `items.length`, `items.size()` or `len(items)`. */
function countedBy(bound: Expression): Expression | undefined {
  const count = bound.op === "typed" ? bound.value : bound;
  const name = count.op === "call" ? count.callee : count;
  if (name.op !== "reference" || !/^(?:len(?:gth)?|size|count)$/i.test(name.name)) return undefined;
  return name.of ?? (count.op === "call" ? count.args[0] : undefined);
}

/** The two sides of a condition such as `(i < count)`. */
function sidesOfLessThan(condition: Node): Node[] {
  const test = condition.type === "parenthesized_expression" ? condition.firstNamedChild : condition;
  return childOfType(test, "<") && codeIn(test).length === 2 ? codeIn(test) : [];
}

/** A loop that runs while `i < items.length` has a turn for each item, as a loop over them has. */
export const readCountedLoop: NodeReader = (node, model) => {
  const [head, body] = [childOfType(node, "for_clause") ?? node, field(node, "body")];
  const otherwise = field(node, "alternative");
  let [index, bound]: Expression[] = [];
  for (const part of head.namedChildren.filter((each) => each !== body && each !== otherwise)) {
    const sides = part === field(head, "condition") ? sidesOfLessThan(part) : [];
    if (sides.length > 0) [index, bound] = model.readAll(sides);
    else model.read(part);
  }
  const collection = bound && countedBy(bound);
  if (collection) model.loop(collection, (_, key) => [model.assign(index!, key), model.read(body)]);
  else model.read(body);
  model.read(otherwise);
};

export const readScopedCountedLoop: NodeReader = (node, model) =>
  model.within(node, () => readCountedLoop(node, model));
