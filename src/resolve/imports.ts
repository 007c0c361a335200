import type { FileSet } from "../workspace/file-set.js";
import type { Family, ModuleResolver } from "./family.js";
import { byProject } from "./twins.js";

const resolvers = new WeakMap<FileSet, Map<Family, ModuleResolver>>();

const newResolver = (files: FileSet, rules: Family): ModuleResolver =>
  rules.manifest ? byProject(rules.modules(files), files, rules.manifest) : rules.modules(files);

/** A resolver remembers manifests and folders until a file changes. `isChecked` looks at the ignored ones too. */
export function moduleResolverOf(files: FileSet, rules: Family, isChecked = true): ModuleResolver {
  const byRules = resolvers.get(files) ?? new Map<Family, ModuleResolver>();
  const known = byRules.get(rules);
  const resolver = known && !(isChecked && known.isStale?.()) ? known : newResolver(files, rules);
  resolvers.set(files, byRules.set(rules, resolver));
  return resolver;
}
