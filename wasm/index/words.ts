// Counts the words of a stretch of the text. Offsets here are in the text.
import { MAX_TERM_LENGTH } from "../../src/text/word-limits";
import { FOLDED, foldWhole, isAscii, listTerms } from "./identifiers";
import { countUse } from "./postings";
import { printOf, remember, runOf, termLists } from "./runs";
import { termOf } from "./terms";
import { BITS_AHEAD, byteAt, text, wordBitsAt } from "./text";

const DOT = 0x2e;

function isDigitAt(at: usize): bool {
  return byteAt(at) - 0x30 < 10;
}

/** `dot` follows a digit. Adds the dotted number around it, if this is its first dot and it has three parts. */
function addVersion(from: usize, dot: usize, limit: usize, key: i32): void {
  let start = dot;
  while (start > from && isDigitAt(start - 1)) start--;
  if (start > from && byteAt(start - 1) === DOT) return;
  let end = dot;
  let dots = 0;
  for (; end + 1 < limit && byteAt(end) === DOT && isDigitAt(end + 1); dots++)
    for (end++; end < limit && isDigitAt(end);) end++;
  if (dots >= 2) countUse(termOf(text.start + start, u32(min(end - start, MAX_TERM_LENGTH))), key);
}

function countListed(offset: usize, end: usize, key: i32): void {
  for (; offset < end; offset += 4) countUse(load<u32>(termLists.start + offset), key);
}

function addNewRun(start: usize, end: usize, print: u64, key: i32): u32 {
  const offset = termLists.size;
  const wordCount = listTerms(text.start + start, text.start + end);
  countListed(offset, termLists.size, key);
  remember(print, offset, wordCount);
  return wordCount;
}

function addRun(start: usize, end: usize, key: i32): u32 {
  const print = printOf(text.start + start, end - start);
  const run = runOf(print);
  if (run.termCount === 1) countUse(run.terms, key);
  else if (run.print === 0) return addNewRun(start, end, print, key);
  else countListed(run.terms, run.terms + u32(run.termCount) * 4, key);
  return run.wordCount;
}

/** The first offset from `at` on whose word bit differs from `flipped`'s, or `limit`. */
function skip(at: usize, limit: usize, flipped: u64): usize {
  let passed: usize;
  do at += passed = usize(ctz((wordBitsAt(at) ^ flipped) | (u64(1) << BITS_AHEAD)));
  while (passed === BITS_AHEAD && at < limit);
  return min(at, limit);
}

/** Returns how many words there are. `key` is the passage above the field's bits. */
export function addWords(from: usize, limit: usize, key: i32): u32 {
  let count: u32 = 0;
  for (let start = skip(from, limit, 0); start < limit;) {
    const end = skip(start, limit, u64.MAX_VALUE);
    count += addRun(start, end, key);
    if (i32(byteAt(end) === DOT) & i32(isDigitAt(end - 1))) addVersion(from, end, limit, key);
    start = skip(end, limit, 0);
  }
  return count;
}

/** Adds an identifier as one term, without its parts, if it is ASCII. */
export function addWhole(start: usize, end: usize, key: i32): void {
  if (!isAscii(text.start + start, text.start + end)) return;
  const length = foldWhole(text.start + start, text.start + end);
  if (length > 0) countUse(termOf(FOLDED, length), key);
}
