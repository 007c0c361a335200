import type { CallEdge, CallNode, UnresolvedCall } from "../protocol.js";
import type { Evidence } from "./envelope.js";
import { cutPage } from "./presentation.js";

interface CallPage {
  readonly nodes: readonly CallNode[];
  readonly edges: readonly CallEdge[];
  readonly unresolvedNodes: readonly UnresolvedCall[];
}

/** The node asked about, and those at the ends of `edges`. */
export function nodesOf(nodes: readonly CallNode[], edges: readonly CallEdge[]): CallNode[] {
  const ends = new Set(edges.flatMap(({ caller, callee }) => [caller, callee]));
  return nodes.filter(({ id }) => id === 0 || ends.has(id));
}

export function shortenCallPage<Result extends CallPage>(evidence: Evidence<Result>, count: number): Evidence<Result> {
  const { result } = evidence;
  const edges = result.edges.slice(0, count);
  const unresolvedNodes = result.unresolvedNodes.slice(0, count - edges.length);
  const fewer = { ...result, nodes: nodesOf(result.nodes, edges), edges, unresolvedNodes };
  return cutPage(evidence, fewer, count, "lsp_call_hierarchy_page");
}
