// What is known of a receiver's type may not rule a member out.
import { derived, memoised } from "../../memoise.js";
import { typePartOf } from "../../model/expressions.js";
import { scopesFrom } from "../../model/indexes.js";
import type { Definition, Expression, Reference, Scope } from "../../model/model.js";
import { meantBy, type Binder, type Binding } from "../../resolve/binder.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import { isStandardMethod } from "../../resolve/family.js";
import { isPartlyUnknown } from "../../resolve/guesses.js";
import { instanceOfType } from "../../resolve/hierarchy.js";
import { containingTypeOf, isNamed, isOurs, takesArguments, type Value } from "../../resolve/values.js";
import { isCoinedName } from "../../syntax/names.js";
import { escapeRegExp } from "../../text/regexp.js";
import { hasDeclaredHeirs, hasOtherMembers, holdersOf, mayAlsoHold, mayBeDoubleFor } from "./lookalikes.js";
import { isOnBaseOf, isOnOwnObject, mayBeMergedInto, mayBePartOf, mayComeNext } from "./mixtures.js";
import type { OpenUse } from "./doubts.js";

const UNKNOWN_RECEIVER: OpenUse = { reason: "unknown-receiver" };

const isWrittenType = (value: Expression): boolean =>
  value.op === "either"
    ? value.options.every((option) => option.op === "unknown" || isWrittenType(option))
    : ["instance", "builtin"].includes(typePartOf(value).op);

/** Whether the receiver is a module, a type, or a variable whose type is written. */
function isDeclared({ evaluator }: Binder, receiver: Expression): boolean {
  if (receiver.op !== "reference" || receiver.of) return receiver.op === "super" || receiver.op === "module";
  const meanings = evaluator.lookup.meaningsOf(receiver).filter(isNamed);
  // A library's own variable, such as `current_user`, may be a proxy for one of our objects.
  if (meanings.length === 0) return !/^[a-z]/.test(receiver.name) || !isCoinedName(receiver.name);
  return meanings.every(({ definition: { value } }) => !value || isWrittenType(value));
}

/** Whether the receiver is a library's wrapper, such as a smart pointer, around an object of `owner`. */
const wraps = ({ hierarchy }: Evaluator, receiver: Value, owner: Definition): boolean =>
  receiver.is === "foreign" &&
  receiver.args.some((argument) =>
    argument().some((each) => each.is === "instance" && hierarchy.derivesFrom(each.type, owner)),
  );

/** Whether the receiver may be a member that comes from a library's base class, as `model` does from `Page<Cart>`. */
function isInheritedFrom({ store, evaluator }: Binder, receiver: Expression, owner: Definition): boolean {
  const bare = receiver.op === "typed" ? receiver.value : receiver;
  if (!store.rules.hasImplicitReceiver || bare.op !== "reference" || bare.of) return false;
  if (evaluator.evaluate(receiver).some((each) => each.is !== "foreign" || each.global !== bare.name || each.isObject))
    return false;
  const type = scopesFrom(bare.scope).find((scope) => scope.owner?.kind === "type")?.owner;
  return !!type && evaluator.hierarchy.ancestorsOf(instanceOfType(type)).some((base) => wraps(evaluator, base, owner));
}

/** Whether a receiver of a known type may have a member of `owner` all the same: it is a base of `owner`, or forwards calls. */
function mayHaveMembersOf({ store, evaluator: { hierarchy } }: Binder, receiver: Value, owner: Definition): boolean {
  if (receiver.is !== "foreign")
    return receiver.is !== "module" && !store.rules.checksArity && !store.rules.hasFixedNames;
  return (
    receiver.isOpaque === true ||
    hierarchy.lineageOf(instanceOfType(owner)).some((each) => hierarchy.isSameValueType(each, receiver))
  );
}

/** A call through `super`, or through the name of a base, runs that base's own method. */
function namesBase({ evaluator }: Binder, receiver: Expression, owner: Definition): boolean {
  if (receiver.op !== "reference") return receiver.op === "super";
  const lineage = evaluator.hierarchy.lineageOf(instanceOfType(owner));
  return lineage.some((base) => base.is === "foreign" && base.name === receiver.name);
}

/** The files that name a type, or the one that has it if it has no name. */
const pathsNear = derived(({ store }: Binder) =>
  derived(({ name, scope }: Definition) => new Set(name ? store.pathsMentioning(name) : [scope.path])),
);

