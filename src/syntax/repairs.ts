// A file may be saved in the middle of an edit or a merge. One open bracket can then cost the parser all that follows, but
// the indentation still shows what was meant. Each repair is a guess that keeps every offset, and the parser judges it.
import { sum } from "../collections.js";
import type { Span } from "../text/spans.js";
import { blank } from "./nodes.js";
import { blankedAt, withoutProse } from "./recovery.js";
import type { Node } from "./tree.js";

interface Repair {
  /** What the parser no longer sees as it was written. */
  readonly spans: readonly Span[];
  readonly apply: (text: string) => string;
}

interface Line extends Span {
  readonly indent: number;
  readonly code: string;
}

interface Bracket {
  /** Its line, among those that hold code. */
  readonly at: number;
  readonly offset: number;
  readonly indent: number;
  readonly closer: string;
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
/** What `withoutProse` leaves of the comments and strings of languages with no braces, and of templates. */
const OTHER_PROSE = /'''[^]*?'''|`[^`]*`|'(?:[^'\\\n]|\\.)*'|(?<= )# .*/g;
const DANGLING = /(?:[\w)\]](?:\??\.|->|::)| =)$/;
const NEEDS_END =
  /^(?!.*\bend\b)(?:\s*(?:def(?!.* = )|function|if|unless|while|begin|class|module)\b|.* do(?: \|.*\|)?\s*$)/;
const GOES_ON = /^\s*(?:(?:end|els(?:e|e?if)|rescue|ensure|catch|after)\b|[)\]}])/;
const END = "end;";
const CONFLICT_MARKER = /^([<|=>])\1{6}(?: .*)?$/gm;

const MAX_HEAD_LINES = 30;

const blanking = (spans: readonly Span[]): Repair => ({ spans, apply: (text) => blankedAt(text, spans) });

function linesOf(text: string): Line[] {
  const code = withoutProse(text).replace(OTHER_PROSE, blank);
  return Array.from(code.matchAll(/^[ \t]*(\S.*)/gm), ({ index, 0: line, 1: rest = "" }) => {
    const end = index + line.length;
    const indent = text.slice(index, end).search(/\S/);
    // A string that starts the line stands as a word.
    return { start: index, end, indent, code: rest.padStart(line.length - indent, "_").padStart(line.length) };
  });
}

/** The last line of a long head may lie deeper than the body, so the head's first line counts. */
function indentOfHead(lines: readonly Line[], at: number): number {
  const [{ indent, code }, next] = [lines[at]!, lines[at + 1]];
  if (!next || next.indent >= indent || !code.endsWith("{") || /^\s*\}/.test(next.code)) return indent;
  return lines.slice(Math.max(0, at - MAX_HEAD_LINES), at).findLast((line) => line.indent < next.indent)?.indent ?? 0;
}

/**
 * The brackets that are still open where their line's block ends, and the lines that close a block from deeper inside it.
 * A file whose brackets add up has neither.
 */
function unpairedIn(lines: readonly Line[]): { unclosed: Bracket[]; strays: Line[] } {
  const [open, unclosed, strays]: [Bracket[], Bracket[], Line[]] = [[], [], []];
  let balance = 0;
  for (const [at, line] of lines.entries()) {
    while ((open.at(-1)?.indent ?? -1) > line.indent) unclosed.push(open.pop()!);
    const isStray = /^\s*[)\]}];?\s*$/.test(line.code) && line.indent > (open.at(-1)?.indent ?? -1);
    if (isStray) strays.push(line);
    let indent = indentOfHead(lines, at);
    for (const { 0: sign, index } of line.code.matchAll(/[()[\]{}]/g)) {
      const closer = CLOSERS[sign];
      balance += closer ? 1 : -1;
      if (closer) open.push({ at, offset: line.start + index, indent, closer });
      else if (!isStray && open.slice(-3).some((each) => each.closer === sign)) {
        while (open.at(-1)!.closer !== sign) unclosed.push(open.pop()!);
        // A head that runs over several lines is as deep as its first.
        indent = Math.min(indent, open.pop()!.indent);
      }
    }
  }
  return { unclosed: balance > 0 ? [...unclosed, ...open] : [], strays: balance < 0 ? strays : [] };
}

const writing = (signs: string, at: number): Repair => ({
  spans: [],
  apply: (text) => text.slice(0, at) + signs + text.slice(at + signs.length),
});

/** A block with a body is closed in the indentation of the line after it, or at the file's end. With no room, it loses its bracket. */
function closings(lines: readonly Line[], { at, offset, indent, closer }: Bracket): Repair[] {
  const next = lines.find((line, other) => other > at && line.indent <= indent);
  const last = lines.at(-1)!;
  if (next?.indent) return [closer, `${closer};`].slice(0, next.indent).map((signs) => writing(signs, next.start));
  return [!next || next === last ? writing(closer, last.end) : writing(" ", offset)];
}

/** A block that lacks its `end` gets one in the indentation of its last line. With no room, it loses its first line. */
function* endings(lines: readonly Line[]): Generator<Repair> {
  const open: Line[] = [];
  for (const [at, line] of lines.some(({ code }) => code.trim() === "end") ? lines.entries() : []) {
    const last = lines[at - 1];
    while (last && (open.at(-1)?.indent ?? -1) >= line.indent) {
      const head = open.pop()!;
      if (head.indent === line.indent && GOES_ON.test(line.code)) continue;
      yield last !== head && last.indent >= END.length ? writing(END, last.start) : blanking([head]);
    }
    if (NEEDS_END.test(line.code)) open.push(line);
  }
}

/** Both sides of each conflict are kept, or else the first. */
function conflictRepairs(text: string): Repair[] {
  const markers = Array.from(text.matchAll(CONFLICT_MARKER), ({ index, 0: line, 1: sign }) => ({
    sign,
    start: index,
    end: index + line.length,
  }));
  const withSecondSides = markers.map((marker, at) =>
    marker.sign === "|" || marker.sign === "=" ? { ...marker, end: markers[at + 1]?.start ?? marker.end } : marker,
  );
  return markers[0]?.sign === "<" ? [blanking(markers), blanking(withSecondSides)] : [];
}

/** The likeliest first. A line that ends in a dot or an `=` counts only where it `isNearError`. */
function* repairsOf(text: string, isNearError: (span: Span) => boolean): Generator<Repair> {
  yield* conflictRepairs(text);
  const lines = linesOf(text);
  const hasBody = (at: number): boolean => (lines[at + 1]?.indent ?? 0) > indentOfHead(lines, at);
  const { unclosed, strays } = unpairedIn(lines);
  yield* strays.map((line) => blanking([line]));
  for (const { at } of unclosed) if (!hasBody(at)) yield blanking([lines[at]!]);
  for (const [at, line] of lines.entries()) {
    const withNext = { start: line.start, end: lines[at + 1]?.end ?? line.end };
    if (DANGLING.test(line.code) && !hasBody(at) && isNearError(withNext)) yield blanking([line]);
  }
  for (const bracket of unclosed) if (hasBody(bracket.at)) yield* closings(lines, bracket);
  yield* endings(lines);
}

interface Parsed {
  readonly shown: string;
  readonly root: Node;
  readonly leftOut: readonly Span[];
}

/** How many repairs are tried on one text. Together they get the time of one parse. */
export const MAX_REPAIRS = 8;

/** The spans that the parser could not read, and an empty one for each block that it closed itself. */
const errorsIn = (root: Node): Span[] =>
  root
    .descendantsOfType(["ERROR", "}"])
    .flatMap(({ type, startIndex: start, endIndex: end }) => (type === "ERROR" || start === end ? { start, end } : []));

/** A made-up brace may hide a misreading of any length. */
export const damageOf = (root: Node): number =>
  root.treeHasError ? 1 + sum(errorsIn(root).map(({ start, end }) => end - start || root.endIndex)) : 0;

/** Keeps each repair that at least halves the damage. */
export function repaired(shown: string, root: Node, parse: (text: string) => Node | undefined): Parsed {
  let [best, damage, tries]: [Parsed, number, number] = [{ shown, root, leftOut: [] }, damageOf(root), 0];
  if (damage === 0) return best;
  const errors = errorsIn(root);
  const isNearError = ({ start, end }: Span): boolean =>
    errors.length === 0 || errors.some((error) => error.start <= end && start <= error.end);
  for (const { apply, spans } of repairsOf(shown, isNearError)) {
    const text = apply(best.shown);
    const tried = parse(text);
    if (!tried) break;
    const left = damageOf(tried);
    if (left <= damage / 2) [best, damage] = [{ shown: text, root: tried, leftOut: [...best.leftOut, ...spans] }, left];
    if (damage === 0 || ++tries === MAX_REPAIRS) break;
  }
  return best;
}
