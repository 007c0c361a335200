import { gitText } from "./run.js";

export interface GitState {
  readonly gitHead: string | null;
  /** Null on a detached head, and outside git. */
  readonly branch: string | null;
  readonly dirty: boolean | null;
}

/** Overrides that switch off each clean and smudge filter, which git would run on files in the work tree. */
export function withoutFilters(root: string): string[] {
  const keys = gitText(root, ["config", "--null", "--name-only", "--get-regexp", "^filter\\."]) ?? "";
  const drivers = new Set(
    keys
      .split("\0")
      .filter(Boolean)
      .map((key) => key.slice(0, key.lastIndexOf("."))),
  );
  return [...drivers].flatMap((driver) => [
    `${driver}.clean=`,
    `${driver}.smudge=`,
    `${driver}.process=`,
    `${driver}.required=false`,
  ]);
}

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
  const lines = gitText(root, args, { settings: withoutFilters(root) })?.split("\n");
  if (!lines) return { gitHead: null, branch: null, dirty: null };
  const header = (name: string): string | null => {
    const value = lines.find((line) => line.startsWith(`# branch.${name} `))?.split(" ")[2];
    return value === undefined || value === "(initial)" || value === "(detached)" ? null : value;
  };
  return { gitHead: header("oid"), branch: header("head"), dirty: lines.some((line) => /^[^#]/.test(line)) };
}
