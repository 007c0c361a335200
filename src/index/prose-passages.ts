import type { Heading } from "../text/headings.js";
import { PassageList, type Passage } from "./passages.js";

/** A blank line ends a passage of this many bytes; a list item or table row ends a longer one; any line the longest. */
const CUT_AT_BLANK = 300;
const CUT_AT_ITEM = 500;
const CUT_ANYWHERE = 900;

const ITEM = /^\s*(?:[-*+] |\d+[.)] |\||[\w-]+: )/;

/** Cuts a document at its headings and blank lines. The frontmatter stands apart. */
export function cutProse(
  lines: readonly string[],
  lineStarts: readonly number[],
  headings: readonly Heading[],
  frontmatterLines: number,
): Passage[] {
  const list = new PassageList(lineStarts);
  let open: Heading[] = [];
  let next = 0;
  let hasBody = false;
  let afterBlank = false;
  lines.forEach((line, at) => {
    if (!line.trim()) {
      afterBlank = true;
      return;
    }
    const heading = headings[next];
    if (heading?.lines.start === at + 1) {
      // Headings that follow one another go with the first text below them.
      if (hasBody || list.size >= CUT_AT_BLANK) list.cut();
      open = [...open.filter(({ level }) => level < heading.level), heading];
      list.label(open.map(({ text }) => text));
      hasBody = false;
      next++;
    } else if (at >= (open.at(-1)?.lines.end ?? 0)) {
      const limit = afterBlank ? CUT_AT_BLANK : ITEM.test(line) ? CUT_AT_ITEM : CUT_ANYWHERE;
      if (hasBody && list.size >= limit) list.cut();
      hasBody = true;
    }
    list.add(at);
    if (at === frontmatterLines - 1) list.cut();
    afterBlank = false;
  });
  list.cut();
  return list.passages;
}
