// What the three tag tools answer.
import { groupBy, present } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { positionsIn, wholeWordOffsets } from "../../syntax/positions.js";
import { excerptAround } from "../../text/excerpt.js";
import { clip, plural } from "../../text/lines.js";
import { unreadNotes } from "../../workspace/unread.js";
import { isSource } from "../language-filter.js";
import { globMatcher } from "../../workspace/glob.js";
import { findClosest, suggest, toClosestName } from "../definitions/closest-names.js";
import { findDefinitions } from "../definitions/definitions.js";
import { kindOf, readForeignTags, type ForeignTags } from "./foreign-tags.js";
import { excerptOf, candidateFiles } from "../definitions/candidates.js";
import { looseName, termOf, type NameQuery } from "../definitions/name-query.js";
import { ParseBudget } from "../definitions/parse-budget.js";
import { readTagSettings } from "./tag-settings.js";
import { currentLineOf } from "./tags-file.js";

export interface TagSearch {
  readonly query: string;
  readonly exact?: boolean;
  readonly kind?: string;
  /** The start of a path from the root. */
  readonly prefix: string;
  readonly limit: number;
}

function matchForeign(
  files: Snapshot,
  foreign: ForeignTags,
  name: NameQuery,
  accepts: (path: string, kind: string) => boolean,
) {
  const matches = foreign.tags.flatMap((tag) => {
    const distance = name.distanceTo({ name: tag.name, qualifiedName: tag.name }, tag.file);
    const path = distance === undefined ? undefined : foreign.pathOf(tag);
    return distance !== undefined && path !== undefined && accepts(path, kindOf(tag)) ? [{ tag, path, distance }] : [];
  });
  return [...groupBy(matches, ({ path }) => path)].flatMap(([path, inFile]) => {
    const lines = files.workspace.tryReadText(path)?.split("\n") ?? [];
    return inFile.flatMap(({ tag, distance }) => {
      const line = currentLineOf(tag, lines);
      return line === undefined ? [] : [{ name: tag.name, kind: kindOf(tag), path, line, distance }];
    });
  });
}

export async function findTags(files: Snapshot, { query, exact, kind, prefix, limit }: TagSearch, signal: AbortSignal) {
  const settings = readTagSettings();
  const name = looseName(query, !exact);
  const acceptsFile = ({ path }: { path: string }): boolean => path.startsWith(prefix) && !settings.isExcluded(path);
  const acceptsKind = (each: string): boolean => kind === undefined || each === kind;
  const { found, gaps } = await findDefinitions(files, { name, limit, signal, acceptsFile, acceptsKind });
  const foreign = readForeignTags(files, settings);
  const all = [
    ...found.map(({ file: { path }, symbol: { name, kind, line }, distance }) => ({
      name,
      kind,
      path,
      line,
      distance,
    })),
    ...matchForeign(files, foreign, name, (path, each) => acceptsFile({ path }) && acceptsKind(each)),
  ].sort((a, b) => a.distance - b.distance);
  const closest = all.length > 0 ? [] : (await findClosest(files, query, { signal, acceptsFile })).map(toClosestName);
  return {
    items: all.slice(0, limit).map(({ name, kind, path, line }) => ({ name, kind, path, line })),
    total: all.length,
    notes: present([
      all.length === 0 && `No symbols found for "${clip(query, 80)}".${suggest(closest)}`,
      ...gaps,
      ...unreadNotes(files, {
        text: query.trim(),
        isEmpty: all.length === 0,
        concerns: (path) => isSource(path) && acceptsFile({ path }),
      }),
      foreign.warning,
    ]),
  };
}

export interface WordSearch {
  readonly symbol: string;
  readonly glob?: string;
  readonly limit: number;
}

/** Every line that holds the word, by path. Nothing is parsed, so comments, strings and definitions count too. */
export async function findWord(files: Snapshot, { symbol, glob, limit }: WordSearch, signal: AbortSignal) {
  const settings = readTagSettings();
  const word = symbol.trim().normalize();
  const matchesGlob = glob === undefined ? undefined : globMatcher(glob);
  const isWanted = (path: string): boolean => !settings.isExcluded(path) && (matchesGlob?.(path) ?? true);
  const candidates = candidateFiles(files, { term: termOf(word), isPartial: false }).filter(({ file }) =>
    isWanted(file.path),
  );
  const budget = new ParseBudget(signal);
  const items: { path: string; line: number; snippet: string }[] = [];
  let total = 0;
  let looked = 0;
  for (const candidate of candidates) {
    if (!(await budget.allowsMore(items.length >= limit ? "enough" : "nothing"))) break;
    looked++;
    const { text, firstLine } = excerptOf(files, candidate);
    budget.scanned(text);
    const offsets = wholeWordOffsets(text, word);
    if (offsets.length === 0) continue;
    const byLine = groupBy(offsets.map(positionsIn(text)), ({ line }) => line);
    total += byLine.size;
    const lines = text.split("\n");
    for (const [line, [first]] of [...byLine].slice(0, limit - items.length)) {
      items.push({
        path: candidate.file.path,
        line: firstLine + line - 1,
        snippet: excerptAround(lines[line - 1]!, first!.column),
      });
    }
  }
  const unread = candidates.length - looked;
  const notes = present([
    total === 0 && `No references found for "${clip(word, 80)}".`,
    unread > 0 && `${plural(unread, "more file")} may hold it. Narrow the search with glob.`,
    files.partial,
    ...unreadNotes(files, { name: word, isEmpty: total === 0, concerns: isWanted }),
  ]);
  return { items, total, notes };
}

export function describeTagIndex(files: Snapshot) {
  const settings = readTagSettings();
  const foreign = readForeignTags(files, settings);
  const { excludedFolders, excludedFiles } = settings;
  return {
    fileCount: files.files.filter(({ path }) => !settings.isExcluded(path)).length,
    /** The number of tags in `CTAGS_FILE` for languages that are not parsed. */
    foreignTagCount: foreign.tags.length,
    excludedFolders,
    excludedFiles,
    notes: present([files.partial, foreign.warning]),
  };
}

/** A folder stands for what it holds; anything that is not there is the start of a path, such as `src/ord`. */
export function prefixOf(scope: string | undefined, { files, workspace }: Snapshot): string {
  if (scope === undefined) return "";
  const start = scope.replaceAll("\\", "/").replace(/^\.(?:\/|$)/, "");
  const starting = files.filter(({ path }) => path.startsWith(start));
  if (starting.length > 0 && starting.every(({ path }) => path[start.length] !== "/")) return start;
  const { path, type } = workspace.resolve(scope);
  return type === "directory" && path !== "" ? `${path}/` : path;
}
