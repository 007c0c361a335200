// Which tests a change can concern at all, told from where they lie.
import { fileKindOf, isVendored, packageOf } from "../../index/file-roles.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, foldersAbove } from "../../workspace/paths.js";

/** The outermost folder that makes `path` another project's. */
const vendorFolderOf = (path: string): string | undefined =>
  foldersAbove(path).findLast((folder) => isVendored(`${folder}/`));

/** Another project's tests never run this one's code. They count only when the change is in such a folder too. */
export function ownTestFilter(changed: readonly string[]): (test: string) => boolean {
  const touched = new Set(changed.map(vendorFolderOf));
  return (test) => !isVendored(test) || touched.has(vendorFolderOf(test));
}

/** Whether a test is in the package of a changed file, in one around it, or in a package that holds only tests. */
export function nearTestFilter(files: FileSet, changed: readonly string[]): (test: string) => boolean {
  const around = new Set(changed.flatMap(foldersAbove));
  return (test) => {
    const home = packageOf(files, test) ?? "";
    return around.has(home) || fileKindOf(`${fileNameOf(home)}/`) === "test";
  };
}
