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
}

/** Whether a file's names can be reached only by importing it. A script with no exports defines globals. */
export function isModule({ path, exports }: FileModel): boolean {
  const runtime = runtimeOf(path);
  return (runtime === "javascript" || runtime === "python") && exports.some(({ scope }) => scope.bindings);
}
