// Binds each use of a name that the models hold, and keeps those that may mean one of the targets.
import { definitionsNamed } from "../../model/indexes.js";
import type { Definition, FileModel, Reference, Relation } from "../../model/model.js";
import { AliasSearch } from "../../resolve/aliases.js";
import { isHeld, isSameFunction, type Binder, type Binding, type Confidence } from "../../resolve/binder.js";
import { signatureOf } from "../../resolve/overloads.js";
import { containingTypeOf, isInSpace, isNamed, named, takesArguments, type Value } from "../../resolve/values.js";
import { wholeSignatureOf, type CodeSymbol } from "../../syntax/symbol.js";
import type { Doubt } from "../accounting/accounting.js";
import type { Route } from "../routes/handlers.js";
import { doubtOf } from "./doubts.js";
import { memberTakenBy } from "./explained.js";
import { rivalsOfHidden } from "./hidden-overloads.js";
import { callerOf, closureLinesOf, placeOf, siteOf, type Site, type SymbolPlace } from "./places.js";
import { usesIn } from "./uses.js";

export interface CallSite extends Site {
  /** Undefined for code at the top of a file. */
  readonly caller: CodeSymbol | undefined;
  /** Where each nameless function around the call starts. */
  readonly closureLines: readonly number[];
  readonly relation: Relation | "requests";
  /** The route that a request over HTTP reaches. */
  readonly route?: Route;
  readonly confidence: Confidence;
  /** The interface method, overridden method or implementation that the call names instead. */
  readonly through?: SymbolPlace;
  /** The call names a variable or field that holds the function. */
  readonly isHeld?: boolean;
  /** The compiler has confirmed it. */
  readonly isVerified?: boolean;
  /** The methods that an ambiguous call may mean. */
  readonly candidates?: readonly SymbolPlace[];
  /** Why an ambiguous use with no candidates could not be settled. */
  readonly reason?: Doubt;
  /** It is usually a coincidence. */
  readonly isWeak?: boolean;
}

export interface SearchOptions {
  /** After a change of signature, a call with the wrong number of arguments is what the user looks for. */
  readonly ignoresArity?: boolean;
  /** The function is only a step on the way up from another, so what is weak of it is of no interest. */
  readonly isStep?: boolean;
}

type Verdict = Pick<CallSite, "confidence" | "through" | "candidates" | "isHeld" | "reason" | "isWeak">;

/** The target also goes by a name whose uses the store's models may lack. */
export class OutOfFocus extends Error {}

export class CallerSearch {
  readonly sites: CallSite[] = [];
  readonly weakSites: CallSite[] = [];
  readonly aliases: AliasSearch;

  constructor(
    private readonly binder: Binder,
    private readonly targets: readonly Definition[],
    /** Whether a use that is not a call counts. It does for all but a type. */
    private readonly countsReferences: boolean,
    private readonly options: SearchOptions,
  ) {
    this.aliases = new AliasSearch(binder, targets);
  }

  async run(): Promise<void> {
    const { store } = this.binder;
    for (const { name, model } of this.aliases) {
      if (name !== (store.focus ?? name)) throw new OutOfFocus();
      await store.pause();
      for (const reference of usesIn(this.binder)(model)(name)) this.consider(model, reference);
      for (const definition of definitionsNamed(model, name).filter((each) => this.usesTarget(each)))
        this.add(model, { ...definition, relation: "references" }, { confidence: "probable" });
    }
  }

  /** A parameter may be given a target by its name, and what reads as a new field may set one. */
  private usesTarget(definition: Definition): boolean {
    const { binder, targets } = this;
    const { injection } = binder.store.rules;
    return targets.some(
      (target) => injection?.provides(target, definition) === true || binder.dispatch.isAssignedTo(definition, target),
    );
  }

