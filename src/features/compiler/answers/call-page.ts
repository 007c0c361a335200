import type { CallEdge, CallNode, UnresolvedCall } from "../protocol.js";

export interface CallPage {
  readonly nodes: readonly CallNode[];
  readonly edges: readonly CallEdge[];
  readonly unresolvedNodes: readonly UnresolvedCall[];
}

/** The node asked about, and those at the ends of `edges`. */
export function nodesOf(nodes: readonly CallNode[], edges: readonly CallEdge[]): CallNode[] {
  const ends = new Set(edges.flatMap(({ caller, callee }) => [caller, callee]));
  return nodes.filter(({ id }) => id === 0 || ends.has(id));
}
