// What `symbol` says of a file: who imports it, what it imports, and what else names it.
import { groupBy, present } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import {
  codeOf,
  Importers,
  importsOfFile,
  importsSpelling,
  isEntryName,
  moduleNameOf,
  offeredBy,
  stemOf,
} from "../../resolve/importers.js";
import type { Import } from "../../resolve/family.js";
import { captures } from "../../resolve/scans.js";
import { escapeRegExp } from "../../text/regexp.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { clip, plural, splitLines } from "../../text/lines.js";
import { fileNameOf, folderOf, isInScope } from "../../workspace/paths.js";
import { importsByText, unreadFor } from "../accounting/accounting.js";
import { templateUses } from "../accounting/template-uses.js";
import { binderFor } from "../calls/places.js";
import { ENOUGH_PARSED } from "../definitions/parse-budget.js";
import { countsOf, GROUP_OF, type Group, lineAt, type Groups, type SymbolItem } from "./groups.js";
import { usesInPackage, usesWithoutImport } from "./unimported-uses.js";

/** An import whose specifier follows a list of names starts on an earlier line. */
function importAt(path: string, text: string, at: number): ReturnType<typeof lineAt> {
  const start = text.lastIndexOf("\n", at) + 1;
  const opening = /^\s*\}/.test(text.slice(start, at)) ? text.lastIndexOf("{", start) : -1;
  if (opening === -1) return lineAt(path, text, at);
  const statement = text.slice(text.lastIndexOf("\n", opening) + 1, text.indexOf("\n", at) + 1 || undefined);
  return { ...lineAt(path, text, opening), snippet: clip(statement) };
}

/** Follows re-exports outwards from one file. */
class ImporterSearch {
  readonly items = new Map<string, SymbolItem>();
  /** The importers that were counted, and not parsed for their names and re-exports. */
  unparsed = 0;
  /** The target and the files that re-export from it. Each has the target's name for each of its own. */
  readonly sources = new Map<FileModel, ReadonlyMap<string, string>>();
  private readonly importers: Importers;

  constructor(
    private readonly binder: Binder,
    private readonly target: FileModel,
    private readonly limit: number,
  ) {
    this.importers = new Importers(binder);
  }

  async run(): Promise<void> {
    const { store } = this.binder;
    if (store.rules.hasPrototypes) return this.addIncluders();
    const sources = this.sources.set(this.target, new Map(offeredBy(this.target).map((name) => [name, name])));
    for (const [source, names] of sources) {
      const imports = [...importsOfFile(store, source.path)];
      // The likeliest to pass names on come first, in case the search stops early.
      for (const [path, [first]] of imports.sort(([a], [b]) => Number(isEntryName(b)) - Number(isEntryName(a)))) {
        await store.pause();
        const model = first && path !== this.target.path ? this.add(path, first.at, source, names) : undefined;
        const passed = model && !sources.has(model) ? this.importers.passedOn(model, source, names) : undefined;
        if (model && passed?.size) sources.set(model, passed);
      }
    }
  }

  /** A header passes on all that it includes. A file that has the target through one counts if it uses one of its names. */
  private async addIncluders(): Promise<void> {
    const { store } = this.binder;
    const offered = new Set(offeredBy(this.target));
    const sources = new Set([this.target.path]);
    for (const source of sources) {
      await store.pause();
      for (const [path, [first]] of importsSpelling(store, source, [stemOf(source)])) {
        if (!first || sources.has(path)) continue;
        sources.add(path);
        const text = store.textOf(path);
        const names = [...new Set(codeOf({ text }).match(/\w+/g))].filter((word) => offered.has(word));
        const through = source === this.target.path ? undefined : source;
        const why = through ? "import through another header" : "import";
        if (!through || names.length > 0)
          this.items.set(path, { ...lineAt(path, text, first.at), why, through, names });
      }
    }
  }

