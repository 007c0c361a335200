// The files whose path a query gives, whole or by its end.
import { standsForFolder } from "../index/file-names.js";
import type { Snapshot } from "../index/snapshot.js";
import { fold } from "../text/words.js";
import type { Evidence } from "./evidence.js";
import type { Query } from "../query/query.js";

const asPathEnd = (token: string): string =>
  `/${fold(token)
    .replaceAll("\\", "/")
    .replace(/^\.?\/|:[\d:-]+$/g, "")}`;

/** Their positions, in order; undefined for a query with nothing like a path. */
export function pathMatches(
  { files }: Snapshot,
  { title: { literals } }: Query,
  evidence: Evidence,
): number[] | undefined {
  const ends = literals.filter((token) => /[./\\]/.test(token)).map(asPathEnd);
  if (ends.length === 0) return undefined;
  // `index.ts` is indexed under its folder's name, so no word of the query need lead to it.
  const slots = ends.some(standsForFolder)
    ? [...files.keys()]
    : [...evidence.slots].filter((slot) => evidence.files["file-name"][slot]! > 0);
  return slots.filter((slot) => {
    const path = `/${fold(files[slot]!.path)}`;
    const bare = path.replace(/\.\w+$/, "");
    return ends.some((end) => path.endsWith(end) || (end.lastIndexOf("/") > 0 && bare.endsWith(end)));
  });
}
