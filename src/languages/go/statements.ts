// Splits Go text into statements, at a small fraction of the cost of a parse.
import type { Span } from "../../text/spans.js";
import { kernelWith, numbersIn } from "./kernel.js";

/** It starts where the one before it ends, so it holds the comments above it. */
export interface Statement extends Span {
  /** Its first token. */
  readonly at: number;
  /** The bracket that its last token closes, or -1. */
  readonly opening: number;
}

/**
 * The statements of a file, or from just inside a bracket to its partner. Undefined if a bracket, literal or comment
 * is unmatched.
 */
export function statementsIn(text: string, from: number): Statement[] | undefined {
  if (!kernelWith(text).split(from)) return undefined;
  const numbers = numbersIn("statements");
  const statements: Statement[] = [];
  for (let row = 0; row < numbers.length; row += 4)
    statements.push({
      start: numbers[row]!,
      at: numbers[row + 1]!,
      opening: numbers[row + 2]!,
      end: numbers[row + 3]!,
    });
  return statements;
}

/** A file's statements, and the offsets at which each literal and comment starts and ends. */
export function splitFile(text: string): { statements: Statement[]; inert: Int32Array } | undefined {
  const statements = statementsIn(text, 0);
  return statements && { statements, inert: numbersIn("inert").slice() };
}

/** The offset of the bracket that closes the one at `opening`, which must have one. */
export const partnerOf = (text: string, opening: number): number => kernelWith(text).partnerOf(opening);
