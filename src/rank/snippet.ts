import { countNewlines, sliceWhole } from "../text/lines.js";
import { fold } from "../text/words.js";
import { Phrase } from "./phrases.js";
import type { Query } from "./query.js";
import type { RankedPassage } from "./ranker.js";

/** The interface allows 240. This much tells one hit from another, and keeps eight of them under 3,000 bytes. */
const SNIPPET_LENGTH = 120;
const MAX_SNIPPET_LENGTH = 238;

interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Snippet {
  /** Of its best match. */
  readonly line: number;
  readonly snippet: string;
}

/** Folding may change a text's length, but not its lines, so an offset is carried over by line and column. */
function unfolded(text: string, folded: string, { start, end }: Span): Span {
  if (folded.length === text.length) return { start, end };
  const lineStart = folded.lastIndexOf("\n", start - 1) + 1;
  const before = text.split("\n", countNewlines(folded, 0, start)).reduce((sum, line) => sum + line.length + 1, 0);
  return { start: before + start - lineStart, end: before + end - lineStart };
}

/** A quoted phrase, else the queried name where it is defined, else where the most of the query stands together. */
function bestSpan({ text, matches, matcher, place, isProse }: RankedPassage, query: Query): Span {
  const written = [...query.phrases, ...(query.isOneToken && query.name === undefined ? [query.text] : query.verbatim)];
  const folded = written.length > 0 ? fold(text) : "";
  for (const phrase of written)
    for (const span of new Phrase(phrase).spansIn(folded)) return unfolded(text, folded, span);
  if (!isProse && query.name !== undefined && place.label.toLowerCase().endsWith(query.name.toLowerCase())) {
    const isInCode = ({ start }: Span): boolean =>
      !/^\s*(?:\/[/*]|[*#@[]|""")/.test(text.slice(text.lastIndexOf("\n", start) + 1, start + 1));
    const name = place.label.slice(-query.name.length);
    const definition = matches.find(
      (match) => text.startsWith(name, match.start) && match.end - match.start === name.length && isInCode(match),
    );
    if (definition) return definition;
  }
  const first = Math.max(0, text.search(/\S/));
  return matches.length > 0 ? matcher.densest(matches, SNIPPET_LENGTH) : { start: first, end: first };
}

const squeeze = (text: string): string => text.replace(/\s+/g, " ");

/** The text that matched best, from the start of its line where that fits. */
export function snippetOf(hit: RankedPassage, query: Query): Snippet {
  const { text, isProse, place } = hit;
  const { start, end } = bestSpan(hit, query);
  const core = sliceWhole(squeeze(text.slice(start, end)), MAX_SNIPPET_LENGTH);
  const room = Math.max(0, SNIPPET_LENGTH - core.length);
  const lineStart = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const lineEnd = text.indexOf("\n", end);
  // Prose is often wrapped by hand, so its sentence goes on past the line.
  const after = squeeze(text.slice(end, isProse || lineEnd === -1 ? end + SNIPPET_LENGTH * 2 : lineEnd)).trimEnd();
  const before = squeeze(text.slice(Math.max(lineStart, start - SNIPPET_LENGTH * 2), start)).trimStart();

  const leadRoom = Math.max(room - after.length, room >> 1);
  const lead =
    before.length <= leadRoom
      ? before
      : `…${before.slice(before.length - leadRoom).replace(/^\S*\s|^[\udc00-\udfff]/, "")}`;
  const tailRoom = Math.max(0, room - lead.length);
  const tail = after.length <= tailRoom ? after : `${sliceWhole(after, tailRoom).replace(/\s\S*$/, "")}…`;
  return { line: place.range.start + countNewlines(text, 0, start), snippet: (lead + core + tail).trim() };
}
