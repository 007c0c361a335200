import { groupBy } from "../collections.js";
import { once } from "../memoise.js";
import type { FileSet, LanguageId } from "../workspace/file-set.js";
import { fileNameOf, folderOf, joinPath, nearestTo } from "../workspace/paths.js";

/** For a path whose start is computed as the program runs: the file beside `from`, or else the nearest whose paths end so. */
export function loadedFiles(files: FileSet, language: LanguageId): (end: string, from: string) => string[] {
  const byName = once(() =>
    groupBy(
      files.files.flatMap((file) => (file.language === language ? file.path : [])),
      fileNameOf,
    ),
  );
  return (end, from) => {
    const beside = joinPath(folderOf(from), end);
    if (files.file(beside)) return [beside];
    const ending = `/${end.replace(/^(\.\.?\/)+/, "")}`;
    const fitting = byName()
      .get(fileNameOf(end))
      ?.filter((path) => `/${path}`.endsWith(ending));
    return nearestTo(from, fitting ?? [], (path) => path);
  };
}
