import { resultOf, SPREAD, TRAILING, valueOf } from "../model/expressions.js";
import type { Definition, Expression, Labels, Parameter, Reference, Scope, Space } from "../model/model.js";
import type { Module } from "./family.js";

/** Type arguments are seldom needed, and working one out may parse a file. */
export type Deferred = () => readonly Value[];

export interface Environment {
  readonly typeArguments?: ReadonlyMap<Definition, Deferred>;
  /** The object that a member was found on. */
  readonly receiver?: Instance;
  /** In a call that is given a class: that parameter's value, and those of the locals as they become known. */
  readonly locals?: Map<Definition, readonly Value[]>;
}

export interface Instance {
  readonly is: "instance";
  readonly type: Definition;
  readonly args: readonly Deferred[];
  /** Reached as `super` or through the type's name, so no override can run instead. */
  readonly isExact?: boolean;
  /** It is the class itself that has the members. */
  readonly isClass?: boolean;
  readonly isConstant?: boolean;
}

export interface Named {
  readonly is: "definition";
  readonly definition: Definition;
  readonly environment: Environment;
  /** Only likely: the receiver's type could not be checked. */
  readonly isGuess?: boolean;
  /** It is some object's class, and so may be a subclass. */
  readonly mayBeSubclass?: boolean;
}

/** Something from outside the repository. */
export interface Foreign {
  readonly is: "foreign";
  readonly name: string;
  readonly args: readonly Deferred[];
  /** Returned by foreign code, which may be handing back one of the repository's objects. */
  readonly isOpaque?: boolean;
  /** `name` is that of its type. Otherwise it is the name that it was reached by. */
  readonly isObject?: boolean;
  /** It is only the bound of a type parameter, which may stand for any type below it. */
  readonly isBound?: boolean;
  /** The name that nothing binds, from which it was reached. */
  readonly global?: string;
}

/** An expression may have several. None means that nothing is known. */
export type Value = Instance | Named | Foreign | { readonly is: "module"; readonly module: Module };

export interface Wanted extends Pick<Reference, "name" | "space" | "arity" | "labels" | "typeArity"> {
  readonly scope?: Scope;
  readonly isByWildcard?: boolean;
  /** A definition that fails this is passed over, and hides none further out. */
  readonly accepts?: (definition: Definition) => boolean;
}

export interface Evaluation {
  evaluate(expression: Expression | undefined, environment?: Environment): readonly Value[];
  /** The values of a type, given the type itself. */
  instantiate(type: Value, args: readonly Deferred[]): readonly Value[];
}

export const named = (definition: Definition, environment: Environment = {}): Named => ({
  is: "definition",
  definition,
  environment,
});

export const foreign = (name = "", args: readonly Deferred[] = []): Foreign => ({ is: "foreign", name, args });

export const isNamed = (value: Value): value is Named => value.is === "definition";

/** The type of an object, or the definition that a name stands for. */
export const definitionBehind = (value: Value): Definition | undefined =>
  value.is === "instance" ? value.type : isNamed(value) ? value.definition : undefined;

/** Any object is of such a type. */
export const isRootType = (value: Value): boolean =>
  value.is === "foreign" && /^(?:Any|Object|object)$/.test(value.name);

export const isOurs = (value: Value): boolean => value.is !== "foreign";

const NARROWER_SPACES: Partial<Record<Space, readonly Space[]>> = {
  callable: ["method", "type"],
  property: ["value", "type"],
  assigned: ["value"],
};

export function isInSpace(
  { space: own, kind, name, attachedTo, isImplicit, reach }: Definition,
  space: Space | undefined,
): boolean {
  // No use names a block that is only attached to a type.
  if (attachedTo && name === "") return false;
  // In `struct stat stat`, the variable does not hide the type. Nor does a constant hide the namespace in `Tag::render`.
  if (space === "type" && (reach || (kind === "variable" && own === undefined))) return false;
  if (space === undefined || own === undefined || own === space) return true;
  return (space === "assigned" && own === "property" && !isImplicit) || NARROWER_SPACES[space]?.includes(own) === true;
}

/** Labels come in the order of the parameters. Only one with a default may be left out. */
function takesLabels(parameters: readonly Parameter[], labels: Labels): boolean {
  let next = 0;
  for (const [at, { label, count }] of parameters.entries()) {
    const isOwedLater = (): boolean =>
      parameters.slice(at + 1).some((later) => later.count === "one" && !labels.includes(later.label, next));
    const fits = labels[next] === TRAILING ? count === "one" || !isOwedLater() : (labels[next] ?? "_") === label;
    if (next < labels.length && fits) next++;
    else if (count === "one") return false;
    while (fits && count === "rest" && next < labels.length && labels[next] === undefined) next++;
  }
  return next === labels.length || labels[next - 1] === TRAILING;
}

