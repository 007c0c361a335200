// The distinct terms of a segment, numbered as they are met.
import { HASH_PRIME, HASH_SEED } from "../../src/index/dictionary-format";
import { Block, MIB } from "../block";

@unmanaged
export class Term {
  hash: u32 = 0;
  /** Of its bytes, in the pool. */
  offset: u32 = 0;
  length: u32 = 0;
}

/** What counting a use touches. It is kept apart from `Term`, so that more of them fit in the processor's cache. */
@unmanaged
export class Tally {
  lastKey: i32 = 0;
  /** The offset of its last posting; while packing, its postings' size and then their place. */
  cursor: u32 = 0;
}

const SLOT_SIZE: usize = 8;
const FIRST_SLOTS: usize = 1 << 10;

const records = new Block(4 * MIB);
const tallies = new Block(4 * MIB);
const pool = new Block(4 * MIB);
/** Open addressing: a hash, then the term's number plus one. */
const slots = new Block(4 * MIB);

export let termCount: u32 = 0;

export function termAt(term: u32): Term {
  return changetype<Term>(records.start + term * offsetof<Term>());
}

export function tallyAt(term: u32): Tally {
  return changetype<Tally>(tallies.start + term * offsetof<Tally>());
}

export function bytesOf(term: Term): usize {
  return pool.start + term.offset;
}

export function clearTerms(): void {
  records.size = tallies.size = pool.size = 0;
  termCount = 0;
  slots.zeroed(max(slots.size, FIRST_SLOTS * SLOT_SIZE));
}

function firstSlot(hash: u32): usize {
  return ((hash ^ (hash >>> 15)) * SLOT_SIZE) & (slots.size - 1);
}

function nextSlot(slot: usize): usize {
  return (slot + SLOT_SIZE) & (slots.size - 1);
}

function place(term: u32, hash: u32): void {
  let slot = firstSlot(hash);
  while (load<u32>(slots.start + slot, 4) !== 0) slot = nextSlot(slot);
  store<u32>(slots.start + slot, hash);
  store<u32>(slots.start + slot, term + 1, 4);
}

function addTerm(start: usize, length: u32, hash: u32): u32 {
  const record = changetype<Term>(records.extend(offsetof<Term>()));
  record.hash = hash;
  record.offset = u32(pool.size);
  record.length = length;
  changetype<Tally>(tallies.extend(offsetof<Tally>())).lastKey = -1;
  const copy = pool.extend(length);
  for (let at: usize = 0; at < length; at += 8) store<u64>(copy + at, load<u64>(start + at));
  place(termCount++, hash);
  if (termCount * SLOT_SIZE * 2 > slots.size) {
    slots.zeroed(slots.size * 2);
    for (let term: u32 = 0; term < termCount; term++) place(term, termAt(term).hash);
  }
  return termCount - 1;
}

function isSpelled(term: Term, start: usize, length: u32): bool {
  if (term.length !== length) return false;
  const stored = bytesOf(term);
  let same: usize = 0;
  while (same < length && load<u8>(stored + same) === load<u8>(start + same)) same++;
  return same === length;
}

/** The number of the term with these bytes, which is added if it is new. */
export function termOf(start: usize, length: u32): u32 {
  let hash = u32(HASH_SEED);
  for (let at: usize = 0; at < length; at++) hash = (hash ^ load<u8>(start + at)) * HASH_PRIME;
  for (let slot = firstSlot(hash); load<u32>(slots.start + slot, 4) !== 0; slot = nextSlot(slot)) {
    const term = load<u32>(slots.start + slot, 4) - 1;
    if (load<u32>(slots.start + slot) === hash && isSpelled(termAt(term), start, length)) return term;
  }
  return addTerm(start, length, hash);
}
