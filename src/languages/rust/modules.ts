import { memoised, once } from "../../memoise.js";
import type { Module, ModuleResolver } from "../../resolve/call-rules.js";
import { captures, fileScan, moduleOfFiles, pathsNamed } from "../../resolve/scans.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../workspace/paths.js";

/** The module whose children are the workspace's crates. Other specifiers are `crate`, `self`, `super` and `mod PATH`. */
export const CRATES = "extern";

const settingsIn = (manifest: string, tables: string, key: string): string[] =>
  captures(
    manifest,
    new RegExp(String.raw`^\[+(?:${tables})\].*\n(?:(?!\[).*\n)*?[ \t]*${key}\s*=\s*["']([^"']+)["']`, "gm"),
  );

const manifestOf = fileScan((text) => ({
  name: settingsIn(text, "package|lib", "name").at(-1)?.replaceAll("-", "_"),
  library: settingsIn(text, "lib", "path")[0] ?? "src/lib.rs",
  roots: settingsIn(text, "lib|bin|test|example|bench", "path"),
}));

const USUAL_ROOT = /(^|\/)((lib|main|build)\.rs|(src\/bin|(?<!src\/.*)(tests|examples|benches))\/[^/]+)$/;

/** Where the children of a module that is no root lie. The folder has the module's name. */
const ownFolderOf = (path: string): string =>
  fileNameOf(path) === "mod.rs" ? folderOf(path) : path.replace(/\.rs$/, "");

const headerOf = fileScan((text) => ({
  /** Every word between `impl` and its brace. */
  implemented: new Set(captures(captures(text, /\bimpl\b([^{;]{0,600})\{/g).join(" "), /(\w+)/g)),
  children: captures(text, /^[ \t]*(?:pub(?:\([\w :]+\))? +)?mod +(\w+) *;/gm),
  uses: captures(text, /^[ \t]*(?:pub(?:\([\w :]+\))? +)?use +([^;]{1,4000});/gm),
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
  const existing = (...paths: string[]): string[] => paths.filter((path) => files.file(path));
  const manifests = once(() =>
    pathsNamed(files, "Cargo.toml").map((path) => ({ folder: folderOf(path), ...manifestOf(files, path) })),
  );
  const crates = once(
    () => new Map(manifests().map(({ folder, name, library }) => [name, existing(joinPath(folder, library))])),
  );
  const listedRoots = once(
    () => new Set(manifests().flatMap(({ folder, roots }) => roots.map((root) => joinPath(folder, root)))),
  );
  const mayBeRoot = (path: string): boolean => USUAL_ROOT.test(path) || listedRoots().has(path);

  /** The roots in a folder that declare a module of this name. */
  const rootsDeclaring = (folder: string, name: string): string[] =>
    files
      .filesWithIdentifier(name)
      .map(({ path }) => path)
      .filter((path) => folderOf(path) === folder && mayBeRoot(path) && headerOf(files, path).children.includes(name));

  /** Empty for a root. A file in `tests/` is one, unless another there declares it. */
  const parentOf = memoised((path): string[] => {
    const own = ownFolderOf(path);
    const folder = folderOf(own);
    const usual = mayBeRoot(path)
      ? []
      : existing(`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => joinPath(folder, name)));
    return usual.length > 0 ? usual : rootsDeclaring(folder, fileNameOf(own)).filter((root) => root !== path);
  });

  const isRoot = (path: string): boolean => mayBeRoot(path) && parentOf(path).length === 0;

  function childOf(path: string, name: string): string[] {
    const folder = isRoot(path) ? folderOf(path) : ownFolderOf(path);
    return existing(joinPath(folder, `${name}.rs`), joinPath(folder, name, "mod.rs"));
  }

  function crateOf(path: string): string[] {
    const ancestors = new Set([path]);
    for (const each of ancestors) for (const parent of parentOf(each)) ancestors.add(parent);
    const roots = [...ancestors].filter(isRoot);
    if (roots.length > 0) return roots;
    // An inline module or a `path` attribute breaks the chain.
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
  const workspace: Module = { filesDeclaring: () => [], child: (name) => asModule(crates().get(name)) };
  const implementers = memoised((name) =>
    files
      .filesWithIdentifier(name)
      .flatMap(({ path, language }) =>
        language === "rust" && headerOf(files, path).implemented.has(name) ? [path] : [],
      ),
  );

  /** The file of the longest part of a `use` path that is a module. */
  function fileOfUse([first = "", ...rest]: readonly string[], from: string): string[] {
    let [path] = [...filesFor(first, from), ...(crates().get(first) ?? [])];
    for (const name of rest) {
      const [next] = path === undefined ? [] : name === "super" ? parentOf(path) : childOf(path, name);
      if (!next) break;
      path = next;
    }
    return path === undefined ? [] : [path];
  }

  return {
    resolve: (specifier, from) => (specifier === CRATES ? workspace : asModule(filesFor(specifier, from))),
    importedFiles(path) {
      const { children, uses } = headerOf(files, path);
      return [
        ...children.flatMap((name) => childOf(path, name)),
        ...uses.flatMap(pathsIn).flatMap((use) => fileOfUse(use, path)),
      ];
    },
    filesExtending: ({ name }) => (name === "" ? [] : implementers(name)),
  };
}
