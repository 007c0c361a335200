// Swift's binary operators. The grammar knows no precedence among most of them, and takes `!=` for a custom one.
import { basic, joined, typed, UNKNOWN } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import { field, textOf, withoutComments } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";

const COMPARISON = /^(?:[=!]==?|[<>]=?)$/;

/** Both operands and the result have one type, which a literal takes from the other side. */
export const readArithmetic: NodeReader = (node, model) => {
  const sides = [model.read(field(node, "lhs")), model.read(field(node, "rhs"))];
  const operator = textOf(node, "op");
  const type = sides[Number(/^\d/.test(node.text))];
  return /^&?(?:[-+*/%&|^]|<<|>>)$/.test(operator) ? typed(operator === "+" ? joined(sides) : UNKNOWN, type) : UNKNOWN;
};

/** Whether it is a comparison, an `&&` or an `||`. */
export const isTest = (node: Node): boolean =>
  /^(?:equality|comparison|conjunction|disjunction)_expression$/.test(node.type) ||
  (node.type === "infix_expression" && COMPARISON.test(textOf(node, "op")));

/** Reads a row of tests from left to right, however it was nested. The two sides of a comparison have one type. */
export const readTest: NodeReader = (node, model) => {
  let [left, isCompared] = [UNKNOWN, false];
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (isTest(next)) pending.push(...withoutComments(next.children).reverse());
    else if (next === field(next.parent, "op")) isCompared = COMPARISON.test(next.text);
    else {
      const right = model.read(next);
      if (isCompared) model.expect(right, left);
      left = right;
    }
  }
  return basic("Bool");
};
