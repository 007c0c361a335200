import type { Module, ModuleResolver } from "../../model/call-rules.js";
import type { Sources } from "../../resolve/sources.js";
import type { FileSet } from "../../index/file-set.js";
import { folderOf } from "../../workspace/paths.js";
import { memoised } from "../../memoise.js";
import { Tag } from "./digest-codes.js";
import { keyOf } from "./digest.js";
import { findPlaces } from "./function-uses.js";
import { findUses } from "./method-uses.js";
import { isExported } from "./names.js";
import { Packages, type GoFile } from "./packages.js";

/** The specifier of a file's own package. */
export const OWN_PACKAGE = ".";

const pathsOf = (files: readonly GoFile[]): string[] => files.map(({ path }) => path);

export function modules(files: FileSet, sources: Sources): ModuleResolver {
  const packages = new Packages(files, sources);

  const declaring = memoised((question) => {
    const [folder = "", name = ""] = question.split("\0");
    const key = keyOf(name);
    return packages.filesIn(folder).filter(({ digest }) => digest.mayDeclare(key));
  });
  const extending = memoised((question) => {
    const [folder = "", type = "", name = ""] = question.split("\0");
    const [receiver, method] = [keyOf(type), keyOf(name)];
    return pathsOf(packages.filesIn(folder).filter(({ digest }) => digest.mayDeclareMethod(receiver, method)));
  });

  const isImportable = ({ clauses }: GoFile): boolean => !/_test$|^main$/.test(clauses.name);
  const packageAt = memoised((folder): Module => ({
    filesDeclaring: (name) => pathsOf(declaring(`${folder}\0${name}`).filter(isImportable)),
  }));
  const importedFolders = (path: string): string[] => {
    const file = packages.fileAt(path);
    return file ? packages.importsOf(file).map(({ folder }) => folder) : [];
  };
  const sourcesIn = (folder: string): GoFile[] => packages.filesIn(folder).filter(({ isTest }) => !isTest);

  const ownPackage = memoised((from): Module => {
    const isOwn = ({ clauses }: GoFile): boolean => clauses.name === packages.fileAt(from)?.clauses.name;
    return {
      filesDeclaring: (name) => pathsOf(declaring(`${folderOf(from)}\0${name}`).filter(isOwn)),
      // An import whose package is not named as its folder is.
      child(name) {
        const folder = importedFolders(from).find((each) => sourcesIn(each)[0]?.clauses.name === name);
        return folder === undefined ? undefined : packageAt(folder);
      },
    };
  });
  const resolved = memoised((key) => {
    const [specifier = "", from = ""] = key.split("\0");
    const folder = packages.folderFor(specifier, from);
    return folder === undefined ? ("foreign" as const) : packageAt(folder);
  });

  return {
    resolve: (specifier, from) => (specifier === OWN_PACKAGE ? ownPackage(from) : resolved(`${specifier}\0${from}`)),
    importedFiles: (path) => pathsOf(importedFolders(path).flatMap(sourcesIn)),
    maySee(path, { name, scope }) {
      const folder = folderOf(scope.path);
      if (folderOf(path) === folder) return true;
      // A method may be reached through any package's interface or result.
      return isExported(name) && (scope.owner !== undefined || importedFolders(path).includes(folder));
    },
    usesOf: (search) => findUses(packages, search),
    placesOf: (definition) => findPlaces(packages, definition),
    isGeneric: packages.mayBeGeneric,
    filesDeclaringMethod(name) {
      const key = keyOf(name);
      return pathsOf(packages.all().filter(({ digest }) => digest.mayHave(key, Tag.Method, Tag.Required)));
    },
    typesEmbedding(type, method) {
      const file = packages.fileAt(type.scope.path);
      const heirs = file ? packages.methodSets.heirsOf({ key: keyOf(type.name), file }, keyOf(method)) : [];
      return heirs.flatMap(
        ({ key, file }) =>
          packages.typesIn(file, key)?.map(({ names: [name = ""] }) => ({ path: file.path, name })) ?? [],
      );
    },
    filesExtending(type, name) {
      // No method has the name of one of its type's fields.
      if (name === "" || type.name === "" || type.inner?.bindings?.has(name)) return [];
      return extending(`${folderOf(type.scope.path)}\0${type.name}\0${name}`);
    },
  };
}
