// The pieces from which the languages' readers build call facts.
import type { Node } from "web-tree-sitter";
import type { NodeReader, NodeReaders } from "../model/call-rules.js";
import type { FactBuilder, Name } from "../model/fact-builder.js";
import type { Definition, Expression } from "../model/facts.js";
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
export const selfOf = (facts: FactBuilder, node: Node, name = "this"): Expression =>
  facts.mention(spelt(name, node), "value");

/** The name by which a written type was mentioned. */
export const mentionIn = (type: Expression | undefined) =>
  type?.op === "instance" && type.type.op === "reference" ? type.type : undefined;

/** Turns the mention of a type into a use, as where it is instantiated. */
export const useOfType = (mention: Expression | undefined, facts: FactBuilder): Expression =>
  mention?.op === "reference"
    ? Object.assign(facts.use({ text: mention.name, startIndex: mention.at }, mention.of, "type"), {
        typeArity: mention.typeArity,
      })
    : UNKNOWN;

/** As a return value or type: whatever object the method was called on. */
export const receiverOr = (otherwise: Expression): Expression => ({ op: "receiver", otherwise });

export const functionType = (
  node: Node,
  parameters: readonly Expression[],
  result: Expression | undefined,
  facts: FactBuilder,
): Expression =>
  facts.declareFunction(node, {
    signature() {
      for (const type of parameters) facts.declareParameter(undefined, type);
      return result ?? builtin();
    },
  });

export const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The same reader for each node type in a list of words. */
export const forTypes = (types: string, reader: NodeReader): NodeReaders =>
  Object.fromEntries([...words(types)].map((type) => [type, reader]));

export const ignore: NodeReader = () => undefined;
export const readBlock: NodeReader = (node, facts) => facts.within(node, () => facts.readChildren(node));
export const readName: NodeReader = (node, facts) => facts.use(node);
export const readTypeName: NodeReader = (node, facts) => instanceOf(facts.mention(node, "type"));

export const readLiteral: NodeReader = (node, facts) => {
  facts.readChildren(node);
  return builtin();
};

/** For a node that has the value of what it wraps. */
export const readInner: NodeReader = (node, facts) =>
  node.namedChildren.map((child) => facts.read(child)).findLast((value) => value.op !== "unknown");
export const readInnerType: NodeReader = (node, facts) => facts.readType(node.lastNamedChild);

export const readField =
  (name: string): NodeReader =>
  (node, facts) =>
    facts.read(field(node, name));

export const readReturn: NodeReader = (node, facts) => {
  if (node.firstNamedChild) facts.addReturn(readInner(node, facts) ?? UNKNOWN);
};

/** `@name` or `@name(…)`. */
export const readDecorator: NodeReader = (node, facts) => {
  const value = facts.read(node.firstNamedChild);
  const name = value.op === "call" ? value.callee : value;
  if (name.op === "reference") name.relation = "decorates";
};

export const readConditional: NodeReader = (node, facts) => {
  facts.read(field(node, "condition"));
  return either(facts.read(field(node, "consequence") ?? field(node, "body")), facts.read(field(node, "alternative")));
};

/** `a ?? b` and `a || b` are one of their sides; other operators give a value of the language's own. */
export const readBinary: NodeReader = (node, facts) => {
  const sides = [facts.read(field(node, "left")), facts.read(field(node, "right"))];
  return /^(\?\?|\|\||&&|or|and)$/.test(field(node, "operator")?.type ?? "") ? either(...sides) : builtin();
};

/** A cast: the written type, whatever the value was. */
export const readCast =
  (valueField: string, typeField: string): NodeReader =>
  (node, facts) => {
    facts.read(field(node, valueField));
    return facts.readType(field(node, typeField));
  };

export const readSubscript =
  (collectionField: string): NodeReader =>
  (node, facts) => {
    const collection = field(node, collectionField) ?? node.firstNamedChild;
    for (const child of node.namedChildren) if (child.id !== collection?.id) facts.read(child);
    return elementOf(facts.read(collection));
  };

/** A collection literal. Its first few elements tell the type of all. */
export const readList: NodeReader = (node, facts) =>
  builtin(either(...node.namedChildren.map((child) => facts.read(child)).slice(0, 3)));
