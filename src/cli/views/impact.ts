import type { ResultOf } from "../../operations/operation.js";
import type { impact } from "../../operations/overview/impact.js";
import { countedSection } from "../layout.js";
import { bold, dim, place, styled, table, warning, wrapped, type Line, type Piece, type View } from "../screen.js";

type Impact = ResultOf<typeof impact>;

function titleOf({ kind, base, head }: Impact["comparison"]): string {
  const target = { range: head?.slice(0, 8), staged: "the staged files", worktree: "the work tree" }[kind];
  return `From ${base?.slice(0, 8) ?? "nothing"} to ${target}`;
}

function fileRow({ path, status, from, added, removed, secret }: Impact["changedFiles"][number]): Piece[] {
  const facts = [from && `from ${from}`, secret && "secret, not read", added !== undefined && `+${added} -${removed}`];
  return [dim(status), place(path), dim(facts.filter(Boolean).join(", "))];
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

const view: View<Impact> = (result) => {
  const part = (title: string, list: keyof Impact, rows: Piece[][]): Line[] =>
    countedSection(title, table(rows, "  "), result.omitted[list]);
  const risks = Object.entries(result.riskEvidence).map(([signal, evidence]) =>
    wrapped("  ", styled("yellow", signal), `  ${evidence.join(", ")}`),
  );
  const tickets = result.ticketReferences.length > 0 ? [wrapped(`  ${result.ticketReferences.join(", ")}`)] : [];
  return [
    [bold(titleOf(result.comparison))],
    ...part("Changed files", "changedFiles", result.changedFiles.map(fileRow)),
    ...countedSection("Risks", risks),
    ...countedSection(
      "Exports removed or re-signed",
      result.changedExports.flatMap(exportLines),
      result.omitted.changedExports,
    ),
    ...part(
      "Tests to run",
      "relatedTests",
      result.relatedTests.map(({ path, line, why }) => [place(path, line), dim(why)]),
    ),
    ...part(
      "Changed symbols",
      "changedSymbols",
      result.changedSymbols.map(({ path, line, symbol, change }) => [dim(change), symbol, place(path, line)]),
    ),
    ...part(
      "Callers",
      "callers",
      result.callers.map(({ path, line, caller, calls, confidence }) => [
        place(path, line),
        `${caller ?? "(top level)"} → ${calls}`,
        dim(confidence),
      ]),
    ),
    ...part(
      "Endpoints reached",
      "endpoints",
      result.endpoints.map(({ method, path, reaches }) => [method, path, dim(`reaches ${reaches}`)]),
    ),
    ...part(
      "Usually changed too",
      "usuallyChangedToo",
      result.usuallyChangedToo.map((file) => [
        place(file.path),
        dim(`${file.together} of ${file.of} commits to ${file.with}`),
      ]),
    ),
    ...part(
      "Changed contracts",
      "changedContracts",
      result.changedContracts.map((path) => [place(path)]),
    ),
    ...part(
      "Documents to check",
      "documents",
      result.documents.map(({ path, line, symbol }) => [place(path, line), dim(`mentions ${symbol}`)]),
    ),
    ...countedSection("Tickets", tickets, result.omitted.ticketReferences),
    ...(result.notes.length > 0 ? ["", ...result.notes.map(warning)] : []),
  ];
};

export default view;
