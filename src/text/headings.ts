import type { LineRange } from "./lines.js";

export type Markup = "markdown" | "mdx" | "restructuredtext" | "asciidoc" | "plain";

export interface Heading {
  /** The line of its text, from 1. */
  readonly line: number;
  readonly level: number;
  readonly text: string;
  /** With its underline and overline. */
  readonly lines: LineRange;
}

const MARKUPS: Record<string, Markup> = {
  md: "markdown",
  markdown: "markdown",
  mdown: "markdown",
  mkd: "markdown",
  mdc: "markdown",
  qmd: "markdown",
  rmd: "markdown",
  mdx: "mdx",
  rst: "restructuredtext",
  rest: "restructuredtext",
  adoc: "asciidoc",
  asciidoc: "asciidoc",
  txt: "plain",
  text: "plain",
  org: "plain",
  rdoc: "plain",
  textile: "plain",
  tex: "plain",
  pod: "plain",
};

/** How a document is written, or undefined for a file that is not prose. */
export function markupOf(path: string): Markup | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (/^(?:CMakeLists|requirements[\w.-]*|constraints|robots)\.txt$/i.test(name)) return undefined;
  if (!name.includes("."))
    return /^(?:readme|licen[cs]e|copying|changelog|changes|news|notice|authors|todo)$/i.test(name)
      ? "plain"
      : undefined;
  const extension = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  return Object.hasOwn(MARKUPS, extension) ? MARKUPS[extension] : undefined;
}

const oneLine = (at: number, level: number, text: string): Heading => ({
  line: at + 1,
  level,
  text,
  lines: { start: at + 1, end: at + 1 },
});

/** Drops a closing run of the heading's own mark, as in `## Title ##`. */
function withoutClosing(text: string, mark: string): string {
  const words = text.trim().split(/[ \t]+/);
  if (words.at(-1)?.replaceAll(mark, "") === "") words.pop();
  return words.join(" ");
}

/** What ends the block that this Markdown line opens, if it opens one whose lines are not Markdown. */
function rawBlockEnd(line: string): RegExp | undefined {
  const fence = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})/.exec(line);
  if (fence?.[1]) {
    const column = fence[0].length - fence[1].length;
    return new RegExp(`^\\s{0,${column + 3}}${fence[1]}+\\s*$`);
  }
  const end = /^ {0,3}<!--/.test(line)
    ? /-->/
    : /^ {0,3}\{\/\*/.test(line)
      ? /\*\/\}/
      : /^ {0,3}<(?:pre|script|style|textarea)\b/i.test(line)
        ? /<\/(?:pre|script|style|textarea)>/i
        : undefined;
  return end?.test(line) ? undefined : end;
}

function markdownHeadings(lines: readonly string[], first: number, indent: RegExp): Heading[] {
  const headings: Heading[] = [];
  let blockEnd: RegExp | undefined;
  /** Where the open paragraph starts; "other" inside a list, quote or table, which an underline does not make a heading. */
  let paragraph: number | "other" | undefined;
  for (let at = first; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const body = line.replace(indent, "");
    const hashes = /^#{1,6}(?=[ \t]|$)/.exec(body)?.[0];
    if (blockEnd) {
      if (blockEnd.test(line)) blockEnd = undefined;
    } else if (!line.trim() || (blockEnd = rawBlockEnd(line))) paragraph = undefined;
    else if (hashes) {
      headings.push(oneLine(at, hashes.length, withoutClosing(body.slice(hashes.length), "#")));
      paragraph = undefined;
    } else if (typeof paragraph === "number" && /^(?:=+|-+)[ \t]*$/.test(body)) {
      const text = lines
        .slice(paragraph, at)
        .map((each) => each.trim())
        .join(" ");
      headings.push({
        line: paragraph + 1,
        level: body.startsWith("=") ? 1 : 2,
        text,
        lines: { start: paragraph + 1, end: at + 1 },
      });
      paragraph = undefined;
    } else if (/^([-*_])(?: *\1){2,} *$/.test(body)) paragraph = undefined;
    else if (/^(?:[>|]|<\/?[a-z]|(?:[-*+]|\d+[.)])(?:\s|$))/i.test(body)) paragraph = "other";
    else if (!/^\s/.test(body)) paragraph ??= at;
  }
  return headings;
}

function restructuredHeadings(lines: readonly string[], first: number): Heading[] {
  const headings: Heading[] = [];
  /** Levels follow the order in which adornment styles first appear. */
  const styles: string[] = [];
  const isAdornment = (line: string): boolean => /^([!-/:-@[-`{-~])\1+$/.test(line);
  for (let at = first; at + 1 < lines.length; at++) {
    const under = lines[at + 1]?.trimEnd() ?? "";
    if (!isAdornment(under)) continue;
    const [above = "", title = ""] = [lines[at - 1]?.trimEnd(), lines[at]?.trimEnd()];
    const followsHeading = headings.at(-1)?.lines.end === at;
    const hasOverline = above === under && !followsHeading;
    const standsAlone = hasOverline || ((!above || followsHeading) && !/^\s/.test(title));
    if (!title || isAdornment(title) || !standsAlone || under.length < Math.min(title.normalize().length, 4)) continue;
    const style = under.slice(0, hasOverline ? 2 : 1);
    if (!styles.includes(style)) styles.push(style);
    headings.push({
      line: at + 1,
      level: styles.indexOf(style) + 1,
      text: title.trim(),
      lines: { start: hasOverline ? at : at + 1, end: at + 2 },
    });
  }
  return headings;
}

function asciidocHeadings(lines: readonly string[], first: number): Heading[] {
  const headings: Heading[] = [];
  let delimiter: string | undefined;
  for (let at = first; at < lines.length; at++) {
    const line = lines[at]?.trimEnd() ?? "";
    const marks = /^(?:={1,6}|#{1,6})(?=[ \t]+\S)/.exec(line)?.[0];
    if (delimiter) delimiter = line === delimiter ? undefined : delimiter;
    else if (marks) headings.push(oneLine(at, marks.length, withoutClosing(line.slice(marks.length), marks.charAt(0))));
    else delimiter = /^(?:([-./+=*_])\1{3,}$|```|\|={3,}$)/.exec(line)?.[0];
  }
  return headings;
}

/** `first` is the number of leading lines to pass over: the frontmatter. */
export function headingsOf(lines: readonly string[], markup: Markup, first = 0): Heading[] {
  switch (markup) {
    case "markdown":
      return markdownHeadings(lines, first, /^ {0,3}/);
    case "mdx":
      // MDX has no indented code, so a heading may be indented inside a component.
      return markdownHeadings(lines, first, /^\s*/);
    case "asciidoc":
      return asciidocHeadings(lines, first);
    case "restructuredtext":
    case "plain":
      return restructuredHeadings(lines, first);
  }
}
