// From a name to the definitions that it can mean.
import { preferring } from "../collections.js";
import { derived, memoised } from "../memoise.js";
import { RECEIVER } from "../model/expressions.js";
import { exportsOffering } from "../model/indexes.js";
import type { Definition, Reference, Scope } from "../model/model.js";
import type { Module } from "./family.js";
import { instanceOfType, type Hierarchy } from "./hierarchy.js";
import { Members } from "./members.js";
import { Overloads } from "./overloads.js";
import type { ModelStore } from "./store.js";
import {
  containingTypeOf,
  foreign,
  isHiddenFrom,
  isInSpace,
  isNamed,
  isOurs,
  isPrivate,
  named,
  takesArguments,
  unlessActive,
  type Environment,
  type Evaluation,
  type Named,
  type Value,
  type Wanted,
} from "./values.js";
import { Wildcards } from "./wildcards.js";

function takesTypeArguments({ kind, typeParameters = [] }: Definition, count: number | undefined): boolean {
  if (count === undefined || count === typeParameters.length) return true;
  // A function's may be left out, and are then inferred.
  return kind === "function" ? count === 0 : kind !== "type";
}

/** An extension, as it is known by its bare name. */
const isExtension = ({ modifiers }: Definition): boolean => modifiers?.includes("extension") === true;

const isFunction = (value: Value): value is Named => isNamed(value) && value.definition.kind === "function";

const isSingleton = (type: Definition | undefined): boolean => type?.modifiers?.includes("object") === true;

/** Whether only an object of `type` has this member, and not the type itself or its companion. */
const needsObjectOf = (type: Definition, member: Definition): boolean =>
  (member.kind === "function" || member.kind === "variable") &&
  !member.modifiers?.includes("static") &&
  !isSingleton(type) &&
  !isSingleton(containingTypeOf(member));

/** The definitions of one name in one scope that hold at `at`. */
function inReach(definitions: readonly Definition[], at: number): readonly Definition[] {
  if (!definitions.some(({ reach }) => reach)) return definitions;
  const reaching: Definition[] = [];
  for (const definition of definitions.toReversed()) {
    const { reach } = definition;
    if (reach && (reach.from > at || (reach.to < at && !reach.isHoisted))) continue;
    reaching.push(definition);
    // A local function may have overloads.
    if (reach && reach.to >= at && definition.space !== "method") break;
  }
  return reaching.length > 0 ? reaching : definitions.filter(({ reach }) => reach?.isHoisted);
}

export class Lookup {
  private readonly activeAliases = new Set<Definition>();
  private readonly activeReceivers = new Set<Scope>();
  private readonly receivers = new Map<Scope, readonly Value[]>();
  private readonly known = new Map<Reference, readonly Value[]>();
  private readonly members: Members;
  private readonly wildcards: Wildcards;
  readonly overloads: Overloads;

  constructor(
    private readonly store: ModelStore,
    private readonly evaluation: Evaluation,
    private readonly hierarchy: Hierarchy,
  ) {
    this.members = new Members(store, evaluation, hierarchy, this);
    this.wildcards = new Wildcards(store, evaluation, this);
    this.overloads = new Overloads(store.rules, evaluation, hierarchy, this);
  }

  /** Imports are followed to their ends; variables are left as they are. */
  meaningsOf(reference: Reference): readonly Value[] {
    let meanings = this.known.get(reference);
    if (meanings) return meanings;
    meanings = this.search(reference);
    if (reference.space === "property" && this.store.rules.hasMethodValues && !meanings.some(isOurs)) {
      const methods = this.meaningsOf({ ...reference, space: "method" }).filter(isOurs);
      if (methods.length > 0) meanings = methods;
    }
    // An answer from inside a ring of imports may lack what the ring's other end will add.
    if (this.activeAliases.size === 0 || meanings.some(isOurs)) this.known.set(reference, meanings);
    // The answer so far stands meanwhile, since an argument's type may depend on its parameter's.
    const closest = this.closest(meanings, reference);
    if (closest !== meanings) this.known.set(reference, closest);
    return closest;
  }

  /** As `meaningsOf`, but it looks past functions whose parameters are of other types than the arguments. */
  readonly calleesOf = derived((call: Reference): readonly Value[] => {
    const meanings = this.meaningsOf(call);
    const accepts = (definition: Definition): boolean => this.overloads.mayTake(definition, call);
    const mayBeMeant = (meaning: Value): boolean => !isNamed(meaning) || accepts(meaning.definition);
    if (!this.store.rules.checksArity || meanings.length === 0 || meanings.some(mayBeMeant)) return meanings;
    const takesCount = (each: Definition): boolean => this.takesCount(each, call);
    const fitting = this.search({ ...call, accepts });
    // The types of arguments may be misread, but not their number.
    const isMiscounted =
      !fitting.some(isFunction) && meanings.every((each) => isFunction(each) && !takesCount(each.definition));
    const others = isMiscounted ? this.search({ ...call, accepts: takesCount }) : fitting;
    // A library may have an overload of a standard function.
    const { commonMethods, constructorName } = this.store.rules;
    const isStandard = commonMethods.has(call.name) && call.name !== constructorName;
    return others.some((other) => isFunction(other) || isStandard) ? this.closest(others, call) : meanings;
  });

