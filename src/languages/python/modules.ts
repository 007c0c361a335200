import { posix } from "node:path";
import { firstOf, groupBy } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import type { Module, ModuleResolver } from "../../resolve/family.js";
import { fileScan } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, foldersAbove, isInScope, joinPath } from "../../workspace/paths.js";
import { ProjectFiles } from "../project-files.js";
import { foldersSetBy, PROJECT_FILE } from "./search-path.js";
import { declaredModules } from "./declared.js";

const IMPORT =
  /^[ \t]*(?:" *)?(?:lazy )?(?:from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^)]{0,4000}|[^\\\n]*)|import[ \t]+([^\\\n]*))/gm;

/** Each imported module, and for `from a import b` also `a.b`, which may be one. */
const specifiersOf = fileScan((text) =>
  structuredClone(
    [...text.matchAll(IMPORT)].flatMap(({ 1: source, 2: listed, 3: plain, index: at }) => {
      const names = (listed ?? plain ?? "").replace(/#.*|\bas\s+\w+/g, "").match(/[\w.]+/g) ?? [];
      if (source === undefined) return names.map((specifier) => ({ specifier, at, members: [] }));
      return [{ specifier: source, at, members: names.map((name) => source.replace(/(?<=\w)$/, ".") + name) }];
    }),
  ),
);

/** A module is known by its stems: its paths less the extension. A namespace package has one in each folder that it spans. */
const extendsItsPath = fileScan((text) => /\b(?:extend_path|declare_namespace)\(/.test(text));

export function modules(files: FileSet): ModuleResolver {
  const project = new ProjectFiles(files);
  const isPackage = (folder: string): boolean => files.file(joinPath(folder, "__init__.py")) !== undefined;
  const sources = once(() => files.files.flatMap(({ path, language }) => (language === "python" ? [path] : [])));
  const sourceFolders = once(() => new Set(sources().flatMap(foldersAbove)));
  /** By name, the modules and folders that would be at the top if the folder around them were on the search path. */
  const possibleTops = once(() =>
    groupBy(
      [...sourceFolders(), ...sources().map((path) => path.replace(/\.\w+$/, ""))].filter(
        (stem) => !isPackage(folderOf(stem)),
      ),
      fileNameOf,
    ),
  );
  const projects = once(() =>
    files.files
      .filter(({ path }) => PROJECT_FILE.test(path))
      .map(({ path }) => {
        const packages = foldersSetBy(project, path);
        const roots = packages.flatMap(({ name, folder }) => (name === "" ? folder : []));
        return { folder: folderOf(path), roots, packages };
      }),
  );
  /** The packages that are installed under another name than their folder's, the longest name first. */
  const renamed = once(() =>
    projects()
      .flatMap(({ packages }) => packages.filter(({ name }) => name !== ""))
      .map(({ name, folder }) => ({ prefix: name.replaceAll(".", "/"), folder }))
      .sort((a, b) => b.prefix.length - a.prefix.length),
  );
  const fileAt = memoised((stem) =>
    firstOf([joinPath(stem, "__init__.py"), `${stem}.py`, joinPath(stem, "__init__.pyi"), `${stem}.pyi`], (path) =>
      project.file(path),
    ),
  );

  /** Any folder above that is no package may be on the search path, and so may those that its projects name. */
  const nearRoots = memoised((folder) => {
    const above = foldersAbove(joinPath(folder, "_"));
    const [own = "", ...outer] = above.filter((each) => each === "" || !isPackage(each));
    // Django runs `manage.py` as a script, which puts its folder on the path, package or not.
    const scripts = above.filter((each) => fileAt(joinPath(each, "manage")));
    const set = above.flatMap((each) => projects().flatMap((found) => (found.folder === each ? found.roots : [])));
    return [
      ...new Set([
        own,
        ...set,
        ...scripts,
        joinPath(own, "src"),
        ...outer.flatMap((each) => [each, joinPath(each, "src")]),
      ]),
    ];
  });
  /** Where the repository's other projects, once installed, would be found. */
  const installedRoots = memoised((top) =>
    (possibleTops().get(top) ?? [])
      .map(folderOf)
      .filter(
        (root) =>
          isPackage(joinPath(root, top)) ||
          projects().some(
            ({ folder, roots }) =>
              roots.includes(root) ||
              root === joinPath(folder, "src") ||
              (root === folder && !fileAt(joinPath(root, top))),
          ),
      ),
  );

  /** As PEP 420 has it: the first that has a file wins, or else all the folders make up one package. */
  function chosen(stems: readonly string[]): string[] {
    const regular = stems.find(fileAt);
    const path = regular === undefined ? undefined : fileAt(regular);
    if (path && (stems.length === 1 || !extendsItsPath(files, path))) return [regular!];
    return stems.filter((stem) => sourceFolders().has(project.throughLinks(stem)) || stem === regular);
  }

  const childOf = (stems: readonly string[], name: string): string[] =>
    chosen(stems.map((stem) => joinPath(stem, name)));

  function stemsOf(specifier: string, from: string): string[] {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const path = specifier.slice(dots).replaceAll(".", "/");
    if (dots === 0) return absoluteStems(path, from);
    const base = foldersAbove(from)[dots - 1] ?? "";
    const beside = childOf([base], path);
    if (beside.length > 0 || isPackage(base)) return beside;
    // A namespace package goes on in other projects.
    const roots = nearRoots(base).filter((root) => root !== base && isInScope(base, root));
    return roots
      .flatMap((root) => absoluteStems(posix.relative(`/${root}`, `/${joinPath(base, path)}`), from))
      .slice(0, 1);
  }

  function absoluteStems(path: string, from: string): string[] {
    const moved = renamed().find(({ prefix }) => isInScope(path, prefix));
    const inMoved = moved ? childOf([moved.folder], path.slice(moved.prefix.length + 1)) : [];
    if (inMoved.length > 0) return inMoved;
    const [top = ""] = path.split("/");
    const roots = [...new Set([...nearRoots(folderOf(from)), ...installedRoots(top)])];
    // The roots are guesses, so one that has the whole path goes before one that has only its first name.
    const found = childOf(roots, path);
    if (found.length > 0) return found;
    // A package's `main.py` may be run as a script too, but a library of the same name goes first.
    const scripts = foldersAbove(from).filter((folder) => fileAt(joinPath(folder, "main")));
    const besideScript = childOf(scripts, path);
    return besideScript.length > 0 && !declared()(top) ? besideScript : [];
  }

  const moduleAt = memoised((joined): Module => {
    const stems = joined.split("\0");
    const paths = stems.flatMap((stem) => fileAt(stem) ?? []).slice(0, 1);
    return { filesDeclaring: () => paths, child: (name) => (name === "" ? undefined : asModule(childOf(stems, name))) };
  });
  const asModule = (stems: readonly string[]): Module | undefined =>
    stems.length > 0 ? moduleAt(stems.join("\0")) : undefined;

  const declared = once(() => declaredModules(files));
  return {
    resolve(specifier, from) {
      // Code can add any folder to `sys.path`. So a module is foreign only if nothing here could go by its first name.
      const [top = ""] = specifier.split(".");
      const mayBeOurs = (): boolean =>
        top === "" ||
        (possibleTops().get(top) ?? []).some(
          (stem) => fileAt(joinPath(folderOf(stem), specifier.replaceAll(".", "/"))) ?? isPackage(stem),
        );
      return asModule(stemsOf(specifier, from)) ?? (mayBeOurs() ? undefined : "foreign");
    },
    isDeclared: memoised((specifier) => declared()(specifier.split(".")[0] ?? "")),
    importsOf: memoised((path) =>
      specifiersOf(files, path).map(({ specifier, at, members }) => ({
        specifier,
        at,
        files: [specifier, ...members].flatMap((each) => firstOf(stemsOf(each, path), fileAt) ?? []),
      })),
    ),
    isStale: () => project.isStale(),
  };
}
