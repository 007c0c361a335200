// Some values take their type from their place: a closure's parameters, an object literal, and `.member` with no type before it.
import { either, elementOf, RECEIVER, resultOf, typePartOf, UNKNOWN } from "./expressions.js";
import type { Expression } from "./model.js";

/** What a chain of members and calls starts from. */
function rootOf(chain: Expression): Expression {
  while (chain.op === "call" || (chain.op === "reference" && chain.of))
    chain = chain.op === "call" ? chain.callee : (chain.of ?? UNKNOWN);
  return chain;
}

const partsOf = (value: Expression): readonly Expression[] =>
  value.op === "list" ? value.items : value.op === "either" ? value.options : value.op === "builtin" ? value.args : [];

/** Whether it, or a part of it, takes its type from its place. */
export function isInferred(value: Expression): boolean {
  const root = rootOf(typePartOf(value));
  return root.op === "inferred" || partsOf(root).some(isInferred);
}

/** Gives such a value the type that its place calls for. */
export function expect(value: Expression, expected: Expression): void {
  const type = typePartOf(value);
  const root = rootOf(type);
  if (root.op === "inferred") root.type = either(root.type, expected);
  if (type.op === "call" && type.callee.op === "reference")
    type.callee[expected.op === "parameter" ? "passedAs" : "expected"] = expected;
  const isByPlace = type.op === "builtin" || (type.op === "list" && type.isTuple);
  partsOf(type).forEach((part, at) => {
    if (isInferred(part))
      expect(part, type.op === "either" ? expected : elementOf(expected, isByPlace ? at : undefined));
  });
  const made = type.op === "instance" ? type.type : type;
  if (made.op !== "definition") return;
  const { takesReceiver, inner } = made.definition;
  if (takesReceiver && inner) inner.receiver ??= { op: "parameter", of: expected, index: 0, label: RECEIVER };
  // A closure's result may be `.member` too.
  const { kind, name, value: result } = made.definition;
  if (kind === "function" && name === "" && result && isInferred(result)) expect(result, resultOf(expected));
  if (name === "") made.definition.bases?.push(expected);
  made.definition.parameters?.forEach(({ definition }, index) => {
    definition.value ??= { op: "parameter", of: expected, index };
  });
}
