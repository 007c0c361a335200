// Where names are not found by path, two applications of one repository may each have an `App\Models\User`. Such files
// are twins, and a file sees the one that is built with it.
import { posix } from "node:path";
import { groupBy } from "../collections.js";
import { derived, memoised } from "../memoise.js";
import type { FileSet } from "../workspace/file-set.js";
import { fileNameOf, isInScope } from "../workspace/paths.js";
import { projectsAround } from "../workspace/projects.js";
import type { Module, ModuleResolver } from "./family.js";

/** Of the files that share a key, those in the first of `projects` that has any. */
function withoutTwins(paths: readonly string[], projects: readonly string[], keyOf = fileNameOf): readonly string[] {
  if (paths.length < 2) return paths;
  return [...groupBy(paths, keyOf).values()].flatMap((twins) => {
    const project = projects.find((folder) => twins.some((path) => isInScope(path, folder)));
    return twins.filter((path) => isInScope(path, project ?? ""));
  });
}

/** `resolver`, less the twins that other projects hold. */
export function byProject(resolver: ModuleResolver, files: FileSet, manifest: RegExp): ModuleResolver {
  const projectsOf = memoised(projectsAround(files, manifest));
  const viewFrom = memoised((project) => {
    const projects = projectsOf(`${project}/`);
    const view: (module: Module) => Module = derived((module) => ({
      ...module,
      filesDeclaring: (name) => withoutTwins(module.filesDeclaring(name), projects),
      alongside: module.alongside && view(module.alongside),
      child(name) {
        const inner = module.child?.(name);
        return inner && view(inner);
      },
    }));
    return view;
  });
  // With no namespace to go by, only the same place in its project makes a file a twin.
  const placeInProject = (path: string): string => posix.relative(projectsOf(path)[0] ?? "", path);
  return {
    ...resolver,
    resolve(specifier, from) {
      const [module, [project]] = [resolver.resolve(specifier, from), projectsOf(from)];
      return typeof module === "object" && project ? viewFrom(project)(module) : module;
    },
    withoutTwins: (paths, from) => withoutTwins(paths, projectsOf(from), placeInProject),
    importsOf: memoised((path) =>
      resolver.importsOf(path).map((each) => ({ ...each, files: withoutTwins(each.files, projectsOf(path)) })),
    ),
  };
}
