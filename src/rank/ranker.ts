// Ranking has three stages, for three words and for a whole report alike. `FileScores` scores every file from the
// `Evidence` of the query's terms. Each of the best files gives `Candidate`s, which are definitions or passages. The best of
// those are read, and become hits. Each stage adds `Signals`, and `Weights` turn them into a score. A report adds
// the signals of its whole text to those of its title, and an `Anchor` is a line that the query points at.
import { sum } from "../collections.js";
import type { SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { pinned, type Anchor } from "./anchors.js";
import { markCallees } from "./callees.js";
import { candidatesIn, type Candidate, type Search } from "./candidates.js";
import type { DiscountRequest } from "./discounts.js";
import { gatherEvidence, type Evidence } from "./evidence.js";
import { FileScores } from "./file-scores.js";
import { anchorsOfMessages, anchorsOfTitle } from "./format-strings.js";
import { anchorsOfPlaces } from "./frames.js";
import { Matcher, type Match } from "./matches.js";
import { pathMatches } from "./path-matches.js";
import { Phrase, searchPhrases, type PhraseSearch } from "./phrases.js";
import { reportColumns } from "./report-files.js";
import { ReportSearch } from "./report-search.js";
import { partsOf, type ScorePart } from "./score.js";
import { select, shortlist } from "./selection.js";
import { statisticsOf } from "./statistics.js";
import type { QueryTerms } from "./terms.js";
import { readCandidates, type ReadCandidate } from "./text-signals.js";
import type { Weights } from "./weights.js";

export interface RankRequest extends DiscountRequest {
  /** How many hits. */
  readonly count: number;
  readonly accepts?: (file: SegmentFile) => boolean;
  /** Those that the index alone cannot find. */
  readonly anchors?: readonly Anchor[];
}

export interface Hit extends ReadCandidate {
  readonly parts: readonly ScorePart[];
  /** It finds the query's words in a text, and found `matches` in this one. */
  readonly matcher: Matcher;
  readonly matches: readonly Match[];
}

export interface Ranking {
  readonly hits: readonly Hit[];
  /** How much of the title the best hit holds, up to 1. Scores times this compare between repositories. */
  readonly fit: number;
  /** All that were read, for fitting the weights. */
  readonly candidates: readonly ReadCandidate[];
  /** Passages that hold a word of the query, or its phrases. */
  readonly matchedCount: number;
  /** Files that hold a phrase's words but were not searched for it. */
  readonly unsearched: number;
  /** The files that were considered, best first. */
  readonly files: readonly SegmentFile[];
}

/** How many files go on to the second stage, candidates come from one source file, and candidates go on to the third. */
interface Breadth {
  readonly files: number;
  readonly perFile: number;
  readonly read: number;
}

/** Prose leans more on the later signals, and a report's answer is often several functions of one file. */
const BREADTH = {
  code: { files: 20, perFile: 3, read: 20 },
  prose: { files: 32, perFile: 3, read: 32 },
  report: { files: 40, perFile: 24, read: 80 },
} satisfies Record<string, Breadth>;
const CALLERS_FOLLOWED = 5;
const NOT_SEARCHED: PhraseSearch = { found: new Map(), unsearched: 0 };

/** Searches the files that hold every word of `texts`, best first, for the texts as written. */
function findWritten(
  { snapshot, fileScores }: Search,
  texts: readonly string[],
  accepts: (slot: number) => boolean,
  wanted: number,
  weights: Weights,
): PhraseSearch {
  const holding = new Set(snapshot.slotsWithWords(texts.join(" ")).filter(accepts));
  const ordered = new Set([...fileScores.best(Infinity, weights).filter((slot) => holding.has(slot)), ...holding]);
  return searchPhrases(
    snapshot,
    texts.map((text) => new Phrase(text)),
    [...ordered],
    wanted,
  );
}

/** A file that matches by its name alone counts once. */
function countMatches({ matchedPassages }: Evidence, slots: Int32Array): number {
  let count = 0;
  for (let at = 0; at < slots.length; at++) count += matchedPassages[slots[at]!]! || 1;
  return count;
}

function fitOf(hit: Hit | undefined, matcher: Matcher): number {
  const isWord = (term: number): boolean => matcher.terms[term]!.origin === "part";
  const matches = hit?.matcher === matcher ? hit.matches : matcher.find(hit?.text ?? "");
  const found = new Set(matches.map(({ term }) => term).filter(isWord));
  return (1 + found.size) / (1 + [...matcher.terms.keys()].filter(isWord).length);
}

function unionOf({ files }: Snapshot, lists: readonly ArrayLike<number>[]): Int32Array {
  const isListed = new Uint8Array(files.length);
  for (const list of lists) for (let at = 0; at < list.length; at++) isListed[list[at]!] = 1;
  const slots = new Int32Array(files.length);
  let count = 0;
  for (let slot = 0; slot < files.length; slot++) if (isListed[slot]) slots[count++] = slot;
  return slots.subarray(0, count);
}

/** The first stage. `slots` are the files that match. */
function searchIndex(snapshot: Snapshot, request: RankRequest, terms: QueryTerms, accepts: (slot: number) => boolean) {
  const { query } = request;
  // The kernel holds one set of evidence at a time, so the title's, which is used most, comes last.
  const printed = anchorsOfMessages(snapshot, query, accepts);
  const anchors = [
    ...[...(request.anchors ?? []), ...anchorsOfPlaces(snapshot, query, printed)].filter(({ slot }) => accepts(slot)),
    ...printed,
  ];
  const report = query.report && new ReportSearch(snapshot, query.report, terms.report);
  const evidence = gatherEvidence(snapshot, terms.title);
  anchors.push(...anchorsOfTitle(snapshot, query, evidence, accepts));
  const pathSlots = pathMatches(snapshot, query, evidence);
  const others = [pathSlots ?? [], anchors.map(({ slot }) => slot), report?.evidence.slots ?? []];
  const matched = others.some(({ length }) => length > 0)
    ? unionOf(snapshot, [evidence.slots, ...others])
    : evidence.slots;
  const slots = request.accepts ? matched.filter(accepts) : matched;
  const columns = report ? reportColumns(snapshot, report, evidence) : [];
  const fileScores = new FileScores(snapshot, request, evidence, slots, pathSlots, columns);
  const matcher = new Matcher(query, terms.title, evidence.rarities);
  return { slots, search: { snapshot, query, evidence, matcher, fileScores, anchors, report } satisfies Search };
}

export function rank(snapshot: Snapshot, request: RankRequest, terms: QueryTerms, weights: Weights): Ranking {
  const { query, count } = request;
  const accepts = (slot: number): boolean => request.accepts?.(snapshot.files[slot]!) ?? true;
  const { search, slots } = searchIndex(snapshot, request, terms, accepts);
  const { anchors, report, fileScores } = search;
  const { isProse } = statisticsOf(snapshot);
  const widest = report ? BREADTH.report : BREADTH.prose;
  const breadthOf = (slot: number): Breadth => (report || isProse[slot] ? widest : BREADTH.code);
  const atLeast = (wanted: number): number => Math.max(wanted, count * 2);

  // Quotes in a line that a format string printed are its values.
  const isRequired = query.phrases.length > 0 && !anchors.some(({ isDecisive }) => isDecisive);
  const texts = isRequired ? query.phrases : report ? [] : query.title.verbatim;
  const written = texts.length > 0 ? findWritten(search, texts, accepts, atLeast(widest.files), weights) : NOT_SEARCHED;
  const best = fileScores
    .best(atLeast(widest.files), weights)
    .filter((slot, at) => at < atLeast(breadthOf(slot).files));
  const anchored = anchors.slice(0, widest.files).map(({ slot }) => slot);
  const chosen = [...new Set([...written.found.keys(), ...(isRequired ? [] : [...anchored, ...best])])];

  const found = chosen.flatMap((slot) => {
    // With files to spare, a source file gives only its best few.
    const isOneOfMany = snapshot.files[slot]!.kind !== "docs" && chosen.length >= count;
    const { perFile } = breadthOf(slot);
    return candidatesIn(search, slot, isOneOfMany ? perFile : Math.max(perFile, count), written.found.get(slot));
  });
  const all = pinned(found, anchors, query);
  const read = snapshot.passageReader();
  const textOf = ({ file, place }: Candidate): string => read(file, place);
  if (report) markCallees(all, shortlist(all, CALLERS_FOLLOWED, weights), textOf);
  const kept = shortlist(all, atLeast(widest.read), weights).filter(
    ({ slot }, at) => at < atLeast(breadthOf(slot).read),
  );
  const candidates = readCandidates(search, kept, kept.map(textOf), weights);

  const matcher = report?.matcher(query) ?? search.matcher;
  const hits = select(candidates, count, weights).map((hit) => ({
    ...hit,
    matcher,
    matches: matcher.find(hit.text),
    parts: partsOf(hit, weights),
  }));
  return {
    hits,
    fit: fitOf(hits[0], search.matcher),
    candidates,
    matchedCount: isRequired
      ? sum(Array.from(written.found.values(), ({ size }) => size))
      : countMatches(report?.evidence ?? search.evidence, slots),
    unsearched: isRequired ? written.unsearched : 0,
    files: chosen.map((slot) => snapshot.files[slot]!),
  };
}
