import { groupBy } from "../../collections.js";
import type { Module, ModuleResolver } from "../../resolve/family.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../workspace/paths.js";
import { memoised, once } from "../../memoise.js";
import { ProjectFiles } from "../project-files.js";
import { captures, fileScan, filesListing, moduleOfFiles, specifiersIn } from "../../resolve/scans.js";
import { Crates } from "./cargo.js";

/** The module whose children are the crates that a file can name. Other specifiers are `crate`, `self`, `super` and `mod PATH`. */
export const CRATES = "extern";

/** Where the children of a module that is no root lie. The folder has the module's name. */
const ownFolderOf = (path: string): string =>
  fileNameOf(path) === "mod.rs" ? folderOf(path) : path.replace(/\.rs$/, "");

const MAY_MOVE = /\bpath *= *"|(?:^[ \t]+|\{ *)(?:pub\S* )?mod \w+;/m;
const MODULE_TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|#\[(?:cfg_attr\([^\]]*?)?path *= *"([^"]+)"|"(?:[^"\\]|\\[^])*"|'\\?.'|\bmod +(\w+)\s*([;{])|[{}]/g;

/** A module whose file is not beside its siblings': it is declared in an inline module, or has a `path` attribute. */
interface MovedModule {
  /** It follows the names of the inline modules around it. */
  readonly name: string;
  readonly path: string;
  /** The path starts from the folder of the file's own children, and not from the file's folder. */
  readonly isNested: boolean;
  /** It has the attribute, or an inline module around it has. */
  readonly hasPath: boolean;
  readonly at: number;
}

function movedModulesIn(text: string): MovedModule[] {
  const moved: MovedModule[] = [];
  const open: (MovedModule | undefined)[] = [];
  let paths: string[] = [];
  for (const match of MAY_MOVE.test(text) ? text.matchAll(MODULE_TOKEN) : []) {
    const { 0: token, 1: path, 2: name, 3: end, index: at } = match;
    if (path !== undefined) paths.push(path);
    else if (token === "{") open.push(undefined);
    else if (token === "}") open.pop();
    if (name === undefined) continue;
    const outer = open.findLast(Boolean);
    const hasPath = paths.length > 0 || outer?.hasPath === true;
    const isNested = outer?.isNested ?? paths.length === 0;
    const place = (inner: string): string => `${outer ? `${outer.path}/` : ""}${inner}`;
    const chain = outer ? `${outer.name}/${name}` : name;
    if (end === "{") open.push({ name: chain, path: place(paths[0] ?? name), isNested, hasPath, at });
    else if (outer || hasPath)
      for (const inner of paths.length > 0 ? paths : [`${name}.rs`, `${name}/mod.rs`])
        moved.push({ name: chain, path: place(inner), isNested, hasPath, at });
    paths = [];
  }
  return structuredClone(moved);
}

