import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeEach, expect, it, vi } from "vitest";
import { fromJSONSchema } from "zod";
import { telemetryFolder } from "../../src/telemetry/location.js";
import { readLog } from "../../src/telemetry/parse.js";
import { recordCall } from "../../src/telemetry/record.js";
import { runCli } from "../support/front-ends.js";
import { makeFolder, PROJECT, writeFiles } from "../support/repository.js";

const recordSchema = fromJSONSchema(JSON.parse(readFileSync(join(PROJECT, "telemetry/record.schema.json"), "utf8")));

let root;
beforeEach(() => {
  root = makeFolder();
  vi.unstubAllEnvs();
  vi.stubEnv("MENTU_NAV_HOME", makeFolder());
});

const record = (op, input, result) =>
  recordCall({ op, root, input, result, durationMs: 4.26, replyBytes: 300, frontEnd: "cli" });
const search = () =>
  record(
    "locate",
    { query: "why was the payout held", k: 8 },
    {
      hits: [1, 9].map((line) => ({ path: "a.md", line, retriever: "bm25", lang: "en", fileBytes: 900 })),
      diagnostics: { queryLanguage: "en", cutPaths: ["b.md"], fileKinds: { docs: 2 } },
    },
  );
const logFile = () => join(telemetryFolder(), readdirSync(telemetryFolder())[0]);

it("writes a record that fits the schema and holds only a hash of the query", () => {
  search();
  const text = readFileSync(logFile(), "utf8");
  expect(text).not.toContain("payout");
  expect(logFile()).toMatch(/\.mentu.pd1.telemetry.\d{4}-\d\d\.jsonl$/);
  expect(recordSchema.parse(JSON.parse(text))).toMatchObject({
    query_hash: createHash("sha256").update("why was the payout held").digest("hex").slice(0, 16),
    hits: [{ rank: 1 }, { rank: 2 }],
    pointed_bytes: 900,
  });
});

it("marks the read of a file that a search had cut", () => {
  search();
  record("read_range", { widen: 2 }, { path: "b.md" });
  expect(readLog(logFile()).entries[1]).toMatchObject({
    reads: ["b.md"],
    expansions: 2,
    filtered_out_later_opened: ["b.md"],
  });
});

it("writes nothing when it is off, or when the log would lie in the repository", () => {
  vi.stubEnv("MENTU_NAV_TELEMETRY", "off");
  search();
  expect(readdirSync(process.env.MENTU_NAV_HOME)).toEqual([]);
  vi.stubEnv("MENTU_NAV_TELEMETRY", "");
  symlinkSync(root, join(process.env.MENTU_NAV_HOME, ".mentu"));
  search();
  expect(readdirSync(root)).toEqual([]);
});

it("does not fail a call when the log cannot be written", () => {
  vi.stubEnv("MENTU_NAV_HOME", makeFolder({ ".mentu": "a file" }));
  expect(search).not.toThrow();
});

it("starts a new line after a torn one", () => {
  search();
  appendFileSync(logFile(), '{"ts":"20');
  search();
  expect(readLog(logFile())).toMatchObject({ entries: [{}, {}], skippedLines: 1 });
});

it("keeps lines whole when several processes write at once", async () => {
  const script = `import { recordCall } from "./src/telemetry/record.ts";
    const hits = Array.from({ length: 40 }, (_, at) => ({ path: "folder/".repeat(30) + at }));
    for (let n = 0; n < 200; n++) recordCall({ op: "locate", root: process.argv[1], input: {}, result: { hits }, durationMs: 1, frontEnd: "cli" });`;
  const env = { ...process.env, MENTU_NAV_SESSION: "shared" };
  const args = ["--import", "tsx", "--input-type=module", "-e", script, root];
  await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, args, { cwd: PROJECT, env })));
  const { entries, skippedLines } = readLog(telemetryFolder());
  expect([entries.length, skippedLines]).toEqual([800, 0]);
  expect(new Set(entries.map((entry) => entry.session))).toEqual(new Set(["shared"]));
});

it("ships a sample log that fits the schema and gives each part of a report something to show", () => {
  const log = join(PROJECT, "telemetry/sample.jsonl");
  const records = readFileSync(log, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => recordSchema.parse(JSON.parse(line)));
  const { stdout } = runCli(root, [
    "report",
    "--human",
    "--log",
    log,
    "--meter",
    join(PROJECT, "telemetry/meter.json"),
  ]);
  expect(stdout).toContain(`${records.length} calls in 4 sessions`);
  expect(stdout).toMatch(/1 of 4 sessions read a file that locate had cut[^]*webhook-backlog.md +1 read/);
});

it("logs each CLI call once, under the session that is named", () => {
  writeFiles(root, { "a.py": "def payout(): pass\n" });
  const calls = [["payout"], ["find-symbol", "payout"], ["symbol: payout"], ["status"]];
  for (const args of calls) runCli(root, args, { MENTU_NAV_SESSION: "shell-1" });
  const { entries } = readLog(logFile());
  expect(entries.map(({ session, op }) => `${session} ${op}`)).toEqual([
    "shell-1 locate",
    "shell-1 find_symbol",
    "shell-1 symbol",
  ]);
  expect(readFileSync(logFile(), "utf8")).not.toContain("payout");
});
