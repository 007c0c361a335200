// Chooses files from the index, then their best passages, then reads the best of those to settle the order.
import { sum } from "../collections.js";
import type { SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { byPlace, candidatesIn, type Candidate, type Search } from "./candidates.js";
import type { DiscountRequest } from "./discounts.js";
import { gatherEvidence } from "./evidence.js";
import { FileScores } from "./file-scores.js";
import { Matcher } from "./matches.js";
import { Phrase, searchPhrases, type PhraseSearch } from "./phrases.js";
import { scoreOf, partsOf, type ScorePart } from "./score.js";
import { statisticsOf } from "./statistics.js";
import type { QueryTerm } from "./terms.js";
import { readCandidates, type ReadCandidate } from "./text-signals.js";
import type { Weights } from "./weights.js";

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

/** The `count` best, each discounted for the better ones from its file. */
function select<C extends Candidate>(candidates: readonly C[], count: number, weights: Weights): C[] {
  const inOrder = (list: readonly C[]): C[] =>
    list
      .map((candidate) => ({ candidate, score: scoreOf(candidate, weights) }))
      .sort((a, b) => b.score - a.score || byPlace(a.candidate, b.candidate))
      .map(({ candidate }) => candidate);
  const seen = new Map<number, number>();
  const repeated = inOrder(candidates).map((candidate) => {
    const earlier = seen.get(candidate.slot) ?? 0;
    seen.set(candidate.slot, earlier + 1);
    return {
      ...candidate,
      discounts: { ...candidate.discounts, [candidate.isProse ? "repeat-prose" : "repeat-code"]: earlier },
    };
  });
  return inOrder(repeated).slice(0, count);
}

/** Repeats cost less here than in the final order, so that a file's second passage gets its chance to be the first. */
function shortlist(candidates: readonly Candidate[], count: number, weights: Weights): Candidate[] {
  const lenient = { ...weights, discounts: { ...weights.discounts, "repeat-code": 0.85 } };
  return select(candidates, count, lenient).map((each) => ({
    ...each,
    discounts: { ...each.discounts, "repeat-code": 0, "repeat-prose": 0 },
  }));
}

/** Searches the files that hold every word of `texts`, best first, for the texts as written. */
function findWritten(
  { snapshot, fileScores }: Search,
  texts: readonly string[],
  { accepts }: RankRequest,
  wanted: number,
  weights: Weights,
): PhraseSearch {
  const holding = new Set(accepted(snapshot, snapshot.slotsWithWords(texts.join(" ")), accepts));
  const ordered = new Set([...fileScores.best(Infinity, weights).filter((slot) => holding.has(slot)), ...holding]);
  return searchPhrases(
    snapshot,
    texts.map((text) => new Phrase(text)),
    [...ordered],
    wanted,
  );
}

const accepted = ({ files }: Snapshot, slots: readonly number[], accepts: RankRequest["accepts"]): readonly number[] =>
  accepts ? slots.filter((slot) => accepts(files[slot]!)) : slots;

export function rank(snapshot: Snapshot, request: RankRequest, terms: readonly QueryTerm[], weights: Weights): Ranking {
  const { query, count, accepts } = request;
  const evidence = gatherEvidence(snapshot, terms);
  const slots = accepted(snapshot, evidence.slots, accepts);
  const matcher = new Matcher(query, terms, evidence.rarities);
  const search = { snapshot, query, evidence, matcher, fileScores: new FileScores(snapshot, request, evidence, slots) };

  const { isProse } = statisticsOf(snapshot);
  const fileCount = Math.max(KEPT.prose, count * 2);
  const isKept = (slot: number, at: number): boolean => isProse[slot] === 1 || at < Math.max(KEPT.code, count * 2);
  const isRequired = query.phrases.length > 0;
  const texts = isRequired ? query.phrases : query.isOneToken && query.name === undefined ? query.literals : [];
  const written = texts.length > 0 ? findWritten(search, texts, request, fileCount, weights) : NOT_SEARCHED;
  const chosen = [
    ...new Set([
      ...written.found.keys(),
      ...(isRequired ? [] : search.fileScores.best(fileCount, weights).filter(isKept)),
    ]),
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
  const matches = isRequired
    ? Array.from(written.found.values(), ({ size }) => size)
    : slots.map((slot) => evidence.matchedPassages[slot]! || 1);
  return {
    hits: select(read, count, weights).map((hit) => ({ ...hit, matcher, parts: partsOf(hit, weights) })),
    matchedCount: sum(matches),
    unsearched: isRequired ? written.unsearched : 0,
    files: chosen.map((slot) => snapshot.files[slot]!),
  };
}
