// What a file imports, with the names that it takes from each file of the repository.
import { groupBy } from "../../collections.js";
import type { FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import type { Import } from "../../resolve/family.js";
import { Importers } from "../../resolve/importers.js";
import { captures } from "../../resolve/scans.js";
import { clip } from "../../text/lines.js";
import { escapeRegExp } from "../../text/regexp.js";
import { fileNameOf } from "../../workspace/paths.js";
import { importAt, type SymbolItem } from "./groups.js";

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
export function importsOf(binder: Binder, importers: Importers, model: FileModel, limit: number): SymbolItem[] {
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