  /** Whether the call would mean `overload` if its namesakes did not hide it. */
  reaches(call: Reference, overload: Definition): boolean {
    return this.search({ ...call, accepts: (each) => each === overload }).some(isFunction);
  }

  /** The constructors that a call of a type may run, in a language whose extensions add them. Undefined for any other use. */
  constructorsRunBy(call: Reference): readonly Named[] | undefined {
    const named = this.constructorCallFor(call);
    return (
      named &&
      this.calleesOf(named)
        .filter(isFunction)
        .filter(({ isGuess }) => !isGuess)
    );
  }

  /** `Type(…)` as `Type.init(…)`. */
  private readonly constructorCallFor = derived((call: Reference): Reference | undefined => {
    const { constructorName: name, hasExtensions } = this.store.rules;
    const isMade = call.relation === "instantiates" || call.relation === "decorates";
    if (!name || !hasExtensions || !isMade || call.arity === undefined) return undefined;
    return { ...call, name, of: call, space: "initialiser", relation: "calls" };
  });

  private search(wanted: Reference & Wanted): readonly Value[] {
    const { of } = wanted;
    if (of) {
      const members = this.visibleMembers(this.evaluation.evaluate(of), wanted);
      return wanted.isVariable ? members.filter(isOurs) : members;
    }
    const found = this.inScopes(wanted);
    if (found.some(isOurs) || !this.store.rules.looksBesideArguments) return found;
    const beside = (wanted.args ?? [])
      .flatMap((argument) => this.evaluation.evaluate(argument))
      .map((value) => (value.is === "instance" ? this.inScopes({ ...wanted, scope: value.type.scope }) : []));
    return beside.find((meanings) => meanings.some(isFunction)) ?? found;
  }

  /** A private member hides no extension from another file. Where there is none, the code still means that member. */
  private visibleMembers(objects: readonly Value[], wanted: Reference & Wanted): readonly Value[] {
    const members = objects.flatMap((value) => this.memberOf(value, wanted));
    const isHidden = (member: Definition): boolean => isHiddenFrom(member, wanted.scope.path);
    if (!this.store.rules.hasExtensions || members.length === 0) return members;
    if (!members.every((each) => isNamed(each) && isHidden(each.definition))) return members;
    const accepts = (member: Definition): boolean => !isHidden(member) && wanted.accepts?.(member) !== false;
    const others = objects.flatMap((value) => this.memberOf(value, { ...wanted, accepts }));
    return others.some((each) => isNamed(each) && !each.isGuess) ? others : members;
  }

  private closest(meanings: readonly Value[], call: Reference): readonly Value[] {
    const functions = meanings.length > 1 && this.store.rules.basicTypes ? meanings.filter(isFunction) : [];
    if (functions.length < 2) return meanings;
    const { path } = call.scope;
    const isVisible = ({ definition }: Named): boolean =>
      !isHiddenFrom(definition, path) &&
      !(definition.isImplicit && this.store.modules.maySee?.(path, definition) === false);
    const closest = this.overloads.closest(preferring(functions, isVisible), call);
    return meanings.filter((meaning) => !isFunction(meaning) || closest.includes(meaning));
  }

  /** Whether an object that has `method` has a method of another name too. */
  readonly hasMethodBeside = derived((method: Definition) => {
    const type = containingTypeOf(method);
    const object = type && { ...instanceOfType(type), isClass: method.isStatic };
    return memoised((name) => !!object && this.memberOf(object, { name, space: "method" }, false).some(isNamed));
  });

  /** What an import or export stands for. */
  follow(alias: Definition): readonly Value[] {
    const { value } = alias;
    if (value?.op === "definition" && value.definition.name !== "") return [named(value.definition)];
    if (this.activeAliases.has(alias)) this.wildcards.ringsMet++;
    return unlessActive(this.activeAliases, alias, () =>
      value?.op === "reference" ? this.meaningsOf(value) : this.evaluation.evaluate(value),
    );
  }

