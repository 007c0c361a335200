import type { DiscountName, SignalName, Weights } from "./weights.js";

export interface ScorePart {
  readonly label: string;
  readonly points: number;
}

export type Signals = Partial<Record<SignalName, number>>;
/** How many times each discount applies; a fraction applies it in part. */
export type Discounts = Partial<Record<DiscountName, number>>;

export interface Scored {
  readonly isProse: boolean;
  readonly signals: Signals;
  readonly discounts: Discounts;
}

export const totalOf = (parts: readonly ScorePart[]): number => parts.reduce((sum, { points }) => sum + points, 0);

export const weightOf = ({ signals }: Weights, name: SignalName, isProse: boolean): number =>
  (isProse ? signals[name]?.prose : signals[name]?.code) ?? 0;

export function discountFactor(discounts: Discounts, weights: Weights): number {
  let factor = 1;
  for (const name in discounts) {
    const times = discounts[name as DiscountName]!;
    if (times !== 0) factor *= (weights.discounts[name as DiscountName] ?? 1) ** times;
  }
  return factor;
}

/** The same total as `partsOf` gives, without building the parts. */
export function scoreOf({ isProse, signals, discounts }: Scored, weights: Weights): number {
  let sum = 0;
  for (const name in signals) sum += signals[name as SignalName]! * weightOf(weights, name as SignalName, isProse);
  return sum * discountFactor(discounts, weights);
}

/** A discount is a negative part. */
export function discounted(parts: readonly ScorePart[], label: string, factor: number): ScorePart[] {
  return [...parts, { label, points: totalOf(parts) * (factor - 1) }];
}

export function partsOf({ isProse, signals, discounts }: Scored, weights: Weights): ScorePart[] {
  const gains = Object.entries(signals).map(([label, value]) => ({
    label,
    points: value * weightOf(weights, label as SignalName, isProse),
  }));
  return Object.entries(discounts)
    .filter(([, times]) => times !== 0)
    .reduce(
      (parts, [label, times]) => discounted(parts, label, discountFactor({ [label]: times }, weights)),
      gains.sort((a, b) => b.points - a.points),
    )
    .filter(({ points }) => points !== 0);
}

/** Rounded parts, with what is left over put on the first so that they still sum to the rounded total. */
export function roundedParts(parts: readonly ScorePart[], round: (points: number) => number): ScorePart[] {
  const [first, ...rest] = parts.map(({ label, points }) => ({ label, points: round(points) }));
  const shown = rest.filter(({ points }) => points !== 0);
  return first ? [{ label: first.label, points: round(round(totalOf(parts)) - totalOf(shown)) }, ...shown] : [];
}
