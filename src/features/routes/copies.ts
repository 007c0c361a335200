// Libraries whose code is in the repository. A copy of a library is that library, and is not followed.
import { memoised } from "../../memoise.js";
import type { RoutingRules } from "../../model/framework.js";
import type { ModelStore } from "../../resolve/store.js";
import type { FileSet, IndexedFile } from "../../workspace/file-set.js";
import { joinPath } from "../../workspace/paths.js";

const MANIFESTS = ["go.mod", "composer.json", "Gemfile", "Cargo.toml", "package.json"];

/** No script of this size is written by hand. */
const BUNDLE_BYTES = 1 << 20;

export const isBundle = ({ path, size }: IndexedFile): boolean => /\.[cm]?js$/.test(path) && size > BUNDLE_BYTES;

/** Whether a package manager or a bundler put the file there. A `vendor/` beside no manifest may be a shop's own code. */
export function isInstalledCopy(files: FileSet, path: string): boolean {
  const file = files.file(path);
  if (file && isBundle(file)) return true;
  const folder = /^(.*?\/)??(?:vendor|node_modules)\//.exec(path);
  return folder !== null && MANIFESTS.some((name) => files.file(joinPath(folder[1] ?? "", name)));
}

/** Resolves imports as the store does, but takes the framework and installed copies for foreign. */
export function moduleFinder(store: ModelStore, { libraries }: RoutingRules): ModelStore["moduleOf"] {
  const { files, modules } = store;
  const hasCopies = files.files.some(({ path }) => path.includes("vendor/") && store.holds(path));
  const importsIn = memoised((from) => {
    const copies = hasCopies
      ? modules.importsOf(from).filter(({ files: [first = ""] }) => isInstalledCopy(files, first))
      : [];
    return memoised((specifier) =>
      libraries?.test(specifier) || copies.some((each) => each.specifier === specifier)
        ? "foreign"
        : store.moduleOf(specifier, from),
    );
  });
  return (specifier, from) => (specifier === undefined ? store.moduleOf(specifier, from) : importsIn(from)(specifier));
}
