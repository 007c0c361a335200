import { findFrontmatter } from "../../text/frontmatter.js";
import { headingsOf, markupOf, type Heading } from "../../text/headings.js";
import { splitLines, type LineRange } from "../../text/lines.js";

export interface Section extends Heading {
  /** The heading with all that is under it, subsections included. */
  readonly range: LineRange;
}

/** A section that its first line opens. */
export const sectionAt = (text: string, level: number, range: LineRange): Section => ({
  text,
  level,
  line: range.start,
  lines: { start: range.start, end: range.start },
  range,
});

export interface DocumentOutline {
  readonly sections: readonly Section[];
  readonly frontmatterLines: number;
}

/** Undefined for a file that is not prose. */
export function outlineOfDocument(path: string, text: string): DocumentOutline | undefined {
  const markup = markupOf(path);
  if (!markup) return undefined;
  const lines = splitLines(text);
  const frontmatterLines = findFrontmatter(text)?.lineCount ?? 0;
  const sections = headingsOf(lines, markup, frontmatterLines).map((heading) => ({
    ...heading,
    range: { start: heading.lines.start, end: lines.length },
  }));
  const open: typeof sections = [];
  for (const section of sections) {
    while ((open.at(-1)?.level ?? 0) >= section.level) open.pop()!.range.end = section.range.start - 1;
    open.push(section);
  }
  return { sections, frontmatterLines };
}
