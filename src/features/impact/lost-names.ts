// What breaks when an edit takes away a name and no definition: a re-export, a selector or an import.
import { present } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { once } from "../../memoise.js";
import { definitionsNamed, referencesNamed, scopesFrom } from "../../model/indexes.js";
import type { FileModel, FileSummary, Reference } from "../../model/model.js";
import { summarise } from "../../model/summaries.js";
import { Importers, importsOfFile, importsSpelling, offeredBy } from "../../resolve/importers.js";
import { captures } from "../../resolve/scans.js";
import { isNamed } from "../../resolve/values.js";
import { isCoinedName } from "../../syntax/names.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { binderFor } from "../calls/places.js";
import type { Break } from "./breaks.js";
import type { Edit } from "./edits.js";

/** A line that offers a name which is defined elsewhere, or that has no name of its own. */
const PASSES_ON = /^\s*(?:export +(?:default\b|type \{|[{*])|module\.exports\b|pub use |from \S+ import |[\w ]+,\s*$)/;

/** The imports of a name that an edited file no longer passes on. */
async function importsOfLostNames(files: Snapshot, edit: Edit, signal: AbortSignal): Promise<Break[]> {
  const removed = edit.removedLines.filter((line) => PASSES_ON.test(line)).join("\n");
  const kept = new Set(edit.after.match(/\w+/g));
  // A name that is still defined here may now be offered as another.
  for (const line of edit.addedLines)
    for (const name of PASSES_ON.test(line) ? captures(line, /(\w+) as |: *(\w+)/g) : []) kept.delete(name);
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

async function versionsOf(files: Snapshot, { path, before }: Edit, signal: AbortSignal) {
  const binder = await binderFor(files, path, signal);
  const frontEnd = binder?.store.rules.frontEnds.get(files.file(path)?.language);
  return { binder, old: frontEnd && summarise(path, before, frontEnd), now: binder?.store.summaryOf(path) };
}

/** Both versions of an edited file, parsed when first asked for. */
type Versions = () => ReturnType<typeof versionsOf>;

/** The names that a file offers without a symbol of its own, or lists for wildcards. */
const quotedOffersOf = (model: FileSummary): string[] => [
  ...offeredBy(model).filter((name) => !model.symbols.some((each) => each.name === name)),
  ...(model.scopes[0]?.listedNames ?? []),
];

/** The uses of a name that an edited file offered in a string, as in an Angular component's selector or Python's `__all__`. */
async function usesOfLostAliases(edit: Edit, versions: Versions): Promise<Break[]> {
  const quoted = edit.removedLines.flatMap((line) => line.match(/(["'`]).*?\1/g) ?? []);
  const names = new Set(quoted.join().match(/[\w-]+/g));
  const { binder, old, now } = names.size > 0 ? await versions() : {};
  if (!binder || !old || !now) return [];
  const { store, evaluator } = binder;
  const isSoughtInModule = ({ of, scope }: Reference): boolean =>
    of ? evaluator.evaluate(of).some(({ is }) => is === "module") : scopesFrom(scope).some((each) => each.wildcards);
  const importsNamed = (model: FileModel, name: string): Reference[] =>
    definitionsNamed(model, name).flatMap(({ kind, value }) =>
      kind === "alias" && value?.op === "reference" ? value : [],
    );
  const usesIn = (model: FileModel, name: string): Break[] =>
    [...importsNamed(model, name), ...referencesNamed(model, name)]
      .filter((use) => isSoughtInModule(use) && !evaluator.lookup.meaningsOf(use).some(isNamed))
      .map(({ at }) => ({
        path: model.path,
        line: model.positionOf(at).line,
        why: `uses ${name}, which ${edit.path} no longer offers`,
      }));
  const kept = new Set(now.scopes[0]?.listedNames ?? offeredBy(now));
  return quotedOffersOf(old)
    .filter((name) => names.has(name) && !kept.has(name))
    .flatMap((name) =>
      present(store.pathsMentioning(name).map((path) => store.summaryOf(path))).flatMap((model) => usesIn(model, name)),
    );
}

/** It may bring the name, by a way that is not followed. */
const WILDCARD_IMPORT = /^[ \t]*(?:import|use|from) .*\*(?! as )/m;

/** The uses of a name of the repository that an edited file no longer imports. A library's may be a global as well. */
async function usesOfLostImports(edit: Edit, versions: Versions): Promise<Break[]> {
  const mayLack = edit.isTopLevelChanged && !WILDCARD_IMPORT.test(edit.after);
  const words = new Set(mayLack ? edit.removedLines.join(" ").match(/\w+/g) : []);
  const { binder, old, now } = words.size > 0 ? await versions() : {};
  if (!binder || !old || !now) return [];
  const { store, evaluator } = binder;
  const isOurs = (name: string): boolean => {
    const offersIt = (symbol: CodeSymbol): boolean =>
      symbol.name === name &&
      symbol.exported &&
      symbol.depth === 0 &&
      (symbol.kind !== "variable" || isCoinedName(name));
    return store
      .pathsMentioning(name)
      .some((path) => path !== edit.path && store.summaryOf(path)?.symbols.some(offersIt));
  };
  return old.definitions.flatMap(({ kind, name }) => {
    if (kind !== "alias" || !words.has(name) || definitionsNamed(now, name).length > 0) return [];
    const use = referencesNamed(now, name).find((each) => !each.of && !evaluator.lookup.meaningsOf(each).some(isNamed));
    return use && isOurs(name)
      ? { path: edit.path, line: now.positionOf(use.at).line, why: `uses ${name}, which it no longer imports` }
      : [];
  });
}

export async function usesOfLostNames(files: Snapshot, edit: Edit, signal: AbortSignal): Promise<Break[]> {
  const versions = once(() => versionsOf(files, edit, signal));
  return [
    ...(await importsOfLostNames(files, edit, signal)),
    ...(await usesOfLostAliases(edit, versions)),
    ...(await usesOfLostImports(edit, versions)),
  ];
}
