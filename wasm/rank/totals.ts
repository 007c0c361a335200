// Arithmetic on a column, over the first `count` files of `chosen`.
import { Column } from "./column";
import { fileLimit } from "./host";
import { isPrimary, isProse } from "./snapshot";

export const chosen = Column.create(fileLimit);
/** One for each of `chosen`. */
export const totals = Column.create(fileLimit);
/** Where JavaScript puts a column of its own. */
export const spare = Column.create(fileLimit);

/** What `findBest` leaves. */
export let bestPrimary: f64 = 0;
export let bestCode: f64 = 0;
export let bestProse: f64 = 0;

export function findBest(values: Column, count: i32): void {
  bestPrimary = bestCode = bestProse = 0;
  for (let at = 0; at < count; at++) {
    const slot = chosen.integer(at);
    const value = values.get(slot);
    if (value === 0) continue;
    if (isProse.integer(slot)) bestProse = max(bestProse, value);
    else bestCode = max(bestCode, value);
    if (isPrimary.integer(slot)) bestPrimary = max(bestPrimary, value);
  }
}

export function addToTotals(values: Column, count: i32, codeWeight: f64, proseWeight: f64): void {
  for (let at = 0; at < count; at++) {
    const slot = chosen.integer(at);
    totals.add(at, values.get(slot) * (isProse.integer(slot) ? proseWeight : codeWeight));
  }
}
