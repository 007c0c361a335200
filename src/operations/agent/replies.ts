// The replies of the `agent` toolset. A line about a place starts with `path:line`, as grep's do.
import type { CallerGraph, Candidates, FlowItem, SymbolLocation } from "../../features/calls/shapes.js";
import { plural } from "../../text/lines.js";
import { asFields } from "../../text/values.js";
import type { listEndpoints } from "../commands/endpoints.js";
import type { explore } from "../commands/explore.js";
import type { searchText } from "../commands/grep.js";
import type { impact } from "../commands/impact.js";
import type { locate } from "../commands/locate.js";
import type { map } from "../commands/map.js";
import type { outline } from "../commands/outline.js";
import type { readRange } from "../commands/read-range.js";
import type { symbol } from "../commands/symbol.js";
import type { traceCallers, traceFlow } from "../commands/traces.js";
import type { ResultOf } from "../operation.js";
import type { CodeEnvelope } from "../shapes/code.js";
import { fieldLines, inline } from "./lines.js";

/** How the reply of a `code.*` operation ends: its summary, then what is missing. */
const closing = ({ summary, errors }: CodeEnvelope<unknown>): string[] => [
  summary,
  ...errors.map(({ message }) => `Partial: ${message}`),
];

export function locateLines({
  hits,
  matchedCount,
  hasMore,
  diagnostics: { notes, suggestions },
}: ResultOf<typeof locate>): string[] {
  return [
    ...hits.map(({ path, line, range, within, why, snippet }) => inline({ path, line, range, within, why, snippet })),
    ...(hasMore ? [`${hits.length} of ${plural(matchedCount, "match", "matches")}.`] : []),
    ...fieldLines({ notes, suggestions }),
  ];
}

export function exploreLines({
  excerpts,
  calls,
  callers,
  tests,
  notes,
  suggestions,
}: ResultOf<typeof explore>): string[] {
  return [
    ...excerpts.flatMap(({ text, partOf, ...about }) => [
      inline({ ...about, partOf: partOf && `${partOf.start}-${partOf.end}` }),
      ...text.split("\n"),
    ]),
    ...[...calls, ...callers].map(
      ({ at, from, to, confidence }) => `${at} ${from} calls ${inline({ symbol: to, confidence })}`,
    ),
    ...tests.map(({ at, name, why }) => `${at} test ${inline({ name, why })}`),
    ...fieldLines({ notes, suggestions }),
  ];
}

/** The text comes last, so that none of it can pass for a note. */
export function readLines(result: ResultOf<typeof readRange>): string[] {
  const { path, range, symbol, heading, totalLines, frontmatter, history = [], notes, text } = result;
  return [
    `${inline({ path, range, within: symbol ?? heading?.text })} of ${plural(totalLines, "line")}`,
    ...fieldLines({ frontmatter: frontmatter && JSON.stringify(frontmatter), notes }),
    ...history.map(inline),
    ...text.split("\n"),
  ];
}

export function outlineLines({ path, totalLines, items, notes }: ResultOf<typeof outline>): string[] {
  const lines = items.map(
    ({ depth, range, signature }) => `${" ".repeat(depth)}${range.start}-${range.end} ${signature}`,
  );
  return [`${path}:1-${totalLines}`, ...new Set(lines), ...fieldLines({ notes })];
}

export function grepLines(result: ResultOf<typeof searchText>): string[] {
  const lines = result.data.items.flatMap(({ path, matches }) => {
    const byNumber = new Map<number, string>();
    for (const { line, snippet, before = [], after = [] } of matches) {
      [...before, snippet, ...after].forEach((text, at) => {
        const number = line - before.length + at;
        const mark = number === line ? ":" : "-";
        if (number === line || !byNumber.has(number)) byNumber.set(number, `${path}${mark}${number}${mark} ${text}`);
      });
    }
    return [...byNumber.values()];
  });
  const most =
    result.status === "partial" && result.data.topFiles.map(({ path, matchCount }) => `${path} ${matchCount}`);
  return [...lines, ...closing(result), ...fieldLines({ most })];
}

