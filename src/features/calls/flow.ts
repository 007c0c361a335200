import type { Snapshot } from "../../index/snapshot.js";
import { Subtypes } from "../../resolve/subtypes.js";
import { unreadFor } from "../accounting/accounting.js";
import { UntracedCode } from "./untraced-code.js";
import { firstFew } from "../../text/lines.js";
import { spanOfLines } from "../../text/spans.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { isHeld, withoutOverloads, type Binder, type Confidence } from "../../resolve/binder.js";
import type { TraceTarget } from "./choices.js";
import type { ModelStore } from "../../resolve/store.js";
import type { Definition, FileModel, Reference, Relation } from "../../model/model.js";
import { definitionsOf, openTrace, placeId, placeOf, siteOf, symbolOf, type Site, type SymbolPlace } from "./places.js";
import { holderOf, named, takesArguments, type Named } from "../../resolve/values.js";

export interface FlowNode extends SymbolPlace {
  /** Where its parent calls it. */
  via: Site[];
  relation?: Relation | "implements";
  confidence?: Confidence;
  /** For an ambiguous call: the node is the first of these. */
  readonly candidates?: readonly SymbolPlace[];
  /** The call names something else: a method that this one overrides, or a variable that holds it. */
  readonly isIndirect?: boolean;
  /** The compiler has confirmed it. */
  readonly isVerified?: boolean;
  callees: FlowNode[];
  /** Why its callees are not listed here: it is its own ancestor, is listed elsewhere, or lies at a limit. */
  stop?: "cycle" | "repeated" | "depth" | "size";
  /** Its calls that leave the repository, and those whose callee cannot be told. */
  external: Reference[];
  unresolved: Reference[];
}

export interface FlowOptions {
  readonly maxDepth: number;
  /** No further function is opened once the tree holds this many. */
  readonly maxNodes: number;
  readonly signal: AbortSignal;
  /** Confirms or drops a function's callees before they are followed. */
  readonly review?: (callees: readonly FlowNode[]) => Promise<FlowNode[]>;
}

export interface Flow {
  readonly root: FlowNode;
  /** A sentence for each reason why calls may be missing. */
  readonly gaps: readonly string[];
}

type Edge = Pick<FlowNode, "relation" | "confidence" | "candidates" | "isIndirect">;

const leaf = (place: SymbolPlace): FlowNode => ({ ...place, via: [], callees: [], external: [], unresolved: [] });

/** What runs for a class is its constructor, where it declares one. */
function withConstructors(model: FileModel, definition: Definition): Definition[] {
  if (definition.kind !== "type") return [definition];
  const members = model.definitions.filter((member) => holderOf(member) === definition);
  return members.filter((member) => member.kind === "function" && symbolOf(model, member)?.kind === "constructor");
}

/** The uses of names in these symbols' bodies, and in the closures there. */
function referencesIn(store: ModelStore, model: FileModel, symbols: readonly CodeSymbol[]): Reference[] {
  const bodies = definitionsOf(model, symbols).flatMap((definition) => withConstructors(model, definition));
  const spans = bodies.flatMap(({ inner }) => inner ?? symbols.map(({ range }) => spanOfLines(model.text, range)));
  return store.usesWithin(model.path, spans).sort((a, b) => a.at - b.at);
}

function mayHideCalls({ errors, text }: FileModel, { range }: CodeSymbol): boolean {
  if (errors.length === 0) return false;
  // An error can end a definition early, and then stands on the line below it.
  const body = spanOfLines(text, { start: range.start, end: range.end + 1 });
  return errors.some(({ start, end }) => start < body.end && end > body.start);
}

/** Finds the callees of one node. */
class CalleeList {
  private readonly callees = new Map<string, FlowNode>();

  constructor(
    private readonly binder: Binder,
    private readonly node: FlowNode,
    private readonly model: FileModel,
    private readonly subtypes: Subtypes,
    /** The most overrides of one method that the tree has room for. With one more, it shows that it is full. */
    private readonly room: number,
  ) {}

  read(symbols: readonly CodeSymbol[]): FlowNode[] {
    for (const reference of referencesIn(this.binder.store, this.model, symbols)) this.addCall(reference);
    const contracts = definitionsOf(this.model, symbols).filter(
      (definition) => definition.kind === "function" && holderOf(definition),
    );
    for (const contract of contracts.filter(({ isAbstract }) => isAbstract)) {
      for (const place of this.overridesOf(named(contract)))
        this.add(place, { relation: "implements", confidence: "probable" });
    }
    return [...this.callees.values()];
  }

  private placesOf(definitions: readonly Definition[]): SymbolPlace[] {
    return withoutOverloads(definitions).flatMap((definition) => placeOf(this.binder.store, definition) ?? []);
  }

  private overridesOf(meaning: Named): SymbolPlace[] {
    const found: Definition[] = [];
    for (const method of this.subtypes.overridesOf(meaning)) {
      if (found.push(method) > this.room && this.placesOf(found).length > this.room) break;
    }
    return this.placesOf(found);
  }

