import type { FileSet } from "../workspace/file-set.js";
import { loadCallRules } from "../languages/call-rules.js";
import { compareText } from "../text/order.js";
import type { CallRules, ModuleResolver } from "./call-rules.js";

const resolvers = new WeakMap<FileSet, Map<CallRules, ModuleResolver>>();

/** A resolver remembers manifests and folders until a file changes. `isChecked` looks at the ignored ones too. */
export function moduleResolverOf(files: FileSet, rules: CallRules, isChecked = true): ModuleResolver {
  const byRules = resolvers.get(files) ?? new Map<CallRules, ModuleResolver>();
  const known = byRules.get(rules);
  const resolver = known && !(isChecked && known.isStale?.()) ? known : rules.modules(files);
  resolvers.set(files, byRules.set(rules, resolver));
  return resolver;
}

/** The repository's files that `path` imports, in order. It scans and does not parse; other languages give none. */
export async function importedFiles(files: FileSet, path: string): Promise<string[]> {
  const rules = await loadCallRules(files.file(path)?.language);
  const imported = new Set(rules && moduleResolverOf(files, rules, false).importedFiles(path));
  imported.delete(path);
  return [...imported].sort(compareText);
}
