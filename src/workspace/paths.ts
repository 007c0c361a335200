// Paths as text. Unless it is called absolute, a path is relative to the root and has `/`.
import { isAbsolute, posix, relative, sep } from "node:path";

export const withSlashes = (absolute: string): string => absolute.replaceAll(sep, "/");

/** `absolute` as a path below `folder`, with `/`, or undefined when it lies outside. */
export function pathWithin(folder: string, absolute: string): string | undefined {
  const path = relative(folder, absolute);
  const leaves = path === ".." || path.startsWith(`..${sep}`) || isAbsolute(path);
  return leaves ? undefined : withSlashes(path);
}

/** Whether `path` is `scope` or lies below it. Both are relative to the root; `""` holds everything. */
export const isInScope = (path: string, scope: string): boolean =>
  scope === "" || path === scope || (path.startsWith(scope) && path[scope.length] === "/");

/** The root is `""`. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.[^./]+$/, "");

export const joinPath = (...parts: string[]): string => posix.join(".", ...parts).replace(/^\.(\/|$)|\/$/g, "");

/** The folders around `path`, from its own to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder !== "";) folders.push((folder = folderOf(folder)));
  return folders;
}

/** The items that lie in the deepest of the folders around `path` that holds any. */
export function nearestTo<Item>(path: string, items: readonly Item[], pathOf: (item: Item) => string): Item[] {
  for (const folder of foldersAbove(path)) {
    const near = items.filter((item) => folder === "" || pathOf(item).startsWith(`${folder}/`));
    if (near.length > 0) return near;
  }
  return [];
}
