// The places that a change breaks and that are no calls: imports that lead nowhere, uses of a private name that
// is gone, and implementations that no longer fit.
import type { FileChange } from "../../git/changes.js";
import { Trait, traitsOf } from "../../index/file-roles.js";
import type { Snapshot } from "../../index/snapshot.js";
import { qualifierOf } from "../../syntax/names.js";
import { folderOf } from "../../workspace/paths.js";
import { pathsWithStem } from "../accounting/file-mentions.js";
import { findDefinitions } from "../definitions/definitions.js";
import { exactName } from "../definitions/name-query.js";
import type { ChangedSymbol } from "./changed-symbols.js";
import type { Edit } from "./edits.js";
import { usesOfGoneFile } from "./gone-files.js";
import { afterRemoval, staleImplementations } from "./implementations.js";
import type { Leftovers } from "./leftovers.js";
import { usesOfLostNames } from "./lost-names.js";
import { MAX_SYMBOLS_SEARCHED } from "./mentions.js";
import { staleCounterparts } from "./prototypes.js";

export interface Break {
  readonly path: string;
  readonly line: number;
  readonly why: string;
}

/** What still names a removed symbol that was no export. */
async function usesOfRemoved(symbol: ChangedSymbol, all: readonly ChangedSymbol[], leftovers: Leftovers) {
  // A bundler or a generator renames the private parts of its output as it likes.
  if (traitsOf(symbol.path) & Trait.Foreign) return [];
  // A removed type stands for its members.
  const owner = qualifierOf(symbol);
  if (
    all.some(({ change, kind, qualifiedName }) => change === "removed" && kind !== "module" && qualifiedName === owner)
  )
    return [];
  const uses = await leftovers.of(symbol);
  return uses.map(({ path, line }): Break => ({ path, line, why: `names ${symbol.qualifiedName}, which was removed` }));
}

/** Whether a removed module still has its file, so that only the line which loads it is gone. */
const isUnloaded = (files: Snapshot, { name, path }: ChangedSymbol): boolean =>
  pathsWithStem(files, name).some((file) => file !== path && folderOf(file) === folderOf(path));

/** A module that has a name as a class has, as in Ruby and Elixir, may be opened in many files. It is gone once none does. */
async function usesOfModule(files: Snapshot, symbol: ChangedSymbol, leftovers: Leftovers, signal: AbortSignal) {
  const { found } = await findDefinitions(files, { name: exactName(symbol.qualifiedName), limit: 1, signal });
  return found.length > 0 ? [] : usesOfRemoved({ ...symbol, kind: "class", wasExported: true }, [], leftovers);
}

interface Difference {
  readonly changes: readonly FileChange[];
  readonly edits: readonly Edit[];
  readonly symbols: readonly ChangedSymbol[];
  /** The changed symbols of tests that other files name. */
  readonly helpers: readonly ChangedSymbol[];
  readonly leftovers: Leftovers;
}

export async function findBreaks(files: Snapshot, difference: Difference, signal: AbortSignal): Promise<Break[]> {
  const { changes, edits, symbols, helpers, leftovers } = difference;
  // A test's mock may have been brought up to date too.
  const withTests = edits.flatMap((edit) => edit.symbols);
  const found: Break[][] = [];
  for (const change of changes) {
    const { breaks, aside } = await usesOfGoneFile(files, change, symbols, signal);
    found.push(breaks);
    if (aside) leftovers.asides.push(aside);
  }
  for (const edit of edits) found.push(await usesOfLostNames(files, edit, signal));
  for (const symbol of symbols.slice(0, MAX_SYMBOLS_SEARCHED)) {
    const { change, kind, wasExported } = symbol;
    const isNoExport = kind === "module" ? isUnloaded(files, symbol) : !wasExported && kind !== "constructor";
    if (change === "removed" && isNoExport) found.push(await usesOfRemoved(symbol, symbols, leftovers));
    else if (change === "removed" && kind === "module" && /^(?:def)?module /.test(symbol.before ?? ""))
      found.push(await usesOfModule(files, symbol, leftovers, signal));
    if (change === "removed" || change === "signature-changed")
      found.push(await staleCounterparts(files, symbol, withTests, signal));
    if (kind !== "method" && kind !== "property") continue;
    if (change === "removed") found.push(await afterRemoval(files, symbol, symbols, signal));
    else if (change === "added" || (kind === "method" && change === "signature-changed"))
      found.push(await staleImplementations(files, symbol, withTests, signal));
  }
  for (const helper of helpers.slice(0, MAX_SYMBOLS_SEARCHED).filter(({ change }) => change === "removed"))
    found.push((await usesOfRemoved(helper, withTests, leftovers)).filter(({ path }) => files.file(path)?.language));
  return [...new Map(found.flat().map((each) => [`${each.line}:${each.path}:${each.why}`, each])).values()];
}
