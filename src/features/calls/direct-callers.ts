import type { CodeSymbol } from "../../syntax/symbol.js";
import { byPathThenLine } from "../../text/order.js";
import { CONFIDENCES, isHeld, isSameFunction, type Binder, type Confidence } from "../../resolve/binder.js";
import { typePartOf } from "../../model/expressions.js";
import type { Definition, FileModel, Reference, Relation } from "../../model/model.js";
import { callerOf, closureLinesOf, definitionsOf, placeOf, siteOf, type Site, type SymbolPlace } from "./places.js";
import { holderOf, isNamed, takesArguments } from "../../resolve/values.js";

export interface CallSite extends Site {
  /** Undefined for code at the top of a file. */
  readonly caller: CodeSymbol | undefined;
  /** Where each nameless function around the call starts. */
  readonly closureLines: readonly number[];
  readonly relation: Relation;
  readonly confidence: Confidence;
  /** The interface method, overridden method or implementation that the call names instead. */
  readonly through?: SymbolPlace;
  /** The call names a variable or field that holds the function. */
  readonly isHeld?: boolean;
  /** The compiler has confirmed it. */
  readonly isVerified?: boolean;
  /** For an ambiguous call, the methods that it may mean. */
  readonly candidates?: readonly SymbolPlace[];
}

type Verdict = Pick<CallSite, "confidence" | "through" | "candidates" | "isHeld">;

export const surestFirst = (a: CallSite, b: CallSite): number =>
  CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) || byPathThenLine(a, b) || a.column - b.column;

class CallerSearch {
  readonly sites: CallSite[] = [];
  /** The names that the target goes by, each with a file where it may. It grows as aliases are found. */
  private readonly pending = new Map<string, { readonly name: string; readonly path: string }>();

  constructor(
    private readonly binder: Binder,
    private readonly targets: readonly Definition[],
    /** Whether a use that is not a call counts. It does for a function, and not for a class or a constant. */
    private readonly countsReferences: boolean,
  ) {}

  async run(): Promise<void> {
    const { store } = this.binder;
    for (const target of this.targets) {
      this.expect(target.name, target.scope.path);
      if (target.scope.owner?.kind !== "function") this.expectElsewhere(target);
    }
    for (const { name, path } of this.pending.values()) {
      await store.pause();
      this.search(name, path);
    }
  }

  private expect(name: string, path: string): void {
    this.pending.set(`${name}\0${path}`, { name, path });
  }

  private expectElsewhere(definition: Definition): void {
    const { store } = this.binder;
    const { name, scope } = definition;
    store.noteUnparsed(name);
    const isDefault = name === store.rules.defaultExport;
    const importers = isDefault ? (store.modules.importersOf?.(scope.path) ?? []) : [];
    // A method may be called `default` too.
    const mentioning = isDefault && !holderOf(definition) ? [] : store.pathsMentioning(name);
    for (const path of [...importers, ...mentioning.filter((each) => store.mayUse(each, name, definition))])
      this.expect(name, path);
  }

  private search(name: string, path: string): void {
    const { store } = this.binder;
    const uses = store.usesOf(path, name);
    const model = store.summaryOf(path);
    if (!model) return;
    // The lists are filtered first, since a look-up may add to them.
    for (const alias of model.definitions.filter((each) => each.name !== name)) {
      if (!this.renames(alias, name)) continue;
      this.expect(alias.name, model.path);
      if (holderOf(alias) || model.exports.some(({ scope }) => scope === alias.scope)) this.expectElsewhere(alias);
    }
    for (const reference of uses) {
      if (reference.relation === "references" && !this.countsReferences) continue;
      const verdict = this.namesAnotherModule(reference) ? undefined : this.judge(reference);
      if (verdict)
        this.sites.push({
          ...siteOf(model, reference),
          caller: callerOf(model, reference),
          closureLines: closureLinesOf(model, reference),
          relation: reference.relation,
          ...verdict,
        });
    }
  }

