// The terms of each run of word characters seen so far, so that an identifier is split once and not at each use.
import { Block, MIB } from "../block";

@unmanaged
export class Run {
  /** 0 in an empty slot. */
  print: u64 = 0;
  /** The term itself for a run of one, else the offset of its terms in `termLists`. */
  terms: u32 = 0;
  termCount: u16 = 0;
  wordCount: u16 = 0;
}

const FIRST_SLOTS: usize = 1 << 10;

export const termLists = new Block(4 * MIB);
/** Open addressing. */
let slots = new Block(16 * MIB);
let spare = new Block(16 * MIB);
let runCount: usize = 0;

export function clearRuns(): void {
  slots.zeroed(max(slots.size, FIRST_SLOTS * offsetof<Run>()));
  termLists.size = runCount = 0;
}

/** An odd number with no pattern in its bits. */
const MIXER = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

function mix(bits: u64): u64 {
  bits *= MIXER;
  bits = (bits ^ (bits >>> 32)) * MIXER;
  return bits ^ (bits >>> 29);
}

/** A run of up to eight bytes is its own print. A longer one has a 64-bit hash, so a mix-up is far rarer than a hardware fault. */
export function printOf(start: usize, length: usize): u64 {
  let print: u64 = 0;
  for (; length > 8; length -= 8, start += 8) print = mix(print ^ load<u64>(start));
  return print ^ (load<u64>(start) & (u64.MAX_VALUE >>> (64 - u64(length) * 8)));
}

/** The run's slot, or the empty one where it would go. It is valid until the next `remember`. */
export function runOf(print: u64): Run {
  const mask = slots.size - offsetof<Run>();
  let slot = usize((print * MIXER) >>> (clz(u64(slots.size)) + 1)) & mask;
  let run = changetype<Run>(slots.start + slot);
  while (run.print !== print && run.print !== 0) {
    slot = (slot + offsetof<Run>()) & mask;
    run = changetype<Run>(slots.start + slot);
  }
  return run;
}

function grow(): void {
  const old = slots;
  slots = spare;
  spare = old;
  slots.zeroed(old.size * 2);
  for (let at = old.start; at < old.start + old.size; at += offsetof<Run>()) {
    if (load<u64>(at) === 0) continue;
    const moved = changetype<usize>(runOf(load<u64>(at)));
    store<u64>(moved, load<u64>(at));
    store<u64>(moved, load<u64>(at, 8), 8);
  }
}

/** The run's terms are those of `termLists` from `offset` on. */
export function remember(print: u64, offset: usize, wordCount: u32): void {
  const termCount = (termLists.size - offset) / 4;
  const fits = max(termCount, wordCount) <= usize(u16.MAX_VALUE);
  if (!fits || termCount === 1) termLists.size = offset;
  if (!fits) return;
  if (++runCount * offsetof<Run>() * 3 > slots.size * 2) grow();
  const run = runOf(print);
  run.print = print;
  run.terms = termCount === 1 ? load<u32>(termLists.start + offset) : u32(offset);
  run.termCount = u16(termCount);
  run.wordCount = u16(wordCount);
}
