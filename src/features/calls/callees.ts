// What one function calls.
import { groupBy } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { loadFamily } from "../../languages/catalog.js";
import { definitionsOf, spanOfLines, symbolOf } from "../../model/indexes.js";
import type { Definition, FileModel, Reference, Relation } from "../../model/model.js";
import { unresolvedSpecifier } from "../../resolve/aliases.js";
import { Binder, isHeld, withoutOverloads, type Binding, type Confidence } from "../../resolve/binder.js";
import { isStandardMethod, type Family } from "../../resolve/family.js";
import { signatureOf } from "../../resolve/overloads.js";
import { ModelStore } from "../../resolve/store.js";
import { containingTypeOf, named, takesArguments, type Named } from "../../resolve/values.js";
import { isCoinedName } from "../../syntax/names.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { firstFew } from "../../text/lines.js";
import { unreadFor } from "../accounting/accounting.js";
import { mayRequest } from "../routes/clients/client-files.js";
import { mayHideCalls, referencesIn } from "./bodies.js";
import { doubtOf } from "./doubts.js";
import { lookalikesOf, standInsFor } from "./lookalikes.js";
import { placeId, placeOf, siteOf, type Site, type SymbolPlace, type Trace } from "./places.js";
import { addUnboundCallees } from "./unbound-callees.js";
import { UntracedCode } from "./untraced-code.js";

/** A name that more files hold stays unresolved, which costs no parse. */
const MAX_FILES_CHECKED = 24;

export interface FlowNode extends SymbolPlace {
  /** Where its parent calls it. */
  via: Site[];
  relation?: Relation | "implements" | "requests";
  confidence?: Confidence;
  /** What an ambiguous call may mean. The node is the first of these. */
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

type Edge = Pick<FlowNode, "relation" | "confidence" | "candidates" | "isIndirect">;

export const leaf = (place: SymbolPlace): FlowNode => ({
  ...place,
  via: [],
  callees: [],
  external: [],
  unresolved: [],
});

/** An annotation that is only a mark runs nothing, and a library's decorator is no call of the function's own. */
function leadsToCode({ relation }: Reference, binding: Binding): boolean {
  if (binding.by !== "types") return binding.by === "name";
  return relation !== "decorates" || binding.meanings.some(({ definition }) => definition.kind !== "type");
}

/** Finds the callees of one node. */
class CalleeList {
  private readonly callees = new Map<string, FlowNode>();

  constructor(
    private readonly binder: Binder,
    private readonly node: FlowNode,
    private readonly model: FileModel,
    private readonly room: number,
  ) {}

  read(symbols: readonly CodeSymbol[]): FlowNode[] {
    const { inBody, around } = referencesIn(this.model, symbols);
    for (const reference of inBody) this.addCall(reference, this.binder.bind(reference));
    for (const reference of around) {
      const binding = this.binder.bind(reference);
      if (leadsToCode(reference, binding)) this.addCall(reference, binding);
    }
    this.addFixtures(symbols);
    const contracts = definitionsOf(this.model, symbols).filter(
      (definition) => definition.kind === "function" && containingTypeOf(definition),
    );
    for (const contract of contracts.filter(({ isAbstract }) => isAbstract)) {
      const overrides = this.overridesOf(named(contract));
      for (const place of overrides) this.add(place, { relation: "implements", confidence: "probable" });
      for (const place of overrides.length === 0 ? this.placesOf(lookalikesOf(this.binder, contract)) : [])
        this.add(place, { relation: "implements", confidence: "ambiguous" });
    }
    return [...this.callees.values()];
  }

  private placesOf(definitions: readonly Definition[]): SymbolPlace[] {
    return withoutOverloads(definitions).flatMap((definition) => placeOf(this.binder.store, definition) ?? []);
  }

  private overridesOf(meaning: Named): SymbolPlace[] {
    const found: Definition[] = [];
    for (const method of this.binder.subtypes.overridesOf(meaning)) {
      if (found.push(method) > this.room && this.placesOf(found).length > this.room) break;
    }
    return this.placesOf(found);
  }

  private addCall(reference: Reference, binding: Binding): void {
    const { relation } = reference;
    if (binding.by === "types") return this.addMeanings(reference, binding.meanings, binding.confidence);
    if (binding.by === "nothing") {
      if (reference.isOptional) return;
      const candidates = this.placesOf(this.notRuledOut(reference, binding));
      if (candidates[0]) this.add(candidates[0], { relation, confidence: "ambiguous", candidates }, reference);
      else if (relation !== "references")
        this.node[this.leaves(reference, binding.isForeign) ? "external" : "unresolved"].push(reference);
      return;
    }
    const { confidence } = binding;
    const places = this.placesOf(binding.candidates);
    const candidates = confidence === "ambiguous" ? places : undefined;
    if (places[0]) this.add(places[0], { relation, confidence, candidates }, reference);
    else this.node.unresolved.push(reference);
  }

