// From an expression to the types that its value can have.
import { groupBy } from "../collections.js";
import { derived } from "../memoise.js";
import { elementOf, nameOf, RECEIVER } from "../model/expressions.js";
import type { Call, Definition, Element, Expression, Parameter, Reference } from "../model/model.js";
import { Hierarchy } from "./hierarchy.js";
import { LibraryValues } from "./library.js";
import { Lookup } from "./lookup.js";
import type { ModelStore } from "./store.js";
import { distinct } from "./unions.js";
import {
  containingTypeOf,
  foreign,
  inferTypeArguments,
  isNamed,
  isOurs,
  isRootType,
  named,
  parameterFor,
  takesArguments,
  unlessActive,
  type Deferred,
  type Environment,
  type Evaluation,
  type Named,
  type Value,
} from "./values.js";

/** Longer chains of calls and variables end as unknown, well before the stack does. */
const MAX_DEPTH = 240;

/** The first few items of a list tell the type of all, but for those that are made by another name. */
const TELLING_ITEMS = 3;

const tellingItemsOf = derived((items: readonly Expression[]): Expression[] => {
  const byName = groupBy(items.slice(TELLING_ITEMS), (item) => nameOf(item.op === "typed" ? item.value : item));
  byName.delete("");
  return [...items.slice(0, TELLING_ITEMS), ...Array.from(byName.values(), ([first]) => first!)];
});

const isSelf = (value: Expression | undefined): boolean =>
  (value?.op === "class" ? value.of : value)?.op === "receiver";

/** A call that is the only argument may give a result for each parameter, as in Go's `Must(open())`. */
function argumentsFor(parameters: readonly Parameter[], { args }: Call): readonly Expression[] {
  const [only] = args;
  const isSpread = args.length === 1 && only?.op === "call" && parameters[1]?.count === "one";
  return isSpread ? parameters.map((_, index) => elementOf(only, index)) : args;
}

export class Evaluator implements Evaluation {
  readonly hierarchy: Hierarchy;
  readonly lookup: Lookup;
  private readonly library: LibraryValues;
  private readonly active = new Set<Definition>();
  private readonly known = new Map<Definition, readonly Value[]>();
  private depth = 0;

  constructor(readonly store: ModelStore) {
    this.hierarchy = new Hierarchy(store, this);
    this.lookup = new Lookup(store, this, this.hierarchy);
    this.library = new LibraryValues(store.rules, this, this.hierarchy);
  }

  evaluate(expression: Expression | undefined, environment: Environment = {}): readonly Value[] {
    if (!expression || this.depth >= MAX_DEPTH) return [];
    this.depth++;
    try {
      return distinct(this.compute(expression, environment));
    } finally {
      this.depth--;
    }
  }

  instantiate(type: Value, args: readonly Deferred[]): readonly Value[] {
    if (type.is === "foreign") return [{ ...type, args: args.length > 0 ? args : type.args, isObject: true }];
    // A CommonJS module may be a class.
    const exported = type.is === "module" ? this.lookup.defaultOf(type.module) : [];
    const classes = exported.flatMap((each) => this.read(each)).filter(isNamed);
    if (classes.length > 0) return classes.flatMap((each) => this.instantiate(each, args));
    if (type.is !== "definition" || type.definition.kind === "function") return [type];
    const { definition, environment } = type;
    if (definition.kind === "type") return [{ is: "instance", type: definition, args }];
    const given = environment.typeArguments?.get(definition)?.() ?? [];
    if (given.length > 0) return given;
    // An alias inside a generic class is written with that class's type parameters.
    const typeArguments = new Map(definition.isTypeParameter ? [] : environment.typeArguments);
    definition.typeParameters?.forEach((parameter, index) => args[index] && typeArguments.set(parameter, args[index]));
    const content = this.contentOf(named(definition, { typeArguments }));
    if (!definition.isTypeParameter) return content;
    return content.flatMap((bound): Value | [] =>
      bound.is !== "foreign" ? bound : isRootType(bound) ? [] : { ...bound, isBound: true },
    );
  }

