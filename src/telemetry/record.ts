// `recordCall` turns a `Call` into a `LogEntry` and appends it to the local log. `parse.ts` reads entries back, and
// `report.ts` and `monitors.ts` sum them up.
import type * as Crypto from "node:crypto";
import { closeSync, constants, fstatSync, mkdirSync, openSync, readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { sum } from "../collections.js";
import { asFields, asList, asNumber, asText, asTexts } from "../text/values.js";
import { wouldLieWithin } from "../workspace/containment.js";
import type { LogEntry } from "./entry.js";
import { isTelemetryOn, telemetryFolder } from "./location.js";

export interface Call {
  /** The capability, or else the operation's name. */
  readonly op: string;
  readonly root: string;
  readonly input: object;
  /** The full result. */
  readonly result: object;
  readonly durationMs: number;
  readonly replyBytes?: number;
  readonly frontEnd: string;
}

const MAX_HITS = 40;
const MAX_CUT_PATHS = 40;
const MAX_REMEMBERED_CUTS = 10_000;

const PROCESS_SESSION = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;

/** Files that this process's searches cut and never showed, as `root\0path`. */
const cutFiles = new Set<string>();

function hashOf(query: string): string {
  // An import of node:crypto also sets up Web Crypto, which takes longer than the rest of this file.
  const { createHash } = createRequire(import.meta.url)("node:crypto") as typeof Crypto;
  return createHash("sha256").update(query).digest("hex").slice(0, 16);
}

function toEntry({ root, durationMs, replyBytes, frontEnd, ...call }: Call): LogEntry {
  const input = asFields(call.input);
  const result = asFields(call.result);
  // A routed question counts as the capability that answered it.
  const op = asText(result.capability) ?? call.op.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
  const diagnostics = asFields(result.diagnostics);
  const query = asText(input.query ?? input.question ?? input.symbol);
  const hits = asList(result.hits).slice(0, MAX_HITS).map(asFields);
  const sizes = new Map(hits.map((hit) => [hit.path, asNumber(hit.fileBytes) ?? 0]));
  const cutPaths = asTexts(diagnostics.cutPaths).slice(0, MAX_CUT_PATHS);
  const reads = op === "read_range" ? asTexts([result.path]) : [];
  return {
    ts: new Date().toISOString(),
    session: process.env.MENTU_NAV_SESSION?.slice(0, 100) || PROCESS_SESSION,
    op,
    query_hash: query === undefined ? null : hashOf(query),
    lang_detected: asText(diagnostics.queryLanguage) ?? null,
    k: asNumber(input.k ?? input.limit) ?? null,
    hits: hits.map((hit, at) => ({
      path: asText(hit.path) ?? "",
      rank: at + 1,
      retriever: asText(hit.retriever) ?? null,
      lang: asText(hit.lang) ?? null,
    })),
    reads,
    expansions: asNumber(input.widen) ?? 0,
    filtered_out_later_opened: reads.filter((path) => cutFiles.has(`${root}\0${path}`)),
    corpus_class_counts: asFields(diagnostics.fileKinds) as Record<string, number>,
    root,
    door: frontEnd,
    duration_ms: Math.round(durationMs * 10) / 10,
    reply_bytes: replyBytes,
    pointed_bytes: sum([...sizes.values()]) || undefined,
    cut_paths: cutPaths.length > 0 ? cutPaths : undefined,
  };
}

function rememberCuts(root: string, entry: LogEntry): void {
  if (cutFiles.size > MAX_REMEMBERED_CUTS) cutFiles.clear();
  for (const path of entry.cut_paths ?? []) cutFiles.add(`${root}\0${path}`);
  for (const { path } of entry.hits) cutFiles.delete(`${root}\0${path}`);
}

/** One write in append mode, so lines from many processes never interleave. */
function appendLine(file: string, line: string): void {
  const { O_RDWR, O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK } = constants;
  const descriptor = openSync(file, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0o600);
  try {
    const { size } = fstatSync(descriptor);
    const lastByte = Buffer.from("\n");
    if (size > 0) readSync(descriptor, lastByte, 0, 1, size - 1);
    // A line torn by a crash must not swallow this one.
    writeSync(descriptor, `${lastByte.toString() === "\n" ? "" : "\n"}${line}\n`);
  } finally {
    closeSync(descriptor);
  }
}

/** Appends one line to this month's log. It never throws, and never holds a query's text. */
export function recordCall(call: Call): void {
  try {
    const folder = telemetryFolder();
    if (!isTelemetryOn() || wouldLieWithin(call.root, folder)) return;
    const entry = toEntry(call);
    rememberCuts(call.root, entry);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    appendLine(join(folder, `${entry.ts.slice(0, 7)}.jsonl`), JSON.stringify(entry));
  } catch {
    // A full disk or a read-only home folder must not fail the call that was being logged.
  }
}
