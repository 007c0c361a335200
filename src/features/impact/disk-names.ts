// The index, the call graph and the reader know a file by the disk's spelling, so git's paths are given that one.
import type { FileChange } from "../../git/changes.js";
import { Checkout, findCheckoutTop } from "../../git/checkout.js";
import { spellingAmong } from "../../git/names.js";
import type { FileSet } from "../../workspace/file-set.js";

export function withDiskNames(
  { workspace, listing }: FileSet,
  changes: readonly FileChange[],
  history: readonly (readonly string[])[],
): { changes: FileChange[]; history: string[][] } {
  const { ignoreCase } = new Checkout(findCheckoutTop(workspace.root) ?? workspace.root);
  const onDisk = spellingAmong(
    listing.files.map(({ path }) => path),
    ignoreCase,
  );
  // A change can be from one spelling to another, or remove one of two. The name that it gave up stays apart.
  const givenUp = new Set(changes.map(({ path, status, from }) => (status === "deleted" ? path : from)));
  const respell = (path: string): string => (givenUp.has(path) ? path : onDisk(path));
  return {
    changes: changes.map((change) => ({ ...change, path: respell(change.path) })),
    history: history.map((commit) => commit.map(respell)),
  };
}
