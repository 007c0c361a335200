import type { FileSet } from "./file-set.js";
import { folderOf, foldersAbove } from "./paths.js";

/** For a path, the folders around it that hold a `manifest`, the nearest first. */
export function projectsAround({ files }: FileSet, manifest: RegExp): (path: string) => string[] {
  // A manifest may itself be a folder, as Xcode's is.
  const folders = new Set(
    files.flatMap(({ path }) => (manifest.test(path) ? folderOf(path.slice(0, path.search(manifest) + 1)) : [])),
  );
  return (path) => foldersAbove(path).filter((folder) => folders.has(folder));
}
