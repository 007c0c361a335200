// The text being indexed, and a bit for each of its bytes that can be part of a word.
import { Block, MIB } from "../block";
import { findByteIn, ONES } from "../bytes";

export const text = new Block(4 * MIB);
const wordBits = new Block();

/** A product with this has the top bit of each byte in its top byte. */
const GATHER = (u64(0x20408) << 32) | 0x10204081;

/** These take eight bytes below 0x80, and answer in the top bit of each. */
function atLeast(bytes: u64, least: u64): u64 {
  return bytes + ONES * (0x80 - least);
}

function between(bytes: u64, least: u64, most: u64): u64 {
  return atLeast(bytes, least) & ~atLeast(bytes, most + 1);
}

/** Letters, digits, the underscore, and whatever is not ASCII. */
function wordBitsOf(bytes: u64): u8 {
  const low = bytes & (ONES * 0x7f);
  const found = bytes | between(low | (ONES * 0x20), 0x61, 0x7a) | between(low, 0x30, 0x39) | between(low, 0x5f, 0x5f);
  return u8(((found & (ONES * 0x80)) * GATHER) >>> 56);
}

/** Makes the text `size` bytes long, keeping what it holds, and returns its address. */
export function resizeText(size: usize): usize {
  wordBits.reset(size / 8 + 1);
  return text.reset(size);
}

/** To be called when the text has been written from `from` on. */
export function markWords(from: usize): void {
  const bytes = text.start;
  const bits = wordBits.start;
  const end = text.size;
  for (let at = from & ~7; at < end; at += 8) store<u8>(bits + (at >>> 3), wordBitsOf(load<u64>(bytes + at)));
}

/** How many bits of `wordBitsAt` are sure. */
export const BITS_AHEAD: usize = 56;

export function wordBitsAt(at: usize): u64 {
  return load<u64>(wordBits.start + (at >>> 3)) >>> u64(at & 7);
}

export function byteAt(at: usize): u32 {
  return load<u8>(text.start + at);
}

export function findByte(byte: u32, from: u32, limit: u32): u32 {
  return findByteIn(text, byte, from, limit);
}
