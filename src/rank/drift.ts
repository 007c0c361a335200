// A file may have changed since a trace was printed. This finds where each frame's line is now, by what else the text says of it.
import type { PassagePlace } from "../index/segment.js";
import { readMessage } from "../query/messages.js";
import type { Place } from "../query/places.js";
import { bestPositions } from "./best.js";
import type { FileLines } from "./file-lines.js";
import { literalMatcher } from "./literal-matches.js";

/** A place of a trace, in a file that it may mean. */
export interface Frame {
  readonly place: Place;
  readonly file: FileLines;
  /** In its trace, from the innermost frame at 0. */
  readonly position: number;
  /** The function of the next frame inwards, which its line calls. */
  readonly callee: string | undefined;
  /** The lines of its file that have the format string of one of the query's messages. */
  readonly printedAt: readonly number[];
}

interface Position {
  readonly line: number;
  /** False where only the function is known. */
  readonly isExact: boolean;
}

/** A statement may go on for this many lines on each side of the one that a tool gives. */
const STATEMENT_REACH = 2;
/** A closure lies within this many lines of the frame of the function that holds it. */
const CLOSURE_REACH = 40;
/** Such a line may print a message that was made elsewhere. */
const REPORTS = /log|print|panic|unwrap|expect|assert|die|err|raise|throw|warn|fail|fatal/i;

const nearest = (lines: readonly number[], line: number): number | undefined =>
  lines.toSorted((a, b) => Math.abs(a - line) - Math.abs(b - line))[0];

const holds = (passages: readonly PassagePlace[], line: number): boolean =>
  passages.some(({ range }) => range.start <= line && line <= range.end);

/** The line of these passages that `source` has most likely become: one that still has over half of its words. */
function editedLine(source: string, file: FileLines, passages: readonly PassagePlace[]): number | undefined {
  const words = [...new Set(source.match(/\w+/g))];
  const lines = passages.flatMap(({ range }) =>
    Array.from({ length: range.end - range.start + 1 }, (_, at) => range.start + at),
  );
  const kept = lines.map((line) => words.filter((word) => file.textAt(line).includes(word)).length - words.length / 2);
  return lines[bestPositions(kept, 1)[0] ?? -1];
}

function byQuotation({ place: { line = 0, source }, file }: Frame, named: readonly PassagePlace[]): number | undefined {
  if (source === undefined) return undefined;
  const same = file.withText(source).filter((each) => each === line || named.length === 0 || holds(named, each));
  return nearest(same, line) ?? editedLine(source, file, named);
}

/** A function may be called under another name, and a key may be computed, so a right line may lack the name. */
function mayBeIndirect({ subject, column, isFrame }: Place, text: string): boolean {
  if (subject !== undefined) return isFrame && /\[\$?[a-z_]\w*\]/.test(text);
  return column === undefined ? text.includes("(") : /^(?:new |await )?[\w$.]{0,99}\(/.test(text.slice(column - 1));
}

/** By a name that the line must hold: its message's subject, or the function that it calls. */
function byName({ place, file, callee }: Frame, named: readonly PassagePlace[]): number | undefined {
  const { line = 0, column, subject } = place;
  const name = subject ?? callee;
  if (name === undefined) return undefined;
  const holding = file.withName(name).filter((each) => named.length === 0 || holds(named, each));
  if (holding.includes(line)) return line;
  if (holds(named, line) || (named.length === 0 && mayBeIndirect(place, file.textAt(line)))) return undefined;
  const heads = file.headsOf([name]);
  const uses = holding.filter((each) => !heads.includes(each));
  // A column may point at the dot or the arrow before a name.
  const [aligned] = [0, 1, 2]
    .map((skip) => uses.filter((each) => column !== undefined && file.textAt(each).startsWith(name, column - 1 + skip)))
    .filter(({ length }) => length > 0);
  if (aligned || named.length > 0) return nearest(aligned ?? uses, line);
  const found = nearest(uses, line);
  return found !== undefined && Math.abs(found - line) <= STATEMENT_REACH ? line : found;
}

/** By the format string of the message that was printed with it. */
function byMessage({ place, file, printedAt }: Frame, named: readonly PassagePlace[]): number | undefined {
  const { line = 0, message } = place;
  if (message === undefined || holds(named, line) || REPORTS.test(file.textAt(line))) return undefined;
  const matchesIn = literalMatcher(readMessage(message));
  return printedAt.find((each) => (named.length === 0 || holds(named, each)) && matchesIn(file.textAt(each), false)[0]);
}

/** What the frame's own text, name and message show. */
function ownPosition(frame: Frame): Position | undefined {
  const { place, file } = frame;
  const { line = 0, names } = place;
  const named = file.passagesNamed(names);
  const exact = byQuotation(frame, named) ?? byName(frame, named) ?? byMessage(frame, named);
  if (exact !== undefined) return { line: exact, isExact: true };
  if (named.length === 0) return undefined;
  // Jest names a frame after the call on its line.
  const isRight =
    holds(named, line) || file.textAt(line).startsWith(`${names.at(-1)}(`, (place.column ?? Infinity) - 1);
  return { line: isRight ? line : nearest(file.headsOf(names), line)!, isExact: false };
}

/** The head of the one function of the frame's file that its caller's line calls, unless the frame is in that already. */
function byCaller({ place: { line = 0 }, file }: Frame, call: string): number | undefined {
  const called = [...new Set(call.match(/\w{1,99}(?=\()/g))].filter((name) => file.passagesNamed([name]).length > 0);
  return called.length === 1 && !holds(file.passagesNamed(called), line)
    ? nearest(file.headsOf(called), line)
    : undefined;
}

/** The line of each frame of one trace. A frame that shows nothing itself has moved as far as the nearest in its file. */
export function currentLines(frames: readonly Frame[]): number[] {
  const known = frames.flatMap((frame) => {
    const position = ownPosition(frame);
    return position ? { frame, given: frame.place.line, ...position } : [];
  });
  function byNeighbours(frame: Frame): number | undefined {
    const { line = 0, names } = frame.place;
    const distanceOf = (given = Infinity): number => Math.abs(given - line);
    const [near] = known
      .filter((each) => each.frame.file === frame.file && each.given !== undefined)
      .filter(({ given, isExact }) => isExact || distanceOf(given) <= CLOSURE_REACH)
      .sort((a, b) => distanceOf(a.given) - distanceOf(b.given));
    if (near) return line + near.line - near.given!;
    const caller = known.find(
      (each) => each.frame.position === frame.position + 1 && (each.isExact || each.line === each.given),
    );
    return caller && names.length === 0 ? byCaller(frame, caller.frame.file.textAt(caller.line)) : undefined;
  }
  return frames.map((frame) =>
    frame.file.clamp(known.find((each) => each.frame === frame)?.line ?? byNeighbours(frame) ?? frame.place.line ?? 1),
  );
}
