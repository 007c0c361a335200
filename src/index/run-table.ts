/** A run is known by two independent 32-bit hashes, so a mix-up is far rarer than a hardware fault. */
export const RUN = { hash: 0, check: 1, firstTerm: 2, counts: 3, size: 4 } as const;

/** `counts` holds the number of words above the number of terms, and a top bit so that it is never 0. */
export const TERM_COUNT_BITS = 15;
export const COUNT_MASK = (1 << TERM_COUNT_BITS) - 1;
const IN_USE = 1 << 30;

/** The terms of each run of word characters seen so far, so that an identifier is split once and not at each use. */
export class RunTable {
  /** Open addressing, in rows of `RUN`. `firstTerm` is the term itself for a run of one, else its place in `lists`. */
  slots = new Int32Array(RUN.size << 10);
  readonly lists: number[] = [];
  private runCount = 0;

  /** The run's row, or the empty one where it would go. */
  rowOf(hash: number, check: number): number {
    const { slots } = this;
    const mask = slots.length - RUN.size;
    let row = (hash ^ (hash >>> 15)) & mask;
    while ((slots[row] !== hash || slots[row + RUN.check] !== check) && slots[row + RUN.counts] !== 0)
      row = (row + RUN.size) & mask;
    return row;
  }

  remember(hash: number, check: number, terms: readonly number[], words: number): void {
    if (terms.length > COUNT_MASK) return;
    if (++this.runCount * RUN.size * 2 > this.slots.length) this.grow();
    const first = terms.length === 1 ? terms[0]! : this.lists.length;
    if (terms.length > 1) for (const term of terms) this.lists.push(term);
    this.put(hash, check, first, IN_USE | (words << TERM_COUNT_BITS) | terms.length);
  }

  clear(): void {
    this.slots.fill(0);
    this.lists.length = this.runCount = 0;
  }

  private put(hash: number, check: number, firstTerm: number, counts: number): void {
    const row = this.rowOf(hash, check);
    this.slots[row] = hash;
    this.slots[row + RUN.check] = check;
    this.slots[row + RUN.firstTerm] = firstTerm;
    this.slots[row + RUN.counts] = counts;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let row = 0; row < old.length; row += RUN.size) {
      const counts = old[row + RUN.counts]!;
      if (counts !== 0) this.put(old[row]!, old[row + RUN.check]!, old[row + RUN.firstTerm]!, counts);
    }
  }
}
