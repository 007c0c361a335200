// The compiler's paths have `/` on every system.
import { posix } from "node:path";

/** `posix.join`, which also tidies a single path, but keeping the `//` that starts a Windows share. */
export const joinPath = (start: string, ...rest: string[]): string =>
  (start.startsWith("//") ? "/" : "") + posix.join(start, ...rest);

/** The folder that holds `path`, then each one above it. */
export function* foldersAbove(path: string): Generator<string> {
  for (let folder = posix.dirname(path); folder !== path; path = folder, folder = posix.dirname(folder)) yield folder;
}
