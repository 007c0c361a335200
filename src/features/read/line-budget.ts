import { toSafeJson } from "../../text/controls.js";
import type { LineRange } from "../../text/lines.js";
import { REPLY_LIMIT_BYTES } from "../budget.js";

/** The most text in one read, as JSON writes it. The rest of a reply is left for the frontmatter and the other fields. */
export const READ_BUDGET_BYTES = REPLY_LIMIT_BYTES - 2_500;

export interface Slice {
  readonly range: LineRange;
  readonly text: string;
  /** What was cut. `column` counts characters from 1, and is set when the cut fell inside a line. */
  readonly next?: LineRange & { readonly column?: number };
}

/** The two quote marks stand for the line's `\n`. */
const costOf = (line: string): number =>
  line.length > READ_BUDGET_BYTES ? Infinity : Buffer.byteLength(toSafeJson(line));

function afterCharacters(line: string, count: number): string {
  let at = 0;
  for (; count > 0 && at < line.length; count--) at += line.codePointAt(at)! > 0xffff ? 2 : 1;
  return line.slice(at);
}

function headOf(line: string): string[] {
  const head: string[] = [];
  let room = READ_BUDGET_BYTES - 2;
  for (const character of line) {
    if ((room -= costOf(character) - 2) < 0) break;
    head.push(character);
  }
  return head;
}

/** As many whole lines as fit the budget, or as much of the first as does. The first is read from `column`. */
export function sliceLines(lines: readonly string[], { start, end }: LineRange, column = 1): Slice {
  const taken: string[] = [];
  for (let room = READ_BUDGET_BYTES; start + taken.length <= end;) {
    const whole = lines[start + taken.length - 1]!;
    const line = taken.length === 0 ? afterCharacters(whole, column - 1) : whole;
    if ((room -= costOf(line)) >= 0) taken.push(line);
    else if (taken.length > 0) break;
    else {
      const head = headOf(line);
      return { range: { start, end: start }, text: head.join(""), next: { start, end, column: column + head.length } };
    }
  }
  const last = start + taken.length - 1;
  return {
    range: { start, end: last },
    text: taken.join("\n"),
    next: last < end ? { start: last + 1, end } : undefined,
  };
}
