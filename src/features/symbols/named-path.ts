// The file or folder that a user means by what they gave as a symbol.
import { NavigatorError } from "../../errors.js";
import type { Snapshot } from "../../index/snapshot.js";
import { clip, firstFew } from "../../text/lines.js";
import type { IndexedFile } from "../../workspace/file-set.js";
import { folderOf, withoutExtension } from "../../workspace/paths.js";
import { isSource } from "../language-filter.js";

type Filter = (file: IndexedFile) => boolean;

export const looksLikePath = (wanted: string): boolean => wanted.includes("/") || isSource(wanted);

/** The files whose paths end so, with or without the extension; failing those, the folders of source that do. */
function pathsEnding(files: Snapshot, ending: string, accepts: Filter): string[] {
  const fits = (path: string): boolean => path === ending || path.endsWith(`/${ending}`);
  const wanted = files.files.filter((file) => file.path.includes(ending) && accepts(file));
  const named = wanted.flatMap(({ path, language }) =>
    fits(path) || (language && fits(withoutExtension(path))) ? path : [],
  );
  const folders = wanted.flatMap(({ path, language }) => (language && fits(folderOf(path)) ? folderOf(path) : []));
  const found = named.length > 0 ? named : [...new Set(folders)];
  return found.includes(ending) ? [ending] : found;
}

/** It takes a path, or the end of one. */
export function fileNamed(files: Snapshot, wanted: string, accepts: Filter): string | undefined {
  const given = wanted
    .trim()
    .replaceAll("\\", "/")
    .replace(/^\.\/|\/$/g, "");
  if (given.includes(".") && files.file(given)) return given;
  if (!looksLikePath(wanted)) return undefined;
  const [only, ...others] = pathsEnding(files, given, accepts);
  if (only && others.length > 0)
    throw new NavigatorError(
      "INVALID_INPUT",
      `"${clip(wanted, 80)}" is ambiguous. Give one of: ${firstFew([only, ...others], 8)}.`,
    );
  const { workspace } = files;
  return only ?? (workspace.tryReadText(wanted) === undefined ? undefined : workspace.resolveFile(wanted).path);
}

/** It takes a module as code spells it, such as `shop.cart`. A bare word must be a folder at the root. */
export function moduleNamed(files: Snapshot, wanted: string, accepts: Filter): string | undefined {
  const path = wanted
    .trim()
    .replace(/^crate::/, "")
    .replace(/\.|::/g, "/");
  const [only, another] = pathsEnding(files, path, accepts);
  return another === undefined && (path !== wanted || (only === path && !files.file(path))) ? only : undefined;
}
