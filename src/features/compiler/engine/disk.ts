import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { compareText } from "../../../text/order.js";
import { isFields, type Fields } from "../../../text/values.js";
import { withSlashes } from "../../../workspace/paths.js";
import { hashText, isUnchanged, stampOf, workspaceHolding, type FileRecord } from "../file-record.js";
import { isCompilerSource } from "../sources.js";
import { COMPILER_LIBRARY, settings, ts, VUE_LIBRARY, type FolderEntries } from "./compiler.js";
import { joinPath } from "./paths.js";

type Probe = { readonly type: "file" | "directory"; readonly real: string } | undefined;

const ROOTS = settings.allowedRoots.map((root) => withSlashes(root).replace(/\/?$/, "/"));

const LIBRARIES = [COMPILER_LIBRARY, VUE_LIBRARY];

const isLibrary = (path: string): boolean => LIBRARIES.includes(posix.dirname(path)) && path.endsWith(".d.ts");

const isInRoots = (path: string): boolean => ROOTS.some((root) => `${path}/`.startsWith(root));

function probe(path: string): Probe {
  if (LIBRARIES.includes(path)) return { type: "directory", real: path };
  if (!isLibrary(path) && !isInRoots(path)) return undefined;
  try {
    // Most of the compiler's guesses name nothing, and an exception for each is slow.
    if (!statSync(path, { throwIfNoEntry: false })) return undefined;
    if (isLibrary(path)) return { type: "file", real: path };
    const real = realpathSync.native(path);
    const resolved = workspaceHolding(settings.allowedRoots, real)?.resolve(real);
    return resolved && { type: resolved.type, real: withSlashes(real) };
  } catch {
    return undefined;
  }
}

function listNames(folder: string): { name: string; isFolder: boolean; isLink: boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory(), isLink: entry.isSymbolicLink() }))
      .sort((a, b) => compareText(a.name, b.name));
  } catch {
    return [];
  }
}

function readAllowed(file: string): string | undefined {
  const found = probe(file);
  if (found?.type !== "file") return undefined;
  if (isLibrary(file)) return readFileSync(file, "utf8");
  return workspaceHolding(settings.allowedRoots, found.real)?.tryReadText(found.real);
}

/**
 * The compiler's whole file system: the allowed roots, through `Workspace`, and its own library. It remembers each
 * answer, so that it can tell which of them no longer hold.
 */
export class Disk {
  private readonly probes = new Map<string, Probe>();
  private readonly folders = new Map<string, ReturnType<typeof listNames>>();
  private readonly texts = new Map<string, { readonly text: string | undefined; record?: FileRecord }>();

  readonly useCaseSensitiveFileNames = ts.sys.useCaseSensitiveFileNames;
  readonly fileExists = (path: string): boolean => this.probe(path)?.type === "file";
  readonly directoryExists = (path: string): boolean => this.probe(path)?.type === "directory";
  readonly realpath = (path: string): string => this.probe(path)?.real ?? path;
  readonly getDirectories = (folder: string): string[] => [...this.entriesOf(folder).directories];

  readonly readFile = (file: string): string | undefined => {
    const known = this.texts.get(file);
    if (known) return known.text;
    if (!this.fileExists(file)) return undefined;
    // The stamp comes first: a write during the read then shows as a change.
    const before = { file, readAt: Date.now(), stamp: stampOf(file) };
    const text = readAllowed(file);
    const record = isLibrary(file) ? undefined : { ...before, hash: text === undefined ? undefined : hashText(text) };
    this.texts.set(file, { text, record });
    return text;
  };

  readonly readDirectory = (
    folder: string,
    extensions?: readonly string[],
    excludes?: readonly string[],
    includes?: readonly string[],
    depth?: number,
  ): string[] => {
    const { useCaseSensitiveFileNames: exactCase, entriesOf, realpath } = this;
    return ts.matchFiles(folder, extensions, excludes, includes, exactCase, folder, depth, entriesOf, realpath);
  };

  readJson(file: string): Fields | undefined {
    const text = this.readFile(file);
    if (text === undefined) return undefined;
    const config: unknown = ts.parseConfigFileTextToJson(file, text).config;
    return isFields(config) ? config : undefined;
  }

  /** What was read, and what was looked for in vain: installing a package changes an answer too. */
  records(): FileRecord[] {
    const absent = [...this.probes]
      .filter(([path, found]) => !found && isInRoots(joinPath(path)) && !stampOf(path))
      .map(([file]) => ({ file, stamp: undefined, readAt: 0 }));
    return [...[...this.texts.values()].flatMap(({ record }) => record ?? []), ...absent];
  }

  /** Forgets the files that changed. `layout` means that imports may now resolve elsewhere. */
  refresh(): "same" | "content" | "layout" {
    let change: "same" | "content" | "layout" = "same";
    for (const [file, entry] of this.texts) {
      if (!entry.record) continue;
      const now = { readAt: Date.now(), stamp: stampOf(file) };
      if (isUnchanged(entry.record, readAllowed)) {
        entry.record = { ...entry.record, ...now };
        continue;
      }
      this.texts.delete(file);
      change = change === "layout" || !isCompilerSource(file) || !now.stamp ? "layout" : "content";
    }
    return change === "layout" || this.hasLayoutChanged() ? "layout" : change;
  }

  forgetLayout(): void {
    this.probes.clear();
    this.folders.clear();
  }

  private hasLayoutChanged(): boolean {
    for (const [path, was] of this.probes) {
      const now = probe(path);
      if (now?.type !== was?.type || now?.real !== was?.real) return true;
    }
    return [...this.folders].some(([folder, was]) => !isDeepStrictEqual(listNames(folder), was));
  }

  private probe(path: string): Probe {
    if (!this.probes.has(path)) this.probes.set(path, probe(joinPath(path)));
    return this.probes.get(path);
  }

  private readonly entriesOf = (folder: string): FolderEntries => {
    if (!this.directoryExists(folder)) return { files: [], directories: [] };
    const names = this.folders.get(folder) ?? listNames(folder);
    this.folders.set(folder, names);
    const files: string[] = [];
    const directories: string[] = [];
    for (const { name, isFolder, isLink } of names) {
      const type = isLink ? this.probe(joinPath(folder, name))?.type : isFolder ? "directory" : "file";
      if (type) (type === "file" ? files : directories).push(name);
    }
    return { files, directories };
  };
}