  /** The methods whose callers would include this call, though its receiver seems to be a library's. */
  private notRuledOut(call: Reference, binding: Binding): Definition[] {
    const { binder } = this;
    if (!call.of || isStandardMethod(binder.store.rules, call.name)) return [];
    // Of what is only read, a getter runs code. A plain name is more often some field's.
    const isRead = call.relation === "references";
    if (isRead && (binder.store.rules.hasWrittenTypes || !isCoinedName(call.name))) return [];
    return binder
      .methodsNamed(call.name)
      .filter((method) => !isRead || method.isGetter)
      .filter((method) => !binder.store.rules.checksArity || takesArguments(method, call.arity, call.labels))
      .filter((method) => doubtOf(binder, call, binding, method)?.reason === "unknown-receiver");
  }

  /** A framework runs the function that has a parameter's name, as pytest does a fixture. */
  private addFixtures(symbols: readonly CodeSymbol[]): void {
    const { store } = this.binder;
    const { injection } = store.rules;
    const parameters = definitionsOf(this.model, symbols).flatMap(({ parameters = [] }) => parameters);
    for (const { definition } of parameters.filter(({ definition }) => injection?.isInjected(definition))) {
      const namesakes = store.definitionsIn(store.pathsMentioning(definition.name), definition.name);
      for (const place of this.placesOf(namesakes.filter((each) => injection?.provides(each, definition))))
        this.add(place, { relation: "references", confidence: "probable" }, definition);
    }
  }

  /** Whether there is evidence that a call with no callee leaves the repository. */
  private leaves(reference: Reference, isForeign: boolean): boolean {
    const { store } = this.binder;
    const { name, of } = reference;
    // One of too many namesakes may extend a library's type.
    if (isForeign)
      return (
        !of ||
        !store.rules.hasExtensions ||
        store.rules.commonMethods.has(name) ||
        store.pathsDeclaring(name).isComplete
      );
    // A package that no manifest declares is still not ours if nothing here defines the name.
    if (!/^@?\w/.test(unresolvedSpecifier(this.binder, reference) ?? "")) return false;
    const paths = store.pathsMentioning(name);
    const isShared = ({ kind, scope }: Definition): boolean => kind !== "alias" && scope.owner?.kind !== "function";
    return paths.length <= MAX_FILES_CHECKED && !store.definitionsIn(paths, name).some(isShared);
  }

  private addMeanings(reference: Reference, meanings: readonly Named[], confidence: Confidence): void {
    const { relation, arity } = reference;
    const isCall = relation !== "references";
    const all = meanings.map(({ definition }) => definition);
    const functions = all.filter((each) => each.name !== "" && this.isFunction(each));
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
    functions.sort((a, b) => rank(a) - rank(b));
    const overloads = this.overloadsAmong(functions, reference);
    const places = overloads ?? this.placesOf(functions.length > 0 || !isCall ? functions : all);
    const edge = { relation, confidence: overloads ? "probable" : confidence, isIndirect: isHeld(meanings) } as const;
    for (const place of places) this.add(place, edge, reference);
    if (!isCall) return;
    if (places.length === 0) this.node.unresolved.push(reference);
    if (this.binder.store.rules.hasStructuralInterfaces) return;
    const virtual = meanings.filter(
      ({ definition, environment }) => environment.receiver && definition.kind === "function" && !definition.isAbstract,
    );
    for (const place of virtual.flatMap((meaning) => this.overridesOf(meaning)))
      this.add(place, { relation, confidence: "probable", isIndirect: true }, reference);
    for (const place of this.placesOf(standInsFor(this.binder, reference, all)))
      this.add(place, { relation, confidence: "ambiguous" }, reference);
  }

  /** Where overloads have bodies of their own and the arguments leave several, any of them may run. */
  private overloadsAmong(functions: readonly Definition[], { arity, labels }: Reference): SymbolPlace[] | undefined {
    const { store } = this.binder;
    const fitting = store.rules.checksArity ? functions.filter((each) => takesArguments(each, arity, labels)) : [];
    const distinct = [...groupBy(fitting, (each) => `${each.scope.path} ${signatureOf(each)}`).values()];
    if (distinct.length <= withoutOverloads(fitting).length) return undefined;
    return distinct.flatMap(([first]) => placeOf(store, first!) ?? []);
  }

