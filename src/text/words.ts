// How text becomes terms. `wasm/index/identifiers.ts` does the same on bytes, and a property test holds the two together.
import { MAX_SPLIT_LENGTH, MAX_TERM_LENGTH } from "./word-limits.js";

const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\u30fc\p{Script=Hangul}\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}`;
const WORD_CHARACTER = String.raw`[\p{L}\p{N}\p{M}_]`;
// Built on first need: compiling these Unicode classes takes a few milliseconds.
let unicodeRun: RegExp | undefined;
let unicodeBoundary: RegExp | undefined;
const ASCII_RUN = /\w+/g;
/** `camelCase`, `HTTPServer` (but not `URLs`) and `sha256`. */
const BOUNDARY = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s(?![a-z]))[a-z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])/;
const PLAIN_WORD = /^[A-Z]?[a-z]+$/;
const VERSION = /(?<![\d.])\d+(?:\.\d+){2,}/g;

export const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

/** Lower case, with no accents. */
export function fold(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("ς", "σ")
    .normalize("NFC");
}

/** An identifier, a word, or a run of a script that is written without spaces. */
export interface Word {
  /** UTF-16 offsets in the text. */
  readonly start: number;
  readonly end: number;
  /** Folded. For an unspaced script, each character and each pair of neighbours. */
  readonly parts: readonly string[];
  /** The parts joined, so that `getUser`, `get_user` and `GETUSER` are one term. Undefined for an unspaced script. */
  readonly whole: string | undefined;
}

const toTerm = (text: string): string =>
  fold(text)
    .slice(0, MAX_TERM_LENGTH)
    .replace(/[\ud800-\udbff]$/, "");

function splitIdentifier(run: string): string[] {
  unicodeBoundary ??= new RegExp(BOUNDARY.source.replaceAll("a-z", "\\p{Ll}").replaceAll("A-Z", "\\p{Lu}"), "u");
  return run
    .split("_")
    .flatMap((chunk) => (/^\d/.test(chunk) ? chunk : chunk.split(unicodeBoundary!)))
    .map(toTerm)
    .filter(Boolean);
}

/** The same parts as `splitIdentifier` gives, matched in one pass. A chunk that starts with a digit stays whole. */
const ASCII_PART = /(?<![^_])\d[^_]*|\d+|[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

function asciiWordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (let found = ASCII_RUN.exec(text); found; found = ASCII_RUN.exec(text)) {
    const { 0: run, index: start } = found;
    const lower = run.toLowerCase();
    const isOnePart = PLAIN_WORD.test(run) || run.length > MAX_SPLIT_LENGTH;
    const whole = (lower.includes("_") ? lower.replaceAll("_", "") : lower).slice(0, MAX_TERM_LENGTH);
    const parts = isOnePart
      ? [whole]
      : run.match(ASCII_PART)?.map((part) => part.toLowerCase().slice(0, MAX_TERM_LENGTH));
    if (whole && parts) words.push({ start, end: start + run.length, whole, parts });
  }
  return words;
}

function characterGrams(run: string): string[] {
  const characters = [...run];
  return characters.flatMap((character, at) =>
    at > 0 ? [`${characters[at - 1]}${character}`, character] : [character],
  );
}

/** `text` should be composed (NFC). */
export function wordsOf(text: string): Word[] {
  if (isAscii(text)) return asciiWordsOf(text);
  unicodeRun ??= new RegExp(`((?:(?=${WORD_CHARACTER})[${UNSPACED}])+)|(?:(?![${UNSPACED}])${WORD_CHARACTER})+`, "gu");
  const words: Word[] = [];
  for (const { 0: run, 1: unspaced, index: start } of text.matchAll(unicodeRun)) {
    const end = start + run.length;
    if (unspaced) words.push({ start, end, parts: characterGrams(run), whole: undefined });
    else {
      const isPlain = PLAIN_WORD.test(run);
      const whole = toTerm(isPlain ? run : run.replaceAll("_", ""));
      if (whole)
        words.push({
          start,
          end,
          whole,
          parts: isPlain || run.length > MAX_SPLIT_LENGTH ? [whole] : splitIdentifier(run),
        });
    }
  }
  return words;
}

/** Each part, then the whole where it has several. */
export const termsOfWord = ({ parts, whole }: Word): readonly string[] =>
  whole && parts.length > 1 ? [...parts, whole] : parts;

/** Dotted numbers of three or more parts, such as `1.0.21`, which are terms beside their digits. */
export const versionsIn = (text: string): string[] => (text.match(VERSION) ?? []).map(toTerm);
