// Line search in linear time. ripgrep first rules files out by plain text; it then matches the pattern against what
// `Workspace` reads from the rest. So the pattern only ever meets decoded, masked text, and cannot probe a secret.
// Accents are composed on both sides, so that either form matches the other.
import { present } from "../../collections.js";
import { NavigatorError } from "../../errors.js";
import { clip, countNewlines, splitLines } from "../../text/lines.js";
import type { Workspace } from "../../workspace/workspace.js";
import { filesThatMayHold } from "./candidates.js";
import { requiredTexts } from "./required-text.js";
import { runRipgrep } from "./ripgrep.js";

const BATCH_CHARACTERS = 8_000_000;

export interface TextPattern {
  readonly query: string;
  readonly regex?: boolean;
  readonly ignoreCase?: boolean;
}

export interface FileMatches {
  readonly path: string;
  /** Each line with a match, counted from 1. */
  readonly lines: readonly number[];
}

export interface TextMatches {
  /** The files with a match, in the order of the paths given. */
  readonly files: readonly FileMatches[];
  /** Text files that could not be read, or are too large. */
  readonly unsearched: readonly string[];
}

/** Columns count characters from 1, and include both ends. An empty match ends before it starts. */
export interface ColumnSpan {
  readonly colInit: number;
  readonly colEnd: number;
}

async function match(pattern: TextPattern, input: string, args: string[], signal?: AbortSignal): Promise<string> {
  const { query, regex, ignoreCase } = pattern;
  if (/[\0\n]/.test(query)) {
    throw new NavigatorError("INVALID_INPUT", "A pattern cannot hold a line break or NUL. Search for one line of it.");
  }
  const flags = [!regex && "--fixed-strings", ignoreCase && "--ignore-case"];
  const all = [...args, ...present(flags), "--regexp", query.normalize(), "--", "-"];
  const { status, stdout, stderr } = await runRipgrep(all, { input, signal });
  if (status === 0 || status === 1) return stdout;
  if (status !== 2) throw new NavigatorError("TOOL_EXECUTION_FAILED", "ripgrep was stopped. Try a narrower search.");
  const reason = /^error: (.*)/m.exec(stderr)?.[1] ?? stderr.replace(/^rg: /, "").split("\n")[0] ?? "";
  throw new NavigatorError(
    "INVALID_INPUT",
    `Bad regular expression: ${clip(reason)}. Fix it, or turn regex off to search for the text as it is.`,
  );
}

interface LoadedFile {
  readonly path: string;
  /** Ends with a newline. */
  readonly text: string;
}

/** Searches many files as one stream, and hands each line number back to its file. */
async function matchBatch(pattern: TextPattern, batch: LoadedFile[], signal?: AbortSignal): Promise<FileMatches[]> {
  const input = batch.map((file) => file.text).join("");
  const output = await match(pattern, input, ["--line-number", "--max-columns=1"], signal);
  const numbers = splitLines(output).map((row) => parseInt(row, 10));
  let next = 0;
  let linesBefore = 0;
  return batch.flatMap(({ path, text }) => {
    const first = next;
    const offset = linesBefore;
    linesBefore += next < numbers.length ? countNewlines(text) : 0;
    while ((numbers[next] ?? Infinity) <= linesBefore) next++;
    return next > first ? [{ path, lines: numbers.slice(first, next).map((number) => number - offset) }] : [];
  });
}

/** The matching lines of `paths`, which come from the listing. Binary files are passed over. */
export async function searchText(
  workspace: Workspace,
  paths: readonly string[],
  pattern: TextPattern,
  signal?: AbortSignal,
): Promise<TextMatches> {
  // A bad pattern is an error even where there is nothing to search.
  await match(pattern, "", [], signal);
  const texts = requiredTexts(pattern.query.normalize(), pattern.regex ?? false);
  const ignoreCase = pattern.ignoreCase === true || pattern.query.includes("(?");
  const candidates = texts ? await filesThatMayHold(workspace, paths, texts, { ignoreCase, signal }) : paths;

  const found: FileMatches[][] = [];
  const unsearched: string[] = [];
  let batch: LoadedFile[] = [];
  let length = 0;
  for (const [at, path] of candidates.entries()) {
    try {
      const text = workspace.readText(path).normalize();
      if (text) batch.push({ path, text: text.endsWith("\n") ? text : `${text}\n` });
      length += text.length;
    } catch (error) {
      if (!(error instanceof NavigatorError)) throw error;
      if (error.code === "FILE_UNREADABLE" || error.code === "LIMIT_EXCEEDED") unsearched.push(path);
    }
    if (length < BATCH_CHARACTERS && at < candidates.length - 1) continue;
    found.push(await matchBatch(pattern, batch, signal));
    batch = [];
    length = 0;
  }
  return { files: found.flat(), unsearched };
}

function countCharacters(bytes: Buffer, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (((bytes[at] ?? 0) & 0xc0) !== 0x80) count++;
  return count;
}

/** Turns a count of characters at the start of the composed line into the count in the line as it is written. */
function writtenCounts(line: string): (composed: number) => number {
  if (line === line.normalize()) return (count) => count;
  const counts = [0];
  for (const [cluster] of line.matchAll(/[^][\p{M}\u1160-\u11ff]*/gu)) {
    const end = counts.at(-1)! + [...cluster].length;
    counts.push(...Array.from(cluster.normalize(), () => end));
  }
  return (count) => counts[count] ?? count;
}

interface MatchMessage {
  readonly type: string;
  readonly data: { readonly line_number: number; readonly submatches: readonly { start: number; end: number }[] };
}

/** Where the pattern matches in each of `lines`. */
export async function spansIn(
  lines: readonly string[],
  pattern: TextPattern,
  signal?: AbortSignal,
): Promise<ColumnSpan[][]> {
  const spans = lines.map((): ColumnSpan[] => []);
  if (lines.length === 0) return spans;
  const output = await match(pattern, `${lines.join("\n").normalize()}\n`, ["--json"], signal);
  for (const { type, data } of splitLines(output).map((row) => JSON.parse(row) as MatchMessage)) {
    if (type !== "match") continue;
    const line = lines[data.line_number - 1] ?? "";
    const bytes = Buffer.from(line.normalize());
    const written = writtenCounts(line);
    let column = 0;
    let counted = 0;
    spans[data.line_number - 1] = data.submatches.map(({ start, end }) => {
      const colInit = column + countCharacters(bytes, counted, start) + 1;
      column = colInit - 1 + countCharacters(bytes, start, end);
      counted = end;
      return { colInit: written(colInit - 1) + 1, colEnd: written(column) };
    });
  }
  return spans;
}
