// The rules of `src/text/words.ts` for one run of word characters. A property test holds the two together.
import { MAX_SPLIT_LENGTH, MAX_TERM_LENGTH } from "../../src/text/word-limits";
import { splitUnicode } from "./host";
import { termLists } from "./runs";
import { termOf } from "./terms";

enum Kind {
  /** Or another sign that a name may hold, such as `$`. */
  Underscore,
  Lower,
  Upper,
  Digit,
}

const LETTER_S = 0x73;
/** Setting it lowers a letter and leaves a digit alone. */
const LOWER_BIT = 0x20;

/** Holds the folded form of the run being read. A character of a term can take four bytes. */
export const FOLDED = memory.data(MAX_SPLIT_LENGTH + MAX_TERM_LENGTH * 4);

function kindAt(at: usize): Kind {
  const byte = load<u8>(at);
  const letter = u32(byte | LOWER_BIT) - 0x61;
  if (letter < 26) return byte & LOWER_BIT ? Kind.Lower : Kind.Upper;
  return u32(byte) - 0x30 < 10 ? Kind.Digit : Kind.Underscore;
}

export function isAscii(start: usize, end: usize): bool {
  for (let at = start; at < end; at++) if (load<u8>(at) >= 0x80) return false;
  return true;
}

/** Adds `FOLDED[start, end)` to the terms of the run being read. */
export function listFolded(start: u32, end: u32): void {
  termLists.push(termOf(FOLDED + start, end - start));
}

/** Folds an ASCII identifier as one term, and returns its length. */
export function foldWhole(start: usize, end: usize): u32 {
  let length: u32 = 0;
  for (let at = start; at < end && length < u32(MAX_TERM_LENGTH); at++)
    if (kindAt(at) !== Kind.Underscore) store<u8>(FOLDED + length++, load<u8>(at) | LOWER_BIT);
  return length;
}

/** Whether the capital at `at`, which follows another, starts a word: `HTTP|Server`, but not `URLs`. */
function startsWord(at: usize, end: usize): bool {
  if (at + 1 >= end || kindAt(at + 1) !== Kind.Lower) return false;
  return load<u8>(at + 1) !== LETTER_S || (at + 2 < end && kindAt(at + 2) === Kind.Lower);
}

function listParts(start: usize, end: usize): u32 {
  let length: u32 = 0;
  let partStart: u32 = 0;
  let parts: u32 = 0;
  let previous = Kind.Underscore;
  let isNumber = false;
  for (let at = start; at <= end; at++) {
    const current = at === end ? Kind.Underscore : kindAt(at);
    if (previous === Kind.Underscore) isNumber = current === Kind.Digit;
    else {
      const changes =
        current === previous
          ? current === Kind.Upper && startsWord(at, end)
          : previous !== Kind.Upper || current !== Kind.Lower;
      if (current === Kind.Underscore || (changes && !isNumber)) {
        listFolded(partStart, min(length, partStart + MAX_TERM_LENGTH));
        partStart = length;
        parts++;
      }
    }
    if (current !== Kind.Underscore) store<u8>(FOLDED + length++, load<u8>(at) | LOWER_BIT);
    previous = current;
  }
  if (parts > 1) listFolded(0, min(length, MAX_TERM_LENGTH));
  return parts;
}

/** Adds the run's terms to `termLists`, and returns how many words it has. */
export function listTerms(start: usize, end: usize): u32 {
  if (!isAscii(start, end)) return splitUnicode(start, end);
  if (end - start <= usize(MAX_SPLIT_LENGTH)) return listParts(start, end);
  const length = foldWhole(start, end);
  if (length > 0) listFolded(0, length);
  return length > 0 ? 1 : 0;
}
