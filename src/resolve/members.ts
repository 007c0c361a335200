// The members of an object: its type's own, those that it inherits or mixes in, and those that extensions add.
import { preferring } from "../collections.js";
import { derived, memoised } from "../memoise.js";
import { mentionIn, TRAILING } from "../model/expressions.js";
import type { Definition, Space } from "../model/model.js";
import { basePattern } from "./heads.js";
import { instanceOfType, type Hierarchy } from "./hierarchy.js";
import { typeArgumentsOf } from "./library.js";
import type { Lookup } from "./lookup.js";
import { signatureOf } from "./overloads.js";
import type { ModelStore } from "./store.js";
import {
  containingTypeOf,
  isInSpace,
  isNamed,
  isOurs,
  named,
  takesArguments,
  unlessActive,
  type Evaluation,
  type Foreign,
  type Instance,
  type Named,
  type Value,
  type Wanted,
} from "./values.js";

/** Where a member that is not called may be an extension. */
const EXTENSION_SPACES: readonly (Space | undefined)[] = ["property", "callable", "method", "initialiser"];

const isVariable = (value: Value): boolean => isNamed(value) && value.definition.kind === "variable";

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

export class Members {
  private readonly activeMixins = new Set<Definition>();
  private readonly foundBelow = derived<Definition, Map<string, Named[]>>(() => new Map());

  constructor(
    private readonly store: ModelStore,
    private readonly evaluation: Evaluation,
    private readonly hierarchy: Hierarchy,
    private readonly lookup: Lookup,
  ) {}

  of(value: Instance | Foreign, wanted: Wanted, withExtensions: boolean): readonly Value[] {
    const members = value.is === "instance" ? this.inType(value, wanted) : [this.ofForeign(value, wanted.name)];
    if (members.length === 0 && value.is === "instance" && withExtensions && this.store.rules.pointeeMember)
      return this.inType(value, { name: this.store.rules.pointeeMember })
        .filter(isNamed)
        .flatMap(({ definition, environment }) => this.evaluation.evaluate(definition.value, environment))
        .flatMap((pointee) => this.lookup.memberOf(pointee, wanted, false));
    if (!members.some(isOurs) && value.is === "instance" && withExtensions && this.store.rules.hasMixins)
      return [...members, ...this.inSubtypes(value, wanted, members.length === 0)];
    // An object that answers for any name may pass the call on to any other.
    if (value.is === "instance" && withExtensions && !members.some(isOurs) && this.answersAnyName(value)) return [];
    const mayBeExtension = wanted.arity !== undefined || EXTENSION_SPACES.includes(wanted.space);
    if (!withExtensions || !this.store.rules.hasExtensions || !mayBeExtension) return members;
    const own = members.filter(isOurs);
    if (!own.every(isVariable) || (own.length > 0 && wanted.arity === undefined)) return members;
    // A property hides no extension method, but it may hold a function.
    const extensions = this.inExtensions(value, wanted).filter(({ isGuess }) => own.length === 0 || !isGuess);
    return extensions.length > 0 ? extensions : members;
  }

  private ofForeign(value: Foreign, name: string): Foreign {
    const isGlobal = value.global !== undefined && this.store.rules.globalObjects?.has(value.global);
    return {
      ...value,
      name,
      args: typeArgumentsOf(value, name),
      isObject: false,
      isBound: false,
      global: isGlobal ? name : value.global,
    };
  }

  private answersAnyName(object: Instance): boolean {
    const name = this.store.rules.fallbackMember;
    return name !== undefined && this.inType(object, { name }).some(isOurs);
  }

