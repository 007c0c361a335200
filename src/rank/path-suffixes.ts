// Finds the files that a path from another machine may mean.
import { groupBy } from "../collections.js";
import type { SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";

export interface SuffixMatch {
  readonly slot: number;
  /** How many segments the two paths share at their ends, the file's name among them. */
  readonly shared: number;
  /** Whether one path is all of the other's end. */
  readonly isWhole: boolean;
  /** False for `a.js` and `a.ts`, of which one may be built from the other. */
  readonly hasSameExtension: boolean;
}

const byStem = new WeakMap<Snapshot, Map<string, number[]>>();
const knownSegments = new WeakMap<SegmentFile, string[]>();

function stemOf(path: string): string {
  const start = path.lastIndexOf("/") + 1;
  const dot = path.lastIndexOf(".");
  return path.slice(start, dot > start ? dot : undefined).toLowerCase();
}

/** An installed package's folder loses its version. */
const segmentsOf = (path: string): string[] =>
  path
    .normalize()
    .toLowerCase()
    .replace(/(?:@v?|-)\d+\.\d[^/]*(?=\/)/g, "")
    .split("/")
    .filter((segment) => !/^\.*$/.test(segment))
    .reverse();

/** Each file whose name is that of `path` but for its extension and its letter case. */
export function suffixMatches(snapshot: Snapshot, path: string): SuffixMatch[] {
  const { files } = snapshot;
  if (!byStem.has(snapshot))
    byStem.set(
      snapshot,
      groupBy(files.keys(), (slot) => stemOf(files[slot]!.path).normalize()),
    );
  const wanted = segmentsOf(path);
  return (byStem.get(snapshot)!.get(stemOf(path)) ?? []).map((slot) => {
    const file = files[slot]!;
    if (!knownSegments.has(file)) knownSegments.set(file, segmentsOf(file.path));
    const own = knownSegments.get(file)!;
    let shared = 1;
    while (shared < own.length && own[shared] === wanted[shared]) shared++;
    const isWhole = shared === Math.min(own.length, wanted.length);
    return { slot, shared, isWhole, hasSameExtension: own[0] === wanted[0] };
  });
}

/** Those that share the most. */
export function longest<Match extends Pick<SuffixMatch, "shared">>(matches: readonly Match[]): Match[] {
  const most = matches.reduce((best, { shared }) => Math.max(best, shared), 0);
  return matches.filter(({ shared }) => shared === most);
}
