import type { FileSet } from "../workspace/file-set.js";
import type { Family, ModuleResolver } from "./family.js";

const resolvers = new WeakMap<FileSet, Map<Family, ModuleResolver>>();

/** A resolver remembers manifests and folders until a file changes. `isChecked` looks at the ignored ones too. */
export function moduleResolverOf(files: FileSet, rules: Family, isChecked = true): ModuleResolver {
  const byRules = resolvers.get(files) ?? new Map<Family, ModuleResolver>();
  const known = byRules.get(rules);
  const resolver = known && !(isChecked && known.isStale?.()) ? known : rules.modules(files);
  resolvers.set(files, byRules.set(rules, resolver));
  return resolver;
}
