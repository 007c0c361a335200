// The record of what was never read. A reply asks it with a `Question`, and is told only of the gaps that could change its answer.
import { readdirSync, statSync, type Dirent } from "node:fs";
import { groupBy } from "../collections.js";
import { NavigatorError } from "../errors.js";
import { runGit } from "../git/run.js";
import { editedSubmodules } from "../git/submodules.js";
import { PROGRAM } from "../text/file-types.js";
import { clip, firstFew, plural } from "../text/lines.js";
import { escapeRegExp } from "../text/regexp.js";
import { mayHoldWord } from "./content.js";
import { isToolFolder } from "./ignore-scope.js";
import { MAX_RANKED_FILE_BYTES } from "./limits.js";
import { positionOf, type Listing, type SkippedPath, type SkipReason } from "./listing.js";
import { fileNameOf, isInScope } from "./paths.js";
import { isSecretPath } from "./secret-paths.js";
import type { Workspace } from "./workspace.js";

/** A `FileSet` is one. Its `skipped` adds the files that were listed and not indexed. */
export interface Coverage {
  readonly workspace: Workspace;
  readonly listing: Listing;
  readonly skipped?: readonly SkippedPath[];
}

export interface Question {
  /** The files or folders asked about. Without any, the question covers the root. */
  readonly scopes?: readonly string[];
  /** Whether a file at this path could be part of the answer. */
  readonly concerns?: (path: string) => boolean;
  /** Text that a file must hold to matter. Where it may, the record looks, and drops the paths that lack it. */
  readonly text?: string;
  /** The same for a whole word. */
  readonly name?: string;
  /** The answer found nothing, so that a reader would take it for proof of absence. */
  readonly isEmpty?: boolean;
  /** A file that holds secrets could be part of the answer. Such a file is never looked into. */
  readonly concernsSecrets?: boolean;
  /** The answer is about uncommitted edits. */
  readonly concernsEdits?: boolean;
}

const NOTES = {
  secret: ["withheld file", "may hold secrets: open it yourself"],
  ignored: ["ignored path", "grep it by name, or add it with ! to .mentuignore"],
  "nested-repository": ["nested repository", "pass it as repo", "nested repositories"],
  sparse: ["tracked file", "outside the sparse checkout: widen it with git sparse-checkout add"],
  "absent-submodule": ["submodule", "not checked out: run git submodule update --init"],
  "edited-submodule": ["submodule", "its uncommitted edits are not compared: pass it as repo"],
  symlink: ["symlink", "it leads out of the root: pass its target as repo"],
  unreadable: ["unreadable path", "check its permissions"],
  "too-large": ["file over 4 MiB", "use grep", "files over 4 MiB"],
  minified: ["minified file", "use grep"],
  binary: [
    "source file that is not text",
    "if it is UTF-16, save it with a byte-order mark",
    "source files that are not text",
  ],
} satisfies Partial<Record<SkipReason | "edited-submodule", readonly [one: string, advice: string, many?: string]>>;

export interface Gap {
  readonly reason: keyof typeof NOTES;
  readonly paths: readonly string[];
  /** One sentence that names the first paths and the next step. */
  readonly note: string;
}

/** The folder entries that one question may look through. A path that is not settled by then may hold anything. */
const LOOK_BUDGET = 1_000;
/** Build output repeats the source, and the rest is nobody's source. */
const BY_PRODUCT =
  /^(?:dist|build|out|target|bin|obj|coverage|tmp|temp|logs?|\..*|.*\.(?:log|map|tsbuildinfo|egg-info|py[co]|o|class))$/;

/** Looks into unread paths for a question's text. Each answer is true, false, or undefined for "cannot tell". */
class Probe {
  private budget = LOOK_BUDGET;
  private readonly text: string | undefined;
  private readonly pattern: RegExp;

  constructor(
    private readonly coverage: Coverage,
    private readonly question: Question,
  ) {
    this.text = question.name ?? question.text;
    const source = escapeRegExp(this.text ?? "");
    this.pattern = new RegExp(question.name === undefined ? source : `(?<!\\w)${source}(?!\\w)`);
  }

  readonly concerns = (path: string): boolean => this.question.concerns?.(path) ?? true;

  get hasText(): boolean {
    return this.text !== undefined;
  }

  holds(path: string): boolean | undefined {
    const { workspace, listing } = this.coverage;
    try {
      const stats = statSync(workspace.absolute(path));
      if (stats.isDirectory())
        return this.anyHolds(path, readdirSync(workspace.absolute(path), { withFileTypes: true }));
      if (!this.concerns(path) || isSecretPath(path)) return false;
      if (this.text === undefined) return undefined;
      const listed = listing.files[positionOf(listing.files, path)];
      if (listed && !this.bytesHold(path)) return false;
      if (!listed && stats.size > MAX_RANKED_FILE_BYTES) return undefined;
      return this.pattern.test(workspace.tryReadText(path) ?? "");
    } catch {
      return undefined;
    }
  }

