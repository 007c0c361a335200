// Turns a ranking into `locate`'s result.
import { rounded, tally } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { Query } from "../../query/query.js";
import { demotionOf, type Demotions } from "../../rank/demotions.js";
import type { Hit, Ranking } from "../../rank/ranker.js";
import { roundedParts, totalOf } from "../../rank/score.js";
import { snippetOf } from "../../rank/snippet.js";
import { statisticsOf } from "../../rank/statistics.js";
import { whyOf } from "../../rank/why.js";
import type { CallContext } from "../context.js";
import { search, type SearchInput } from "./search.js";

export interface LocateInput extends SearchInput {
  readonly explain?: boolean;
}

const MAX_LABEL_LENGTH = 60;
const MAX_LISTED_PATHS = 40;

/** Drops the outermost headings of a long label. */
export function shortLabel(label: string): string | undefined {
  const headings = label.split(" > ");
  while (headings.length > 1 && headings.join(" > ").length > MAX_LABEL_LENGTH) headings.shift();
  return headings.join(" > ") || undefined;
}

function toHit(hit: Hit, query: Query, demotions: Demotions, { retriever, explain }: LocateInput) {
  const { file, place, matcher } = hit;
  const { line, range, snippet } = snippetOf(hit, query);
  // Fused scores are small, and close together.
  const scale = retriever === "fused" ? 100_000 : 1_000;
  const round = (points: number): number => Math.round(points * scale) / scale;
  return {
    path: file.path,
    line,
    range,
    within: shortLabel(place.label),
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
  const { snapshot, query, ranking, demotions, suggestions, notes } = await search(input, context);
  const hits = ranking.hits.map((hit) => toHit(hit, query, demotions, input));
  const { matchedCount, unsearched } = ranking;
  const { kinds, documentLanguages } = statisticsOf(snapshot);
  return {
    strategy: input.retriever,
    hits,
    resultCount: hits.length,
    matchedCount,
    hasMore: matchedCount > hits.length || unsearched > 0,
    truncated: snapshot.partial !== undefined,
    diagnostics: {
      notes,
      suggestions,
      fit: rounded(ranking.fit),
      queryLanguage: query.language,
      documentLanguages,
      rankedFiles: snapshot.files.length,
      fileKinds: kinds,
      ...skippedIn(snapshot),
      cutPaths: cutPathsOf(ranking),
    },
  };
}
