// The places that a change breaks and that are no calls: imports that lead nowhere, uses of a private name that
// is gone, and implementations that no longer fit.
import { present } from "../../collections.js";
import type { FileChange } from "../../git/changes.js";
import type { Snapshot } from "../../index/snapshot.js";
import { referencesNamed } from "../../model/indexes.js";
import type { FileModel, Reference } from "../../model/model.js";
import { summarise } from "../../model/summaries.js";
import { Importers, importsOfFile, importsSpelling, offeredBy } from "../../resolve/importers.js";
import { captures } from "../../resolve/scans.js";
import { isNamed } from "../../resolve/values.js";
import { qualifierOf } from "../../syntax/names.js";
import { binderFor } from "../calls/places.js";
import type { ChangedSymbol } from "./changed-symbols.js";
import type { Edit } from "./edits.js";
import { usesOfGoneFile } from "./gone-files.js";
import { lostImplementation, staleImplementations } from "./implementations.js";
import type { Leftovers } from "./leftovers.js";
import { MAX_SYMBOLS_SEARCHED } from "./mentions.js";

export interface Break {
  readonly path: string;
  readonly line: number;
  readonly why: string;
}

/** A line that offers a name which is defined elsewhere, or that has no name of its own. */
const PASSES_ON = /^\s*(?:export +(?:default\b|type \{|[{*])|pub use |from \S+ import |[\w ]+,\s*$)/;

/** The imports of a name that an edited file no longer passes on. */
async function importsOfLostNames(files: Snapshot, edit: Edit, signal: AbortSignal): Promise<Break[]> {
  const removed = edit.removedLines.filter((line) => PASSES_ON.test(line)).join("\n");
  const kept = new Set(edit.after.match(/\w+/g));
  // A name that is still defined here may now be offered as another.
  for (const line of edit.addedLines)
    for (const name of PASSES_ON.test(line) ? captures(line, /(\w+) as /g) : []) kept.delete(name);
  const names = (removed.match(/\w+/g) ?? []).filter((word) => !kept.has(word));
  const binder = names.length > 0 ? await binderFor(files, edit.path, signal) : undefined;
  const source = binder?.store.summaryOf(edit.path);
  if (!binder || !source || binder.store.rules.hasFixedNames) return [];
  const { store } = binder;
  // Neither a default export nor what a wildcard gave is spelt in the removed line.
  const isUnspelt = removed.includes("*") || names.includes(store.rules.defaultExport ?? "");
  const importers = new Importers(binder);
  return [...(isUnspelt ? importsOfFile(store, edit.path) : importsSpelling(store, edit.path, names)).keys()].flatMap(
    (path) => {
      const model = store.summaryOf(path);
      return (model ? importers.unanswered(model, source) : [])
        .filter(({ name }) => isUnspelt || names.includes(name))
        .map(({ name, at }) => ({
          path,
          line: model?.positionOf(at).line ?? 1,
          why: `imports ${name}, which ${edit.path} no longer offers`,
        }));
    },
  );
}

/** The uses of a name that an edited file offered in a string, as an Angular component does its selector. */
async function usesOfLostAliases(files: Snapshot, edit: Edit, signal: AbortSignal): Promise<Break[]> {
  const quoted = edit.removedLines.flatMap((line) => line.match(/(["'`]).*?\1/g) ?? []);
  const names = new Set(quoted.join().match(/[\w-]+/g));
  const binder = names.size > 0 ? await binderFor(files, edit.path, signal) : undefined;
  const frontEnd = binder?.store.rules.frontEnds.get(files.file(edit.path)?.language);
  const [old, now] = [frontEnd && summarise(edit.path, edit.before, frontEnd), binder?.store.summaryOf(edit.path)];
  if (!binder || !old || !now) return [];
  const { store, evaluator } = binder;
  const isLost = (use: Reference): boolean =>
    use.of?.op === "module" &&
    store.moduleOf(use.of.specifier, use.scope.path) !== "foreign" &&
    !evaluator.lookup.meaningsOf(use).some(isNamed);
  const usesIn = (model: FileModel, name: string): Break[] =>
    referencesNamed(model, name)
      .filter(isLost)
      .map(({ at }) => ({
        path: model.path,
        line: model.positionOf(at).line,
        why: `uses ${name}, which ${edit.path} no longer offers`,
      }));
  return offeredBy(old)
    .filter(
      (name) => names.has(name) && !old.symbols.some((each) => each.name === name) && !offeredBy(now).includes(name),
    )
    .flatMap((name) =>
      present(store.pathsMentioning(name).map((path) => store.summaryOf(path))).flatMap((model) => usesIn(model, name)),
    );
}

/** What still names a removed symbol that was no export. */
async function usesOfPrivate(symbol: ChangedSymbol, all: readonly ChangedSymbol[], leftovers: Leftovers) {
  // A removed type stands for its members.
  const owner = qualifierOf(symbol);
  if (all.some(({ change, qualifiedName }) => change === "removed" && qualifiedName === owner)) return [];
  const uses = await leftovers.of(symbol);
  return uses.map(({ path, line }): Break => ({ path, line, why: `names ${symbol.qualifiedName}, which was removed` }));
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
  const found: Break[][] = [];
  for (const change of changes) {
    const { breaks, aside } = await usesOfGoneFile(files, change, symbols, signal);
    found.push(breaks);
    if (aside) leftovers.asides.push(aside);
  }
  for (const edit of edits)
    found.push(await importsOfLostNames(files, edit, signal), await usesOfLostAliases(files, edit, signal));
  for (const symbol of symbols.slice(0, MAX_SYMBOLS_SEARCHED)) {
    const { change, kind, wasExported } = symbol;
    if (change === "removed" && !wasExported && kind !== "module" && kind !== "constructor")
      found.push(await usesOfPrivate(symbol, symbols, leftovers));
    if ((kind === "method" || kind === "property") && change === "removed")
      found.push(await lostImplementation(files, symbol, signal));
    if (kind === "method" && (change === "added" || change === "signature-changed"))
      found.push(await staleImplementations(files, symbol, symbols, signal));
  }
  for (const helper of helpers.filter(({ change }) => change === "removed").slice(0, MAX_SYMBOLS_SEARCHED))
    found.push((await usesOfPrivate(helper, helpers, leftovers)).filter(({ path }) => files.file(path)?.language));
  return [...new Map(found.flat().map((each) => [`${each.line}:${each.path}:${each.why}`, each])).values()];
}
