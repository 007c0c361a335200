import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { groupBy, sum, tally } from "../collections.js";
import { NavigatorError } from "../errors.js";
import { compareText } from "../text/order.js";
import type { LogEntry } from "./entry.js";
import { defaultMeterFile, isTelemetryOn, telemetryFolder } from "./location.js";
import {
  countSessions,
  crossLingual,
  filterRecall,
  followReads,
  readBackMeter,
  shareOf,
  type Read,
} from "./monitors.js";
import { parseLog, readLog } from "./parse.js";

const RANK_BUCKETS = [
  { name: "1", upTo: 1 },
  { name: "2", upTo: 2 },
  { name: "3", upTo: 3 },
  { name: "4-8", upTo: 8 },
  { name: "9+", upTo: Infinity },
];

/** A percentile is taken by the nearest rank, so each figure is the time of a real call. */
const percentile = (sorted: readonly number[], share: number): number =>
  sorted[Math.ceil(sorted.length * share) - 1] ?? 0;

function latency(entries: readonly LogEntry[]) {
  const timed = entries.filter((entry) => entry.duration_ms !== undefined);
  return [...groupBy(timed, (entry) => entry.op)]
    .map(([op, calls]) => {
      const times = calls.map((call) => call.duration_ms ?? 0).sort((a, b) => a - b);
      return { op, calls: calls.length, p50Ms: percentile(times, 0.5), p95Ms: percentile(times, 0.95) };
    })
    .sort((a, b) => b.calls - a.calls || compareText(a.op, b.op));
}

function readRanks(reads: readonly Read[]) {
  const buckets = reads.map(({ rank }) => RANK_BUCKETS.find(({ upTo }) => rank !== undefined && rank <= upTo));
  return {
    reads: reads.length,
    byRank: RANK_BUCKETS.map((bucket) => ({ name: bucket.name, count: buckets.filter((b) => b === bucket).length })),
    notFromAHit: buckets.filter((bucket) => !bucket).length,
  };
}

function bytes(entries: readonly LogEntry[]) {
  const searches = entries.filter((entry) => entry.reply_bytes !== undefined && entry.pointed_bytes);
  const returned = sum(searches.map((entry) => entry.reply_bytes ?? 0));
  const pointedAt = sum(searches.map((entry) => entry.pointed_bytes ?? 0));
  return { searches: searches.length, returned, pointedAt, share: shareOf(returned, pointedAt) };
}

export interface ReportOptions {
  /** A log file or a folder of them. By default, the user's own. */
  readonly log?: string;
  readonly meter?: string;
  readonly now?: number;
}

/** Coverage comes first: it says how much the other figures can be trusted. */
export function buildReport({ log, meter, now = Date.now() }: ReportOptions) {
  if (meter && !existsSync(meter)) {
    throw new NavigatorError("FILE_NOT_FOUND", `No meter file "${meter}". Check the path, or leave it out.`);
  }
  const source = log ? resolve(log) : telemetryFolder();
  const { entries, skippedLines } = log || existsSync(source) ? readLog(source) : parseLog([]);
  const reads = followReads(entries);
  return {
    coverage: {
      source,
      recording: isTelemetryOn(),
      records: entries.length,
      skippedLines,
      sessions: countSessions(entries),
      singleCallSessions: tally(entries.map((entry) => entry.session)).filter(({ count }) => count === 1).length,
      activeDays: new Set(entries.map((entry) => entry.ts.slice(0, 10))).size,
      first: entries[0]?.ts ?? null,
      last: entries.at(-1)?.ts ?? null,
      operations: tally(entries.map((entry) => entry.op)),
    },
    filterRecall: filterRecall(entries, reads),
    crossLingual: crossLingual(entries, now),
    readBackMeter: readBackMeter(entries, meter ? resolve(meter) : defaultMeterFile(), now),
    latency: latency(entries),
    readRanks: readRanks(reads),
    bytes: bytes(entries),
  };
}
