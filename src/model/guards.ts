// The code that runs only where a test has passed, in any grammar that calls a branch's parts `condition` and `consequence` or `body`.
import { codeIn, field } from "../syntax/nodes.js";
import type { Node } from "../syntax/tree.js";
import type { Span } from "../text/spans.js";

const NEGATION = /(?:\bnot |!)[ (]*$/;
const EXIT = /^(?:return|raise|throw|continue|break)\b/;

/** The branch that a test guards, or what follows an assertion or an early exit. */
export function guardedBy(test: Node): Span | undefined {
  let condition = test;
  while (condition.parent && /^(?:paren|not_|unary|boolean|binary)/.test(condition.parent.type))
    condition = condition.parent;
  const { parent: statement, text, startIndex } = condition;
  if (!statement?.parent) return undefined;
  const rest = { start: statement.endIndex, end: statement.parent.endIndex };
  const isNegated = NEGATION.test(text.slice(0, test.startIndex - startIndex));
  if ((isNegated ? / and |&&/ : / or |\|\|/).test(text)) return undefined;
  if (statement.type === "assert_statement") return isNegated ? undefined : rest;
  const branch = field(statement, "consequence") ?? field(statement, "body");
  if (!branch) return undefined;
  if (!isNegated) return { start: test.endIndex, end: branch.endIndex };
  return [branch, codeIn(branch).at(-1)].some((each) => EXIT.test(each?.text ?? "")) ? rest : undefined;
}
