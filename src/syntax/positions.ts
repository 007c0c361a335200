import { countUpTo } from "../text/spans.js";

/** From 1; the column is in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Turns offsets in `text` into positions. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    const line = Math.max(1, countUpTo(starts, offset));
    return { line, column: offset - starts[line - 1]! + 1 };
  };
}

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
const isWordCharacter = (character: string | undefined): boolean => WORD_CHARACTER.test(character ?? "");

/** Where `word` stands in `text` with no letter, digit or underscore joined to it. */
export function wholeWordOffsets(text: string, word: string): number[] {
  const offsets: number[] = [];
  if (word === "") return offsets;
  const [opensWord, closesWord] = [isWordCharacter(word[0]), isWordCharacter(word.at(-1))];
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1)) {
    const joined =
      (opensWord && isWordCharacter(text[at - 1])) || (closesWord && isWordCharacter(text[at + word.length]));
    if (!joined) offsets.push(at);
  }
  return offsets;
}
