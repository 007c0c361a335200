// Every file of `git/` asks git through `runGit`, which takes no lock and runs no program that a repository names. A
// `Comparison` is two sides and a `FileChange` what differs between them. A `Checkout` is read from `.git` with no
// process at all.
import { spawnSync } from "node:child_process";
import { parse, resolve } from "node:path";
import { NavigatorError, systemCodeOf } from "../errors.js";

/** Settings that stop git from writing to the repository, using the network or running a program that its config names. */
const SAFE_SETTINGS = [
  // Empty, because git before 2.36 takes "false" for the name of a program to run.
  "core.fsmonitor=",
  "core.untrackedCache=false",
  "core.hooksPath=/dev/null",
  "diff.autoRefreshIndex=false",
  "log.showSignature=false",
  "protocol.allow=never",
  "gc.auto=0",
];

/**
 * Most are set inside a git hook, and would point git at another repository than the one asked about. `GIT_CONFIG` hides
 * the repository's filters from `git config` alone, and git refuses a pathspec mode beside `--literal-pathspecs`.
 * On Windows, `GIT_REDIRECT_*` would send the output elsewhere, and a variable's name is read in any case.
 */
const DROPPED_VARIABLES =
  /^GIT_(?:DIR|WORK_TREE|(?:INDEX|SHALLOW|GRAFT)_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|EXTERNAL_DIFF|CONFIG|\w+_PATHSPECS|REDIRECT_\w+)$/i;

/** Windows looks for a program in the working folder before PATH, so git is never started from a repository. */
const NEUTRAL_FOLDER = parse(process.execPath).root;

const TIMEOUT_SECONDS = 30;

/** Cancels `diff.orderFile`, which fails a diff or a log when the file that it names is missing. */
export const NO_ORDER_FILE = "-O/dev/null";

export interface GitOutput {
  /** Undefined when git could not be started, or was stopped. `stderr` then says which, and what to do. */
  readonly status: number | undefined;
  readonly stdout: Buffer;
  readonly stderr: string;
}

export interface GitOptions {
  /** More `NAME=VALUE` config overrides. */
  readonly settings?: readonly string[];
  readonly input?: string;
}

function whyNoAnswer(error: Error | undefined, signal: string | null): string {
  const code = systemCodeOf(error);
  if (code === "ENOENT" || code === "EACCES") return "git could not be started. Install it, or put it on PATH.";
  const reason = code === "ETIMEDOUT" ? `gave no answer in ${TIMEOUT_SECONDS} s` : `was stopped (${code ?? signal})`;
  return `git ${reason}. Run "git status" there to see what it needs.`;
}

/** Runs a read-only git command in `folder`. The caller keeps users' text from being read as a flag. */
export function runGit(folder: string, args: readonly string[], options: GitOptions = {}): GitOutput {
  const inherited = Object.entries(process.env).filter(([name]) => !DROPPED_VARIABLES.test(name));
  const settings = [...SAFE_SETTINGS, ...(options.settings ?? [])].flatMap((setting) => ["-c", setting]);
  const flags = ["-C", resolve(folder), "--no-pager", "--no-optional-locks", "--literal-pathspecs"];
  const result = spawnSync("git", [...flags, ...settings, ...args], {
    cwd: NEUTRAL_FOLDER,
    env: {
      ...Object.fromEntries(inherited),
      GIT_TERMINAL_PROMPT: "0",
      GIT_NO_LAZY_FETCH: "1",
      GIT_ALLOW_PROTOCOL: "",
      LC_ALL: "C",
    },
    input: options.input,
    maxBuffer: 512 * 1024 * 1024,
    timeout: TIMEOUT_SECONDS * 1_000,
    windowsHide: true,
  });
  if (result.error || result.status === null) {
    return { status: undefined, stdout: Buffer.alloc(0), stderr: whyNoAnswer(result.error, result.signal) };
  }
  return { status: result.status, stdout: result.stdout, stderr: result.stderr.toString() };
}

/** The output of a command that succeeded, else undefined. */
export function gitText(folder: string, args: readonly string[], options?: GitOptions): string | undefined {
  const { status, stdout } = runGit(folder, args, options);
  return status === 0 ? stdout.toString() : undefined;
}

export function explainFailure(folder: string, { status, stderr }: GitOutput): NavigatorError {
  const message =
    status === undefined
      ? stderr
      : stderr.includes("not a git repository (or any")
        ? `${folder} is not in a git repository, so it has no changes to compare. Name a clone with repo.`
        : `git refuses this repository (${stderr.split("\n")[0]}). Run "git status" there to see what it needs.`;
  return new NavigatorError("GIT_UNAVAILABLE", message);
}

/** As `gitText`, but a failure is explained and thrown. */
export function requireGitText(folder: string, args: readonly string[], options?: GitOptions): string {
  const result = runGit(folder, args, options);
  if (result.status !== 0) throw explainFailure(folder, result);
  return result.stdout.toString();
}
