// Which overloads a call can mean, by the number, labels and types of its arguments. A type that is not known rules
// nothing out.
import { preferring, sum } from "../collections.js";
import { derived } from "../memoise.js";
import { ADDRESS, elementOf, mentionIn, SPREAD } from "../model/expressions.js";
import type { Definition, Expression, Parameter, Reference, Scope } from "../model/model.js";
import { Conversions, Cost, isTyped } from "./conversions.js";
import type { Family } from "./family.js";
import { type Hierarchy } from "./hierarchy.js";
import type { Lookup } from "./lookup.js";
import {
  containingTypeOf,
  isNamed,
  parameterFor,
  takesArguments,
  type Evaluation,
  type Named,
  type Value,
} from "./values.js";

const writtenTypeOf = (parameter: Parameter | undefined): Expression | undefined => {
  const value = parameter?.definition.value;
  return value && parameter.count === "rest" ? elementOf(value) : value;
};

function spellingOf(type: Expression | undefined): string {
  if (type?.op === "element") return spellingOf(type.of);
  return type?.op === "builtin" ? (type.name ?? type.args.map(spellingOf).join()) : (mentionIn(type)?.name ?? "");
}

/** A type's arguments, or what a function type takes and gives. */
function partsOf(type: Expression | undefined): readonly (Expression | undefined)[] {
  if (type?.op !== "definition") return type?.op === "instance" ? type.args : [];
  const { parameters = [], returnType } = type.definition;
  return [...parameters.map(({ definition }) => definition.value), returnType];
}

const fullSpellingOf = (type: Expression | undefined): string =>
  [spellingOf(type), ...partsOf(type).map(fullSpellingOf)].join(" ");

/** What tells a function from its overloads, as it is written. */
export const signatureOf = derived(({ parameters = [], modifiers }: Definition): string =>
  [
    ...parameters.map(({ definition }) => `${spellingOf(definition.value)} ${definition.modifiers?.join() ?? ""}`),
    modifiers?.includes("const"),
  ].join(),
);

const signaturesIn = derived((overloads: readonly Definition[]) => new Set(overloads.map(signatureOf)));

/** Their types may be spelt differently, as with a type parameter, unless an overload of either matches the other. */
export function mayOverride(a: Definition, b: Definition): boolean {
  const hasTwinOf = (method: Definition, other: Definition): boolean =>
    signaturesIn(method.scope.bindings?.get(method.name) ?? []).has(signatureOf(other));
  // The parameters of a generated method are not all known.
  if ([a, b].some(({ isImplicit, parameters }) => isImplicit && !parameters)) return true;
  if ((a.parameters?.length ?? 0) !== (b.parameters?.length ?? 0)) return false;
  return signatureOf(a) === signatureOf(b) || !(hasTwinOf(a, b) || hasTwinOf(b, a));
}

/** The member in `.member` or `.member(…)`, whose type is whatever its parameter's is. */
function inferredMemberIn(argument: Expression): Reference | undefined {
  if (argument.op === "call") return inferredMemberIn(argument.callee);
  if (argument.op !== "reference" || !argument.of) return undefined;
  return argument.of.op === "inferred" ? argument : inferredMemberIn(argument.of);
}

const isLiteral = (argument: Expression): boolean =>
  argument.op === "typed" ? isLiteral(argument.value) : !["reference", "call", "element"].includes(argument.op);

const is = (modifier: string, definition: Definition | undefined): boolean =>
  definition?.modifiers?.includes(modifier) === true;

const takesNull = ({ parameters = [] }: Definition, index: number, { labels }: Reference): boolean =>
  is("?", parameterFor(parameters, index, labels)?.definition);

const functionAround = (scope: Scope | undefined): Definition | undefined =>
  scope && (scope.owner?.kind === "function" ? scope.owner : functionAround(scope.parent));

/** A function may have a class's name, and is meant where no constructor takes the arguments. */
function mayConstruct({ inner, name, companion }: Definition, { arity, labels }: Reference): boolean {
  const constructors = inner?.bindings?.get(name)?.filter(({ space }) => space === "initialiser");
  if (!constructors) return !!companion || !labels?.some(Boolean);
  return constructors.some((each) => takesArguments(each, arity, labels));
}

