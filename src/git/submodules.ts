import { existsSync } from "node:fs";
import { join } from "node:path";
import { withoutFilters } from "./filters.js";
import { gitText } from "./run.js";

const GITLINK = /(?<=^|\0)160000 \S+ \d\t([^\0]+)/g;
const STATUS = ["status", "--porcelain", "--no-renames", "--untracked-files=normal", "--ignore-submodules=dirty"];

/** Each submodule is asked by itself, with its own filters switched off. Git's recursion would run them. */
function hasEdits(folder: string): boolean {
  if (!existsSync(join(folder, ".git"))) return false;
  return gitText(folder, STATUS, { settings: withoutFilters(folder) }) !== "" || editedSubmodules(folder).length > 0;
}

/** The submodules below `root` that hold uncommitted edits, or whose state git does not give. */
export function editedSubmodules(root: string): string[] {
  const staged = gitText(root, ["ls-files", "--stage", "-z"]) ?? "";
  return Array.from(staged.matchAll(GITLINK), ([, path = ""]) => path).filter((path) => hasEdits(join(root, path)));
}
