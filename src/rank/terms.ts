// Finds the indexed words that stand for each word of a query.
import { sum } from "../collections.js";
import type { Snapshot, TermEntry } from "../index/snapshot.js";
import type { NaturalLanguage } from "../text/natural-language.js";
import { stemOf } from "../text/stems.js";
import { shortFormsOf } from "./abbreviations.js";
import { inflectionsOf } from "./inflections.js";
import type { Query } from "../query/query.js";
import { ZONES, type Report, type ReportWord } from "../query/report.js";
import type { QueryWord, Title } from "../query/title.js";
import type { WordWeights } from "./weights.js";

export interface Form {
  readonly text: string;
  readonly entries: readonly TermEntry[];
  /** What one use counts for; 1 for the word as asked. */
  readonly weight: number;
  /** It counts only in files of this language (code is English). Undefined for all. */
  readonly language?: NaturalLanguage;
  /** It counts only in file and folder names, and only for a file that matches anyway. */
  readonly isPathPrefix?: boolean;
}

export interface QueryTerm extends QueryWord {
  readonly weight: number;
  /** The word as asked comes first. */
  readonly forms: readonly Form[];
}

const MIN_PREFIX_LENGTH = 3;

/** Words that a question about code has and the code itself seldom does, so that they would pass for rare. */
const FILLER = new Set(
  `implementation implementations implement implements implemented handling handled work works logic code mechanism
  support use used uses using via through like various different available define defines defined performed done happens
  before after between across without inside within during each other another all`.split(/\s+/),
);

const formOf = (snapshot: Snapshot, text: string, weight: number): Form => ({
  text,
  entries: snapshot.lookUp(text),
  weight,
});

function formsOf(
  snapshot: Snapshot,
  { text, origin }: QueryWord,
  languages: readonly NaturalLanguage[],
  weights: WordWeights,
): Form[] {
  const forms = [
    formOf(snapshot, text, 1),
    ...languages.flatMap((language) =>
      inflectionsOf(snapshot, text, language).map(([form, entries]) => ({
        text: form,
        entries,
        weight: weights.inflection,
        language,
      })),
    ),
  ];
  const isNew = (written: string): boolean => !forms.some((each) => each.text === written);
  for (const short of shortFormsOf(text)) if (isNew(short)) forms.push(formOf(snapshot, short, weights.abbreviation));
  if (origin === "part" && weights["path-prefix"] > 0 && /^[a-z]+$/.test(text)) {
    for (let length = MIN_PREFIX_LENGTH; length < text.length; length++) {
      const prefix = text.slice(0, length);
      if (isNew(prefix)) forms.push({ ...formOf(snapshot, prefix, weights["path-prefix"]), isPathPrefix: true });
    }
  }
  return forms.filter(({ entries, weight }, at) => at === 0 || (entries.length > 0 && weight > 0));
}

function weightOf({ text, origin, isName, position }: QueryWord, { isOneToken }: Title, weights: WordWeights): number {
  const own = origin !== "part" ? weights[origin] : FILLER.has(text) && !isName ? weights.filler : 1;
  return own / (1 + (isOneToken ? 0 : weights.fading * position));
}

/** The query's words with no stems, short forms or neighbours run together. */
export const exactTerms = (snapshot: Snapshot, { words }: Title): QueryTerm[] =>
  words
    .filter(({ origin }) => origin !== "joined")
    .map((word) => ({ ...word, weight: 1, forms: [formOf(snapshot, word.text, 1)] }));

/** `languages` are those whose stems apply. */
export function expandedTerms(
  snapshot: Snapshot,
  query: Query,
  languages: readonly NaturalLanguage[],
  weights: WordWeights,
): QueryTerm[] {
  const stems = new Set<string>();
  return query.title.words.flatMap((word) => {
    const stem = stemOf(word.text, query.language);
    const weight = weightOf(word, query.title, weights);
    if ((stems.has(stem) && !word.isName) || weight === 0) return [];
    stems.add(stem);
    return [{ ...word, weight, forms: formsOf(snapshot, word, languages, weights) }];
  });
}

export interface QueryTerms {
  readonly title: readonly QueryTerm[];
  /** Of the whole text. Empty for a query that is no report. */
  readonly report: readonly QueryTerm[];
}

/** The words after these are looked up only as written, since finding a word's other forms costs ten times as much. */
const MAX_EXPANDED_WORDS = 400;

/** A word that a text repeats counts for more, up to four times as much. */
const repeatWeight = (count: number): number => (4 * count) / (count + 3);

/** One term for each stem of the whole text. With no `languages`, one for each word as written. */
export function reportTerms(
  snapshot: Snapshot,
  { words }: Report,
  language: NaturalLanguage,
  languages: readonly NaturalLanguage[],
  weights: WordWeights,
): QueryTerm[] {
  const merged = new Map<string, ReportWord & { isExpanded: boolean }>();
  words.forEach((word, at) => {
    const isExpanded = at < MAX_EXPANDED_WORDS && languages.length > 0 && word.origin === "part";
    const key = isExpanded ? stemOf(word.text, language) : `=${word.text}`;
    const known = merged.get(key);
    const counts = { ...word.counts };
    for (const zone of known ? ZONES : []) counts[zone] += known!.counts[zone];
    merged.set(key, { ...(known && (known.isName || !word.isName) ? known : word), counts, isExpanded });
  });
  const plain = { ...weights, "path-prefix": 0 };
  return [...merged.values()].flatMap((word) => {
    const forms = word.isExpanded ? formsOf(snapshot, word, languages, plain) : [formOf(snapshot, word.text, 1)];
    const count = sum(ZONES.map((zone) => word.counts[zone] * weights[`in-${zone}`]));
    const weight = repeatWeight(count) * (word.origin === "whole" ? weights.whole : 1);
    return forms.some(({ entries }) => entries.length > 0) ? { ...word, weight, forms } : [];
  });
}
