import { groupBy } from "../../collections.js";
import type { Module, ModuleResolver } from "../../graph/call-rules.js";
import type { FileSet } from "../../index/file-set.js";
import {
  captures,
  fileNameOf,
  fileScan,
  folderOf,
  foldersAbove,
  joinPath,
  memoised,
  once,
  pathsNamed,
} from "../scans.js";

/** The specifier of a file's own package. */
export const OWN_PACKAGE = ".";

const modulePathOf = fileScan((text) => captures(text, /^module\s+"?([^\s"]+)/gm)[0]);

const importsOf = fileScan((text) => captures(captures(text, /^import\s*(\([^)]*|.*)/gm).join("\n"), /"([^"\n]+)"/g));

const headerOf = fileScan((text) => {
  const groups = captures(text, /^(?:var|const|type) ?\(([^]*?)^\)/gm).join("\n");
  return {
    name: captures(text, /^package\s+(\w+)/gm)[0] ?? "",

    declared: new Set(
      [
        ...captures(text, /^[ \t]*(?:func|type) +([\p{L}\p{N}_]+)|^(?:var|const) +([\p{L}\p{N}_, ]+)/gmu),
        ...captures(groups, /^[ \t]+([\p{L}\p{N}_]+(?:, [\p{L}\p{N}_]+)*)/gmu),
      ].flatMap((names) => names.split(/[, ]+/)),
    ),
    /** Each as `Type.Method`. */
    methods: new Set(
      captures(text, /^[ \t]*func *\((?:[^()]*?[ *])??([\p{L}\p{N}_]+(?:\[[^()]*\])?\) *[\p{L}\p{N}_]+)/gmu).map(
        (each) => each.replace(/(\[.*)?\) */, "."),
      ),
    ),
  };
});

export function modules(files: FileSet): ModuleResolver {
  const byFolder = once(() =>
    groupBy(
      files.files.flatMap(({ path, language }) => (language === "go" ? [path] : [])),
      folderOf,
    ),
  );
  const roots = once(() =>
    pathsNamed(files, "go.mod")
      .map((path) => ({ folder: folderOf(path), name: modulePathOf(files, path) ?? "" }))
      .sort((a, b) => b.name.length - a.name.length),
  );
  const mentioning = memoised((name) => new Set(files.filesWithIdentifier(name).map(({ path }) => path)));
  const inFolder = (folder: string, name: string): string[] =>
    byFolder()
      .get(folder)
      ?.filter((path) => mentioning(name).has(path)) ?? [];

  function folderFor(specifier: string, from: string): string | undefined {
    const above = foldersAbove(from);
    const nearestFirst = roots().toSorted(
      (a, b) => Number(above.includes(b.folder)) - Number(above.includes(a.folder)),
    );
    const inModules = nearestFirst.flatMap(({ folder, name }) => {
      // The standard library's own module has no prefix.
      if (name === "std") return [joinPath(folder, specifier)];
      return `${specifier}/`.startsWith(`${name}/`) ? [joinPath(folder, specifier.slice(name.length))] : [];
    });
    const withoutManifest =
      roots().length === 0 ? [specifier, specifier.split("/").slice(3).join("/") || specifier] : [];
    return [...inModules, ...above.map((folder) => joinPath(folder, "vendor", specifier)), ...withoutManifest].find(
      (folder) => byFolder().has(folder),
    );
  }

  const isImportable = (path: string): boolean => !/_test$|^main$/.test(headerOf(files, path).name);
  const packageAt = memoised((folder): Module => ({
    filesDeclaring: (name) =>
      inFolder(folder, name).filter((path) => headerOf(files, path).declared.has(name) && isImportable(path)),
  }));
  const importedFolders = memoised((path) =>
    importsOf(files, path).flatMap((specifier) => folderFor(specifier, path) ?? []),
  );
  const sourcesIn = (folder: string): string[] =>
    byFolder()
      .get(folder)
      ?.filter((path) => !path.endsWith("_test.go")) ?? [];

  const ownPackage = memoised((from): Module => ({
    filesDeclaring: (name) =>
      inFolder(folderOf(from), name).filter(
        (path) => headerOf(files, path).declared.has(name) && headerOf(files, path).name === headerOf(files, from).name,
      ),
    // An import whose package is not named as its folder is.
    child(name) {
      const folder = importedFolders(from).find((each) =>
        sourcesIn(each)
          .slice(0, 1)
          .some((path) => mentioning(name).has(path) && headerOf(files, path).name === name),
      );
      return folder === undefined ? undefined : packageAt(folder);
    },
  }));
  const resolved = memoised((key) => {
    const [specifier = "", from = ""] = key.split("\0");
    const folder = folderFor(specifier, from);
    return folder === undefined ? ("foreign" as const) : packageAt(folder);
  });

  return {
    resolve: (specifier, from) => (specifier === OWN_PACKAGE ? ownPackage(from) : resolved(`${specifier}\0${from}`)),
    importedFiles: (path) => importedFolders(path).flatMap(sourcesIn),
    maySee(path, { name, scope }) {
      const folder = folderOf(scope.path);
      if (folderOf(path) === folder) return true;
      // A method may be reached through any package's interface or result.
      if (!/^\p{Lu}/u.test(name) || scope.owner) return /^\p{Lu}/u.test(name);
      const isModuleRoot = roots().some((root) => root.folder === folder) || folder === "";
      return (isModuleRoot || mentioning(fileNameOf(folder)).has(path)) && importedFolders(path).includes(folder);
    },
    filesExtending: (type, name) =>
      name === ""
        ? []
        : inFolder(folderOf(type.scope.path), name).filter((path) =>
            headerOf(files, path).methods.has(`${type.name}.${name}`),
          ),
  };
}
