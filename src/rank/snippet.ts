import { sum } from "../collections.js";
import { countNewlines, sliceWhole, type LineRange } from "../text/lines.js";
import { fold } from "../text/words.js";
import type { Span } from "../text/spans.js";
import { bestPositions } from "./best.js";
import { rateLines } from "./line-worths.js";
import { Phrase } from "./phrases.js";
import type { Query } from "../query/query.js";
import type { Hit } from "./ranker.js";

/** The interface allows 240. This much tells one hit from another, and keeps eight of them under 3,000 bytes. */
const SNIPPET_LENGTH = 120;
/** A longer definition is pointed into, and not at. */
const MAX_RANGE_LINES = 60;
const MAX_SNIPPET_LENGTH = 238;

export interface Snippet {
  /** Of its best match. */
  readonly line: number;
  /** What to read. */
  readonly range: LineRange;
  readonly snippet: string;
}

/** Folding may change a text's length, but not its lines, so an offset is carried over by line and column. */
function unfolded(text: string, folded: string, { start, end }: Span): Span {
  if (folded.length === text.length) return { start, end };
  const lineStart = folded.lastIndexOf("\n", start - 1) + 1;
  const before = text.split("\n", countNewlines(folded, 0, start)).reduce((sum, line) => sum + line.length + 1, 0);
  return { start: before + start - lineStart, end: before + end - lineStart };
}

/** `line` counts from 0. */
function spanOfLine(text: string, line: number): Span {
  const lines = text.split("\n", Math.max(0, line) + 1);
  const own = lines.pop()!;
  const start = sum(lines.map(({ length }) => length + 1)) + own.length - own.trimStart().length;
  return { start, end: start };
}

/** The line of a definition's code that has the most of a report's words, counted from 0 in its place. */
function bestLine({ file, text, matches, matcher, place, definition }: Hit): number {
  const head = definition.line - place.range.start;
  const lines = rateLines(file.path, text, matches, matcher);
  const worths = lines.map(({ worth, kind }, at) => (kind === "code" && at >= head ? worth : 0));
  return bestPositions(worths, 1)[0] ?? head;
}

/** The line that the query points at, else a quoted phrase, else the queried name where it is defined, else where the most of the query stands together. */
function bestSpan(hit: Hit, { phrases, title, report }: Query): Span {
  const { text, matches, matcher, place, anchor, definition, isProse } = hit;
  if (anchor) return spanOfLine(text, anchor.line - place.range.start);
  if (report && definition.line > 0) return spanOfLine(text, bestLine(hit));
  const written = [...phrases, ...(title.isOneToken && title.name === undefined ? [title.text] : title.verbatim)];
  const folded = written.length > 0 ? fold(text) : "";
  for (const phrase of written)
    for (const span of new Phrase(phrase).spansIn(folded)) return unfolded(text, folded, span);
  if (!isProse && title.name !== undefined && place.label.toLowerCase().endsWith(title.name.toLowerCase())) {
    const isInCode = ({ start }: Span): boolean =>
      !/^\s*(?:\/[/*]|[*#@[]|""")/.test(text.slice(text.lastIndexOf("\n", start) + 1, start + 1));
    const name = place.label.slice(-title.name.length);
    const definition = matches.find(
      (match) => text.startsWith(name, match.start) && match.end - match.start === name.length && isInCode(match),
    );
    if (definition) return definition;
  }
  const first = Math.max(0, text.search(/\S/));
  return matches.length > 0 ? matcher.densest(matches, SNIPPET_LENGTH) : { start: first, end: first };
}

function rangeAround(whole: LineRange, line: number): LineRange {
  const start = Math.max(whole.start, Math.min(line - MAX_RANGE_LINES / 2, whole.end - MAX_RANGE_LINES + 1));
  return { start, end: Math.min(whole.end, start + MAX_RANGE_LINES - 1) };
}

const squeeze = (text: string): string => text.replace(/\s+/g, " ");

/** The text that matched best, from the start of its line where that fits. */
export function snippetOf(hit: Hit, query: Query): Snippet {
  const { text, isProse, place } = hit;
  const { start, end } = bestSpan(hit, query);
  const core = sliceWhole(squeeze(text.slice(start, end)), MAX_SNIPPET_LENGTH);
  const room = Math.max(0, SNIPPET_LENGTH - core.length);
  const lineStart = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const lineEnd = text.indexOf("\n", end);
  // Prose is often wrapped by hand, so its sentence goes on past the line.
  const after = squeeze(text.slice(end, isProse || lineEnd === -1 ? end + SNIPPET_LENGTH * 2 : lineEnd)).trimEnd();
  const before = squeeze(text.slice(Math.max(lineStart, start - SNIPPET_LENGTH * 2), start)).trimStart();

  const headRoom = Math.max(room - after.length, room >> 1);
  const head =
    before.length <= headRoom
      ? before
      : `…${before.slice(before.length - headRoom).replace(/^\S*\s|^[\udc00-\udfff]/, "")}`;
  const tailRoom = Math.max(0, room - head.length);
  const tail = after.length <= tailRoom ? after : `${sliceWhole(after, tailRoom).replace(/\s\S*$/, "")}…`;
  const line = hit.anchor?.line ?? place.range.start + countNewlines(text, 0, start);
  return {
    line,
    range: query.report ? rangeAround(place.range, line) : place.range,
    snippet: (head + core + tail).trim(),
  };
}
