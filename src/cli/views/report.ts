import type { report } from "../../operations/commands/report.js";
import type { ResultOf } from "../../operations/operation.js";
import { plural } from "../../text/lines.js";
import { barChart, section } from "../layout.js";
import { dim, styled, table, warning, wrapped, type Line, type View } from "../screen.js";

type Report = ResultOf<typeof report>;

const percent = (share: number | null): string => (share === null ? "no data" : `${(share * 100).toFixed(1)}%`);

function coverageLines(coverage: Report["coverage"], width: number): Line[] {
  const { records, sessions, activeDays, first, last, skippedLines, singleCallSessions } = coverage;
  const [from, to] = [first?.slice(0, 10), last?.slice(0, 10)];
  const span = from === to ? from : `${plural(activeDays, "day")} from ${from} to ${to}`;
  const warnings = [
    !coverage.recording && "Recording is off. Unset MENTU_NAV_TELEMETRY to turn it on.",
    skippedLines > 0 && `Skipped ${plural(skippedLines, "line")} that did not hold a whole record.`,
    singleCallSessions > sessions / 2 &&
      "Most sessions hold one call, so their reads cannot be tied to a search. Set MENTU_NAV_SESSION to join CLI calls.",
  ];
  return [
    wrapped(
      records > 0
        ? `  ${plural(records, "call")} in ${plural(sessions, "session")}, on ${span}`
        : "  No calls are logged yet. Run a search, then come back.",
    ),
    wrapped(dim(`  ${coverage.source}`)),
    ...barChart(coverage.operations, width),
    ...warnings.flatMap((text) => (text ? [warning(`  ${text}`)] : [])),
  ];
}

function meterLines({ file, artifacts, problem }: Report["readBackMeter"]): Line[] {
  const rows = artifacts.map(({ path, reads, days, sessions, flagged }) => [
    path,
    `${plural(reads, "read")} in ${plural(days, "day")} and ${plural(sessions, "session")}`,
    flagged && styled("red", "never read"),
  ]);
  if (problem) return [...table(rows), warning(`  ${problem}`)];
  return rows.length > 0 ? table(rows) : [wrapped(dim(`  No documents are listed in ${file}`))];
}

const view: View<Report> = (result, { width }) => {
  const { coverage, filterRecall: recall, crossLingual: lingual, readRanks, bytes } = result;
  const head = section("Coverage", coverageLines(coverage, width)).slice(1);
  if (coverage.records === 0) return head;
  const times = result.latency.map(({ op, p50Ms, p95Ms }) => ({
    name: op,
    count: p50Ms,
    label: `${p50Ms} / ${p95Ms}`,
  }));
  const ranks = [...readRanks.byRank, { name: "no hit", count: readRanks.notFromAHit }];
  const sizes = [
    { name: "returned", count: bytes.returned },
    { name: "files pointed at", count: bytes.pointedAt },
  ];
  return [
    ...head,
    ...section(`Filter recall: ${percent(recall.share)}`, [
      wrapped(
        `  ${recall.sessionsThatReadACutFile} of ${plural(recall.sessions, "session")} read a file that locate had cut`,
      ),
      ...barChart(recall.paths, width),
    ]),
    ...section(`Cross-lingual: ${percent(lingual.share)}`, [
      wrapped(
        `  ${lingual.inOtherLanguage} of ${plural(lingual.queries, "query", "queries")} in the last ${lingual.windowDays} days had a top hit in the other language`,
      ),
    ]),
    ...section("Read-back meter", meterLines(result.readBackMeter)),
    ...section("Latency in ms, median / 95th percentile", barChart(times, width)),
    ...section("Rank of the hits that were read", readRanks.reads > 0 ? barChart(ranks, width) : []),
    ...section(`Bytes returned: ${percent(bytes.share)}`, bytes.searches > 0 ? barChart(sizes, width) : []),
  ];
};

export default view;