/** What a library returns or holds may be one of our objects, as a query's row or a generated binding's view is. */
export function doubtOfLibraryValue(
  binder: Binder,
  reference: Reference,
  receiver: Expression,
  owner: Definition,
): OpenUse | undefined {
  const { store, evaluator } = binder;
  const { name, relation } = reference;
  if (relation === "references" && binder.isOpaque(reference))
    return { ...UNKNOWN_RECEIVER, isWeak: !isCoinedName(name) };
  const values = evaluator.evaluate(receiver);
  const { dereferencesWrappers, acceptsLookalikes } = store.rules;
  // Where types are structural, a library's `Draft<Cart>` may be made of the members of `Cart`.
  const mayForward = (dereferencesWrappers ?? acceptsLookalikes) && !isStandardMethod(store.rules, name);
  if (mayForward && values.some((each) => wraps(evaluator, each, owner)))
    return { ...UNKNOWN_RECEIVER, isWeak: !dereferencesWrappers && !isCoinedName(name) };
  if (isInheritedFrom(binder, receiver, owner)) return { ...UNKNOWN_RECEIVER, isWeak: !isCoinedName(name) };
  // With no import to say where a type is from, one that is not found may be `owner` itself, as behind an opaque pointer.
  if (
    store.rules.hasPrototypes &&
    owner.name &&
    values.some((each) => each.is === "foreign" && each.name === owner.name)
  )
    return UNKNOWN_RECEIVER;
  const isPossible = (): boolean =>
    !isDeclared(binder, receiver) ||
    (!namesBase(binder, receiver, owner) && values.some((each) => mayHaveMembersOf(binder, each, owner)));
  // A plain name tells only in a file that names its type. A mixin may refine a library's class there.
  const mayBeMixedIn = store.rules.hasMixins === true && !isStandardMethod(store.rules, name);
  const isOwnerNear = (): boolean =>
    (binder.isOpaque(reference) || relation === "references" || mayBeMixedIn) &&
    pathsNear(binder)(owner).has(reference.scope.path);
  return (isCoinedName(name) || isOwnerNear()) && isPossible() ? { ...UNKNOWN_RECEIVER, isWeak: true } : undefined;
}

/** Where a function first writes a name as a variable's is written, and not as the start of a longer expression. */
const firstAsVariable = derived(({ store }: Binder) =>
  derived(({ path, start, end }: Scope) =>
    memoised((name): number => {
      const pattern = String.raw`(?<![\w$.>]|typeof )${escapeRegExp(name)} ?(?:[,)\]}:]|=(?!=)| (?:in|of)\b)`;
      const at = store.textOf(path).slice(start, end).search(new RegExp(pattern));
      return at === -1 ? Infinity : start + at;
    }),
  ),
);

/** A name that nothing binds passes for a library's. It may be a variable that is only assigned, or declared in a form that is not read. */
export function doubtOfUndeclared(binder: Binder, receiver: Expression): OpenUse | undefined {
  if (receiver.op !== "reference" || receiver.of || !/^_?\p{Ll}/u.test(receiver.name)) return undefined;
  const scopes = scopesFrom(receiver.scope);
  const around = scopes.findLast(({ owner }) => owner?.kind === "function") ?? scopes.at(-1)!;
  const isUnbound =
    !scopes.some(({ bindings }) => bindings?.has(receiver.name)) &&
    !binder.evaluator.lookup.meaningsOf(receiver).some(isOurs);
  return isUnbound && firstAsVariable(binder)(around)(receiver.name) < receiver.at ? UNKNOWN_RECEIVER : undefined;
}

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
  const isLoose = meant.length > 0 && (binder.isOpaque(call) || isLooseElement(binder, of));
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
  if (of && owner.name && !binder.store.rules.checksArity && mayAlsoHold(binder, of, owner)) return UNKNOWN_RECEIVER;
  if (relation !== "calls") return doubtOfContract(binder, meant, member, owner);
  if (binding.by === "nothing" && mayReachBelow(binder, reference, member, owner)) return UNKNOWN_RECEIVER;
  if (meant.some((each) => onlyRestates(binder, each, member, owner))) return UNKNOWN_RECEIVER;
  return doubtOfInferred(binder, reference, meant, member, owner) ?? doubtOfContract(binder, meant, member, owner);
}
