// Some uses do not spell a symbol's name: a constructor's calls, an import under another name, a generated accessor. A search of
// the text misses them, so where there is a sign of any, the call graph is asked too.
import type { Snapshot } from "../../index/snapshot.js";
import { memoised } from "../../memoise.js";
import { readSource } from "../../resolve/scans.js";
import { escapeRegExp } from "../../text/regexp.js";
import { otherNamesOf, otherSpellings } from "../accounting/spellings.js";
import { ignoreUntraceable } from "../calls/untraceable.js";
import type { SymbolMatch } from "../definitions/definitions.js";
import type { Reference } from "./references.js";

function mayGoByOtherNames(files: Snapshot, { file, symbol }: SymbolMatch, known: readonly Reference[]): boolean {
  const subject = { ...symbol, path: file.path };
  const isHeld = (word: string, accepts: (path: string) => boolean): boolean =>
    word !== symbol.name && files.filesWithIdentifier(word).some(({ path }) => accepts(path));
  const renaming = new RegExp(String.raw`\b${escapeRegExp(symbol.name)}(?: as |: ?)\w`);
  return (
    symbol.kind === "constructor" ||
    known.every(({ usage }) => usage !== "call" && usage !== "use") ||
    known.some(({ usage, source }) => usage === "import" && renaming.test(source)) ||
    otherNamesOf(files, subject).some(({ name, from }) => isHeld(name, (path) => path.endsWith(from))) ||
    otherSpellings(subject).some(({ word, paths }) => isHeld(word, (path) => paths.test(path)))
  );
}

/** Those on lines that are not `known`. Namesakes in several files are not traced. */
export async function usesByOtherNames(
  files: Snapshot,
  [first, ...others]: readonly SymbolMatch[],
  known: readonly Reference[],
  signal: AbortSignal,
): Promise<Reference[]> {
  if (!first || others.some(({ file }) => file !== first.file) || !mayGoByOtherNames(files, first, known)) return [];
  const { findCallers } = await import("../calls/callers.js");
  const target = { path: first.file.path, symbol: first.symbol.qualifiedName };
  const sites = (await findCallers(files, target, { signal }).catch(ignoreUntraceable))?.sites ?? [];
  const listed = new Set(known.map(({ path, line }) => `${line}:${path}`));
  const linesOf = memoised((path) => readSource(files, path).split("\n"));
  return sites
    .filter(({ path, line }) => !listed.has(`${line}:${path}`))
    .map(({ path, line, column, relation, caller, confidence }) => ({
      path,
      line,
      column,
      receivers: [],
      isHeading: false,
      source: linesOf(path)[line - 1] ?? "",
      usage: relation === "references" ? "use" : "call",
      within: caller?.qualifiedName,
      kind: files.file(path)?.kind ?? "source",
      isDoubtful: confidence === "ambiguous",
    }));
}
