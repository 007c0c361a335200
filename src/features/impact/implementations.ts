// The types that no longer fit their interface or their base class.
import type { Snapshot } from "../../index/snapshot.js";
import { definitionsOf } from "../../model/indexes.js";
import type { Definition } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { containingTypeOf, isOptionalMember } from "../../resolve/values.js";
import { binderFor, placeOf } from "../calls/places.js";
import type { Break } from "./breaks.js";
import type { ChangedSymbol } from "./changed-symbols.js";
import { formerOwnerOf } from "./leftovers.js";

/** Where a type implements an interface by having its methods, it no longer does. So those with its other methods count. */
function implementersOf(binder: Binder, owner: Definition, { name }: Definition): readonly Definition[] {
  const { store, conformance, evaluator } = binder;
  if (!store.rules.hasStructuralInterfaces) return binder.subtypes.allOf(owner);
  if (!owner.isAbstract) return [];
  const others = conformance.requiredBy(owner).filter((each) => each.name !== name);
  const has = (type: Definition, required: Definition): boolean =>
    binder.membersOf(type, required.name).some((member) => conformance.mayMatch(member, required));
  const [rarest = name] = others
    .map((each) => each.name)
    .sort((a, b) => store.allPathsDeclaring(a).length - store.allPathsDeclaring(b).length);
  return store
    .definitionsIn(store.allPathsDeclaring(rarest), rarest)
    .flatMap((method) => containingTypeOf(method) ?? [])
    .flatMap((part) => evaluator.hierarchy.typesOf(part))
    .filter((type) => !type.isAbstract && others.every((other) => has(type, other)));
}

/** The overrides that kept a method's old signature, and the types that lack a method which is now required. */
export async function staleImplementations(
  files: Snapshot,
  { path, line, name, qualifiedName, change }: ChangedSymbol,
  all: readonly ChangedSymbol[],
  signal: AbortSignal,
): Promise<Break[]> {
  const binder = await binderFor(files, path, signal);
  const model = binder?.store.summaryOf(path);
  const symbols = model?.symbols.filter((each) => each.line === line && each.name === name) ?? [];
  const [method] = model ? definitionsOf(model, symbols) : [];
  const owner = method && containingTypeOf(method);
  if (!binder || !method || !owner || (change === "added" && !method.isAbstract)) return [];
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
  return [...new Set(implementersOf(binder, owner, method))].flatMap((type) => {
    const members = binder.membersOf(type, name).filter((each) => each !== method && each.kind === "function");
    if (change !== "added")
      return members.flatMap((each) => describe(each, `overrides ${qualifiedName}, whose signature changed`));
    return members.length > 0 || type.isAbstract || isOptionalMember(method)
      ? []
      : describe(type, `lacks ${qualifiedName}`);
  });
}

/** A method with no body may also be one that is only declared here, and implemented outside the repository. */
function isRequired({ store }: Binder, member: Definition): boolean {
  if (isOptionalMember(member) || (member.kind === "function" ? !member.isAbstract : member.isGetter)) return false;
  const marks = [placeOf(store, member)?.symbol.signature, ...(member.annotations ?? []).map(({ name }) => name)];
  return (
    containingTypeOf(member)?.isAbstract === true || /\babstract(?:method)?\b|\) ?(?:const )?= ?0/.test(marks.join(" "))
  );
}

/** The type that lost a member which its interface or its base class still requires. */
export async function lostImplementation(
  files: Snapshot,
  removed: ChangedSymbol,
  signal: AbortSignal,
): Promise<Break[]> {
  const binder = await binderFor(files, removed.path, signal);
  const type = binder && formerOwnerOf(binder, removed);
  const place = type && placeOf(binder.store, type);
  if (
    !place ||
    type.isAbstract ||
    type.modifiers?.includes("delegating") ||
    /\babstract\b/.test(place.symbol.signature)
  )
    return [];
  const left = binder.membersOf(type, removed.name);
  const required =
    left[0] && left.every((each) => isRequired(binder, each)) ? placeOf(binder.store, left[0]) : undefined;
  return required ? [{ path: place.path, line: place.symbol.line, why: `lacks ${required.symbol.qualifiedName}` }] : [];
}
