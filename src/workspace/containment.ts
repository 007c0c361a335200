import { existsSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { pathWithin } from "./workspace.js";

/** Whether a path, which may not exist yet, would lie below the real path `root` once symlinks are followed. */
export function wouldLieWithin(root: string, path: string): boolean {
  while (!existsSync(path) && dirname(path) !== path) path = dirname(path);
  return pathWithin(root, realpathSync.native(path)) !== undefined;
}
