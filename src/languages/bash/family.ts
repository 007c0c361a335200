// How a shell script finds a function: in what it sources, or in what is sourced along with it.
import { groupBy } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import type { FamilyRules, ModuleResolver } from "../../resolve/family.js";
import { fileScan, filesOf, moduleOfFiles, specifiersIn } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import { loadedFiles } from "../loaded-files.js";

/** The specifier of the scripts that source a file, directly or not. */
export const SOURCING = "<sourcing>";

/** The end of a path, after its last variable or substitution: `"$(dirname "$0")/lib/log.sh"` as `lib/log.sh`. */
export const sourcedPath = (written: string): string =>
  written.replace(/["']/g, "").replace(/^.*(?:[)}`]|\$\w+)\/?/s, "");

const sourcedBy = fileScan((text) =>
  specifiersIn(
    text,
    /(?:^|[;&|{()]|\b(?:then|else|do|if))[ \t]*\\?(?:source|load|\.)[ \t]+((?:\$\(.*\)|[^\s;&|#])+)/gm,
  ).map(({ specifier, at }) => ({ specifier: sourcedPath(specifier), at })),
);

function modules(files: FileSet): ModuleResolver {
  const scripts = once(() => files.files.flatMap(({ path, language }) => (language === "bash" ? [path] : [])));
  const filesAt = loadedFiles(files, "bash");
  function pathsFor(specifier: string, from: string): string[] {
    const found = filesAt(specifier, from);
    // The `load` of Bats adds the extension.
    return found.length === 0 && from.endsWith(".bats") ? filesAt(`${specifier}.bash`, from) : found;
  }
  const importsOf = memoised((from) =>
    sourcedBy(files, from).map((each) => ({ ...each, files: pathsFor(each.specifier, from) })),
  );
  const importers = once(() =>
    groupBy(
      scripts().flatMap((from) => filesOf(importsOf(from)).map((path) => ({ from, path }))),
      ({ path }) => path,
    ),
  );
  function sourcing(path: string): string[] {
    const found = new Set([path]);
    for (const each of found) for (const { from } of importers().get(each) ?? []) found.add(from);
    return [...found].slice(1);
  }
  return {
    importsOf,
    resolve(specifier, from) {
      const paths = specifier === SOURCING ? sourcing(from) : pathsFor(specifier, from);
      return paths.length > 0 || specifier === SOURCING ? moduleOfFiles(...paths) : undefined;
    },
  };
}

export const rules: FamilyRules = {
  modules,
  hasGlobalFunctions: true,
  commonMethods: new Set(),
};
