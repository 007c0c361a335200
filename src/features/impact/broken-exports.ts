// The exports that a change removed, or whose signature it changed.
import type { Snapshot } from "../../index/snapshot.js";
import { openMatches } from "../accounting/accounting.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { findDefinitions } from "../definitions/definitions.js";
import { exactName } from "../definitions/name-query.js";
import { callConfidences } from "../symbols/resolved-calls.js";
import { isCoinedName } from "../../syntax/names.js";
import type { ChangedSymbol } from "./changed-symbols.js";
import { MAX_SYMBOLS_SEARCHED } from "./mentions.js";

const LEFTOVERS_SHOWN = 5;
const NAMESAKES_WANTED = 3;

export interface ChangedExport extends Pick<ChangedSymbol, "path" | "line" | "change" | "before" | "after"> {
  readonly symbol: string;
  /** The changed file that now defines a removed symbol. */
  readonly movedTo?: string;
  /** Code that still names a removed symbol. */
  readonly stillNamed?: { readonly count: number; readonly at: readonly string[] };
}

/** With no definition left to resolve to, this goes by the name, less the calls that resolve to a namesake. */
async function findLeftoverUses(files: Snapshot, subject: ChangedSymbol, signal: AbortSignal) {
  const { name, qualifiedName, path: home } = subject;
  const acceptsFile = ({ path }: { path: string }): boolean => runtimeOf(path) === runtimeOf(home);
  const request = { name: exactName(name), limit: NAMESAKES_WANTED, signal, acceptsFile };
  const { found: namesakes } = await findDefinitions(files, request);
  const defining = new Set(namesakes.map(({ file }) => file.path));
  const owner = qualifiedName.split(".").at(-2);
  // Where the name is also another's, or any library's, only the files that name its owner are likely to mean it.
  const isShared = owner !== undefined && (namesakes.length > 0 || !isCoinedName(name));
  const owning = new Set(isShared ? files.filesWithIdentifier(owner).map(({ path }) => path) : []);
  const isRuledOut = (path: string): boolean =>
    defining.has(path) || (isShared && !!files.file(path)?.language && !owning.has(path));
  const uses = await openMatches(files, {
    subject,
    isEmpty: false,
    explained: (path) => (isRuledOut(path) ? "all" : "none"),
  });
  if (uses.length === 0) return uses;
  const confidenceAt = await callConfidences(files, namesakes, signal);
  return uses.filter((use) => confidenceAt(use) !== "resolved");
}

export async function describeBreak(
  files: Snapshot,
  symbol: ChangedSymbol,
  all: readonly ChangedSymbol[],
  signal: AbortSignal,
): Promise<ChangedExport> {
  const { path, line, qualifiedName, change, before, after } = symbol;
  const common = { path, line, symbol: qualifiedName, change, before, after };
  if (change !== "removed") return common;
  const movedTo = all.find((other) => other.change === "added" && other.qualifiedName === qualifiedName)?.path;
  if (movedTo || all.indexOf(symbol) >= MAX_SYMBOLS_SEARCHED) return { ...common, movedTo };
  const uses = await findLeftoverUses(files, symbol, signal);
  const places = [...new Set(uses.map((use) => `${use.path}:${use.line}`))];
  return { ...common, stillNamed: { count: places.length, at: places.slice(0, LEFTOVERS_SHOWN) } };
}

/** A removed class stands for its members. */
export function findBreaks(symbols: readonly ChangedSymbol[]): ChangedSymbol[] {
  const broken = symbols.filter(
    (symbol) =>
      symbol.wasExported &&
      (symbol.change === "removed" || symbol.change === "signature-changed") &&
      symbol.kind !== "module",
  );
  const removed = new Set(
    broken.filter(({ change }) => change === "removed").map(({ path, qualifiedName }) => `${path}#${qualifiedName}`),
  );
  return broken.filter(
    ({ path, name, qualifiedName }) => !removed.has(`${path}#${qualifiedName.slice(0, -name.length - 1)}`),
  );
}
