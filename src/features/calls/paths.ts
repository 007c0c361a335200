// The shortest chains of calls from one function to another.
import type { Snapshot } from "../../index/snapshot.js";
import { plural } from "../../text/lines.js";
import { CalleeSearch, type FlowNode } from "./callees.js";
import type { TraceTarget } from "./choices.js";
import type { FlowOptions } from "./flow.js";
import { openTrace, placeId, type SymbolPlace } from "./places.js";

/** A search that has opened this many functions has lost its way in the repository. */
const MAX_OPENED = 3_000;
/** A method with more overrides than this leads everywhere. */
const MAX_OVERRIDES = 40;

export interface OpenCall {
  readonly name: string;
  readonly path: string;
  readonly line: number;
  readonly reason: "unresolved" | "ambiguous" | "many-overrides";
}

export interface CallPaths {
  readonly root: FlowNode;
  /** Each lists the callees on the way, without the root. */
  readonly paths: readonly (readonly FlowNode[])[];
  readonly hasMore: boolean;
  readonly opened: number;
  readonly notFollowed: readonly OpenCall[];
  readonly gaps: readonly string[];
}

/** The calls by which a function was first reached, all at one depth. */
type Arrivals = { readonly from: string; readonly call: FlowNode }[];

function* pathsTo(arrivals: Arrivals, reached: ReadonlyMap<string, Arrivals>): Generator<FlowNode[]> {
  if (arrivals.length === 0) yield [];
  const doubt = ({ call }: Arrivals[number]): number => Number(call.confidence !== "resolved");
  for (const { from, call } of arrivals.toSorted((a, b) => doubt(a) - doubt(b)))
    for (const path of pathsTo(reached.get(from) ?? [], reached)) yield [...path, call];
}

/** A breadth-first search. An ambiguous call is never followed, but ends a path where no surer one exists. */
export async function findPaths(
  files: Snapshot,
  start: TraceTarget,
  goals: readonly SymbolPlace[],
  { maxDepth, maxNodes: maxPaths, signal, review }: FlowOptions,
): Promise<CallPaths> {
  const trace = await openTrace(files, start, signal);
  const { store } = trace.binder;
  const search = new CalleeSearch(files, trace, signal);
  // A constructor is called by its class's name, and a call may name any overload.
  const nameOf = ({ path, symbol }: SymbolPlace): string =>
    `${path}#${symbol.kind === "constructor" ? symbol.qualifiedName.replace(/\.[^.]*$/, "") : symbol.qualifiedName}`;
  const goalNames = new Set(goals.map(nameOf));
  const isGoal = (place: SymbolPlace): boolean => goalNames.has(nameOf(place));
  const words = goals.map((goal) => nameOf(goal).replace(/.*[#.]/, ""));
  const naming = new Set(words.flatMap((word) => store.pathsMentioning(word)));
  const reached = new Map<string, Arrivals>([[placeId(search.root), []]]);
  const [sure, doubtful]: [Arrivals, Arrivals] = [[], []];
  const notFollowed: OpenCall[] = [];
  let opened = 0;

  async function open(node: FlowNode, next: Map<string, FlowNode>): Promise<void> {
    opened++;
    const found = await search.calleesOf(node, MAX_OVERRIDES);
    const [from, { path }] = [placeId(node), node];
    for (const { name, at } of node.unresolved)
      notFollowed.push({ name, path, line: store.summaryOf(path)?.positionOf(at).line ?? 1, reason: "unresolved" });
    if (found.filter(({ relation, isIndirect }) => relation === "implements" || isIndirect).length > MAX_OVERRIDES)
      notFollowed.push({ name: node.symbol.qualifiedName, path, line: node.symbol.line, reason: "many-overrides" });
    for (const call of review ? await review(found) : found) {
      const id = placeId(call);
      if (call.confidence === "ambiguous") {
        const goal = (call.candidates ?? [call]).find(isGoal);
        if (goal) doubtful.push({ from, call: { ...call, ...goal, candidates: undefined } });
        notFollowed.push({
          name: call.symbol.name,
          path,
          line: call.via[0]?.line ?? node.symbol.line,
          reason: "ambiguous",
        });
      } else if (isGoal(call)) sure.push({ from, call });
      else if (next.has(id)) reached.get(id)?.push({ from, call });
      else if (!reached.has(id)) {
        reached.set(id, [{ from, call }]);
        next.set(id, call);
      }
    }
  }

  let level = [search.root];
  for (let depth = 0; depth < maxDepth && level.length > 0 && sure.length === 0 && opened < MAX_OPENED; depth++) {
    const next = new Map<string, FlowNode>();
    // The last level is the largest, and only the files that name the goal matter in it.
    for (const node of level.filter(({ path }) => naming.has(path))) await open(node, next);
    for (const node of level.filter(({ path }) => !naming.has(path) && sure.length === 0)) {
      if (opened < MAX_OPENED) await open(node, next);
      else next.set(placeId(node), node);
    }
    level = [...next.values()];
  }

  const paths: FlowNode[][] = [];
  const ends = sure.length > 0 ? sure : doubtful;
  for (const path of ends.length > 0 ? pathsTo(ends, reached) : []) if (paths.push(path) > maxPaths) break;
  const advice =
    opened < MAX_OPENED ? `depth ${maxDepth}. Raise max_depth` : "its limit. Trace the goal's callers instead";
  const stopped =
    level.length > 0 ? [`The search left ${plural(level.length, "function")} unopened at ${advice}.`] : [];
  return {
    root: search.root,
    paths: paths.slice(0, maxPaths),
    hasMore: paths.length > maxPaths,
    opened,
    notFollowed: notFollowed.sort((a, b) => Number(words.includes(b.name)) - Number(words.includes(a.name))),
    gaps: sure.length > 0 ? [] : [...stopped, ...search.gaps],
  };
}
