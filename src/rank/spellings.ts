import type { Snapshot, TermEntry } from "../index/snapshot.js";
import { closest } from "../text/closest.js";

const MIN_WORD_LENGTH = 3;
const MAX_EDITS = 2;

export const isIndexed = (snapshot: Snapshot, entries: readonly TermEntry[]): boolean =>
  snapshot.countFiles(entries, 1) > 0;

/** Indexed words that `word` could be a misspelling of. One of its first two letters may be wrong, extra or swapped. */
export function closeSpellings(snapshot: Snapshot, word: string): string[] {
  if (word.length < MIN_WORD_LENGTH) return [];
  const [first = "", second = "", third = ""] = word;
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const starts = new Set([
    first + second,
    first + third,
    second + first,
    second + third,
    ...letters.flatMap((letter) => [
      letter + second + third,
      first + letter + third,
      first + letter + second,
      letter + first + second,
    ]),
  ]);
  const near = new Map(
    [...starts].flatMap((start) => [
      ...snapshot.termsStarting(start, Buffer.byteLength(word) - start.length + MAX_EDITS),
    ]),
  );
  return closest(word, near.keys(), Infinity)
    .filter((term) => term !== word && isIndexed(snapshot, near.get(term) ?? []))
    .slice(0, 3);
}
