// Smaller traces that keep what is nearest to the target.
import type { CallerGraph, CallersData, FlowItem } from "./shapes.js";

/** In a graph that must be cut, more tests than these say nothing new. */
const MAX_TESTS = 6;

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

/** The ways to routes and to `main` are what a recursive trace is asked for, so they are kept first. */
function idsToKeep({ nodes, adjacency, probableEntryPoints }: CallerGraph, count: number): Set<number> {
  const wayTo = (id: number): number[] => {
    const edge = id === 0 ? undefined : adjacency.find(({ caller, callee }) => caller === id && callee < id);
    return edge ? [...wayTo(edge.callee), id] : [id];
  };
  const doors = probableEntryPoints.filter(({ reason }) => reason === "route" || reason === "main");
  const tests = new Set(probableEntryPoints.flatMap(({ id, reason }) => (reason === "test" ? [id] : [])));
  const rest = [...nodes.map(({ id }) => id).filter((id) => !tests.has(id)), ...[...tests].slice(0, MAX_TESTS)];
  return new Set([...new Set([0, ...doors.flatMap(({ id }) => wayTo(id)), ...rest])].slice(0, count + 1));
}

function withFewerNodes(graph: CallerGraph, count: number): CallerGraph {
  const kept = idsToKeep(graph, count);
  const cut = new Set(graph.adjacency.flatMap(({ caller, callee }) => (kept.has(caller) ? [] : [callee])));
  return {
    nodes: graph.nodes.flatMap((node) =>
      kept.has(node.id) ? [cut.has(node.id) ? { ...node, stop: "size" } : node] : [],
    ),
    adjacency: graph.adjacency.filter(({ caller, callee }) => kept.has(caller) && kept.has(callee)),
    cycles: graph.cycles.filter((cycle) => cycle.every((id) => kept.has(id))),
    truncated: graph.truncated || cut.size > 0,
    probableEntryPoints: graph.probableEntryPoints.filter(({ id }) => kept.has(id)),
  };
}

export function withFewerCallers(data: CallersData, count: number): CallersData {
  // A graph repeats the direct calls, so it gets most of the room.
  const items = data.items.slice(0, data.recursive ? Math.ceil(count / 3) : count);
  const recursive = data.recursive && withFewerNodes(data.recursive, count);
  return { ...data, returnedCount: items.length, items, recursive };
}
