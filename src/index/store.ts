import { setImmediate as nextTurn } from "node:timers/promises";
import { positionOf, sameStamp, type ListedFile, type Listing } from "../workspace/listing.js";
import type { BuiltSegment } from "./batches.js";
import type { RepositoryCache } from "./cache.js";
import { batchBytesFor, costOf } from "./cost.js";
import { Segment, type SegmentFile } from "./segment.js";

/** Edits leave small segments behind. Past this many spare ones, the smallest are indexed again as one. */
const MAX_SPARE_SEGMENTS = 12;
const SEGMENTS_MERGED = 8;
/** A segment whose live files are less than this share of it is indexed again. */
const MIN_LIVE_SHARE = 0.5;

function segmentIn(buffer: ArrayBufferLike | undefined, name: string): Segment | undefined {
  try {
    return buffer && new Segment(buffer, name);
  } catch {
    return undefined;
  }
}

/** The segments of one repository, and which of them speaks for each listed file. */
export class SegmentStore {
  private files: readonly ListedFile[] = [];
  /** For each of `files`, what was indexed under the same stamp. Both are in path order, which spares a map of paths. */
  private entries: (SegmentFile | undefined)[] = [];
  private readonly segments = new Set<Segment>();
  private cached: { name: string; buffer: Promise<ArrayBufferLike | undefined> }[];

  /** The cache is read from now on, while the files are being listed. */
  constructor(private readonly cache: RepositoryCache | undefined) {
    this.cached = cache?.names().map((name) => ({ name, buffer: cache.read(name) })) ?? [];
  }

  /** Moves on to a new listing. The first time, it takes from the cache whatever still describes the files. */
  async follow({ files }: Listing): Promise<void> {
    this.entries = this.entriesAlong(files);
    this.files = files;
    for (const { name, buffer } of this.cached.splice(0)) {
      const segment = segmentIn(await buffer, name);
      if (!segment || !this.take(segment, true)) this.cache?.remove(name);
      await nextTurn();
    }
  }

  /** The files to index: new, changed and unsettled ones, and with them those whose segments are due for merging. */
  plan(): ListedFile[] {
    const { files, entries } = this;
    if (this.isSettled()) return [];
    const due = this.segmentsDueForMerging();
    return files.filter((_, at) => !entries[at]?.isSettled || due.has(entries[at].segment));
  }

  /** Whether nothing need be read again while the stamps stay the same. */
  isSettled(): boolean {
    return this.entries.every((entry) => entry?.isSettled);
  }

  /** Returns how many files the segment holds. */
  add({ buffer, cacheName }: BuiltSegment): number {
    const segment = new Segment(buffer, cacheName);
    this.take(segment, false);
    return segment.paths.length;
  }

  /** What is known of the listed files, in their order. Files that are not yet indexed are left out. */
  entriesFor({ files }: Listing): SegmentFile[] {
    return this.entriesAlong(files).filter((entry) => entry !== undefined);
  }

  /** Drops the segments that speak for no file. */
  prune(): void {
    const used = new Set<Segment | undefined>();
    // Neighbours mostly share their segment.
    let last: Segment | undefined;
    for (const entry of this.entries) if (entry?.segment !== last) used.add((last = entry?.segment));
    const usedNames = new Set([...used].map((segment) => segment?.cacheName));
    for (const segment of this.segments) {
      if (used.has(segment)) continue;
      this.segments.delete(segment);
      if (segment.cacheName && !usedNames.has(segment.cacheName)) this.cache?.remove(segment.cacheName);
    }
  }

  private entriesAlong(files: readonly ListedFile[]): (SegmentFile | undefined)[] {
    if (files === this.files) return this.entries;
    if (this.files.length === 0) return Array<undefined>(files.length).fill(undefined);
    let at = -1;
    return files.map((file) => {
      const old = positionOf(this.files, file.path, at + 1);
      if (old < 0) return undefined;
      return sameStamp(this.files[(at = old)]!, file) ? this.entries[at] : undefined;
    });
  }

  /** Returns whether the segment speaks for some file. One from the cache only fills gaps, with settled files. */
  private take(segment: Segment, isCached: boolean): boolean {
    const { files, entries } = this;
    let at = -1;
    let isUseful = false;
    for (let number = 0; number < segment.paths.length; number++) {
      const file = files[(at = positionOf(files, segment.paths[number]!, at + 1))];
      const entry = file && segment.entryFor(number, file);
      if (!entry || (isCached && (entries[at] || !entry.isSettled))) continue;
      entries[at] = entry;
      isUseful = true;
    }
    if (isUseful) this.segments.add(segment);
    return isUseful;
  }

  private segmentsDueForMerging(): Set<Segment> {
    const liveCosts = new Map<Segment, number>();
    for (const entry of this.entries)
      if (entry?.isSettled) liveCosts.set(entry.segment, (liveCosts.get(entry.segment) ?? 0) + costOf(entry.size));
    const smallestFirst = [...liveCosts].sort(([, a], [, b]) => a - b);
    const total = smallestFirst.reduce((sum, [, cost]) => sum + cost, 0);
    const hasTooMany = smallestFirst.length > total / batchBytesFor(total) + MAX_SPARE_SEGMENTS;
    const due = smallestFirst.filter(
      ([segment, cost], at) => (hasTooMany && at < SEGMENTS_MERGED) || cost < segment.cost * MIN_LIVE_SHARE,
    );
    return new Set(due.map(([segment]) => segment));
  }
}
