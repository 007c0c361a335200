// The shortest chains of calls from one function to another.
import type { Snapshot } from "../../index/snapshot.js";
import type { FileModel, Reference } from "../../model/model.js";
import { plural } from "../../text/lines.js";
import { CalleeSearch, leaf, type FlowNode } from "./callees.js";
import type { TraceTarget } from "./choices.js";
import type { FlowOptions } from "./flow.js";
import { implementationsBehind } from "./library-calls.js";
import { openTrace, placeId, siteOf, type SymbolPlace } from "./places.js";

/** A search that has opened this many functions has lost its way in the repository. */
const MAX_OPENED = 3_000;
/** A method with more overrides than this leads everywhere. */
const MAX_OVERRIDES = 40;

/** Where no surer path exists, a path may have this many ambiguous calls, and the search may open this many more functions. */
const MAX_GUESSES = 2;
const MAX_OPENED_BY_GUESS = 300;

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

/** A breadth-first search. Ambiguous calls are followed only once the others have led nowhere. */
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
  const [ends, guesses]: [Arrivals, Arrivals] = [[], []];
  const notFollowed: OpenCall[] = [];
  const depths = new Map<string, number>();
  const external: { from: string; model: FileModel; reference: Reference }[] = [];
  let opened = 0;
  /** A method that no file here declares is a library's. */
  const mayStayInside = (reference: Reference): boolean =>
    !store.holds(reference.scope.path) || !store.rules.isUntyped || store.allPathsDeclaring(reference.name).length > 0;

  async function open(node: FlowNode, next: Map<string, FlowNode>): Promise<void> {
    opened++;
    const found = await search.calleesOf(node, MAX_OVERRIDES);
    const [from, { path }] = [placeId(node), node];
    const model = store.summaryOf(path);
    for (const { name, at } of node.unresolved.filter(mayStayInside))
      notFollowed.push({ name, path, line: model?.positionOf(at).line ?? 1, reason: "unresolved" });
    if (model) external.push(...node.external.map((reference) => ({ from, model, reference })));
    if (found.filter(({ relation, isIndirect }) => relation === "implements" || isIndirect).length > MAX_OVERRIDES)
      notFollowed.push({ name: node.symbol.qualifiedName, path, line: node.symbol.line, reason: "many-overrides" });
    for (const call of review ? await review(found) : found) {
      if (call.confidence === "ambiguous") {
        const places = (call.candidates ?? [call]).filter(
          (place) => isGoal(place) || !store.rules.commonMethods.has(place.symbol.name),
        );
        guesses.push(
          ...places.map((place) => ({ from, call: { ...call, ...leaf(place), via: call.via, candidates: undefined } })),
        );
        notFollowed.push({
          name: call.symbol.name,
          path,
          line: call.via[0]?.line ?? node.symbol.line,
          reason: "ambiguous",
        });
      } else arrive({ from, call }, next);
    }
  }

  function arrive({ from, call }: Arrivals[number], next: Map<string, FlowNode>): void {
    const id = placeId(call);
    if (isGoal(call)) ends.push({ from, call });
    else if (next.has(id)) reached.get(id)?.push({ from, call });
    else if (!reached.has(id)) {
      reached.set(id, [{ from, call }]);
      depths.set(id, (depths.get(from) ?? 0) + 1);
      next.set(id, call);
    }
  }

  /** It returns the functions that it reached and did not open. */
  async function spread(first: readonly FlowNode[], maxOpened: number): Promise<FlowNode[]> {
    const isNear = (node: FlowNode): boolean => (depths.get(placeId(node)) ?? 0) < maxDepth;
    const left: FlowNode[] = [];
    for (let level = first; level.length > 0 && ends.length === 0;) {
      const next = new Map<string, FlowNode>();
      // The last level is the largest, and only the files that name the goal matter in it.
      for (const node of level.toSorted((a, b) => Number(naming.has(b.path)) - Number(naming.has(a.path)))) {
        if (ends.length > 0 && !naming.has(node.path)) break;
        if (opened < maxOpened && isNear(node)) await open(node, next);
        else left.push(node);
      }
      level = [...next.values()];
    }
    return left;
  }

  const unopened = await spread([search.root], MAX_OPENED);
  const [isSure, surelyOpened, surelyNotFollowed] = [ends.length > 0, opened, [...notFollowed]];
  for (let round = 0; round < MAX_GUESSES && ends.length === 0; round++) {
    for (const { from, model, reference } of external.splice(0)) {
      const edge = { via: [siteOf(model, reference)], relation: reference.relation, confidence: "ambiguous" as const };
      for (const place of implementationsBehind(trace.binder, reference))
        guesses.push({ from, call: { ...leaf(place), ...edge } });
    }
    const next = new Map<string, FlowNode>();
    for (const guess of guesses.splice(0)) arrive(guess, next);
    await spread([...next.values()], surelyOpened + MAX_OPENED_BY_GUESS);
  }

  const paths: FlowNode[][] = [];
  for (const path of ends.length > 0 ? pathsTo(ends, reached) : []) if (paths.push(path) > maxPaths) break;
  const advice =
    surelyOpened < MAX_OPENED ? `depth ${maxDepth}. Raise max_depth` : "its limit. Trace the goal's callers instead";
  const stopped =
    unopened.length > 0 ? [`The search left ${plural(unopened.length, "function")} unopened at ${advice}.`] : [];
  return {
    root: search.root,
    paths: paths.slice(0, maxPaths),
    hasMore: paths.length > maxPaths,
    opened: surelyOpened,
    notFollowed: surelyNotFollowed.sort((a, b) => Number(words.includes(b.name)) - Number(words.includes(a.name))),
    gaps: isSure ? [] : [...stopped, ...search.gaps],
  };
}
