// Finds the indexed words that stand for each word of a query. Only the query, and words that could share its stems, are stemmed.
import type { Snapshot, TermEntry } from "../index/snapshot.js";
import type { NaturalLanguage } from "../text/natural-language.js";
import { compareText } from "../text/order.js";
import { MAX_ENDING_LENGTH, mayBeEnding, prefixOfStem, stemOf } from "../text/stems.js";
import { shortFormsOf } from "./abbreviations.js";
import type { Query, QueryWord } from "./query.js";
import { X } from "./x.js";

export interface Form {
  readonly text: string;
  readonly entries: readonly TermEntry[];
  /** What one use counts for; 1 for the word as asked. */
  readonly weight: number;
  /** It counts only in files of this language (code is English). Undefined for all. */
  readonly language?: NaturalLanguage;
  /** It counts only in file and folder names. */
  readonly isForPaths?: boolean;
}

export interface QueryTerm extends QueryWord {
  readonly weight: number;
  /** The word as asked comes first. */
  readonly forms: readonly Form[];
}

const MIN_PREFIX_LENGTH = 3;

function inflections(snapshot: Snapshot, word: string, language: NaturalLanguage): Form[] {
  if (!/^[a-z]{3,}$/.test(word)) return [];
  const stem = stemOf(word, language);
  const prefix = prefixOfStem(stem, language);
  return [...snapshot.termsStarting(prefix, MAX_ENDING_LENGTH)]
    .filter(
      ([text]) => text !== word && mayBeEnding(text.slice(prefix.length), language) && stemOf(text, language) === stem,
    )
    .sort(([a], [b]) => compareText(a, b))
    .map(([text, entries]) => ({ text, entries, weight: X.infl, language }));
}

function formsOf(snapshot: Snapshot, { text, origin }: QueryWord, languages: readonly NaturalLanguage[]): Form[] {
  const form = (written: string, weight: number): Form => ({
    text: written,
    entries: snapshot.lookUp(written),
    weight,
  });
  const forms = [form(text, 1), ...languages.flatMap((language) => inflections(snapshot, text, language))];
  const isNew = (written: string): boolean => !forms.some((each) => each.text === written);
  if (X.abbr)
    forms.push(
      ...shortFormsOf(text)
        .filter(isNew)
        .map((short) => form(short, X.abbr)),
    );
  if (origin === "part" && /^[a-z]+$/.test(text) && X.prefix) {
    for (let length = MIN_PREFIX_LENGTH; length < text.length; length++) {
      if (isNew(text.slice(0, length))) forms.push({ ...form(text.slice(0, length), X.prefix), isForPaths: true });
    }
  }
  return forms.filter(({ entries }, at) => at === 0 || entries.length > 0);
}

/** The query's words with no stems, short forms or neighbours run together. */
export const exactTerms = (snapshot: Snapshot, { words }: Query): QueryTerm[] =>
  words
    .filter(({ origin }) => origin !== "joined")
    .map((word) => ({
      ...word,
      weight: 1,
      forms: [{ text: word.text, entries: snapshot.lookUp(word.text), weight: 1 }],
    }));

/** `languages` are those whose stems apply. */
export function expandedTerms(snapshot: Snapshot, query: Query, languages: readonly NaturalLanguage[]): QueryTerm[] {
  const stems = new Set<string>();
  return query.words.flatMap((word) => {
    const stem = stemOf(word.text, query.language);
    if (stems.has(stem) && !word.isName) return [];
    stems.add(stem);
    const weight =
      (word.origin === "joined" ? X.joined : word.origin === "whole" ? X.whole : 1) /
      (1 + X.pos * (query.isOneToken ? 0 : word.position));
    return weight ? [{ ...word, weight, forms: formsOf(snapshot, word, languages) }] : [];
  });
}
