// `read-range` works out a range from numbers or from a name in the file's `FileParts`, reads as much as `line-
// budget.ts` allows, and on request adds the `HistoryItem`s of those lines.
import { NavigatorError } from "../../errors.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { clip, plural, splitLines, type LineRange } from "../../text/lines.js";
import type { Workspace } from "../../workspace/workspace.js";
import { hasFirmParts, holds, partsOfFile, type FileParts } from "../outline/file-parts.js";
import type { Section } from "../outline/sections.js";
import { READ_BUDGET_BYTES, sliceLines } from "./line-budget.js";
import { sectionsNamed, symbolsNamed } from "./named-parts.js";

interface ReadInput {
  readonly path: string;
  readonly start?: number;
  readonly end?: number;
  readonly widen: number;
  readonly symbol?: string;
  readonly heading?: string;
  readonly column?: number;
  readonly history?: boolean;
}

const WIDEN_STEP = 20;
/** Lines read when only `start` is given. */
const DEFAULT_SPAN = 40;
const MAX_FRONTMATTER_BYTES = 1_200;
const MAX_LISTED_NAMESAKES = 8;

const invalid = (message: string): NavigatorError => new NavigatorError("INVALID_INPUT", message);

/** Takes the heading out of `PATH#ANCHOR`, or the symbol out of `PATH::NAME`, unless a file has that very name. */
function withoutName(input: ReadInput, workspace: Workspace): ReadInput {
  const [, path, heading, symbol] = /^(.+?\.\w+)(?:#([^/#]+)|::([^/]+))$/s.exec(input.path) ?? [];
  if (path === undefined || workspace.tryReadText(input.path) !== undefined) return input;
  return { ...input, path, heading: input.heading ?? heading, symbol: input.symbol ?? symbol };
}

/** Takes the range out of `PATH:START-END`, `PATH:LINE` or a link's `PATH#L3-L9`, unless a file has that very name. */
function withoutSuffix(input: ReadInput, workspace: Workspace): ReadInput {
  const [, path, start, end] = /^(.+?)(?::|#L)(\d+)(?:-L?(\d+)|:\d+)?$/s.exec(input.path) ?? [];
  if (path === undefined || workspace.tryReadText(input.path) !== undefined) return input;
  if (input.start !== undefined || input.end !== undefined)
    throw invalid("The range is given twice. Drop it from the path.");
  if (Number(start) < 1) throw invalid("Lines count from 1. Start at 1 or later.");
  return { ...input, path, start: Number(start), end: end === undefined ? undefined : Number(end) };
}

function numberedRange(input: ReadInput, total: number, notes: string[]): LineRange {
  const { start = 1, end } = input;
  if (end !== undefined && end < start) throw invalid(`end (${end}) is before start (${start}). Swap them.`);
  if (start > Math.max(1, total))
    throw invalid(`${input.path} has ${plural(total, "line")}, so line ${start} is past its end. Start earlier.`);
  if (end !== undefined && end > total) notes.push(`The file ends at line ${total}.`);
  return { start, end: Math.min(total, end ?? (input.start === undefined ? total : start + DEFAULT_SPAN - 1)) };
}

/** The first of several namesakes, run together with the overloads that follow it directly. */
function namedRange(found: readonly (CodeSymbol | Section)[], lines: readonly string[], notes: string[]): LineRange {
  let range = found[0]!.range;
  for (const { range: next } of found.filter((each) => "kind" in each)) {
    const isAdjacent = next.start > range.end && lines.slice(range.end, next.start - 1).every((line) => !line.trim());
    if (isAdjacent) range = { start: range.start, end: next.end };
  }
  const others = found
    .filter((other) => !holds(range, other.range))
    .map(
      (other) =>
        `${other.range.start}-${other.range.end} (${clip("kind" in other ? other.qualifiedName : other.text, 60)})`,
    );
  if (others.length > 0)
    notes.push(`${others.length} more of that name, at lines ${others.slice(0, MAX_LISTED_NAMESAKES).join(", ")}.`);
  return range;
}

/** How far `range` may grow: to the ends of the sections that its own ends lie in, or of the definition around it. */
function boundsOf(range: LineRange, { sections, symbols, frontmatterLines }: FileParts, total: number): LineRange {
  const around = symbols.findLast(
    (symbol) => !symbol.local && holds(symbol.range, range) && !holds(range, symbol.range),
  );
  if (around) return around.range;
  const opening = sections.findLast((section) => section.range.start <= range.start);
  const closing = sections.find(
    (section) => section.range.start > range.end && section.level <= (opening?.level ?? Infinity),
  );
  return {
    start: opening?.range.start ?? Math.min(range.start, frontmatterLines + 1),
    end: closing ? closing.range.start - 1 : total,
  };
}

function widened(range: LineRange, bounds: LineRange, steps: number): LineRange {
  const lines = steps * WIDEN_STEP;
  return { start: Math.max(bounds.start, range.start - lines), end: Math.min(bounds.end, range.end + lines) };
}

/** Null when the block cannot be read. */
async function readFrontmatter(text: string, notes: string[]): Promise<Readonly<Record<string, unknown>> | null> {
  const { data = null, problem } = (await import("../../text/frontmatter-fields.js")).parseFrontmatter(text) ?? {};
  if (problem) notes.push(problem);
  if (data === null || Buffer.byteLength(JSON.stringify(data)) <= MAX_FRONTMATTER_BYTES) return data;
  let room = MAX_FRONTMATTER_BYTES;
  const fitting = Object.entries(data).filter((entry) => {
    const size = Buffer.byteLength(JSON.stringify(entry));
    return size <= room && (room -= size) >= 0;
  });
  notes.push("Long frontmatter fields are left out. Read its own lines for them.");
  return Object.fromEntries(fitting);
}

export async function readLines(given: ReadInput, workspace: Workspace) {
  const input = withoutName(withoutSuffix(given, workspace), workspace);
  const { symbol, heading, widen } = input;
  if ([input.start ?? input.end, symbol, heading].filter((choice) => choice !== undefined).length > 1)
    throw invalid("Give only one of a line range, symbol and heading.");
  const { path } = workspace.resolveFile(input.path);
  const source = workspace.readText(input.path);
  const lines = splitLines(source);
  const parts = await partsOfFile(path, source, (symbol ?? heading) !== undefined || (widen > 0 && hasFirmParts(path)));
  const notes: string[] = [];

  // A document's definitions are its sections.
  const title = heading ?? (parts.sections.length > 0 ? symbol : undefined);
  const named = title ? sectionsNamed(parts, title, path) : symbol ? symbolsNamed(parts, symbol, path) : undefined;
  const asked = named ? namedRange(named, lines, notes) : numberedRange(input, lines.length, notes);
  const wide = widened(asked, boundsOf(asked, parts, lines.length), widen);
  // A range that lies wholly in the frontmatter can only mean its lines.
  const start = wide.end > parts.frontmatterLines ? Math.max(wide.start, parts.frontmatterLines + 1) : wide.start;
  const { range, text, next } = sliceLines(lines, { start, end: wide.end }, input.column);
  if (next) {
    const onward = next.column
      ? `start ${next.start}, end ${next.end} and column ${next.column}`
      : `start ${next.start} and end ${next.end}`;
    notes.push(`Cut at ${plural(READ_BUDGET_BYTES, "byte")}. Go on with ${onward}.`);
  }
  const history = input.history
    ? (await import("./history.js")).historyOf(workspace, path, { start, end: wide.end }, notes)
    : undefined;
  const first = Math.max(start, asked.start);
  const section = parts.sections.findLast((each) => holds(each.range, { start: first, end: first }));
  // Overloads are read together, and no one of them holds that range.
  const definition =
    parts.symbols.find((each) => each === named?.[0] && !each.local) ??
    parts.symbols.findLast((each) => !each.local && holds(each.range, asked));
  return {
    path,
    range,
    heading: section ? { line: section.line, level: section.level, text: clip(section.text) } : null,
    symbol: definition && clip(definition.qualifiedName),
    lineCount: range.end - range.start + 1,
    totalLines: lines.length,
    truncated: next !== undefined,
    next,
    frontmatter: parts.frontmatterLines > 0 ? await readFrontmatter(source, notes) : null,
    text,
    history,
    notes,
  };
}
