import { groupBy } from "../../collections.js";
import type { CallerNode, Callers } from "./callers.js";
import { findCycles } from "../compiler/cycles.js";
import { locationOf } from "./locations.js";
import type { CallerEdge, CallerGraph, CallerVertex } from "./shapes.js";

const MAX_LINES_PER_EDGE = 10;

function edgesTo({ sites = [], callers }: CallerNode, callee: number, nodes: readonly CallerNode[]): CallerEdge[] {
  return [...groupBy(sites.entries(), ([index]) => callers[index])].flatMap(([caller, entries]) => {
    const calls = entries.map(([, site]) => site);
    const lines = [...new Set(calls.map(({ line }) => line))].sort((a, b) => a - b);
    const shown = {
      lines: lines.slice(0, MAX_LINES_PER_EDGE),
      lineCount: lines.length > MAX_LINES_PER_EDGE ? lines.length : undefined,
    };
    return caller && calls[0]
      ? [{ caller: nodes.indexOf(caller), callee, ...shown, confidence: calls[0].confidence }]
      : [];
  });
}

function vertexOf(node: CallerNode, id: number): CallerVertex {
  const { sites, callers, entry, depth } = node;
  const ambiguous = sites?.filter(({ confidence }) => confidence === "ambiguous").length ?? 0;
  const isCut = callers.filter((caller) => !caller).length > ambiguous;
  const stop = isCut ? "size" : sites || entry ? undefined : "depth";
  return { id, ...locationOf(node), depth, stop, ambiguous: ambiguous || undefined };
}

export function callerGraphOf({ nodes }: Callers): CallerGraph {
  const adjacency = nodes.flatMap((node, id) => edgesTo(node, id, nodes));
  const vertices = nodes.map(vertexOf).map((vertex) =>
    // Code with no name of its own is found by its first call.
    nodes[vertex.id]?.symbol
      ? vertex
      : { ...vertex, line: adjacency.find(({ caller }) => caller === vertex.id)?.lines[0] ?? 1 },
  );
  return {
    nodes: vertices,
    adjacency,
    cycles: findCycles(adjacency),
    truncated: vertices.some(({ stop }) => stop),
    probableEntryPoints: vertices.flatMap(({ id, symbol, path, line }) => {
      const { entry: reason, routes = [] } = nodes[id] ?? {};
      return reason ? [{ id, symbol, path, line, reason, routes: reason === "route" ? routes : undefined }] : [];
    }),
  };
}
