// The shortest chains of calls from one function to another.
import type { Snapshot } from "../../index/snapshot.js";
import type { FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { plural } from "../../text/lines.js";
import { CalleeSearch, leaf, type FlowNode } from "./callees.js";
import type { TraceTarget } from "./choices.js";
import type { FlowOptions } from "./flow.js";
import { implementationsBehind } from "./library-calls.js";
import { openTrace, placeId, siteOf, type SymbolPlace } from "./places.js";
import { functionsStoredFor } from "./stored-functions.js";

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

/** A call by which a function was first reached. `from` is the `placeId` of its caller. */
interface Arrival {
  readonly from: string;
  readonly call: FlowNode;
}

function* pathsTo(arrivals: readonly Arrival[], reached: ReadonlyMap<string, Arrival[]>): Generator<FlowNode[]> {
  if (arrivals.length === 0) yield [];
  const doubt = ({ call }: Arrival): number => Number(call.confidence !== "resolved");
  for (const { from, call } of arrivals.toSorted((a, b) => doubt(a) - doubt(b)))
    for (const path of pathsTo(reached.get(from) ?? [], reached)) yield [...path, call];
}

/** A constructor is called by its class's name, and a call may name any overload. */
const nameOf = ({ path, symbol: { kind, qualifiedName } }: SymbolPlace): string =>
  `${path}#${kind === "constructor" ? qualifiedName.replace(/\.[^.]*$/, "") : qualifiedName}`;

/** A breadth-first search, which sets ambiguous calls aside until it is asked to guess. */
class PathSearch {
  readonly reached = new Map<string, Arrival[]>();
  /** The calls of a goal. */
  readonly ends: Arrival[] = [];
  readonly notFollowed: OpenCall[] = [];
  opened = 0;
  private readonly depths = new Map<string, number>();
  private readonly guesses: Arrival[] = [];
  private readonly unguessed: { node: FlowNode; model: FileModel }[] = [];
  private readonly goalNames: ReadonlySet<string>;
  readonly goalWords: readonly string[];
  private readonly filesNamingGoal: ReadonlySet<string>;

  constructor(
    private readonly binder: Binder,
    private readonly callees: CalleeSearch,
    goals: readonly SymbolPlace[],
    private readonly options: FlowOptions,
  ) {
    this.reached.set(placeId(callees.root), []);
    this.goalNames = new Set(goals.map(nameOf));
    this.goalWords = [...this.goalNames].map((name) => name.replace(/.*[#.]/, ""));
    this.filesNamingGoal = new Set(this.goalWords.flatMap((word) => binder.store.pathsMentioning(word)));
  }

  /** It returns the functions that it reached and did not open. */
  async spread(first: readonly FlowNode[], maxOpened: number): Promise<FlowNode[]> {
    const namesGoal = ({ path }: FlowNode): boolean => this.filesNamingGoal.has(path);
    const left: FlowNode[] = [];
    for (let level = first; level.length > 0 && this.ends.length === 0;) {
      const next = new Map<string, FlowNode>();
      // The last level is the largest, and only the files that name the goal matter in it.
      for (const node of level.toSorted((a, b) => Number(namesGoal(b)) - Number(namesGoal(a)))) {
        if (this.ends.length > 0 && !namesGoal(node)) break;
        const isNear = (this.depths.get(placeId(node)) ?? 0) < this.options.maxDepth;
        if (this.opened < maxOpened && isNear) await this.open(node, next);
        else left.push(node);
      }
      level = [...next.values()];
    }
    return left;
  }

  /** Goes on from the ambiguous calls met so far, and from those through a library's interface or a stored function. */
  async guess(maxOpened: number): Promise<void> {
    for (const { node, model } of this.unguessed.splice(0)) {
      const behind = node.external.flatMap((reference) =>
        implementationsBehind(this.binder, reference).map((place) => ({ reference, place })),
      );
      for (const { reference, place } of [...behind, ...functionsStoredFor(this.binder, node)]) {
        const edge = {
          via: [siteOf(model, reference)],
          relation: reference.relation,
          confidence: "ambiguous" as const,
        };
        this.guesses.push({ from: placeId(node), call: { ...leaf(place), ...edge } });
      }
    }
    const next = new Map<string, FlowNode>();
    for (const guess of this.guesses.splice(0)) this.arrive(guess, next);
    await this.spread([...next.values()], maxOpened);
  }

  private async open(node: FlowNode, next: Map<string, FlowNode>): Promise<void> {
    this.opened++;
    const { store } = this.binder;
    const found = await this.callees.calleesOf(node, MAX_OVERRIDES);
    const [from, { path, symbol }] = [placeId(node), node];
    const model = store.summaryOf(path);
    const skip = (reason: OpenCall["reason"], name: string, line = symbol.line): void =>
      void this.notFollowed.push({ name, path, line, reason });
    for (const { name, at } of node.unresolved) {
      // In an untyped language, a method that no file here declares is a library's.
      const isForeign = store.holds(path) && store.rules.isUntyped && store.allPathsDeclaring(name).length === 0;
      if (!isForeign) skip("unresolved", name, model?.positionOf(at).line);
    }
    if (model) this.unguessed.push({ node, model });
    if (found.filter(({ relation, isIndirect }) => relation === "implements" || isIndirect).length > MAX_OVERRIDES)
      skip("many-overrides", symbol.qualifiedName);
    for (const call of (await this.options.review?.(found)) ?? found) {
      if (call.confidence !== "ambiguous") {
        this.arrive({ from, call }, next);
        continue;
      }
      skip("ambiguous", call.symbol.name, call.via[0]?.line);
      for (const place of call.candidates ?? [call])
        if (this.goalNames.has(nameOf(place)) || !store.rules.commonMethods.has(place.symbol.name))
          this.guesses.push({ from, call: { ...call, ...leaf(place), via: call.via, candidates: undefined } });
    }
  }

  private arrive(arrival: Arrival, next: Map<string, FlowNode>): void {
    const id = placeId(arrival.call);
    if (this.goalNames.has(nameOf(arrival.call))) this.ends.push(arrival);
    else if (next.has(id)) this.reached.get(id)?.push(arrival);
    else if (!this.reached.has(id)) {
      this.reached.set(id, [arrival]);
      this.depths.set(id, (this.depths.get(arrival.from) ?? 0) + 1);
      next.set(id, arrival.call);
    }
  }
}

/** Ambiguous calls are followed only once the others have led nowhere. */
export async function findPaths(
  files: Snapshot,
  start: TraceTarget,
  goals: readonly SymbolPlace[],
  options: FlowOptions,
): Promise<CallPaths> {
  const { maxDepth, maxNodes: maxPaths, signal } = options;
  const trace = await openTrace(files, start, signal);
  const callees = new CalleeSearch(files, trace, signal);
  const search = new PathSearch(trace.binder, callees, goals, options);
  const { ends, reached, goalWords } = search;
  const unopened = await search.spread([callees.root], MAX_OPENED);
  const [isSure, opened] = [ends.length > 0, search.opened];
  const namesGoal = ({ name }: OpenCall): number => Number(goalWords.includes(name));
  const notFollowed = search.notFollowed.toSorted((a, b) => namesGoal(b) - namesGoal(a));
  for (let round = 0; round < MAX_GUESSES && ends.length === 0; round++)
    await search.guess(opened + MAX_OPENED_BY_GUESS);

  const paths: FlowNode[][] = [];
  for (const path of ends.length > 0 ? pathsTo(ends, reached) : []) if (paths.push(path) > maxPaths) break;
  const advice =
    opened < MAX_OPENED ? `depth ${maxDepth}. Raise max_depth` : "its limit. Trace the goal's callers instead";
  const stopped =
    unopened.length > 0 ? [`The search left ${plural(unopened.length, "function")} unopened at ${advice}.`] : [];
  return {
    root: callees.root,
    paths: paths.slice(0, maxPaths),
    hasMore: paths.length > maxPaths,
    opened,
    notFollowed,
    gaps: isSure ? [] : [...stopped, ...callees.gaps],
  };
}