  private addCall(reference: Reference): void {
    const { relation } = reference;
    const binding = this.binder.bind(reference);
    if (binding.by === "types") return this.addMeanings(reference, binding.meanings, binding.confidence);
    if (binding.by === "nothing") {
      if (relation === "references") return;
      const { store } = this.binder;
      // One of too many namesakes may extend a library's type.
      const mayBeOurs = reference.of && store.rules.hasExtensions && !store.rules.commonMethods.has(reference.name);
      const isForeign = binding.isForeign && (!mayBeOurs || store.pathsDeclaring(reference.name).isComplete);
      this.node[isForeign ? "external" : "unresolved"].push(reference);
      return;
    }
    const { confidence } = binding;
    const places = this.placesOf(binding.candidates);
    const candidates = confidence === "ambiguous" ? places : undefined;
    if (places[0]) this.add(places[0], { relation, confidence, candidates }, reference);
    else this.node.unresolved.push(reference);
  }

  private addMeanings(reference: Reference, meanings: readonly Named[], confidence: Confidence): void {
    const { relation, arity } = reference;
    const isCall = relation !== "references";
    const all = meanings.map(({ definition }) => definition);
    const functions = all.filter(({ kind, name }) => kind === "function" && name !== "");
    // Of overloads, prefer one with a body that takes these arguments.
    const rank = (each: Definition): number =>
      Number(!takesArguments(each, arity)) + 2 * Number(each.isAbstract === true);
    // One constructor that hands on to another is no cycle.
    if (
      relation === "calls" &&
      all.every(
        (each) =>
          each.kind === "type" &&
          each.inner?.bindings?.has(each.name) &&
          symbolOf(this.model, each) === this.node.symbol,
      )
    )
      return;
    const places = this.placesOf(functions.length > 0 || !isCall ? functions.sort((a, b) => rank(a) - rank(b)) : all);
    for (const place of places) this.add(place, { relation, confidence, isIndirect: isHeld(meanings) }, reference);
    if (!isCall) return;
    if (places.length === 0) this.node.unresolved.push(reference);
    if (this.binder.store.rules.hasStructuralInterfaces) return;
    const virtual = meanings.filter(
      ({ definition, environment }) => environment.receiver && definition.kind === "function" && !definition.isAbstract,
    );
    for (const place of virtual.flatMap((meaning) => this.overridesOf(meaning)))
      this.add(place, { relation, confidence: "probable", isIndirect: true }, reference);
  }

  private add(place: SymbolPlace, edge: Edge, reference?: Reference): void {
    const key = `${placeId(place)} ${edge.candidates !== undefined}`;
    const callee = this.callees.get(key) ?? { ...leaf(place), ...edge };
    this.callees.set(key, callee);
    if (reference) callee.via.push(siteOf(this.model, reference));
    if (callee.relation === "references") callee.relation = edge.relation;
    if (edge.confidence === "resolved") callee.confidence = "resolved";
  }
}

/** What a symbol calls, level by level, so that each function is opened where it is nearest to the root. */
export async function findFlow(
  files: Snapshot,
  target: TraceTarget,
  { maxDepth, maxNodes, signal, review }: FlowOptions,
): Promise<Flow> {
  const { binder, model, symbols } = await openTrace(files, target, signal);
  const root = leaf({ path: model.path, symbol: symbols[0] });
  const queue = [{ node: root, ancestors: [] as string[] }];
  const opened = new Set<string>();
  const subtypes = new Subtypes(binder);
  const untraced = new UntracedCode(files, model.path, signal);
  const wanted = new Set<string>();
  const broken = new Set<string>();
  for (const { node, ancestors } of queue) {
    const id = placeId(node);
    const own = binder.store.summaryOf(node.path);
    if (node.confidence === "ambiguous" || !own) continue;
    if (opened.has(id)) {
      node.stop = ancestors.includes(id) ? "cycle" : "repeated";
      continue;
    }
    await binder.store.pause();
    const room = ancestors.length >= maxDepth ? 0 : Math.max(0, maxNodes - queue.length + 1);
    const callees = new CalleeList(binder, node, own, subtypes, room).read(node === root ? symbols : [node.symbol]);
    for (const { place, reference } of await untraced.calleesOf(node, own)) {
      const via = reference ? [siteOf(own, reference)] : [];
      callees.push({ ...leaf(place), via, relation: reference?.relation ?? "implements", confidence: "ambiguous" });
    }
    if (mayHideCalls(own, node.symbol)) broken.add(`${node.symbol.qualifiedName} (${node.path})`);
    const isContract = definitionsOf(own, [node.symbol]).some(({ isAbstract }) => isAbstract);
    // What was never read may define a callee that was not found, or implement this method.
    for (const { name } of [...node.unresolved, ...(isContract ? [node.symbol] : [])]) wanted.add(name);
    if (callees.length === 0) continue;
    if (ancestors.length >= maxDepth || queue.length > maxNodes) {
      node.stop = ancestors.length >= maxDepth ? "depth" : "size";
      continue;
    }
    opened.add(id);
    node.callees = review ? await review(callees) : callees;
    queue.push(...node.callees.map((callee) => ({ node: callee, ancestors: [...ancestors, id] })));
  }
  const unread = [...wanted].flatMap((name) => unreadFor(files, { name, path: model.path }, false));
  const hidden = broken.size > 0 ? [`A syntax error may hide calls in ${firstFew([...broken])}. Read it.`] : [];
  return { root, gaps: [...hidden, ...new Set(unread), ...binder.store.gaps] };
}
