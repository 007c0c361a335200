// A library's source is not read. What its collections hold and its functions give is told by type arguments and usual names.
import { once } from "../memoise.js";
import { resultOf, valueOf } from "../model/expressions.js";
import type { Call, Element, Expression } from "../model/model.js";
import type { FamilyRules } from "./family.js";
import type { Hierarchy } from "./hierarchy.js";
import { foreign, isNamed, isOurs, type Evaluation, type Foreign, type Value } from "./values.js";

/** A fold's callback takes the result so far, and then an item. */
const FOLDS = /^(?:reduce|fold|inject|Aggregate)$/;
/** The callbacks of these take an error, a key, or an item of some other collection. */
export const TAKES_NO_ITEM =
  /^(?:(?:map|inspect)_err|(?:unwrap_|map_)?or_else|(?:flatM|m)apError|onFailure|getOrElse|recover|catch|exceptionally|onError\w*|doOnError|compute\w*|GetOrAdd|AddOrUpdate|(?:Group)?Join|ThenInclude)$/;
/** The second argument of these is given where the key is missing. */
export const TAKES_DEFAULT = /^(?:get|pop|setdefault|fetch)$/;
const KEYS = /^(?:(?:into_)?keys|Keys|keySet)$/;
/** The others have more than one type argument without being tuples. */
const TUPLES = /^(?:|[Tt]uple)$/;

/** A member keeps the type arguments of its object, but a map's keys are a collection of the first. */
export const typeArgumentsOf = ({ args }: Foreign, member: string): Foreign["args"] =>
  args.length === 2 && KEYS.test(member) ? args.slice(0, 1) : args;

export class LibraryValues {
  constructor(
    private readonly rules: FamilyRules,
    private readonly evaluation: Evaluation,
    private readonly hierarchy: Hierarchy,
  ) {}

  resultOf(callee: Foreign, call: Call): readonly Value[] {
    const { elementMethods, collectionMethods, mappingMethods, hasClosedLibraries } = this.rules;
    const { name, args } = callee;
    const mapped = mappingMethods?.has(name) && call.args.at(-1);
    if (mapped) return [foreign("", [once(() => this.mappedBy(mapped))])];
    if (elementMethods?.has(name) && args.length > 0)
      return [...this.elementOf(callee), ...(TAKES_DEFAULT.test(name) ? this.evaluation.evaluate(call.args[1]) : [])];
    if (name === "values" && args.length === 2 && collectionMethods?.has(name)) return [foreign("", args.slice(1))];
    if (collectionMethods?.has(name) || (KEYS.test(name) && args.length > 0)) return [{ ...callee, name: "" }];
    const isNew = call.callee.op === "reference" && call.callee.relation === "instantiates";
    if (isNew) return [{ ...foreign(name), isObject: true, global: callee.global }];
    return [{ ...foreign(), isOpaque: !hasClosedLibraries || this.mayBeGeneric(callee, call) }];
  }

  /** By default the last type argument, which is a map's value. */
  elementOf(value: Value, place?: Element): readonly Value[] {
    const collection =
      value.is === "instance" ? this.hierarchy.ancestorsOf(value).find((each) => each.is === "foreign") : value;
    if (collection?.is !== "foreign") return [];
    const { args, isOpaque } = collection;
    if (args.length === 0) return [{ ...foreign(), isOpaque: isOpaque === true || !this.rules.hasClosedLibraries }];
    return (args.at(place ? this.positionIn(collection, place) : -1) ?? args.at(-1))?.() ?? [];
  }

  /** The value of a callback's parameter, where the callback is this argument of a collection's method. */
  givenTo({ of, index: position }: Expression & { op: "parameter" }, index: number, method: Foreign): readonly Value[] {
    const given = of.op === "reference" ? of.args : undefined;
    const isFold = FOLDS.test(method.name);
    if (isFold && index === 0) return this.evaluation.evaluate(given?.find((_, at) => at !== position));
    if (method.args.length === 0 || TAKES_NO_ITEM.test(method.name)) return [];
    const callback = given?.[position];
    const takesPair = callback?.op === "definition" && callback.definition.parameters?.length === 2;
    if (takesPair && method.args.length === 2 && !isFold && this.rules.hasWrittenTypes)
      return /^(?:for_?each|retain|replaceAll)$/i.test(method.name) ? (method.args[index]?.() ?? []) : [];
    return index === Number(isFold) ? this.elementOf(method) : [];
  }

  private positionIn({ name }: Foreign, { index, key, by }: Element): number {
    if (index !== undefined) return index;
    if (key !== undefined) return TUPLES.test(name) && /^\d$/.test(key) ? Number(key) : -1;
    return !by && this.rules.keyedTypes?.has(name) ? 0 : -1;
  }

  /** What a function returns. Where that is not known, it may be any object. */
  private mappedBy(mapper: Expression): readonly Value[] {
    const values = this.evaluation.evaluate(resultOf(mapper));
    return values.length > 0 ? values : [{ ...foreign(), isOpaque: true }];
  }

  /** A function is taken for a generic one if the repository's types are inside what it is given. */
  private mayBeGeneric(callee: Foreign, { typeArgs = [], args }: Call): boolean {
    const holdsOurs = (value: Value, depth = 2): boolean =>
      value.is === "foreign" &&
      depth > 0 &&
      value.args.some((held) => held().some((each) => isOurs(each) || holdsOurs(each, depth - 1)));
    const givesOurs = (value: Value): boolean =>
      isNamed(value) && value.definition.kind === "function"
        ? this.evaluation.evaluate(resultOf(valueOf(value.definition))).some((each) => isOurs(each) || holdsOurs(each))
        : holdsOurs(value);
    // A named slice or function type counts as what it is made of.
    const isGiven = (argument: Expression): boolean =>
      this.evaluation.evaluate(argument).some((value) => this.hierarchy.lineageOf(value).some(givesOurs));
    return callee.isOpaque === true || typeArgs.length > 0 || holdsOurs(callee) || args.some(isGiven);
  }
}
