// A type's parts and ancestors.
import { groupBy } from "../collections.js";
import { derived } from "../memoise.js";
import type { Definition } from "../model/model.js";
import type { ModelStore } from "./store.js";
import {
  definitionBehind,
  inferTypeArguments,
  isMixin,
  unlessActive,
  type Deferred,
  type Environment,
  type Evaluation,
  type Foreign,
  type Instance,
  type Value,
} from "./values.js";

/** A type's own body or a block attached to it, with its type parameters bound for one object. */
export interface Part {
  readonly part: Definition;
  readonly environment: Environment;
}

export const instanceOfType = (type: Definition): Instance => ({ is: "instance", type, args: [] });

/** A named function that is derived from is a constructor. One with no name makes its heirs callable. */
const asAncestor = (base: Value): Value =>
  base.is === "definition" && base.definition.kind === "function" && base.definition.name !== ""
    ? instanceOfType(base.definition)
    : base;

/** Depth first, where a base waits for the last of its heirs. The types of a ring never come up, and go at the end. */
function linearised(all: readonly Value[], parents: ReadonlyMap<Value, readonly Value[]>): Value[] {
  const heirs = groupBy([...parents.values()].flat(), (base) => base);
  const [order, pending] = [new Set<Value>(), all.slice(0, 1)];
  for (let next = pending.pop(); next; next = pending.pop()) {
    order.add(next);
    for (const base of parents.get(next)?.toReversed() ?? []) {
      heirs.get(base)?.pop();
      if (heirs.get(base)?.length === 0 && !order.has(base)) pending.push(base);
    }
  }
  return [...new Set([...order, ...all])];
}

export class Hierarchy {
  private readonly activeSubjects = new Set<Definition>();
  private readonly activeBases = new Set<Definition>();
  private readonly descendants = derived<Definition, Map<Definition, boolean>>(() => new Map());
  private readonly blocks = derived<Definition, Map<string, readonly Definition[]>>(() => new Map());
  private readonly ancestors = derived<Definition, Map<string, readonly Value[]>>(() => new Map());
  private readonly added = new Map<string, readonly Value[]>();
  private readonly attached = new Map<Definition, readonly Value[]>();

  constructor(
    private readonly store: ModelStore,
    private readonly evaluation: Evaluation,
  ) {}

  /** A search that is under way leaves out the types that it is working on, so only an answer from outside one is kept. */
  private get isIdle(): boolean {
    return this.activeSubjects.size + this.activeBases.size === 0;
  }

  /** What a block of members is attached to. */
  subjectsOf(part: Definition): readonly Value[] {
    const known = this.attached.get(part);
    if (known) return known;
    return unlessActive(this.activeSubjects, part, () => {
      const subjects = this.evaluation.evaluate(part.attachedTo);
      this.attached.set(part, subjects);
      return subjects;
    });
  }

  /** The types whose member it is, for a member of `part`. */
  typesOf(part: Definition): Definition[] {
    const subjects = part.attachedTo ? this.subjectsOf(part).flatMap((each) => definitionBehind(each) ?? []) : [];
    return subjects.length > 0 ? subjects : [part];
  }

  /** Whether two definitions are one type, or parts of one. */
  isSameType(a: Definition, b: Definition): boolean {
    return a === b || this.typesOf(a).some((type) => this.typesOf(b).includes(type));
  }

  isSameValueType(a: Value, b: Value): boolean {
    if (a.is === "instance") return b.is === "instance" && this.isSameType(a.type, b.type);
    return a.is === "foreign" && b.is === "foreign" && a.name !== "" && a.name === b.name;
  }

  /** The parts of an object's type that may declare `name` or inherit it. */
  partsOf(object: Instance, name: string): Part[] {
    // In an attached block, its header gives the type's arguments.
    const [subject] = object.type.attachedTo && object.args.length === 0 ? this.subjectsOf(object.type) : [];
    return this.blocksOf(object.type, name).map((part) =>
      this.bind(part, subject?.is === "instance" && part !== object.type ? subject : object),
    );
  }

