// A call that is written for one type may run the method of another, where some object is made of both.
import { nameOf } from "../../model/expressions.js";
import { scopesFrom } from "../../model/indexes.js";
import type { Definition, Reference } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { instanceOfType } from "../../resolve/hierarchy.js";
import { containingTypeOf, definitionBehind, isMixin } from "../../resolve/values.js";
import { hasOtherMembers } from "./lookalikes.js";

export const typeAround = ({ scope }: Reference): Definition | undefined =>
  scopesFrom(scope).find(({ owner }) => owner?.kind === "type")?.owner;

export const isOnOwnObject = ({ of }: Reference): boolean =>
  of?.op === "receiver" || /^(?:\$this|self)$/.test(nameOf(of));

/** `super` is whatever comes next in the object's own class, which may put `owner` before the base that is written. */
export function mayComeNext(binder: Binder, call: Reference, method: Definition, owner: Definition): boolean {
  const { hierarchy } = binder.evaluator;
  if (call.of?.op !== "super") return false;
  const followsIn = (heir: Definition, mixin: Definition): boolean => {
    const order = hierarchy.ancestorsOf(instanceOfType(heir)).map(definitionBehind);
    const next = order.slice(order.indexOf(mixin) + 1).find((type) => type?.inner?.bindings?.has(method.name));
    return next === owner;
  };
  const isMixedWith = (mixin: Definition): boolean =>
    !hierarchy.derivesFrom(owner, mixin) &&
    binder.subtypes.allOf(owner).some((heir) => hierarchy.derivesFrom(heir, mixin) && followsIn(heir, mixin));
  return binder.evaluator.evaluate(call.of.of).some((each) => each.is === "instance" && isMixedWith(each.type));
}

/** Whether the object's type shows no such member, but a type below it is `owner` or mixes that in. */
export function isOnBaseOf(binder: Binder, call: Reference, owner: Definition): boolean {
  const { evaluator, store } = binder;
  const around = store.rules.hasImplicitReceiver && typeAround(call);
  const objects = call.of ? evaluator.evaluate(call.of) : around ? [instanceOfType(around)] : [];
  const derives = (type: Definition, base: Definition): boolean => evaluator.hierarchy.derivesFrom(type, base);
  const isBelow = (base: Definition): boolean =>
    derives(owner, base) ||
    (!store.rules.hasWrittenTypes && binder.subtypes.allOf(owner).some((heir) => derives(heir, base)));
  return objects.some((each) => each.is === "instance" && !each.isExact && isBelow(each.type));
}

/** Any class may have the methods of a module that a macro mixes in, and may override those that the module calls. */
export function mayMeetThroughMacro(binder: Binder, call: Reference, isBound: boolean, owner: Definition): boolean {
  if (!binder.store.rules.hasMixins) return false;
  if (!isBound)
    return (
      binder.subtypes.isMixedInByMacro(owner) && binder.evaluator.evaluate(call.of).some(({ is }) => is === "instance")
    );
  const around = isOnOwnObject(call) ? typeAround(call) : undefined;
  return around !== undefined && !isMixin(owner) && binder.subtypes.isMixedInByMacro(around);
}

/** A type that lacks some of an interface's members may supply one all the same: to a subclass, or as a literal that is merged in. */
export const mayBePartOf = (binder: Binder, method: Definition, owner: Definition, required: Definition): boolean =>
  method.kind === "function" &&
  containingTypeOf(required)?.isAbstract === true &&
  !owner.isAbstract &&
  (owner.name === "" || binder.subtypes.allOf(owner).some((heir) => hasOtherMembers(binder, heir, required)));

/** Whether nothing shows all that a type derives from: it is a literal or a patch, or a base of it is computed. */
const isOpenEnded = ({ evaluator }: Binder, type: Definition): boolean =>
  type.name === "" || evaluator.hierarchy.hasComputedBase(type);

/** An object's call of its own method may run that of an open-ended type, whose file has or imports the object's. */
export function mayBeMergedInto(binder: Binder, call: Reference, owner: Definition): boolean {
  const [{ path }, home] = [call.scope, owner.scope.path];
  if (!isOnOwnObject(call) || !isOpenEnded(binder, owner)) return false;
  return path === home || binder.store.imports(home, path);
}
