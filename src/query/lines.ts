// Tells what each line of pasted text is.
import { STOP_WORDS } from "../text/natural-language.js";
import { outputKindOf } from "./messages.js";

/** `boilerplate` is a template's heading or checkbox, or a row of a version report. */
export type LineKind = "prose" | "source" | "frame" | "message" | "log" | "boilerplate";

export interface QueryLine {
  readonly text: string;
  readonly kind: LineKind;
  /** Whether it is prose that a person seems to have added. */
  readonly isRemark: boolean;
}

const FENCE = /^\s{0,9}(?:```|~~~)[^`]*$/;
const BOILERPLATE = [
  /^[-*] \[[ xX]\]/,
  /^(?:_No response_|<\/?(?:details|summary)\b|Traceback \(most recent|Stack trace:|goroutine \d)/,
  /^(?:[-*] )?[\w .*/+-]{1,40}?(?: ?[:=]{1,2}[ *`]{0,20}| {1,30})(?:v?\d+\.\d+\.\d|None$|Not installed)/,
  /^(?:[-*] )?[\w *]{0,30}(?:versions?|OS|platform|operating system|python|executable|machine)\W{0,3}:.{0,120}$/i,
];
const HEADING = /^(?:#{1,6} .{1,50}|\*\*[^*]{1,50}\*\*:?|Description|Summary)$/;
const CODE_PUNCTUATION =
  /^(?:>>>|\.\.\.|\$|In \[|@\w|import |from \S+ import |def |class |return |#include)|[;{}([,=]$|^[\w.[\], ]{1,60} [-+]?= |^[\w.]+\(.*\)$/;
const MIN_STOP_WORD_SHARE = 0.2;
const MIN_PLAIN_WORDS = 5;
const MIN_PLAIN_SHARE = 0.7;
/** Patterns look at this much of a line, so that a long one costs no more. */
const HEAD_LENGTH = 400;

export const looksLikeCode = (line: string): boolean => CODE_PUNCTUATION.test(line.slice(0, HEAD_LENGTH));

/** A sentence has function words, which code and output mostly lack. */
function isSentence(text: string): boolean {
  const words = text.toLowerCase().split(/\s+/);
  const count = words.filter((word) => STOP_WORDS.en.has(word) || STOP_WORDS.es.has(word)).length;
  return count >= 2 && count >= words.length * MIN_STOP_WORD_SHARE;
}

/** A test runner's or a build's own lines are indented, or are neither sentences nor long runs of plain words. */
function isRemark(line: string): boolean {
  if (/^(?:\t| {4})/.test(line)) return false;
  const text = line.trim();
  const tokens = text.split(/\s+/);
  const plain = tokens.filter((token) => /^\p{L}{1,40}[.,?!]?$/u.test(token)).length;
  return isSentence(text) || plain >= Math.max(MIN_PLAIN_WORDS, tokens.length * MIN_PLAIN_SHARE);
}

function kindOf(line: string, isFenced: boolean, isPlace: boolean): LineKind {
  const text = line.trim().slice(0, HEAD_LENGTH);
  const output = outputKindOf(text);
  if (output) return output;
  if (isPlace && !isSentence(text)) return "frame";
  if (BOILERPLATE.some((pattern) => pattern.test(text)) || (!isFenced && HEADING.test(text))) return "boilerplate";
  return isFenced || ((/^(?:\t| {4})/.test(line) || looksLikeCode(text)) && !isSentence(text)) ? "source" : "prose";
}

/** The lines that say something, each once: those that differ only in their numbers count as one. */
export function readLines(text: string, isPlaceAt: Uint8Array): QueryLine[] {
  const lines = new Map<string, QueryLine>();
  // Someone who fences output has written all the prose around it.
  const hasFence = text.includes("```");
  let isFenced = false;
  let start = 0;
  for (const line of text.split("\n")) {
    const isPlace = isPlaceAt.subarray(start, (start += line.length + 1) - 1).includes(1);
    const shape = line.trim().replace(/\d+/g, "0");
    if (FENCE.test(line)) isFenced = !isFenced;
    else if (shape && !lines.has(shape)) {
      const kind = kindOf(line, isFenced, isPlace);
      lines.set(shape, { text: line.trim(), kind, isRemark: kind === "prose" && (hasFence || isRemark(line)) });
    }
  }
  return [...lines.values()];
}
