import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseLog } from "../../src/telemetry/parse.js";
import { buildReport } from "../../src/telemetry/report.js";
import { runCli } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const now = Date.parse("2025-06-01T00:00:00Z");
const daysAgo = (days) => new Date(now - days * 86_400_000).toISOString();
const line = (fields) => JSON.stringify({ ts: daysAgo(1), session: "s", op: "locate", ...fields });
const hit = (path, rank, lang = "en") => ({ path, rank, retriever: "bm25", lang });
const read = (session, path, fields) => line({ session, op: "read_range", reads: [path], ...fields });

function reportOn(lines, meter = { artifacts: [] }) {
  const folder = makeFolder({ "log.jsonl": lines.join("\n"), "meter.json": JSON.stringify(meter) });
  return buildReport({ log: folder, meter: join(folder, "meter.json"), now });
}

it("ties each read to the searches of its own session", () => {
  const report = reportOn([
    line({ session: "a", hits: [hit("x", 1), hit("y", 2), hit("x", 3)], cut_paths: ["z"] }),
    line({ session: "b", hits: [hit("y", 1)] }),
    read("a", "x"),
    read("a", "z"),
    read("b", "z"),
  ]);
  expect(Object.keys(report).slice(0, 4)).toEqual(["coverage", "filterRecall", "crossLingual", "readBackMeter"]);
  expect(report.filterRecall).toMatchObject({ sessions: 2, sessionsThatReadACutFile: 1, share: 0.5 });
  expect(report.readRanks).toMatchObject({ reads: 3, notFromAHit: 2 });
  expect(report.readRanks.byRank[0]).toEqual({ name: "1", count: 1 });
});

it("reads records that have only the original fields", () => {
  const report = reportOn([
    line({}),
    line({ op: "read-range", reads: [{ path: "z" }], filtered_out_later_opened: ["z"] }),
  ]);
  expect(report.filterRecall.share).toBe(1);
  expect(report.latency).toEqual([]);
  expect(report.bytes.share).toBeNull();
});

it("counts cross-lingual top hits over the last 30 days only", () => {
  const asked = (days, lang) => line({ ts: daysAgo(days), lang_detected: "es", hits: [hit("x", 1, lang)] });
  const { crossLingual } = reportOn([asked(2, "en"), asked(3, "es"), asked(4, null), asked(31, "en")]);
  expect(crossLingual).toMatchObject({ queries: 2, inOtherLanguage: 1 });
});

it("flags a document only after 90 days and 10 sessions with no read", () => {
  const sessions = Array.from({ length: 10 }, (_, at) => read(`s${at}`, "used.md", { ts: daysAgo(at ? 5 : 95) }));
  const ages = { "used.md": 100, "unread.md": 100, "few-sessions.md": 91, "new.md": 20 };
  const artifacts = Object.entries(ages).map(([path, days]) => ({ path, promoted_at: daysAgo(days) }));
  const { readBackMeter } = reportOn(sessions, {
    schema_version: 1,
    artifacts: [...artifacts, { path: "no-date.md" }],
  });
  expect(readBackMeter.artifacts.filter((each) => each.flagged).map((each) => each.path)).toEqual(["unread.md"]);
  expect(readBackMeter.problem).toContain("Skipped 1");
});

it("gives latency percentiles and the share of bytes", () => {
  const report = reportOn(
    [10, 20, 30, 400].map((ms) => line({ duration_ms: ms, reply_bytes: 50, pointed_bytes: 1000 })),
  );
  expect(report.latency).toEqual([{ op: "locate", calls: 4, p50Ms: 20, p95Ms: 400 }]);
  expect(report.bytes).toMatchObject({ returned: 200, pointedAt: 4000, share: 0.05 });
});

it("keeps every whole record and counts every torn one", () => {
  const row = fc.record({
    session: fc.string(),
    junk: fc.jsonValue(),
    cut: fc.option(fc.integer({ min: 1, max: 30 })),
  });
  const property = fc.property(fc.array(row), fc.constantFrom("\n", "\r\n"), (rows, lineEnd) => {
    const text = rows.map(({ session, junk, cut }) =>
      line({ session, hits: junk, reads: junk, k: junk }).slice(0, cut ?? undefined),
    );
    const { entries, skippedLines } = parseLog([text.join(lineEnd)]);
    const whole = rows.filter(({ cut }) => cut === null);
    expect(entries.map((entry) => entry.session)).toEqual(whole.map((each) => each.session));
    expect(skippedLines).toBe(rows.length - whole.length);
  });
  fc.assert(property, { seed: 6 });
});

it("draws bars on a terminal, and explains an empty or missing log", () => {
  const folder = makeFolder({ "log.jsonl": `${line({ duration_ms: 3 })}\n{"ts` });
  expect(runCli(folder, ["report", "--human", "--log", "log.jsonl"]).stdout).toMatch(
    /^Coverage[^]*█[^]*Skipped 1 line/,
  );
  expect(runCli(folder, ["report", "--human"]).stdout).toContain("No calls are logged yet");
  expect(runCli(folder, ["report", "--log", "absent"]).status).toBe(1);
});