  /** A variable that holds a wrapped closure, as of `computed(() => …)`, is a function to its readers. */
  private isFunction(definition: Definition): boolean {
    if (definition.kind === "function" || definition.isGetter) return true;
    return definition.kind === "variable" && placeOf(this.binder.store, definition)?.symbol.kind === "function";
  }

  private add(place: SymbolPlace, edge: Edge, reference?: Pick<Reference, "at">): void {
    const key = `${placeId(place)} ${edge.candidates !== undefined}`;
    const callee = this.callees.get(key) ?? { ...leaf(place), ...edge };
    this.callees.set(key, callee);
    if (reference) callee.via.push(siteOf(this.model, reference));
    if (callee.relation === "references") callee.relation = edge.relation;
    if (edge.confidence === "resolved") callee.confidence = "resolved";
  }
}

/** Opens the functions of one trace, and keeps the reasons why their callees may be incomplete. */
export class CalleeSearch {
  readonly root: FlowNode;
  private readonly untraced: UntracedCode;
  /** What was never read may define a callee that was not found, or implement an abstract method. */
  private readonly wanted = new Set<string>();
  private readonly peers = new Map<Family, CalleeSearch>();
  private readonly requestGaps = new Set<string>();
  private readonly broken = new Set<string>();

  constructor(
    private readonly files: Snapshot,
    private readonly trace: Trace,
    private readonly signal: AbortSignal,
  ) {
    this.root = leaf({ path: trace.model.path, symbol: trace.symbols[0] });
    this.untraced = new UntracedCode(files, trace.model.path, signal);
  }

  get gaps(): string[] {
    const { files, trace, broken } = this;
    const unread = [...this.wanted].flatMap((name) => unreadFor(files, { name, path: trace.model.path }, false));
    const hidden = broken.size > 0 ? [`A syntax error may hide calls in ${firstFew([...broken])}. Read it.`] : [];
    return [
      ...hidden,
      ...new Set(unread),
      ...trace.binder.store.gaps,
      ...this.requestGaps,
      ...[...this.peers.values()].flatMap(({ gaps }) => gaps),
    ];
  }

  /** It finds one more override of a method than `room` allows, so that the caller can tell that it is full. */
  async calleesOf(node: FlowNode, room: number): Promise<FlowNode[]> {
    const { binder, symbols } = this.trace;
    await binder.store.pause();
    if (!binder.store.holds(node.path)) return (await this.peerFor(node))?.calleesOf(node, room) ?? [];
    const model = binder.store.summaryOf(node.path);
    if (!model) return [];
    const list = new CalleeList(binder, node, model, room);
    const callees = list.read(node === this.root ? symbols : [node.symbol]);
    for (const { place, reference } of await this.untraced.calleesOf(node, model)) {
      const via = reference ? [siteOf(model, reference)] : [];
      callees.push({ ...leaf(place), via, relation: reference?.relation ?? "implements", confidence: "ambiguous" });
    }
    if (mayRequest(model, spanOfLines(model, node.symbol.range))) {
      const { handlers, gaps } = await (await import("./clients.js")).handlersCalledBy(this.files, node, this.signal);
      for (const gap of gaps) this.requestGaps.add(gap);
      callees.push(...handlers.map((handler) => ({ ...leaf(handler), ...handler, relation: "requests" as const })));
    }
    addUnboundCallees(this.files, binder.store, model, node);
    if (mayHideCalls(model, node.symbol)) this.broken.add(`${node.symbol.qualifiedName} (${node.path})`);
    const isAbstract = definitionsOf(model, [node.symbol]).some((definition) => definition.isAbstract);
    for (const { name } of [...node.unresolved, ...(isAbstract ? [node.symbol] : [])]) this.wanted.add(name);
    return callees;
  }

  /** A request may lead into another language. */
  private async peerFor({ path, symbol }: FlowNode): Promise<CalleeSearch | undefined> {
    const rules = await loadFamily(this.files.file(path)?.language);
    if (!rules || this.peers.has(rules)) return rules && this.peers.get(rules);
    const store = await ModelStore.open(this.files, rules, this.signal);
    const model = store.summaryOf(path);
    if (model)
      this.peers.set(
        rules,
        new CalleeSearch(this.files, { binder: new Binder(store), model, symbols: [symbol] }, this.signal),
      );
    return this.peers.get(rules);
  }
}
