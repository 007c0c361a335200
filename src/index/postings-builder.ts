// Collects (term, passage, field, count) in flat arrays, then sorts them into a segment's dictionary and postings.
import { FIELD_BITS, FIELD_MASK } from "./fields.js";
import { RunTable } from "./run-table.js";
import { buildTermTable, hashOf } from "./term-table.js";

/** Terms are ordered by this many leading bytes; those that share them are in no order. */
export const SORTED_PREFIX = 5;
/** The order key and the term's number share 64 bits. */
const ID_BITS = 24;

/** What is kept for each term, side by side so that one cache line serves a token. */
const TERM = { start: 0, length: 1, lastKey: 2, lastEntry: 3, size: 4 } as const;
const ENTRY = { term: 0, key: 1, count: 2, size: 3 } as const;

export interface Dictionary {
  readonly termBytes: Uint8Array;
  /** One more than there are terms, as is `postingStarts`. */
  readonly termStarts: Uint32Array;
  readonly postingStarts: Uint32Array;
  /** For finding a whole term: see `term-table.ts`. */
  readonly termTable: Uint32Array;
  /** For each posting, two varints: the step from the last passage, then the count above the field's bits. */
  readonly postings: Uint8Array;
}

function doubled<T extends Int32Array | Uint8Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(array.length * 2);
  larger.set(array);
  return larger;
}

const varintSize = (value: number): number =>
  value < 0x80 ? 1 : value < 0x4000 ? 2 : value < 0x200000 ? 3 : value < 0x10000000 ? 4 : 5;

function writeVarint(bytes: Uint8Array, at: number, value: number): number {
  for (; value >= 0x80; value >>>= 7) bytes[at++] = value | 0x80;
  bytes[at++] = value;
  return at;
}

export class PostingsBuilder {
  readonly runs = new RunTable();
  /** Open addressing: a hash, then the term's number plus one. */
  private slots = new Int32Array(1 << 12);
  private terms = new Int32Array(TERM.size << 10);
  private pool = new Uint8Array(1 << 14);
  private entries = new Int32Array(ENTRY.size << 12);
  private termCount = 0;
  private poolSize = 0;
  private entriesSize = 0;

