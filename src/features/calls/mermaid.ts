// Traces as Mermaid flowcharts. Arrows point from caller to callee.
import type { Confidence } from "../../resolve/binder.js";
import { levelOrder } from "./pruning.js";
import type { CallerGraph, FlowItem } from "./shapes.js";

/** Names and paths come from the repository, so every character that Mermaid or HTML could act on is an entity. */
const escaped = (text: string): string =>
  text.replace(/[^\p{L}\p{N} ._/:,-]/gu, (character) => `#${character.codePointAt(0)};`);

const box = (id: number, rows: readonly (string | undefined)[]): string =>
  `  n${id}["${rows.flatMap((row) => (row ? [escaped(row)] : [])).join("<br/>")}"]`;

const arrow = (from: number, to: number, confidence: Confidence | undefined): string =>
  `  n${from} ${confidence === "resolved" ? "-->" : `-. ${confidence} .->`} n${to}`;

const chart = (lines: readonly string[]): string => ["flowchart LR", ...new Set(lines)].join("\n");

export function callersDiagram({ nodes, adjacency, probableEntryPoints }: CallerGraph): string {
  const boxes = nodes.map(({ id, symbol, path, line }) => {
    const routes = probableEntryPoints.find((entry) => entry.id === id)?.routes ?? [];
    return box(id, [...routes.map((route) => `${route.method} ${route.path}`), symbol, `${path}:${line}`]);
  });
  return chart([...boxes, ...adjacency.map(({ caller, callee, confidence }) => arrow(caller, callee, confidence))]);
}

export function flowDiagram(root: FlowItem): string {
  const items = levelOrder(root);
  const rowsOf = ({ symbol, path, rangeLine, candidates, candidateCount }: FlowItem): string[] => [
    symbol,
    candidates ? `one of ${candidateCount ?? candidates.length}` : `${path}:${rangeLine.init}`,
  ];
  const keys = [...new Set(items.map((item) => rowsOf(item).join()))];
  const idOf = (item: FlowItem): number => keys.indexOf(rowsOf(item).join());
  return chart([
    ...items.map((item) => box(idOf(item), rowsOf(item))),
    ...items.flatMap((item) => item.callees.map((callee) => arrow(idOf(item), idOf(callee), callee.confidence))),
  ]);
}
