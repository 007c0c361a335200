import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

/** The folder that holds our own `package.json`, whether this code runs from `src/` or from a chunk of `dist/`. */
export const PACKAGE_ROOT = findPackageRoot();

export const PACKAGE_NAME = "mentu-navigator";

export const VERSION = (JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")) as { version: string })
  .version;

export const builtFile = (name: string): string => join(PACKAGE_ROOT, "dist", name);

/** The built form of `src/…/NAME.worker.ts`. */
export const workerFile = (name: string): string => builtFile(`${name}.worker.js`);