  private consider(model: FileModel, reference: Reference): void {
    const counts = this.countsReferences || reference.name === this.binder.store.rules.constructorName;
    if ((reference.relation === "references" && !counts) || this.namesAnotherModule(reference)) return;
    const verdict = this.judge(reference);
    if (verdict) this.add(model, reference, verdict);
  }

  private add(model: FileModel, reference: Pick<Reference, "at" | "scope" | "relation">, verdict: Verdict): void {
    (verdict.isWeak ? this.weakSites : this.sites).push({
      ...siteOf(model, reference),
      caller: callerOf(model, reference),
      closureLines: closureLinesOf(model, reference),
      relation: reference.relation,
      ...verdict,
    });
  }

  /** Spares parsing the files of a module that has a namesake. */
  private namesAnotherModule({ name, of }: Reference): boolean {
    const { evaluator, store } = this.binder;
    const [owner] = store.rules.hasFixedNames ? evaluator.evaluate(of) : [];
    if (owner?.is !== "module") return false;
    return !this.targets.some(
      (target) => !containingTypeOf(target) && owner.module.filesDeclaring(name).includes(target.scope.path),
    );
  }

  /** Where overloads are separate functions, those that take these arguments. */
  private overloadsFor(meant: readonly Definition[], reference: Reference): readonly Definition[] {
    if (!this.binder.store.rules.checksArity) return [];
    // A constructor is called by its class's name.
    const isConstructed = meant.some((each) => each.kind === "type" && this.targets.includes(each));
    const constructors = (isConstructed ? this.targets : []).flatMap(({ kind, scope, name }) =>
      kind === "function" ? (scope.bindings?.get(name) ?? []) : [],
    );
    const fitting = [...new Set([...constructors, ...meant])].filter(
      (each) => each.kind === "function" && takesArguments(each, reference.arity, reference.labels),
    );
    if (!isConstructed) return fitting;
    const { overloads } = this.binder.evaluator.lookup;
    return overloads
      .closest(
        fitting.map((each) => named(each)),
        reference,
      )
      .map(({ definition }) => definition);
  }

  /**
   * Overloads with one signature are for different builds, or are a requirement and its default, and any of them may run.
   * Between bodies in one file, the whole text of the signature counts.
   */
  private areAlternatives(overloads: readonly Definition[]): boolean {
    const { store } = this.binder;
    const byText =
      !store.rules.hasPrototypes &&
      overloads.every(({ scope, isAbstract }) => !isAbstract && scope.path === overloads[0]?.scope.path);
    const signatures = overloads.map((each) => {
      const place = byText ? placeOf(store, each) : undefined;
      return place ? wholeSignatureOf(place.symbol) : signatureOf(each);
    });
    return new Set(signatures).size === 1;
  }

  private judge(reference: Reference, binding = this.binder.bind(reference)): Verdict | undefined {
    const { binder, targets } = this;
    const verdict = this.verdictOn(reference, binding);
    if (verdict) return verdict;
    // A guess of another type rules nothing out. One that rests on what a library was given is seldom wrong.
    const unguessed = binding.by === "types" && binding.otherwise && this.judge(reference, binding.otherwise);
    if (unguessed)
      return {
        ...unguessed,
        confidence: "ambiguous",
        isWeak: unguessed.isWeak === true || !binder.store.rules.isUntyped,
      };
    // A variable that holds a library's value binds as that value does.
    const isTarget = (each: Value): boolean => isNamed(each) && targets.includes(each.definition);
    if (
      binding.by !== "types" &&
      targets.some(({ kind }) => kind === "variable") &&
      binder.evaluator.lookup.meaningsOf(reference).some(isTarget)
    )
      return { confidence: "resolved" };
    const fitsAnother =
      binding.by === "types" &&
      (!this.options.ignoresArity ||
        binding.meanings.some(({ definition }) => takesArguments(definition, reference.arity, reference.labels)));
    if (!fitsAnother && reference.arity !== undefined && binder.store.rules.checksArity) {
      // Type arguments tell types of one name apart, but a method's may have changed with its other parameters.
      const typeArity = reference.relation === "calls" ? undefined : reference.typeArity;
      const loose = { ...reference, arity: undefined, labels: undefined, args: undefined, typeArity };
      const rebound = binder.bind(loose);
      if ((rebound.by === "types" || this.options.ignoresArity) && this.verdictOn(loose, rebound))
        return { confidence: "ambiguous", reason: "arguments-differ" };
    }
    const rivals = targets.flatMap((target) => rivalsOfHidden(binder, reference, binding, target));
    if (rivals.length > 0)
      return { confidence: "ambiguous", candidates: rivals.flatMap((each) => placeOf(binder.store, each) ?? []) };
    const [doubt] = targets.flatMap((target) => doubtOf(binder, reference, binding, target) ?? []);
    return doubt ? { confidence: "ambiguous", ...doubt } : this.judgeAsTaken(reference);
  }

