// Tables and groups of constants can run to thousands of entries, of which a trace needs one or two.
import type { Body } from "../../model/call-rules.js";
import { without, type Span } from "../../text/spans.js";
import type { Declaration, GoOutline } from "./outline.js";
import { partnerOf, statementsIn, type Statement } from "./statements.js";
import { matchAt, NAME } from "./tokens.js";

/** In characters. A shorter list is parsed whole. */
const LONG_LIST = 1_000;
const CONSTANTS_PER_PIECE = 12;

const GROUP_HEAD = /const\s*\(/y;
const OWN_VALUE = /\w+(?:[ \t]+[\w.]+)?[ \t]*=/y;
const TABLE_HEAD = new RegExp(String.raw`var[ \t]+${NAME}[ \t]*=[ \t]*(?=\[|map\[)`, "uy");
const COMMAS_AND_BRACKETS = /[,([{]/g;

/** A long group of constants as several pieces. One with no value stays with the one that it repeats. */
export function piecesOf(text: string, whole: Declaration): Declaration[] {
  const { at, opening, end } = whole;
  if (end - at < LONG_LIST || matchAt(GROUP_HEAD, text, at)?.[0].length !== opening + 1 - at) return [whole];
  const runs: Statement[][] = [];
  for (const entry of statementsIn(text, opening + 1) ?? []) {
    const run = runs.at(-1);
    if (run && (run.length < CONSTANTS_PER_PIECE || !matchAt(OWN_VALUE, text, entry.at))) run.push(entry);
    else runs.push([entry]);
  }
  if (runs.length < 2) return [whole];
  const frame = { before: { start: at, end: opening + 1 }, after: { start: partnerOf(text, opening), end } };
  return runs.map((entries) => {
    const { start, at } = entries[0]!;
    return { start, at, opening: -1, end: entries.at(-1)!.end, keyword: "const", entries, frame };
  });
}

/** The elements of a long slice, array or map that is a variable's value. Its type is written before them. */
export function tableIn({ text }: GoOutline, { at, opening, end }: Declaration): Body | undefined {
  const head = text[opening] === "{" && end - opening >= LONG_LIST ? matchAt(TABLE_HEAD, text, at) : null;
  return head ? { start: opening + 1, end: partnerOf(text, opening), literalAt: at + head[0].length } : undefined;
}

/** Just after the next comma that is outside all brackets, or `limit`. */
function endOfElement(outline: GoOutline, start: number, limit: number): number {
  const { text } = outline;
  for (let at = start; (at = matchAt(COMMAS_AND_BRACKETS, text, at)?.index ?? limit) < limit; at++) {
    if (!outline.isCode(at)) continue;
    if (text[at] === ",") return at + 1;
    at = partnerOf(text, at);
  }
  return limit;
}

/** The runs of a table's elements that hold none of the `offsets`. Both are in order. */
export function otherElements(outline: GoOutline, table: Span, offsets: readonly number[]): Span[] {
  const kept: Span[] = [];
  let end = table.start;
  for (const offset of offsets) {
    let start = end;
    while (end <= offset && end < table.end) end = endOfElement(outline, (start = end), table.end);
    if (start < end) kept.push({ start, end });
  }
  return without(table, kept);
}