  /** What a meaning gives when it is read: a variable's value, a getter's result, or else itself. */
  read(meaning: Value): readonly Value[] {
    if (!isNamed(meaning) || (meaning.definition.kind !== "variable" && !meaning.definition.isGetter)) return [meaning];
    const values = this.contentOf(meaning);
    // A field that holds a class may be given a subclass.
    const isOfClass = !!containingTypeOf(meaning.definition)?.name;
    return isOfClass ? values.map((each) => (isNamed(each) ? { ...each, mayBeSubclass: true } : each)) : values;
  }

  protected sourceOf(definition: Definition): Expression | undefined {
    return definition.value;
  }

  protected meaningsOf(reference: Reference): readonly Value[] {
    return this.lookup.meaningsOf(reference);
  }

  private contentOf({ definition, environment }: Named): readonly Value[] {
    const { typeArguments, receiver, locals } = environment;
    const known = locals ?? (typeArguments?.size || receiver ? undefined : this.known);
    const kept = known?.get(definition);
    if (kept) return kept;
    return unlessActive(this.active, definition, () => {
      const values = this.evaluate(this.sourceOf(definition), environment);
      known?.set(definition, values);
      return values;
    });
  }

  private defer(expressions: readonly Expression[], environment: Environment): Deferred[] {
    return expressions.map((expression) => {
      let values: readonly Value[] | undefined;
      return () => (values ??= this.evaluate(expression, environment));
    });
  }

  private compute(expression: Expression, environment: Environment): readonly Value[] {
    const valuesOf = (part: Expression): readonly Value[] => this.evaluate(part, environment);
    switch (expression.op) {
      case "reference":
        return this.referredTo(expression, environment);
      case "call":
        return this.calleesOf(expression.callee, environment, expression.args.length).flatMap((callee) =>
          this.resultOf(callee, expression, environment),
        );
      case "instance": {
        const { type, args, constant } = expression;
        const objects = valuesOf(type).flatMap((each) => this.instantiate(each, this.defer(args, environment)));
        const isConstant = constant === "always" || (constant && environment.receiver?.isConstant);
        return isConstant ? objects.map((each) => (each.is === "instance" ? { ...each, isConstant } : each)) : objects;
      }
      case "definition":
        return this.read(named(expression.definition, environment));
      case "module": {
        const module = this.store.moduleOf(expression.specifier, expression.scope.path);
        return module === "foreign" ? [foreign()] : module ? [{ is: "module", module }] : [];
      }
      case "builtin":
        return [{ ...foreign(expression.name, this.defer(expression.args, environment)), isObject: true }];
      case "text":
      case "join":
        return [foreign()];
      case "list": {
        const { items, isTuple } = expression;
        // The last argument is what a loop takes, from a tuple too.
        const any: Expression = { op: "either", options: tellingItemsOf(items) };
        return [foreign("", this.defer([...(isTuple ? items : []), any], environment))];
      }
      case "record":
        return expression.type ? valuesOf(expression.type) : [foreign()];
      case "typed":
        return valuesOf(expression.type);
      case "element":
        return valuesOf(expression.of).flatMap(
          (value) => this.indexed(value, expression) ?? this.library.elementOf(value, expression),
        );
      case "either":
        return expression.options.flatMap(valuesOf);
      case "super":
        return valuesOf(expression.of).flatMap((value) => this.superOf(value));
      case "class":
        return valuesOf(expression.of).map((value) =>
          value.is === "instance" ? { ...named(value.type), mayBeSubclass: true } : foreign(),
        );
      case "inferred":
        return this.evaluate(expression.type, environment);
      case "receiver":
        return environment.receiver
          ? [{ ...environment.receiver, isExact: false, isClass: false }]
          : valuesOf(expression.otherwise);
      case "parameter": {
        const { of } = expression;
        const constructors = of.op === "reference" ? this.lookup.constructorsRunBy(of) : undefined;
        const callees = constructors?.length ? constructors : this.calleesOf(of, environment);
        return callees.flatMap((callee) => this.parameterOf(callee, expression));
      }
      case "nothing":
      case "unknown":
        return [];
    }
  }

