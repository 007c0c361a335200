// A file's sections or definitions, seen alike.
import { outlineOfDocument, type Section } from "./sections.js";
import { languageOf } from "../../languages/catalog.js";
import type { CodeSymbol, FileSymbols } from "../../syntax/symbol.js";
import type { LineRange } from "../../text/lines.js";
import { markupOf } from "../../text/headings.js";
import { MAX_RANKED_FILE_BYTES } from "../../workspace/limits.js";

export interface FileParts {
  readonly sections: readonly Section[];
  readonly frontmatterLines: number;
  readonly symbols: readonly CodeSymbol[];
  /** Why the symbols may be incomplete. */
  readonly doubt?: string;
  /** The sections were told from indentation alone. */
  readonly isGuessed?: boolean;
}

const DATA_FILE = /\.(ya?ml|jsonc?|toml)$/i;
const MAX_DATA_LENGTH = 1 << 20;

const DOUBTS: Partial<Record<FileSymbols["status"], string>> = {
  "syntax-errors": "The parser could not read all of this file, so a definition may be missing.",
  "timed-out": "The file took too long to parse, so its definitions are unknown. Use line numbers.",
};

/** The parts of a file that is neither prose nor in a language with a grammar. */
async function sectionsOfOther(path: string, text: string): Promise<Pick<FileParts, "sections" | "isGuessed">> {
  if (DATA_FILE.test(path)) return { sections: (await import("./data-outline.js")).sectionsOfData(path, text) };
  const { isXml, sectionsOfXml } = await import("./xml-outline.js");
  const sections = isXml(path, text)
    ? sectionsOfXml(text)
    : (await import("./line-outline.js")).sectionsOfLines(path, text);
  if (sections?.length) return { sections };
  return { sections: (await import("./block-outline.js")).blocksOf(text), isGuessed: true };
}

/** Whether a widened range should stop at the ends of a part. A one-line setting or a guessed block is no such bound. */
export const hasFirmParts = (path: string): boolean => DATA_FILE.test(path) || languageOf(path) !== undefined;

/** Parsing loads a grammar, so a plain read does without `withSymbols`. */
export async function partsOfFile(path: string, text: string, withSymbols: boolean): Promise<FileParts> {
  const parts = { sections: [], frontmatterLines: 0, symbols: [], ...outlineOfDocument(path, text) };
  if (!withSymbols) return parts;
  // An Angular template has code in it, but its parts are elements.
  if (!languageOf(path, () => text) || path.endsWith(".html")) {
    if (markupOf(path)) return parts;
    if (text.length > MAX_DATA_LENGTH)
      return { ...parts, doubt: "The file is over 1 MiB and was not parsed. Use line numbers." };
    return { ...parts, ...(await sectionsOfOther(path, text)) };
  }
  if (text.length > MAX_RANKED_FILE_BYTES)
    return { ...parts, doubt: "The file is over 4 MiB and was not parsed. Use line numbers." };
  const { symbols, status } = await (await import("../../languages/symbols.js")).symbolsOf(path, text);
  return { ...parts, symbols, doubt: DOUBTS[status] };
}

export const holds = (outer: LineRange, inner: LineRange): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;
