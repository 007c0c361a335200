import type { Snapshot } from "../index/snapshot.js";
import type { NaturalLanguage } from "../text/natural-language.js";
import { byPlace } from "./candidates.js";
import { DEMOTION_FACTOR } from "./demotions.js";
import type { Query } from "../query/query.js";
import { rank, type Hit, type Ranking, type RankRequest } from "./ranker.js";
import { discounted, totalOf, type ScorePart } from "./score.js";
import { statisticsOf } from "./statistics.js";
import { exactTerms, expandedTerms, reportTerms, type QueryTerms } from "./terms.js";
import { EXACT_WEIGHTS, REPORT_WEIGHTS, WEIGHTS, type Weights } from "./weights.js";

export type Retriever = (snapshot: Snapshot, request: RankRequest) => Ranking;

/** Below this share of the documents, only a Spanish query is worth loading the Spanish stemmer for. */
const MIN_SPANISH_SHARE = 0.01;

function languagesFor(snapshot: Snapshot, { language }: Query): NaturalLanguage[] {
  const { declared, detected } = statisticsOf(snapshot).documentLanguages;
  const least = language === "es" ? 0 : (declared.en + detected.en) * MIN_SPANISH_SHARE;
  return declared.es + detected.es > least ? ["en", "es"] : ["en"];
}

export const weightsFor = ({ report }: Query): Weights => (report ? REPORT_WEIGHTS : WEIGHTS);

export function bm25Terms(snapshot: Snapshot, query: Query, { words }: Weights): QueryTerms {
  const languages = languagesFor(snapshot, query);
  return {
    title: expandedTerms(snapshot, query, languages, words),
    report: query.report ? reportTerms(snapshot, query.report, query.language, languages, words) : [],
  };
}

/** `weights` is there so that `eval/` can try others. */
export const rankByBm25 = (snapshot: Snapshot, request: RankRequest, weights = weightsFor(request.query)): Ranking =>
  rank(snapshot, request, bm25Terms(snapshot, request.query, weights), weights);

const rankExactly: Retriever = (snapshot, request) => {
  const { title, report, language } = request.query;
  const terms = {
    title: exactTerms(snapshot, title),
    report: report ? reportTerms(snapshot, report, language, [], EXACT_WEIGHTS.words) : [],
  };
  return rank(snapshot, request, terms, EXACT_WEIGHTS);
};

const FUSION_CONSTANT = 60;
const FUSION_DEPTH = 40;

/** Reciprocal rank fusion of the other two. */
const rankFused: Retriever = (snapshot, request) => {
  const deep = { ...request, count: FUSION_DEPTH, isDemoted: undefined };
  const arms = { "bm25-rank": rankByBm25(snapshot, deep), "exact-rank": rankExactly(snapshot, deep) };
  const fused = new Map<string, Hit & { parts: ScorePart[] }>();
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
