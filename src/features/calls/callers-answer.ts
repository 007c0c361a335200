import { plural } from "../../text/lines.js";
import type { CodeAnswer } from "../answer.js";
import type { CallContext } from "../context.js";
import { callerGraphOf } from "./caller-graph.js";
import { findCallers, type CallSite } from "./callers.js";
import { listCandidates, locationOf, TOP_LEVEL } from "./locations.js";
import { callersDiagram } from "./mermaid.js";
import type { CallerInput } from "./request.js";
import { DEFAULT_CALLER_DEPTH, MAX_DEPTH } from "./request.js";
import type { CallerGraph, CallersData, CallItem } from "./shapes.js";
import { targetOf } from "./target.js";
import { TESTS_A_FUNCTION, withFewTests } from "./test-thinning.js";

const itemOf = ({
  path,
  line,
  column,
  caller,
  relation,
  route,
  confidence,
  isVerified,
  through,
  candidates,
  reason,
  snippet,
}: CallSite): CallItem => ({
  path,
  line,
  column,
  caller: caller?.qualifiedName ?? TOP_LEVEL,
  callerSymbol: caller?.name ?? null,
  callerRange: caller ? { startLine: caller.range.start, endLine: caller.range.end } : null,
  relation,
  route,
  confidence,
  reason,
  verified: isVerified || undefined,
  through: through && locationOf(through),
  ...listCandidates(candidates),
  snippet,
});

function cutsOf({ nodes }: CallerGraph, maxDepth: number): (string | false)[] {
  const [deep, wide] = ["depth", "size"].map((reason) => nodes.filter(({ stop }) => stop === reason).length);
  const next = maxDepth < MAX_DEPTH ? "Raise max_depth, or trace" : "Trace";
  return [
    !!deep && `${plural(deep, "caller")} at depth ${maxDepth} may have callers. ${next} one marked "depth".`,
    !!wide && `The graph is full at ${nodes.length} nodes. Trace one marked "size".`,
  ];
}

export async function answerCallers(input: CallerInput, context: CallContext): Promise<CodeAnswer<CallersData>> {
  const { limit, offset = 0 } = input;
  const isRecursive = input.recursive ?? input.max_depth !== undefined;
  const maxDepth = isRecursive ? (input.max_depth ?? DEFAULT_CALLER_DEPTH) : 1;
  const files = await context.files();
  const wanted = await targetOf(files, input, context.signal);
  const { signal } = context;
  const routes = isRecursive ? await (await import("./routes.js")).routesAround(files, wanted.path, signal) : undefined;
  const search = async (isThinned: boolean) => {
    const review = input.verify ? new (await import("./compiler-review.js")).CompilerReview(context) : undefined;
    const callers = await findCallers(
      files,
      { ...wanted, mayLackBody: true },
      {
        maxDepth,
        signal,
        review: isThinned ? withFewTests(files, review?.callers) : review?.callers,
        routesOf: routes?.routesOf,
      },
    );
    return { callers, review, isThinned };
  };
  const whole = await search(false);
  const isCrowded =
    whole.callers.isFull && whole.callers.nodes.some(({ entry, depth }) => entry === "test" && depth > 1);
  const { callers, review, isThinned } = isCrowded ? await search(true) : whole;

  const clients = await (await import("./clients.js")).clientsOfHandler(files, callers.target, callers.sites, signal);
  const isOpen = ({ confidence }: CallSite): number => Number(confidence === "ambiguous");
  const sites = [...callers.sites, ...clients.sites].sort((a, b) => isOpen(a) - isOpen(b));
  const target = { ...locationOf(callers.target), kind: callers.target.symbol.kind };
  const items = sites.slice(offset, offset + limit).map(itemOf);
  const recursive = isRecursive ? callerGraphOf(callers) : null;
  const mermaid = input.mermaid ? callersDiagram(recursive ?? callerGraphOf(callers)) : undefined;
  const counts = { resolved: 0, probable: 0, ambiguous: 0 };
  for (const { confidence } of sites) counts[confidence]++;
  const shares = Object.entries(counts).flatMap(([confidence, count]) => (count > 0 ? [`${count} ${confidence}`] : []));
  const direct = `${plural(sites.length, "call")} of ${target.symbol}${shares.length > 0 ? `: ${shares.join(", ")}` : ""}.`;
  const entries = recursive ? ` ${plural(recursive.probableEntryPoints.length, "probable entry point")}.` : "";
  const remarks = [wanted.passedOver, callers.aside].flatMap((remark) => (remark ? ` ${remark}` : []));
  const remaining = sites.length - offset - items.length;
  return {
    summary: direct + entries + (review?.summary ?? "") + remarks.join(""),
    data: { target, count: sites.length, returnedCount: items.length, items, recursive, mermaid },
    resolvedPath: target.path,
    counts: { ...counts, ...review?.counts },
    detection: { language: files.file(target.path)?.language },
    cuts: [
      remaining > 0 && `${plural(remaining, "more call")}. Raise limit, or set offset to ${offset + limit}.`,
      ...(recursive
        ? cutsOf(recursive, maxDepth)
        : [mermaid !== undefined && callers.isFull && "The diagram is full."]),
      isThinned &&
        `Tests would fill the graph, so each caller shows at most ${TESTS_A_FUNCTION} calls from tests. Trace one for all of its own.`,
      wanted.doubt,
      ...new Set([...callers.gaps, ...clients.gaps, ...(routes?.gaps ?? [])]),
    ],
  };
}
