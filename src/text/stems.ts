import { createRequire } from "node:module";
import { stem as stemEnglish } from "porter2";
import type Snowball from "snowball-stemmers";
import type { NaturalLanguage } from "./natural-language.js";

const MAX_REMEMBERED = 50_000;

function remembering(stem: (word: string) => string): (word: string) => string {
  const known = new Map<string, string>();
  return (word) => {
    let found = known.get(word);
    if (found === undefined) {
      if (known.size >= MAX_REMEMBERED) known.clear();
      known.set(word, (found = stem(word)));
    }
    return found;
  };
}

let spanish: ReturnType<typeof Snowball.newStemmer> | undefined;

/** The package holds every language's stemmer and is slow to load, so it waits for a Spanish word. */
const loadSpanish = () =>
  (createRequire(import.meta.url)("snowball-stemmers") as typeof Snowball).newStemmer("spanish");

const STEMMERS: Record<NaturalLanguage, (word: string) => string> = {
  en: stemEnglish,
  // Snowball knows its endings by their accents. "-ción" is put back; "-ía" and "-ió" leave an "i" to drop.
  es: remembering((word) =>
    (spanish ??= loadSpanish())
      .stem(word.replace(/(?<=[au])cion$/, "ción"))
      .replace("ó", "o")
      .replace(/(?<=...)i$/, ""),
  ),
};

/** `word` is folded. */
export const stemOf = (word: string, language: NaturalLanguage): string =>
  /^[a-z]{3,}$/.test(word) ? STEMMERS[language](word) : word;

/** What every word with this stem starts with: English stemming can rewrite a last letter (`copy`, `copi`). */
export function prefixOfStem(stem: string, language: NaturalLanguage): string {
  return language === "en" && stem.length > 3 ? stem.replace(/(?<=b)le?$|[ie]$/, "") : stem.replace(/(?<=..)[ie]$/, "");
}

export const MAX_ENDING_LENGTH = 10;

const ENGLISH_ENDING =
  /^[a-z]?(?:s|e|d|ing|l|y|i|[eo]r|al|ion|[ai]t|i[zvc]|ment|[ae]n[tc]|ful|ous|ness|ism|[ai]bi?l)*$/;

/** A cheap test of what follows the prefix, which spares the stemmer most words. */
export const mayBeEnglishEnding = (ending: string): boolean => ENGLISH_ENDING.test(ending);
