import { existsSync, lstatSync, readdirSync, type Dirent } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { NavigatorError, systemCodeOf } from "../errors.js";
import { firstFew, plural } from "../text/lines.js";
import { compareText } from "../text/order.js";
import {
  ignoresFile,
  isMarkedToolFolder,
  isToolFolder,
  isTracked,
  RULE_NAMES,
  scopeAbove,
  scopeForCheckout,
  scopeForFolder,
  sparseFilesIn,
  withRulesIn,
  type IgnoreScope,
  type SourceListener,
} from "./ignore-scope.js";
import { joinPath, withSlashes } from "./paths.js";
import { MAX_FILES } from "./limits.js";
import type { ListedFile, Listing, SkippedPath } from "./listing.js";
import { isGitDirectory, isPlainSourceName, isPrivateFolder, isSecretPath } from "./secret-paths.js";

interface Subfolder {
  readonly path: string;
  readonly scope: IgnoreScope;
}

/** A folder's entries, in the order of their paths. A folder that was not entered has only its own reason. */
type FolderScan = readonly (ListedFile | SkippedPath | Subfolder)[];

export interface WalkListener {
  /** Called before the folder is read. */
  onFolder(path: string): void;
  readonly onSource: SourceListener;
  /** A file with several names can change with no event in its folder. */
  onHardLink?(file: string): void;
  /** For each of `RULE_NAMES` that a folder holds. */
  onRuleName?(absolute: string): void;
}

const ENTRIES_PER_TURN = 4_000;

const sortKey = (entry: Dirent): string => (entry.isDirectory() ? `${entry.name}/` : entry.name);

/** Lists a root's files. It remembers each folder's scan until it is told to forget it. */
export class Walker {
  private readonly scans = new Map<string, FolderScan>();
  private readonly base: string;

  constructor(
    private readonly root: string,
    private readonly listener?: WalkListener,
    /** Only these entries of the root are listed. */
    private readonly entries?: readonly string[],
  ) {
    this.base = withSlashes(root);
  }

  forget(folder: string): void {
    this.scans.delete(folder);
  }

  async walk(): Promise<Listing> {
    const files: ListedFile[] = [];
    const folders: string[] = [];
    const skipped: SkippedPath[] = [];
    const pending = [...(this.scans.get("") ?? this.scan("", scopeAbove(this.root, this.onSource)))].reverse();
    let scanned = 0;
    for (let entry = pending.pop(); entry; entry = pending.pop()) {
      if ("size" in entry) files.push(entry);
      else if ("reason" in entry) skipped.push(entry);
      else {
        let scan = this.scans.get(entry.path);
        if (!scan) scanned += (scan = this.scan(entry.path, entry.scope)).length + 1;
        if (scan[0]?.path !== entry.path) folders.push(entry.path);
        for (const inner of scan.toReversed()) pending.push(inner);
        if (files.length + folders.length > MAX_FILES) throw this.tooManyFiles();
        if (scanned > ENTRIES_PER_TURN) scanned = await nextTurn(0);
      }
    }
    if (files.length > MAX_FILES) throw this.tooManyFiles();
    const nested = skipped.filter(({ reason }) => reason === "nested-repository").map(({ path }) => path);
    const notes =
      nested.length === 0
        ? []
        : [
            `Left out ${plural(nested.length, "nested repository", "nested repositories")} (${firstFew(nested)}): pass one as repo to search it.`,
          ];
    return { files, folders: folders.sort(compareText), skipped, notes };
  }

  private readonly onSource: SourceListener = (file) => this.listener?.onSource(file);

  private scan(path: string, scope: IgnoreScope): FolderScan {
    const scan = this.readFolder(path, scope);
    this.scans.set(path, scan);
    return scan;
  }

  private readFolder(path: string, outer: IgnoreScope): FolderScan {
    const folder = path ? `${this.base}/${path}` : this.base;
    this.listener?.onFolder(path);
    let entries: Dirent[];
    try {
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if (path) return [{ path, reason: "unreadable" }];
      throw new NavigatorError(
        "ROOT_NOT_FOUND",
        `Cannot list the root ${this.root} (${systemCodeOf(error)}). Check that it exists and is readable.`,
      );
    }
    if (path === "" && this.entries) entries = entries.filter(({ name }) => this.entries?.includes(name));
    const names = entries.map((entry) => entry.name);
    const has = (name: string): boolean => names.includes(name);
    for (const name of RULE_NAMES) if (has(name)) this.listener?.onRuleName?.(`${folder}/${name}`);
    if (path && isGitDirectory(has)) return [{ path, reason: "secret" }];
    if (path && names.length === 0 && isTracked(outer, folder)) return [{ path, reason: "absent-submodule" }];
    if (path && isMarkedToolFolder(outer, folder, has)) return [{ path, reason: "ignored" }];
    const entered = path && has(".git") ? scopeForCheckout(outer, folder, this.onSource) : outer;
    if (!entered) return [{ path, reason: "nested-repository" }];
    const scope = withRulesIn(entered, folder, has, path === "");
    const scan: FolderScan[number][] = [];
    for (const entry of entries.sort((a, b) => compareText(sortKey(a), sortKey(b)))) {
      const found = entry.name !== ".git" && this.classify(entry, path ? `${path}/${entry.name}` : entry.name, scope);
      if (found) scan.push(found);
    }
    for (const inner of path === "" || entered !== outer ? sparseFilesIn(scope, folder) : [])
      scan.push({ path: joinPath(path, inner), reason: "sparse" });
    return scan;
  }

  private classify(entry: Dirent, path: string, scope: IgnoreScope): FolderScan[number] | undefined {
    const absolute = `${this.base}/${path}`;
    if (entry.isDirectory()) {
      if (isPrivateFolder(path)) return { path, reason: "secret" };
      const inner = scopeForFolder(scope, absolute);
      if (inner) return { path, scope: inner };
      if (isToolFolder(entry.name)) return { path, reason: "ignored" };
      // A folder of checkouts ignores each of them, and they are still what its user asks about.
      this.listener?.onRuleName?.(`${absolute}/.git`);
      return { path, reason: existsSync(`${absolute}/.git`) ? "nested-repository" : "ignored" };
    }
    if (ignoresFile(scope, absolute)) return { path, reason: "ignored" };
    if (!isPlainSourceName(entry.name) && isSecretPath(path)) return { path, reason: "secret" };
    if (!entry.isFile()) return { path, reason: entry.isSymbolicLink() ? "symlink" : "special" };
    try {
      const { size, mtimeMs, ctimeMs, ino, nlink } = lstatSync(absolute);
      if (nlink > 1) this.listener?.onHardLink?.(absolute);
      return { path, size, mtimeMs, ctimeMs, ino };
    } catch (error) {
      // A name that is not UTF-8 cannot be spelled back to the system, so it looks as if it had vanished.
      const hasVanished = systemCodeOf(error) === "ENOENT" && !entry.name.includes("\ufffd");
      return hasVanished ? undefined : { path, reason: "unreadable" };
    }
  }

  private tooManyFiles(): NavigatorError {
    return new NavigatorError(
      "LIMIT_EXCEEDED",
      `${this.root} holds more than ${plural(MAX_FILES, "file")}. Choose a smaller root, or list folders in .mentuignore.`,
    );
  }
}
