// Reads the stamps of many files, which is most of the work of a call that has no watcher.
import { lstatSync } from "node:fs";

export const STAMP_LENGTH = 4;

/** The size, two times and inode of each file in turn. It is undefined where one has gone. */
export function readStamps(root: string, paths: readonly string[]): Float64Array | undefined {
  const stamps = new Float64Array(paths.length * STAMP_LENGTH);
  try {
    for (let at = 0; at < paths.length; at++) {
      const { size, mtimeMs, ctimeMs, ino } = lstatSync(`${root}/${paths[at]}`);
      stamps[at * STAMP_LENGTH] = size;
      stamps[at * STAMP_LENGTH + 1] = mtimeMs;
      stamps[at * STAMP_LENGTH + 2] = ctimeMs;
      stamps[at * STAMP_LENGTH + 3] = ino;
    }
    return stamps;
  } catch {
    return undefined;
  }
}
