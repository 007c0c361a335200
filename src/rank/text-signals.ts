// The third stage: signals that need a candidate's text, for the few best.
import { fold } from "../text/words.js";
import type { Candidate, Search } from "./candidates.js";
import { Phrase } from "./phrases.js";
import { quotationsIn } from "./quotations.js";
import { weightOf } from "./score.js";
import type { Weights } from "./weights.js";

export interface ReadCandidate extends Candidate {
  readonly text: string;
}

const BRANCH = /\b(?:if|elif|else|case|for|while|except|catch)\b/g;
/** The logarithm of the branches of an involved function, which brings `branches` to about 1. */
const MANY_BRANCHES = 4;
const NEAR_WORDS = 4;
/** In characters: about a line. */
const DENSE_WIDTH = 100;

/** Scaled halfway between the best candidate and a perfect one, so that the best of a poor lot gains only so much. */
function scaled(values: readonly number[], perfect: number): number[] {
  const top = (Math.max(...values) + perfect) / 2;
  return values.map((value) => value / top);
}

/** `texts` has the text of each candidate's place. */
export function readCandidates(
  { query, matcher }: Search,
  candidates: readonly Candidate[],
  texts: readonly string[],
  weights: Weights,
): ReadCandidate[] {
  // Finding the words is most of the work, and source code has no use for their order.
  const found = texts.map((text, at) =>
    weightOf(weights, "pairs", candidates[at]!.isProse) > 0 ? matcher.find(text) : [],
  );
  const pairs = scaled(
    found.map((matches) => matcher.pairScore(matches, 1, "same")),
    matcher.pairWorth,
  );
  const near = scaled(
    found.map((matches) => matcher.pairScore(matches, NEAR_WORDS, "any")),
    matcher.pairWorth,
  );
  const dense = scaled(
    found.map((matches) => matcher.densest(matches, DENSE_WIDTH).worth),
    matcher.worth,
  );
  const quotations = query.report && quotationsIn(query.report.text, texts);
  const literals = query.title.literals.map((literal) => new Phrase(literal));
  return candidates.map(({ slot, file, definition, place, anchor, isProse, discounts, signals }, at) => {
    const text = texts[at]!;
    const folded = literals.length > 0 ? fold(text) : "";
    // They are the candidate's own, and a copy of so many costs as much as reading the passage.
    signals.pairs = pairs[at];
    signals.near = near[at];
    signals.dense = dense[at];
    signals.literal = literals.filter((phrase) => phrase.isIn(folded)).length / (literals.length || 1);
    if (quotations) {
      signals.quoted = quotations[at];
      signals.branches = Math.log1p(text.match(BRANCH)?.length ?? 0) / MANY_BRANCHES;
    }
    return { slot, file, definition, place, anchor, isProse, discounts, signals, text };
  });
}
