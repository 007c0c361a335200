import type { impact } from "../../operations/commands/impact.js";
import type { ResultOf } from "../../operations/operation.js";
import { closingNotes, countedSection } from "../layout.js";
import {
  bold,
  dim,
  place,
  styled,
  table,
  warning,
  wrapped,
  type Line,
  type Piece,
  type Span,
  type View,
} from "../screen.js";

type Impact = ResultOf<typeof impact>;

function titleOf({ kind, base, head }: Impact["comparison"]): string {
  const target = { range: head?.slice(0, 8), staged: "the staged files", worktree: "the work tree" }[kind];
  return `From ${base?.slice(0, 8) ?? "nothing"} to ${target}`;
}

function fileRow({ path, status, from, added, removed, secret }: Impact["changedFiles"][number]): [Span, string] {
  const facts = [
    from ? `${status} from ${from}` : status,
    secret && "secret, not read",
    added !== undefined && `+${added} -${removed}`,
  ];
  return [place(path), facts.filter(Boolean).join(", ")];
}

function exportLines(change: Impact["changedExports"][number]): Line[] {
  const { path, line, symbol, before, after, movedTo, stillNamed } = change;
  return [
    ["  ", bold(symbol), "  ", place(path, line), dim(`  ${movedTo ? `moved to ${movedTo}` : change.change}`)],
    [styled("red", `    - ${before}`)],
    ...(after ? [[styled("green", `    + ${after}`)]] : []),
    ...(stillNamed?.count
      ? [warning(`    still named at ${stillNamed.at.join(", ")} (${stillNamed.count} in all)`)]
      : []),
  ];
}

/** Rows that start with a path and end with a reason. Where they do not fit, the reason goes below its path. */
function placesWithReasons(rows: readonly (readonly [Span, string])[], width: number): Line[] {
  const longest = (lengths: number[]): number => Math.max(0, ...lengths);
  const needed = longest(rows.map(([{ text }]) => text.length)) + longest(rows.map(([, reason]) => reason.length)) + 4;
  if (needed <= width)
    return table(
      rows.map(([where, reason]) => [where, dim(reason)]),
      "  ",
    );
  return rows.flatMap(([where, reason]) => [["  ", where], wrapped("    ", dim(reason))]);
}

const view: View<Impact> = (result, { width }) => {
  const places = (title: string, list: keyof Impact, rows: (readonly [Span, string])[]): Line[] =>
    countedSection(title, placesWithReasons(rows, width), result.omitted[list]);
  const part = (title: string, list: keyof Impact, rows: Piece[][]): Line[] =>
    countedSection(title, table(rows, "  "), result.omitted[list]);
  const risks = Object.entries(result.riskEvidence).flatMap(([signal, evidence]): Line[] => {
    const [name, places] = [styled("yellow", signal), evidence.join(", ")];
    return signal.length + places.length + 4 <= width
      ? [["  ", name, `  ${places}`]]
      : [["  ", name], wrapped(`    ${places}`)];
  });
  const tickets = result.ticketReferences.length > 0 ? [wrapped(`  ${result.ticketReferences.join(", ")}`)] : [];
  return [
    [bold(titleOf(result.comparison))],
    ...places("Changed files", "changedFiles", result.changedFiles.map(fileRow)),
    ...countedSection("Risks", risks),
    ...countedSection(
      "Exports removed or changed",
      result.changedExports.flatMap(exportLines),
      result.omitted.changedExports,
    ),
    ...places(
      "Broken",
      "breaks",
      result.breaks.map(({ path, line, why }) => [place(path, line), why]),
    ),
    ...places(
      "Tests to run",
      "relatedTests",
      result.relatedTests.map(({ path, line, why }) => [place(path, line), why]),
    ),
    ...places(
      "Changed symbols",
      "changedSymbols",
      result.changedSymbols.map(({ path, line, symbol, change, commentsOnly }) => [
        place(path, line),
        `${symbol}, ${commentsOnly ? "comments only" : change}`,
      ]),
    ),
    ...places(
      "Callers",
      "callers",
      result.callers.map(({ path, line, caller, calls, confidence, reason }) => [
        place(path, line),
        `${caller ?? "(top level)"} → ${calls}${confidence === "resolved" ? "" : `, ${reason?.replaceAll("-", " ") ?? confidence}`}`,
      ]),
    ),
    ...part(
      "Endpoints reached",
      "endpoints",
      result.endpoints.map(({ method, path, reaches }) => [method, path, dim(`reaches ${reaches}`)]),
    ),
    ...places(
      "Usually changed too",
      "usuallyChangedToo",
      result.usuallyChangedToo.map((file) => [
        place(file.path),
        `${file.together} of ${file.of} commits to ${file.with}`,
      ]),
    ),
    ...part(
      "Changed contracts",
      "changedContracts",
      result.changedContracts.map((path) => [place(path)]),
    ),
    ...places(
      "Documents to check",
      "documents",
      result.documents.map(({ path, line, symbol }) => [place(path, line), `mentions ${symbol}`]),
    ),
    ...countedSection("Tickets", tickets, result.omitted.ticketReferences),
    ...closingNotes(result.notes),
  ];
};

export default view;
