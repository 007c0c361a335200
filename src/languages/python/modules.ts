import { memoised, once } from "../../memoise.js";
import type { Module, ModuleResolver } from "../../resolve/call-rules.js";
import { fileScan, pathsNamed } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../workspace/paths.js";

const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^)]{0,4000}|.*)|import[ \t]+(.*))/gm;

/** Each imported module, and for `from a import b` also `a.b`, which may be one. */
const specifiersOf = fileScan((text) =>
  structuredClone(
    [...text.matchAll(IMPORT)].flatMap(([, source, listed, plain]) => {
      const names = (listed ?? plain ?? "").replace(/#.*|\bas\s+\w+/g, "").match(/[\w.]+/g) ?? [];
      return source === undefined ? names : [source, ...names.map((name) => source.replace(/(?<=\w)$/, ".") + name)];
    }),
  ),
);

export function modules(files: FileSet): ModuleResolver {
  const isPackage = (folder: string): boolean => files.file(joinPath(folder, "__init__.py")) !== undefined;
  const sourceFolders = once(
    () => new Set(files.files.flatMap(({ path, language }) => (language === "python" ? foldersAbove(path) : []))),
  );
  const topPackages = once(() =>
    pathsNamed(files, "__init__.py")
      .map(folderOf)
      .filter((folder) => !isPackage(folderOf(folder))),
  );
  const fileAt = (stem: string): string | undefined =>
    [joinPath(stem, "__init__.py"), `${stem}.py`, joinPath(stem, "__init__.pyi"), `${stem}.pyi`].find((path) =>
      files.file(path),
    );

  const moduleAt: (stem: string) => Module | undefined = memoised((stem) => {
    const path = fileAt(stem);
    if (!path && !sourceFolders().has(stem)) return undefined;
    return {
      filesDeclaring: () => (path ? [path] : []),
      child: (name) => (name === "" ? undefined : moduleAt(joinPath(stem, name))),
    };
  });

  /** The path of a module, less its extension. Any folder that is no package may be on the search path. */
  function stemOf(specifier: string, from: string): string | undefined {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const parts = specifier.slice(dots).split(".");
    if (dots > 0) return joinPath(foldersAbove(from)[dots - 1] ?? "", ...parts);
    const [top = ""] = parts;
    const nearby = foldersAbove(from).flatMap((folder) =>
      isPackage(folder) && folder !== "" ? [] : [folder, joinPath(folder, "src")],
    );
    const roots = [
      ...nearby,
      ...topPackages()
        .filter((folder) => fileNameOf(folder) === top)
        .map(folderOf),
    ];
    // A namespace package has no file of its own, and may hold a module of its name.
    const root =
      roots.find((each) => fileAt(joinPath(each, ...parts))) ??
      roots.find((each) => fileAt(joinPath(each, top))) ??
      nearby.find((each) => moduleAt(joinPath(each, ...parts)));
    return root === undefined ? undefined : joinPath(root, ...parts);
  }

  return {
    resolve(specifier, from) {
      const stem = stemOf(specifier, from);
      return stem === undefined ? "foreign" : moduleAt(stem);
    },
    importedFiles: (path) =>
      specifiersOf(files, path).flatMap((specifier) => {
        const stem = stemOf(specifier, path);
        return (stem === undefined ? undefined : fileAt(stem)) ?? [];
      }),
  };
}
