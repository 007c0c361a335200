import type { Module, ModuleResolver } from "../../graph/call-rules.js";
import type { Sources } from "../../graph/sources.js";
import type { FileSet } from "../../index/file-set.js";
import { folderOf } from "../../workspace/paths.js";
import { memoised } from "../../memoise.js";
import { wordOffsets } from "../scans.js";
import { findUses } from "./method-uses.js";
import { isExported, isTest, Packages } from "./packages.js";

/** The specifier of a file's own package. */
export const OWN_PACKAGE = ".";

/** What stands on its line before a declared name. The first group is for an entry of a list. */
const BEFORE_DECLARED = /^[ \t]*(?:(?:func|type) +|(?:(?:var|const) +|())(?:[\p{L}\p{N}_]+, *)*)$/u;
const BEFORE_METHOD = /^[ \t]*func *\((?:[^()]*?[ *])??([\p{L}\p{N}_]+)(?:\[[^()]*\])?\) *$/u;

/** Whether `test` holds for some place of `name`, given its line up to there and the character after it. */
const standsIn = (lines: string, name: string, test: (before: string, after: string) => boolean): boolean =>
  wordOffsets(lines, name).some((at) =>
    test(lines.slice(lines.lastIndexOf("\n", at) + 1, at), lines.charAt(at + name.length)),
  );

function mayBeDeclared(before: string, after: string): boolean {
  const found = BEFORE_DECLARED.exec(before);
  return found !== null && (found[1] === undefined || /^[\s,]?$/.test(after));
}

export function modules(files: FileSet, sources: Sources): ModuleResolver {
  const packages = new Packages(files, sources);

  const declaring = memoised((key) => {
    const [folder = "", name = ""] = key.split("\0");
    const excerpts = sources.excerptsWith(name);
    return packages
      .pathsIn(folder)
      .filter((path) => excerpts.some(path, (lines) => standsIn(lines, name, mayBeDeclared)))
      .filter((path) => packages.outlineOf(path)?.declaring(name).length !== 0);
  });
  const extending = memoised((key) => {
    const [folder = "", type = "", name = ""] = key.split("\0");
    const isMethod = (before: string): boolean => BEFORE_METHOD.exec(before)?.[1] === type;
    const excerpts = sources.excerptsWith("func", type, name);
    return packages.pathsIn(folder).filter((path) => excerpts.some(path, (lines) => standsIn(lines, name, isMethod)));
  });

  const isImportable = (path: string): boolean => !/_test$|^main$/.test(packages.nameOf(path));
  const packageAt = memoised((folder): Module => ({
    filesDeclaring: (name) => declaring(`${folder}\0${name}`).filter(isImportable),
  }));
  const importedFolders = (path: string): string[] => packages.importsOf(path).map(({ folder }) => folder);
  const sourcesIn = (folder: string): string[] => packages.pathsIn(folder).filter((path) => !isTest(path));

  const ownPackage = memoised((from): Module => ({
    filesDeclaring: (name) =>
      declaring(`${folderOf(from)}\0${name}`).filter((path) => packages.nameOf(path) === packages.nameOf(from)),
    // An import whose package is not named as its folder is.
    child(name) {
      const { mayBeIn } = sources.excerptsWith(name);
      const folder = importedFolders(from).find((each) =>
        sourcesIn(each)
          .slice(0, 1)
          .some((path) => mayBeIn(path) && packages.nameOf(path) === name),
      );
      return folder === undefined ? undefined : packageAt(folder);
    },
  }));
  const resolved = memoised((key) => {
    const [specifier = "", from = ""] = key.split("\0");
    const folder = packages.folderFor(specifier, from);
    return folder === undefined ? ("foreign" as const) : packageAt(folder);
  });

  return {
    resolve: (specifier, from) => (specifier === OWN_PACKAGE ? ownPackage(from) : resolved(`${specifier}\0${from}`)),
    importedFiles: (path) => importedFolders(path).flatMap(sourcesIn),
    maySee(path, { name, scope }) {
      const folder = folderOf(scope.path);
      if (folderOf(path) === folder) return true;
      // A method may be reached through any package's interface or result.
      return isExported(name) && (scope.owner !== undefined || packages.importing(folder)(path));
    },
    usesOf: (search) => findUses(packages, search),
    filesExtending(type, name) {
      // No method has the name of one of its type's fields.
      if (name === "" || type.name === "" || type.inner?.bindings?.has(name)) return [];
      return extending(`${folderOf(type.scope.path)}\0${type.name}\0${name}`);
    },
  };
}
