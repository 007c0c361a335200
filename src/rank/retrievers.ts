import type { Snapshot } from "../index/snapshot.js";
import type { NaturalLanguage } from "../text/natural-language.js";
import { byPlace } from "./candidates.js";
import { DEMOTION_FACTOR } from "./demotions.js";
import type { Query } from "./query.js";
import { rank, type RankedPassage, type Ranking, type RankRequest } from "./ranker.js";
import { discounted, totalOf, type ScorePart } from "./score.js";
import { statisticsOf } from "./statistics.js";
import { exactTerms, expandedTerms } from "./terms.js";
import { EXACT_WEIGHTS, WEIGHTS, type Weights } from "./weights.js";

export type Retriever = (snapshot: Snapshot, request: RankRequest) => Ranking;

/** Below this share of the documents, only a Spanish query is worth loading the Spanish stemmer for. */
const MIN_SPANISH_SHARE = 0.01;

function languagesFor(snapshot: Snapshot, { language }: Query): NaturalLanguage[] {
  const { declared, detected } = statisticsOf(snapshot).documentLanguages;
  const least = language === "es" ? 0 : (declared.en + detected.en) * MIN_SPANISH_SHARE;
  return declared.es + detected.es > least ? ["en", "es"] : ["en"];
}

/** `weights` is there so that `eval/` can take a signal out. */
export function rankByBm25(snapshot: Snapshot, request: RankRequest, weights: Weights = WEIGHTS): Ranking {
  return rank(
    snapshot,
    request,
    expandedTerms(snapshot, request.query, languagesFor(snapshot, request.query), weights.words),
    weights,
  );
}

const rankExactly: Retriever = (snapshot, request) =>
  rank(snapshot, request, exactTerms(snapshot, request.query), EXACT_WEIGHTS);

const FUSION_CONSTANT = 60;
const FUSION_DEPTH = 40;

/** Reciprocal rank fusion of the other two. */
const rankFused: Retriever = (snapshot, request) => {
  const deep = { ...request, count: FUSION_DEPTH, isDemoted: undefined };
  const arms = { "bm25-rank": rankByBm25(snapshot, deep), "exact-rank": rankExactly(snapshot, deep) };
  const fused = new Map<string, RankedPassage & { parts: ScorePart[] }>();
  for (const [label, { hits }] of Object.entries(arms)) {
    hits.forEach((hit, at) => {
      const key = `${hit.slot}:${hit.place.range.start}`;
      if (!fused.has(key)) fused.set(key, { ...hit, parts: [] });
      fused.get(key)?.parts.push({ label, points: 1 / (FUSION_CONSTANT + at + 1) });
    });
  }
  const hits = [...fused.values()]
    .map((hit) =>
      request.isDemoted?.(hit.file) ? { ...hit, parts: discounted(hit.parts, "demoted", DEMOTION_FACTOR) } : hit,
    )
    .sort((a, b) => totalOf(b.parts) - totalOf(a.parts) || byPlace(a, b));
  return { ...arms["bm25-rank"], hits: hits.slice(0, request.count) };
};

export const RETRIEVERS = { bm25: rankByBm25, exact: rankExactly, fused: rankFused } satisfies Record<
  string,
  Retriever
>;
