// Filters are switched off, so git compares a filtered file's bytes on disk with its cleaned blob, and they always differ.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { FileChange } from "./changes.js";
import { withoutFilters } from "./filters.js";
import { gitText } from "./run.js";

const INDEX_ENTRY = /\d+ (\w+) \d\t([^\0]+)\0[^]*?size: (\d+)[^\n]*\n/g;

/**
 * Sets aside the modified files that a filter may show to be clean: those that are staged as they are in the base, and
 * have the size that git last saw. Any other has changed, whatever the filter does.
 */
export function withoutFilteredFiles(
  root: string,
  changes: readonly FileChange[],
): { changes: readonly FileChange[]; filtered: readonly FileChange[] } {
  const modified = changes.filter(({ status, onDisk }) => status === "modified" && onDisk);
  const settings = modified.length > 0 ? withoutFilters(root) : [];
  if (settings.length === 0) return { changes, filtered: [] };
  const input = modified.map(({ path }) => `${path}\0`).join("");
  const attributes = gitText(root, ["check-attr", "-z", "--stdin", "filter"], { input })?.split("\0") ?? [];
  const suspects = modified.filter((_, at) => settings.includes(`filter.${attributes[3 * at + 2]}.clean=`));
  const listed = suspects.length > 0 ? (gitText(root, ["ls-files", "--stage", "--debug", "-z"]) ?? "") : "";
  const staged = new Map(Array.from(listed.matchAll(INDEX_ENTRY), ([, blob, path, size]) => [path, { blob, size }]));
  const filtered = new Set(
    suspects.filter(({ path, blobBefore }) => {
      const { blob, size } = staged.get(path) ?? {};
      // Git records a size of zero for a file that it could not yet trust.
      const sizes = ["0", String(statSync(join(root, path), { throwIfNoEntry: false })?.size)];
      return blob === blobBefore && sizes.includes(size ?? "");
    }),
  );
  return { changes: changes.filter((change) => !filtered.has(change)), filtered: [...filtered] };
}