  /** A member of the object's type or of the nearest ancestor that has one; foreign if an ancestor is. */
  inType(receiver: Instance, wanted: Wanted, self = receiver): readonly Value[] {
    const { checksArity, constructorName, separatesStatics } = this.store.rules;
    const isOnItsSide = (member: Value): boolean =>
      !isNamed(member) || !member.definition.isStatic === !receiver.isClass;
    const fits = (member: Value): boolean =>
      (!separatesStatics || isOnItsSide(member)) &&
      (!checksArity || !isNamed(member) || takesArguments(member.definition, wanted.arity, wanted.labels));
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
          part.kind === "type"
            ? preferring(
                this.lookup.bound(part.inner, wanted, { ...environment, receiver: self }).filter(fits),
                isOnItsSide,
              )
            : [],
        ),
      );
      if (!parts.some(({ part }) => part.companion ?? part.prepended)) return members;
      const hasCompanion = !separatesStatics && parts.some(({ part }) => part.companion);
      if (!hasCompanion && !receiver.isClass) return [...inMixins(object, "prepended"), ...members];
      const hidesCompanion = members.length > 0 && (separatesStatics || !receiver.isClass);
      const shared = hidesCompanion ? [] : inMixins(object, "companion");
      return shared.length > 0 ? shared : members;
    };
    const own = declaredBy(receiver);
    // A type's own constructors do not hide those with other labels that it inherits.
    const wantsAll = checksArity && wanted.name === constructorName && wanted.arity === undefined;
    // A method that only a convention gives to a class is really one that the class inherits.
    const isConventional = separatesStatics && own.every((each) => isNamed(each) && each.definition.isImplicit);
    if (own.length > 0 && !wantsAll && !isConventional) return own;
    const ancestors = this.hierarchy.ancestorsOf(receiver, wanted.name).slice(1);
    if (wantsAll) return [...own, ...ancestors.flatMap((each) => (each.is === "instance" ? declaredBy(each) : []))];
    let abstract: readonly Value[] | undefined;
    for (const ancestor of ancestors) {
      const members =
        ancestor.is === "instance"
          ? declaredBy(ancestor)
          : ancestor.is === "module"
            ? this.lookup.inModule(ancestor.module, wanted)
            : [];
      if (own.length > 0 && members.every((each) => isNamed(each) && each.definition.isImplicit)) continue;
      if (members.length === 0) continue;
      const all = [...members, ...this.hierarchy.twinsAmong(ancestors, ancestor).flatMap(declaredBy)];
      if (members.some((member) => !isNamed(member) || !member.definition.isAbstract)) return [...own, ...all];
      abstract ??= all;
    }
    if (own.length > 0) return own;
    const outside = ancestors.find((ancestor) => ancestor.is === "foreign");
    return abstract ?? (outside ? [{ ...outside, name: wanted.name, isObject: false }] : []);
  }

  /** The types that give this name as a base. */
  private readonly typesDeriving = memoised((name) => {
    const asBase = basePattern(name);
    return this.store
      .pathsMentioning(name)
      .filter((path) => asBase.test(this.store.textOf(path)))
      .flatMap((path) => this.store.summaryOf(path)?.definitions ?? [])
      .filter(({ bases }) => bases?.some((base) => mentionIn(base)?.name === name));
  });

  /** The method as each subtype has it that declares it, or that names this type as a base and may have it from another. */
  private inSubtypes({ type, isExact, isClass }: Instance, wanted: Wanted, mayBeInherited: boolean): Named[] {
    const { store, hierarchy } = this;
    if (isExact || type.name === "" || wanted.space !== "method") return [];
    const [answers, key] = [this.foundBelow(type), `${wanted.name} ${isClass}`];
    const known = answers.get(key);
    if (known) return known;
    const { paths } = store.pathsDeclaring(wanted.name);
    const direct = paths.length > 0 ? this.typesDeriving(type.name) : [];
    if (direct.length === 0) return [];
    const declaring = store.definitionsIn(paths, wanted.name).flatMap((each) => containingTypeOf(each) ?? []);
    const found = [...new Set([...(mayBeInherited ? direct : []), ...declaring])]
      .filter((subtype) => hierarchy.derivesFrom(subtype, type))
      .flatMap((subtype) => this.inType({ ...instanceOfType(subtype), isClass }, wanted).filter(isNamed))
      .map((member) => ({ ...member, isGuess: true }));
    answers.set(key, found);
    return found;
  }

  /** Where too many files declare a name to read them all, those that extend the receiver's type are among the ones read. */
  private pathsExtending(receiver: Instance | Foreign, name: string): readonly string[] {
    const { store, hierarchy } = this;
    const { paths, isComplete } =
      name === store.rules.constructorName ? { paths: [], isComplete: false } : store.pathsDeclaring(name);
    if (isComplete || !store.modules.filesExtendingForeign) return paths;
    const extending = hierarchy
      .lineageOf(receiver)
      .flatMap((each) =>
        each.is === "foreign" && each.name ? (store.modules.filesExtendingForeign?.(each.name) ?? []) : [],
      );
    return [...new Set([...paths, ...extending.filter((path) => store.allPathsDeclaring(name).includes(path))])];
  }

  /** Methods that some other file adds to the receiver's type, to one of its ancestors, or to every type. */
  private inExtensions(receiver: Instance | Foreign, written: Wanted): Named[] {
    const { store } = this;
    const wanted = { ...written, name: importedName(written) };
    const paths = store.modules.filesDeclaringExtension?.(wanted.name) ?? this.pathsExtending(receiver, wanted.name);
    const isVisible = (method: Definition): boolean =>
      !wanted.scope || store.modules.maySee?.(wanted.scope.path, method) !== false;
    const methods = store
      .builtWith(store.definitionsIn(paths, wanted.name), wanted.scope, "place")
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
    const open = preferring(found, ({ meaning }) => found.length === 1 || this.isOpenIn(meaning.definition, wanted));
    const nearest = Math.min(...open.map(({ distance }) => distance));
    return open.flatMap(({ meaning, distance }) => (distance === nearest ? [meaning] : []));
  }

  /** An extension in a static class counts where that class can be named bare. */
  private isOpenIn(extension: Definition, { scope }: Wanted): boolean {
    const holder = containingTypeOf(containingTypeOf(extension)!);
    if (!scope || !holder?.modifiers?.includes("static")) return true;
    return this.lookup
      .meaningsOf({ op: "reference", name: holder.name, at: 0, scope, space: "type", relation: "references" })
      .some((each) => isNamed(each) && this.hierarchy.isSameType(each.definition, holder));
  }
}
