import type { FileSet } from "../index/file-set.js";
import { directCallers, type CallSite } from "./direct-callers.js";
import { openTrace, placeId, type Place, type SymbolPlace, type Trace, type TraceTarget } from "./places.js";

export type { CallSite };

const MAX_NODES = 200;

export interface Route {
  readonly method: string;
  readonly path: string;
}

export interface CallerOptions {
  /** Levels of callers to follow. By default, 1. */
  readonly maxDepth?: number;
  readonly signal?: AbortSignal;
  /** The routes that a place handles. `line` is where it calls on, which tells a file's inline handlers apart. */
  readonly routesOf?: (place: Place, line: number | undefined) => readonly Route[];
  /** Confirms or drops the calls of one function before they are followed. */
  readonly review?: (callee: SymbolPlace, sites: readonly CallSite[]) => Promise<readonly CallSite[]>;
}

export interface CallerNode extends Place {
  /** The fewest calls between it and the target, which has 0. */
  readonly depth: number;
  /** The calls of this node; undefined where a limit kept them from being looked for. */
  sites?: readonly CallSite[];
  /** The node that each call is made from, in the order of `sites`. An ambiguous call is not followed and has none. */
  callers: (CallerNode | undefined)[];
  readonly routes: Route[];
}

export interface Callers {
  readonly target: SymbolPlace;
  /** Direct calls, the surest first. */
  readonly sites: readonly CallSite[];
  /** The target, then its callers level by level. */
  readonly nodes: readonly CallerNode[];
  /** Whether the limit on nodes, rather than the depth, stopped the search. */
  readonly isFull: boolean;
  /** A sentence for each reason why calls may be missing. */
  readonly gaps: readonly string[];
}

async function callsOf(
  { binder, symbols }: Trace,
  node: CallerNode,
  { review }: CallerOptions,
): Promise<readonly CallSite[]> {
  const { path, symbol, depth } = node;
  const facts = binder.store.factsOf(path);
  if (!symbol || !facts) return [];
  const sites = await directCallers(binder, facts, depth === 0 ? symbols : [symbol]);
  return review ? review({ path, symbol }, sites) : sites;
}

/** Who calls a symbol of a file, and who calls those. It throws a `NavigatorError` for a target that cannot be traced. */
export async function findCallers(files: FileSet, wanted: TraceTarget, options: CallerOptions = {}): Promise<Callers> {
  const { maxDepth = 1, signal, routesOf } = options;
  const trace = await openTrace(files, wanted, maxDepth === 1, signal);
  const target = { path: trace.facts.path, symbol: trace.symbols[0] };
  const root: CallerNode = { ...target, depth: 0, callers: [], routes: [...(routesOf?.(target, undefined) ?? [])] };
  const nodes = new Map([[placeId(root), root]]);
  let isFull = false;

  function nodeOf({ path, caller, line, confidence }: CallSite, depth: number): CallerNode | undefined {
    if (confidence === "ambiguous") return undefined;
    const place = { path, symbol: caller };
    const isTarget = path === target.path && caller !== undefined && trace.symbols.includes(caller);
    let node = isTarget ? root : nodes.get(placeId(place));
    isFull ||= !node && nodes.size >= MAX_NODES;
    if (!node && !isFull) nodes.set(placeId(place), (node = { ...place, depth, callers: [], routes: [] }));
    for (const route of routesOf?.(place, line) ?? []) {
      if (!node?.routes.some((known) => known.method === route.method && known.path === route.path))
        node?.routes.push(route);
    }
    return node;
  }

  for (const node of nodes.values()) {
    if (node.depth >= maxDepth && node.symbol) continue;
    node.sites = await callsOf(trace, node, options);
    node.callers = node.sites.map((site) => nodeOf(site, node.depth + 1));
  }
  return { target, sites: root.sites ?? [], nodes: [...nodes.values()], isFull, gaps: trace.binder.store.gaps };
}
