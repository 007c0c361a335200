// `Roots` says which folders a caller may read, and a `Workspace` reads the files of one. A `Walker` lists them as a
// `Listing`, which a `Tracker` keeps current. A `FileSet` is a listing with an index behind it, and `unread.ts` tells a
// reply what it lacks.
import { closeSync, constants, fstatSync, openSync, readFileSync, realpathSync, statSync, type Stats } from "node:fs";
import { join, resolve } from "node:path";
import { NavigatorError, systemCodeOf } from "../errors.js";
import { maskSecrets } from "../text/secrets/mask.js";
import { decodeText } from "./decode.js";
import { MAX_READ_FILE_BYTES } from "./limits.js";
import { pathWithin } from "./paths.js";
import { isPrivateFolder, isSecretPath, liesInGitDirectory } from "./secret-paths.js";
import { isOnOtherShare } from "./shares.js";

export interface ResolvedPath {
  /** Relative to the root, with `/` and no symlinks. The root itself is `""`. */
  readonly path: string;
  readonly absolute: string;
  readonly type: "file" | "directory";
}

/** Opens a regular file. It neither follows a last-moment symlink nor blocks on a FIFO. */
export function withRegularFile<T>(absolute: string, use: (descriptor: number, stats: Stats) => T): T {
  const descriptor = openSync(absolute, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new NavigatorError("UNSUPPORTED_FILE", `${absolute} is not a regular file.`);
    return use(descriptor, stats);
  } finally {
    closeSync(descriptor);
  }
}

function explainFailure(path: string, error: unknown): NavigatorError {
  if (error instanceof NavigatorError) return error;
  const code = systemCodeOf(error);
  if (code === "ENOENT" || code === "ENOTDIR" || code === "ENAMETOOLONG") {
    return new NavigatorError("FILE_NOT_FOUND", `No file or folder "${path}". Give a path relative to the root.`);
  }
  if (code === "ELOOP") return new NavigatorError("FILE_UNREADABLE", `"${path}" is a symlink loop. Name a real file.`);
  return new NavigatorError("FILE_UNREADABLE", `Cannot read "${path}" (${code}). Check its permissions.`);
}

/** The only way to a repository's files. Nothing secret or outside the root passes it. */
export class Workspace {
  /** `root` is a real path: see `Roots`. */
  constructor(readonly root: string) {}

  /** Checks a path from a user or a file: relative to the root, or absolute. */
  resolve(given: string): ResolvedPath {
    if (given.includes("\0")) throw new NavigatorError("INVALID_INPUT", "A path cannot hold a NUL character.");
    const target = resolve(this.root, given);
    if (isOnOtherShare(target, [this.root])) throw this.outside(given);
    const written = pathWithin(this.root, target);
    if (written !== undefined) this.refuseSecret(written, given);
    try {
      const absolute = this.realPath(given);
      const path = pathWithin(this.root, absolute);
      if (path === undefined) throw this.outside(given);
      const stats = statSync(absolute);
      this.refuseSecret(path, given);
      if (stats.isDirectory()) return { path, absolute, type: "directory" };
      if (stats.isFile()) return { path, absolute, type: "file" };
      throw new NavigatorError("UNSUPPORTED_FILE", `"${given}" is a pipe, socket or device. Name a regular file.`);
    } catch (error) {
      // The same answer whether or not something exists out there.
      throw written === undefined && !(error instanceof NavigatorError)
        ? this.outside(given)
        : explainFailure(given, error);
    }
  }

  resolveFile(given: string): ResolvedPath {
    const resolved = this.resolve(given);
    if (resolved.type === "file") return resolved;
    throw new NavigatorError("UNSUPPORTED_FILE", `"${given}" is a folder. Name a file in it.`);
  }

  /** A file's text: decoded, with `\n` line ends and secrets masked. Offsets and line numbers match an editor's. */
  readText(given: string): string {
    const { path, absolute } = this.resolveFile(given);
    let text: string | undefined;
    try {
      text = withRegularFile(absolute, (descriptor, { size }) => {
        if (size <= MAX_READ_FILE_BYTES) return decodeText(readFileSync(descriptor));
        throw new NavigatorError("LIMIT_EXCEEDED", `"${path}" is over 128 MiB. Use a pager or split the file.`);
      });
    } catch (error) {
      throw explainFailure(given, error);
    }
    if (text === undefined) throw new NavigatorError("UNSUPPORTED_FILE", `"${path}" is binary. Name a text file.`);
    return maskSecrets(text, path);
  }

  /** As `readText`, but undefined for a file that is missing, refused or not text. */
  tryReadText(given: string): string | undefined {
    try {
      return this.readText(given);
    } catch (error) {
      if (error instanceof NavigatorError) return undefined;
      throw error;
    }
  }

  /** The path must be one that the walker listed, and so has already checked. */
  absolute(path: string): string {
    return join(this.root, path);
  }

  /** A name may be typed with composed or decomposed accents, or with Windows separators. */
  private realPath(given: string): string {
    const spellings = new Set(
      [given, given.replaceAll("\\", "/")].flatMap((path) => [path, path.normalize("NFC"), path.normalize("NFD")]),
    );
    let failure: unknown;
    for (const spelling of spellings) {
      try {
        return realpathSync.native(resolve(this.root, spelling));
      } catch (error) {
        failure ??= error;
      }
    }
    throw failure;
  }

  private refuseSecret(path: string, given: string): void {
    const hasSecretName = isSecretPath(path) && (isPrivateFolder(path) || !this.isFolder(path));
    if (!hasSecretName && !liesInGitDirectory(this.root, path)) return;
    throw new NavigatorError("SECRET_PATH", `"${given}" may hold secrets, so it is never read. Open it yourself.`);
  }

  private isFolder(path: string): boolean {
    try {
      return statSync(this.absolute(path)).isDirectory();
    } catch {
      return false;
    }
  }

  private outside(given: string): NavigatorError {
    return new NavigatorError(
      "PATH_OUTSIDE_WORKSPACE",
      `"${given}" lies outside the root ${this.root}. Name a path inside it.`,
    );
  }
}
