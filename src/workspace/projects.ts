import { derived, memoised } from "../memoise.js";
import type { FileSet } from "./file-set.js";
import { folderOf, foldersAbove } from "./paths.js";

const projectsIn = derived(({ files }: FileSet) =>
  derived((manifest: RegExp) => {
    // A manifest may itself be a folder, as Xcode's is.
    const folders = new Set(
      files.flatMap(({ path }) => (manifest.test(path) ? folderOf(path.slice(0, path.search(manifest) + 1)) : [])),
    );
    return memoised((path): readonly string[] => foldersAbove(path).filter((folder) => folders.has(folder)));
  }),
);

/** The folders around `path` that hold a `manifest`, the nearest first. The files are searched once, when first asked. */
export const projectsAround = (files: FileSet, manifest: RegExp, path: string): readonly string[] =>
  projectsIn(files)(manifest)(path);
