// Some uses do not spell a symbol's name, or not beside its owner's: a constructor's calls, an import under another name, a
// call through a base class. A search of the text misses them, so the call graph is asked too.
import { preferring } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { memoised } from "../../memoise.js";
import { readSource } from "../../resolve/scans.js";
import { findCallers, type CallSite } from "../calls/callers.js";
import { targetOf } from "../calls/target.js";
import { ignoreUntraceable } from "../calls/untraceable.js";
import type { SymbolMatch } from "../definitions/definitions.js";
import type { Reference } from "./references.js";

const lineOf = ({ path, line }: Pick<CallSite, "path" | "line">): string => `${line}:${path}`;

/** The `known` references, with no doubt where the graph has none, and the lines that only it finds. Namesakes in several files are not traced. */
export async function withTracedUses(
  files: Snapshot,
  definitions: readonly SymbolMatch[],
  known: readonly Reference[],
  signal: AbortSignal,
): Promise<readonly Reference[]> {
  const [first, ...others] = preferring(definitions, ({ symbol }) => !symbol.isPrototype);
  if (!first || others.some(({ file }) => file !== first.file)) return known;
  const callers = await targetOf(files, { path: first.file.path, symbol: first.symbol.qualifiedName }, signal)
    .then((target) => findCallers(files, target, { signal }))
    .catch(ignoreUntraceable);
  const sites = callers?.sites ?? [];
  const listed = new Set(known.map(lineOf));
  const sure = new Set(sites.filter(({ confidence }) => confidence === "resolved").map(lineOf));
  const linesOf = memoised((path) => readSource(files, path).split("\n"));
  const added = sites
    .filter((site) => !listed.has(lineOf(site)))
    .map(({ path, line, column, relation, caller, confidence }): Reference => ({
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
  return [...known.map((each) => (sure.has(lineOf(each)) ? { ...each, isDoubtful: false } : each)), ...added];
}
