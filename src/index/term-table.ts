// An open-addressing table from a term's hash to its number. A query looks up some hundred terms in every segment.
import type { Dictionary } from "./postings-builder.js";

/** FNV-1a. */
export const HASH_SEED = 0x811c9dc5 | 0;
export const HASH_PRIME = 0x01000193;

export function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = HASH_SEED;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at]!, HASH_PRIME);
  return hash;
}

/** A slot holds the term's number plus one, below eight bits of its hash that spare most comparisons. */
const NUMBER_MASK = 0xffffff;
const SLOTS_A_TERM = 1.4;

const firstSlot = (table: Uint32Array, hash: number): number => (hash >>> 1) % table.length;
const nextSlot = (table: Uint32Array, slot: number): number => (slot + 1 === table.length ? 0 : slot + 1);

export function buildTermTable(termCount: number, hashAt: (term: number) => number): Uint32Array {
  const table = new Uint32Array(Math.ceil(termCount * SLOTS_A_TERM) + 1);
  for (let term = 0; term < termCount; term++) {
    const hash = hashAt(term);
    let slot = firstSlot(table, hash);
    while (table[slot] !== 0) slot = nextSlot(table, slot);
    table[slot] = (hash & ~NUMBER_MASK) | (term + 1);
  }
  return table;
}

/** The term's number, or -1. */
export function findInTermTable(
  { termTable: table, termBytes, termStarts }: Dictionary,
  bytes: Uint8Array,
  hash: number,
): number {
  for (let slot = firstSlot(table, hash); table[slot] !== 0; slot = nextSlot(table, slot)) {
    if ((table[slot]! ^ hash) & ~NUMBER_MASK) continue;
    const term = (table[slot]! & NUMBER_MASK) - 1;
    const start = termStarts[term]!;
    if (termStarts[term + 1]! - start !== bytes.length) continue;
    let same = 0;
    while (same < bytes.length && termBytes[start + same] === bytes[same]) same++;
    if (same === bytes.length) return term;
  }
  return -1;
}