export function takesArguments({ parameters }: Definition, count: number | undefined, labels?: Labels): boolean {
  if (count === undefined || !parameters) return true;
  if (labels && parameters[0]?.label !== undefined) return takesLabels(parameters, labels);
  const isKnown = (label: string | undefined): boolean =>
    !label ||
    label === TRAILING ||
    parameters.some(({ definition, count }) => (label === SPREAD ? count === "rest" : definition.name === label));
  if (labels && !labels.every(isKnown)) return false;
  const required = parameters.filter((parameter) => parameter.count === "one").length;
  return (
    count >= required && (count <= parameters.length || parameters.some((parameter) => parameter.count === "rest"))
  );
}

export function parameterFor(
  parameters: readonly Parameter[],
  index: number,
  labels: Labels = [],
): Parameter | undefined {
  const label = labels[index];
  if (label === TRAILING) {
    // More closures may follow it, with labels or by default.
    const open = parameters.slice(index).filter((each) => !labels.includes(each.label ?? each.definition.name));
    const required = open.findLast(({ count, definition }) => count === "one" && definition.value?.op === "definition");
    return required ?? open.at(-1) ?? parameters.at(-1);
  }
  if (label && label !== SPREAD) return parameters.find((each) => (each.label ?? each.definition.name) === label);
  return parameters.find(({ count }, at) => at === index || count === "rest");
}

/** The type, or the block attached to one, that declares a member. */
export const containingTypeOf = ({ scope }: Definition): Definition | undefined =>
  scope.owner?.kind === "type" ? scope.owner : undefined;

/** Whether a type may fit an interface without this member of it. */
export const isOptionalMember = ({ modifiers }: Definition): boolean => modifiers?.includes("optional") === true;

/** A module is included into classes, and has no objects of its own. */
export const isMixin = (type: Definition | undefined): boolean => type?.modifiers?.includes("module") === true;

export const isField = (definition: Definition): boolean =>
  definition.kind === "variable" && containingTypeOf(definition) !== undefined;

/** C#'s `private protected` is open to subclasses. */
export const isPrivate = ({ modifiers = [] }: Definition): boolean =>
  modifiers.some((word) => /^(?:file)?private$/.test(word)) && !modifiers.includes("protected");

/** Whether it is private to another file than this one. The parts of a partial class see each other's. */
export function isHiddenFrom(member: Definition, path: string): boolean {
  const part = containingTypeOf(member);
  if (member.scope.path === path) return false;
  if (!part) return isPrivate(member);
  return part.name === "" ? isPrivate(member) || isPrivate(part) : !part.attachedTo && isPrivate(member);
}

/** Binds the type parameters that `written` mentions to the matching parts of `actual`. */
export function inferTypeArguments(
  written: Expression | undefined,
  actual: Deferred,
  parameters: readonly Definition[],
  bound: Map<Definition, Deferred>,
  evaluation?: Evaluation,
): void {
  // What a function type returns is told by the function that is given for it.
  if (written?.op === "definition" && written.definition.kind === "function" && evaluation) {
    const result: Deferred = () =>
      actual().flatMap((value) =>
        isNamed(value) && value.definition.kind === "function"
          ? evaluation.evaluate(resultOf(valueOf(value.definition)), value.environment)
          : [],
      );
    inferTypeArguments(written.definition.value, result, parameters, bound);
  }
  if (written?.op !== "instance" && written?.op !== "builtin") return;
  const name = written.op === "instance" && written.type.op === "reference" ? written.type.name : undefined;
  const parameter = parameters.find((each) => each.name === name);
  if (parameter && !bound.has(parameter)) bound.set(parameter, actual);
  written.args.forEach((argument, index) => {
    const part: Deferred = () => actual().flatMap((value) => ("args" in value ? (value.args[index]?.() ?? []) : []));
    inferTypeArguments(argument, part, parameters, bound);
  });
}

/** Runs `work` unless it is already running for `key`, as it is when definitions refer to each other in a ring. */
export function unlessActive<Key, Item>(active: Set<Key>, key: Key, work: () => readonly Item[]): readonly Item[] {
  if (active.has(key)) return [];
  active.add(key);
  try {
    return work();
  } finally {
    active.delete(key);
  }
}
