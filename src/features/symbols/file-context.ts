// What `symbol` says of a file: who imports it, what it imports, and what else names it.
import { groupBy, present } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { Binder, Confidence } from "../../resolve/binder.js";
import { Importers, moduleNameOf } from "../../resolve/importers.js";
import { plural, splitLines } from "../../text/lines.js";
import { fileNameOf, folderOf, isInScope } from "../../workspace/paths.js";
import { importsByText, unreadFor, type OpenMatch } from "../accounting/accounting.js";
import { fileMentions } from "../accounting/file-mentions.js";
import { templateUses } from "../accounting/template-uses.js";
import { binderFor } from "../calls/places.js";
import { countsOf, GROUP_OF, type Group, type Groups, type SymbolItem } from "./groups.js";
import { ImporterSearch } from "./importer-search.js";
import { importsOf } from "./own-imports.js";
import { usesInPackage, usesWithoutImport } from "./unimported-uses.js";

/** The first line of each other file that spells this file's name. */
function mentionsOf(files: Snapshot, target: string, known: ReadonlySet<string>): SymbolItem[] {
  const mentions = fileMentions(files, target, known);
  return Array.from(groupBy(mentions, ({ path }) => path).values(), ([first]) => {
    const { path, line, snippet } = first!;
    return { path, line, snippet, why: "mention" };
  });
}

/** Whether the resolver knows where the import on this line leads, be it to a library. */
function isResolvedAt({ store }: Binder, importer: string, at: number): boolean {
  const text = store.textOf(importer);
  const written = store.modules
    .importsOf(importer)
    .find((each) => !text.slice(Math.min(each.at, at), Math.max(each.at, at)).includes("\n"));
  return !written || written.files.length > 0 || store.modules.resolve(written.specifier, importer) !== undefined;
}

/** By path: those that the resolver finds, and then those that only the text tells of. */
async function importersOf(files: Snapshot, path: string, binder: Binder | undefined, limit: number) {
  const model = binder?.store.summaryOf(path);
  const search = binder && model && new ImporterSearch(binder, model, limit);
  await search?.run();
  const found = new Map(search?.items);
  for (const item of binder && model && search ? await usesWithoutImport(binder, model, search.sources, found) : [])
    found.set(item.path, item);
  const isSettled = (importer: string, at: number): boolean =>
    found.has(importer) || (!!model && !!binder?.store.holds(importer) && isResolvedAt(binder, importer, at));
  // Where packages are imported, no import spells a file's name.
  const unresolved = binder?.store.rules.hasFixedNames ? [] : importsByText(files, path, isSettled);
  const add = (matches: readonly OpenMatch[], why: string, confidence: Confidence): void => {
    for (const { path: importer, line, snippet } of matches)
      if (!found.has(importer)) found.set(importer, { path: importer, line, snippet, why, confidence });
  };
  add(templateUses(files, path), "names the template", "probable");
  add(unresolved, "import that could not be resolved", "ambiguous");
  return { found, unparsed: search?.unparsed ?? 0 };
}

async function fileContext(files: Snapshot, path: string, limit: number, signal: AbortSignal) {
  const binder = await binderFor(files, path, signal);
  const model = binder?.store.summaryOf(path);
  const { found, unparsed } = await importersOf(files, path, binder, limit);
  const importers = binder && new Importers(binder);
  const inPackage = binder && importers && model ? usesInPackage(binder, importers, model, limit) : [];
  const others = [
    ...inPackage,
    ...mentionsOf(files, path, new Set([path, ...found.keys(), ...inPackage.map((item) => item.path)])),
  ];
  const byGroup = groupBy(others, (item) => GROUP_OF[files.file(item.path)?.kind ?? "source"]);
  const listOf = (group: Group): SymbolItem[] => byGroup.get(group) ?? [];
  const isTest = (item: SymbolItem): number => Number(files.file(item.path)?.kind === "test");
  const range = { start: 1, end: Math.max(1, splitLines(files.workspace.readText(path)).length) };
  const groups: Groups = {
    definitions: [{ path, line: 1, snippet: fileNameOf(path), why: "file", range }],
    importers: [...found.values()].sort((a, b) => isTest(a) - isTest(b)),
    imports: binder && importers && model ? importsOf(binder, importers, model, limit) : [],
    references: listOf("references"),
    tests: listOf("tests"),
    docs: listOf("docs"),
    config: listOf("config"),
  };
  const notes = [
    !model &&
      files.file(path)?.language !== undefined &&
      "Imports are not resolved for this file, so its importers are told by its name, and its own imports are not listed.",
    unparsed > 0 && `${plural(unparsed, "importer")} went unparsed, so the count may be off. Set a higher limit.`,
    ...(binder?.store.gaps ?? []),
    ...unreadFor(files, { name: moduleNameOf(path), path }, found.size === 0),
  ];
  return { groups, counts: countsOf(groups), closest: [], notes: present(notes) };
}

/** A folder, such as a Go package, gets the imports that cross its border. */
export async function pathContext(files: Snapshot, path: string, limit: number, signal: AbortSignal) {
  const inside = files.files.filter((file) => folderOf(file.path) === path && file.language && file.kind !== "test");
  if (inside.length === 0) return fileContext(files, path, limit, signal);
  const parts: Awaited<ReturnType<typeof fileContext>>[] = [];
  for (const file of inside) parts.push(await fileContext(files, file.path, limit, signal));
  const all = parts.flatMap(({ groups }) => Object.entries(groups));
  const merged = (group: Group): SymbolItem[] => {
    const items = all.flatMap(([name, items]) => (name === group ? items : []));
    const outside = group === "definitions" ? items : items.filter((item) => !isInScope(item.path, path));
    return Array.from(groupBy(outside, (item) => item.path).values(), (same) => {
      const names = [...new Set(same.flatMap((item) => item.names ?? []))];
      return { ...same[0]!, names: names.length > 0 ? names : undefined };
    });
  };
  const groups = Object.fromEntries(
    [...new Set(all.map(([group]) => group as Group))].map((group) => [group, merged(group)]),
  ) as Groups;
  return { groups, counts: countsOf(groups), closest: [], notes: [...new Set(parts.flatMap(({ notes }) => notes))] };
}
