// In a language that is not traced, a type's header still names what it derives from.
import type { Snapshot } from "../../index/snapshot.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { isTypeKind, type CodeSymbol } from "../../syntax/symbol.js";
import { symbolsOf } from "../../languages/symbols.js";
import type { IndexedFile } from "../../workspace/file-set.js";
import type { ParseBudget } from "../definitions/parse-budget.js";

export interface WrittenSubtype {
  readonly path: string;
  readonly symbol: CodeSymbol;
  readonly base: string;
  readonly members: readonly CodeSymbol[];
}

const HEADER_LINES = 40;
const BRACKETED = /\([^()]*\)|<[^<>\n]*>|\[[^[\]]*\]/g;
/** A header ends at its body, or at a line that neither asks for more nor is carried on by the next. */
const END_OF_HEADER = /[{;]|(?<![,:]\s*)\n(?!\s*(?:[,:]|extends\b|with\b|implements\b|include\b|prepend\b))/;

/** What follows a type's name, without its parameters and type arguments. */
function headerOf(lines: readonly string[], { line, column, name }: CodeSymbol): string {
  let header = lines
    .slice(line - 1, line + HEADER_LINES)
    .join("\n")
    .slice(column - 1 + name.length);
  for (let before = ""; before !== header;) [before, header] = [header, header.replace(BRACKETED, "")];
  return header.split(END_OF_HEADER, 1)[0] ?? "";
}

/** The types that name one of `bases` in their headers, and those that name these. It stops when `budget` is spent. */
export async function writtenSubtypes(
  files: Snapshot,
  bases: readonly string[],
  isUntraced: (file: IndexedFile) => boolean,
  budget: ParseBudget,
): Promise<{ subtypes: WrittenSubtype[]; isCut: boolean }> {
  const subtypes = new Map<string, WrittenSubtype>();
  const names = new Set(bases);
  for (const base of names) {
    for (const file of files.filesWithIdentifier(base).filter(isUntraced)) {
      if (!(await budget.allowsMore("some"))) return { subtypes: [...subtypes.values()], isCut: true };
      const { path } = file;
      const text = files.textOf(file);
      budget.parsed(text);
      const [{ symbols }, lines] = [await symbolsOf(path, text), text.split("\n")];
      for (const symbol of symbols.filter(({ kind }) => isTypeKind(kind))) {
        const key = `${path}:${symbol.line}`;
        if (subtypes.has(key) || wholeWordOffsets(headerOf(lines, symbol), base).length === 0) continue;
        const members = symbols.filter(
          ({ name, qualifiedName }) => qualifiedName === `${symbol.qualifiedName}.${name}`,
        );
        subtypes.set(key, { path, symbol, base, members });
        names.add(symbol.name);
      }
    }
  }
  return { subtypes: [...subtypes.values()], isCut: false };
}
