// From a name to the definitions that it can mean.
import { groupBy, preferring } from "../collections.js";
import { derived, memoised } from "../memoise.js";
import { mentionIn, RECEIVER, TRAILING } from "../model/expressions.js";
import type { Definition, Expression, Reference, Scope, Space } from "../model/model.js";
import type { Module } from "./family.js";
import { instanceOfType, type Hierarchy } from "./hierarchy.js";
import { basePattern } from "./heads.js";
import { Overloads, signatureOf } from "./overloads.js";
import type { ModelStore } from "./store.js";
import {
  containingTypeOf,
  foreign,
  isInSpace,
  isNamed,
  named,
  takesArguments,
  unlessActive,
  type Environment,
  type Evaluation,
  type Foreign,
  type Instance,
  type Named,
  type Value,
} from "./values.js";

export interface Wanted extends Pick<Reference, "name" | "space" | "arity" | "labels" | "typeArity"> {
  readonly scope?: Scope;
  /** A definition that fails this is passed over, and hides none further out. */
  readonly accepts?: (definition: Definition) => boolean;
}

/** A scope that has been asked for this many names has its wildcards indexed, which parses every file behind them. */
const NAMES_BEFORE_INDEX = 16;

/** Where a member that is not called may be an extension. */
const EXTENSION_SPACES: readonly (Space | undefined)[] = ["property", "callable", "method"];

const isOurs = (value: Value): boolean => value.is !== "foreign";

const isVariable = (value: Value): boolean => isNamed(value) && value.definition.kind === "variable";

const takesTypeArguments = ({ kind, typeParameters }: Definition, count: number | undefined): boolean =>
  kind !== "type" || count === undefined || count === (typeParameters?.length ?? 0);

/** An extension, as it is known by its bare name. */
const isExtension = ({ modifiers }: Definition): boolean => modifiers?.includes("extension") === true;

const isFunction = (value: Value): value is Named => isNamed(value) && value.definition.kind === "function";

/** Each prototype gives way to its definition, which has the same parameters. It alone knows their defaults. */
function withBodies(members: readonly Value[]): readonly Value[] {
  const prototypes = members.filter(isNamed).filter(({ definition }) => definition.isPrototype);
  if (prototypes.length === 0) return members;
  const isApart = (member: Value): member is Named =>
    isNamed(member) && containingTypeOf(member.definition)?.name === "";
  const bodies = members.filter(isApart);
  return [
    ...members.filter((member) => !prototypes.some((each) => each === member) && !isApart(member)),
    ...prototypes.flatMap((prototype) => {
      const count = prototype.definition.parameters?.length;
      const own = preferring(
        bodies.filter(({ definition }) => definition.parameters?.length === count),
        ({ definition }) => signatureOf(definition) === signatureOf(prototype.definition),
      );
      return own.length > 0 ? own : [prototype];
    }),
  ];
}

/** The name that an import has renamed to the wanted one, or else that one. */
function importedName({ name, scope }: Wanted): string {
  while (scope?.parent) scope = scope.parent;
  const value = scope?.bindings?.get(name)?.find(({ kind }) => kind === "alias")?.value;
  return value?.op === "reference" ? value.name : name;
}

/** The definitions of one name in one scope that hold at `at`. */
function inReach(definitions: readonly Definition[], at: number): readonly Definition[] {
  if (!definitions.some(({ reach }) => reach)) return definitions;
  const reaching: Definition[] = [];
  for (const definition of definitions.toReversed()) {
    const { reach } = definition;
    if (reach && (reach.from > at || (reach.to < at && !reach.isHoisted))) continue;
    reaching.push(definition);
    if (reach && reach.to >= at) break;
  }
  return reaching.length > 0 ? reaching : definitions.filter(({ reach }) => reach?.isHoisted);
}

export class Lookup {
  private readonly activeAliases = new Set<Definition>();
  private readonly activeReceivers = new Set<Scope>();
  private readonly receivers = new Map<Scope, readonly Value[]>();
  private readonly activeMixins = new Set<Definition>();
  private readonly activeWildcards = new Map<string, Set<Scope>>();
  private readonly known = new Map<Reference, readonly Value[]>();
  /** What each scope's wildcards gave for a name. Every importer of a barrel would otherwise search all its modules. */
  private readonly opened = new Map<Scope, Map<string, readonly Value[]>>();
  private readonly foundBelow = derived<Definition, Map<string, Named[]>>(() => new Map());
  /** How often a search was cut short at an import that it was already following. */
  private ringsMet = 0;
  readonly overloads: Overloads;

