// A `TextPattern` is searched in two steps: ripgrep rules files out by plain text, and then matches the decoded, masked
// text of the rest. `grep` turns the `FileMatches` into the data of `code.search_text`.
import { groupBy, sum } from "../../collections.js";
import { languageIdOf } from "../../languages/catalog.js";
import type { LanguageId } from "../../workspace/file-set.js";
import { plural, sliceWhole, splitLines } from "../../text/lines.js";
import type { Listing } from "../../workspace/listing.js";
import { isInScope } from "../../workspace/paths.js";
import type { Workspace } from "../../workspace/workspace.js";
import { unreadNotes } from "../../workspace/unread.js";
import { isInLanguages } from "../language-filter.js";
import { excerptAround } from "../../text/excerpt.js";
import { globMatcher } from "../../workspace/glob.js";
import { searchText, spansIn, type ColumnSpan, type FileMatches, type TextPattern } from "./search-text.js";

const TOP_FILES = 5;
const MAX_SPANS_IN_A_LINE = 20;
const CONTEXT_LINE_LENGTH = 200;

export interface GrepRequest extends TextPattern {
  readonly path?: string;
  readonly include?: string;
  readonly languages?: readonly LanguageId[];
  readonly context: number;
  readonly limit: number;
}

export interface MatchedLine {
  readonly line: number;
  readonly spans: readonly ColumnSpan[];
  readonly snippet: string;
  readonly before?: readonly string[];
  readonly after?: readonly string[];
}

export interface MatchedFile {
  readonly path: string;
  readonly language: LanguageId | null;
  /** Matching lines in the whole file, shown or not. */
  readonly matchCount: number;
}

const describeFile = ({ path, lines }: FileMatches): MatchedFile => ({
  path,
  language: languageIdOf(path) ?? null,
  matchCount: lines.length,
});

function firstLines(workspace: Workspace, files: readonly FileMatches[], { limit, context }: GrepRequest) {
  const shown: { file: FileMatches; line: number; text: string; before?: string[]; after?: string[] }[] = [];
  for (const file of files) {
    if (shown.length === limit) break;
    const texts = splitLines(workspace.tryReadText(file.path) ?? "");
    const slice = (start: number, end: number): string[] =>
      texts.slice(Math.max(0, start), end).map((text) => sliceWhole(text, CONTEXT_LINE_LENGTH));
    for (const line of file.lines.slice(0, limit - shown.length)) {
      const around = context > 0 && { before: slice(line - 1 - context, line - 1), after: slice(line, line + context) };
      shown.push({ file, line, text: texts[line - 1] ?? "", ...around });
    }
  }
  return shown;
}

/** A sentence about the option with which an empty search would have found something, if there is one. */
async function looserSearch(
  workspace: Workspace,
  paths: readonly string[],
  pattern: TextPattern,
  signal: AbortSignal,
): Promise<string> {
  if (!pattern.regex && /\\[\w(.[]|\.[*+]|\w\|\w|^\^|\[\w-\w/.test(pattern.query))
    return " The query was read as plain text: set regex if it is a pattern.";
  if (pattern.ignoreCase || pattern.regex) return "";
  const { files } = await searchText(workspace, paths, { ...pattern, ignoreCase: true }, signal);
  return files.length > 0 ? ` With ignore_case, it is in ${plural(files.length, "file")}.` : "";
}

export async function grep(workspace: Workspace, listing: Listing, request: GrepRequest, signal: AbortSignal) {
  const { path: scope, type } = workspace.resolve(request.path ?? "");
  const isIncluded = request.include ? globMatcher(request.include, scope) : () => true;
  const concerns = (path: string): boolean => isIncluded(path) && isInLanguages(path, request.languages);
  // A file that is asked for by name is searched even if it is ignored, as ripgrep does.
  const inScope =
    type === "file" ? [scope] : listing.files.map((file) => file.path).filter((path) => isInScope(path, scope));
  const paths = inScope.filter(concerns);
  const { files, unsearched } = await searchText(workspace, paths, request, signal);

  const shown = firstLines(workspace, files, request);
  const spans = await spansIn(
    shown.map((row) => row.text),
    request,
    signal,
  );
  const rows = shown.map(({ file, line, text, ...around }, at) => {
    const found = spans[at]?.slice(0, MAX_SPANS_IN_A_LINE) ?? [];
    const match: MatchedLine = { line, spans: found, snippet: excerptAround(text, found[0]?.colInit ?? 1), ...around };
    return { file, match };
  });
  const items = [...groupBy(rows, (row) => row.file)].map(([file, lines]) => ({
    ...describeFile(file),
    matches: lines.map((row) => row.match),
  }));
  const totalMatchCount = sum(files.map((file) => file.lines.length));
  const hint =
    files.length === 0 && unsearched.length === 0 ? await looserSearch(workspace, paths, request, signal) : "";
  const isEmpty = files.length === 0;
  const text = request.regex || request.ignoreCase ? undefined : request.query;
  // Settings are named in capitals, and a withheld file is where they are often set.
  const concernsSecrets = isEmpty || /^[A-Z][A-Z\d]*_[A-Z\d_]+=?$/.test(request.query);
  const question = { scopes: [scope], concerns, text, isEmpty, concernsSecrets };
  return {
    resolvedPath: scope || ".",
    summary:
      paths.length === 0
        ? "No file was searched: the path holds only ignored files, or the filters leave none."
        : `${plural(totalMatchCount, "matching line")} in ${files.length} of ${plural(paths.length, "file")}.${hint}`,
    data: {
      fileCount: items.length,
      matchCount: shown.length,
      totalFileCount: files.length,
      totalMatchCount,
      topFiles: files
        .toSorted((a, b) => b.lines.length - a.lines.length)
        .slice(0, TOP_FILES)
        .map(describeFile),
      items,
    },
    counts: { returnedCount: shown.length, totalMatched: totalMatchCount },
    cuts: [
      shown.length < totalMatchCount &&
        `Showing the first ${shown.length} lines. Narrow path or include, or raise limit.`,
      spans.some((found) => found.length > MAX_SPANS_IN_A_LINE) &&
        `A line lists only its first ${MAX_SPANS_IN_A_LINE} spans.`,
      unsearched.length > 0 &&
        `Did not search ${plural(unsearched.length, "unreadable or very large file")}, such as ${unsearched[0]}.`,
      ...(type === "file" ? [] : unreadNotes({ workspace, listing }, question)),
    ],
  };
}
