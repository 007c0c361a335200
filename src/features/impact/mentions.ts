import type { FileSet } from "../../workspace/file-set.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { countNewlines } from "../../text/lines.js";
import { isCoinedName } from "../../syntax/names.js";
import type { ChangedSymbol } from "./changed-symbols.js";

export const MAX_SYMBOLS_SEARCHED = 60;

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

/** The documents that name a changed symbol and were not changed with it, each once. */
export function findDocuments(
  files: FileSet,
  symbols: readonly ChangedSymbol[],
  changed: ReadonlySet<string>,
): Mention[] {
  const mentions = new Map<string, Mention>();
  for (const symbol of symbols) {
    for (const { path, kind } of files.filesWithIdentifier(symbol.name)) {
      if (kind !== "docs" || changed.has(path) || mentions.has(path)) continue;
      const text = files.workspace.tryReadText(path) ?? "";
      const offset = mentionOffset(text, symbol);
      if (offset !== undefined)
        mentions.set(path, { path, line: countNewlines(text, 0, offset) + 1, symbol: symbol.qualifiedName });
    }
  }
  return [...mentions.values()];
}
