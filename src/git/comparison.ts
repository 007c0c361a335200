// Turns what a user asked to compare into object ids. Only those ids ever reach a diff.
import { NavigatorError } from "../errors.js";
import { gitText, requireGitText } from "./run.js";

export interface ComparisonRequest {
  /** A ref, or a whole range such as `main..topic`. */
  readonly base?: string;
  readonly head?: string;
  readonly staged?: boolean;
  readonly worktree?: boolean;
}

export interface Comparison {
  readonly kind: "range" | "staged" | "worktree";
  /** A commit, or the empty tree when there is none before. */
  readonly base: string;
  readonly baseIsCommit: boolean;
  /** The newest commit on the changed side; undefined before the first commit. */
  readonly head: string | undefined;
  readonly headIsCheckedOut: boolean;
  readonly isShallow: boolean;
  readonly note?: string;
}

const DEEPEN = 'This clone is shallow: run "git fetch --deepen=50" to get more history.';

const invalid = (message: string): NavigatorError => new NavigatorError("INVALID_INPUT", message);
const unavailable = (message: string): NavigatorError => new NavigatorError("GIT_UNAVAILABLE", message);

function findCommit(root: string, ref: string): string | undefined {
  if (/^-|\p{Cc}/u.test(ref)) {
    throw invalid(
      `"${ref}" is not a ref: it starts with "-" or holds a control character. Give a branch, tag or commit.`,
    );
  }
  const verify = (name: string): string | undefined =>
    gitText(root, ["rev-parse", "--verify", "--quiet", name])?.trim();
  // All that follows ":/" is text to find in a commit's message, so it can take no suffix.
  const id = verify(ref.startsWith(":/") ? ref : `${ref}^{commit}`);
  return id && /^[0-9a-f]+$/.test(id) ? id : undefined;
}

function splitRange({ base, head }: ComparisonRequest): { base?: string; head?: string } {
  const ends = base?.split(/\.{2,3}/) ?? [];
  if (ends.length !== 2) return { base, head };
  if (head !== undefined) throw invalid("base is a range, which already names the head. Leave head out.");
  return { base: ends[0] || "HEAD", head: ends[1] || undefined };
}

/** A bare repository has no files of its own, and `core.worktree` can put them anywhere on the disk. */
function readLayout(root: string): { isShallow: boolean; isInWorkTree: boolean } {
  const answers = requireGitText(root, ["rev-parse", "--is-shallow-repository", "--is-inside-work-tree"]).split("\n");
  return { isShallow: answers[0] === "true", isInWorkTree: answers[1] === "true" };
}

/** What the base gained since the two parted is not this change's doing. */
function startOf(
  root: string,
  base: string,
  head: string,
  { kind, isShallow }: Pick<Comparison, "kind" | "isShallow">,
): Pick<Comparison, "base" | "note"> {
  const fork = gitText(root, ["merge-base", base, head])?.trim();
  if (!fork) {
    const note = "No commit was found that the two share, so what only the base has counts as changed too.";
    return { base, note: isShallow ? `${note} ${DEEPEN}` : note };
  }
  if (fork === base || (fork === head && kind === "range")) return { base };
  return { base: fork, note: "The base has moved on, so the comparison starts where the two parted." };
}

export function resolveComparison(root: string, request: ComparisonRequest): Comparison {
  if (request.staged && request.worktree) throw invalid("Choose staged or worktree. worktree includes what is staged.");
  const kind = request.staged ? "staged" : request.worktree ? "worktree" : "range";
  const refs = splitRange(request);
  if (kind !== "range" && refs.head !== undefined) throw invalid(`${kind} takes the place of head. Leave head out.`);
  const { isShallow, isInWorkTree } = readLayout(root);
  if (kind !== "range" && !isInWorkTree) {
    throw unavailable(
      `${root} is not in its repository's work tree. Name the work tree with repo, or compare commits.`,
    );
  }
  const commitOf = (ref: string): string => {
    const id = findCommit(root, ref);
    if (id) return id;
    throw invalid(`No commit "${ref}". ${isShallow ? DEEPEN : 'See "git branch --all" or "git log" for the names.'}`);
  };

  const checkedOut = findCommit(root, "HEAD");
  if (!checkedOut && kind === "range" && refs.head === undefined) {
    throw unavailable("This repository has no commits yet. Use staged or worktree to see its first files.");
  }
  const head = refs.head === undefined ? checkedOut : commitOf(refs.head);
  const common = { kind, head, headIsCheckedOut: head === checkedOut, isShallow } as const;
  const previous = kind === "range" ? findCommit(root, `${head}~1`) : head;
  const base =
    refs.base === undefined || (refs.base === "HEAD~1" && common.headIsCheckedOut && kind === "range")
      ? previous
      : commitOf(refs.base);
  if (base) {
    const start = head && base !== previous ? startOf(root, base, head, common) : { base };
    return { ...common, ...start, baseIsCommit: true };
  }
  if (isShallow) throw unavailable(`The commit before this one is missing. ${DEEPEN}`);
  const emptyTree = requireGitText(root, ["hash-object", "-t", "tree", "--stdin"], { input: "" }).trim();
  const note = "There is no earlier commit, so every file counts as added.";
  return { ...common, base: emptyTree, baseIsCommit: false, note };
}
