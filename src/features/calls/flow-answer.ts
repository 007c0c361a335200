import { sum } from "../../collections.js";
import { plural } from "../../text/lines.js";
import type { CodeAnswer } from "../answer.js";
import type { CallContext } from "../context.js";
import { locationOf, listCandidates } from "./locations.js";
import type { FlowNode } from "./callees.js";
import { findFlow } from "./flow.js";
import { flowDiagram } from "./mermaid.js";
import { levelOrder, withFewerCallees } from "./pruning.js";
import type { FlowInput } from "./request.js";
import { DEFAULT_FLOW_DEPTH, MAX_DEPTH } from "./request.js";
import type { FlowData, FlowItem } from "./shapes.js";
import { targetOf } from "./target.js";

const MAX_SNIPPETS = 2;

export function itemOf(node: FlowNode): FlowItem {
  const { path, symbol, relation, confidence, candidates, stop } = node;
  const lines = [...new Map(node.via.map((site) => [site.line, site.snippet]))];
  return {
    // An ambiguous call goes by its bare name, so that it is not read as a call of the first candidate.
    symbol: candidates ? symbol.name : symbol.qualifiedName,
    path,
    kind: symbol.kind,
    rangeLine: { init: symbol.range.start, end: symbol.range.end },
    via: lines.map(([line, snippet], index) => (index < MAX_SNIPPETS ? { line, snippet } : { line })),
    relation,
    confidence,
    verified: node.isVerified || undefined,
    ...listCandidates(candidates),
    stop,
    external: node.external.length || undefined,
    unresolved: node.unresolved.length || undefined,
    unresolvedNames: node.unresolved.length > 0 ? [...new Set(node.unresolved.map(({ name }) => name))] : undefined,
    callees: node.callees.map(itemOf),
  };
}

export async function answerFlow(input: FlowInput, context: CallContext): Promise<CodeAnswer<FlowData>> {
  const { max_depth: maxDepth = DEFAULT_FLOW_DEPTH, limit } = input;
  const files = await context.files();
  const wanted = await targetOf(files, input, context.signal);
  const review = input.verify ? new (await import("./compiler-review.js")).CompilerReview(context) : undefined;
  const flow = await findFlow(files, wanted, {
    maxDepth,
    maxNodes: limit,
    signal: context.signal,
    review: review?.callees,
  });

  const root = withFewerCallees(itemOf(flow.root), limit);
  const items = levelOrder(root);
  const stopped = (reason: FlowItem["stop"]): number => items.filter(({ stop }) => stop === reason).length;
  const ofDistinct = [
    ...new Map(items.toReversed().map((item) => [`${item.path}:${item.rangeLine.init}`, item])).values(),
  ];
  const counts = {
    callees: items.length - 1,
    external: sum(ofDistinct.map(({ external = 0 }) => external)),
    unresolved: sum(ofDistinct.map(({ unresolved = 0 }) => unresolved)),
    cycles: stopped("cycle"),
  };
  const others = `${plural(counts.external, "call")} to outside the repository, ${counts.unresolved} unresolved`;
  const deeper = maxDepth < MAX_DEPTH ? "Raise max_depth, or trace" : "Trace";
  return {
    summary: `${plural(counts.callees, "callee")} under ${root.symbol}; ${others}.${review?.summary ?? ""}`,
    data: {
      entrypoint: { ...locationOf(flow.root), kind: root.kind },
      root,
      mermaid: input.mermaid ? flowDiagram(root) : undefined,
    },
    resolvedPath: root.path,
    counts: { ...counts, ...review?.counts },
    detection: { language: files.file(root.path)?.language },
    cuts: [
      stopped("depth") > 0 && `Calls go on below depth ${maxDepth}. ${deeper} a callee marked "depth".`,
      stopped("size") > 0 && `The tree is full at ${plural(limit, "callee")}. Raise limit, or trace one marked "size".`,
      wanted.doubt,
      ...flow.gaps,
    ],
  };
}
