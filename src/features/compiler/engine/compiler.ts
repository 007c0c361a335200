// Loads the compiler. Every other file takes it from here, since it may be the repository's own.
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { workerData } from "node:worker_threads";
import type TS from "typescript";
import { withSlashes } from "../../../workspace/paths.js";
import type { WorkerSettings } from "../protocol.js";

export type { TS };

export const settings = workerData as WorkerSettings;

/** `require`, because `import` first scans all of the compiler's text for its exports. */
export const load = createRequire(import.meta.url);

const compilerFile = load.resolve(settings.workspaceCompiler ?? "typescript");

export interface FolderEntries {
  readonly files: readonly string[];
  readonly directories: readonly string[];
}

/** What the compiler exports but leaves out of its types. */
interface Unlisted {
  /** The only way to apply `include` to a file system of our own. */
  matchFiles(
    folder: string,
    extensions: readonly string[] | undefined,
    excludes: readonly string[] | undefined,
    includes: readonly string[] | undefined,
    caseSensitive: boolean,
    currentFolder: string,
    depth: number | undefined,
    entriesOf: (folder: string) => FolderEntries,
    realPath: (path: string) => string,
  ): string[];
  getTouchingPropertyName(file: TS.SourceFile, offset: number): TS.Node;
}

export const ts = load(compilerFile) as typeof TS & Unlisted;

export const COMPILER_LIBRARY = withSlashes(dirname(compilerFile));
export const VUE_LIBRARY = `${withSlashes(dirname(load.resolve("@vue/language-core")))}/types`;