export function symbolLines({ groups, counts, notes }: ResultOf<typeof symbol>): string[] {
  const { implementations = [], supertypes = [] } = groups;
  // For a program, `definitions` repeats a method's overrides.
  const repeated = groups.definitions
    .slice(1)
    .filter(({ path, line }) =>
      [...implementations, ...supertypes].some((other) => other.path === path && other.line === line),
    );
  const lines = Object.entries(groups).flatMap(([name, items]: [string, readonly object[] | undefined]) => {
    const count = asFields(counts)[name] ?? items?.length;
    if (!items?.length) return [];
    const shown = items.filter((item) => !repeated.some((each) => each === item));
    return [`${name}${count === items.length ? "" : `, ${shown.length} of ${inline(count)}`}:`, ...shown.map(inline)];
  });
  // A note names the closest definitions.
  return [...(lines.length > 0 ? lines : ["Nothing found."]), ...fieldLines({ notes })];
}

function graphLines({ nodes, adjacency, probableEntryPoints }: CallerGraph): string[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const further = adjacency.flatMap(({ caller, callee, lines, confidence }) => {
    const [from, to] = [byId.get(caller), byId.get(callee)];
    return from && to && callee !== 0
      ? [`${from.path}:${lines[0]} ${from.symbol} calls ${inline({ symbol: to.symbol, confidence })}`]
      : [];
  });
  const notFollowed = nodes.flatMap(({ path, line, symbol, stop, ambiguous }) =>
    (stop ?? ambiguous) ? { path, line, symbol, stop, ambiguous } : [],
  );
  return [
    ...(further.length > 0 ? ["further up:", ...further] : []),
    ...fieldLines({ probableEntryPoints, notFollowed }),
  ];
}

/** A call's only candidate is the function in question, which the reply has named. */
function withoutLoneCandidate<Item extends Candidates>(item: Item, own: Pick<SymbolLocation, "path" | "line">): Item {
  const [only, another] = item.candidates ?? [];
  return only?.path === own.path && only.line === own.line && !another ? { ...item, candidates: undefined } : item;
}

export function callerLines(result: ResultOf<typeof traceCallers>): string[] {
  const { target, items, recursive, ...data } = result.data;
  return [
    `${inline(target)}, called by:`,
    ...new Set(items.map((item) => inline(withoutLoneCandidate(item, target)))),
    ...(recursive ? graphLines(recursive) : []),
    ...fieldLines({ ...data, count: undefined, returnedCount: undefined }),
    ...closing(result),
  ];
}

/** Each `>` is one call further from the first function. */
function calleeLines({ path, rangeLine, symbol, via, callees, ...item }: FlowItem, depth: number): string[] {
  const at = via.map(({ line }) => line).join(",") || undefined;
  const about = {
    ...item,
    kind: undefined,
    external: undefined,
    unresolved: item.unresolvedNames ?? item.unresolved,
    unresolvedNames: undefined,
  };
  const own = inline({
    path,
    range: { start: rangeLine.init, end: rangeLine.end },
    symbol: `${"> ".repeat(depth)}${symbol}`,
    at,
    ...about,
  });
  return [own, ...callees.flatMap((callee) => calleeLines(callee, depth + 1))];
}

export function flowLines(result: ResultOf<typeof traceFlow>): string[] {
  const { root, paths, ...data } = result.data;
  const lines = paths?.flatMap(({ steps }, at) => [`path ${at + 1}:`, ...steps.map(inline)]) ?? calleeLines(root, 0);
  return [...lines, ...fieldLines({ ...data, entrypoint: undefined }), ...closing(result)];
}

export function routeLines(result: ResultOf<typeof listEndpoints>): string[] {
  const lines = result.data.items.map(({ file, line, method, path, kind, name, ...item }) =>
    inline({ file, line, method, path, kind: kind === "rest" ? undefined : kind, name, ...item, framework: undefined }),
  );
  return [...lines, ...closing(result)];
}

export const impactLines = (result: ResultOf<typeof impact>): string[] => fieldLines(result);

export function mapLines({ repository, inventory, omitted, notes }: ResultOf<typeof map>): string[] {
  return fieldLines({ repository, ...inventory, omitted, notes });
}

/** Any reply may end with this. */
export const rootLines = ({ unsearchedRoots }: { unsearchedRoots?: readonly string[] }): string[] =>
  unsearchedRoots ? [`Note: Not searched: ${unsearchedRoots.join(", ")}. Pass one as repo.`] : [];
