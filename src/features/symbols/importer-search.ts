// The files that import one, directly or through re-exports, with the names that each takes.
import type { FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import {
  codeOf,
  Importers,
  importsOfFile,
  importsSpelling,
  isEntryName,
  offeredBy,
  stemOf,
} from "../../resolve/importers.js";
import { captures } from "../../resolve/scans.js";
import { ENOUGH_PARSED } from "../definitions/parse-budget.js";
import { importAt, lineAt, type SymbolItem } from "./groups.js";

/** Follows re-exports outwards from one file. */
export class ImporterSearch {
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
