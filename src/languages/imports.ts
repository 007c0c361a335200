import { moduleResolverOf } from "../resolve/imports.js";
import { filesOf } from "../resolve/scans.js";
import { compareText } from "../text/order.js";
import type { FileSet } from "../workspace/file-set.js";
import { loadFamily } from "./catalog.js";

/** The repository's files that `path` imports, in order. It scans and does not parse; other languages give none. */
export async function importedFiles(files: FileSet, path: string): Promise<string[]> {
  const rules = await loadFamily(files.file(path)?.language);
  const imported = new Set(rules && filesOf(moduleResolverOf(files, rules, false).importsOf(path)));
  imported.delete(path);
  return [...imported].sort(compareText);
}