  private blocksOf(type: Definition, name: string): readonly Definition[] {
    const known = this.blocks(type).get(name);
    if (known) return known;
    // Inside an attached block, the current object has that block for its type.
    const types = [...new Set([type, ...this.typesOf(type)])];
    const paths = types.flatMap((each) => [
      each.scope.path,
      ...(this.store.modules.filesExtending?.(each, name) ?? []),
    ]);
    const mayHoldName = (part: Definition): boolean =>
      (!!part.bases?.length || !!(part.companion ?? part.prepended) || !!part.inner?.bindings?.has(name)) &&
      !part.isExtension &&
      !types.includes(part);
    const attached = [...new Set(paths)]
      .flatMap((path) => this.store.summaryOf(path)?.attachments.filter(mayHoldName) ?? [])
      .filter((part) => this.typesOf(part).some((each) => types.includes(each)));
    // A block whose subject is still being worked out would be missing.
    if (this.activeSubjects.size === 0) this.blocks(type).set(name, [...types, ...attached]);
    return [...types, ...attached];
  }

  bind(part: Definition, object: Instance | Foreign): Part {
    const typeArguments = new Map<Definition, Deferred>();
    const parameters = part.typeParameters ?? [];
    if (part.name === "") inferTypeArguments(part.attachedTo, () => [object], parameters, typeArguments);
    // An attached block may use its type's aliases, which are written with the type's own parameters.
    const declared = part.name !== "" ? parameters : object.is === "instance" ? object.type.typeParameters : [];
    declared?.forEach((parameter, index) => {
      const argument = object.args[index];
      if (argument) typeArguments.set(parameter, argument);
    });
    return { part, environment: { typeArguments } };
  }

  /** Each base's values; none where a base cannot be told. */
  basesOf({ part, environment }: Part): (readonly Value[])[] {
    return [
      ...unlessActive(this.activeBases, part, () =>
        (part.bases ?? []).map((base) => this.evaluation.evaluate(base, environment)),
      ),
    ];
  }

  private parentsOf(object: Instance, name: string): Value[] {
    return this.partsOf(object, name).flatMap((part) => this.basesOf(part).flat().map(asAncestor));
  }

  /**
   * The object's type and all that it derives from, in the order that a member is sought: each base with its own ancestors
   * before the next base, and a shared ancestor after all its heirs. Types that are embedded go by depth alone.
   */
  ancestorsOf(object: Instance, name = ""): Value[] {
    // Type arguments are handed on to the bases.
    if (object.args.length > 0 || !this.isIdle) return this.climb(object, name);
    const known = this.ancestors(object.type);
    if (!known.has(name)) known.set(name, this.climb(object, name).slice(1));
    return [object, ...known.get(name)!];
  }

  private climb(object: Instance, name: string): Value[] {
    const byDepth: Value[] = [object];
    const parents = new Map<Value, Value[]>();
    const seen = new Map<Definition, Value>([[object.type, object]]);
    const firstSeen = (base: Value): Value => {
      const known = base.is === "instance" && seen.get(base.type);
      if (known) return known;
      if (base.is === "instance") seen.set(base.type, base);
      byDepth.push(base);
      return base;
    };
    for (const each of byDepth)
      if (each.is === "instance") parents.set(each, this.parentsOf(each, name).map(firstSeen));
    return this.store.rules.hasStructuralInterfaces ? byDepth : linearised(byDepth, parents);
  }

  /** The other `ancestors` that stand in the place of one, as each flavour of a build may have its own base class. */
  twinsAmong(ancestors: readonly Value[], ancestor: Value): Instance[] {
    if (ancestor.is !== "instance") return [];
    const { type } = ancestor;
    const isTwin = (other: Definition): boolean =>
      other.name === type.name &&
      other.scope.path !== type.scope.path &&
      !this.derivesFrom(type, other) &&
      !this.derivesFrom(other, type);
    return this.store.rules.manifest
      ? ancestors.flatMap((each) => (each.is === "instance" && isTwin(each.type) ? each : []))
      : [];
  }

