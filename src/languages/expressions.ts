// The pieces from which the languages' readers build call facts.
import type { Node } from "web-tree-sitter";
import type { NodeReader, NodeReaders } from "../resolve/call-rules.js";
import type { ModelBuilder, Name } from "../model/builder.js";
import type { Definition, Expression } from "../model/model.js";
import { field } from "./nodes.js";

export const UNKNOWN: Expression = { op: "unknown" };

export const builtin = (...args: Expression[]): Expression => ({ op: "builtin", args });
export const valueOf = (definition: Definition): Expression => ({ op: "definition", definition });
export const instanceOf = (type: Expression, args: Expression[] = []): Expression => ({ op: "instance", type, args });
export const elementOf = (of: Expression, index?: number): Expression => ({ op: "element", of, index });
export const resultOf = (callee: Expression): Expression => ({ op: "call", callee, args: [] });

export function either(...alternatives: (Expression | undefined)[]): Expression {
  const options = alternatives.filter((option) => option !== undefined && option.op !== "unknown") as Expression[];
  return options.length > 1 ? { op: "either", options } : (options[0] ?? UNKNOWN);
}

/** A name that stands for `node` but is spelt otherwise. */
export const spelt = (text: string, node: Name): Name => ({ text, startIndex: node?.startIndex ?? 0 });

/** The current object, by its name in this language. */
export const selfOf = (model: ModelBuilder, node: Node, name = "this"): Expression =>
  model.mention(spelt(name, node), "value");

/** The name by which a written type was mentioned. */
export const mentionIn = (type: Expression | undefined) =>
  type?.op === "instance" && type.type.op === "reference" ? type.type : undefined;

/** Turns the mention of a type into a use, as where it is instantiated. */
export const useOfType = (mention: Expression | undefined, model: ModelBuilder): Expression =>
  mention?.op === "reference"
    ? Object.assign(model.use({ text: mention.name, startIndex: mention.at }, mention.of, "type"), {
        typeArity: mention.typeArity,
      })
    : UNKNOWN;

/** As a return value or type: whatever object the method was called on. */
export const receiverOr = (otherwise: Expression): Expression => ({ op: "receiver", otherwise });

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

export const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The same reader for each node type in a list of words. */
export const forTypes = (types: string, reader: NodeReader): NodeReaders =>
  Object.fromEntries([...words(types)].map((type) => [type, reader]));

export const ignore: NodeReader = () => undefined;
export const readBlock: NodeReader = (node, model) => model.within(node, () => model.readChildren(node));
export const readName: NodeReader = (node, model) => model.use(node);
export const readTypeName: NodeReader = (node, model) => instanceOf(model.mention(node, "type"));

export const readLiteral: NodeReader = (node, model) => {
  model.readChildren(node);
  return builtin();
};

/** For a node that has the value of what it wraps. */
export const readInner: NodeReader = (node, model) =>
  node.namedChildren.map((child) => model.read(child)).findLast((value) => value.op !== "unknown");
export const readInnerType: NodeReader = (node, model) => model.readType(node.lastNamedChild);

export const readField =
  (name: string): NodeReader =>
  (node, model) =>
    model.read(field(node, name));

export const readReturn: NodeReader = (node, model) => {
  if (node.firstNamedChild) model.addReturn(readInner(node, model) ?? UNKNOWN);
};

/** `@name` or `@name(…)`. */
export const readDecorator: NodeReader = (node, model) => {
  const value = model.read(node.firstNamedChild);
  const name = value.op === "call" ? value.callee : value;
  if (name.op === "reference") name.relation = "decorates";
};

export const readConditional: NodeReader = (node, model) => {
  model.read(field(node, "condition"));
  return either(model.read(field(node, "consequence") ?? field(node, "body")), model.read(field(node, "alternative")));
};

/** `a ?? b` and `a || b` are one of their sides; other operators give a value of the language's own. */
export const readBinary: NodeReader = (node, model) => {
  const sides = [model.read(field(node, "left")), model.read(field(node, "right"))];
  return /^(\?\?|\|\||&&|or|and)$/.test(field(node, "operator")?.type ?? "") ? either(...sides) : builtin();
};

/** A cast: the written type, whatever the value was. */
export const readCast =
  (valueField: string, typeField: string): NodeReader =>
  (node, model) => {
    model.read(field(node, valueField));
    return model.readType(field(node, typeField));
  };

export const readSubscript =
  (collectionField: string): NodeReader =>
  (node, model) => {
    const collection = field(node, collectionField) ?? node.firstNamedChild;
    for (const child of node.namedChildren) if (child.id !== collection?.id) model.read(child);
    return elementOf(model.read(collection));
  };

/** A collection literal. Its first few elements tell the type of all. */
export const readList: NodeReader = (node, model) =>
  builtin(either(...node.namedChildren.map((child) => model.read(child)).slice(0, 3)));
