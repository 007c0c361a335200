import { groupBy } from "../../collections.js";
import type { CallEdge } from "./protocol.js";

/** The groups of nodes that can each reach the others, a function that calls itself included (Kosaraju's method). */
export function findCycles(edges: readonly Pick<CallEdge, "caller" | "callee">[]): number[][] {
  const neighbours = (from: "caller" | "callee", to: "caller" | "callee"): Map<number, number[]> =>
    new Map(
      Array.from(
        groupBy(edges, (edge) => edge[from]),
        ([node, own]) => [node, own.map((edge) => edge[to])],
      ),
    );
  const callees = neighbours("caller", "callee");
  const callers = neighbours("callee", "caller");
  function finishOrder(node: number, next: Map<number, number[]>, seen: Set<number>, order: number[] = []): number[] {
    if (seen.has(node)) return order;
    seen.add(node);
    for (const other of next.get(node) ?? []) finishOrder(other, next, seen, order);
    order.push(node);
    return order;
  }
  const visited = new Set<number>();
  const grouped = new Set<number>();
  return [...callees.keys()]
    .flatMap((node) => finishOrder(node, callees, visited))
    .reverse()
    .map((node) => finishOrder(node, callers, grouped).sort((a, b) => a - b))
    .filter(([first, second]) => first !== undefined && (second !== undefined || callees.get(first)?.includes(first)))
    .sort(([a = 0], [b = 0]) => a - b);
}
