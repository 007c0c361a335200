/** Lines count from 1, and both ends are included. */
export interface LineRange {
  readonly start: number;
  readonly end: number;
}

/** A final newline ends the last line; it does not start another. */
export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

export function countNewlines(text: string, start = 0, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf("\n", start); at !== -1 && at < end; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** At most `limit` UTF-16 units, never ending in half a character. */
export function sliceWhole(text: string, limit: number): string {
  const head = text.slice(0, limit);
  return /[\ud800-\udbff]$/.test(head) ? head.slice(0, -1) : head;
}

/** One line of at most `limit` characters, with white space folded. */
export function clip(text: string, limit = 160): string {
  const folded = text.trim().replace(/\s+/g, " ");
  return folded.length <= limit ? folded : `${sliceWhole(folded, limit - 1)}…`;
}

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;

/** The first few names for a sentence, with a mark where there are more. */
export const firstFew = (names: readonly string[], count = 3): string =>
  [...names.slice(0, count), ...(names.length > count ? ["…"] : [])].join(", ");

const MAX_LINE_HEAD = 200;

/** The part of a line that comes before `offset`. Only the end of a long one is given, so that the cost stays linear. */
export function lineBefore(text: string, offset: number): string {
  const head = text.slice(Math.max(0, offset - MAX_LINE_HEAD), offset);
  return head.slice(head.lastIndexOf("\n") + 1);
}
