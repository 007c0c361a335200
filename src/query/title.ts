// Reads one line closely: a short query, or the title of a long one.
import { STOP_WORDS, type NaturalLanguage } from "../text/natural-language.js";
import { versionsIn, wordsOf, type Word } from "../text/words.js";

export interface QueryWord {
  /** Folded. */
  readonly text: string;
  /** The word that it came from, as written. */
  readonly written: string;
  /** A part of what was written; an identifier or version as a whole; or two neighbours run together. */
  readonly origin: "part" | "whole" | "joined";
  /** Whether it was written as code is, so that a definition of it is likely wanted. */
  readonly isName: boolean;
  /** Among the query's words that rank, from 0. */
  readonly position: number;
}

export interface Title {
  readonly text: string;
  /** Distinct, and in order. */
  readonly words: readonly QueryWord[];
  /** The parts that rank, in order and with repeats: neighbours here make pairs. */
  readonly sequence: readonly string[];
  /** Quoted text. */
  readonly phrases: readonly string[];
  /** Tokens with punctuation inside, such as `DEC-0054` or `@scope/pkg`, which count for more when found as written. */
  readonly literals: readonly string[];
  /** Those that all but settle a hit: the query's one token where that is no name, or the path of a URL. */
  readonly verbatim: readonly string[];
  readonly isOneToken: boolean;
  /** The last part of a query that is one identifier, qualified or not, as written. */
  readonly name: string | undefined;
}

export const QUOTED = /"([^"]+)"|“([^”]+)”|«([^»]+)»/g;

const PUNCTUATED = /\w[-./:#@]+\w|^[@-]+\w/;
/** Of two parts or more. */
const URL_PATH = /^\/[\w{:<][^/]*\/[\w{:<]/;
/** A few words may be one name spelled out: "delete pet type". */
const SPELLED_NAME_WORDS = { min: 3, max: 5 };

const QUALIFIED_NAME = /^`?(?:[$A-Za-z_][\w$]*(?:\.|::|#|->|\\))*([$A-Za-z_][\w$]*)[!?]?(?:\(\))?`?$/;

/** `HashMap`, `read_file`, a capitalised word, or a word set off as code. */
export function looksLikeName(text: string, { start, end, parts }: Word): boolean {
  const isCapitalised = /^[A-Z][a-z]/.test(text.slice(start, end));
  return parts.length > 1 || isCapitalised || /[`.]/.test(text.charAt(start - 1)) || text.charAt(end) === "(";
}

export function readTitle(text: string, language: NaturalLanguage): Title {
  const isOneToken = !/\s/.test(text);
  const all = wordsOf(text);
  const meaningful = all.filter(({ whole }) => !whole || !STOP_WORDS[language].has(whole));
  const kept = meaningful.length > 0 && !isOneToken ? meaningful : all;
  const name = QUALIFIED_NAME.exec(text)?.[1];

  const words = new Map<string, QueryWord>();
  const add = (word: QueryWord): void => {
    if (!words.has(word.text) || word.isName) words.set(word.text, word);
  };
  kept.forEach((word, at) => {
    // In `Outer::Inner`, the last name is the one asked for.
    const isName = isOneToken ? name !== undefined && at === kept.length - 1 : looksLikeName(text, word);
    const written = text.slice(word.start, word.end);
    for (const part of word.parts)
      add({ text: part, written, origin: "part", position: at, isName: isName && part === word.whole });
    if (word.whole && word.parts.length > 1) add({ text: word.whole, written, origin: "whole", position: at, isName });
    const next = kept[at + 1];
    if (word.whole && next?.whole && next.start - word.end === 1)
      add({ text: word.whole + next.whole, written, origin: "joined", position: at, isName: isOneToken });
  });
  if (!isOneToken && all.length >= SPELLED_NAME_WORDS.min && all.length <= SPELLED_NAME_WORDS.max)
    add({ text: all.map(({ whole }) => whole).join(""), written: text, origin: "joined", position: 0, isName: true });
  for (const version of versionsIn(text))
    add({ text: version, written: version, origin: "whole", position: 0, isName: false });

  const quoted = [...text.matchAll(QUOTED)].map((match) => match[0].slice(1, -1).trim()).filter(Boolean);
  const tokens = text.split(/\s+/).map((token) => token.replace(/^[¿¡("'`“«]+|[?!.,;:)("'`”»]+$/g, ""));
  const literals = [...new Set(tokens.filter((token) => PUNCTUATED.test(token) || URL_PATH.test(token)))];
  return {
    text,
    words: [...words.values()],
    sequence: kept.flatMap(({ parts }) => parts),
    // With no word in it, such as `=>`, a query can only be meant as written.
    phrases: quoted.length === 0 && all.length === 0 ? [text] : quoted,
    literals,
    verbatim: isOneToken && name === undefined ? literals : literals.filter((token) => URL_PATH.test(token)),
    isOneToken,
    name,
  };
}
