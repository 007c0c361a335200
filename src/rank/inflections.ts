// The index holds no stems. Only a query's words, and the indexed words that could share their stems, are stemmed.
import type { Snapshot, TermEntry } from "../index/snapshot.js";
import type { NaturalLanguage } from "../text/natural-language.js";
import { compareText } from "../text/order.js";
import { MAX_ENDING_LENGTH, mayBeEnglishEnding, prefixOfStem, stemOf } from "../text/stems.js";
import { statisticsOf } from "./statistics.js";

type Inflections = readonly (readonly [text: string, entries: readonly TermEntry[]])[];

const MAX_REMEMBERED_STEMS = 500;

const remembered = new WeakMap<Snapshot, Map<string, Inflections>>();

function wordsWithStem(snapshot: Snapshot, stem: string, language: NaturalLanguage): Inflections {
  const prefix = prefixOfStem(stem, language);
  const { isSpanish, spanishSegments } = statisticsOf(snapshot);
  // The Spanish stemmer is slow, and a large repository with one Spanish file must not pay for all its words.
  const isWorthStemming = (text: string, entries: readonly TermEntry[]): boolean =>
    language === "en"
      ? mayBeEnglishEnding(text.slice(prefix.length))
      : snapshot.countFiles(entries, 1, (slot) => isSpanish[slot] === 1) > 0;
  const segments = language === "es" ? spanishSegments : snapshot.segments;
  return [...snapshot.termsStarting(prefix, MAX_ENDING_LENGTH, segments)]
    .filter(([text, entries]) => isWorthStemming(text, entries) && stemOf(text, language) === stem)
    .sort(([a], [b]) => compareText(a, b));
}

/** The other indexed forms of a folded word, in order. */
export function inflectionsOf(snapshot: Snapshot, word: string, language: NaturalLanguage): Inflections {
  if (!/^[a-z]{3,}$/.test(word)) return [];
  let byStem = remembered.get(snapshot);
  if (!byStem || byStem.size >= MAX_REMEMBERED_STEMS)
    remembered.set(snapshot, (byStem = new Map<string, Inflections>()));
  const stem = stemOf(word, language);
  const key = `${language} ${stem}`;
  if (!byStem.has(key)) byStem.set(key, wordsWithStem(snapshot, stem, language));
  return byStem.get(key)!.filter(([text]) => text !== word);
}
