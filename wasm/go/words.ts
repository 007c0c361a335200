// The two lists of tagged names that go into a digest.
import { Tag, TAG_BITS } from "../../src/languages/go/digest-codes";
import { Block } from "../block";

export const declarations = new Block();
export const uses = new Block();

const RECENT_BITS = 12;
/** By the top bits of a use, where it was last put. A stale entry fails the comparison, so none is ever cleared. */
const RECENT = memory.data(4 << RECENT_BITS, 4);

function tagged(tag: Tag, hash: i32): i32 {
  return (hash & ~TAG_BITS) | tag;
}

/** Returns its place. */
export function addWord(tag: Tag, hash: i32): usize {
  declarations.push(tagged(tag, hash));
  return declarations.size - 4;
}

export function replaceWord(place: usize, tag: Tag, hash: i32): void {
  store<i32>(declarations.start + place, tagged(tag, hash));
}

/** Nearly all repeats are dropped. */
export function addUse(tag: Tag, hash: i32): void {
  const use = tagged(tag, hash);
  const slot = (use >>> (32 - RECENT_BITS)) << 2;
  const place = load<u32>(slot, RECENT);
  if (place < uses.size && load<i32>(uses.start + place) === use) return;
  store<u32>(slot, uses.size, RECENT);
  uses.push(use);
}
