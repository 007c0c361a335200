// Chooses files from the index, then their best passages, then reads the best of those to settle the order.
import { sum } from "../collections.js";
import type { SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { byPlace, candidatesIn, type Candidate, type Search } from "./candidates.js";
import type { DiscountRequest } from "./discounts.js";
import { gatherEvidence, type Evidence } from "./evidence.js";
import { FileScores } from "./file-scores.js";
import { Matcher } from "./matches.js";
import { pathMatches } from "./path-matches.js";
import { Phrase, searchPhrases, type PhraseSearch } from "./phrases.js";
import { scoreOf, partsOf, type ScorePart } from "./score.js";
import { statisticsOf } from "./statistics.js";
import type { QueryTerm } from "./terms.js";
import { readCandidates, type ReadCandidate } from "./text-signals.js";
import type { DiscountName, Weights } from "./weights.js";

export interface RankRequest extends DiscountRequest {
  /** How many hits. */
  readonly count: number;
  readonly accepts?: (file: SegmentFile) => boolean;
}

export interface RankedPassage extends ReadCandidate {
  readonly parts: readonly ScorePart[];
  readonly matcher: Matcher;
}

export interface Ranking {
  readonly hits: readonly RankedPassage[];
  /** Passages that hold a word of the query, or its phrases. */
  readonly matchedCount: number;
  /** Files that hold a phrase's words but were not searched for it. */
  readonly unsearched: number;
  /** The files that were considered, best first. */
  readonly files: readonly SegmentFile[];
}

/** How many files go on to the second stage, and passages to the third. Prose leans more on the later signals. */
const KEPT = { code: 20, prose: 32 };
const CODE_PASSAGES = 3;
const NOT_SEARCHED: PhraseSearch = { found: new Map(), unsearched: 0 };

interface Placed<C extends Candidate> {
  readonly candidate: C;
  score: number;
  /** How many better ones its file has. */
  earlier: number;
}

const repeatOf = ({ isProse }: Candidate): DiscountName => (isProse ? "repeat-prose" : "repeat-code");
const byScore = (a: Placed<Candidate>, b: Placed<Candidate>): number =>
  b.score - a.score || byPlace(a.candidate, b.candidate);

/** The `count` best, each discounted for the better ones from its file. */
function select<C extends Candidate>(candidates: readonly C[], count: number, weights: Weights): Placed<C>[] {
  const placed = candidates.map((candidate) => ({ candidate, score: scoreOf(candidate, weights), earlier: 0 }));
  const seen = new Map<number, number>();
  for (const each of placed.sort(byScore)) {
    seen.set(each.candidate.slot, (each.earlier = seen.get(each.candidate.slot) ?? 0) + 1);
    each.score *= (weights.discounts[repeatOf(each.candidate)] ?? 1) ** each.earlier;
  }
  return placed.sort(byScore).slice(0, count);
}

/** Repeats cost less here than in the final order, so that a file's second passage gets its chance to be the first. */
function shortlist(candidates: readonly Candidate[], count: number, weights: Weights): Candidate[] {
  const lenient = { ...weights, discounts: { ...weights.discounts, "repeat-code": 0.85 } };
  return select(candidates, count, lenient).map(({ candidate }) => candidate);
}

function explained({ candidate, earlier }: Placed<ReadCandidate>, matcher: Matcher, weights: Weights): RankedPassage {
  const hit = { ...candidate, discounts: { ...candidate.discounts, [repeatOf(candidate)]: earlier } };
  return { ...hit, matcher, parts: partsOf(hit, weights) };
}

/** Searches the files that hold every word of `texts`, best first, for the texts as written. */
function findWritten(
  { snapshot, fileScores }: Search,
  texts: readonly string[],
  { accepts }: RankRequest,
  wanted: number,
  weights: Weights,
): PhraseSearch {
  const holding = new Set(accepted(snapshot, Int32Array.from(snapshot.slotsWithWords(texts.join(" "))), accepts));
  const ordered = new Set([...fileScores.best(Infinity, weights).filter((slot) => holding.has(slot)), ...holding]);
  return searchPhrases(
    snapshot,
    texts.map((text) => new Phrase(text)),
    [...ordered],
    wanted,
  );
}

const accepted = ({ files }: Snapshot, slots: Int32Array, accepts: RankRequest["accepts"]): Int32Array =>
  accepts ? slots.filter((slot) => accepts(files[slot]!)) : slots;

/** A file that matches by its name alone counts once. */
function countMatches({ matchedPassages }: Evidence, slots: Int32Array): number {
  let count = 0;
  for (let at = 0; at < slots.length; at++) count += matchedPassages[slots[at]!]! || 1;
  return count;
}

export function rank(snapshot: Snapshot, request: RankRequest, terms: readonly QueryTerm[], weights: Weights): Ranking {
  const { query, count, accepts } = request;
  const evidence = gatherEvidence(snapshot, terms);
  const pathSlots = pathMatches(snapshot, query, evidence);
  const matched = pathSlots?.length
    ? Int32Array.from(new Set([...evidence.slots, ...pathSlots])).sort()
    : evidence.slots;
  const slots = accepted(snapshot, matched, accepts);
  const matcher = new Matcher(query, terms, evidence.rarities);
  const fileScores = new FileScores(snapshot, request, evidence, slots, pathSlots);
  const search = { snapshot, query, evidence, matcher, fileScores };

  const { isProse } = statisticsOf(snapshot);
  const fileCount = Math.max(KEPT.prose, count * 2);
  const isKept = (slot: number, at: number): boolean => isProse[slot] === 1 || at < Math.max(KEPT.code, count * 2);
  const isRequired = query.phrases.length > 0;
  const texts = isRequired ? query.phrases : query.verbatim;
  const written = texts.length > 0 ? findWritten(search, texts, request, fileCount, weights) : NOT_SEARCHED;
  const chosen = [
    ...new Set([...written.found.keys(), ...(isRequired ? [] : fileScores.best(fileCount, weights).filter(isKept))]),
  ];

  const candidates = chosen.flatMap((slot) => {
    // With files to spare, a source file is seldom shown twice.
    const isOneOfMany = snapshot.files[slot]!.kind !== "docs" && chosen.length >= count;
    return candidatesIn(search, slot, isOneOfMany ? CODE_PASSAGES : count, written.found.get(slot));
  });
  const read = readCandidates(
    search,
    shortlist(candidates, fileCount, weights).filter(({ slot }, at) => isKept(slot, at)),
  );
  return {
    hits: select(read, count, weights).map((placed) => explained(placed, matcher, weights)),
    matchedCount: isRequired
      ? sum(Array.from(written.found.values(), ({ size }) => size))
      : countMatches(evidence, slots),
    unsearched: isRequired ? written.unsearched : 0,
    files: chosen.map((slot) => snapshot.files[slot]!),
  };
}
