// The third stage: signals that need a passage's text, for the few best candidates.
import { fold } from "../text/words.js";
import type { Candidate, Search } from "./candidates.js";
import type { Match } from "./matches.js";
import { Phrase } from "./phrases.js";
import { quotationsIn } from "./quotations.js";

export interface ReadCandidate extends Candidate {
  readonly text: string;
  readonly matches: readonly Match[];
}

const BRANCH = /\b(?:if|elif|else|case|for|while|except|catch)\b/g;
/** The logarithm of the branches of an involved function, which brings `branches` to about 1. */
const MANY_BRANCHES = 4;
const NEAR_WORDS = 4;
/** In characters: about a line of code, and about two sentences. */
const DENSE_WIDTH = 100;
const WINDOW_WIDTH = 250;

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
): ReadCandidate[] {
  const quotations = query.report && quotationsIn(query.report.text, texts);
  const found = texts.map((text) => matcher.find(text));
  const measure = (worthOf: (matches: readonly Match[]) => number, perfect: number): number[] =>
    scaled(found.map(worthOf), perfect);
  const pairs = measure((matches) => matcher.pairScore(matches, 1, "same"), matcher.pairWorth);
  const near = measure((matches) => matcher.pairScore(matches, NEAR_WORDS, "any"), matcher.pairWorth);
  const dense = measure((matches) => matcher.densest(matches, DENSE_WIDTH).worth, matcher.worth);
  const window = measure((matches) => matcher.densest(matches, WINDOW_WIDTH).worth, matcher.worth);
  const literals = query.title.literals.map((literal) => new Phrase(literal));
  return candidates.map(({ slot, file, definition, place, anchor, isProse, discounts, signals }, at) => {
    const folded = literals.length > 0 ? fold(texts[at]!) : "";
    // They are the candidate's own, and a copy of so many costs as much as reading the passage.
    signals.pairs = pairs[at];
    signals.near = near[at];
    signals.dense = dense[at];
    signals.window = window[at];
    signals.literal = literals.filter((phrase) => phrase.isIn(folded)).length / (literals.length || 1);
    if (quotations) {
      signals.quoted = quotations[at];
      signals.branches = Math.log1p(texts[at]!.match(BRANCH)?.length ?? 0) / MANY_BRANCHES;
    }
    return {
      slot,
      file,
      definition,
      place,
      anchor,
      isProse,
      discounts,
      signals,
      text: texts[at]!,
      matches: found[at]!,
    };
  });
}