  /** After `const { total } = cart` or `{ total: cart.total }`, a call of `total` is one of whatever was taken. */
  private judgeAsTaken(call: Reference): Verdict | undefined {
    const meanings = call.relation === "references" ? [] : this.binder.evaluator.lookup.meaningsOf(call);
    const [member] = meanings.filter(isNamed).flatMap(({ definition }) => memberTakenBy(definition) ?? []);
    const verdict = member && this.judge(member);
    return verdict && { ...verdict, isHeld: true };
  }

  private verdictOn(reference: Reference, binding: Binding): Verdict | undefined {
    const { binder, targets } = this;
    const labels = binder.store.rules.checksArity ? reference.labels : undefined;
    if (binding.by === "nothing") return undefined;
    if (binding.by === "name") {
      const { confidence, candidates } = binding;
      const isCandidate = (target: Definition): boolean =>
        (candidates.some((each) => isSameFunction(each, target)) && binder.fitsBest(target, reference)) ||
        // Where the candidates are a sample, the target may be one of the rest.
        ((confidence === "ambiguous" || !binder.store.pathsDeclaring(reference.name).isComplete) &&
          target.kind === "function" &&
          containingTypeOf(target) !== undefined &&
          target.name === reference.name &&
          isInSpace(target, reference.space) &&
          takesArguments(target, reference.arity, labels));
      if (!targets.some(isCandidate)) return undefined;
      const likeliest = confidence === "probable" ? candidates[0] : undefined;
      if (likeliest && targets.some((target) => isSameFunction(likeliest, target))) return { confidence };
      if (likeliest && targets.some((target) => binder.dispatch.areRelated(named(likeliest), target)))
        return { confidence, through: placeOf(binder.store, likeliest) };
      return { confidence: "ambiguous", candidates: candidates.flatMap((each) => placeOf(binder.store, each) ?? []) };
    }
    const meant = binding.meanings.map(({ definition }) => definition);
    if (meant.some((definition) => targets.includes(definition))) {
      // A variable is read whichever overload of its object runs.
      if (meant.some((each) => each.kind === "variable" && targets.includes(each)))
        return { confidence: binding.confidence, isHeld: true };
      const fitting = this.overloadsFor(meant, reference);
      // Labels are part of a name, so a call with other labels is of an overload that is declared elsewhere.
      const isTelling = fitting.length > 0 || (labels && targets.some(({ parameters }) => parameters));
      if (isTelling && !fitting.some((each) => targets.includes(each))) return undefined;
      const isSure = fitting.every((each) => targets.includes(each));
      if (!isSure && !this.areAlternatives(fitting))
        return { confidence: "ambiguous", candidates: fitting.flatMap((each) => placeOf(binder.store, each) ?? []) };
      return { confidence: isSure ? binding.confidence : "probable", isHeld: isHeld(binding.meanings) };
    }
    const related = binding.meanings.find((meaning) =>
      targets.some((target) => binder.dispatch.areRelated(meaning, target)),
    );
    return related && { confidence: "probable", through: placeOf(binder.store, related.definition) };
  }
}
