// Collects (term, passage, field, count) in the order of the text, then deals them out by term.
import { FIELD_BITS, FIELD_MASK } from "../../src/index/dictionary-format";
import { Block, MIB } from "../block";
import { tallyAt, termCount } from "./terms";

@unmanaged
class Posting {
  term: u32 = 0;
  /** The passage above the field's bits. Packing turns it into the step from the term's last passage. */
  key: u32 = 0;
  /** The count above the field's bits. */
  counted: u32 = 0;
}

const collected = new Block(32 * MIB);

export function clearPostings(): void {
  collected.size = 0;
}

export function countUse(term: u32, key: i32): void {
  const tally = tallyAt(term);
  if (tally.lastKey === key) {
    changetype<Posting>(collected.start + tally.cursor).counted += 1 << FIELD_BITS;
    return;
  }
  tally.lastKey = key;
  tally.cursor = u32(collected.size);
  const posting = changetype<Posting>(collected.extend(offsetof<Posting>()));
  posting.term = term;
  posting.key = key;
  posting.counted = (1 << FIELD_BITS) | (key & FIELD_MASK);
}

function varintSize(value: u32): u32 {
  return (38 - clz(value | 1)) / 7;
}

function writeVarint(at: usize, value: u32): usize {
  for (; value >= 0x80; value >>>= 7) store<u8>(at++, value | 0x80);
  store<u8>(at, value);
  return at + 1;
}

/** Leaves the size of each term's postings in its `cursor`. */
function measure(): void {
  for (let term: u32 = 0; term < termCount; term++) tallyAt(term).lastKey = tallyAt(term).cursor = 0;
  const end = collected.start + collected.size;
  for (let at = collected.start; at < end; at += offsetof<Posting>()) {
    const posting = changetype<Posting>(at);
    const tally = tallyAt(posting.term);
    const passage = posting.key >>> FIELD_BITS;
    posting.key = passage - tally.lastKey;
    tally.lastKey = passage;
    tally.cursor += varintSize(posting.key) + varintSize(posting.counted);
  }
}

/** `order` is the address of the terms' numbers, in the dictionary's order. */
export function packPostings(order: usize, starts: Block, packed: Block): void {
  measure();
  let size: u32 = 0;
  starts.size = 0;
  for (let at: u32 = 0; at < termCount; at++) {
    const tally = tallyAt(load<u32>(order + at * 4));
    const start = size;
    starts.push(start);
    size += tally.cursor;
    tally.cursor = start;
  }
  starts.push(size);
  const base = packed.reset(size);
  const end = collected.start + collected.size;
  for (let at = collected.start; at < end; at += offsetof<Posting>()) {
    const posting = changetype<Posting>(at);
    const tally = tallyAt(posting.term);
    const afterStep = writeVarint(base + tally.cursor, posting.key);
    tally.cursor = u32(writeVarint(afterStep, posting.counted) - base);
  }
}
