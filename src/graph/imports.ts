import type { FileSet } from "../index/file-set.js";
import { loadCallRules } from "../languages/call-rules.js";
import { compareText } from "../text/order.js";
import type { CallRules, ModuleResolver } from "./call-rules.js";

const resolvers = new WeakMap<FileSet, Map<CallRules, ModuleResolver>>();

/** A resolver remembers manifests and folders for as long as no file changes. */
export function moduleResolverOf(files: FileSet, rules: CallRules): ModuleResolver {
  const byRules = resolvers.get(files) ?? new Map<CallRules, ModuleResolver>();
  const resolver = byRules.get(rules) ?? rules.modules(files);
  resolvers.set(files, byRules.set(rules, resolver));
  return resolver;
}

/** The repository's files that `path` imports, in order. It scans and does not parse; other languages give none. */
export async function importedFiles(files: FileSet, path: string): Promise<string[]> {
  const rules = await loadCallRules(files.file(path)?.language);
  const imported = new Set(rules && moduleResolverOf(files, rules).importedFiles(path));
  imported.delete(path);
  return [...imported].sort(compareText);
}
