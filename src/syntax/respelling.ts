// A grammar lags behind its language. What it cannot read is shown to it in a spelling that it can, of the same length.
// The nodes still give the text as it was written, so a match inside a string or a comment does no harm.
import type { Node } from "./tree.js";

/** What the parser sees in place of each match of the pattern. */
export type Respelling = readonly [pattern: RegExp, shown: (match: string) => string];

export const respelt = (text: string, respellings: readonly Respelling[]): string =>
  respellings.reduce((result, [pattern, shown]) => result.replace(pattern, shown), text);

/** The `retry` of a grammar that needs these only where its first tree has an error. */
export const respeltOnError =
  (respellings: readonly Respelling[]) =>
  (text: string, root: Node): string =>
    root.treeHasError ? respelt(text, respellings) : text;

/** Keeps a word or a sign from being taken for a keyword or an operator. */
export const asName = (word: string): string => `_${word.slice(1)}`;

/** `shown`, with spaces to make up the length. */
export const padded =
  (shown: string) =>
  (match: string): string =>
    shown.padEnd(match.length);
