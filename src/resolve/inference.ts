// Where no type is written, what a parameter holds can be guessed from the calls of its function.
import { either } from "../model/expressions.js";
import { referencesNamed } from "../model/indexes.js";
import type { Definition, Expression, Reference } from "../model/model.js";
import { Evaluator } from "./evaluator.js";
import type { ModelStore } from "./store.js";
import { containingTypeOf, isNamed, named, type Value } from "./values.js";

/** A name that more files than this mention is too common to look for its calls. */
const MAX_MENTIONING_FILES = 100;
const MAX_CALLING_FILES = 16;
/** In bytes. A trace that has opened more source than this opens none for a guess. */
const MAX_SOURCE_READ = 4_000_000;

function argumentFor({ args = [], labels = [] }: Reference, name: string, index: number): Expression | undefined {
  return args[labels.indexOf(name)] ?? args.filter((_, at) => !labels[at])[index];
}

/** An evaluator that also follows hints, arguments and guesses. What it finds is likely, and never all that there may be. */
export class Inference extends Evaluator {
  constructor(
    store: ModelStore,
    /** The method that a call on an unknown receiver likely means. */
    private readonly guess: (call: Reference) => Definition | undefined,
  ) {
    super(store);
  }

  protected override meaningsOf(reference: Reference): readonly Value[] {
    const meanings = super.meaningsOf(reference);
    const isOpen = reference.of && !meanings.some(isNamed) && this.store.sourceRead <= MAX_SOURCE_READ;
    const method = isOpen ? this.guess(reference) : undefined;
    return method ? [named(method)] : meanings;
  }

  protected override sourceOf(definition: Definition): Expression | undefined {
    const { name, value, hint, scope } = definition;
    const index = scope.owner?.parameters?.findIndex((each) => each.definition === definition) ?? -1;
    if (value ?? index === -1) return either(value, hint);
    const passed = this.callsOf(scope.owner!).map((call) => argumentFor(call, name, index));
    return either(hint, scope.owner?.parameters?.[index]?.fallback, ...passed);
  }

  private callsOf(method: Definition): Reference[] {
    const { store, hierarchy } = this;
    const owner = containingTypeOf(method);
    const callee = owner && method.name === store.rules.constructorName ? owner : method;
    const mentioning = callee.name === "" ? [] : store.pathsMentioning(callee.name);
    if (mentioning.length > MAX_MENTIONING_FILES || store.sourceRead > MAX_SOURCE_READ) return [];
    const isCallee = (each: Definition): boolean =>
      each === callee || (each.kind === "type" && hierarchy.isSameType(each, callee));
    const overrides = (each: Definition): boolean => {
      const base = containingTypeOf(each);
      return !!owner && !!base && each.isStatic === method.isStatic && hierarchy.derivesFrom(owner, base);
    };
    const mayCall = (call: Reference): boolean =>
      this.meaningsOf(call).some(
        (meaning) => isNamed(meaning) && (isCallee(meaning.definition) || overrides(meaning.definition)),
      );
    return [...new Set([method.scope.path, ...mentioning.filter((path) => store.mayUse(path, callee.name, callee))])]
      .slice(0, MAX_CALLING_FILES)
      .flatMap((path) => store.summaryOf(path) ?? [])
      .flatMap((model) => referencesNamed(model, callee.name))
      .filter((call) => call.args?.length && mayCall(call));
  }
}
