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
  // No value is negative, so their bits compare as they do, and with no branch.
  let primary = 0;
  let code = 0;
  let prose = 0;
  for (let at = 0; at < count; at++) {
    const slot = chosen.integer(at);
    const bits = values.integer(slot);
    const proseMask = -isProse.integer(slot);
    prose = max(prose, bits & proseMask);
    code = max(code, bits & ~proseMask);
    primary = max(primary, bits & -isPrimary.integer(slot));
  }
  bestPrimary = reinterpret<f32>(primary);
  bestCode = reinterpret<f32>(code);
  bestProse = reinterpret<f32>(prose);
}

export function addToTotals(values: Column, count: i32, codeWeight: f64, proseWeight: f64): void {
  for (let at = 0; at < count; at++) {
    const slot = chosen.integer(at);
    totals.add(at, values.get(slot) * (isProse.integer(slot) ? proseWeight : codeWeight));
  }
}
