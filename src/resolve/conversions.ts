// How well a value of one type fits a parameter of another.
import { derived } from "../memoise.js";
import type { Definition } from "../model/model.js";
import type { Family } from "./family.js";
import { instanceOfType, type Hierarchy } from "./hierarchy.js";
import { isRootType, type Value } from "./values.js";

/** The cost of passing an argument. Below these, it is the steps from the argument's type up to the parameter's. */
export const Cost = { Unknown: 100, Converted: 101, Wrong: Infinity };

/** A closure that lists its parameters must list as many as its type has. A single one may be a tuple, and be taken apart. */
function fitsFunctionType({ name, parameters: listed = [] }: Definition, { parameters = [] }: Definition): boolean {
  const isListed = name === "" && listed.length > 0 && listed.every(({ count }) => count === "one");
  return !isListed || parameters.length === 1 || parameters.length === listed.length;
}

/** Whether a value has a type that can be compared. */
export function isTyped(value: Value): boolean {
  if (value.is === "definition") return value.definition.kind === "function";
  if (value.is !== "foreign") return value.is === "instance";
  return !value.isOpaque && (value.name === "" ? value.args.length > 0 : value.isObject === true);
}

/** Whether a class has an operator that makes another type of it, such as a number or a text. */
const hasConversion = (value: Value): boolean =>
  value.is === "instance" && [...(value.type.inner?.bindings?.keys() ?? [])].some((name) => /^operator \w/.test(name));

export class Conversions {
  constructor(
    private readonly rules: Family,
    private readonly hierarchy: Hierarchy,
  ) {}

  costOf(given: Value, wanted: Value, isLiteral = false): number {
    const kindOf = (type: Value): number | undefined =>
      type.is === "foreign" ? this.rules.basicTypes?.get(type.name) : undefined;
    if (isRootType(wanted)) return Cost.Unknown;
    // A type with no name, as a labelled tuple's, is fitted by its shape.
    if (wanted.is === "instance" && wanted.type.name === "" && !wanted.type.attachedTo) return Cost.Unknown;
    if (given.is === "definition" || wanted.is === "definition") {
      if (given.is === "definition" && wanted.is === "definition") {
        if (!fitsFunctionType(given.definition, wanted.definition)) return Cost.Wrong;
        return Number(given.definition.parameters?.length !== wanted.definition.parameters?.length);
      }
      const other = given.is === "definition" ? wanted : given;
      const isData = kindOf(other) !== undefined || (other.is === "instance" && !other.type.isAbstract);
      return isData && !this.rules.convertsArguments ? Cost.Wrong : Cost.Unknown;
    }
    const lineage = given.is === "instance" ? this.lineageOf(given.type) : this.hierarchy.lineageOf(given);
    const distance = lineage.findIndex((each) => this.hierarchy.isSameValueType(each, wanted));
    // A collection's literal does not say which kind it is, but a list is no map. It is first of all of a basic type.
    if (given.is === "foreign" && given.name === "" && wanted.is === "foreign" && wanted.args.length > 0) {
      const fits = given.args.length === wanted.args.length && !this.holdsOtherItems(given, wanted);
      return fits ? (kindOf(wanted) ?? Cost.Unknown) : Cost.Converted;
    }
    // A standard collection has the items of its bases.
    const keepsItems = distance === 0 || (given.is === "foreign" && given.args.length === 1);
    if (distance !== -1) return keepsItems && this.holdsOtherItems(given, wanted) ? Cost.Converted + 1 : distance;
    // An enum may derive from a number.
    const givenKind = kindOf(given.is === "instance" ? lineage.at(-1)! : given);
    const wantedKind = kindOf(wanted);
    if (wantedKind !== undefined && wantedKind === givenKind) return Cost.Converted;
    if (wantedKind !== undefined) return lineage.some(hasConversion) ? Cost.Converted + 1 : Cost.Wrong;
    // What a library's type derives from is not known.
    if (wanted.is === "foreign" && givenKind === undefined && lineage.some(({ is }) => is === "foreign"))
      return Cost.Unknown;
    return this.mayConvert(given, wanted, isLiteral) ? Cost.Converted + 1 : Cost.Wrong;
  }

  /** A visitor has a hundred overloads, and each is tried with the same argument. */
  private readonly lineageOf = derived((type: Definition) => this.hierarchy.lineageOf(instanceOfType(type)));

  /** Whether the last type argument of one is known not to fit the other's. */
  private holdsOtherItems(given: Value, wanted: Value): boolean {
    const itemOf = (type: Value): Value | undefined =>
      "args" in type ? type.args.at(-1)?.().find(isTyped) : undefined;
    const required = itemOf(wanted);
    const item = required && itemOf(given);
    // The items' own arguments are not compared, since a type may hold itself.
    return !!item && this.costOf("args" in item ? { ...item, args: [] } : item, required, true) === Cost.Wrong;
  }

  private mayConvert(given: Value, wanted: Value, isLiteral: boolean): boolean {
    const { convertsArguments = false, literalBases } = this.rules;
    if (!literalBases || given.is !== "foreign") return convertsArguments;
    // Not all that a library's type conforms to is known.
    if (wanted.is !== "instance" || (wanted.type.isAbstract && !this.rules.basicTypes?.has(given.name))) return true;
    const takesIt = (base: Value): boolean => base.is === "foreign" && !!literalBases[given.name]?.test(base.name);
    return isLiteral && this.hierarchy.lineageOf(wanted).some(takesIt);
  }
}
