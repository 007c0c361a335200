import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { NavigatorError, systemCodeOf } from "../errors.js";
import { compareText } from "../text/order.js";
import { asFields, asList, asNumber, asText, asTexts, tryParseJson } from "../text/values.js";
import type { LogEntry, LoggedHit } from "./entry.js";

export interface Log {
  /** Oldest first. */
  readonly entries: readonly LogEntry[];
  /** Torn lines, and any others that are not a record. */
  readonly skippedLines: number;
}

/** Other writers of this format log a read as an object with a `path`. */
const pathsOf = (value: unknown): string[] => asTexts(asList(value).map((item) => asFields(item).path ?? item));

function hitsOf(value: unknown): LoggedHit[] {
  return asList(value).flatMap((item, at) => {
    const { path, rank, retriever, lang } = asFields(item);
    if (typeof path !== "string") return [];
    return [{ path, rank: asNumber(rank) ?? at + 1, retriever: asText(retriever) ?? null, lang: asText(lang) ?? null }];
  });
}

function parseEntry(line: string): LogEntry | undefined {
  const fields = asFields(tryParseJson(line));
  const { session, op } = fields;
  const time = Date.parse(asText(fields.ts) ?? "");
  if (Number.isNaN(time) || typeof session !== "string" || typeof op !== "string") return undefined;
  const classCounts = Object.entries(asFields(fields.corpus_class_counts));
  return {
    ts: new Date(time).toISOString(),
    session,
    op: op.replaceAll("-", "_"),
    query_hash: asText(fields.query_hash) ?? null,
    lang_detected: asText(fields.lang_detected) ?? null,
    k: asNumber(fields.k) ?? null,
    hits: hitsOf(fields.hits),
    reads: pathsOf(fields.reads),
    expansions: asNumber(fields.expansions) ?? 0,
    filtered_out_later_opened: pathsOf(fields.filtered_out_later_opened),
    corpus_class_counts: Object.fromEntries(classCounts.map(([name, count]) => [name, asNumber(count) ?? 0])),
    root: asText(fields.root),
    door: asText(fields.door),
    duration_ms: asNumber(fields.duration_ms),
    reply_bytes: asNumber(fields.reply_bytes),
    pointed_bytes: asNumber(fields.pointed_bytes),
    cut_paths: asTexts(fields.cut_paths),
  };
}

/** The records of one or more log files' texts. */
export function parseLog(texts: readonly string[]): Log {
  const lines = texts.flatMap((text) => text.split("\n").map((line) => line.trim())).filter(Boolean);
  const entries = lines.flatMap((line) => parseEntry(line) ?? []).sort((a, b) => compareText(a.ts, b.ts));
  return { entries, skippedLines: lines.length - entries.length };
}

/** Reads one log file, or every `.jsonl` file of a folder. */
export function readLog(place: string): Log {
  try {
    const names = statSync(place).isDirectory() ? readdirSync(place).filter((name) => name.endsWith(".jsonl")) : [""];
    const files = names.map((name) => join(place, name)).filter((file) => statSync(file).isFile());
    return parseLog(files.sort().map((file) => readFileSync(file, "utf8")));
  } catch (error) {
    const code = systemCodeOf(error);
    throw new NavigatorError(
      code === "ENOENT" ? "FILE_NOT_FOUND" : "FILE_UNREADABLE",
      `Cannot read the log at ${place} (${code}). Name a readable .jsonl file, or a folder of them.`,
    );
  }
}
