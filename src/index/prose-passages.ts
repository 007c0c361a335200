import type { Heading } from "../text/headings.js";

/** Lines count from 0. */
export interface Passage {
  readonly first: number;
  readonly last: number;
  /** The headings that it lies under, outermost first. */
  readonly scopePath: readonly string[];
}

/** A blank line ends a passage of this many bytes; a list item or table row ends a longer one; any line the longest. */
const CUT_AT_BLANK = 300;
const CUT_AT_ITEM = 500;
const CUT_ANYWHERE = 900;

const ITEM = /^\s*(?:[-*+] |\d+[.)] |\||[\w-]+: )/;

/** One more offset than there are lines. */
export function lineStartsOf(text: string): number[] {
  const lineStarts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  if (lineStarts.at(-1) !== text.length) lineStarts.push(text.length);
  return lineStarts;
}

/** Cuts a document at its headings and blank lines. The frontmatter stands apart. */
export function cutProse(
  lines: readonly string[],
  lineStarts: readonly number[],
  headings: readonly Heading[],
  frontmatterLines: number,
): Passage[] {
  const passages: Passage[] = [];
  /** The first line of the passage being gathered; -1 when there is none. */
  let first = -1;
  let last = -1;
  let open: Heading[] = [];
  let next = 0;
  let hasBody = false;
  let afterBlank = false;
  const size = (): number => (first < 0 ? 0 : lineStarts[last + 1]! - lineStarts[first]!);
  const cut = (): void => {
    if (first >= 0) passages.push({ first, last, scopePath: open.map(({ text }) => text) });
    first = -1;
  };
  lines.forEach((line, at) => {
    if (!line.trim()) {
      afterBlank = true;
      return;
    }
    const heading = headings[next];
    if (heading?.lines.start === at + 1) {
      // Headings that follow one another go with the first text below them.
      if (hasBody || size() >= CUT_AT_BLANK) cut();
      open = [...open.filter(({ level }) => level < heading.level), heading];
      hasBody = false;
      next++;
    } else if (at >= (open.at(-1)?.lines.end ?? 0)) {
      const limit = afterBlank ? CUT_AT_BLANK : ITEM.test(line) ? CUT_AT_ITEM : CUT_ANYWHERE;
      if (hasBody && size() >= limit) cut();
      hasBody = true;
    }
    if (first < 0) first = at;
    last = at;
    if (at === frontmatterLines - 1) cut();
    afterBlank = false;
  });
  cut();
  return passages;
}
