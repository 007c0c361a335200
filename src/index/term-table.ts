// An open-addressing table from a term's hash to its number. A query looks up some hundred terms in every segment.
import { HASH_PRIME, HASH_SEED, NUMBER_MASK } from "./dictionary-format.js";
import type { Dictionary } from "./segment-format.js";

export function hashOf(bytes: Uint8Array): number {
  let hash = HASH_SEED;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at]!, HASH_PRIME);
  return hash;
}

const firstSlot = (table: Uint32Array, hash: number): number => (hash >>> 1) % table.length;
const nextSlot = (table: Uint32Array, slot: number): number => (slot + 1 === table.length ? 0 : slot + 1);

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
