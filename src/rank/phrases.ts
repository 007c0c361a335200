// Finds text as written. Whole files are searched, since a phrase may run from one passage into the next.
import { COLUMN } from "../index/segment-format.js";
import type { SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { countNewlines } from "../text/lines.js";
import { escapeRegExp } from "../text/regexp.js";
import { fold } from "../text/words.js";

/** Matches the same words and punctuation in any letter case, with any white space between. Accents are optional. */
export class Phrase {
  private readonly pattern: RegExp;

  constructor(readonly text: string) {
    const folded = fold(text);
    const body = escapeRegExp(folded).replace(/\s+/g, "\\s+");
    const before = /^[a-z0-9]/.test(folded) ? "(?<![a-z0-9])" : "";
    const after = /[a-z0-9]$/.test(folded) ? "(?![a-z0-9])" : "";
    this.pattern = new RegExp(before + body + after, "g");
  }

  /** Offsets of each occurrence in folded text. */
  *spansIn(folded: string): Generator<{ start: number; end: number }> {
    for (const { 0: found, index } of folded.matchAll(this.pattern)) yield { start: index, end: index + found.length };
  }

  isIn(folded: string): boolean {
    return folded.search(this.pattern) !== -1;
  }
}

/** For each passage in which an occurrence starts, by its snapshot-wide number, the line on which the occurrence ends. */
export type Holders = ReadonlyMap<number, number>;

function holdersOf(snapshot: Snapshot, file: SegmentFile, folded: string, phrase: Phrase): Holders {
  const holders = new Map<number, number>();
  let passage = snapshot.firstPassageOf(file);
  const last = passage + file.read(COLUMN.passageCount) - 1;
  let line = 1;
  let counted = 0;
  for (const { start, end } of phrase.spansIn(folded)) {
    line += countNewlines(folded, counted, start);
    counted = start;
    while (passage < last && snapshot.placeOf(file, passage).range.end < line) passage++;
    holders.set(passage, line + countNewlines(folded, start, end));
  }
  return holders;
}

/** Bounds the wait for a phrase of common words that is nowhere. */
const MAX_SEARCHED_BYTES = 256 * 1024 * 1024;

export interface PhraseSearch {
  /** By file position. */
  readonly found: ReadonlyMap<number, Holders>;
  /** Files that hold the words but were not searched, because enough were found or the limit was reached. */
  readonly unsearched: number;
}

/** Searches `slots` in order, until `wanted` files have a passage that holds every phrase. */
export function searchPhrases(
  snapshot: Snapshot,
  phrases: readonly Phrase[],
  slots: readonly number[],
  wanted: number,
): PhraseSearch {
  const found = new Map<number, Holders>();
  let searched = 0;
  for (let bytes = 0; searched < slots.length && found.size < wanted && bytes < MAX_SEARCHED_BYTES; searched++) {
    const file = snapshot.files[slots[searched]!]!;
    bytes += file.size;
    const folded = fold(snapshot.textOf(file));
    const all = phrases.map((phrase) => holdersOf(snapshot, file, folded, phrase));
    const shared = [...(all[0]?.keys() ?? [])].filter((passage) => all.every((holders) => holders.has(passage)));
    const lastLine = (passage: number): number => Math.max(...all.map((holders) => holders.get(passage)!));
    if (shared.length > 0) found.set(slots[searched]!, new Map(shared.map((passage) => [passage, lastLine(passage)])));
  }
  return { found, unsearched: slots.length - searched };
}
