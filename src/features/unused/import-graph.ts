import type { Snapshot } from "../../index/snapshot.js";
import { loadFamily } from "../../languages/catalog.js";
import type { FileModel } from "../../model/model.js";
import { moduleResolverOf } from "../../resolve/imports.js";
import { filesOf } from "../../resolve/scans.js";
import { runtimeOf } from "../accounting/runtimes.js";

/** Which files import which, over the whole repository. */
export class ImportGraph {
  private constructor(private readonly importers: ReadonlyMap<string, readonly string[]>) {}

  static async of(files: Snapshot, signal: AbortSignal): Promise<ImportGraph> {
    const importers = new Map<string, string[]>();
    for (const { path, language } of files.files) {
      signal.throwIfAborted();
      const rules = await loadFamily(language);
      for (const imported of new Set(rules && filesOf(moduleResolverOf(files, rules, false).importsOf(path)))) {
        if (!importers.has(imported)) importers.set(imported, []);
        if (imported !== path) importers.get(imported)?.push(path);
      }
    }
    return new ImportGraph(importers);
  }

  importersOf(path: string): readonly string[] {
    return this.importers.get(path) ?? [];
  }

  isImported(path: string): boolean {
    return this.importersOf(path).length > 0;
  }
}

/** In these languages an import names a file, and an object need not declare the interface that it fits. */
export const isImportedByFile = (path: string): boolean => /^(?:javascript|python)$/.test(runtimeOf(path) ?? "");

/** Whether a file's names can be reached only by importing it. A script with no exports defines globals. */
export const isModule = ({ path, exports }: FileModel): boolean =>
  isImportedByFile(path) && exports.some(({ scope }) => scope.bindings);
