// From a use of a name to the functions that may run, and how sure that is.
import { once } from "../memoise.js";
import { typePartOf } from "../model/expressions.js";
import type { Definition, Expression, Reference, Relation } from "../model/model.js";
import { isCoinedName } from "../syntax/names.js";
import { Conformance } from "./conformance.js";
import { Dispatch } from "./dispatch.js";
import { Evaluator } from "./evaluator.js";
import { isStandardMethod } from "./family.js";
import { isOfKnownClass, isPartlyUnknown, likelyAmong } from "./guesses.js";
import { Inference } from "./inference.js";
import { Provenance } from "./provenance.js";
import type { ModelStore } from "./store.js";
import { Subtypes } from "./subtypes.js";
import { containingTypeOf, isInSpace, isNamed, named, takesArguments, type Named, type Value } from "./values.js";

export const CONFIDENCES = ["resolved", "probable", "ambiguous"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export type Binding =
  /** Scopes and types lead to these. */
  | {
      readonly by: "types";
      readonly confidence: "resolved" | "probable";
      readonly meanings: readonly Named[];
      /** Where the types are only inferred: what is known without them. */
      readonly otherwise?: Binding;
    }
  /** The receiver is unknown, and these methods have the name. If it is probable, the first is the one. */
  | { readonly by: "name"; readonly confidence: "probable" | "ambiguous"; readonly candidates: readonly Definition[] }
  | { readonly by: "nothing"; readonly isForeign: boolean };

/** The definitions that scopes and types lead to. */
export const meantBy = (binding: Binding): Definition[] =>
  binding.by === "types" ? binding.meanings.map(({ definition }) => definition) : [];

/** Whether nothing shows whose the name is, not even that it is a library's. */
export const isUnknown = (binding: Binding): boolean =>
  binding.by === "name" || (binding.by === "nothing" && !binding.isForeign);

/** A library's object may offer what it was made with as a property. */
const isProperty = (receiver: Expression | undefined): boolean => receiver?.op === "reference" && !!receiver.of;

/** Where a test of a type has declared its subject again: the name that was tested. A hoisted one hides nothing. */
function nameTestedBy(meaning: Value | undefined): Reference | undefined {
  const { name, at, value, reach } = meaning && isNamed(meaning) ? meaning.definition : {};
  const subject = value?.op === "typed" && reach?.isHoisted === false ? value.value : undefined;
  return subject?.op === "reference" && !subject.of && subject.at === at && subject.name === name ? subject : undefined;
}

const isContested = (binding: Binding): boolean =>
  binding.by === "name" && (binding.confidence === "ambiguous" || binding.candidates.length > 1);

/** Overloads, and a getter with its setter, are one function to a reader. */
export const isSameFunction = (a: Definition, b: Definition): boolean =>
  a.name === b.name && a.kind === b.kind && (a.scope === b.scope || (a.at === b.at && a.scope.path === b.scope.path));

export const withoutOverloads = (definitions: readonly Definition[]): Definition[] =>
  definitions.filter(
    (definition, index) => definitions.findIndex((other) => isSameFunction(definition, other)) === index,
  );

/** Whether a use names a variable or field, which in turn holds the function. */
export const isHeld = (meanings: readonly Named[]): boolean =>
  meanings.some(({ definition }) => definition.kind === "variable");

/** Where no type is written, a method that this share of its likely namesakes override stands for them all. */
const MAJORITY = 2 / 3;
/** Fewer namesakes than this must all agree. */
const MIN_FOR_MAJORITY = 4;

const isGuessedExtension = ({ isGuess, definition }: Named): boolean =>
  isGuess === true && containingTypeOf(definition)?.name === "";

export class Binder {
  readonly evaluator: Evaluator;
  readonly conformance: Conformance;
  readonly dispatch: Dispatch;
  readonly subtypes: Subtypes = new Subtypes(this);
  private readonly methods = new Map<string, readonly Definition[]>();

  private readonly inference = once(
    () =>
      new Inference(this.store, (call) => {
        const binding = this.bindAsWritten(call);
        return binding.by === "name" && binding.confidence === "probable" ? binding.candidates[0] : undefined;
      }),
  );

  constructor(readonly store: ModelStore) {
    this.evaluator = new Evaluator(store);
    this.conformance = new Conformance(this.evaluator);
    this.dispatch = new Dispatch(store, this.evaluator, this.conformance, this.subtypes);
  }

  bind(reference: Reference): Binding {
    const binding = this.bindAsWritten(reference);
    if (!reference.of) return binding;
    const inferred = this.store.rules.isUntyped ? this.byInference(reference, reference.of, binding) : undefined;
    return inferred ?? this.byProvenance(reference, binding) ?? binding;
  }

  /** A library's own methods have standard names, so only another name tells. */
  private byProvenance(use: Reference, binding: Binding): Binding | undefined {
    const { store } = this;
    const isOpen =
      binding.by === "nothing" ? !binding.isForeign || this.isOpaque(use) || isProperty(use.of) : isContested(binding);
    if (!isOpen || isStandardMethod(store.rules, use.name)) return undefined;
    const found = this.withoutOverrides(new Provenance(this.evaluator).meaningsOf(use));
    if (withoutOverloads(found.map(({ definition }) => definition)).length !== 1) return undefined;
    const meanings = store.rules.basicTypes ? this.evaluator.lookup.overloads.closest(found, use) : found;
    return { by: "types", confidence: "probable", meanings, otherwise: binding };
  }

  private byInference(reference: Reference, of: Expression, binding: Binding): Binding | undefined {
    const { name } = reference;
    const isOpen =
      binding.by === "name"
        ? isContested(binding)
        : this.store.allPathsDeclaring(name).length > 0 &&
          (binding.by === "nothing" || isPartlyUnknown(of, this.evaluator));
    const meanings = isOpen ? this.inference().lookup.meaningsOf(reference).filter(isNamed) : [];
    const known = meantBy(binding);
    return meanings.some(({ definition }) => !known.includes(definition))
      ? { by: "types", confidence: "probable", meanings: this.withoutOverrides(meanings), otherwise: binding }
      : undefined;
  }

  private bindAsWritten(reference: Reference): Binding {
    const values = this.evaluator.lookup
      .calleesOf(reference)
      .flatMap((meaning) => this.withAliased(meaning, reference.relation));
    const found = values.filter(isNamed);
    // After a test of its type a receiver has two, and the wider may seem to take any extension.
    const meanings = found.some(({ isGuess }) => !isGuess) ? found.filter((each) => !isGuessedExtension(each)) : found;
    if (meanings.length === 0)
      return this.byAddedConstructor(reference) ?? this.byVariable(reference) ?? this.unbound(reference, values);
    // An alias or a type parameter that leads to no class of ours has the constructors of what it stands for.
    const isAlias = meanings.every(({ definition }) => definition.kind === "type-alias");
    const constructors = isAlias ? (this.evaluator.lookup.constructorsRunBy(reference) ?? []) : [];
    return this.byTypes(reference, [...meanings, ...constructors, ...this.callMembersOf(meanings, reference)]);
  }

  /** What runs when these variables hold an object that can be called. */
  private callMembersOf(meanings: readonly Named[], { relation, arity, labels }: Reference): Named[] {
    const name = this.store.rules.callMember;
    // A call signature, whose name is no word, has no code to run.
    if (name === undefined || !/^\w/.test(name) || (relation !== "calls" && relation !== "decorates")) return [];
    return meanings
      .flatMap((meaning) =>
        meaning.definition.kind === "variable" || meaning.definition.isGetter ? this.evaluator.read(meaning) : [],
      )
      .flatMap((held) =>
        held.is === "instance" ? this.evaluator.lookup.memberOf(held, { name, arity, labels }, false) : [],
      )
      .filter(isNamed)
      .filter(({ definition }) => /^\w/.test(definition.name) && definition.kind === "function");
  }

  /** What the name of a call would mean if it were only read. */
  variablesCalledBy(call: Reference): Named[] {
    const read = { ...call, space: "property", arity: undefined, labels: undefined, args: undefined } as const;
    return this.evaluator.lookup
      .meaningsOf(read)
      .filter(isNamed)
      .filter(({ definition }) => definition.kind === "variable" || definition.isGetter);
  }

  /** Where a call seeks only functions, it may be of a variable that holds one, or that holds such an object. */
  private byVariable(call: Reference): Binding | undefined {
    if (call.space !== "callable" || (call.relation !== "calls" && call.relation !== "references")) return undefined;
    const variables = this.variablesCalledBy(call);
    // `Cart::total` hands on a property as it does a method.
    if (call.relation === "references") return variables.length > 0 ? this.byTypes(call, variables) : undefined;
    const members = this.callMembersOf(variables, call);
    const holdsFunction = variables.some((each) =>
      this.evaluator.read(each).some((held) => isNamed(held) && held.definition.kind === "function"),
    );
    return members.length > 0 || holdsFunction ? this.byTypes(call, [...variables, ...members]) : undefined;
  }

  /** A library's type has constructors of its own, so it takes a label or an argument's type to point to one that is added here. */
  private byAddedConstructor(call: Reference): Binding | undefined {
    const { lookup } = this.evaluator;
    const fit = ({ definition }: Named): boolean | undefined =>
      call.labels?.[0] ? lookup.overloads.mayTake(definition, call) : lookup.overloads.takesFirst(definition, call);
    const added = lookup.constructorsRunBy(call)?.filter((each) => fit(each) !== false) ?? [];
    if (added.length === 0) return undefined;
    if (added.some(fit)) return { by: "types", confidence: "resolved", meanings: added };
    if (call.labels?.some(Boolean)) return { by: "types", confidence: "probable", meanings: added };
    return { by: "name", confidence: "ambiguous", candidates: added.map(({ definition }) => definition) };
  }

  private byTypes(reference: Reference, meanings: readonly Named[]): Binding {
    const callables = withoutOverloads(
      meanings.map(({ definition }) => definition).filter(({ kind, name }) => kind === "function" && name !== ""),
    );
    if (meanings.every(isGuessedExtension)) {
      // Extensions of several types, of which the receiver's is not known to be any.
      if (callables.length > 1) return { by: "name", confidence: "ambiguous", candidates: callables };
      // What a library returns may be one of our objects, whose own method would come first.
      const rivals = this.isOpaque(reference) && this.byName(reference, true);
      if (rivals && rivals.candidates.some((each) => containingTypeOf(each)?.name !== "")) return rivals;
    } else if (meanings.every(({ isGuess }) => isGuess))
      return { by: "types", confidence: "probable", meanings: this.withoutOverrides(meanings) };
    const isSure =
      callables.filter(({ isImplicit }) => !isImplicit).length <= 1 && !meanings.some(({ isGuess }) => isGuess);
    return { by: "types", confidence: isSure ? "resolved" : "probable", meanings };
  }

  /** Whether the receiver only passes for a library's, since no import leads to the file that declares it. */
  private isOnOurGlobal({ of }: Reference): boolean {
    const { modules } = this.store;
    const isDeclared = (value: Value) =>
      value.is === "foreign" && value.global && modules.declaresGlobal?.(value.global);
    return modules.declaresGlobal !== undefined && this.evaluator.evaluate(of).some(isDeclared);
  }

  /** For a use that leads to nothing of the repository's, and at most to the `values` of a library. */
  private unbound(reference: Reference, values: readonly Value[]): Binding {
    const { name, of, relation } = reference;
    const isForeign = values.length > 0 && !this.isOnOurGlobal(reference);
    const isCommon = isStandardMethod(this.store.rules, name);
    const mayBeOurs = !isForeign || values.some((value) => value.is === "foreign" && value.isOpaque);
    const mayBeProgram = (): boolean => !name.startsWith("_") && !isCoinedName(name.replace(/\W+/g, "_"));
    const global = !of && this.store.rules.hasGlobalFunctions && this.byName(reference, mayBeProgram());
    if (global) return global;
    if (reference.isOptional) return { by: "nothing", isForeign: true };
    if (!of || relation === "references" || !mayBeOurs) return { by: "nothing", isForeign };
    if (
      of.op === "super" &&
      this.evaluator.evaluate(of.of).some((each) => this.evaluator.hierarchy.hasWrittenAncestors(each))
    )
      return { by: "nothing", isForeign: true };
    // A standard method of what a library returns is the library's, unless the receiver's name says otherwise.
    if (isForeign && isCommon) {
      const guess = this.store.rules.isUntyped ? this.byName(reference, true) : undefined;
      return guess?.confidence === "probable" ? guess : { by: "nothing", isForeign };
    }
    // What a module lacks is no method of some class.
    const receivers = this.evaluator.evaluate(of);
    if (receivers.some(({ is }) => is === "module")) return { by: "nothing", isForeign };
    // What a class lacks it has from a library, or by metaprogramming.
    const isInherited = of.op === "super" || receivers.some((each) => isNamed(each) && each.definition.kind === "type");
    const guess = this.byName(reference, isCommon || isInherited || (values.length > 0 && !isCoinedName(name)));
    if (!guess) return { by: "nothing", isForeign: isForeign || isCommon };
    const owner = containingTypeOf(guess.candidates[0]!);
    const isRuledOut = isOfKnownClass(of, this.evaluator) && !(owner && this.subtypes.isMixedInByMacro(owner));
    return isRuledOut ? { ...guess, confidence: "ambiguous" } : guess;
  }

  /** False where the arguments of a call show that it means another overload of `method`. */
  fitsBest(method: Definition, call: Reference): boolean {
    const overloads = (this.store.rules.checksArity && method.scope.bindings?.get(method.name)) || [];
    const fitting = overloads.filter(
      (each) =>
        each.kind === "function" && isInSpace(each, call.space) && takesArguments(each, call.arity, call.labels),
    );
    const closest = this.evaluator.lookup.overloads.closest(
      fitting.map((each) => named(each)),
      call,
    );
    return closest.length === 0 || closest.some(({ definition }) => definition === method);
  }

  /** The repository's methods of this name, as far as they are few enough to list. */
  methodsNamed(name: string): readonly Definition[] {
    let methods = this.methods.get(name);
    if (!methods) {
      methods = this.store
        .definitionsIn(this.store.pathsDeclaring(name).paths, name)
        .filter(
          (each) =>
            each.kind === "function" &&
            !each.isPrototype &&
            (this.store.rules.hasGlobalFunctions || containingTypeOf(each)),
        );
      this.methods.set(name, methods);
    }
    return methods;
  }

  /** A call of a method may run its overrides anyway. */
  private withoutOverrides(meanings: readonly Named[]): Named[] {
    return meanings.filter(({ definition }) => !meanings.some((other) => this.dispatch.mayRun(other, definition)));
  }

  /** A variable that only holds another function stands for that function too, and the alias of a type for that type. */
  private withAliased(meaning: Value, relation?: Relation): readonly Value[] {
    if (meaning.is === "module")
      return this.calledAs(meaning).flatMap((each) => (isNamed(each) ? this.withAliased(each) : [each]));
    if (!isNamed(meaning)) return [meaning];
    const { kind, name, value } = meaning.definition;
    if (nameTestedBy(meaning)) return [meaning, ...this.beforeTests(meaning)];
    if (kind === "type-alias" && relation === "instantiates") {
      const objects = this.evaluator.instantiate(meaning, []);
      return [
        meaning,
        ...objects.flatMap((each) => (each.is === "instance" && !each.type.isAbstract ? named(each.type) : [])),
      ];
    }
    // In `const save = useSave()`, the function that is returned keeps its name.
    if (kind === "variable" && value?.op === "call" && relation === "calls" && !this.store.rules.hasWrittenTypes)
      return [
        meaning,
        ...this.evaluator.read(meaning).filter((each) => isNamed(each) && each.definition.name === name),
      ];
    if (kind !== "variable" || !value || typePartOf(value).op !== "reference") return [meaning];
    const held = this.evaluator
      .read(meaning)
      .flatMap((value) => (value.is === "module" ? this.calledAs(value) : [value]));
    return held.length > 0 && held.every((value) => value.is === "foreign") && !containingTypeOf(meaning.definition)
      ? held
      : [meaning, ...held.filter(isNamed)];
  }

  /** The variable or the property that a name meant before any test of its type. */
  private beforeTests(narrowed: Named): readonly Value[] {
    let meanings: readonly Value[] = [narrowed];
    for (let name = nameTestedBy(narrowed); name; name = nameTestedBy(meanings[0]))
      meanings = this.evaluator.lookup.meaningsOf(name);
    return meanings;
  }

  /** Whether the receiver may be what a library returned, whose type is not known. */
  isOpaque({ of }: Reference): boolean {
    return this.evaluator.evaluate(of).some((value) => value.is === "foreign" && value.isOpaque);
  }

  private calledAs(value: Value & { is: "module" }): readonly Value[] {
    const exported = this.evaluator.lookup.defaultOf(value.module);
    return exported.length > 0 ? exported : [value];
  }

  private byName(reference: Reference, mayBeForeign: boolean): (Binding & { by: "name" }) | undefined {
    const { name, arity, labels, space } = reference;
    const { checksArity, isUntyped } = this.store.rules;
    const fitting = this.store
      .builtWith(this.methodsNamed(name), reference.scope, "place")
      .filter((method) => isInSpace(method, space) && (!checksArity || takesArguments(method, arity, labels)));
    const candidates = withoutOverloads(fitting);
    if (candidates.length === 0) return undefined;
    const isTelling = !mayBeForeign && this.store.pathsDeclaring(name).isComplete;
    const likely = likelyAmong(candidates, reference, isTelling, this.evaluator);
    const share = isUntyped && likely.length >= MIN_FOR_MAJORITY ? MAJORITY : 1;
    // A method and all that override it are one answer.
    const only = likely.find(
      (method) =>
        likely.filter((each) => each === method || this.dispatch.mayRun(named(method), each)).length >=
        share * likely.length,
    );
    if (!only) return { by: "name", confidence: "ambiguous", candidates };
    return { by: "name", confidence: "probable", candidates: [only, ...candidates.filter((each) => each !== only)] };
  }
}
