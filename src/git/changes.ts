// What differs between two states of a repository.
import { NavigatorError } from "../errors.js";
import type { Comparison } from "./comparison.js";
import { withoutFilters } from "./filters.js";
import { explainFailure, NO_ORDER_FILE, requireGitText, runGit } from "./run.js";

const STATUSES = { A: "added", D: "deleted", R: "renamed", U: "unmerged" } as const;

const DIFF = [
  "diff",
  "--raw",
  "--numstat",
  "-z",
  "--no-abbrev",
  "--find-renames",
  "--relative",
  "--no-ext-diff",
  "--no-textconv",
  // To look into a submodule's files, git would run there under that repository's own config.
  "--ignore-submodules=dirty",
  NO_ORDER_FILE,
];

export interface FileChange {
  readonly path: string;
  readonly status: "added" | "deleted" | "renamed" | "unmerged" | "modified" | "untracked";
  /** The path before a rename. */
  readonly from?: string;
  /** Lines; absent for a binary or untracked file. */
  readonly added?: number;
  readonly removed?: number;
  /** Absent where there is no regular file on that side, or where that side is the work tree. */
  readonly blobBefore?: string;
  readonly blobAfter?: string;
  /** The new content is the work tree's. */
  readonly onDisk: boolean;
}

const isRegular = (mode = ""): boolean => mode.includes("100");
const blobOf = (mode?: string, id = ""): string | undefined => (isRegular(mode) && /[^0]/.test(id) ? id : undefined);

/** Reads `--raw --numstat -z`: a record for each file, then a line count for each that really differs. */
function parseDiff(output: string): FileChange[] {
  const fields = output.split("\0").reverse();
  const take = (): string => fields.pop() ?? "";
  const changes = new Map<string, FileChange>();
  const counts = new Map<string, { added?: number; removed?: number }>();
  for (let field = take(); field; field = take()) {
    if (field.startsWith(":")) {
      const [modeBefore, modeAfter, before, after, letters = ""] = field.split(" ");
      const status = STATUSES[letters[0] as keyof typeof STATUSES] as FileChange["status"] | undefined;
      const from = status === "renamed" ? take() : undefined;
      const path = take();
      const blobAfter = blobOf(modeAfter, after);
      const onDisk = isRegular(modeAfter) && !blobAfter;
      changes.set(path, {
        path,
        status: status ?? "modified",
        from,
        blobBefore: blobOf(modeBefore, before),
        blobAfter,
        onDisk,
      });
    } else {
      const [added, removed, ...name] = field.split("\t");
      // A rename has no name here: its old and its new path follow as fields.
      const path = name.join("\t") || [take(), take()][1];
      counts.set(path ?? "", added === "-" ? {} : { added: Number(added), removed: Number(removed) });
    }
  }
  // With the index left as it is, a file that was only touched has a record but no count.
  const real = [...changes.values()].filter(({ path, status }) => status !== "modified" || counts.has(path));
  return real.map((change) => ({ ...change, ...counts.get(change.path) }));
}

/** Paths are relative to `root`, and changes outside it are left out. */
export function listChanges(root: string, { kind, base, head }: Comparison): FileChange[] {
  const sides = { range: [base, head ?? "HEAD"], staged: ["--cached", base], worktree: [base] }[kind];
  const { status, stdout, stderr } = runGit(root, [...DIFF, ...sides, "--"], { settings: withoutFilters(root) });
  if (status === undefined) throw explainFailure(root, { status, stdout, stderr });
  if (status !== 0) {
    const reason = stderr.trim().split("\n").at(-1);
    throw new NavigatorError(
      "GIT_UNAVAILABLE",
      `git could not compare the two sides (${reason}). Run that git diff yourself: it says more, and in a partial clone it fetches what is missing.`,
    );
  }
  const changes = parseDiff(stdout.toString());
  const others = kind === "worktree" ? requireGitText(root, ["ls-files", "--others", "--exclude-standard", "-z"]) : "";
  const known = new Set(changes.map((change) => change.path));
  const untracked = others.split("\0").filter((path) => path && !path.endsWith("/") && !known.has(path));
  return [...changes, ...untracked.map((path) => ({ path, status: "untracked" as const, onDisk: true }))].sort(
    (a, b) => (a.path < b.path ? -1 : 1),
  );
}
