import type { CallEdge } from "./protocol.js";

/** The groups of nodes that can each reach the others, a function that calls itself included (Kosaraju's method). */
export function findCycles(edges: readonly Pick<CallEdge, "caller" | "callee">[]): number[][] {
  const callees = new Map<number, number[]>();
  const callers = new Map<number, number[]>();
  for (const { caller, callee } of edges) {
    if (!callees.get(caller)?.push(callee)) callees.set(caller, [callee]);
    if (!callers.get(callee)?.push(caller)) callers.set(callee, [caller]);
  }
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
