// Chooses files from the index, then their best passages, then reads the best of those to settle the order.
import type { SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { candidatesIn, type Candidate, type Search } from "./candidates.js";
import type { DiscountRequest } from "./discounts.js";
import { gatherEvidence } from "./evidence.js";
import { FileScores } from "./file-scores.js";
import { Matcher } from "./matches.js";
import { Phrase, searchPhrases, type PhraseSearch } from "./phrases.js";
import { scoreOf, partsOf, type ScorePart } from "./score.js";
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

const CHOSEN_FILES = 30;
const CODE_PASSAGES = 3;
const READ_PASSAGES = 32;

/** The `count` best, each discounted for the better ones from its file. Ties go by path, then line. */
function select<C extends Candidate>(candidates: readonly C[], count: number, weights: Weights): C[] {
  const inOrder = (list: readonly C[]): C[] =>
    list
      .map((candidate) => ({ candidate, score: scoreOf(candidate, weights) }))
      .sort(
        (a, b) =>
          b.score - a.score ||
          a.candidate.slot - b.candidate.slot ||
          a.candidate.place.range.start - b.candidate.place.range.start,
      )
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

/** Files that hold every word of every phrase. */
function slotsWithPhrases(snapshot: Snapshot, phrases: readonly string[]): number[] {
  return snapshot.slotsWithWords(phrases.join(" "));
}

export function readBest(snapshot: Snapshot, request: RankRequest, terms: readonly QueryTerm[], weights: Weights) {
  const { query, count, accepts } = request;
  const evidence = gatherEvidence(snapshot, terms);
  const allowed = (slots: readonly number[]): readonly number[] =>
    accepts ? slots.filter((slot) => accepts(snapshot.files[slot]!)) : slots;
  // With no word in it, such as `=>`, a query can only be meant as written.
  const quoted = query.words.length === 0 && query.phrases.length === 0 ? [query.text] : query.phrases;
  const slots = allowed(quoted.length > 0 ? slotsWithPhrases(snapshot, quoted) : evidence.slots);
  const fileScores = new FileScores(snapshot, request, evidence, slots);
  const search: Search = {
    snapshot,
    query,
    evidence,
    fileScores,
    matcher: new Matcher(query, terms, evidence.rarities),
  };
  const fileCount = Math.max(CHOSEN_FILES, count * 2);

  const findWritten = (texts: readonly string[]): PhraseSearch => {
    const holding = new Set(allowed(slotsWithPhrases(snapshot, texts)));
    const ordered = new Set([
      ...fileScores.best(slots.length, weights).filter((slot) => holding.has(slot)),
      ...holding,
    ]);
    return searchPhrases(
      snapshot,
      texts.map((text) => new Phrase(text)),
      [...ordered],
      fileCount,
    );
  };
  const isVerbatim = query.isOneToken && query.name === undefined && query.literals.length > 0;
  const written = quoted.length > 0 ? findWritten(quoted) : isVerbatim ? findWritten(query.literals) : undefined;
  const chosen = [
    ...new Set([...(written?.found.keys() ?? []), ...(quoted.length > 0 ? [] : fileScores.best(fileCount, weights))]),
  ];

  const candidates = chosen.flatMap((slot) => {
    const isSparse = snapshot.files[slot]!.kind !== "docs" && chosen.length >= count;
    const holders = written?.found.get(slot);
    const found = candidatesIn(search, slot, isSparse ? CODE_PASSAGES : count, holders);
    return holders && isVerbatim
      ? found.map((each) => ({ ...each, signals: { ...each.signals, verbatim: 1 } }))
      : found;
  });
  const matchedCount =
    written && quoted.length > 0
      ? [...written.found.values()].reduce((sum, holders) => sum + holders.size, 0)
      : slots.reduce((sum, slot) => sum + (evidence.matchedPassages[slot]! || 1), 0);
  return {
    read: readCandidates(search, shortlist(candidates, Math.max(READ_PASSAGES, count * 2), weights)),
    matcher: search.matcher,
    matchedCount,
    unsearched: quoted.length > 0 ? (written?.unsearched ?? 0) : 0,
    files: chosen.map((slot) => snapshot.files[slot]!),
  };
}

export function rank(snapshot: Snapshot, request: RankRequest, terms: readonly QueryTerm[], weights: Weights): Ranking {
  const { read, matcher, ...counts } = readBest(snapshot, request, terms, weights);
  const hits = select(read, request.count, weights).map((hit) => ({ ...hit, matcher, parts: partsOf(hit, weights) }));
  return { hits, ...counts };
}
