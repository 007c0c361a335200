import { NavigatorError } from "../errors.js";
import { findCheckoutTop } from "./checkout.js";
import { withoutFilters } from "./filters.js";
import { requireGitText } from "./run.js";

export interface GitState {
  readonly gitHead: string | null;
  /** Null on a detached head, and outside git. */
  readonly branch: string | null;
  readonly dirty: boolean | null;
  /** Why the others are null although the root is in a repository, and what to do. */
  readonly gitProblem?: string;
}

const UNKNOWN: GitState = { gitHead: null, branch: null, dirty: null };

function readStatus(root: string): GitState {
  const args = [
    "status",
    "--porcelain=v2",
    "--branch",
    "--no-ahead-behind",
    "--no-renames",
    // `status.showUntrackedFiles` applies to the porcelain format too.
    "--untracked-files=normal",
    "--ignore-submodules=dirty",
    "--",
    ".",
  ];
  const lines = requireGitText(root, args, { settings: withoutFilters(root) }).split("\n");
  const header = (name: string): string | null => {
    const value = lines.find((line) => line.startsWith(`# branch.${name} `))?.split(" ")[2];
    return value === undefined || value === "(initial)" || value === "(detached)" ? null : value;
  };
  return { gitHead: header("oid"), branch: header("head"), dirty: lines.some((line) => /^[^#]/.test(line)) };
}

export function readGitState(root: string): GitState {
  if (!findCheckoutTop(root)) return UNKNOWN;
  try {
    return readStatus(root);
  } catch (error) {
    if (error instanceof NavigatorError) return { ...UNKNOWN, gitProblem: error.message };
    throw error;
  }
}
