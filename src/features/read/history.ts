// Why some lines are as they are: the commits that shaped them.
import { join } from "node:path";
import { NavigatorError } from "../../errors.js";
import { findCheckoutTop } from "../../git/checkout.js";
import { commitsShaping, committedRange } from "../../git/line-history.js";
import { gitText } from "../../git/run.js";
import { findTickets } from "../../git/tickets.js";
import { clip, type LineRange } from "../../text/lines.js";
import { maskSecrets } from "../../text/secrets/mask.js";
import { folderOf, pathWithin } from "../../workspace/paths.js";
import type { Workspace } from "../../workspace/workspace.js";

const MAX_COMMITS = 20;
const IGNORE_FILE = ".git-blame-ignore-revs";

export interface HistoryItem {
  readonly commit: string;
  readonly date: string;
  readonly author: string;
  readonly subject: string;
  /** The first that the message names, and all of them where it names several. */
  readonly ticket?: string;
  readonly tickets?: readonly string[];
  /** The file's name in that commit, where it was another. */
  readonly path?: string;
}

function ignoredCommits(workspace: Workspace, top: string): string[] {
  const configured = gitText(top, ["config", "--get-all", "blame.ignoreRevsFile"])?.split("\n") ?? [];
  const texts = [IGNORE_FILE, ...configured.filter(Boolean)].map(
    // The top of the checkout may lie above the root, where only git reads.
    (name) => workspace.tryReadText(join(top, name)) ?? gitText(top, ["cat-file", "blob", `HEAD:${name}`]) ?? "",
  );
  return texts.flatMap((text) => text.toLowerCase().match(/(?<=^[ \t]*)[0-9a-f]{7,64}\b/gm) ?? []);
}

/** The file's name in `HEAD`, which a staged rename has changed. */
function committedName(top: string, path: string): string | undefined {
  if (gitText(top, ["cat-file", "-e", `HEAD:${path}`]) !== undefined) return path;
  const args = ["diff", "--cached", "--find-renames", "--diff-filter=R", "--name-status", "-z", "HEAD", "--"];
  const fields = gitText(top, args)?.split("\0") ?? [];
  return fields.find((_, at) => at % 3 === 1 && fields[at + 1] === path);
}

/** Git takes a file whose lines end in CR alone for one line. */
const hasOnlyReturns = (text: string): boolean => text.includes("\r") && !text.includes("\n");

function commitsOfLines(
  workspace: Workspace,
  top: string,
  path: string,
  asked: LineRange,
  notes: string[],
): HistoryItem[] {
  const committed = committedName(top, path);
  const isOneLine = committed && hasOnlyReturns(gitText(top, ["cat-file", "blob", `HEAD:${committed}`]) ?? "");
  if (isOneLine) notes.push("Git does not see this file's line ends, so the history is of the whole file.");
  const { range, isEdited } = committed
    ? committedRange(top, [committed, path], isOneLine ? { start: 1, end: 1 } : asked)
    : {};
  if (!committed || !range || range.end < range.start) {
    notes.push("These lines are not committed yet, so they have no history.");
    return [];
  }
  if (isEdited)
    notes.push("Some of these lines have uncommitted edits. The history is of the lines that they replace.");
  if (gitText(top, ["rev-parse", "--is-shallow-repository"])?.trim() === "true")
    notes.push(
      "The clone is shallow, so older commits are missing, and the oldest here may not be the author of these lines. Run git fetch --unshallow.",
    );
  const ignored = ignoredCommits(workspace, top);
  const isIgnored = (id: string): boolean => ignored.some((start) => id.startsWith(start));
  const commits = commitsShaping(top, { commit: "HEAD", path: committed, range }, isIgnored, MAX_COMMITS);
  if (commits.length > MAX_COMMITS)
    notes.push(`These are the latest ${MAX_COMMITS} commits. Ask for fewer lines to see older ones.`);
  return commits.slice(0, MAX_COMMITS).map(({ id, date, author, message: written, path: name }) => {
    const message = maskSecrets(written, "message.txt");
    const tickets = findTickets([message], []);
    return {
      commit: id,
      date,
      author: clip(author, 60),
      subject: clip(message.trim().split("\n", 1)[0] ?? ""),
      ticket: tickets[0],
      tickets: tickets.length > 1 ? tickets : undefined,
      path: name === path ? undefined : pathWithin(workspace.root, join(top, name)),
    };
  });
}

/** Where git has no answer the lines are still worth reading, so its failure is one of the `notes`. */
export function historyOf(workspace: Workspace, path: string, range: LineRange, notes: string[]): HistoryItem[] {
  // A submodule has a history of its own.
  const top = findCheckoutTop(workspace.absolute(folderOf(path)));
  const inCheckout = top && pathWithin(top, workspace.absolute(path));
  try {
    if (top && inCheckout) return commitsOfLines(workspace, top, inCheckout, range, notes);
    notes.push("This file is not in a git repository, so it has no history.");
  } catch (error) {
    if (!(error instanceof NavigatorError)) throw error;
    notes.push(`The history could not be read: ${error.message}`);
  }
  return [];
}
