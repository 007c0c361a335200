// A search stops at the nearest function that may take the arguments, though their types may be unknown. An inherited overload
// that fits as well, or an outer one that fits better, may be meant instead.
import { derived, memoised } from "../../memoise.js";
import { scopesFrom } from "../../model/indexes.js";
import type { Definition, Reference } from "../../model/model.js";
import { meantBy, type Binder, type Binding } from "../../resolve/binder.js";
import { signatureOf } from "../../resolve/overloads.js";
import { containingTypeOf, named } from "../../resolve/values.js";
import { escapeRegExp } from "../../text/regexp.js";

const isMarkedOverride = ({ modifiers, annotations }: Definition): boolean =>
  modifiers?.includes("override") === true || annotations?.some(({ name }) => name === "Override") === true;

/** In C++ a name does hide its overloads, unless `using Base::name` brings them in. */
const isHiddenForGood = derived(({ store }: Binder) =>
  memoised((name): boolean => {
    if (!store.rules.hasPrototypes) return false;
    const using = new RegExp(String.raw`\busing [\w:<>, ]{1,200}::${escapeRegExp(name)};`);
    return !store.pathsMentioning(name).some((path) => using.test(store.textOf(path)));
  }),
);

/** All the functions that compete for a call that is bound past `target`, or none if that one cannot be meant. */
export function rivalsOfHidden(binder: Binder, call: Reference, binding: Binding, target: Definition): Definition[] {
  if (!binder.store.rules.basicTypes || call.arity === undefined || target.kind !== "function") return [];
  const { lookup, hierarchy } = binder.evaluator;
  const [meant, owner] = [meantBy(binding), containingTypeOf(target)];
  const inherits = (method: Definition): boolean => {
    const heir = containingTypeOf(method);
    return !!owner && !!heir && hierarchy.derivesFrom(heir, owner);
  };
  // An extension of a nullable type runs in place of the member wherever the receiver may be null.
  const takesNull = target.modifiers?.includes("?") === true && meant.every((each) => containingTypeOf(each)?.name);
  const isOverload = (each: Definition): boolean =>
    each.kind === "function" &&
    (takesNull || signatureOf(each) !== signatureOf(target)) &&
    !(isMarkedOverride(each) && inherits(each));
  if (meant.length === 0 || !meant.every(isOverload) || !lookup.reaches(call, target)) return [];
  if (!lookup.overloads.mayTake(target, call)) return [];
  const all = [...meant, target];
  const closest = lookup.overloads
    .closest(
      all.map((each) => named(each)),
      call,
    )
    .map(({ definition }) => definition);
  // A function that seems to call itself more often hands on to its namesake.
  const isRecursive = scopesFrom(call.scope).some(({ owner }) => owner && meant.includes(owner));
  const competes =
    takesNull || (closest.includes(target) && (closest.length === 1 || isRecursive || meant.every(inherits)));
  return competes && !isHiddenForGood(binder)(target.name) ? all : [];
}
