// The three signs that search is failing its users quietly.
import { existsSync, readFileSync, statSync } from "node:fs";
import { groupBy, rounded, tally } from "../collections.js";
import { messageOf } from "../errors.js";
import { asFields, asList, asText } from "../text/values.js";
import type { LogEntry } from "./entry.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const CROSS_LINGUAL_DAYS = 30;
const UNREAD_DAYS = 90;
const UNREAD_SESSIONS = 10;

/** Null where there is nothing to divide by: no data is not a rate of zero. */
export const shareOf = (part: number, whole: number): number | null => (whole === 0 ? null : rounded(part / whole));

export const countSessions = (entries: readonly LogEntry[]): number => new Set(entries.map((e) => e.session)).size;

export interface Read {
  readonly session: string;
  readonly path: string;
  /** The file's rank in the session's latest search that showed it. */
  readonly rank: number | undefined;
  /** A search had ranked it below `k`, and none had shown it. */
  readonly wasCut: boolean;
}

/** Each read, with what its session had been shown before it. */
export function followReads(entries: readonly LogEntry[]): Read[] {
  return [...groupBy(entries, (entry) => `${entry.session}\0${entry.root}`).values()].flatMap((calls) => {
    const ranks = new Map<string, number>();
    const cut = new Set<string>();
    return calls.flatMap(({ session, hits, reads, cut_paths = [], filtered_out_later_opened: opened }) => {
      for (const path of cut_paths) cut.add(path);
      // Backwards, so that a file with several hits keeps its best rank.
      for (const hit of hits.toReversed()) ranks.set(hit.path, hit.rank);
      return [...new Set([...reads, ...opened])].map((path) => {
        const rank = ranks.get(path);
        return { session, path, rank, wasCut: rank === undefined && (cut.has(path) || opened.includes(path)) };
      });
    });
  });
}

export function filterRecall(entries: readonly LogEntry[], reads: readonly Read[]) {
  const sessions = countSessions(entries.filter((entry) => entry.op === "locate"));
  const missed = reads.filter((read) => read.wasCut);
  const sessionsThatReadACutFile = new Set(missed.map((read) => read.session)).size;
  const paths = tally(missed.map((read) => read.path)).slice(0, 10);
  return { sessions, sessionsThatReadACutFile, share: shareOf(sessionsThatReadACutFile, sessions), paths };
}

export function crossLingual(entries: readonly LogEntry[], now: number) {
  const isKnown = (language: string | null | undefined): boolean => language === "en" || language === "es";
  const queries = entries.filter(
    ({ ts, lang_detected, hits }) =>
      now - Date.parse(ts) <= CROSS_LINGUAL_DAYS * DAY_MS && isKnown(lang_detected) && isKnown(hits[0]?.lang),
  );
  const inOtherLanguage = queries.filter((query) => query.hits[0]?.lang !== query.lang_detected).length;
  return {
    windowDays: CROSS_LINGUAL_DAYS,
    queries: queries.length,
    inOtherLanguage,
    share: shareOf(inOtherLanguage, queries.length),
  };
}

function readMeter(file: string): { listed: readonly unknown[]; problem?: string } {
  if (!existsSync(file)) return { listed: [] };
  try {
    if (!statSync(file).isFile()) throw new Error("it is not a file");
    const { artifacts } = asFields(JSON.parse(readFileSync(file, "utf8").trim()));
    if (!Array.isArray(artifacts)) throw new Error('it has no "artifacts" list');
    return { listed: asList(artifacts) };
  } catch (error) {
    return { listed: [], problem: `Cannot use ${file}: ${messageOf(error)}. See telemetry/README.md for its shape.` };
  }
}

export function readBackMeter(entries: readonly LogEntry[], file: string, now: number) {
  const { listed, problem } = readMeter(file);
  const artifacts = listed.map(asFields).flatMap(({ path, promoted_at }) => {
    const promoted = Date.parse(asText(promoted_at) ?? "");
    if (typeof path !== "string" || Number.isNaN(promoted)) return [];
    const since = entries.filter((entry) => Date.parse(entry.ts) >= promoted);
    const reads = since.filter((entry) => entry.reads.includes(path)).length;
    const days = Math.max(0, Math.floor((now - promoted) / DAY_MS));
    const sessions = countSessions(since);
    const flagged = reads === 0 && days >= UNREAD_DAYS && sessions >= UNREAD_SESSIONS;
    return [{ path, promotedAt: asText(promoted_at), reads, days, sessions, flagged }];
  });
  const invalid = listed.length - artifacts.length;
  const skipped = invalid > 0 ? `Skipped ${invalid} of the meter's entries: each needs a path and a date.` : undefined;
  return { file, artifacts, problem: problem ?? skipped };
}
