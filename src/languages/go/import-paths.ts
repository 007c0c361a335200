// Which folder an import means.
import { memoised } from "../../memoise.js";
import { captures, fileScan, pathsNamed } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import { folderOf, foldersAbove, joinPath } from "../../workspace/paths.js";

/** Undefined for a package from outside the repository. */
type Resolver = (specifier: string) => string | undefined;

const modulePathOf = fileScan((text) => captures(text, /^module\s+"?([^\s"]+)/gm)[0]);

const BEFORE_VENDOR = /(?:^|\/)(?=vendor\/)/g;

const withThoseAbove = (folder: string): string[] => foldersAbove(`${folder}${folder && "/"}_`);

/** Gives the resolver for the imports in each of the `folders` that hold Go files. */
export function importResolver(files: FileSet, folders: ReadonlySet<string>): (from: string) => Resolver {
  const roots = pathsNamed(files, "go.mod")
    .map((path) => ({ folder: folderOf(path), name: modulePathOf(files, path) ?? "" }))
    .sort((a, b) => b.name.length - a.name.length);
  // Only a manifest or a vendor folder changes what an import means, so most folders share their answers.
  const bases = new Set(roots.map(({ folder }) => folder));
  for (const folder of folders)
    for (const { index } of folder.matchAll(BEFORE_VENDOR)) bases.add(folder.slice(0, index));

  const resolverAt = memoised((base): Resolver => {
    const above = withThoseAbove(base);
    const nearestFirst = roots.toSorted((a, b) => Number(above.includes(b.folder)) - Number(above.includes(a.folder)));
    return memoised((specifier) => {
      const inModules = nearestFirst.flatMap(({ folder, name }) => {
        // The standard library's own module has no prefix.
        if (name === "std") return [joinPath(folder, specifier)];
        return `${specifier}/`.startsWith(`${name}/`) ? [joinPath(folder, specifier.slice(name.length))] : [];
      });
      const withoutManifest =
        roots.length === 0 ? [specifier, specifier.split("/").slice(3).join("/") || specifier] : [];
      const exists = (folder: string): boolean => folders.has(folder);
      return (
        inModules.find(exists) ??
        [...above.map((folder) => joinPath(folder, "vendor", specifier)), ...withoutManifest].find(exists)
      );
    });
  });
  return memoised((from) => resolverAt(withThoseAbove(from).find((folder) => bases.has(folder)) ?? ""));
}
