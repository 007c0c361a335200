import type { MatchedLine } from "../../features/grep/grep.js";
import type { searchText } from "../../operations/commands/grep.js";
import type { ResultOf } from "../../operations/operation.js";
import { summaryLines } from "../layout.js";
import { dim, place, styled, type Line, type View } from "../screen.js";

/** Each line once and in order, though the contexts of near matches overlap. A snippet has no indentation, so none has. */
function numberedLines(matches: readonly MatchedLine[]): Line[] {
  const rows = new Map<number, Line>();
  const width = String((matches.at(-1)?.line ?? 0) + (matches.at(-1)?.after?.length ?? 0)).length + 2;
  const label = (line: number): string => `${String(line).padStart(width)}  `;
  for (const { line, before = [], after = [] } of matches) {
    const addContext = (texts: readonly string[], first: number): void =>
      texts.forEach((text, at) => rows.set(first + at, [dim(label(first + at) + text.trim())]));
    addContext(before, line - before.length);
    addContext(after, line + 1);
  }
  for (const { line, snippet } of matches) rows.set(line, [styled("green", label(line)), snippet]);
  const hasContext = matches.some(({ before }) => before !== undefined);
  return [...rows]
    .sort(([a], [b]) => a - b)
    .flatMap(([line, row], at) =>
      hasContext && at > 0 && !rows.has(line - 1) ? [[dim("…".padStart(width))], row] : [row],
    );
}

const view: View<ResultOf<typeof searchText>> = ({ data, summary, errors }) => [
  ...data.items.flatMap(({ path, matches }) => [[place(path, matches[0]?.line)], ...numberedLines(matches), ""]),
  ...summaryLines({ summary, errors }),
];

export default view;