  /** What a module is when it is called or derived from: its default export, through any modules that only pass that on. */
  defaultOf(module: Module, passed: readonly string[] = []): readonly Value[] {
    const { defaultExport: name } = this.store.rules;
    const [path] = name === undefined ? [] : module.filesDeclaring(name);
    if (name === undefined || path === undefined || passed.includes(path)) return [];
    return this.inModule(module, { name }).flatMap((value) =>
      value.is === "module" ? this.defaultOf(value.module, [...passed, path]) : value,
    );
  }

  /** The definitions that a name means on an instance of `type`, its own or inherited. */
  membersOf(type: Definition, wanted: Wanted, withExtensions = true): Definition[] {
    return this.memberOf(instanceOfType(type), wanted, withExtensions)
      .filter(isNamed)
      .map(({ definition }) => definition);
  }

  memberOf(value: Value, wanted: Wanted, withExtensions = true): readonly Value[] {
    if (value.is === "module") return this.inModule(value.module, wanted);
    if (value.is === "definition") {
      const { definition } = value;
      if (definition.kind === "namespace") return definition.inner ? this.inScope(definition.inner, wanted) : [];
      const objects = this.evaluation
        .instantiate(value, [])
        .map((each) => (each.is === "definition" ? instanceOfType(each.definition) : each));
      const isExact = definition.kind === "type" && !definition.isAbstract && !value.mayBeSubclass;
      return objects.flatMap((each) =>
        this.memberOf(each.is === "instance" ? { ...each, isExact, isClass: true } : each, wanted, withExtensions),
      );
    }
    return this.members.of(value, wanted, withExtensions);
  }