  bytesHold(path: string): boolean {
    const { workspace, listing } = this.coverage;
    const listed = listing.files[positionOf(listing.files, path)];
    return !!listed && this.text !== undefined && mayHoldWord(workspace, listed, this.text);
  }

  /** Git still has the text of the files that a sparse checkout leaves out, unless the clone is partial. */
  inGitIndex(paths: readonly string[]): readonly string[] {
    if (this.text === undefined || this.question.name === undefined) return paths;
    const args = ["grep", "--cached", "--no-recurse-submodules", "--no-full-name", "-lzwF", "-e", this.text];
    const { status, stdout, stderr } = runGit(this.coverage.workspace.root, args);
    const holding = new Set(stdout.toString().split("\0"));
    return (status === 0 || status === 1) && stderr === "" ? paths.filter((path) => holding.has(path)) : paths;
  }

  leadsOutOfRoot(link: string): boolean {
    try {
      this.coverage.workspace.resolve(link);
      return false;
    } catch (error) {
      return error instanceof NavigatorError && error.code === "PATH_OUTSIDE_WORKSPACE";
    }
  }

  private anyHolds(folder: string, entries: readonly Dirent[]): boolean | undefined {
    let verdict: false | undefined = false;
    for (const entry of entries) {
      if (entry.isSymbolicLink() || entry.name === ".git" || isToolFolder(entry.name)) continue;
      if (--this.budget < 0) return undefined;
      const holds = this.holds(`${folder}/${entry.name}`);
      if (holds) return true;
      if (holds === undefined && this.text === undefined) return undefined;
      if (holds === undefined) verdict = undefined;
    }
    return verdict;
  }
}

/** Folders and files alike may be skipped, and only the name tells them apart here. */
const mayBeFolder = (path: string): boolean => !/.\.\w+$/.test(fileNameOf(path));

function couldChangeAnswer({ path, reason }: SkippedPath, question: Question, probe: Probe): boolean {
  const { isEmpty = false, concernsSecrets = false } = question;
  switch (reason) {
    case "secret":
      return concernsSecrets && probe.concerns(path);
    case "ignored": {
      const name = fileNameOf(path);
      if (isToolFolder(name) || BY_PRODUCT.test(name) || (!isEmpty && question.name === undefined)) return false;
      return probe.holds(path) ?? isEmpty;
    }
    case "nested-repository":
      return probe.holds(path) ?? true;
    case "too-large":
    case "minified":
      if (/\.(?:svg|map)$/i.test(path) || !(isEmpty || probe.hasText)) return false;
      return probe.holds(path) ?? (isEmpty && reason === "too-large");
    case "binary":
      return PROGRAM.test(path) && probe.concerns(path) && probe.bytesHold(path);
    case "symlink":
      return isEmpty && (mayBeFolder(path) || probe.concerns(path)) && probe.leadsOutOfRoot(path);
    case "unreadable":
      return mayBeFolder(path) || probe.concerns(path);
    case "sparse":
      return probe.concerns(path);
    default:
      return reason === "absent-submodule";
  }
}

function toGap(reason: Gap["reason"], paths: readonly string[]): Gap {
  const [one, advice, many]: readonly [string, string, string?] = NOTES[reason];
  const list = firstFew(paths.map((path) => clip(path, 80)));
  return { reason, paths, note: `Not read: ${plural(paths.length, one, many)} (${list}); ${advice}.` };
}

/** What was never read and could change the answer to `question`, by reason. Most questions have no gap. */
export function gapsFor(coverage: Coverage, question: Question = {}): Gap[] {
  const scopes = question.scopes?.length ? question.scopes : [""];
  const probe = new Probe(coverage, question);
  const isAsked = (path: string): boolean => scopes.some((scope) => isInScope(path, scope));
  const holdsScope = (path: string): boolean => scopes.some((scope) => isInScope(scope, path));
  const relevant = (coverage.skipped ?? coverage.listing.skipped)
    .map((entry): SkippedPath => {
      const isWithheld = question.concernsSecrets && entry.reason === "ignored" && isSecretPath(entry.path);
      return isWithheld ? { ...entry, reason: "secret" } : entry;
    })
    .filter(({ reason }) => reason in NOTES)
    .filter((entry) => holdsScope(entry.path) || (isAsked(entry.path) && couldChangeAnswer(entry, question, probe)));
  const found = Array.from(
    groupBy(relevant, ({ reason }) => reason as Gap["reason"]),
    ([reason, entries]) => {
      const paths = entries.map(({ path }) => path);
      return { reason, paths: reason === "sparse" ? probe.inGitIndex(paths) : paths };
    },
  );
  if (question.concernsEdits) {
    const paths = editedSubmodules(coverage.workspace.root).filter((path) => isAsked(path) || holdsScope(path));
    found.push({ reason: "edited-submodule", paths });
  }
  return found.filter(({ paths }) => paths.length > 0).map(({ reason, paths }) => toGap(reason, paths));
}

/** The sentences of `gapsFor`, for a reply to carry. */
export const unreadNotes = (coverage: Coverage, question?: Question): string[] =>
  gapsFor(coverage, question).map(({ note }) => note);
