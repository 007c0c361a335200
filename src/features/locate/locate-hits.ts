// Turns a ranking into `locate`'s result.
import { tally } from "../../collections.js";
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { FileKind, LanguageId } from "../../workspace/file-set.js";
import { demotionOf, type Demotions } from "../../rank/demotions.js";
import { MAX_QUERY_WORDS, parseQuery, type Query } from "../../rank/query.js";
import type { RankedPassage, Ranking } from "../../rank/ranker.js";
import { RETRIEVERS } from "../../rank/retrievers.js";
import { roundedParts, totalOf } from "../../rank/score.js";
import { snippetOf } from "../../rank/snippet.js";
import { closeSpellings, isIndexed } from "../../rank/spellings.js";
import { statisticsOf } from "../../rank/statistics.js";
import { whyOf } from "../../rank/why.js";
import { clip, plural } from "../../text/lines.js";
import type { NaturalLanguage } from "../../text/natural-language.js";
import type { SkipReason } from "../../workspace/listing.js";
import { isInScope } from "../../workspace/paths.js";
import { type Workspace } from "../../workspace/workspace.js";
import type { CallContext } from "../context.js";
import { loadDemotions } from "./demotions-file.js";

export interface LocateInput {
  readonly query: string;
  readonly k: number;
  readonly scope?: readonly string[];
  readonly kind?: FileKind;
  readonly language?: LanguageId;
  readonly lang?: NaturalLanguage;
  readonly retriever: keyof typeof RETRIEVERS;
  readonly demotions?: string;
  readonly explain?: boolean;
}

const MAX_TRAIL_LENGTH = 60;
const MAX_LISTED_PATHS = 40;
const MAX_RESPELLED_WORDS = 4;

function filterFor(
  workspace: Workspace,
  { scope = [], kind, language }: LocateInput,
): ((file: SegmentFile) => boolean) | undefined {
  if (scope.length === 0 && !kind && !language) return undefined;
  const scopes = scope.map((path) => workspace.resolve(path).path);
  return (file) =>
    (!kind || file.kind === kind) &&
    (scopes.length === 0 || scopes.some((each) => isInScope(file.path, each))) &&
    (!language || file.language === language);
}

/** Drops the outermost headings of a long trail. */
function shortTrail(label: string): string | undefined {
  const headings = label.split(" > ");
  while (headings.length > 1 && headings.join(" > ").length > MAX_TRAIL_LENGTH) headings.shift();
  return headings.join(" > ") || undefined;
}

function toHit(hit: RankedPassage, query: Query, demotions: Demotions, { retriever, explain }: LocateInput) {
  const { file, place, matcher } = hit;
  const { line, snippet } = snippetOf(hit, query);
  // Fused scores are small, and close together.
  const scale = retriever === "fused" ? 100_000 : 1_000;
  const round = (points: number): number => Math.round(points * scale) / scale;
  return {
    path: file.path,
    line,
    range: place.range,
    within: shortTrail(place.label),
    snippet,
    score: round(totalOf(hit.parts)),
    retriever,
    why: whyOf(hit, demotionOf(demotions, file.path)),
    parts: explain ? roundedParts(hit.parts, round) : undefined,
    /** The words of the snippet that matched, as written there. */
    matched: [...new Set(matcher.find(snippet).map(({ start, end }) => snippet.slice(start, end)))],
    kind: file.kind,
    lang: file.lang,
    fileBytes: file.size,
  };
}

/** With hits, only a name that no file holds is worth a remark. */
function spellingAdvice(
  snapshot: Snapshot,
  query: Query,
  hasHits: boolean,
): { notes: string[]; suggestions: string[] } {
  const unknown = query.words
    .filter(({ origin, isName }) => origin !== "joined" && (!hasHits || (isName && origin === "whole")))
    .filter(({ text }) => !isIndexed(snapshot, snapshot.lookUp(text)))
    .slice(0, MAX_RESPELLED_WORDS);
  const suggestions = [...new Set(unknown.flatMap(({ text }) => closeSpellings(snapshot, text)))];
  const notes = hasHits ? unknown.map(({ written }) => `No file holds "${written}" as one word.`) : [];
  return { notes, suggestions };
}

