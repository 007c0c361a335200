import type { CallerGraph, CallItem } from "../../features/calls/shapes.js";
import type { traceCallers } from "../../operations/commands/traces.js";
import type { ResultOf } from "../../operations/operation.js";
import { candidateBranches, confidenceMark, stopMark, traceLines, type Branch } from "../call-tree.js";
import { bold, dim, place, styled, type Piece, type View } from "../screen.js";

const callBranch = (item: CallItem): Branch => ({
  label: [
    `${item.caller}  `,
    place(item.path, item.line),
    item.relation !== "calls" &&
      dim(`  ${item.relation}${item.route ? ` ${item.route.method} ${item.route.path}` : ""}`),
    confidenceMark(item.confidence),
    item.reason && dim(` (${item.reason.replaceAll("-", " ")})`),
    item.through && dim(` through ${item.through.symbol}`),
  ],
  children: candidateBranches(item),
});

function marksOf({ nodes, probableEntryPoints }: CallerGraph, id: number): Piece[] {
  const entry = probableEntryPoints.find((each) => each.id === id);
  const { stop, ambiguous } = nodes.find((node) => node.id === id) ?? {};
  const entryLabel =
    [...new Set(entry?.routes?.map(({ method, path }) => `${method} ${path}`))].join(", ") || entry?.reason;
  return [
    entryLabel && styled("green", `  ◆ ${entryLabel}`),
    stopMark(stop),
    id > 0 && !!ambiguous && dim(`  +${ambiguous} ambiguous`),
  ];
}

/** Each node is opened once, under the callee that first led to it. */
function callerBranches(graph: CallerGraph, way: readonly number[]): Branch[] {
  return graph.adjacency.flatMap((edge) => {
    const node = edge.callee === way.at(-1) && graph.nodes.find(({ id }) => id === edge.caller);
    if (!node) return [];
    const isFirst = node.id > 0 && graph.adjacency.find(({ caller }) => caller === node.id) === edge;
    const hasCallers = graph.adjacency.some(({ callee }) => callee === node.id);
    const stop = way.includes(node.id) ? "cycle" : !isFirst && hasCallers ? "repeated" : undefined;
    const label = [`${node.symbol}  `, place(node.path, edge.lines[0]), confidenceMark(edge.confidence)];
    if (stop) return [{ label: [...label, stopMark(stop)] }];
    return [{ label: [...label, ...marksOf(graph, node.id)], children: callerBranches(graph, [...way, node.id]) }];
  });
}

const view: View<ResultOf<typeof traceCallers>> = (result) => {
  const { target, items, recursive } = result.data;
  // The graph holds neither the ambiguous calls nor the clients.
  const listed = items.filter(
    ({ confidence, relation }) => !recursive || confidence === "ambiguous" || relation === "requests",
  );
  return traceLines(result, {
    label: [bold(target.symbol), "  ", place(target.path, target.line), ...(recursive ? marksOf(recursive, 0) : [])],
    children: [...(recursive ? callerBranches(recursive, [0]) : []), ...listed.map(callBranch)],
  });
};

export default view;
