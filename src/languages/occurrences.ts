import type { TextSpan } from "../syntax/grammar.js";
import { positionsIn, wholeWordOffsets, type Position } from "../syntax/positions.js";
import type { FileSymbols } from "../syntax/symbol.js";
import type { SummaryCache } from "../workspace/file-set.js";
import { syntaxOf } from "./symbols.js";

export interface Occurrence extends Position {
  /** In a file that was not parsed, always `code`: see the symbols' `status`. */
  readonly context: TextSpan["context"];
}

export interface FileOccurrences {
  readonly symbols: FileSymbols;
  readonly occurrences: readonly Occurrence[];
}

/** Each place where `name` stands as a whole word, and the file's symbols, from one parse. */
export async function occurrencesOf(
  path: string,
  text: string,
  name: string,
  disk?: SummaryCache,
): Promise<FileOccurrences> {
  const { symbols, spans } = await syntaxOf(path, text, true, disk);
  const positionOf = positionsIn(text);
  const open: TextSpan[] = [];
  let next = 0;
  const occurrences = wholeWordOffsets(text, name).map((offset) => {
    for (let span = spans[next]; span && span.start <= offset; span = spans[++next]) open.push(span);
    while ((open.at(-1)?.end ?? Infinity) <= offset) open.pop();
    return { ...positionOf(offset), context: open.at(-1)?.context ?? "code" };
  });
  return { symbols, occurrences };
}
