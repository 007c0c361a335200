export type Currency = "EUR" | "MXN";

/** An amount in minor units. See DEC-0041. */
export interface Money {
  readonly minor: number;
  readonly currency: Currency;
}

export function subtract(from: Money, amount: Money): Money {
  if (from.currency !== amount.currency) throw new Error(`Cannot mix ${from.currency} and ${amount.currency}`);
  return { minor: from.minor - amount.minor, currency: from.currency };
}

/** Splits an amount into equal shares. Leftover cents go to the earliest shares. */
export function allocate(total: Money, shares: number): Money[] {
  const base = Math.floor(total.minor / shares);
  const leftover = total.minor - base * shares;
  return Array.from({ length: shares }, (_, at) => ({ ...total, minor: base + (at < leftover ? 1 : 0) }));
}
