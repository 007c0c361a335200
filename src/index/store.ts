import { setImmediate as nextTurn } from "node:timers/promises";
import { sameStamp, type ListedFile, type Listing } from "../workspace/listing.js";
import { batchBytesFor, costOf, totalCost, type BuiltSegment } from "./batches.js";
import type { SegmentCache } from "./cache.js";
import { COLUMN } from "./segment-format.js";
import { Segment, type SegmentFile } from "./segment.js";

/** Edits leave small segments behind. Past this many spare ones, the smallest are indexed again as one. */
const MAX_SPARE_SEGMENTS = 12;
const SEGMENTS_MERGED = 8;
/** A segment whose live files are less than this share of it is indexed again. */
const MIN_LIVE_SHARE = 0.5;

const isTrusted = (entry: SegmentFile | undefined, file: ListedFile): entry is SegmentFile =>
  entry !== undefined && sameStamp(entry, file) && entry.read(COLUMN.isSettled) === 1;

function segmentIn(buffer: ArrayBuffer | undefined, name: string): Segment | undefined {
  try {
    return buffer && new Segment(buffer, name);
  } catch {
    return undefined;
  }
}

/** The segments of one repository, and which of them speaks for each path. */
export class SegmentStore {
  private entries = new Map<string, SegmentFile>();
  /** With the cost of all their files, live or not. */
  private readonly segments = new Map<Segment, number>();
  private cached: { name: string; buffer: Promise<ArrayBuffer | undefined> }[];

  /** The cache is read from now on, while the files are being listed. */
  constructor(private readonly cache: SegmentCache | undefined) {
    this.cached = cache?.names().map((name) => ({ name, buffer: cache.read(name) })) ?? [];
  }

  /** Takes from the cache, once, whatever still describes the listed files. */
  async load(listing: Listing): Promise<void> {
    const { cached } = this;
    if (cached.length === 0) return;
    this.cached = [];
    const wanted = new Map(listing.files.map((file) => [file.path, file]));
    for (const { name, buffer } of cached) {
      const segment = segmentIn(await buffer, name);
      let isUseful = false;
      for (const entry of segment?.files ?? []) {
        const file = wanted.get(entry.path);
        if (!file || !isTrusted(entry, file)) continue;
        this.entries.set(entry.path, entry);
        isUseful = wanted.delete(entry.path);
      }
      if (segment && isUseful) this.segments.set(segment, totalCost(segment.files));
      else this.cache?.remove(name);
      await nextTurn();
    }
  }

  /** The files to index: new, changed and unsettled ones, and with them those whose segments have worn out. */
  plan(listing: Listing): ListedFile[] {
    const liveCosts = new Map<Segment, number>();
    const holders = listing.files.map((file) => {
      const entry = this.entries.get(file.path);
      if (!isTrusted(entry, file)) return undefined;
      liveCosts.set(entry.segment, (liveCosts.get(entry.segment) ?? 0) + costOf(file));
      return entry.segment;
    });
    const worn = holders.includes(undefined) ? this.wornSegments(liveCosts) : new Set();
    return listing.files.filter((_, at) => holders[at] === undefined || worn.has(holders[at]));
  }

  add({ buffer, cacheName }: BuiltSegment): Segment {
    const segment = new Segment(buffer, cacheName);
    this.segments.set(segment, totalCost(segment.files));
    for (const entry of segment.files) this.entries.set(entry.path, entry);
    return segment;
  }

  /** What is known of the listed files, in their order. Files that are not yet indexed are left out. */
  entriesFor(listing: Listing): SegmentFile[] {
    const found: SegmentFile[] = [];
    for (const file of listing.files) {
      const entry = this.entries.get(file.path);
      if (entry && sameStamp(entry, file)) found.push(entry);
    }
    return found;
  }

  /** Forgets all but these, and drops the segments that this leaves empty. */
  keepOnly(live: readonly SegmentFile[]): void {
    if (live.length < this.entries.size) this.entries = new Map(live.map((entry) => [entry.path, entry]));
    const used = new Set<Segment>();
    for (const { segment } of live) used.add(segment);
    const usedNames = new Set([...used].map(({ cacheName }) => cacheName));
    for (const segment of this.segments.keys()) {
      if (used.has(segment)) continue;
      this.segments.delete(segment);
      if (segment.cacheName && !usedNames.has(segment.cacheName)) this.cache?.remove(segment.cacheName);
    }
  }

  private wornSegments(liveCosts: ReadonlyMap<Segment, number>): Set<Segment> {
    const smallestFirst = [...liveCosts].sort(([, a], [, b]) => a - b);
    const total = smallestFirst.reduce((sum, [, cost]) => sum + cost, 0);
    const hasTooMany = smallestFirst.length > total / batchBytesFor(total) + MAX_SPARE_SEGMENTS;
    const worn = smallestFirst.filter(
      ([segment, cost], at) =>
        (hasTooMany && at < SEGMENTS_MERGED) || cost < (this.segments.get(segment) ?? 0) * MIN_LIVE_SHARE,
    );
    return new Set(worn.map(([segment]) => segment));
  }
}