/** The items that no other beats. */
const unbeaten = <Item>(items: readonly Item[], beats: (a: Item, b: Item) => boolean): Item[] =>
  items.filter((item) => !items.some((other) => beats(other, item)));

const isCheaper = (a: readonly number[], b: readonly number[]): boolean =>
  a.every((cost, at) => cost <= b[at]!) && a.some((cost, at) => cost < b[at]!);

const isAddress = (value: Value): boolean => value.is === "foreign" && value.name === ADDRESS;

export class Overloads {
  private readonly conversions: Conversions;

  constructor(
    private readonly rules: Family,
    private readonly evaluation: Evaluation,
    hierarchy: Hierarchy,
    private readonly lookup: Lookup,
  ) {
    this.conversions = new Conversions(rules, hierarchy);
  }

  /** False where the arguments are known not to fit. */
  mayTake(overload: Definition, call: Reference): boolean {
    if (overload.kind === "type") return mayConstruct(overload, call);
    if (overload.kind !== "function" || overload.isGetter) return true;
    if (!takesArguments(overload, call.arity, call.labels)) return false;
    // Only a language with overloads names its basic types, and an argument's type may cost a parse.
    return !this.rules.basicTypes || !this.costsOf(overload, call).includes(Cost.Wrong);
  }

  /** Whether the type of a call's first argument is known to be the one that `overload` wants. It is undefined where either is unknown. */
  takesFirst(overload: Definition, call: Reference): boolean | undefined {
    const [cost = 0] = this.costsOf(overload, call);
    return cost === Cost.Unknown ? undefined : cost < Cost.Unknown;
  }

  /**
   * An overload is dropped if another takes no argument worse, and one better. If none fits, all are kept. Where the call
   * makes an object, its type's other constructors compete too, wherever they are declared.
   */
  closest(overloads: readonly Named[], call: Reference): readonly Named[] {
    const areConstructors = overloads.some(({ definition }) => definition.name === this.rules.constructorName);
    const constructors = areConstructors && this.lookup.constructorsRunBy(call);
    if (constructors) return constructors;
    if (overloads.length < 2 || call.arity === undefined) return overloads;
    const all = overloads.map((meaning) => ({
      meaning,
      costs: [...this.costsOf(meaning.definition, call), this.receiverCostOf(meaning.definition, call)],
      types: call.args
        ?.map((_, at) => [
          fullSpellingOf(this.wantedAt(meaning.definition, at, call)),
          takesNull(meaning.definition, at, call),
        ])
        .join(),
      ties: this.tieBreakersOf(meaning, call),
    }));
    const fitting = preferring(all, ({ costs }) => !costs.includes(Cost.Wrong));
    return unbeaten(
      preferring(fitting, ({ meaning }) => !is("unavailable", meaning.definition)),
      (a, b) =>
        isCheaper(a.costs, b.costs) ||
        (a.types === b.types && !isCheaper(b.costs, a.costs) && isCheaper(a.ties, b.ties)),
    ).map(({ meaning }) => meaning);
  }

  /** Of overloads with the same types, the one wins that has the fewest parameters, and fits the call in each other way. */
  private tieBreakersOf({ definition, environment }: Named, call: Reference): number[] {
    const { of, args = [], scope, expected, typeArity } = call;
    const { parameters = [], returnType } = definition;
    const caller = functionAround(scope);
    const [result, wanted] = expected ? [this.typeOf(returnType), this.typeOf(expected)] : [];
    return [
      parameters.some(({ count }) => count === "rest"),
      parameters.length,
      // An extension may be generic only in its receiver, which is not among the types that were compared.
      typeArity === 0 && definition.typeParameters !== undefined && !containingTypeOf(definition)?.isExtension,
      is("const", definition) !== !!environment.receiver?.isConstant,
      is("static", definition) !== (of ? !!environment.receiver?.isClass : is("static", caller)),
      is("async", definition) !== is("async", caller),
      result && wanted ? Math.min(this.conversions.costOf(result, wanted), Cost.Unknown + 1) : Cost.Unknown,
      ...args.map(({ op }, at) => is("&&", parameters[at]?.definition) === (op === "reference")),
    ].map(Number);
  }

