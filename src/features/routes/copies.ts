import type { FileSet } from "../../workspace/file-set.js";
import { joinPath } from "../../workspace/paths.js";

const MANIFESTS = ["go.mod", "composer.json", "Gemfile", "Cargo.toml", "package.json"];

/** Whether a package manager put the file there. A `vendor/` beside no manifest may be a shop's own code. */
export function isInstalledCopy(files: FileSet, path: string): boolean {
  const folder = /^(.*?\/)??(?:vendor|node_modules)\//.exec(path);
  return folder !== null && MANIFESTS.some((name) => files.file(joinPath(folder[1] ?? "", name)));
}
