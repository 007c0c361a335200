import { existsSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { pathWithin } from "./paths.js";

/** `path`, or the closest folder above it that exists. */
export const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

/** Whether a path, which may not exist yet, would lie below the real path `root` once symlinks are followed. */
export const wouldLieWithin = (root: string, path: string): boolean =>
  pathWithin(root, realpathSync.native(nearestExisting(path))) !== undefined;