function noHitsNote({ files }: Snapshot, query: Query, accepts: ((file: SegmentFile) => boolean) | undefined): string {
  if (files.length === 0)
    return "No hits: the root holds no text files to search. Check the root and its ignore rules.";
  if (accepts && !files.some(accepts))
    return "No hits: no searchable file passes scope, kind and language. Drop one of them.";
  if (query.phrases.length > 0 && query.words.length > 0)
    return "No hits: no passage holds the quoted text. Try it without the quotes.";
  return accepts ? "No hits. Try other words, or drop the filters." : "No hits. Try other words.";
}

function unsearchedNote({ skipped }: Snapshot, reason: SkipReason, cause: string): string | undefined {
  const paths = skipped.filter((each) => each.reason === reason).map(({ path }) => path);
  return paths[0] && `Not searched: ${plural(paths.length, "path")} ${cause}, such as ${clip(paths[0], 80)}.`;
}

function skippedIn({ skipped }: Snapshot) {
  return {
    skipped: Object.fromEntries(tally(skipped.map(({ reason }) => reason)).map(({ name, count }) => [name, count])),
    nestedRepositories: skipped
      .filter(({ reason }) => reason === "nested-repository")
      .slice(0, MAX_LISTED_PATHS)
      .map(({ path }) => path),
  };
}

/** Files that were considered and not shown. */
function cutPathsOf({ files, hits }: Ranking): string[] {
  const shown = new Set(hits.map(({ file }) => file));
  return files
    .filter((file) => !shown.has(file))
    .slice(0, MAX_LISTED_PATHS)
    .map(({ path }) => path);
}

export async function locateHits(input: LocateInput, context: CallContext) {
  const accepts = filterFor(context.workspace(), input);
  const demotions = loadDemotions(input.demotions, context);
  const snapshot = await context.files();
  const query = parseQuery(input.query, input.lang);
  const isDemoted =
    demotions.reasons.size > 0 ? ({ path }: SegmentFile) => demotionOf(demotions, path) !== undefined : undefined;
  const ranking = RETRIEVERS[input.retriever](snapshot, {
    query,
    count: input.k,
    accepts,
    preferredLanguage: input.lang,
    isDemoted,
  });
  const hits = ranking.hits.map((hit) => toHit(hit, query, demotions, input));
  const { matchedCount, unsearched } = ranking;
  const spelling = snapshot.partial ? { notes: [], suggestions: [] } : spellingAdvice(snapshot, query, hits.length > 0);
  const { kinds, documentLanguages } = statisticsOf(snapshot);
  const notes = [
    snapshot.partial,
    hits.length === 0 && !snapshot.partial && noHitsNote(snapshot, query, accepts),
    ...spelling.notes,
    query.isCut && `Only the first ${MAX_QUERY_WORDS} words of the query were used.`,
    unsearched > 0 &&
      `${plural(unsearched, "lower-ranked file")} not searched for the phrase. Narrow the scope, or use grep for all.`,
    unsearchedNote(snapshot, "unreadable", "that could not be read"),
    hits.length === 0 && unsearchedNote(snapshot, "too-large", "over 4 MiB"),
    ...demotions.problems,
    ...snapshot.listing.notes,
  ];
  return {
    strategy: input.retriever,
    hits,
    resultCount: hits.length,
    matchedCount,
    hasMore: matchedCount > hits.length || unsearched > 0,
    truncated: snapshot.partial !== undefined || query.isCut,
    diagnostics: {
      notes: notes.filter((note) => typeof note === "string"),
      suggestions: spelling.suggestions,
      queryLanguage: query.language,
      documentLanguages,
      rankedFiles: snapshot.files.length,
      fileKinds: kinds,
      ...skippedIn(snapshot),
      cutPaths: cutPathsOf(ranking),
    },
  };
}
