// Helpers for finding modules without a parser.
import { posix } from "node:path";
import type { Module } from "../graph/call-rules.js";
import type { FileSet, IndexedFile } from "../index/file-set.js";

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The root is `""`. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const joinPath = (...parts: string[]): string => posix.join(".", ...parts).replace(/^\.(\/|$)|\/$/g, "");

/** The folders around `path`, from its own to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder !== "";) folders.push((folder = folderOf(folder)));
  return folders;
}

/** The first group of each match. The copies do not keep the text alive, as slices of it would. */
export const captures = (text: string, pattern: RegExp): string[] =>
  structuredClone(
    [...text.matchAll(pattern)].flatMap((match) => match.slice(1).find((group) => group !== undefined) ?? []),
  );

/** A summary of a file's text, made once for each version of the file. */
export function fileScan<Summary>(summarise: (text: string) => Summary): (files: FileSet, path: string) => Summary {
  const summaries = new WeakMap<IndexedFile, Summary>();
  return (files, path) => {
    const file = files.file(path);
    if (!file) return summarise("");
    if (!summaries.has(file)) summaries.set(file, summarise(files.workspace.tryReadText(path) ?? ""));
    return summaries.get(file) as Summary;
  };
}

export function memoised<Value>(compute: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

export function once<Value>(compute: () => Value): () => Value {
  const values = memoised(compute);
  return () => values("");
}

export const pathsNamed = (files: FileSet, fileName: string): string[] =>
  files.files.flatMap(({ path }) => (path === fileName || path.endsWith(`/${fileName}`) ? [path] : []));

export const moduleOfFiles = (...paths: string[]): Module => ({ filesDeclaring: () => paths });
