// What is known of a receiver's type may not rule a member out.
import { isWrittenType, UNKNOWN } from "../../model/expressions.js";
import type { Definition, Expression, Reference } from "../../model/model.js";
import { meantBy, type Binder, type Binding } from "../../resolve/binder.js";
import { isPartlyUnknown } from "../../resolve/guesses.js";
import { containingTypeOf, takesArguments } from "../../resolve/values.js";
import type { OpenUse } from "./doubts.js";
import { UNKNOWN_RECEIVER } from "./library-values.js";
import { hasDeclaredHeirs, hasOtherMembers, holdersOf, mayAlsoHold, mayBeDoubleFor } from "./lookalikes.js";
import {
  isOnBaseOf,
  isOnOwnObject,
  mayBeMergedInto,
  mayBePartOf,
  mayComeNext,
  mayMeetThroughMacro,
} from "./mixtures.js";

/** A struct with no name, or a local one, may fit an interface with the help of a type that it embeds. */
function mayFitAsPart(
  { store, evaluator }: Binder,
  method: Definition,
  owner: Definition,
  required: Definition,
): boolean {
  if (!store.rules.hasStructuralInterfaces || !required.isAbstract || method.isAbstract) return false;
  return evaluator.hierarchy.typesOf(owner).some((type) => store.modules.filesEmbedding?.(type).length);
}

/** Whether a value is taken from a collection with no written type, to which anything may have been added. */
function isLooseElement(binder: Binder, value: Expression | undefined, seen = new Set<Definition>()): boolean {
  const { evaluator } = binder;
  const mayHoldAny = (collection: Expression): boolean =>
    collection.op === "list"
      ? collection.items.some((item) => isPartlyUnknown(item, evaluator))
      : holdersOf(binder, collection).some(({ value: held }) => !held || !isWrittenType(held));
  if (value?.op === "either") return value.options.some((option) => isLooseElement(binder, option, seen));
  if (value?.op === "element") return mayHoldAny(value.of);
  return holdersOf(binder, value).some((each) => !seen.has(each) && isLooseElement(binder, each.value, seen.add(each)));
}

/** Whether a variable that no written type restricts is given an unknown value elsewhere, as in a closure or later in a loop. */
const isReassigned = (binder: Binder, receiver: Expression): boolean =>
  receiver.op === "reference" &&
  holdersOf(binder, receiver).some(
    ({ value = UNKNOWN, hint, reach }) =>
      hint && (reach?.isHoisted === true || !isWrittenType(value)) && isPartlyUnknown(hint, binder.evaluator),
  );

/** A subclass may declare an inherited method again with no body, only to give it other types. */
function onlyRestates({ evaluator, store }: Binder, meant: Definition, method: Definition, owner: Definition): boolean {
  const heir = containingTypeOf(meant);
  return (
    !store.rules.checksArity &&
    !!heir &&
    !!meant.isAbstract &&
    !method.isAbstract &&
    evaluator.hierarchy.derivesFrom(heir, owner)
  );
}

/** A call that leads to no member may reach one that only a type below the receiver's has. */
function mayReachBelow(binder: Binder, call: Reference, method: Definition, owner: Definition): boolean {
  const { checksArity, hasStructuralInterfaces } = binder.store.rules;
  if (hasStructuralInterfaces || (checksArity && !takesArguments(method, call.arity, call.labels))) return false;
  return isOnBaseOf(binder, call, owner);
}

/** Where no compiler checks a call, the types that were inferred for its receiver may not be all that it can have. */
function doubtOfInferred(
  binder: Binder,
  call: Reference,
  meant: readonly Definition[],
  method: Definition,
  owner: Definition,
): OpenUse | undefined {
  const { checksArity, hasWrittenTypes } = binder.store.rules;
  const { of } = call;
  if (!of || checksArity) return undefined;
  if (isPartlyUnknown(of, binder.evaluator)) return UNKNOWN_RECEIVER;
  if (hasWrittenTypes) return undefined;
  if (mayComeNext(binder, call, method, owner)) return UNKNOWN_RECEIVER;
  const isLoose = meant.length > 0 && (binder.isOpaque(call) || isLooseElement(binder, of) || isReassigned(binder, of));
  const mayBeDouble =
    of.op !== "super" && !isOnOwnObject(call) && meant.some((each) => mayBeDoubleFor(binder, owner, each));
  return isLoose || mayBeDouble || mayBeMergedInto(binder, call, owner)
    ? { ...UNKNOWN_RECEIVER, isWeak: true }
    : undefined;
}

/** A use of an interface's member may reach a type that does not name the interface. */
function doubtOfContract(
  binder: Binder,
  meant: readonly Definition[],
  member: Definition,
  owner: Definition,
): OpenUse | undefined {
  const { acceptsLookalikes } = binder.store.rules;
  const required = acceptsLookalikes && meant.find((each) => hasOtherMembers(binder, owner, each));
  // Where some types declare an interface, the others seldom stand for it.
  if (required)
    return {
      ...UNKNOWN_RECEIVER,
      isWeak: member.kind !== "function" || hasDeclaredHeirs(binder)(containingTypeOf(required)!.name),
    };
  const mayFit = acceptsLookalikes ? mayBePartOf : mayFitAsPart;
  return meant.some((each) => mayFit(binder, member, owner, each)) ? { ...UNKNOWN_RECEIVER, isWeak: true } : undefined;
}

/** Why a use on a receiver of which something is known may be of `member` all the same. */
export function doubtOfReceiver(
  binder: Binder,
  reference: Reference,
  binding: Binding,
  member: Definition,
  owner: Definition,
): OpenUse | undefined {
  const meant = meantBy(binding);
  const { of, relation } = reference;
  const { checksArity, isUntyped } = binder.store.rules;
  // In Ruby, a variable's object may be given a type with no name.
  const mayBeHeld = owner.name !== "" || (isUntyped === true && !isOnOwnObject(reference));
  if (of && mayBeHeld && !checksArity && mayAlsoHold(binder, of, owner)) return UNKNOWN_RECEIVER;
  if (relation !== "calls") return doubtOfContract(binder, meant, member, owner);
  if (binding.by === "nothing" && mayReachBelow(binder, reference, member, owner)) return UNKNOWN_RECEIVER;
  if (mayMeetThroughMacro(binder, reference, meant.length > 0, owner)) return UNKNOWN_RECEIVER;
  if (meant.some((each) => onlyRestates(binder, each, member, owner))) return UNKNOWN_RECEIVER;
  return doubtOfInferred(binder, reference, meant, member, owner) ?? doubtOfContract(binder, meant, member, owner);
}
