import { gitText, NO_ORDER_FILE } from "./run.js";

const LOG = ["log", "--no-show-signature", "--no-notes", "--no-color", "--encoding=UTF-8", NO_ORDER_FILE, "-z"];

/** The paths below `root` that each of the latest commits changed, newest first. */
export function readHistory(root: string, commit: string, count: number): string[][] {
  const flags = [
    "--no-merges",
    // A first commit adds everything at once, which ties nothing together.
    "--min-parents=1",
    "--no-renames",
    "--name-only",
    "--relative",
    "--format=tformat:/",
    `--max-count=${count}`,
  ];
  const commits: string[][] = [];
  // No path can be "/", so it marks where a commit starts.
  for (const field of gitText(root, [...LOG, ...flags, commit, "--"])?.split("\0") ?? []) {
    if (field === "/") commits.push([]);
    else if (field) commits.at(-1)?.push(field.replace(/^\n/, ""));
  }
  return commits;
}

/** The messages of the commits that `head` has and `base` lacks, newest first. */
export function readMessages(root: string, base: string | undefined, head: string, count: number): string[] {
  const args = [...LOG, "--format=%B", `--max-count=${count}`, base ? `${base}..${head}` : head, "--"];
  return gitText(root, args)?.split("\0").filter(Boolean) ?? [];
}

export const currentBranch = (root: string): string | undefined =>
  gitText(root, ["symbolic-ref", "--quiet", "--short", "HEAD"])?.trim();
