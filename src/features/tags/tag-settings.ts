import { memoised } from "../../memoise.js";
import { globMatcher } from "../../workspace/glob.js";
import { folderOf } from "../../workspace/paths.js";

const DEFAULT_FOLDERS = "node_modules,.git,dist,build,build_*,coverage,logs,.cache,vendor,__pycache__,target,.next";
const DEFAULT_FILES = "*.min.js";
const DEFAULT_STALE_HOURS = 24;

/** The `CTAGS_*` variables. */
export interface TagSettings {
  readonly tagsFile: string | undefined;
  readonly staleHours: number;
  readonly excludedFolders: readonly string[];
  readonly excludedFiles: readonly string[];
  isExcluded(path: string): boolean;
}

const itemsOf = (list: string): string[] =>
  list
    .split(",")
    .map((item) => item.trim().replace(/^\.\/|\/$/g, ""))
    .filter(Boolean);

export function readTagSettings(): TagSettings {
  const { env } = process;
  const excludedFolders = itemsOf(env.CTAGS_EXCLUDE_DIRS ?? DEFAULT_FOLDERS);
  const excludedFiles = itemsOf(env.CTAGS_EXCLUDE_FILES ?? DEFAULT_FILES);
  const folderTests = excludedFolders.map((glob) => globMatcher(glob));
  const fileTests = excludedFiles.map((glob) => globMatcher(glob));
  const isExcludedFolder: (folder: string) => boolean = memoised(
    (folder) => folder !== "" && (isExcludedFolder(folderOf(folder)) || folderTests.some((test) => test(folder))),
  );
  const hours = Number(env.CTAGS_STALE_HOURS);
  return {
    tagsFile: env.CTAGS_FILE || undefined,
    staleHours: hours > 0 ? hours : DEFAULT_STALE_HOURS,
    excludedFolders,
    excludedFiles,
    isExcluded: (path) => isExcludedFolder(folderOf(path)) || fileTests.some((test) => test(path)),
  };
}