  private wantedAt({ parameters = [] }: Definition, index: number, { labels }: Reference): Expression | undefined {
    return writtenTypeOf(parameterFor(parameters, index, labels));
  }

  private costsOf(overload: Definition, call: Reference): number[] {
    return (call.args ?? []).map((argument, at) => {
      // A type parameter stands for each of its bounds.
      const bounds = this.evaluation.evaluate(this.wantedAt(overload, at, call)).filter(isTyped);
      const [wanted] = bounds;
      const member = inferredMemberIn(argument);
      if (member && wanted?.is !== "instance") return Cost.Unknown;
      if (member) return this.lookup.memberOf(wanted!, member, false).length > 0 ? 0 : Cost.Converted;
      const types = wanted ? this.typesOf(call.labels?.[at] === SPREAD ? elementOf(argument) : argument) : [];
      const [given] = types;
      const costOf = (type: Value): number => {
        const costs = bounds.map((bound) => this.conversions.costOf(type, bound, isLiteral(argument)));
        // C++ has no bounds, but a type may have a definition for each platform.
        return this.rules.hasPrototypes ? Math.min(...costs) : sum(costs) / costs.length;
      };
      const cost = given ? Math.min(...types.map(costOf)) : Cost.Unknown;
      // An array may stand for all that a rest parameter takes.
      const mayBeSpread = at === call.arity! - 1 && overload.parameters?.[at]?.count === "rest" && !call.labels;
      // A variable is given to `Type&&` only as a temporary that is converted from it.
      const takesTemporary = is("&&", overload.parameters?.[at]?.definition) && !overload.typeParameters;
      if (cost === 0 && takesTemporary && argument.op === "reference") return Cost.Converted + 2;
      // Whether any other argument may be null is not known.
      if (cost === 0 && isLiteral(argument) && takesNull(overload, at, call)) return 1;
      return cost === Cost.Wrong && mayBeSpread && given?.is === "foreign" && !given.name ? Cost.Unknown : cost;
    });
  }

  /** An extension may be only for some type arguments of its type. */
  private receiverCostOf(overload: Definition, { of }: Reference): number {
    const { attachedTo, constraints } = containingTypeOf(overload) ?? {};
    const written = attachedTo?.op === "instance" ? attachedTo.args : [];
    const receiver = constraints || written.length > 0 ? this.typeOf(of) : undefined;
    if (!receiver || !("args" in receiver)) return Cost.Unknown;
    const parameters = receiver.is === "instance" ? receiver.type.typeParameters : undefined;
    const costs = receiver.args.flatMap((argument, at) => {
      const bound = constraints?.find(({ name }) => name === parameters?.[at]?.name)?.value;
      const wanted = this.typeOf(bound ?? written.at(at - receiver.args.length));
      const given = wanted && argument().find(isTyped);
      return given ? this.conversions.costOf(given, wanted) : [];
    });
    return costs.length > 0 ? Math.max(...costs) : Cost.Unknown;
  }

  /** After a test of its type a value has several, of which the first is the narrowest. */
  private typeOf(expression: Expression | undefined): Value | undefined {
    return this.evaluation.evaluate(expression).find(isTyped);
  }

  /** A call that may be of several overloads has the result of any one. */
  private typesOf(argument: Expression): Value[] {
    // An extension that was only guessed for an unknown object tells nothing of the value.
    const source = argument.op === "call" ? argument.callee : argument;
    const meanings = source.op === "reference" && source.of ? this.lookup.meaningsOf(source) : [];
    if (meanings.length > 0 && meanings.every((each) => isNamed(each) && each.isGuess)) return [];
    const types = this.evaluation.evaluate(argument).filter(isTyped);
    const [first, ...others] = types;
    if (others.some(isAddress) && first?.is === "foreign" && this.rules.basicTypes?.has(first.name))
      return [{ ...first, name: first.name + ADDRESS }];
    return (argument.op === "call" ? types : types.slice(0, 1)).filter((each) => !isAddress(each));
  }
}
