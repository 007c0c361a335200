// The rules of `text/words.ts`, on UTF-8 bytes.
import { MAX_SPLIT_LENGTH, MAX_TERM_LENGTH, termsOfWord, wordsOf } from "../text/words.js";
import type { PostingsBuilder } from "./postings-builder.js";
import { COUNT_MASK, RUN, TERM_COUNT_BITS } from "./run-table.js";
import { HASH_PRIME, HASH_SEED } from "./term-table.js";

const LOWER = 1;
const UPPER = 2;
const DIGIT = 4;
const UNDERSCORE = 8;
const NON_ASCII = 16;
const DOT = 0x2e;
const LETTER_S = 0x73;
const CHECK_PRIME = 0x9e3779b1 | 0;

const CLASSES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (byte >= 0x80) return NON_ASCII;
  return /[a-z]/.test(character)
    ? LOWER
    : /[A-Z]/.test(character)
      ? UPPER
      : /\d/.test(character)
        ? DIGIT
        : character === "_"
          ? UNDERSCORE
          : 0;
});

/** Holds the folded form of the run being read. Setting bit 0x20 lowers a letter and leaves a digit alone. */
const FOLDED = Buffer.alloc(MAX_SPLIT_LENGTH * 4);

/** The functions that find terms append their numbers to `terms`, and return how many words there are. */
function findInText(postings: PostingsBuilder, text: string, terms: number[]): number {
  let count = 0;
  for (const word of wordsOf(text)) {
    for (const term of termsOfWord(word)) terms.push(postings.termOf(FOLDED, 0, FOLDED.write(term)));
    count += word.parts.length;
  }
  return count;
}

function findWhole(postings: PostingsBuilder, bytes: Uint8Array, start: number, end: number, terms: number[]): number {
  let length = 0;
  for (let at = start; at < end && length < MAX_TERM_LENGTH; at++) {
    if (CLASSES[bytes[at]!]! & (LOWER | UPPER | DIGIT)) FOLDED[length++] = bytes[at]! | 0x20;
  }
  if (length > 0) terms.push(postings.termOf(FOLDED, 0, length));
  return length > 0 ? 1 : 0;
}

/** Whether the capital at `at`, which follows another, starts a word: `HTTP|Server`, but not `URLs`. */
function startsWord(bytes: Uint8Array, at: number, end: number): boolean {
  if (at + 1 >= end || CLASSES[bytes[at + 1]!] !== LOWER) return false;
  return bytes[at + 1] !== LETTER_S || (at + 2 < end && CLASSES[bytes[at + 2]!] === LOWER);
}

function findParts(postings: PostingsBuilder, bytes: Uint8Array, start: number, end: number, terms: number[]): number {
  let length = 0;
  let partStart = 0;
  let parts = 0;
  let previous = UNDERSCORE;
  let isNumber = false;
  for (let at = start; at <= end; at++) {
    const current = at === end ? UNDERSCORE : CLASSES[bytes[at]!]!;
    if (previous === UNDERSCORE) isNumber = current === DIGIT;
    else {
      const changes =
        current === previous
          ? current === UPPER && startsWord(bytes, at, end)
          : previous !== UPPER || current !== LOWER;
      if (current === UNDERSCORE || (changes && !isNumber)) {
        terms.push(postings.termOf(FOLDED, partStart, Math.min(length, partStart + MAX_TERM_LENGTH)));
        partStart = length;
        parts++;
      }
    }
    if (current !== UNDERSCORE) FOLDED[length++] = bytes[at]! | 0x20;
    previous = current;
  }
  if (parts > 1) terms.push(postings.termOf(FOLDED, 0, Math.min(length, MAX_TERM_LENGTH)));
  return parts;
}

/** `dot` follows a digit. Adds the dotted number around it, if this is its first dot and it has three parts. */
function addVersion(
  postings: PostingsBuilder,
  bytes: Uint8Array,
  from: number,
  dot: number,
  limit: number,
  key: number,
): void {
  let start = dot;
  while (start > from && CLASSES[bytes[start - 1]!] === DIGIT) start--;
  if (start > from && bytes[start - 1] === DOT) return;
  let end = dot;
  let dots = 0;
  while (end + 1 < limit && bytes[end] === DOT && CLASSES[bytes[end + 1]!] === DIGIT) {
    for (end++; end < limit && CLASSES[bytes[end]!] === DIGIT;) end++;
    dots++;
  }
  if (dots >= 2) postings.count(postings.termOf(bytes, start, Math.min(end, start + MAX_TERM_LENGTH)), key);
}

function findInRun(postings: PostingsBuilder, bytes: Buffer, start: number, end: number, terms: number[]): number {
  for (let at = start; at < end; at++)
    if (bytes[at]! >= 0x80) return findInText(postings, bytes.toString("utf8", start, end), terms);
  return (end - start > MAX_SPLIT_LENGTH ? findWhole : findParts)(postings, bytes, start, end, terms);
}

/** Adds an ASCII identifier as one term, without its parts. */
export function addWhole(postings: PostingsBuilder, bytes: Uint8Array, start: number, end: number, key: number): void {
  const terms: number[] = [];
  findWhole(postings, bytes, start, end, terms);
  for (const term of terms) postings.count(term, key);
}

/** Adds the words of `bytes[from, limit)`, and returns how many there are. */
export function addWords(postings: PostingsBuilder, bytes: Buffer, from: number, limit: number, key: number): number {
  const { runs } = postings;
  let count = 0;
  for (let at = from; at < limit; at++) {
    let byte = bytes[at]!;
    if (CLASSES[byte] === 0) continue;
    const start = at;
    let hash = HASH_SEED;
    let check = 0;
    do {
      hash = Math.imul(hash ^ byte, HASH_PRIME);
      check = Math.imul(check + byte, CHECK_PRIME);
      byte = ++at < limit ? bytes[at]! : 0;
    } while (CLASSES[byte] !== 0);

    const row = runs.rowOf(hash, check);
    const counts = runs.slots[row + RUN.counts]!;
    const first = runs.slots[row + RUN.firstTerm]!;
    const termCount = counts & COUNT_MASK;
    if (termCount === 1) postings.count(first, key);
    else if (counts === 0) count += addNewRun(postings, bytes, start, at, key, hash, check);
    else for (let next = first; next < first + termCount; next++) postings.count(runs.lists[next]!, key);
    count += (counts >> TERM_COUNT_BITS) & COUNT_MASK;
    if (byte === DOT && CLASSES[bytes[at - 1]!] === DIGIT) addVersion(postings, bytes, from, at, limit, key);
  }
  return count;
}

function addNewRun(
  postings: PostingsBuilder,
  bytes: Buffer,
  start: number,
  end: number,
  key: number,
  hash: number,
  check: number,
): number {
  const terms: number[] = [];
  const words = findInRun(postings, bytes, start, end, terms);
  for (const term of terms) postings.count(term, key);
  postings.runs.remember(hash, check, terms, words);
  return words;
}

/** The same for a string. */
export function addText(postings: PostingsBuilder, text: string, key: number): number {
  const bytes = Buffer.from(text);
  return addWords(postings, bytes, 0, bytes.length, key);
}
