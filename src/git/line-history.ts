// The commits that shaped some lines of a file.
import type { LineRange } from "../text/lines.js";
import { withoutFilters } from "./filters.js";
import { gitText, NO_ORDER_FILE, requireGitText } from "./run.js";

const PLAIN_DIFF = [
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--src-prefix=a/",
  "--dst-prefix=b/",
  NO_ORDER_FILE,
];
const LOG = ["log", "--no-show-signature", "--no-notes", "--encoding=UTF-8", "--find-renames", ...PLAIN_DIFF];
const FORMAT = "--format=%x00%H%x00%as%x00%an%x00%B%x00";
const FIELDS = 5;
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;
const BLAMED_LINE = /^([0-9a-f]{40,64}) (\d+) \d+[^]*?^filename (.*)$/gm;
const OPTIONS = { settings: ["core.quotePath=false"] };

export interface Commit {
  readonly id: string;
  readonly date: string;
  readonly author: string;
  readonly message: string;
  /** The file's name in this commit, from the top of the checkout. */
  readonly path: string;
}

/** Lines of a file in one commit. The path is from the top of the checkout. */
export interface Lines {
  readonly commit: string;
  readonly path: string;
  readonly range: LineRange;
}

const hunksIn = (diff: string) =>
  Array.from(diff.matchAll(HUNK), ([, oldStart, oldCount = 1, start, count = 1]) => ({
    old: { start: Number(oldStart), count: Number(oldCount) },
    now: { start: Number(start), count: Number(count) },
  }));

/** Where lines of the work tree are in `HEAD`. The range ends before it starts if all of them are new. */
export function committedRange(top: string, paths: readonly string[], range: LineRange) {
  const flags = [...PLAIN_DIFF, "--find-renames", "--unified=0", "--inter-hunk-context=0"];
  const args = ["diff", ...flags, "HEAD", "--", ...paths];
  const hunks = hunksIn(requireGitText(top, args, { settings: withoutFilters(top) }));
  // A side with no lines is numbered by the line above it.
  const firstOf = ({ start, count }: { start: number; count: number }): number => start + Number(count === 0);
  const inHead = (line: number, isEnd: boolean): number => {
    const hunk = hunks.findLast(({ now }) => firstOf(now) <= line);
    if (!hunk) return line;
    const [afterOld, afterNow] = [firstOf(hunk.old) + hunk.old.count, firstOf(hunk.now) + hunk.now.count];
    return line >= afterNow ? line - afterNow + afterOld : isEnd ? afterOld - 1 : firstOf(hunk.old);
  };
  const isEdited = hunks.some(({ now }) => firstOf(now) <= range.end && firstOf(now) + now.count > range.start);
  return { range: { start: inHead(range.start, false), end: inHead(range.end, true) }, isEdited };
}

/** Where the lines were before an ignored commit, by git's own matching of each line to its likeness. */
function linesBefore(top: string, { commit, path, range }: Lines): Lines[] {
  const flags = ["--line-porcelain", "--no-textconv", "--no-ignore-revs-file", "--ignore-rev", commit];
  const blame = gitText(top, ["blame", ...flags, `-L${range.start},${range.end}`, commit, "--", path], OPTIONS) ?? "";
  const origins = new Map<string, Lines>();
  for (const [, id = "", number, name = ""] of blame.matchAll(BLAMED_LINE)) {
    const [line, known] = [Number(number), origins.get(id)?.range];
    const lines = { start: Math.min(line, known?.start ?? line), end: Math.max(line, known?.end ?? line) };
    if (id !== commit) origins.set(id, { commit: id, path: name.startsWith('"') ? path : name, range: lines });
  }
  return [...origins.values()];
}

/** Newest first, and at most one more than `limit`. An ignored commit, such as a reformatting, is looked through. */
export function commitsShaping(top: string, start: Lines, isIgnored: (id: string) => boolean, limit: number): Commit[] {
  const commits = new Map<string, Commit>();
  const pending = [start];
  const lookedThrough = new Set<string>();
  for (const { commit, path, range } of pending) {
    if (commits.has(commit) || commits.size > limit * 2) continue;
    const args = [...LOG, FORMAT, `--max-count=${limit + 1}`, `-L${range.start},${range.end}:${path}`, commit];
    const fields = requireGitText(top, args, OPTIONS).split("\0").slice(1);
    for (let at = 0; at < fields.length; at += FIELDS) {
      const [id = "", date = "", author = "", message = "", diff = ""] = fields.slice(at, at + FIELDS);
      const name = /^\+\+\+ b\/(.*)$/m.exec(diff)?.[1] ?? path;
      if (!isIgnored(id)) {
        commits.set(id, { id, date, author, message, path: name });
        continue;
      }
      // Past a reformatting, the log would follow every line that it touched.
      for (const { now } of hunksIn(diff).filter(({ now }) => now.count > 0)) {
        const lines = { commit: id, path: name, range: { start: now.start, end: now.start + now.count - 1 } };
        if (lookedThrough.size < lookedThrough.add(JSON.stringify(lines)).size)
          pending.push(...linesBefore(top, lines));
      }
      if (diff.includes("\n@@ ")) break;
    }
  }
  // Several logs have to be merged, and dates alone can tie or run backwards.
  const order =
    pending.length > 1
      ? requireGitText(top, ["rev-list", "--date-order", start.commit]).split("\n")
      : [...commits.keys()];
  return order.flatMap((id) => commits.get(id) ?? []).slice(0, limit + 1);
}
