// Puts candidates in order, with each one discounted for the better ones from its file.
import { byPlace, type Candidate } from "./candidates.js";
import { scoreOf, type Scored } from "./score.js";
import type { DiscountName, Weights } from "./weights.js";

export type Selectable = Scored & Pick<Candidate, "slot" | "place">;

interface Placed<C extends Selectable> {
  readonly candidate: C;
  score: number;
  /** How many better ones its file has. */
  earlier: number;
}

const repeatOf = ({ isProse }: Selectable): DiscountName => (isProse ? "repeat-prose" : "repeat-code");
const byScore = (a: Placed<Selectable>, b: Placed<Selectable>): number =>
  b.score - a.score || byPlace(a.candidate, b.candidate);

function place<C extends Selectable>(candidates: readonly C[], count: number, weights: Weights, strictness: number) {
  const placed = candidates.map((candidate) => ({ candidate, score: scoreOf(candidate, weights), earlier: 0 }));
  const seen = new Map<number, number>();
  for (const each of placed.sort(byScore)) {
    const earlier = seen.get(each.candidate.slot) ?? 0;
    seen.set(each.candidate.slot, earlier + 1);
    each.earlier = each.candidate.signals.pinned ? 0 : earlier;
    each.score *= (weights.discounts[repeatOf(each.candidate)] ?? 1) ** (each.earlier * strictness);
  }
  return placed.sort(byScore).slice(0, count);
}

/** The `count` best, each with its repeats among its discounts. */
export const select = <C extends Selectable>(candidates: readonly C[], count: number, weights: Weights): C[] =>
  place(candidates, count, weights, 1).map(({ candidate, earlier }) => ({
    ...candidate,
    discounts: { ...candidate.discounts, [repeatOf(candidate)]: earlier },
  }));

/** Repeats cost less here than in the final order, so that a file's second candidate gets its chance to be the first. */
export const shortlist = (candidates: readonly Candidate[], count: number, weights: Weights): Candidate[] =>
  place(candidates, count, weights, 0.25).map(({ candidate }) => candidate);
