// Whether the string literals on a line of code could have printed a message.
import type { Message } from "../query/messages.js";

const LITERAL = /"((?:[^"\\]|\\.)*)"?|'((?:[^'\\]|\\.)*)'?|`([^`]*)`?/g;
/** What follows the key in a file of messages, where no quotes are needed. */
const BARE_VALUE = /^\s*(?:[\w.-]+ ?[=:] ?(?!["'])|<(?:value|string)\b[^>]*>)([^<]*)/g;
/** `%5.2f`, `%(name)s`, `{name}`, `${name}`, `#{name}`, `\(name)`, `$name`, and escapes such as `\n`. */
const PLACEHOLDER =
  /%(?:\(\w*\)|\[\d\]|\d\$)?[-+#0-9.*]{0,9}[hlz]{0,2}[a-zA-Z@]|[$#%]?\{\{?[^{}]{0,200}\}\}?|\\\([^()]{0,200}\)|\$\w+(?:->\w+)?|\\[^"']/;
const QUOTE = /["'`]/;
/** A line inside a literal of several lines has no quotes, but has more words in a row than code does. */
const SENTENCE = /(?: [a-z]{1,20},?){4}/;
const COMMENT = /^\s*(?:\/\/|\*|#(?!\[|define)|>>>)/;

const MAX_LINE_LENGTH = 1_000;
const MIN_WORDS = 3;
/** A literal with this many of a message's words, or this share of them, is no coincidence. */
export const SURE = { words: 6, share: 0.5 };

export interface LiteralMatch {
  /** Among the lines that were given, from 0. */
  readonly line: number;
  /** How many of the message's words it holds. */
  readonly words: number;
  readonly exactness: number;
  /** It has too few words to tell by themselves, and counts only as the start of a message with values. */
  readonly isShort: boolean;
  readonly isSure: boolean;
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z\u00c0-\uffff][\w\u00c0-\uffff]*/g) ?? [];

/** The texts between a line's placeholders. */
const piecesIn = (line: string, literals: RegExp): string[] =>
  Array.from(line.slice(0, MAX_LINE_LENGTH).matchAll(literals)).flatMap((match) =>
    (match[1] ?? match[2] ?? match[3]!).split(PLACEHOLDER),
  );

/** How many words the pieces hold, if `said` has most of them in the same order. */
function printedWords(pieces: readonly string[], said: string): number {
  let [printed, total, from] = [0, 0, 0];
  for (const words of pieces.map(wordsIn).filter(({ length }) => length > 0)) {
    const piece = ` ${words.join(" ")} `;
    const at = said.indexOf(piece, from);
    // A lone word that is not printed is more likely a key or an argument.
    total += at === -1 && words.length === 1 ? 0 : words.length;
    if (at === -1) continue;
    printed += words.length;
    from = at + piece.length - 1;
  }
  return printed >= total * 0.75 ? printed : 0;
}

/** Between literals with the same words: the characters that are printed just as written, less the pieces that are not. */
const exactnessOf = (pieces: readonly string[], text: string): number =>
  pieces.reduce((total, piece) => total + (text.includes(piece.replaceAll("\\", "")) ? piece.length - 2 : -2), 0);

function literalPieces(line: string, isConfig: boolean): string[] {
  if (COMMENT.test(line)) return [];
  const bare = isConfig ? piecesIn(line, BARE_VALUE) : [];
  if (bare.length > 0) return bare;
  if (QUOTE.test(line)) return piecesIn(line, LITERAL);
  return SENTENCE.test(line) ? line.slice(0, MAX_LINE_LENGTH).split(PLACEHOLDER) : [];
}

/** A function that gives the lines of a source that may have printed the message. */
export function literalMatcher({ text, wording }: Message): (source: string, isConfig: boolean) => LiteralMatch[] {
  const said = ` ${wordsIn(text).join(" ")} `;
  const own = wordsIn(wording);
  const opening = own.slice(0, 2).join(" ");
  const hasValues = text.replace(/\W/g, "") !== wording.replace(/\W/g, "");
  return (source, isConfig) => {
    // A backslash at the end of a line leaves its literal open on the next.
    const lines = source
      .replace(/^([^"\n]*"[^"\n]*)\\\n/gm, '$1"\n"')
      .split("\n")
      .map((line) => literalPieces(line, isConfig));
    const counts = lines.map((pieces) => printedWords(pieces, said));
    return lines.flatMap((pieces, line) => {
      const alone = counts[line]!;
      const opens = hasValues && alone > 1 && wordsIn(pieces.join(" ")).join(" ").includes(opening);
      if (alone < MIN_WORDS && !opens) return [];
      // A long literal is continued on the next line.
      const words = Math.max(alone, counts[line + 1] ? printedWords([...pieces, ...lines[line + 1]!], said) : 0);
      const isSure = opens || words >= SURE.words || words >= own.length * SURE.share;
      return { line, words, exactness: exactnessOf(pieces, text), isShort: words < MIN_WORDS, isSure };
    });
  };
}
