// The types that no longer fit their interface or their base class.
import type { Snapshot } from "../../index/snapshot.js";
import { mentionIn } from "../../model/expressions.js";
import { definitionsOf } from "../../model/indexes.js";
import type { Definition } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { containingTypeOf, isOptionalMember } from "../../resolve/values.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { binderFor, placeOf } from "../calls/places.js";
import { inheritedBy, marksOf, ownMembersOf, saysOverride, unfittedBases } from "./bases.js";
import type { Break } from "./breaks.js";
import { wasPrivate, type ChangedSymbol } from "./changed-symbols.js";
import { formerOwnerOf } from "./leftovers.js";

/** Where a type implements an interface by having its methods, it no longer does. So those with its other methods count. */
function implementersOf(binder: Binder, owner: Definition, { name }: Definition): readonly Definition[] {
  const { store, conformance, evaluator } = binder;
  if (!store.rules.hasStructuralInterfaces) return binder.subtypes.allOf(owner);
  if (!owner.isAbstract) return [];
  const others = conformance.requiredBy(owner).filter((each) => each.name !== name);
  const has = (type: Definition, required: Definition): boolean =>
    binder.dispatch.membersOf(type, required.name).some((member) => conformance.mayMatch(member, required));
  const [rarest = name] = others
    .map((each) => each.name)
    .sort((a, b) => store.allPathsDeclaring(a).length - store.allPathsDeclaring(b).length);
  return store
    .definitionsIn(store.allPathsDeclaring(rarest), rarest)
    .flatMap((method) => containingTypeOf(method) ?? [])
    .flatMap((part) => evaluator.hierarchy.typesOf(part))
    .filter((type) => !type.isAbstract && others.every((other) => has(type, other)));
}

/** The overrides and the base that kept a method's old signature, and the types that lack a member which is now required. */
export async function staleImplementations(
  files: Snapshot,
  { path, line, name, qualifiedName, change, formerSignature }: ChangedSymbol,
  all: readonly ChangedSymbol[],
  signal: AbortSignal,
): Promise<Break[]> {
  const binder = await binderFor(files, path, signal);
  const model = binder?.store.summaryOf(path);
  const symbols = model?.symbols.filter((each) => each.line === line && each.name === name) ?? [];
  const [method] = model ? definitionsOf(model, symbols) : [];
  const owner = method && containingTypeOf(method);
  if (!binder || !method || !owner) return [];
  if (change === "added" && !(method.kind === "function" ? method.isAbstract : isRequired(binder, method))) return [];
  // No type has stood for a new interface just by having its methods.
  const isNew = all.some((each) => each.change === "added" && each.path === path && each.name === owner.name);
  if (isNew && binder.store.rules.hasStructuralInterfaces) return [];
  const describe = (definition: Definition, why: string): Break[] => {
    const { path: home } = definition.scope;
    const { line: at = 1 } = binder.store.summaryOf(home)?.positionOf(definition.at) ?? {};
    const own = placeOf(binder.store, definition)?.symbol.qualifiedName;
    const isUpdated = all.some(
      (each) => each.path === home && each.qualifiedName === own && each.change !== "modified",
    );
    return isUpdated ? [] : [{ path: home, line: at, why }];
  };
  const bases = formerSignature ? unfittedBases(binder, owner, method, formerSignature) : [];
  const above = bases.flatMap((base) => describe(base, `declares what ${qualifiedName} no longer fits`));
  const below = [...new Set(implementersOf(binder, owner, method))].flatMap((type) => {
    const members = binder.dispatch
      .membersOf(type, name)
      .filter((each) => each !== method && (change === "added" || each.kind === "function"));
    if (change !== "added")
      return members.flatMap((each) => describe(each, `overrides ${qualifiedName}, whose signature changed`));
    return members.length > 0 || type.isAbstract || isOptionalMember(method)
      ? []
      : describe(type, `lacks ${qualifiedName}`);
  });
  return [...above, ...below];
}

/** A method with no body may also be one that is only declared here, and implemented outside the repository. */
function isRequired(binder: Binder, member: Definition): boolean {
  const hasValue = (): boolean =>
    member.isGetter ?? /=(?!>)/.test(placeOf(binder.store, member)?.symbol.signature ?? "");
  if (isOptionalMember(member) || (member.kind === "function" ? !member.isAbstract : hasValue())) return false;
  return (
    containingTypeOf(member)?.isAbstract === true ||
    /\babstract(?:method)?\b|\) ?(?:const )?= ?0/.test(marksOf(binder, member))
  );
}

/** The type that lost a member which its interface or its base class still requires. */
function lostImplementation(binder: Binder, type: Definition, left: readonly Definition[]): Break[] {
  const place = placeOf(binder.store, type);
  const mayLack = type.isAbstract || type.modifiers?.includes("delegating");
  if (!place || mayLack || /\babstract\b/.test(place.symbol.signature)) return [];
  const required =
    left[0] && left.every((each) => isRequired(binder, each)) ? placeOf(binder.store, left[0]) : undefined;
  return required ? [{ path: place.path, line: place.symbol.line, why: `lacks ${required.symbol.qualifiedName}` }] : [];
}

/** The members that override nothing now. One that does not say it overrides is at fault only if it missed a rename. */
function orphanedOverrides(binder: Binder, type: Definition, removed: ChangedSymbol, isRenamed: boolean): Break[] {
  const { store, subtypes } = binder;
  return subtypes
    .allOf(type)
    .flatMap((heir) =>
      inheritedBy(binder, heir, removed.name).length > 0 ? [] : ownMembersOf(binder, heir, removed.name),
    )
    .flatMap((member) => {
      const place = placeOf(store, member);
      // Rust's `impl Trait for` may hold nothing but the trait's members.
      const isInTrait =
        runtimeOf(member.scope.path) === "rust" &&
        containingTypeOf(member)?.bases?.some((base) => mentionIn(base)?.name === type.name);
      return place && (isRenamed || isInTrait || saysOverride(binder, member))
        ? { path: place.path, line: place.symbol.line, why: `overrides ${removed.qualifiedName}, which was removed` }
        : [];
    });
}

/** What no longer fits above and below the type that lost a member. */
export async function afterRemoval(
  files: Snapshot,
  removed: ChangedSymbol,
  all: readonly ChangedSymbol[],
  signal: AbortSignal,
): Promise<Break[]> {
  const binder = await binderFor(files, removed.path, signal);
  const type = binder && formerOwnerOf(binder, removed);
  if (!type) return [];
  const left = binder.dispatch.membersOf(type, removed.name);
  if (left.length > 0) return lostImplementation(binder, type, left);
  // A library's base may still have the member, and no heir overrides a private one.
  if (removed.wasOverride || wasPrivate(removed) || binder.store.rules.hasStructuralInterfaces) return [];
  const isRenamed =
    removed.kind === "method" &&
    all.some(({ change, path, line }) => change === "added" && path === removed.path && line === removed.line);
  return orphanedOverrides(binder, type, removed, isRenamed);
}