  private referredTo(reference: Reference, environment: Environment): readonly Value[] {
    const meanings = this.meaningsOf(reference);
    if (reference.of && this.store.rules.contentMembers?.has(reference.name) && !meanings.some(isNamed)) {
      // A nullable value or a task has been read as its content already.
      return this.evaluate(reference.of).flatMap((value) =>
        value.is === "foreign" ? this.library.elementOf(value) : [value],
      );
    }
    const basic = meanings.some(isOurs) ? undefined : this.basicTypeWith(reference);
    if (basic) return [basic];
    // A property of a library's container may be what it holds, as `ref.value` is.
    const isHeld = (value: Value): boolean =>
      value.is === "foreign" &&
      value.args.length > 0 &&
      !!reference.of &&
      reference.relation === "references" &&
      reference.space !== "type";
    if (meanings.some(isHeld)) return meanings.map((value) => (isHeld(value) ? { ...value, isOpaque: true } : value));
    const dependsOnCall = ({ kind, scope, value }: Definition): boolean =>
      kind === "type-alias" ||
      (kind === "variable" && scope.owner?.kind === "function" && (!!environment.locals || isSelf(value)));
    return meanings.flatMap((meaning) =>
      this.read(isNamed(meaning) && dependsOnCall(meaning.definition) ? { ...meaning, environment } : meaning),
    );
  }

  /** A constant of one of the language's own types, as `Int.max` is, has that type. */
  private basicTypeWith({ of, relation, space }: Reference): Value | undefined {
    const { basicTypes } = this.store.rules;
    if (!basicTypes || of?.op !== "reference" || relation !== "references" || space === "type") return undefined;
    const type = this.evaluate(of).find((each) => each.is === "foreign" && !each.isObject && basicTypes.has(each.name));
    return type && this.instantiate(type, [])[0];
  }

  /** What runs when the expression is called: of several overloads, those that take `arity` arguments. */
  private calleesOf(expression: Expression, environment: Environment, arity?: number): readonly Value[] {
    const { callMember: name } = this.store.rules;
    const callees = this.evaluate(expression, environment).flatMap((value) => {
      if (value.is === "module") return this.lookup.defaultOf(value.module).flatMap((each) => this.read(each));
      if (value.is !== "instance") return [value];
      if (name !== undefined) return this.lookup.memberOf(value, { name }).flatMap((member) => this.read(member));
      return this.hierarchy.ancestorsOf(value).filter(isNamed);
    });
    const hasOwn = callees.some(isNamed);
    const fitting = callees.filter((callee) =>
      isNamed(callee)
        ? takesArguments(callee.definition, arity)
        : !(hasOwn && callee.is === "foreign" && callee.isOpaque),
    );
    return fitting.length > 0 ? fitting : callees;
  }

  private resultOf(callee: Value, call: Call, environment: Environment): readonly Value[] {
    const written = this.defer(call.typeArgs ?? [], environment);
    if (callee.is === "foreign") return this.library.resultOf(callee, call);
    if (callee.is !== "definition") return [];
    const { definition } = callee;
    if (definition.kind !== "function") return this.instantiate(callee, written);
    const typeArguments = new Map(callee.environment.typeArguments);
    const { typeParameters = [], parameters = [] } = definition;
    typeParameters.forEach((parameter, index) => written[index] && typeArguments.set(parameter, written[index]));
    if (typeParameters.length > 0) {
      this.defer(argumentsFor(parameters, call), environment).forEach((argument, index) => {
        const deferred = this.active.has(definition) ? argument : () => this.outside(definition, argument);
        const written = parameterFor(parameters, index, call.labels)?.definition.value;
        inferTypeArguments(written, deferred, typeParameters, typeArguments, this);
      });
    }
    const inCall = { ...callee.environment, typeArguments };
    const result = this.contentOf(named(definition, inCall));
    const locals =
      result.length > 0 && !this.store.rules.isUntyped ? undefined : this.classesGiven(parameters, call, environment);
    return locals?.size ? this.contentOf(named(definition, { ...inCall, locals })) : result;
  }

