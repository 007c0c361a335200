// Where a query's terms stand in a passage's text, and what their order says.
import { sum } from "../collections.js";
import { fold, termsOfWord, wordsOf } from "../text/words.js";
import { STOP_WORDS } from "../text/natural-language.js";
import { WordStarts } from "./word-starts.js";
import type { Query } from "../query/query.js";
import type { QueryTerm } from "./terms.js";

export interface Match {
  /** Its place among the query's terms. */
  readonly term: number;
  /** UTF-16 offsets of the word that holds it. */
  readonly start: number;
  readonly end: number;
  /** How many words that rank come before it. */
  readonly position: number;
}

/** Words with this many characters between them are never neighbours. */
const FAR_APART = 40;
const ROUNDING = 1e-9;

/** Anything that is not ASCII may be a letter. */
const isInWord = (code: number): boolean =>
  code > 0x7f || code === 0x5f || (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);

export class Matcher {
  private readonly termOfForm = new Map<string, number>();
  /** For each pair of neighbours in the query, what finding it is worth. */
  private readonly pairs = new Map<number, number>();
  private readonly stopWords: ReadonlySet<string>;
  private readonly wordStarts: WordStarts;
  /** Of all the terms, and of all the pairs. */
  readonly worth: number;
  readonly pairWorth: number;

  constructor(
    query: Query,
    readonly terms: readonly QueryTerm[],
    readonly rarities: readonly number[],
  ) {
    this.stopWords = STOP_WORDS[query.language];
    terms.forEach(({ text }, term) => this.termOfForm.set(text, term));
    terms.forEach(({ forms }, term) => {
      for (const { text, isPathPrefix } of forms)
        if (!isPathPrefix && !this.termOfForm.has(text)) this.termOfForm.set(text, term);
    });
    this.wordStarts = new WordStarts(this.termOfForm.keys());
    const sequence = query.title.sequence.flatMap((part) => this.termOfForm.get(part) ?? []);
    sequence.slice(1).forEach((second, at) => {
      const first = sequence[at]!;
      this.pairs.set(first * terms.length + second, rarities[first]! + rarities[second]!);
    });
    this.worth = sum(rarities) || 1;
    this.pairWorth = sum([...this.pairs.values()]) || 1;
  }

  /** How much of the query these matches hold, from 0 to 1, with rare words counting for more. */
  shareOf(matches: readonly Match[]): number {
    return sum([...new Set(matches.map(({ term }) => term))].map((term) => this.rarities[term]!)) / this.worth;
  }

  find(text: string): Match[] {
    const matches: Match[] = [];
    let position = 0;
    for (const { start: offset, end } of this.stretchesIn(text)) {
      for (const word of wordsOf(text.slice(offset, end))) {
        const { parts } = word;
        let isRanked = parts.length > 1 || !this.stopWords.has(parts[0]!);
        termsOfWord(word).forEach((form, at) => {
          const term = this.termOfForm.get(form);
          if (term === undefined) return;
          matches.push({
            term,
            start: offset + word.start,
            end: offset + word.end,
            position: position + Math.min(at, parts.length - 1),
          });
          isRanked = true;
        });
        if (isRanked) position += parts.length;
      }
      position += FAR_APART;
    }
    return matches;
  }

  /** Whole words around whatever could be a form. Splitting only these into terms is several times faster. */
  private stretchesIn(text: string): { start: number; end: number }[] {
    const folded = fold(text);
    if (folded.length !== text.length) return [{ start: 0, end: text.length }];
    const stretches: { start: number; end: number }[] = [];
    for (let found = this.wordStarts.nextIn(folded, 0); found >= 0;) {
      const last = stretches.at(-1);
      let start = found;
      let end = found + 1;
      while (end < text.length && isInWord(text.charCodeAt(end))) end++;
      if (last && start - last.end < FAR_APART) last.end = end;
      else {
        while (start > 0 && isInWord(text.charCodeAt(start - 1))) start--;
        stretches.push({ start, end });
      }
      found = this.wordStarts.nextIn(folded, end);
    }
    return stretches;
  }

  /** The worth of the query's neighbouring words that stand at most `gap` words apart here. */
  pairScore(matches: readonly Match[], gap: number, order: "same" | "any"): number {
    const found = new Map<number, number>();
    matches.forEach((first, at) => {
      for (let next = at + 1; next < matches.length && matches[next]!.position <= first.position + gap; next++) {
        const { term, position } = matches[next]!;
        const pair = first.term * this.terms.length + term;
        if (position > first.position) found.set(pair, this.pairs.get(pair) ?? 0);
        if (order === "any")
          found.set(term * this.terms.length + first.term, this.pairs.get(term * this.terms.length + first.term) ?? 0);
      }
    });
    return sum([...found.values()]);
  }

  /** The run of matches, at most `width` characters long, that holds the most of the query. Of equals, the first, unless one is far shorter. */
  densest(matches: readonly Match[], width: number): { worth: number; start: number; end: number } {
    const counts = new Int32Array(this.terms.length);
    let best = { worth: 0, start: 0, end: 0 };
    let worth = 0;
    let first = 0;
    for (const last of matches) {
      if (counts[last.term]!++ === 0) worth += this.rarities[last.term]!;
      for (; matches[first] !== last; first++) {
        const { term, start } = matches[first]!;
        if (last.end - start <= width && counts[term] === 1) break;
        if (--counts[term]! === 0) worth -= this.rarities[term]!;
      }
      const { start } = matches[first]!;
      const gain = worth - best.worth;
      if (gain > ROUNDING || (gain > -ROUNDING && last.end - start < (best.end - best.start) / 2))
        best = { worth, start, end: last.end };
    }
    return best;
  }
}