  /** The number of the term `bytes[start, end)`, which is added if it is new. */
  termOf(bytes: Uint8Array, start: number, end: number): number {
    const hash = hashOf(bytes, start, end);
    const { slots, terms, pool } = this;
    const mask = slots.length - 2;
    const length = end - start;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; ; slot = (slot + 2) & mask) {
      const term = slots[slot + 1]! - 1;
      if (term < 0) return this.newTerm(bytes, start, length, hash, slot);
      if (slots[slot] !== hash || terms[term * TERM.size + TERM.length] !== length) continue;
      const stored = terms[term * TERM.size + TERM.start]!;
      let same = 0;
      while (same < length && pool[stored + same] === bytes[start + same]) same++;
      if (same === length) return term;
    }
  }

  /** Empties the builder and keeps its memory for the next segment. */
  finish(): Dictionary {
    const order = this.sortedTerms();
    const dictionary = { ...this.packTerms(order), ...this.packPostings(order), termTable: this.packTable(order) };
    this.slots.fill(0);
    this.runs.clear();
    this.termCount = this.poolSize = this.entriesSize = 0;
    return dictionary;
  }

  /** Counts one use. `key` is the passage above the field's bits. */
  count(term: number, key: number): void {
    const { terms } = this;
    const record = term * TERM.size;
    if (terms[record + TERM.lastKey] === key) {
      this.entries[terms[record + TERM.lastEntry]! + ENTRY.count]!++;
      return;
    }
    const at = this.entriesSize;
    if (at === this.entries.length) this.entries = doubled(this.entries);
    const { entries } = this;
    entries[at + ENTRY.term] = term;
    entries[at + ENTRY.key] = key;
    entries[at + ENTRY.count] = 1;
    terms[record + TERM.lastKey] = key;
    terms[record + TERM.lastEntry] = at;
    this.entriesSize = at + ENTRY.size;
  }

  private newTerm(bytes: Uint8Array, start: number, length: number, hash: number, slot: number): number {
    const term = this.termCount++;
    const record = term * TERM.size;
    if (record === this.terms.length) this.terms = doubled(this.terms);
    if (this.poolSize + length > this.pool.length) this.pool = doubled(this.pool);
    this.terms[record + TERM.start] = this.poolSize;
    this.terms[record + TERM.length] = length;
    this.terms[record + TERM.lastKey] = -1;
    for (let at = 0; at < length; at++) this.pool[this.poolSize++] = bytes[start + at]!;
    this.slots[slot] = hash;
    this.slots[slot + 1] = term + 1;
    if (this.termCount * 4 > this.slots.length) this.growSlots();
    return term;
  }

  private growSlots(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(old.length * 2));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const hash = old[from]!;
      let slot = (hash ^ (hash >>> 15)) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = hash;
      slots[slot + 1] = old[from + 1]!;
    }
  }

  /** A native sort of 64-bit keys, written through their little-endian halves. */
  private sortedTerms(): Uint32Array {
    const { terms, pool, termCount } = this;
    const halves = new Uint32Array(termCount * 2);
    for (let term = 0; term < termCount; term++) {
      const start = terms[term * TERM.size + TERM.start]!;
      const length = terms[term * TERM.size + TERM.length]!;
      let high = 0;
      for (let at = 0; at < 4; at++) high = (high << 8) | (at < length ? pool[start + at]! : 0);
      halves[term * 2] = ((length > 4 ? pool[start + 4]! : 0) << ID_BITS) | term;
      halves[term * 2 + 1] = high;
    }
    new BigUint64Array(halves.buffer).sort();
    const order = new Uint32Array(termCount);
    for (let at = 0; at < termCount; at++) order[at] = halves[at * 2]! & ((1 << ID_BITS) - 1);
    return order;
  }

  private packTerms(order: Uint32Array): Pick<Dictionary, "termBytes" | "termStarts"> {
    const { terms, pool } = this;
    const termBytes = new Uint8Array(this.poolSize);
    const termStarts = new Uint32Array(order.length + 1);
    let size = 0;
    for (let at = 0; at < order.length; at++) {
      const start = terms[order[at]! * TERM.size + TERM.start]!;
      const end = start + terms[order[at]! * TERM.size + TERM.length]!;
      for (let from = start; from < end; from++) termBytes[size++] = pool[from]!;
      termStarts[at + 1] = size;
    }
    return { termBytes, termStarts };
  }

  private packTable(order: Uint32Array): Uint32Array {
    const { slots } = this;
    const hashes = new Int32Array(order.length);
    for (let slot = 0; slot < slots.length; slot += 2)
      if (slots[slot + 1] !== 0) hashes[slots[slot + 1]! - 1] = slots[slot]!;
    return buildTermTable(order.length, (term) => hashes[order[term]!]!);
  }

  private packPostings(order: Uint32Array): Pick<Dictionary, "postings" | "postingStarts"> {
    const cursors = this.measurePostings();
    const postingStarts = new Uint32Array(order.length + 1);
    for (let at = 0; at < order.length; at++) {
      postingStarts[at + 1] = postingStarts[at]! + cursors[order[at]!]!;
      cursors[order[at]!] = postingStarts[at]!;
    }
    return { postings: this.writePostings(cursors, postingStarts[order.length]!), postingStarts };
  }

  /** Rewrites each entry as the two numbers of its posting, and returns each term's size in bytes. */
  private measurePostings(): Int32Array {
    const { entries, entriesSize } = this;
    const sizes = new Int32Array(this.termCount);
    const lastPassages = new Int32Array(this.termCount);
    for (let at = 0; at < entriesSize; at += ENTRY.size) {
      const term = entries[at + ENTRY.term]!;
      const key = entries[at + ENTRY.key]!;
      const step = (key >>> FIELD_BITS) - lastPassages[term]!;
      const counted = (entries[at + ENTRY.count]! << FIELD_BITS) | (key & FIELD_MASK);
      lastPassages[term] = key >>> FIELD_BITS;
      entries[at + ENTRY.key] = step;
      entries[at + ENTRY.count] = counted;
      sizes[term]! += varintSize(step) + varintSize(counted);
    }
    return sizes;
  }

  private writePostings(cursors: Int32Array, size: number): Uint8Array {
    const { entries, entriesSize } = this;
    const postings = new Uint8Array(size);
    for (let at = 0; at < entriesSize; at += ENTRY.size) {
      const term = entries[at + ENTRY.term]!;
      cursors[term] = writeVarint(
        postings,
        writeVarint(postings, cursors[term]!, entries[at + ENTRY.key]!),
        entries[at + ENTRY.count]!,
      );
    }
    return postings;
  }
}
