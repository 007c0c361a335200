// The Go text in hand, and where its literals and comments end.
import { Block, MIB } from "../block";
import { findByteIn } from "../bytes";

export const NEWLINE = 10;
const STAR = 42;
export const SLASH = 47;
const BACKSLASH = 92;
const BACKTICK = 96;
export const UNMATCHED = -1;

/** A byte for each character, then a quote mark, which stops any loop at the end. */
export const text = new Block(MIB);
export let length = 0;

/** Returns the address to write the text to. */
export function resizeText(size: i32): usize {
  store<u8>(text.reset(size + 1) + size, BACKTICK);
  length = size;
  return text.start;
}

export function byteAt(at: i32): u32 {
  return load<u8>(text.start + at);
}

function find(byte: u32, from: i32): i32 {
  return findByteIn(text, byte, from, length);
}

export function isComment(at: i32): bool {
  return byteAt(at) === SLASH && (byteAt(at + 1) === SLASH || byteAt(at + 1) === STAR);
}

export function endOfLiteral(at: i32): i32 {
  const quote = byteAt(at);
  for (let next = at + 1; next < length; next++) {
    const byte = byteAt(next);
    if (byte === quote) return next + 1;
    if (quote === BACKTICK) continue;
    if (byte === NEWLINE) break;
    if (byte === BACKSLASH) next++;
  }
  return UNMATCHED;
}

export function endOfComment(at: i32): i32 {
  if (byteAt(at + 1) === SLASH) return find(NEWLINE, at + 2);
  for (let star = find(STAR, at + 2); star < length; star = find(STAR, star + 1))
    if (byteAt(star + 1) === SLASH) return star + 2;
  return UNMATCHED;
}
