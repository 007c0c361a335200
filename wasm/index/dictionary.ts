// Sorts the terms and writes the sections that `src/index/segment-format.ts` describes.
import { NUMBER_MASK, SORTED_PREFIX } from "../../src/index/dictionary-format";
import { Block, MIB } from "../block";
import { packPostings } from "./postings";
import { bytesOf, termAt, termCount } from "./terms";

const SLOTS_A_TERM = 1.4;
/** A sort key holds a term's prefix above its number. */
const NUMBER_BITS: u64 = 64 - SORTED_PREFIX * 8;

export const termBytes = new Block();
export const termStarts = new Block();
export const termTable = new Block();
export const postingStarts = new Block();
export const postings = new Block(4 * MIB);

const sorting = new Block(4 * MIB);
const buckets = new Block();

function sortKeyOf(number: u32): u64 {
  const term = termAt(number);
  const dropped = u64(64 - min(term.length, SORTED_PREFIX) * 8);
  return ((bswap(load<u64>(bytesOf(term))) >>> dropped) << dropped) | number;
}

/** One pass of a radix sort. */
function sortByByte(from: usize, to: usize, byte: usize): void {
  const end = from + termCount * 8;
  const place = buckets.zeroed(257 * 4);
  for (let at = from; at < end; at += 8) {
    const count = place + u32(load<u8>(at + byte)) * 4;
    store<u32>(count, load<u32>(count, 4) + 8, 4);
  }
  for (let at = place; at < place + 256 * 4; at += 4) store<u32>(at, load<u32>(at, 4) + load<u32>(at), 4);
  for (let at = from; at < end; at += 8) {
    const next = place + u32(load<u8>(at + byte)) * 4;
    store<u64>(to + load<u32>(next), load<u64>(at));
    store<u32>(next, load<u32>(next) + 8);
  }
}

/** The address of the terms' numbers, in order. */
function sortTerms(): usize {
  let keys = sorting.reset(termCount * 16);
  let spare = keys + termCount * 8;
  for (let term: u32 = 0; term < termCount; term++) store<u64>(keys + term * 8, sortKeyOf(term));
  for (let byte = usize(NUMBER_BITS / 8); byte < 8; byte++) {
    sortByByte(keys, spare, byte);
    const sorted = spare;
    spare = keys;
    keys = sorted;
  }
  for (let at: u32 = 0; at < termCount; at++) store<u32>(spare + at * 4, load<u32>(keys + at * 8) & NUMBER_MASK);
  return spare;
}

function packTerms(order: usize): void {
  const slotCount = u32(ceil(termCount * SLOTS_A_TERM)) + 1;
  const table = termTable.zeroed(slotCount * 4);
  termBytes.size = termStarts.size = 0;
  for (let at: u32 = 0; at < termCount; at++) {
    const term = termAt(load<u32>(order + at * 4));
    termStarts.push(i32(termBytes.size));
    const copy = termBytes.extend(term.length);
    for (let byte: usize = 0; byte < term.length; byte += 8) store<u64>(copy + byte, load<u64>(bytesOf(term) + byte));
    let slot = (term.hash >>> 1) % slotCount;
    while (load<u32>(table + slot * 4) !== 0) slot = slot + 1 === slotCount ? 0 : slot + 1;
    store<u32>(table + slot * 4, (term.hash & ~NUMBER_MASK) | (at + 1));
  }
  termStarts.push(i32(termBytes.size));
}

export function packDictionary(): void {
  const order = sortTerms();
  packTerms(order);
  packPostings(order, postingStarts, postings);
}