  /** The classes that a call gives to parameters with no written type, as it does to a factory. */
  private classesGiven(parameters: readonly Parameter[], { args, labels }: Call, environment: Environment) {
    const isClass = (value: Value): boolean => isNamed(value) && value.definition.kind === "type";
    return new Map(
      parameters.flatMap(({ definition }, at) => {
        const argument = definition.value || labels?.[at] ? undefined : args[at];
        const mayBeClass = argument?.op === "reference" && (!argument.of || argument.space === "type");
        const values = mayBeClass ? this.evaluate(argument, environment) : [];
        return values.some(isClass) ? [[definition, values] as const] : [];
      }),
    );
  }

  /** An argument is read from within the callee, yet a call of that callee in it, as in `f(f(x))`, is no recursion. */
  private outside(callee: Definition, argument: Deferred): readonly Value[] {
    const wasActive = this.active.delete(callee);
    try {
      return argument();
    } finally {
      if (wasActive) this.active.add(callee);
    }
  }

  /** What `object[key]` gives, where the object's type defines that itself. */
  private indexed(object: Value, { key, by }: Element): readonly Value[] | undefined {
    const name = this.store.rules.indexMember;
    if (!name || object.is === "foreign" || (key ?? by) === undefined) return undefined;
    const methods = this.lookup.memberOf(object, { name }, false).filter(isNamed);
    return methods.length > 0 ? methods.flatMap((method) => this.contentOf(method)) : undefined;
  }

  private superOf(value: Value): readonly Value[] {
    if (isNamed(value) && value.definition.kind === "type")
      return this.superOf({ is: "instance", type: value.definition, args: [], isClass: true });
    if (value.is !== "instance") return [];
    const parts = this.hierarchy.partsOf(value, "");
    const bases = parts.flatMap((part) => this.hierarchy.basesOf(part));
    // One nameless type with all the bases, so that the first to have a member wins.
    const type: Definition = {
      ...value.type,
      name: "",
      inner: undefined,
      attachedTo: undefined,
      prepended: undefined,
      bases: parts.flatMap(({ part }) => part.bases ?? []),
    };
    return bases.length === 0
      ? [foreign()]
      : [{ is: "instance", type, args: [], isExact: true, isClass: value.isClass }];
  }

  private parameterOf(callee: Value, { of, index, label }: Expression & { op: "parameter" }): readonly Value[] {
    if (label === RECEIVER)
      return isNamed(callee) ? this.evaluate(callee.definition.inner?.receiver, callee.environment) : [];
    if (callee.is === "foreign")
      return of.op === "parameter"
        ? this.library.givenTo(of, index, callee)
        : [{ ...callee, isOpaque: !this.store.rules.hasClosedLibraries }];
    if (!isNamed(callee)) return [];
    const { definition, environment } = callee;
    const { constructorName = definition.name } = this.store.rules;
    const functions = definition.kind === "type" ? definition.inner?.bindings?.get(constructorName) : [definition];
    // A type with no constructor takes its fields by name.
    const fields = label && !functions ? definition.inner?.bindings?.get(label) : undefined;
    if (fields) return fields.flatMap((each) => this.read(named(each, environment)));
    const labels =
      of.op === "reference" && of.labels?.[index] === label ? of.labels : Object.assign([], { [index]: label });
    return (functions ?? []).flatMap(({ parameters = [] }) => {
      const parameter = parameterFor(parameters, index, labels) ?? parameterFor(parameters, index);
      const values = parameter ? this.contentOf(named(parameter.definition, environment)) : [];
      return parameter?.count === "rest" ? values.flatMap((value) => this.library.elementOf(value)) : values;
    });
  }
}