  /** An import of a package is one of this file if it takes one of its names, or is there for the package's effects. */
  private addPackageImport(path: string, text: string, at: number, offered: ReadonlyMap<string, string>): void {
    const place = lineAt(path, text, at);
    const alias = /(?:^|[\s(])(?!import\b)([\w.]+) +["`]/.exec(place.snippet)?.[1];
    const qualifier = alias === "." ? "" : `${alias ?? /^package +(\w+)/m.exec(this.target.text)?.[1]}\\.`;
    const members = captures(
      codeOf({ text }),
      new RegExp(String.raw`(?<![\w.])${qualifier}(\p{Lu}[\p{L}\p{N}_]*)`, "gu"),
    );
    const names = [...new Set(members)].filter((name) => offered.has(name));
    if (names.length > 0 || alias === "_") this.items.set(path, { ...place, why: "import", names });
  }

  /** `names` gives the target's name for each of the source's. It returns the importer's model, if it was parsed. */
  private add(path: string, at: number, source: FileModel, names: ReadonlyMap<string, string>): FileModel | undefined {
    const { store } = this.binder;
    const text = store.textOf(path);
    const isDirect = source === this.target;
    if (store.rules.hasFixedNames) return void this.addPackageImport(path, text, at, names);
    const mayPassAll = !isDirect && (text.includes("*") || names.has(store.rules.defaultExport ?? ""));
    if (!isDirect && !mayPassAll && ![...names.keys()].some((name) => text.includes(name))) return undefined;
    const isPastBudget = this.items.size > this.limit && store.sourceRead > ENOUGH_PARSED;
    const model = isPastBudget ? undefined : store.summaryOf(path);
    const taken = model && this.importers.taken(model, source);
    const hasOwnNames = [...names.values()].some((name) => name !== "*");
    const passesOnAll = model !== undefined && hasOwnNames && this.importers.passesOnAll(model, source);
    const own = (taken ?? []).flatMap((name) =>
      isDirect || (name === "*" && passesOnAll) ? name : (names.get(name) ?? []),
    );
    if (isPastBudget) this.unparsed++;
    if (!isDirect && own.length === 0) return model;
    const known = this.items.get(path);
    const through = isDirect ? undefined : source.path;
    const why = through ? "import through a re-export" : "import";
    const place = known ?? { ...importAt(path, text, at), why, through };
    const all = [...new Set([...(known?.names ?? []), ...own])];
    this.items.set(path, { ...place, names: all.length > 1 ? all.filter((name) => name !== "*") : all });
    return model;
  }
}

/** What a file takes from each file of a package, told by the package's scan so that none of them is parsed. */
function takenFromPackage({ store }: Binder, model: FileModel, { specifier, at }: Import): [string, string[]][] {
  const module = store.modules.resolve(specifier, model.path);
  const { line } = model.positionOf(at);
  const alias = model.definitions.find((each) => each.kind === "alias" && model.positionOf(each.at).line === line);
  const member = new RegExp(String.raw`\b${escapeRegExp(alias?.name ?? fileNameOf(specifier))}\.(\w+)`, "g");
  const names = [...new Set(captures(model.text, member))];
  const places = names.flatMap((name) =>
    (typeof module === "object" ? module.filesDeclaring(name) : []).map((file) => ({ file, name })),
  );
  return Array.from(
    groupBy(places, ({ file }) => file),
    ([file, same]) => [file, same.map(({ name }) => name)],
  );
}

/** An imported file of the repository is listed under its own path, and any other import at its line. */
function importsOf(binder: Binder, importers: Importers, model: FileModel, limit: number): SymbolItem[] {
  const { store } = binder;
  const { path, text } = model;
  const items = new Map<string, SymbolItem>();
  let ownCount = 0;
  for (const written of store.modules.importsOf(path)) {
    const { specifier, at, files } = written;
    const place = importAt(path, text, at);
    const module = files.length === 0 ? store.modules.resolve(specifier, path) : undefined;
    // A namespace of the repository's is no file. The names that are used from it lead to theirs.
    const isOwnNamespace = typeof module === "object" && /^\s*using /.test(place.snippet);
    if (files.length === 0 && !isOwnNamespace) {
      const isForeign = module === "foreign";
      const why = `${clip(specifier, 80)}, ${isForeign ? "from outside the repository" : "which leads to no source file"}`;
      items.set(why, { ...place, why });
    }
    const taken = new Map(store.rules.hasFixedNames ? takenFromPackage(binder, model, written) : []);
    for (const file of (taken.size > 0 ? [...taken.keys()] : files).filter(
      (each) => each !== path && !items.has(each),
    )) {
      // One that will not be shown is only counted.
      const source = taken.has(file) || ownCount++ >= limit ? undefined : store.summaryOf(file);
      const names = taken.get(file) ?? (source && importers.taken(model, source));
      items.set(file, { path: file, line: 1, snippet: place.snippet, why: `imported at line ${place.line}`, names });
    }
  }
  return [...items.values()].sort((a, b) => Number(a.path === path) - Number(b.path === path));
}

/** The first line of each other file that spells this file's name. */
function mentionsOf(files: Snapshot, target: string, known: ReadonlySet<string>): SymbolItem[] {
  const isShared = files.files.some(({ path }) => path !== target && fileNameOf(path) === fileNameOf(target));
  const spelling = target
    .split("/")
    .slice(isShared ? -2 : -1)
    .join("/");
  return files.filesWithIdentifier(spelling).flatMap((file) => {
    const text = known.has(file.path) ? "" : files.textOf(file);
    const [at] = wholeWordOffsets(text, spelling).filter((offset) => text[offset - 1] !== "-");
    return at === undefined ? [] : [{ ...lineAt(file.path, text, at), why: "mention" }];
  });
}

async function fileContext(files: Snapshot, path: string, limit: number, signal: AbortSignal) {
  const binder = await binderFor(files, path, signal);
  const model = binder?.store.summaryOf(path);
  const search = binder && model && new ImporterSearch(binder, model, limit);
  await search?.run();
  const found = new Map(search?.items);
  for (const item of binder && model && search ? await usesWithoutImport(binder, model, search.sources, found) : [])
    found.set(item.path, item);
  const isSettled = (importer: string, at: number): boolean => {
    if (found.has(importer) || !binder?.store.holds(importer) || !model) return found.has(importer);
    const { modules } = binder.store;
    const text = binder.store.textOf(importer);
    const written = modules
      .importsOf(importer)
      .find((each) => !text.slice(...[each.at, at].sort((a, b) => a - b)).includes("\n"));
    return !written || written.files.length > 0 || modules.resolve(written.specifier, importer) !== undefined;
  };
  // Where packages are imported, no import spells a file's name.
  const byText = binder?.store.rules.hasFixedNames ? [] : importsByText(files, path, isSettled);
  for (const { path: importer, line, snippet } of templateUses(files, path))
    if (!found.has(importer))
      found.set(importer, { path: importer, line, snippet, why: "names the template", confidence: "probable" });
  for (const { path: importer, line, snippet } of byText)
    if (!found.has(importer))
      found.set(importer, {
        path: importer,
        line,
        snippet,
        why: "import that could not be resolved",
        confidence: "ambiguous",
      });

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
    ...{ references: listOf("references"), tests: listOf("tests"), docs: listOf("docs"), config: listOf("config") },
  };
  const notes = [
    !model &&
      files.file(path)?.language !== undefined &&
      "Imports are not resolved for this file, so its importers are told by its name, and its own imports are not listed.",
    !!search?.unparsed &&
      `${plural(search.unparsed, "importer")} went unparsed, so the count may be off. Set a higher limit.`,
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
