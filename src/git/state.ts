import { withoutFilters } from "./filters.js";
import { gitText } from "./run.js";

export interface GitState {
  readonly gitHead: string | null;
  /** Null on a detached head, and outside git. */
  readonly branch: string | null;
  readonly dirty: boolean | null;
}

/** All null where git cannot answer, or could not without running a filter. */
export function readGitState(root: string): GitState {
  const args = [
    "status",
    "--porcelain=v2",
    "--branch",
    "--no-ahead-behind",
    "--no-renames",
    "--ignore-submodules=dirty",
    "--",
    ".",
  ];
  const settings = withoutFilters(root);
  const lines = settings && gitText(root, args, { settings })?.split("\n");
  if (!lines) return { gitHead: null, branch: null, dirty: null };
  const header = (name: string): string | null => {
    const value = lines.find((line) => line.startsWith(`# branch.${name} `))?.split(" ")[2];
    return value === undefined || value === "(initial)" || value === "(detached)" ? null : value;
  };
  return { gitHead: header("oid"), branch: header("head"), dirty: lines.some((line) => /^[^#]/.test(line)) };
}
