// The third stage: signals that need a passage's text, for the few best candidates.
import { fold } from "../text/words.js";
import type { Candidate, Search } from "./candidates.js";
import type { Match } from "./matches.js";
import { Phrase } from "./phrases.js";

export interface ReadCandidate extends Candidate {
  readonly text: string;
  readonly matches: readonly Match[];
}

const NEAR_WORDS = 4;
/** In characters: about a line of code, or a short sentence. */
const DENSE_WIDTH = 100;

export function readCandidates(
  { snapshot, query, matcher }: Search,
  candidates: readonly Candidate[],
): ReadCandidate[] {
  const read = snapshot.passageReader();
  const literals = query.literals.map((literal) => new Phrase(literal));
  const measured = candidates.map((candidate) => {
    const text = read(candidate.file, candidate.place);
    const matches = matcher.find(text);
    const folded = literals.length > 0 ? fold(text) : "";
    const literal = literals.filter((phrase) => phrase.isIn(folded)).length / (literals.length || 1);
    return {
      candidate: { ...candidate, text, matches },
      literal,
      pairs: matcher.pairScore(matches, 1, "same"),
      near: matcher.pairScore(matches, NEAR_WORDS, "any"),
      dense: matcher.densest(matches, DENSE_WIDTH).worth,
    };
  });
  const isVerbatim = query.isOneToken && query.name === undefined;
  return measured.map(({ candidate, literal, pairs, near, dense }) => {
    const signals = {
      pairs: pairs / matcher.pairWorth,
      near: near / matcher.pairWorth,
      dense: dense / matcher.worth,
      literal,
      verbatim: isVerbatim ? literal : 0,
    };
    return { ...candidate, signals: { ...candidate.signals, ...signals } };
  });
}
