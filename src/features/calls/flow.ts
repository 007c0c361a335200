import type { Snapshot } from "../../index/snapshot.js";
import { CalleeSearch, type FlowNode } from "./callees.js";
import type { TraceTarget } from "./choices.js";
import { openTrace, placeId } from "./places.js";

export interface FlowOptions {
  readonly maxDepth: number;
  /** No further function is opened once the tree holds this many. */
  readonly maxNodes: number;
  readonly signal: AbortSignal;
  /** Confirms or drops a function's callees before they are followed. */
  readonly review?: (callees: readonly FlowNode[]) => Promise<FlowNode[]>;
}

export interface Flow {
  readonly root: FlowNode;
  /** A sentence for each reason why calls may be missing. */
  readonly gaps: readonly string[];
}

/** What a symbol calls, level by level, so that each function is opened where it is nearest to the root. */
export async function findFlow(
  files: Snapshot,
  target: TraceTarget,
  { maxDepth, maxNodes, signal, review }: FlowOptions,
): Promise<Flow> {
  const search = new CalleeSearch(files, await openTrace(files, target, signal), signal);
  const queue = [{ node: search.root, ancestors: [] as string[] }];
  const opened = new Set<string>();
  for (const { node, ancestors } of queue) {
    const id = placeId(node);
    if (node.confidence === "ambiguous") continue;
    if (opened.has(id)) {
      node.stop = ancestors.includes(id) ? "cycle" : "repeated";
      continue;
    }
    const limit = ancestors.length >= maxDepth ? "depth" : queue.length > maxNodes ? "size" : undefined;
    const callees = await search.calleesOf(node, limit ? 0 : maxNodes - queue.length + 1);
    if (callees.length === 0) continue;
    node.stop = limit;
    if (limit) continue;
    opened.add(id);
    node.callees = review ? await review(callees) : callees;
    queue.push(...node.callees.map((callee) => ({ node: callee, ancestors: [...ancestors, id] })));
  }
  return { root: search.root, gaps: search.gaps };
}
