// Which files history ties to the changed ones.
import { groupBy, tally } from "../../collections.js";
import type { FileChange } from "../../git/changes.js";
import { isTestCode } from "../../index/file-roles.js";
import { compareText } from "../../text/order.js";

/** A larger commit is a sweep, such as a reformatting, and ties nothing together. */
const MAX_COMMIT_FILES = 30;
const USUAL = { together: 3, share: 0.5 };

export interface CoChange {
  readonly path: string;
  /** The changed file that it goes with. */
  readonly with: string;
  /** It was in `together` of the `of` recent commits that changed that file. */
  readonly together: number;
  readonly of: number;
}

export function findCoChanges(history: readonly (readonly string[])[], changes: readonly FileChange[]): CoChange[] {
  const newNames = new Map(changes.map(({ path, from }) => [from ?? path, path]));
  const touches = history
    .filter((commit) => commit.length <= MAX_COMMIT_FILES)
    .flatMap((commit) => commit.filter((path) => newNames.has(path)).map((path) => ({ path, commit })));
  return [...groupBy(touches, ({ path }) => path)].flatMap(([changed, commits]) =>
    tally(commits.flatMap(({ commit }) => commit))
      // Two tests change together when something that both use does, so one says nothing of the other.
      .filter(({ name }) => !newNames.has(name) && !(isTestCode(changed) && isTestCode(name)))
      .map(({ name, count }) => ({
        path: name,
        with: newNames.get(changed) ?? changed,
        together: count,
        of: commits.length,
      })),
  );
}

/** The files that nearly always come along, each once, the most regular first. */
export function usualCompanions(coChanges: readonly CoChange[]): CoChange[] {
  const usual = coChanges
    .filter(({ together, of }) => together >= USUAL.together && together / of >= USUAL.share)
    .sort((a, b) => b.together / b.of - a.together / a.of || compareText(a.path, b.path));
  return [...groupBy(usual, ({ path }) => path).values()].flatMap((group) => group.slice(0, 1));
}
