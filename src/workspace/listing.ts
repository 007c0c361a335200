/** Why a file or folder is not ranked. */
export type SkipReason =
  | "ignored"
  | "secret"
  | "symlink"
  | "special"
  | "unreadable"
  | "nested-repository"
  | "absent-submodule"
  | "sparse"
  | "too-large"
  | "lockfile"
  | "binary"
  | "minified";

/** Enough of a file's status to tell that it changed. */
export interface FileStamp {
  readonly size: number;
  readonly mtimeMs: number;
  readonly ctimeMs: number;
  readonly ino: number;
}

export interface ListedFile extends FileStamp {
  readonly path: string;
}

export interface SkippedPath {
  readonly path: string;
  readonly reason: SkipReason;
}

/** What a walk found. */
export interface Listing {
  /** Every regular file that is neither ignored nor secret, by path. Lockfiles, binaries and large files are here. */
  readonly files: readonly ListedFile[];
  /** Every folder that was entered, by path, without the root. */
  readonly folders: readonly string[];
  /** What the walk passed over. A folder stands once for all that it holds. */
  readonly skipped: readonly SkippedPath[];
  /** Anything else that a user should know about this walk. */
  readonly notes: readonly string[];
}

/** Below this many files, a walk takes a millisecond or two, and is worth neither watching nor recording. */
export const MIN_LARGE_LISTING = 200;

/** Clocks that file systems stamp with: a kernel tick, or FAT's two seconds. */
const FINE_TICK_MS = 25;
const COARSE_TICK_MS = 2_100;

/** Whether any change from `now` on is certain to alter the stamp. */
export function isSettledAt({ mtimeMs, ctimeMs }: FileStamp, now: number): boolean {
  const tick = mtimeMs % 1_000 === 0 && ctimeMs % 1_000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return now - ctimeMs > tick && Math.abs(now - mtimeMs) > tick;
}

export const sameStamp = (a: FileStamp, b: FileStamp): boolean =>
  a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs && a.ino === b.ino;

/** Where a path stands among files in path order, or -1. A right `guess` spares the search. */
export function positionOf(files: readonly ListedFile[], path: string, guess = 0): number {
  if (guess < files.length && files[guess]!.path === path) return guess;
  for (let low = 0, high = files.length; low < high;) {
    const middle = (low + high) >> 1;
    if (files[middle]!.path === path) return middle;
    if (files[middle]!.path < path) low = middle + 1;
    else high = middle;
  }
  return -1;
}
