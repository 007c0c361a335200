import type { FileSet, IndexedFile } from "../../workspace/file-set.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { countNewlines } from "../../text/lines.js";
import { isCoinedName, type ChangedSymbol } from "./changed-symbols.js";

export const MAX_SYMBOLS_SEARCHED = 60;
const MAX_FILES_A_NAME = 60;

export interface Mention {
  readonly path: string;
  readonly line: number;
  readonly symbol: string;
}

/** A plain word such as `total` is a mention only of an export, and only where it is written as code. */
function mentionOffset(text: string, { name, qualifiedName, wasExported }: ChangedSymbol): number | undefined {
  const owner = qualifiedName.split(".").at(-2);
  if (isCoinedName(name)) return wholeWordOffsets(text, name)[0];
  if (!wasExported || (owner && !text.includes(owner))) return undefined;
  return wholeWordOffsets(text, name).find(
    (offset) =>
      text[offset + name.length] === "`" ||
      (owner !== undefined && text.endsWith(`${owner}.`, offset)) ||
      text.startsWith("()", offset + name.length),
  );
}

export const holdersOf = (files: FileSet, name: string, wanted: (file: IndexedFile) => boolean): IndexedFile[] =>
  files.filesWithIdentifier(name).filter(wanted).slice(0, MAX_FILES_A_NAME);

/** The documents that name a changed symbol and were not changed with it, each once. */
export function findDocuments(
  files: FileSet,
  symbols: readonly ChangedSymbol[],
  changed: ReadonlySet<string>,
): Mention[] {
  const mentions = new Map<string, Mention>();
  for (const symbol of symbols) {
    for (const { path } of holdersOf(
      files,
      symbol.name,
      (file) => file.kind === "docs" && !changed.has(file.path) && !mentions.has(file.path),
    )) {
      const text = files.workspace.tryReadText(path) ?? "";
      const offset = mentionOffset(text, symbol);
      if (offset !== undefined)
        mentions.set(path, { path, line: countNewlines(text, 0, offset) + 1, symbol: symbol.qualifiedName });
    }
  }
  return [...mentions.values()];
}