  private inScopes(reference: Reference): readonly Value[] {
    let isConstant = false;
    let hasObject = true;
    let kept: readonly Value[] = [];
    for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
      isConstant ||= scope.owner?.modifiers?.includes("const") === true;
      if (scope.owner?.kind === "type") {
        const members =
          this.store.rules.hasImplicitReceiver && !scope.owner.isExtension && !this.isInNamespace(scope.owner)
            ? this.members.inType({ ...instanceOfType(scope.owner), isConstant }, reference).filter(isOurs)
            : [];
        const { owner } = scope;
        const isVisible = (member: Definition): boolean =>
          !this.isKeptFrom(member, owner) && (hasObject || !needsObjectOf(owner, member));
        const visible = members.filter((member) => !isNamed(member) || isVisible(member.definition));
        if (visible.length > 0) return visible;
        if (kept.length === 0) kept = members;
        continue;
      }
      const own = this.inScope(scope, reference, reference.at);
      const meanings =
        own.length > 0 || !scope.receiver || reference.space === "type"
          ? own
          : this.inReceiver(scope, reference, hasObject);
      hasObject &&= !scope.lacksOuterObject;
      // An import that leads nowhere still hides the names further out.
      const isBound = scope.bindings
        ?.get(reference.name)
        ?.some((each) => each.kind === "alias" && !this.activeAliases.has(each) && this.follow(each).length === 0);
      if (meanings.length > 0 || isBound) return meanings;
    }
    // Code that does not compile yet still means the private member.
    if (kept.length > 0) return kept;
    // A library's class or an unknown receiver may have this property, and hold one of our objects in it.
    const isOpaque = reference.space === "property" && /^\p{Ll}/u.test(reference.name);
    return reference.isVariable ? [] : [{ ...foreign(reference.name), isOpaque, global: reference.name }];
  }

  /** A function that is defined as `shop::total` has a block of its own, which must not hide its overloads. */
  private isInNamespace(part: Definition): boolean {
    const subjects = this.store.rules.hasPrototypes && part.attachedTo ? this.hierarchy.subjectsOf(part) : [];
    return subjects.length > 0 && subjects.every(({ is }) => is === "module");
  }

  /** A base's private member is not inherited, so it hides no name further out. */
  private isKeptFrom(member: Definition, heir: Definition): boolean {
    const base = containingTypeOf(member);
    if (!base || !isPrivate(member) || member.modifiers?.includes("fileprivate") || this.store.rules.hasPrototypes)
      return false;
    return !this.hierarchy.isSameType(base, heir) && this.hierarchy.derivesFrom(heir, base);
  }

  /** A local variable comes before a receiver's member, however far out it is declared. */
  private isLocalAbove({ parent }: Scope, { name, at, space }: Reference): boolean {
    for (let scope = parent; scope && scope.owner?.kind !== "type"; scope = scope.parent)
      if (inReach(scope.bindings?.get(name) ?? [], at).some((each) => each.reach && isInSpace(each, space)))
        return true;
    return false;
  }

  private inReceiver(scope: Scope, wanted: Reference, hasObject: boolean): readonly Value[] {
    if (this.isLocalAbove(scope, wanted)) return [];
    const objects =
      this.receivers.get(scope) ??
      unlessActive(this.activeReceivers, scope, () => this.evaluation.evaluate(scope.receiver));
    if (!this.activeReceivers.has(scope)) this.receivers.set(scope, objects);
    if (wanted.name === RECEIVER) return objects;
    const { commonMethods, collectionMethods } = this.store.rules;
    const isStandard =
      wanted.arity !== undefined && [commonMethods, collectionMethods].some((each) => each?.has(wanted.name));
    // A collection's own method is kept for the type of its elements.
    const isAtHand = (object: Value, member: Value): boolean =>
      hasObject || object.is !== "instance" || !isNamed(member) || !needsObjectOf(object.type, member.definition);
    return objects
      .flatMap((object) => this.memberOf(object, wanted).filter((member) => isAtHand(object, member)))
      .filter((member) =>
        member.is === "foreign" ? isStandard && member.args.length > 0 : !(isNamed(member) && member.isGuess),
      );
  }

  /** The defaults of a function may be written in its prototype, which is not in the model. */
  private takesCount(callee: Definition, { arity, labels }: Wanted): boolean {
    const mayHaveDefaults = this.store.rules.hasPrototypes === true && (arity ?? 0) < (callee.parameters?.length ?? 0);
    return mayHaveDefaults || takesArguments(callee, arity, labels);
  }

  /** Of overloads, those that take the arguments. */
  private fitting(values: readonly Value[], wanted: Wanted): readonly Value[] {
    if (!this.store.rules.checksArity) return values;
    const fitting = preferring(values, (value) => !isNamed(value) || this.takesCount(value.definition, wanted));
    return preferring(fitting, (value) => !isNamed(value) || !isExtension(value.definition));
  }

  bound(scope: Scope | undefined, wanted: Wanted, environment: Environment = {}, at = Infinity): Value[] {
    const definitions =
      scope?.bindings
        ?.get(wanted.name)
        ?.filter((each) => isInSpace(each, wanted.space) && takesTypeArguments(each, wanted.typeArity)) ?? [];
    const values = inReach(definitions, at).flatMap((definition) => {
      if (definition.kind !== "alias") return [named(definition, environment)];
      return this.follow(definition).filter((value) => !isNamed(value) || isInSpace(value.definition, wanted.space));
    });
    const { accepts } = wanted;
    return accepts ? values.filter((value) => !isNamed(value) || accepts(value.definition)) : values;
  }

  private inScope(scope: Scope, wanted: Wanted, at?: number): readonly Value[] {
    const bound = this.fitting(this.bound(scope, wanted, {}, at), wanted);
    const { wildcards, lastWildcardAt } = scope;
    if (!wildcards) return bound;
    if (bound.length === 0) return this.wildcards.of(scope, wildcards, wanted);
    if (lastWildcardAt === undefined) return bound;
    // The file's own statements run in order, as in `APPS += […]` after a wildcard.
    const until = wanted.scope === scope ? (at ?? Infinity) : Infinity;
    if (scope.bindings?.get(wanted.name)?.some((each) => each.at > lastWildcardAt && each.at < until)) return bound;
    // The wildcard may stand in a branch that does not run, so the earlier meaning counts too.
    const earlier = new Set(bound.filter(isNamed).map(({ definition }) => definition));
    const later = this.wildcards.of(scope, wildcards, wanted).filter(isNamed);
    return [...bound, ...later.filter(({ definition }) => !earlier.has(definition))];
  }

  private withoutTwins(values: readonly Value[], { scope }: Wanted): readonly Value[] {
    if (values.length < 2) return values;
    const all = values.filter(isNamed).map(({ definition }) => definition);
    const seen = this.store.builtWith(all, scope, "name");
    return seen === all ? values : values.filter((value) => !isNamed(value) || seen.includes(value.definition));
  }

  inModule(module: Module, wanted: Wanted): readonly Value[] {
    const scopesOf = (each: Module): Scope[] =>
      each
        .filesDeclaring(wanted.name)
        .flatMap((path) => this.store.summaryOf(path) ?? [])
        .flatMap((model) => exportsOffering(model, wanted.name))
        .flatMap(({ namespace, scope }) => ((each.namespace ?? namespace) === namespace ? [scope] : []));
    const scopes = new Set([module, ...(module.alongside ?? [])].flatMap(scopesOf));
    const declared = [...scopes].flatMap((scope) =>
      wanted.isByWildcard && scope.listedNames?.includes(wanted.name) === false ? [] : this.inScope(scope, wanted),
    );
    if (declared.length > 0) return this.fitting(this.withoutTwins(declared, wanted), wanted);
    const child = wanted.name === this.store.rules.defaultExport ? module : module.child?.(wanted.name);
    if (child) return [{ is: "module", module: child }];
    // Libraries add to a namespace too.
    return module.namespace === undefined || module.isComplete ? [] : [foreign(wanted.name)];
  }
}
