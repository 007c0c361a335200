// Gives the lines of a trace the layout that its program printed, with no prefix and no wrapping.
import { outputKindOf } from "./messages.js";
import { findPlaces, type FoundPlaces } from "./places.js";

/** These mean other things too, so one counts as a prefix only where most lines have it. */
const COMMON_PREFIXES = [
  // A time, as Jenkins and Heroku write it, and then syslog's header.
  /^\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d[\d.,:+Z-]{0,16}\]?(?: \w{1,20}\[[\w.]{1,40}\]:|(?<=^.{8}) )? ?/gm,
  /^[A-Z][a-z]{2} {1,2}\d\d? \d\d:\d\d:\d\d \S{1,99} \S{1,99}: ?/gm,
  // The name of a service or a task, as Compose, BuildKit, Turborepo, concurrently and kubectl write it.
  /^[a-z][\w.-]{0,60} {1,40}\| ?/gm,
  /^#\d{1,3} \d{1,4}\.\d{1,3} ?/gm,
  /^(?:[@a-z][\w/-]{0,60}:[a-z][\w:-]{0,40}:|remote:|npm (?:ERR!|error)) ?/gm,
  /^\[[a-z\d][\w/.:-]{0,120}\] ?/gm,
];
const INDENT = /^ {4}/gm;
const MIN_PREFIXED = { lines: 2, share: 0.6 };
const EXCEPTION_GROUP = { start: "+ Exception Group Traceback", margin: /^ {0,20}[|+] /gm };

/** A mail program breaks a frame between its words. */
const BROKEN_FRAME = /(?<=^[ \t]{0,40}at|", line \d{1,7},(?: in)?|\.py",(?: line)?) ?\n|\n(?=\(\S{1,300}:\d{1,7}\)$)/gm;
const MIN_TERMINAL_WIDTH = 60;
const USUAL_WIDTHS = [80, 100, 120];

function startsMostLines(prefix: RegExp, text: string): boolean {
  const countOf = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return countOf(prefix) >= Math.max(MIN_PREFIXED.lines, countOf(/^.+/gm) * MIN_PREFIXED.share);
}

function unprefixed(text: string): string {
  for (const prefix of COMMON_PREFIXES) if (startsMostLines(prefix, text)) text = text.replace(prefix, "");
  // Markdown's indented block has no line further left, as a Python trace has.
  if (startsMostLines(INDENT, text) && !/^ {4}.*\n+ {1,3}\S/m.test(text)) text = text.replace(INDENT, "");
  if (text.includes(EXCEPTION_GROUP.start)) text = text.replace(EXCEPTION_GROUP.margin, "");
  return text.trim();
}

/** A terminal breaks each long line at its width, even inside a path. */
function unwrapped(text: string): string {
  const lines = text.split("\n");
  const width = lines.reduce((most, { length }) => Math.max(most, length), MIN_TERMINAL_WIDTH);
  const isBroken = (line: string, next = ""): boolean =>
    line.length === width && /[/\\]|\bat /.test(line) && /^ ?\S/.test(next) && !outputKindOf(next);
  if (!USUAL_WIDTHS.includes(width) && lines.filter(({ length }) => length === width).length < 2) return text;
  return lines
    .map((line, at) => (isBroken(line, lines[at + 1]) ? line : `${line}\n`))
    .join("")
    .trim();
}

interface Reading extends FoundPlaces {
  readonly text: string;
}

const read = (text: string): Reading => ({ ...findPlaces(text), text });
const takenIn = ({ isTaken }: Reading): number => isTaken.reduce((count, each) => count + each, 0);

/** A prefix on each line would make a trace read as a long account, and a wrapped line hides its frame. */
export function withPlaces(text: string): Reading {
  if (!text.includes("\n")) return read(text);
  const bare = unprefixed(text);
  let best = read(bare.replace(BROKEN_FRAME, " "));
  // The longest line of any text has the full width, so lines stay joined only if that mends a place.
  const joined = unwrapped(bare).replace(BROKEN_FRAME, " ");
  const mended = joined === best.text ? best : read(joined);
  if (takenIn(mended) > takenIn(best)) best = mended;
  // A plain log keeps the times that mark its lines.
  if (best.traces.length === 0) return best.text === text ? best : read(text);
  return best.linePrefix ? read(best.text.replace(best.linePrefix, "")) : best;
}
