import { groupBy } from "../../collections.js";
import { derived, memoised, once } from "../../memoise.js";
import type { Definition } from "../../model/model.js";
import type { Module, ModuleResolver } from "../../resolve/family.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { FileSet } from "../../workspace/file-set.js";
import { folderOf } from "../../workspace/paths.js";
import { ProjectFiles } from "../project-files.js";
import { readSource } from "../../resolve/scans.js";
import { importResolver } from "./import-paths.js";
import { isExported } from "./names.js";
import { platformsOf, type Platforms } from "./platforms.js";
import { declaredIn, headerOf } from "./scan.js";

/** The specifier of a file's own package. */
export const OWN_PACKAGE = ".";

const isTest = (path: string): boolean => path.endsWith("_test.go");

export function modules(files: FileSet): ModuleResolver {
  const project = new ProjectFiles(files);
  const goPaths = (among: FileSet["files"]): string[] =>
    among.flatMap(({ path, language }) => (language === "go" ? [path] : []));
  const byFolder = once(() => groupBy(goPaths(files.files), folderOf));
  const resolverIn = once(() => importResolver(project, new Set(byFolder().keys())));
  const mentioning = memoised((name) => goPaths(files.filesWithIdentifier(name)));
  const mentioningByFolder = memoised((name) => groupBy(mentioning(name), folderOf));
  const packageOf = (path: string): string => headerOf(files, path).packageName;
  const isImportable = (path: string): boolean => !/_test$|^main$/.test(packageOf(path));
  const platformsFor = memoised((path) => platformsOf(path, headerOf(files, path).constraint));
  const isBuiltOn = (platforms: Platforms, path: string): boolean => (platforms & platformsFor(path)) !== 0n;
  const sourcesIn = (folder: string): string[] =>
    byFolder()
      .get(folder)
      ?.filter((path) => !isTest(path)) ?? [];
  const targetsOf = memoised((path) =>
    headerOf(files, path).imports.map(({ specifier }) => resolverIn()(folderOf(path))(specifier)),
  );
  const importedFolders = memoised((path) =>
    targetsOf(path).flatMap((found) => (typeof found === "object" ? [found.folder] : [])),
  );
  const declaring = (folder: string, name: string, platforms: Platforms): string[] =>
    mentioningByFolder(name)
      .get(folder)
      ?.filter((path) => isBuiltOn(platforms, path) && (declaredIn(files, path)?.names.has(name) ?? true)) ?? [];

  const packagesOn = memoised((platforms) =>
    memoised((folder): Module => ({
      filesDeclaring: memoised((name) => declaring(folder, name, BigInt(platforms)).filter(isImportable)),
    })),
  );
  const packageAt = (folder: string, from: string): Module => packagesOn(String(platformsFor(from)))(folder);
  const ownPackage = memoised((from): Module => ({
    filesDeclaring: memoised((name) =>
      declaring(folderOf(from), name, platformsFor(from)).filter((path) => packageOf(path) === packageOf(from)),
    ),
    // A package need not be named as its folder is.
    child: memoised((name) => {
      const folder = importedFolders(from).find((each) =>
        sourcesIn(each)
          .slice(0, 1)
          .some((path) => packageOf(path) === name),
      );
      return folder === undefined ? undefined : packageAt(folder, from);
    }),
  }));

  /** The folders that a package's own files import. Its tests, and a generator that is kept beside it, do not count. */
  const dependenciesOf = memoised((folder) => [
    ...new Set(sourcesIn(folder).filter(isImportable).flatMap(importedFolders)),
  ]);
  /** The folders whose values a package may get hold of: its own, and what it and its tests import, directly or not. */
  const reachOf = memoised((folder) => {
    const reached = new Set([folder, ...(byFolder().get(folder) ?? []).flatMap(importedFolders)]);
    for (const each of reached) for (const next of dependenciesOf(each)) reached.add(next);
    return reached;
  });
  const withInterfaces = once(() => new Set(mentioning("interface")));
  const filesRequiring = memoised((method) => {
    // Most files only call a method, which is quicker to see than what they declare.
    const listed = new RegExp(String.raw`${escapeRegExp(method)}(?<=[{;\n/]\s*${escapeRegExp(method)})\s*[(/]`);
    return mentioning(method).filter(
      (path) =>
        withInterfaces().has(path) &&
        listed.test(readSource(files, path)) &&
        (declaredIn(files, path)?.required.has(method) ?? true),
    );
  });

  return {
    resolve(specifier, from) {
      if (specifier === OWN_PACKAGE) return ownPackage(from);
      const found = resolverIn()(folderOf(from))(specifier);
      return typeof found === "object" ? packageAt(found.folder, from) : found;
    },
    isStale: () => project.isStale(),
    importsOf: (path) =>
      targetsOf(path).map((found, at) => ({
        ...headerOf(files, path).imports[at]!,
        files: typeof found === "object" ? sourcesIn(found.folder) : [],
      })),
    maySee(path, { name, scope, isAbstract }, contracts) {
      const folder = folderOf(scope.path);
      if (!isBuiltOn(platformsFor(scope.path), path)) return false;
      if (folderOf(path) === folder) return true;
      if (!isExported(name)) return false;
      if (targetsOf(path).includes(undefined)) return true;
      if (!scope.owner) return importedFolders(path).includes(folder);
      // A call reaches a method on a value of its type, or through an interface that requires it.
      if (isAbstract) return true;
      const reached = reachOf(folderOf(path));
      return reached.has(folder) || (contracts ?? filesRequiring(name)).some((each) => reached.has(folderOf(each)));
    },
    filesDeclaringMethod: (name) =>
      mentioning(name).filter((path) => {
        const declared = declaredIn(files, path);
        return !declared || declared.methods.has(name) || declared.required.has(name);
      }),
    filesRequiring: (name, offered) =>
      filesRequiring(name).filter(
        (path) =>
          declaredIn(files, path)?.interfaces.some(
            (each) => each.includes(name) && each.every((method) => offered?.has(method) ?? true),
          ) ?? true,
      ),
    filesWithMethodsOf: ({ name, scope }) =>
      (mentioningByFolder(name).get(folderOf(scope.path)) ?? []).filter((path) => {
        const declared = declaredIn(files, path);
        return !declared || [...declared.methods.values()].some((receivers) => receivers.includes(name));
      }),
    filesEmbedding: derived(({ name, scope }: Definition) => {
      const folder = folderOf(scope.path);
      const embedded = new RegExp(
        String.raw`(?:^|[{;])[ \t]*\*?(?:\w+\.)?${escapeRegExp(name)}(?:\[.*\])?[ \t]*(?:$|[;}\x60"/])`,
        "m",
      );
      const sees = (path: string): boolean => folderOf(path) === folder || importedFolders(path).includes(folder);
      return mentioning(name).filter((path) => sees(path) && embedded.test(readSource(files, path)));
    }),
    filesExtending(type, name) {
      // No method has the name of one of its type's fields.
      if (name === "" || type.name === "" || type.inner?.bindings?.has(name)) return [];
      return (mentioningByFolder(name).get(folderOf(type.scope.path)) ?? []).filter((path) => {
        const declared = declaredIn(files, path);
        return !declared || declared.methods.get(name)?.includes(type.name);
      });
    },
  };
}
