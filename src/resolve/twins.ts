// Where names are not found by path, two applications of one repository may each have an `App\Models\User`. Such files
// are twins, and a file sees the one that is built with it.
import { posix } from "node:path";
import { groupBy } from "../collections.js";
import { derived, memoised } from "../memoise.js";
import type { FileSet } from "../workspace/file-set.js";
import { fileNameOf, isInScope } from "../workspace/paths.js";
import { projectsAround } from "../workspace/projects.js";
import type { Module, ModuleResolver, TwinFilter } from "./family.js";

export function twinFilter(files: FileSet, manifest: RegExp): TwinFilter {
  const projectsOf = (path: string): readonly string[] => projectsAround(files, manifest, path);
  const placeInProject = (path: string): string => posix.relative(projectsOf(path)[0] ?? "", path);
  return (paths, from, twinsShare = "name") => {
    if (paths.length < 2) return paths;
    return [...groupBy(paths, twinsShare === "name" ? fileNameOf : placeInProject).values()].flatMap((twins) => {
      const project = projectsOf(from).find((folder) => twins.some((path) => isInScope(path, folder)));
      return twins.filter((path) => isInScope(path, project ?? ""));
    });
  };
}

/** `resolver`, with other projects' twins last among a module's files. Only a parse shows whether they hold an overload. */
export function byProject(resolver: ModuleResolver, files: FileSet, manifest: RegExp): ModuleResolver {
  const withoutTwins = twinFilter(files, manifest);
  const viewFrom = memoised((project) => {
    const view: (module: Module) => Module = derived((module) => ({
      ...module,
      filesDeclaring(name) {
        const all = module.filesDeclaring(name);
        return all.length < 2 ? all : [...new Set([...withoutTwins(all, `${project}/`), ...all])];
      },
      child(name) {
        const inner = module.child?.(name);
        return inner && view(inner);
      },
    }));
    return view;
  });
  return {
    ...resolver,
    resolve(specifier, from) {
      const [module, [project]] = [resolver.resolve(specifier, from), projectsAround(files, manifest, from)];
      return typeof module === "object" && project ? viewFrom(project)(module) : module;
    },
    withoutTwins,
    importsOf: memoised((path) =>
      resolver.importsOf(path).map((each) => ({ ...each, files: withoutTwins(each.files, path) })),
    ),
  };
}
