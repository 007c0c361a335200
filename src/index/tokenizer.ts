// The rules of `text/words.ts`, on UTF-8 bytes and with no allocation for ASCII.
import { MAX_SPLIT_LENGTH, MAX_TERM_LENGTH, termsOfWord, wordsOf } from "../text/words.js";
import type { PostingsBuilder } from "./postings-builder.js";
import { HASH_PRIME, HASH_SEED, hashOf } from "./term-table.js";

const LOWER = 1;
const UPPER = 2;
const DIGIT = 4;
const UNDERSCORE = 8;
const NON_ASCII = 16;
const DOT = 0x2e;
const LETTER_S = 0x73;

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
const folded = Buffer.alloc(MAX_SPLIT_LENGTH * 4);

type Sink = Pick<PostingsBuilder, "add">;

function addBytes(sink: Sink, bytes: Uint8Array, start: number, end: number, key: number): void {
  sink.add(bytes, start, end, hashOf(bytes, start, end), key);
}

export function addTerm(sink: Sink, term: string, key: number): void {
  addBytes(sink, folded, 0, folded.write(term), key);
}

/** Adds the words of a string, and returns how many there are. */
export function addText(sink: Sink, text: string, key: number): number {
  let count = 0;
  for (const word of wordsOf(text)) {
    for (const term of termsOfWord(word)) addTerm(sink, term, key);
    count += word.parts.length;
  }
  return count;
}

/** Adds an ASCII identifier as one term, without its parts. */
export function addWhole(sink: Sink, bytes: Uint8Array, start: number, end: number, key: number): number {
  let length = 0;
  for (let at = start; at < end && length < MAX_TERM_LENGTH; at++) {
    if (CLASSES[bytes[at]!]! & (LOWER | UPPER | DIGIT)) folded[length++] = bytes[at]! | 0x20;
  }
  if (length > 0) addBytes(sink, folded, 0, length, key);
  return length > 0 ? 1 : 0;
}

/** Whether the capital at `at`, which follows another, starts a word: `HTTP|Server`, but not `URLs`. */
function startsWord(bytes: Uint8Array, at: number, end: number): boolean {
  if (at + 1 >= end || CLASSES[bytes[at + 1]!] !== LOWER) return false;
  return bytes[at + 1] !== LETTER_S || (at + 2 < end && CLASSES[bytes[at + 2]!] === LOWER);
}

function addCompound(sink: Sink, bytes: Uint8Array, start: number, end: number, key: number): number {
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
        addBytes(sink, folded, partStart, Math.min(length, partStart + MAX_TERM_LENGTH), key);
        partStart = length;
        parts++;
      }
    }
    if (current !== UNDERSCORE) folded[length++] = bytes[at]! | 0x20;
    previous = current;
  }
  if (parts > 1) addBytes(sink, folded, 0, Math.min(length, MAX_TERM_LENGTH), key);
  return parts;
}

/** `dot` follows a digit. Adds the dotted number around it, if this is its first dot and it has three parts. */
function addVersion(sink: Sink, bytes: Uint8Array, from: number, dot: number, limit: number, key: number): void {
  let start = dot;
  while (start > from && CLASSES[bytes[start - 1]!] === DIGIT) start--;
  if (start > from && bytes[start - 1] === DOT) return;
  let end = dot;
  let dots = 0;
  while (end + 1 < limit && bytes[end] === DOT && CLASSES[bytes[end + 1]!] === DIGIT) {
    for (end++; end < limit && CLASSES[bytes[end]!] === DIGIT;) end++;
    dots++;
  }
  if (dots >= 2) addBytes(sink, bytes, start, Math.min(end, start + MAX_TERM_LENGTH), key);
}

/** Adds the words of `bytes[from, limit)`, and returns how many there are. */
export function addWords(sink: Sink, bytes: Buffer, from: number, limit: number, key: number): number {
  let count = 0;
  for (let at = from; at < limit; at++) {
    const first = CLASSES[bytes[at]!]!;
    if (first === 0) continue;
    const start = at;
    let hash = Math.imul(HASH_SEED ^ (folded[0] = bytes[at]! | 0x20), HASH_PRIME);
    let later = 0;
    for (at++; at < limit; at++) {
      const byte = bytes[at]!;
      const current = CLASSES[byte]!;
      if (current === 0) break;
      later |= current;
      hash = Math.imul(hash ^ (folded[(at - start) & 0xff] = byte | 0x20), HASH_PRIME);
    }
    const all = first | later;
    const isOnePart = first === DIGIT || all === UPPER || later <= LOWER;
    if (all & NON_ASCII) count += addText(sink, bytes.toString("utf8", start, at), key);
    else if (isOnePart && !(all & UNDERSCORE) && at - start <= MAX_TERM_LENGTH) {
      sink.add(folded, 0, at - start, hash, key);
      count++;
    } else count += (at - start > MAX_SPLIT_LENGTH ? addWhole : addCompound)(sink, bytes, start, at, key);
    if (all & DIGIT && at < limit && bytes[at] === DOT && CLASSES[bytes[at - 1]!] === DIGIT)
      addVersion(sink, bytes, from, at, limit, key);
  }
  return count;
}
