import type { impact } from "../../operations/commands/impact.js";
import type { ResultOf } from "../../operations/operation.js";
import { closingNotes, countedSection } from "../layout.js";
import { bold, dim, place, styled, table, warning, wrapped, type Line, type Span, type View } from "../screen.js";

type Impact = ResultOf<typeof impact>;
/** The lists whose items are places. */
type PlaceList =
  "changedFiles" | "breaks" | "relatedTests" | "changedSymbols" | "callers" | "usuallyChangedToo" | "documents";

function titleOf({ kind, base, head }: Impact["comparison"]): string {
  const target = { range: head?.slice(0, 8), staged: "the staged files", worktree: "the work tree" }[kind];
  return `From ${base?.slice(0, 8) ?? "nothing"} to ${target}`;
}

function changeOf({ status, from, added, removed, secret }: Impact["changedFiles"][number]): string {
  const facts = [
    from ? `${status} from ${from}` : status,
    secret && "secret, not read",
    added !== undefined && `+${added} -${removed}`,
  ];
  return facts.filter(Boolean).join(", ");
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
  if (needed <= width) return table(rows.map(([where, reason]) => [where, dim(reason)]));
  return rows.flatMap(([where, reason]) => [["  ", where], wrapped("    ", dim(reason))]);
}

function riskLines([signal, evidence]: readonly [string, readonly string[]], width: number): Line[] {
  const [name, places] = [styled("yellow", signal), evidence.join(", ")];
  return signal.length + places.length + 4 <= width
    ? [["  ", name, `  ${places}`]]
    : [["  ", name], wrapped(`    ${places}`)];
}

function callOf({ caller = "(top level)", calls, confidence, reason }: Impact["callers"][number]): string {
  const doubt = confidence === "resolved" ? "" : `, ${reason?.replaceAll("-", " ") ?? confidence}`;
  return `${caller} → ${calls}${doubt}`;
}

const view: View<Impact> = (result, { width }) => {
  const part = (title: string, list: keyof Impact, lines: Line[]): Line[] =>
    countedSection(title, lines, result.omitted[list]);
  function places<List extends PlaceList>(
    title: string,
    list: List,
    reasonOf: (item: Impact[List][number]) => string,
  ): Line[] {
    const items: readonly Impact[List][number][] = result[list];
    const rows = items.map(
      (item) => [place(item.path, "line" in item ? item.line : undefined), reasonOf(item)] as const,
    );
    return part(title, list, placesWithReasons(rows, width));
  }
  const risks = Object.entries(result.riskEvidence).flatMap((risk) => riskLines(risk, width));
  const endpoints = result.endpoints.map(({ method, path, reaches }) => [method, path, dim(`reaches ${reaches}`)]);
  const tickets = result.ticketReferences.length > 0 ? [wrapped(`  ${result.ticketReferences.join(", ")}`)] : [];
  return [
    [bold(titleOf(result.comparison))],
    ...places("Changed files", "changedFiles", changeOf),
    ...countedSection("Risks", risks),
    ...part("Exports removed or changed", "changedExports", result.changedExports.flatMap(exportLines)),
    ...places("Broken", "breaks", ({ why }) => why),
    ...places("Tests to run", "relatedTests", ({ why }) => why),
    ...places(
      "Changed symbols",
      "changedSymbols",
      (each) => `${each.symbol}, ${each.commentsOnly ? "comments only" : each.change}`,
    ),
    ...places("Callers", "callers", callOf),
    ...part("Endpoints reached", "endpoints", table(endpoints)),
    ...places(
      "Usually changed too",
      "usuallyChangedToo",
      (file) => `${file.together} of ${file.of} commits to ${file.with}`,
    ),
    ...part("Changed contracts", "changedContracts", table(result.changedContracts.map((path) => [place(path)]))),
    ...places("Documents to check", "documents", ({ symbol }) => `mentions ${symbol}`),
    ...part("Tickets", "ticketReferences", tickets),
    ...closingNotes(result.notes),
  ];
};

export default view;
