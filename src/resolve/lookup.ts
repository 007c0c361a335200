// From a name to the definitions that it can mean.
import type { Module } from "./call-rules.js";
import type { ModelStore } from "./store.js";
import type { Definition, Reference, Scope } from "../model/model.js";
import { instanceOfType, type Hierarchy } from "./hierarchy.js";
import {
  foreign,
  holderOf,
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

export type Wanted = Pick<Reference, "name" | "space" | "arity" | "typeArity">;

const isOurs = (value: Value): boolean => value.is !== "foreign";

const isVariable = (value: Value): boolean => isNamed(value) && value.definition.kind === "variable";

const takesTypeArguments = ({ kind, typeParameters }: Definition, count: number | undefined): boolean =>
  kind !== "type" || count === undefined || count === (typeParameters?.length ?? 0);

/** The definitions of one name in one scope that hold at `at`. */
function inReach(definitions: readonly Definition[], at: number): readonly Definition[] {
  if (!definitions.some(({ reach }) => reach)) return definitions;
  const reaching: Definition[] = [];
  for (const definition of definitions.toReversed()) {
    const { reach } = definition;
    if (reach && reach.from > at) continue;
    reaching.push(definition);
    if (reach && reach.to >= at) break;
  }
  return reaching.length > 0 ? reaching : definitions.filter(({ reach }) => reach?.isHoisted);
}

export class Lookup {
  private readonly activeAliases = new Set<Definition>();
  private readonly activeWildcards = new Map<string, Set<Scope>>();
  private readonly known = new Map<Reference, readonly Value[]>();

  constructor(
    private readonly store: ModelStore,
    private readonly evaluation: Evaluation,
    private readonly hierarchy: Hierarchy,
  ) {}

  /** Imports are followed to their ends; variables are left as they are. */
  meaningsOf(reference: Reference): readonly Value[] {
    let meanings = this.known.get(reference);
    if (meanings) return meanings;
    const { of } = reference;
    meanings = of
      ? this.evaluation.evaluate(of).flatMap((value) => this.memberOf(value, reference))
      : this.inScopes(reference);
    // An answer from inside a ring of imports may lack what the ring's other end will add.
    if (this.activeAliases.size === 0 || meanings.some(isOurs)) this.known.set(reference, meanings);
    return meanings;
  }

  /** What an import or export stands for. */
  follow(alias: Definition): readonly Value[] {
    const { value } = alias;
    return unlessActive(this.activeAliases, alias, () =>
      value?.op === "reference" ? this.meaningsOf(value) : this.evaluation.evaluate(value),
    );
  }

  memberOf(value: Value, wanted: Wanted, withExtensions = true): readonly Value[] {
    if (value.is === "module") return this.inModule(value.module, wanted);
    if (value.is === "definition") {
      const { definition } = value;
      if (definition.kind === "namespace") return definition.inner ? this.inScope(definition.inner, wanted) : [];
      const objects = this.evaluation
        .instantiate(value, [])
        .map((each) => (each.is === "definition" ? instanceOfType(each.definition) : each));
      const isExact = definition.kind === "type" && !definition.isAbstract;
      return objects.flatMap((each) =>
        this.memberOf(each.is === "instance" ? { ...each, isExact } : each, wanted, withExtensions),
      );
    }
    const members = value.is === "instance" ? this.inType(value, wanted) : [{ ...value, name: wanted.name }];
    if (!withExtensions || !this.store.rules.hasExtensions || wanted.arity === undefined) return members;
    const own = members.filter(isOurs);
    if (!own.every(isVariable)) return members;
    // A property hides no extension method, but it may hold a function.
    const extensions = this.inExtensions(value, wanted).filter(({ isGuess }) => own.length === 0 || !isGuess);
    return extensions.length > 0 ? extensions : members;
  }

  private inScopes(reference: Reference): readonly Value[] {
    for (let scope: Scope | undefined = reference.scope; scope; scope = scope.parent) {
      if (scope.owner?.kind === "type") {
        const members =
          this.store.rules.hasImplicitReceiver && !scope.owner.isExtension
            ? this.inType(instanceOfType(scope.owner), reference).filter(isOurs)
            : [];
        if (members.length > 0) return members;
        continue;
      }
      const meanings = this.inScope(scope, reference, reference.at);
      // An import that leads nowhere still hides the names further out.
      const isBound = scope.bindings
        ?.get(reference.name)
        ?.some((each) => each.kind === "alias" && !this.activeAliases.has(each) && this.follow(each).length === 0);
      if (meanings.length > 0 || isBound) return meanings;
    }
    return reference.isVariable ? [] : [foreign(reference.name)];
  }

  private bound(scope: Scope | undefined, wanted: Wanted, environment: Environment = {}, at = Infinity): Value[] {
    const definitions =
      scope?.bindings
        ?.get(wanted.name)
        ?.filter((each) => isInSpace(each, wanted.space) && takesTypeArguments(each, wanted.typeArity)) ?? [];
    return inReach(definitions, at).flatMap((definition) => {
      if (definition.kind !== "alias") return [named(definition, environment)];
      return this.follow(definition).filter((value) => !isNamed(value) || isInSpace(value.definition, wanted.space));
    });
  }

  private inScope(scope: Scope, wanted: Wanted, at?: number): readonly Value[] {
    const bound = this.bound(scope, wanted, {}, at);
    const { wildcards } = scope;
    if (bound.length > 0 || !wildcards) return bound;
    const active = this.activeWildcards.get(wanted.name) ?? new Set();
    this.activeWildcards.set(wanted.name, active);
    return unlessActive(active, scope, () => {
      for (const wildcard of wildcards) {
        const found = this.evaluation
          .evaluate(wildcard)
          .flatMap((source) => this.memberOf(source, wanted, false).filter(isOurs));
        if (found.length > 0) return found;
      }
      return [];
    });
  }

  private inModule(module: Module, wanted: Wanted): readonly Value[] {
    const scopes = module
      .filesDeclaring(wanted.name)
      .flatMap((path) => this.store.summaryOf(path)?.exports ?? [])
      .filter(({ namespace }) => module.namespace === undefined || namespace === module.namespace);
    const declared = scopes.flatMap(({ scope }) => this.inScope(scope, wanted));
    if (declared.length > 0) return declared;
    const child = wanted.name === this.store.rules.defaultExport ? module : module.child?.(wanted.name);
    if (child) return [{ is: "module", module: child }];
    // Libraries add to a namespace too.
    return module.namespace === undefined ? [] : [foreign(wanted.name)];
  }

  /** A member of the object's type or of the nearest ancestor that has one; foreign if an ancestor is. */
  private inType(receiver: Instance, wanted: Wanted): readonly Value[] {
    const fits = (member: Value): boolean =>
      !this.store.rules.checksArity || !isNamed(member) || takesArguments(member.definition, wanted.arity);
    const declaredBy = (object: Instance): Value[] =>
      this.hierarchy.partsOf(object, wanted.name).flatMap(({ part, environment }) => {
        // A function's locals are not its members.
        return part.kind === "type" ? this.bound(part.inner, wanted, { ...environment, receiver }).filter(fits) : [];
      });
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
    return abstract ?? (outside ? [{ ...outside, name: wanted.name }] : []);
  }

  /** Methods that some other file adds to the receiver's type, to one of its ancestors, or to every type. */
  private inExtensions(receiver: Instance | Foreign, wanted: Wanted): Named[] {
    const methods = this.store.definitionsIn(this.store.pathsDeclaring(wanted.name).paths, wanted.name);
    const ancestors = receiver.is === "instance" ? this.hierarchy.ancestorsOf(receiver) : [receiver];
    const isAncestor = (subject: Value): boolean =>
      ancestors.some((each) =>
        each.is === "instance"
          ? subject.is === "instance" && this.hierarchy.isSameType(subject.type, each.type)
          : each.is === "foreign" && subject.is === "foreign" && each.name !== "" && subject.name === each.name,
      );
    const mayBeAncestor = (subjects: readonly Value[]): boolean =>
      !this.store.rules.commonMethods.has(wanted.name) &&
      (subjects.length === 0 || (!subjects.some(isOurs) && !ancestors.every(isOurs)));
    const found = methods.flatMap((method) => {
      const part = holderOf(method);
      if (!part?.attachedTo || part.name !== "" || method.kind !== "function" || !takesArguments(method, wanted.arity))
        return [];
      const subjects = this.hierarchy.subjectsOf(part);
      const isSure = subjects.some(isAncestor);
      if (!isSure && !(part.isExtension && mayBeAncestor(subjects))) return [];
      return [{ ...named(method, this.hierarchy.bind(part, receiver).environment), isGuess: !isSure }];
    });
    return found.some(({ isGuess }) => !isGuess) ? found.filter(({ isGuess }) => !isGuess) : found;
  }
}
