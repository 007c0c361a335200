// How many of the project's own source files speak a file's name, which tells a central file from a minor one.
import { nameTermOf } from "../index/file-names.js";
import type { Snapshot } from "../index/snapshot.js";
import { statisticsOf } from "./statistics.js";

/** More than this say no more, and would take long to count. */
const MOST_MENTIONS = 100;

/** By slot; NaN until counted. The same large files come up for query after query. */
const counted = new WeakMap<Snapshot, Float64Array>();

function count(snapshot: Snapshot, slot: number): number {
  const { isPrimary, primaryCount } = statisticsOf(snapshot);
  const limit = Math.min(primaryCount, MOST_MENTIONS);
  const entries = snapshot.lookUp(nameTermOf(snapshot.files[slot]!.path));
  const files = snapshot.countFiles(entries, limit, (other) => other !== slot && isPrimary[other] === 1);
  return files === 0 ? 0 : Math.log1p(files) / Math.log1p(limit);
}

/** From 0 to 1. */
export function mentionsOf(snapshot: Snapshot, slot: number): number {
  let known = counted.get(snapshot);
  if (!known) counted.set(snapshot, (known = new Float64Array(snapshot.files.length).fill(NaN)));
  if (Number.isNaN(known[slot])) known[slot] = count(snapshot, slot);
  return known[slot]!;
}
