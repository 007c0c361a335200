import { NATURAL_LANGUAGES, STOP_WORDS } from "../../text/natural-language.js";
import { stemOf } from "../../text/stems.js";
import { fold, termsOfWord, wordsOf } from "../../text/words.js";

const isStopWord = (folded: string): boolean => NATURAL_LANGUAGES.some((language) => STOP_WORDS[language].has(folded));

/** Frontmatter is too short to tell its language, so each word is stemmed in both. The label keeps the two apart. */
export function stemmedTerms(text: string): string[] {
  const words = wordsOf(text.normalize("NFC")).flatMap(termsOfWord);
  return words
    .filter((word) => !isStopWord(word))
    .flatMap((word) => NATURAL_LANGUAGES.map((language) => `${language}:${stemOf(word, language)}`));
}

/** The question's words and quoted phrases as typed, without the punctuation around them or its function words. */
export function exactTerms(question: string): string[] {
  const written = [...question.normalize("NFC").matchAll(/["`]([^"`\n]+)["`]|\S+/g)];
  const all = written.map(([word, quoted]) => quoted ?? (word.replace(/^[¿¡("'[]+|[?!.,;:()"'\]]+$/g, "") || word));
  const telling = all.filter((term) => term.length > 1 && !isStopWord(fold(term)));
  return [...new Map((telling.length > 0 ? telling : all).map((term) => [term.toLowerCase(), term])).values()];
}