  /** Whether `alias` is an import, export or constant that gives the target, known as `name`, another name. */
  private renames(alias: Definition, name: string): boolean {
    const { kind } = alias;
    const value = alias.value && typePartOf(alias.value);
    const { evaluator, store } = this.binder;
    if (kind === "alias" && value?.op === "definition") return this.targets.includes(value.definition);
    const isWholeModule = value?.op === "module" && name === store.rules.defaultExport;
    if (!isWholeModule && (value?.op !== "reference" || value.name !== name)) return false;
    if (kind !== "alias" && (kind !== "variable" || store.rules.hasFixedNames)) return false;
    const meanings = isWholeModule
      ? evaluator.evaluate(value).flatMap((module) => evaluator.lookup.memberOf(module, { name }))
      : evaluator.lookup.follow(alias);
    return [...meanings, ...meanings.flatMap((meaning) => evaluator.read(meaning))].some(
      (each) => isNamed(each) && this.targets.includes(each.definition),
    );
  }

  /** Spares parsing the files of a module that has a namesake. */
  private namesAnotherModule({ name, of }: Reference): boolean {
    const { evaluator, store } = this.binder;
    const [owner] = store.rules.hasFixedNames ? evaluator.evaluate(of) : [];
    if (owner?.is !== "module") return false;
    return !this.targets.some(
      (target) => !holderOf(target) && owner.module.filesDeclaring(name).includes(target.scope.path),
    );
  }

  /** Where overloads are separate functions, those that take this many arguments. Their types are not compared. */
  private overloadsFor(meant: readonly Definition[], { arity }: Reference): Definition[] {
    if (!this.binder.store.rules.checksArity) return [];
    const overloads = this.targets.flatMap((target) => {
      const isMeant = target.kind === "function" && meant.some((each) => each === target || each === holderOf(target));
      return isMeant ? (target.scope.bindings?.get(target.name) ?? []) : [];
    });
    return overloads.filter((each) => each.kind === "function" && takesArguments(each, arity));
  }

  private judge(reference: Reference): Verdict | undefined {
    const { binder, targets } = this;
    const binding = binder.bind(reference);
    if (binding.by === "nothing") {
      // Reading a member of an unknown object may run a getter.
      const mayRun = reference.of && !binding.isForeign && targets.some(({ isGetter }) => isGetter);
      return mayRun ? { confidence: "ambiguous" } : undefined;
    }
    if (binding.by === "name") {
      const { confidence, candidates } = binding;
      const isCandidate = (target: Definition): boolean =>
        candidates.some((each) => isSameFunction(each, target)) ||
        (confidence === "ambiguous" &&
          target.kind === "function" &&
          holderOf(target) !== undefined &&
          takesArguments(target, reference.arity));
      if (!targets.some(isCandidate)) return undefined;
      return {
        confidence,
        candidates:
          confidence === "ambiguous" ? candidates.flatMap((each) => placeOf(binder.store, each) ?? []) : undefined,
      };
    }
    const meant = binding.meanings.map(({ definition }) => definition);
    if (meant.some((definition) => targets.includes(definition))) {
      const fitting = this.overloadsFor(meant, reference);
      if (fitting.length > 0 && !fitting.some((each) => targets.includes(each))) return undefined;
      const isSure = fitting.every((each) => targets.includes(each));
      return { confidence: isSure ? binding.confidence : "probable", isHeld: isHeld(binding.meanings) };
    }
    const related = binding.meanings.find((meaning) => targets.some((target) => binder.areRelated(meaning, target)));
    return related && { confidence: "probable", through: placeOf(binder.store, related.definition) };
  }
}

/** Every use that calls one of `symbols`, or hands it on as a value. The surest come first. */
export async function directCallers(
  binder: Binder,
  model: FileModel,
  symbols: readonly CodeSymbol[],
): Promise<CallSite[]> {
  const definitions = definitionsOf(model, symbols);
  const isConstructor = symbols.some(({ kind }) => kind === "constructor");
  // A constructor is called by its class's name.
  const classes = isConstructor ? definitions.flatMap((definition) => holderOf(definition) ?? []) : [];
  const isFunction = symbols.some(({ kind }) => kind === "function" || kind === "method");
  const search = new CallerSearch(binder, [...new Set([...definitions, ...classes])], isFunction);
  await search.run();
  return search.sites.sort(surestFirst);
}
