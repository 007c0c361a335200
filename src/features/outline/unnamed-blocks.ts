// The parts of a source file that define no name, and so would be holes in its outline.
import { sum } from "../../collections.js";
import { blocksOf } from "./block-outline.js";
import { sectionAt, type Section } from "./sections.js";
import { splitLines, type LineRange } from "../../text/lines.js";
import { holds } from "./file-parts.js";

const MIN_LINES = 10;

/** The start of a call, a literal or a branch; prose in a string or a comment has none. */
const STATEMENT =
  /^(?!import\b|from\b|use\b|export (?:type\b|\{|$))(?:[\w$(].*(?:[{([]|\bdo(?: \|.*\|)?)$|(?:if|for|while|with|try)\b.*:$)/;

const lengthOf = ({ start, end }: LineRange): number => end - start + 1;

function componentBlocks(lines: readonly string[]): Section[] {
  const blocks: Section[] = [];
  let opener: { text: string; start: number } | undefined;
  for (const [at, line] of lines.entries()) {
    if (/^<(?:template|style)\b/.test(line)) opener = { text: line, start: at + 1 };
    if (!opener || !/^<\/(?:template|style)>/.test(line)) continue;
    blocks.push(sectionAt(opener.text, 1, { start: opener.start, end: at + 1 }));
    opener = undefined;
  }
  return blocks;
}

/** Long top-level statements, such as `export default define({`, and a component's template and styles. */
export function unnamedBlocks(text: string, isComponent: boolean, outermost: readonly LineRange[]): Section[] {
  const lines = splitLines(text);
  const markup = isComponent ? componentBlocks(lines) : [];
  const taken = [...outermost, ...markup.map(({ range }) => range)];
  const statements = blocksOf(text).filter(
    ({ line, range }) =>
      lengthOf(range) >= MIN_LINES &&
      STATEMENT.test(lines[line - 1]!.trimEnd()) &&
      !taken.some(({ start, end }) => start <= line && line <= end) &&
      sum(taken.filter((each) => holds(range, each)).map(lengthOf)) < lengthOf(range) / 2,
  );
  return [...statements, ...markup];
}