const headerOf = fileScan((text) => ({
  /** Every word between `impl` and its brace. */
  implemented: new Set(captures(captures(text, /\bimpl\b([^{;]{0,600})\{/g).join(" "), /(\w+)/g)),
  children: specifiersIn(text, /(?:^|(?<=[{;] ))[ \t]*(?:#\[.*\] *)?(?:pub(?:\([\w :]+\))? +)?mod +(?:r#)?(\w+) *;/gm),
  /** By its new name, each crate that `extern crate` renames. In a root, that holds for the whole crate. */
  renamed: new Map(
    Array.from(text.matchAll(/\bextern +crate +(\w+) +as +(\w+)/g), ([, name = "", alias]) => [alias, name] as const),
  ),
  moved: movedModulesIn(text),
  macros: new Set(captures(text, /^macro_rules! *(\w+)/gm)),
  macroSources: captures(
    text,
    /#\[macro_use\b[^\]]{0,400}\]\s*(?:#\[[^\]]{0,400}\]\s*){0,9}(?:pub(?:\(\w+\))? )?(?:mod|extern crate) (\w+)/g,
  ),
  uses: specifiersIn(text, /^[ \t]*(?:pub(?:\([\w :]+\))? +)?use +([^;]{1,4000});/gm),
}));

/** `a::{b, c::d}` as `a::b` and `a::c::d`. */
function pathsIn(use: string): string[][] {
  const prefixes: string[][] = [[]];
  const paths: string[][] = [];
  let current: string[] = [];
  for (const token of `${use.replace(/\bas\s+\w+/g, "")},`.match(/\w+|[{},]/g) ?? []) {
    const path = [...(prefixes.at(-1) ?? []), ...current];
    if (token === "{") prefixes.push(path);
    else if (/\w/.test(token)) {
      current.push(token);
      continue;
    } else if (current.length > 0) paths.push(path);
    if (token === "}") prefixes.pop();
    current = [];
  }
  return paths;
}

export function modules(files: FileSet): ModuleResolver {
  const project = new ProjectFiles(files);
  const crates = new Crates(project);
  const existing = (...paths: string[]): string[] => paths.flatMap((path) => project.file(path) ?? []);
  const mayBeRoot = memoised((path) => crates.mayBeRoot(path));
  const libraryOf = (name: string, from: string): string[] => [crates.libraryNamed(name, from) ?? []].flat();

  const filesOfMoved = (from: string, { path, isNested }: MovedModule): string[] =>
    existing(joinPath(isNested && !mayBeRoot(from) ? ownFolderOf(from) : folderOf(from), path));
  const mentioningPath = once(() => new Set(files.filesWithIdentifier("path")));
  /** The files that load this one by a `path` attribute. */
  const loadersOf = memoised((path) =>
    files
      .filesWithIdentifier(fileNameOf(path).replace(/\.rs$/, ""))
      .filter((file) => file.language === "rust" && mentioningPath().has(file))
      .map((file) => file.path)
      .filter((from) =>
        headerOf(files, from).moved.some((moved) => moved.hasPath && filesOfMoved(from, moved).includes(path)),
      ),
  );

  /** The files in a folder that keep their children beside them, and declare one of this name. */
  const declarersIn = (folder: string, name: string): string[] =>
    files
      .filesWithIdentifier(name)
      .map(({ path }) => path)
      .filter((path) => folderOf(path) === folder && (mayBeRoot(path) || loadersOf(path).length > 0))
      .filter((path) => headerOf(files, path).children.some(({ specifier }) => specifier === name));

  /** Empty for a root. A file in `tests/` is one, unless another there declares it. */
  const parentOf = memoised((path): string[] => {
    if (loadersOf(path).length > 0) return loadersOf(path);
    const own = ownFolderOf(path);
    const folder = folderOf(own);
    const declarers = declarersIn(folder, fileNameOf(own)).filter((other) => other !== path);
    if (declarers.length > 0 || mayBeRoot(path)) return declarers;
    return existing(`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => joinPath(folder, name)));
  });

  const isRoot = (path: string): boolean => mayBeRoot(path) && parentOf(path).length === 0;

  function childOf(path: string, name: string): string[] {
    const moved = headerOf(files, path).moved.filter((each) => each.name === name);
    if (moved.length > 0) return moved.flatMap((each) => filesOfMoved(path, each));
    // A file that an attribute names keeps its children beside it, as a root does.
    const folder = isRoot(path) || loadersOf(path).length > 0 ? folderOf(path) : ownFolderOf(path);
    return existing(joinPath(folder, `${name}.rs`), joinPath(folder, name, "mod.rs"));
  }

  function crateOf(path: string): string[] {
    const ancestors = new Set([path]);
    for (const each of ancestors) for (const parent of parentOf(each)) ancestors.add(parent);
    const roots = [...ancestors].filter(isRoot);
    if (roots.length > 0) return roots;
    // An inline module breaks the chain.
    return (
      foldersAbove(path)
        .map((folder) => existing(joinPath(folder, "lib.rs"), joinPath(folder, "main.rs")))
        .find((found) => found.length > 0) ?? []
    );
  }

  function filesFor(specifier: string, from: string): string[] {
    if (specifier === "self") return [from];
    if (specifier === "crate") return crateOf(from);
    return specifier === "super" ? parentOf(from) : childOf(from, specifier.replace(/^mod /, ""));
  }

  const moduleAt = memoised((paths) => moduleOfFiles(...paths.split("\0")));
  const asModule = (paths: readonly string[] = []): Module | undefined =>
    paths.length > 0 ? moduleAt(paths.join("\0")) : undefined;
  /** What a path's first name means where the file's model does not bind it. A macro such as `cfg_if!` hides a `mod`. */
  function startOfPath(name: string, from: string): string[] {
    const declaredBy = (path: string): string[] =>
      headerOf(files, path).children.some(({ specifier }) => specifier === name) ? childOf(path, name) : [];
    const library = libraryOf(name, from);
    if (library.length > 0) return library;
    const inRoots = rootsOf(from).flatMap((root) => {
      const original = headerOf(files, root).renamed.get(name);
      if (original !== undefined) return original === "self" ? [root] : libraryOf(original, from);
      return crates.isFirstEdition(from) ? declaredBy(root) : [];
    });
    return [...new Set([...declaredBy(from), ...inRoots])];
  }
  const rootsOf = memoised(crateOf);
  /** The files whose macros `#[macro_use]` makes known to all of a crate. Those of a library come from the same in its root. */
  const macroFilesOf = memoised((root): string[] => {
    const found = new Set([root]);
    for (const path of found)
      for (const name of headerOf(files, path).macroSources)
        for (const source of [...childOf(path, name), ...libraryOf(name, path)]) found.add(source);
    return [...found];
  });
  const cratesSeenIn = memoised((from): Module => ({
    filesDeclaring: (name) =>
      rootsOf(from)
        .flatMap(macroFilesOf)
        .filter((path) => headerOf(files, path).macros.has(name)),
    child: memoised((name) => asModule(startOfPath(name, from))),
  }));
  const implementers = filesListing(files, "rust", (all, path) => headerOf(all, path).implemented);

  /** The file of the longest part of a `use` path that is a module. */
  function fileOfUse([first = "", ...rest]: readonly string[], from: string): string[] {
    let [path] = [...filesFor(first, from), ...startOfPath(first, from)];
    // A crate whose root is generated still has its modules in the usual place.
    path ??= first === "crate" ? from.replace(/(?<=(?:^|\/)src\/).*/, "lib.rs") : undefined;
    for (const name of rest) {
      const [next] = path === undefined ? [] : name === "super" ? parentOf(path) : childOf(path, name);
      if (!next) break;
      path = next;
    }
    return path === undefined ? [] : existing(path);
  }

  return {
    resolve: (specifier, from) => (specifier === CRATES ? cratesSeenIn(from) : asModule(filesFor(specifier, from))),
    importsOf(path) {
      const { children, moved, uses } = headerOf(files, path);
      const inner = moved.filter(({ name }) => name.includes("/"));
      return [
        ...children
          .filter(({ specifier }) => !inner.some(({ name }) => name.endsWith(`/${specifier}`)))
          .map((each) => ({ ...each, files: childOf(path, each.specifier) })),
        ...[...groupBy(inner, ({ at }) => at).values()].map((places) => ({
          specifier: places[0]!.name,
          at: places[0]!.at,
          files: places.flatMap((each) => filesOfMoved(path, each)),
        })),
        ...uses.map((each) => ({ ...each, files: pathsIn(each.specifier).flatMap((use) => fileOfUse(use, path)) })),
      ].sort((a, b) => a.at - b.at);
    },
    isStale: () => project.isStale(),
    filesExtending: ({ name }) => (name === "" ? [] : implementers(name)),
  };
}