  /** Whether a type has an ancestor whose members are not all known, and so may require or call any method. */
  hasUnknownAncestor(part: Definition): boolean {
    const isUnknown = (ancestor: Value): boolean =>
      ancestor.is === "instance"
        ? this.basesOf({ part: ancestor.type, environment: {} }).some(({ length }) => length === 0)
        : ancestor.is !== "module";
    return [...this.typesOf(part), part].some((type) => this.ancestorsOf(instanceOfType(type)).some(isUnknown));
  }

  /** Whether a base of the type is not known, or is what a library returned. */
  hasComputedBase(part: Definition): boolean {
    const isUntold = (base: readonly Value[]): boolean => base.every((each) => each.is === "foreign" && each.isOpaque);
    return this.basesOf({ part, environment: {} }).some(isUntold);
  }

  /** Whether `super` in this object's class leads only to classes that are written: no base is computed, and it is no mixin. */
  hasWrittenAncestors(object: Value): boolean {
    const type = definitionBehind(object);
    if (!type?.name || isMixin(type)) return false;
    return this.ancestorsOf(instanceOfType(type)).every(
      (each) => each.is !== "instance" || !this.hasComputedBase(each.type),
    );
  }

  /** The ancestors of any value, with what the language knows of its standard types and what the repository adds to them. */
  lineageOf(value: Value): Value[] {
    // In a block that is attached to a library's type, the current object is of that type.
    const subjects = value.is === "instance" && value.type.attachedTo ? this.subjectsOf(value.type) : [];
    const extended = subjects.filter(({ is }) => is === "foreign");
    return (value.is === "instance" ? [...this.ancestorsOf(value), ...extended] : [value]).flatMap((each): Value[] =>
      each.is === "foreign" ? [each, ...this.standardBasesOf(each), ...this.addedAncestorsOf(each)] : [each],
    );
  }

  /** A value with neither a name nor items is of no known type. */
  private standardBasesOf(value: Foreign): Foreign[] {
    if (value.name === "" && value.args.length === 0) return [];
    return (this.store.rules.standardBases?.get(value.name) ?? []).map((name) => ({ ...value, name }));
  }

  private addedAncestorsOf({ name }: Foreign): readonly Value[] {
    const ancestors = this.added.get(name) ?? this.findAddedAncestors(name);
    if (this.isIdle) this.added.set(name, ancestors);
    return ancestors;
  }

  private findAddedAncestors(name: string): Value[] {
    const paths = name === "" ? [] : (this.store.modules.filesExtendingForeign?.(name) ?? []);
    const isSubject = (subject: Value): boolean => subject.is === "foreign" && subject.name === name;
    return paths
      .flatMap((path) => this.store.summaryOf(path)?.attachments ?? [])
      .filter((part) => part.bases?.length && this.subjectsOf(part).some(isSubject))
      .flatMap((part) => this.basesOf({ part, environment: {} }).flat())
      .flatMap((base) => (base.is === "instance" ? this.ancestorsOf(base) : [base]));
  }

  /** Whether the type itself, as against its objects, has the members of `mixin`. */
  isExtendedWith(type: Definition, mixin: Definition): boolean {
    return this.ancestorsOf(instanceOfType(type))
      .flatMap((ancestor) => (ancestor.is === "instance" ? this.partsOf(ancestor, "") : []))
      .flatMap(({ part }) => this.evaluation.evaluate(part.companion).flatMap((each) => definitionBehind(each) ?? []))
      .some((companion) => this.derivesFrom(companion, mixin));
  }

  /** Whether the members of `part` belong to `ancestor` or to a type that derives from it. */
  derivesFrom(part: Definition, ancestor: Definition): boolean {
    const wanted = [ancestor, ...this.typesOf(ancestor)];
    const known = this.descendants(ancestor);
    // Each type is settled once, so that a deep hierarchy is not climbed again from every level.
    const derives = (object: Instance): boolean => {
      const { type } = object;
      if (!known.has(type)) {
        known.set(
          type,
          [type, ...this.typesOf(type)].some((each) => wanted.includes(each)),
        );
        const bases = known.get(type) ? [] : this.parentsOf(object, "");
        if (bases.some((base) => base.is === "instance" && derives(base))) known.set(type, true);
      }
      return known.get(type) === true;
    };
    return [part, ...this.typesOf(part)].some((type) => derives(instanceOfType(type)));
  }
}
