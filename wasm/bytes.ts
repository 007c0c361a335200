import { Block } from "./block";

/** A one in each of eight bytes. */
export const ONES = u64.MAX_VALUE / 0xff;

/** The first offset in `[from, limit)` that holds `byte`, or `limit`. */
export function findByteIn(block: Block, byte: u32, from: u32, limit: u32): u32 {
  const start = block.start;
  for (let at = from; at < limit; at += 8) {
    const differences = load<u64>(start + at) ^ (ONES * byte);
    const zeros = (differences - ONES) & ~differences & (ONES * 0x80);
    if (zeros !== 0) return min(at + u32(ctz(zeros) >>> 3), limit);
  }
  return limit;
}
