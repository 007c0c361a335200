// Smaller traces that keep what is nearest to the target.
import type { CallerGraph, CallersData, CallerVertex, FlowData, FlowItem } from "./shapes.js";

/** The tree's nodes, level by level. */
export function levelOrder(root: FlowItem): FlowItem[] {
  const items = [root];
  for (const item of items) items.push(...item.callees);
  return items;
}

export function withFewerCallees(root: FlowItem, count: number): FlowItem {
  const kept = new Set(levelOrder(root).slice(0, count + 1));
  const prune = (item: FlowItem): FlowItem => {
    const callees = item.callees.filter((callee) => kept.has(callee)).map(prune);
    return { ...item, stop: callees.length < item.callees.length ? "size" : item.stop, callees };
  };
  return prune(root);
}

export const flowByWorth = ({ root, paths, notFollowed = [] }: FlowData): Record<string, readonly object[]> =>
  paths ? { paths, notFollowed } : { callees: levelOrder(root).slice(1) };

/** A tree of paths that does not fit keeps one step for each that is listed. */
export function recountFlow(kept: FlowData, count: number, whole: FlowData): FlowData {
  const steps = kept.paths?.flatMap((path) => path.steps.slice(1)).length;
  return { ...kept, root: withFewerCallees(whole.root, steps ?? count) };
}

/** The ways to routes and to `main` are what a recursive trace is asked for, so they come first, and tests last. */
function nodesByWorth({ nodes, adjacency, probableEntryPoints }: CallerGraph): CallerVertex[] {
  const wayTo = (id: number): number[] => {
    const edge = id === 0 ? undefined : adjacency.find(({ caller, callee }) => caller === id && callee < id);
    return edge ? [...wayTo(edge.callee), id] : [id];
  };
  const entries = (...reasons: string[]): number[] =>
    probableEntryPoints.flatMap(({ id, reason }) => (reasons.includes(reason) ? [id] : []));
  const tests = entries("test");
  const rest = nodes.map(({ id }) => id).filter((id) => !tests.includes(id));
  const ids = new Set([0, ...entries("route", "main").flatMap(wayTo), ...rest, ...tests]);
  return [...ids].slice(1).flatMap((id) => nodes[id] ?? []);
}

/** The direct calls and the graph's nodes in one order. A graph repeats the calls, so it gets three places in four. */
export function callersByWorth({ items, recursive }: CallersData): object[] {
  const nodes = recursive ? nodesByWorth(recursive) : [];
  return [...items.flatMap((item) => [item, ...nodes.splice(0, 3)]), ...nodes];
}

function withoutLooseEdges(graph: CallerGraph): CallerGraph {
  const kept = new Set(graph.nodes.map(({ id }) => id));
  const cut = new Set(graph.adjacency.flatMap(({ caller, callee }) => (kept.has(caller) ? [] : [callee])));
  return {
    nodes: graph.nodes.map((node) => (cut.has(node.id) ? { ...node, stop: "size" } : node)),
    adjacency: graph.adjacency.filter(({ caller, callee }) => kept.has(caller) && kept.has(callee)),
    cycles: graph.cycles.filter((cycle) => cycle.every((id) => kept.has(id))),
    truncated: graph.truncated || cut.size > 0,
    probableEntryPoints: graph.probableEntryPoints.filter(({ id }) => kept.has(id)),
  };
}

/** Makes the rest of a trace agree with the calls and nodes that a cut left. */
export const recountCallers = (data: CallersData): CallersData => ({
  ...data,
  returnedCount: data.items.length,
  recursive: data.recursive && withoutLooseEdges(data.recursive),
});