  constructor(
    private readonly store: ModelStore,
    private readonly evaluation: Evaluation,
    private readonly hierarchy: Hierarchy,
  ) {
    this.overloads = new Overloads(
      store.rules,
      evaluation,
      hierarchy,
      (type, name) => this.memberOf(type, { name }, false).length > 0,
    );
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
  calleesOf(call: Reference): readonly Value[] {
    const meanings = this.meaningsOf(call);
    const accepts = (definition: Definition): boolean => this.overloads.mayTake(definition, call);
    const mayBeMeant = (meaning: Value): boolean => !isNamed(meaning) || accepts(meaning.definition);
    if (!this.store.rules.checksArity || meanings.length === 0 || meanings.some(mayBeMeant)) return meanings;
    const others = this.search({ ...call, accepts });
    // An ancestor from a library may have an overload of a standard method.
    const isStandard = call.of !== undefined && this.store.rules.commonMethods.has(call.name);
    return others.some((other) => isFunction(other) || isStandard) ? this.closest(others, call) : meanings;
  }

  private search(wanted: Reference & Wanted): readonly Value[] {
    const { of } = wanted;
    if (of) return this.evaluation.evaluate(of).flatMap((value) => this.memberOf(value, wanted));
    const found = this.inScopes(wanted);
    if (found.some(isOurs) || !this.store.rules.looksBesideArguments) return found;
    const beside = (wanted.args ?? [])
      .flatMap((argument) => this.evaluation.evaluate(argument))
      .map((value) => (value.is === "instance" ? this.inScopes({ ...wanted, scope: value.type.scope }) : []));
    return beside.find((meanings) => meanings.some(isFunction)) ?? found;
  }

  private closest(meanings: readonly Value[], call: Reference): readonly Value[] {
    const functions = meanings.length > 1 && this.store.rules.basicTypes ? meanings.filter(isFunction) : [];
    if (functions.length < 2) return meanings;
    const closest = this.overloads.closest(functions, call);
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
    if (this.activeAliases.has(alias)) this.ringsMet++;
    return unlessActive(this.activeAliases, alias, () =>
      value?.op === "reference" ? this.meaningsOf(value) : this.evaluation.evaluate(value),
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
    const members =
      value.is === "instance" ? this.inType(value, wanted) : [{ ...value, name: wanted.name, isObject: false }];
    if (members.length === 0 && value.is === "instance" && withExtensions && this.store.rules.pointeeMember)
      return this.inType(value, { name: this.store.rules.pointeeMember })
        .filter(isNamed)
        .flatMap(({ definition, environment }) => this.evaluation.evaluate(definition.value, environment))
        .flatMap((pointee) => this.memberOf(pointee, wanted, false));
    if (!members.some(isOurs) && value.is === "instance" && withExtensions && this.store.rules.hasMixins)
      return [...members, ...this.inSubtypes(value, wanted, members.length === 0)];
    const mayBeExtension = wanted.arity !== undefined || EXTENSION_SPACES.includes(wanted.space);
    if (!withExtensions || !this.store.rules.hasExtensions || !mayBeExtension) return members;
    const own = members.filter(isOurs);
    if (!own.every(isVariable) || (own.length > 0 && wanted.arity === undefined)) return members;
    // A property hides no extension method, but it may hold a function.
    const extensions = this.inExtensions(value, wanted).filter(({ isGuess }) => own.length === 0 || !isGuess);
    return extensions.length > 0 ? extensions : members;
  }

  private inScopes(reference: Reference): readonly Value[] {
    let isConstant = false;
    for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
      isConstant ||= scope.owner?.modifiers?.includes("const") === true;
      if (scope.owner?.kind === "type") {
        const members =
          this.store.rules.hasImplicitReceiver && !scope.owner.isExtension
            ? this.inType({ ...instanceOfType(scope.owner), isConstant }, reference).filter(isOurs)
            : [];
        if (members.length > 0) return members;
        continue;
      }
      const own = this.inScope(scope, reference, reference.at);
      const meanings =
        own.length > 0 || !scope.receiver || reference.space === "type" ? own : this.inReceiver(scope, reference);
      // An import that leads nowhere still hides the names further out.
      const isBound = scope.bindings
        ?.get(reference.name)
        ?.some((each) => each.kind === "alias" && !this.activeAliases.has(each) && this.follow(each).length === 0);
      if (meanings.length > 0 || isBound) return meanings;
    }
    // A library's class or an unknown receiver may have this property, and hold one of our objects in it.
    const isOpaque = reference.space === "property" && /^\p{Ll}/u.test(reference.name);
    return reference.isVariable ? [] : [isOpaque ? { ...foreign(reference.name), isOpaque } : foreign(reference.name)];
  }

  private inReceiver(scope: Scope, wanted: Wanted): readonly Value[] {
    const objects =
      this.receivers.get(scope) ??
      unlessActive(this.activeReceivers, scope, () => this.evaluation.evaluate(scope.receiver));
    if (!this.activeReceivers.has(scope)) this.receivers.set(scope, objects);
    if (wanted.name === RECEIVER) return objects;
    const { commonMethods, collectionMethods } = this.store.rules;
    const isStandard =
      wanted.arity !== undefined && [commonMethods, collectionMethods].some((each) => each?.has(wanted.name));
    // A collection's own method is kept for the type of its elements.
    return objects
      .flatMap((object) => this.memberOf(object, wanted))
      .filter((member) =>
        member.is === "foreign" ? isStandard && member.args.length > 0 : !(isNamed(member) && member.isGuess),
      );
  }

  /** Of overloads, those that take the arguments. */
  private fitting(values: readonly Value[], { arity, labels }: Wanted): readonly Value[] {
    if (!this.store.rules.checksArity) return values;
    const fitting = preferring(
      values,
      (value) =>
        !isNamed(value) ||
        takesArguments(value.definition, arity, labels) ||
        // The defaults of a function are written in its prototype, which is not in the model.
        (this.store.rules.hasPrototypes && (arity ?? 0) < (value.definition.parameters?.length ?? 0)),
    );
    return preferring(fitting, (value) => !isNamed(value) || !isExtension(value.definition));
  }

  private bound(scope: Scope | undefined, wanted: Wanted, environment: Environment = {}, at = Infinity): Value[] {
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
    const { wildcards } = scope;
    if (bound.length > 0 || !wildcards) return bound;
    const key = `${wanted.name} ${wanted.space} ${wanted.arity} ${wanted.typeArity} ${wanted.labels?.join()}`;
    const answers = (!wanted.accepts && this.opened.get(scope)) || new Map<string, readonly Value[]>();
    const known = answers.get(key);
    if (known) return known;
    const active = this.activeWildcards.get(wanted.name) ?? new Set();
    this.activeWildcards.set(wanted.name, active);
    const ringsBefore = this.ringsMet;
    if (active.has(scope)) this.ringsMet++;
    const found = unlessActive(active, scope, () => {
      for (const wildcard of answers.size < NAMES_BEFORE_INDEX
        ? wildcards
        : this.wildcardsOffering(scope)(wanted.name)) {
        const members = this.evaluation
          .evaluate(wildcard)
          .flatMap((source) => this.memberOf(source, wanted, false).filter(isOurs));
        if (members.length > 0) return members;
      }
      return [];
    });
    if (!wanted.accepts && (found.length > 0 || this.ringsMet === ringsBefore))
      this.opened.set(scope, answers.set(key, found));
    return found;
  }

  /** For a name, the wildcards that may bring it, in order. A file with no wildcard of its own brings only its bindings. */
  private readonly wildcardsOffering = derived(({ wildcards = [] }: Scope) => {
    const offers = wildcards.flatMap((wildcard, at) => {
      const [source, another] = this.evaluation.evaluate(wildcard);
      const module = source?.is === "module" && !another ? source.module : undefined;
      const paths = module && !module.child && !module.alongside ? module.filesDeclaring("") : [];
      const scopes = paths.flatMap((path) => this.store.summaryOf(path)?.exports ?? []).map(({ scope }) => scope);
      const isClosed = paths.length === 1 && scopes.every((each) => !each.wildcards);
      const names = isClosed ? scopes.flatMap(({ bindings }) => [...(bindings?.keys() ?? [])]) : [undefined];
      return names.map((name) => ({ name, at, wildcard }));
    });
    const byName = groupBy(offers, ({ name }) => name);
    return (name: string): readonly Expression[] =>
      name === this.store.rules.defaultExport
        ? wildcards
        : [...(byName.get(name) ?? []), ...(byName.get(undefined) ?? [])]
            .sort((a, b) => a.at - b.at)
            .map(({ wildcard }) => wildcard);
  });

  private inModule(module: Module, wanted: Wanted): readonly Value[] {
    const scopesOf = (each: Module): Scope[] =>
      each
        .filesDeclaring(wanted.name)
        .flatMap((path) => this.store.summaryOf(path)?.exports ?? [])
        .flatMap(({ namespace, scope }) => ((each.namespace ?? namespace) === namespace ? [scope] : []));
    const scopes = new Set([...scopesOf(module), ...(module.alongside ? scopesOf(module.alongside) : [])]);
    const declared = [...scopes].flatMap((scope) => this.inScope(scope, wanted));
    if (declared.length > 0) return this.fitting(declared, wanted);
    const child = wanted.name === this.store.rules.defaultExport ? module : module.child?.(wanted.name);
    if (child) return [{ is: "module", module: child }];
    // Libraries add to a namespace too.
    return module.namespace === undefined || module.isComplete ? [] : [foreign(wanted.name)];
  }

  /** A member of the object's type or of the nearest ancestor that has one; foreign if an ancestor is. */
  private inType(receiver: Instance, wanted: Wanted, self = receiver): readonly Value[] {
    const { checksArity, separatesStatics } = this.store.rules;
    const fits = (member: Value): boolean => {
      if (!isNamed(member)) return true;
      const { definition } = member;
      if (separatesStatics && !definition.isStatic !== !receiver.isClass) return false;
      return !checksArity || takesArguments(definition, wanted.arity, wanted.labels);
    };
    const inMixins = (object: Instance, key: "companion" | "prepended"): readonly Value[] =>
      this.hierarchy
        .partsOf(object, wanted.name)
        .flatMap(({ part }) =>
          part[key]
            ? unlessActive(this.activeMixins, part, () =>
                this.evaluation
                  .evaluate(part[key])
                  .flatMap((mixin) =>
                    mixin.is === "instance"
                      ? this.inType(mixin, wanted, separatesStatics ? { ...self, isExact: false } : mixin).filter(
                          isOurs,
                        )
                      : [],
                  ),
              )
            : [],
        );
    const declaredBy = (object: Instance): readonly Value[] => {
      const parts = this.hierarchy.partsOf(object, wanted.name);
      // A function's locals are not its members.
      const members = withBodies(
        parts.flatMap(({ part, environment }) =>
          part.kind === "type" ? this.bound(part.inner, wanted, { ...environment, receiver: self }).filter(fits) : [],
        ),
      );
      if (!parts.some(({ part }) => part.companion ?? part.prepended)) return members;
      if (separatesStatics && !receiver.isClass) return [...inMixins(object, "prepended"), ...members];
      const hidesCompanion = members.length > 0 && (separatesStatics || !receiver.isClass);
      const shared = hidesCompanion ? [] : inMixins(object, "companion");
      return shared.length > 0 ? shared : members;
    };
    const own = declaredBy(receiver);
    if (own.length > 0) return own;
    const ancestors = this.hierarchy.ancestorsOf(receiver, wanted.name).slice(1);
    let abstract: readonly Value[] | undefined;
    for (const ancestor of ancestors) {
      const members =
        ancestor.is === "instance"
          ? declaredBy(ancestor)
          : ancestor.is === "module"
            ? this.inModule(ancestor.module, wanted)
            : [];
      if (members.some((member) => !isNamed(member) || !member.definition.isAbstract)) return members;
      if (members.length > 0) abstract ??= members;
    }
    const outside = ancestors.find((ancestor) => ancestor.is === "foreign");
    return abstract ?? (outside ? [{ ...outside, name: wanted.name, isObject: false }] : []);
  }

  /** The files whose text shows a type that derives from one of this name. */
  private readonly pathsDeriving = memoised((name) => {
    const asBase = basePattern(name);
    return this.store.pathsMentioning(name).filter((path) => asBase.test(this.store.textOf(path)));
  });

  /** The method as each subtype has it that declares it, or that names this type as a base and may have it from another. */
  private inSubtypes({ type, isExact, isClass }: Instance, wanted: Wanted, mayBeInherited: boolean): Named[] {
    const { store, hierarchy } = this;
    if (isExact || type.name === "" || wanted.space !== "method") return [];
    const [answers, key] = [this.foundBelow(type), `${wanted.name} ${isClass}`];
    const known = answers.get(key);
    if (known) return known;
    const { paths } = store.pathsDeclaring(wanted.name);
    const namesIt = ({ bases }: Definition): boolean => !!bases?.some((base) => mentionIn(base)?.name === type.name);
    const directIn = (path: string): Definition[] => store.summaryOf(path)?.definitions.filter(namesIt) ?? [];
    const deriving = paths.length > 0 ? this.pathsDeriving(type.name) : [];
    if (!deriving.some((path) => directIn(path).length > 0)) return [];
    const declaring = store.definitionsIn(paths, wanted.name).flatMap((each) => containingTypeOf(each) ?? []);
    const found = [...new Set([...(mayBeInherited ? deriving.flatMap(directIn) : []), ...declaring])]
      .filter((subtype) => hierarchy.derivesFrom(subtype, type))
      .flatMap((subtype) => this.inType({ ...instanceOfType(subtype), isClass }, wanted).filter(isNamed))
      .map((member) => ({ ...member, isGuess: true }));
    answers.set(key, found);
    return found;
  }

  /** Methods that some other file adds to the receiver's type, to one of its ancestors, or to every type. */
  private inExtensions(receiver: Instance | Foreign, written: Wanted): Named[] {
    const { store } = this;
    const wanted = { ...written, name: importedName(written) };
    const paths = store.modules.filesDeclaringExtension?.(wanted.name) ?? store.pathsDeclaring(wanted.name).paths;
    const isVisible = (method: Definition): boolean =>
      !wanted.scope || store.modules.maySee?.(wanted.scope.path, method) !== false;
    const methods = store
      .definitionsIn(paths, wanted.name)
      .filter((each) => isInSpace(each, wanted.space) && isVisible(each) && wanted.accepts?.(each) !== false);
    if (methods.length === 0) return [];
    const ancestors = this.hierarchy.lineageOf(receiver);
    const distanceTo = (subject: Value): number =>
      ancestors.findIndex((each) => this.hierarchy.isSameValueType(each, subject));
    const isBasic = (type: Value): boolean => type.is === "foreign" && store.rules.basicTypes?.has(type.name) === true;
    const hasKnownType = receiver.is === "instance" || (receiver.isObject === true && receiver.name !== "");
    const isLabelled = wanted.labels?.some((label) => label && label !== TRAILING) === true;
    const mayBeAncestor = (subjects: readonly Value[]): boolean =>
      (isLabelled || !this.store.rules.commonMethods.has(wanted.name)) &&
      !(hasKnownType && !isBasic(receiver) && subjects.some(isBasic)) &&
      (subjects.length === 0 || (!subjects.some(isOurs) && !ancestors.every(isOurs)));
    const found = methods.flatMap((method) => {
      const part = containingTypeOf(method);
      if (
        !part?.attachedTo ||
        part.name !== "" ||
        (method.kind !== "function" && (method.kind !== "variable" || wanted.arity !== undefined)) ||
        !takesArguments(method, wanted.arity, wanted.labels)
      )
        return [];
      const subjects = this.hierarchy.subjectsOf(part);
      const distance = Math.min(...subjects.map(distanceTo).filter((each) => each >= 0));
      const isOpen = part.isExtension ?? (store.modules.filesExtendingForeign !== undefined && subjects.length > 0);
      if (distance === Infinity && !(isOpen && mayBeAncestor(subjects))) return [];
      const { environment } = this.hierarchy.bind(part, receiver);
      return [{ meaning: { ...named(method, environment), isGuess: distance === Infinity }, distance }];
    });
    const nearest = Math.min(...found.map(({ distance }) => distance));
    return found.flatMap(({ meaning, distance }) => (distance === nearest ? [meaning] : []));
  }
}
