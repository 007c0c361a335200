// How an expression is written, whatever its value.
import type { Expression } from "../../../model/model.js";

/** The expression without the types that are written on it. */
export const valuePartOf = (expression: Expression): Expression =>
  expression.op === "typed" ? valuePartOf(expression.value) : expression;

/** How a name, or a chain of members and calls, is written; empty for anything else. */
export function spellingOf(expression: Expression | undefined): string {
  if (expression?.op === "typed") return spellingOf(expression.value);
  if (expression?.op === "receiver") return spellingOf(expression.otherwise);
  if (expression?.op === "element" && expression.key !== undefined)
    return `${spellingOf(expression.of)}.${expression.key}`;
  if (expression?.op === "call") {
    // The key of a setting says more than the function that reads it.
    const key = expression.args[0] && valuePartOf(expression.args[0]);
    return `${spellingOf(expression.callee)}(${key?.op === "text" && /^[\w.:-]+$/.test(key.text) ? key.text : ""})`;
  }
  if (expression?.op !== "reference") return "";
  return [spellingOf(expression.of), expression.name].filter(Boolean).join(".");
}
