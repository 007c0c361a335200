// A `TraceTarget` is what the user named, and a `Trace` the binder that is opened on it. Upwards, `directCallers` finds
// the `CallSite`s of one function, and `findCallers` joins them into `CallerNode`s. Downwards, a `CalleeSearch` gives
// `FlowNode`s, which `flow.ts` makes a tree and `paths.ts` searches for a goal. The `*-answer.ts` files put these in
// the forms of `shapes.ts`.
import { baseNameOf } from "../../syntax/names.js";
import type { FileSet } from "../../workspace/file-set.js";
import type { Route } from "../routes/handlers.js";
import type { TraceTarget } from "./choices.js";
import { OutOfFocus, type CallSite, type SearchOptions } from "./caller-search.js";
import { directCallers, type DirectCallers } from "./direct-callers.js";
import { openTrace, placeId, type Place, type SymbolPlace, type Trace } from "./places.js";

export type { CallSite };

const MAX_NODES = 200;

export interface CallerOptions extends SearchOptions {
  /** Levels of callers to follow. By default, 1. */
  readonly maxDepth?: number;
  readonly signal?: AbortSignal;
  /** The routes that are handled by the function which starts on this line. */
  readonly routesOf?: (path: string, line: number) => readonly Route[];
  /** Confirms or drops the calls of one function before they are followed. */
  readonly review?: (callee: SymbolPlace, sites: readonly CallSite[]) => Promise<readonly CallSite[]>;
}

/** Why the way up may start here. `uncalled` is a function that is not exported, and that nothing is seen to call. */
export type EntryReason = "route" | "main" | "test" | "top-level" | "export" | "uncalled";

export interface CallerNode extends Place {
  /** The fewest calls between it and the target, which has 0. */
  readonly depth: number;
  readonly routes: readonly Route[];
  /** The calls of this node; undefined where they were not looked for. */
  sites?: readonly CallSite[];
  /** The node that each call is made from, in the order of `sites`. An ambiguous call is not followed and has none. */
  callers: (CallerNode | undefined)[];
  entry?: EntryReason;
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
  /** What else may use the target, such as its weak matches, which are not among `sites`. */
  readonly aside?: string;
}

async function callsOf(
  { binder, symbols }: Trace,
  node: CallerNode,
  { review, ignoresArity }: CallerOptions,
): Promise<DirectCallers> {
  const { path, symbol, depth } = node;
  const model = symbol && binder.store.summaryOf(path);
  if (!symbol || !model) return { sites: [], gaps: [] };
  const found = await (depth === 0
    ? directCallers(binder, model, symbols, { ignoresArity })
    : directCallers(binder, model, [symbol], { isStep: true }));
  return review ? { ...found, sites: await review({ path, symbol }, found.sites) } : found;
}

/** The entry points that are not followed further. A test's helper is followed only on the way up from test code. */
function entryOf(files: FileSet, node: CallerNode, target: Place): EntryReason | undefined {
  const isTest = ({ path }: Place): boolean => files.file(path)?.kind === "test";
  if (isTest(node) && (!isTest(target) || !node.symbol)) return "test";
  if (node.routes.length > 0) return "route";
  if (!node.symbol) return "top-level";
  return node.symbol.name.toLowerCase() === "main" && !node.symbol.local ? "main" : undefined;
}

function endOf(files: FileSet, node: CallerNode): EntryReason | undefined {
  if (node.sites?.some((site, index) => site.confidence !== "ambiguous" && node.callers[index] !== node))
    return undefined;
  return files.file(node.path)?.kind === "test" ? "test" : node.symbol?.exported ? "export" : "uncalled";
}

async function callersIn(files: FileSet, trace: Trace, options: CallerOptions): Promise<Callers> {
  const { maxDepth = 1, routesOf } = options;
  const target = { path: trace.model.path, symbol: trace.symbols[0] };
  const root: CallerNode = {
    ...target,
    depth: 0,
    callers: [],
    routes: routesOf?.(target.path, target.symbol.line) ?? [],
  };
  const nodes = new Map([["", root]]);
  const gaps = new Set<string>();
  let isFull = false;
  let aside: string | undefined;

  function nodeOf({ path, caller, closureLines, confidence }: CallSite, depth: number): CallerNode | undefined {
    if (confidence === "ambiguous") return undefined;
    if (path === target.path && caller && trace.symbols.includes(caller)) return root;
    const place = { path, symbol: caller };
    const starts = new Set(caller ? [...closureLines, caller.line] : closureLines);
    const routes = [...starts].flatMap((line) => routesOf?.(path, line) ?? []);
    // Inline handlers share the function or file around them, and differ in their routes.
    const key = placeId(place) + JSON.stringify(routes);
    isFull ||= !nodes.has(key) && nodes.size >= MAX_NODES;
    if (!nodes.has(key) && !isFull) nodes.set(key, { ...place, depth, callers: [], routes });
    return nodes.get(key);
  }

  for (const node of nodes.values()) {
    node.entry = entryOf(files, node, target);
    if (node !== root && (node.entry || node.depth >= maxDepth)) continue;
    const found = await callsOf(trace, node, options);
    for (const gap of found.gaps) gaps.add(gap);
    if (node === root) aside = found.aside;
    node.sites = found.sites;
    node.callers = node.sites.map((site) => nodeOf(site, node.depth + 1));
    node.entry ??= endOf(files, node);
  }
  return {
    target,
    sites: root.sites ?? [],
    nodes: [...nodes.values()],
    isFull,
    aside,
    gaps: [...gaps, ...trace.binder.store.gaps],
  };
}

/** Who calls a symbol of a file, and who calls those. It throws a `NavigatorError` for a target that cannot be traced. */
export async function findCallers(files: FileSet, wanted: TraceTarget, options: CallerOptions = {}): Promise<Callers> {
  const search = async (focus?: string): Promise<Callers> =>
    callersIn(files, await openTrace(files, wanted, options.signal, focus), options);
  const name = baseNameOf(wanted.symbol);
  if ((options.maxDepth ?? 1) > 1 || !/^\w+$/.test(name)) return search();
  return search(name).catch((error: unknown) => {
    if (error instanceof OutOfFocus) return search();
    throw error;
  });
}
