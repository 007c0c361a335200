// A receiver that passes for a library's value may be one of the repository's objects all the same.
import { present } from "../../collections.js";
import { derived } from "../../memoise.js";
import { isWrittenType } from "../../model/expressions.js";
import { scopesFrom } from "../../model/indexes.js";
import type { Call, Definition, Expression, Reference, Scope } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import { isStandardMethod } from "../../resolve/family.js";
import { instanceOfType } from "../../resolve/hierarchy.js";
import { Provenance } from "../../resolve/provenance.js";
import { containingTypeOf, definitionBehind, isNamed, isOurs, type Foreign, type Value } from "../../resolve/values.js";
import { isCoinedName, snakeCase } from "../../syntax/names.js";
import type { OpenUse } from "./doubts.js";
import { isOnOwnObject, typeAround } from "./mixtures.js";

export const UNKNOWN_RECEIVER: OpenUse = { reason: "unknown-receiver" };

/** Whether the receiver is a module, a type, or a variable whose type is written. */
function isDeclared({ evaluator }: Binder, receiver: Expression): boolean {
  if (receiver.op !== "reference" || receiver.of) return receiver.op === "super" || receiver.op === "module";
  const meanings = evaluator.lookup.meaningsOf(receiver).filter(isNamed);
  // A library's own variable, such as `current_user`, may be a proxy for one of our objects.
  if (meanings.length === 0) return !/^[a-z]/.test(receiver.name) || !isCoinedName(receiver.name);
  return meanings.every(({ definition: { value } }) => !value || isWrittenType(value));
}

const isObjectOf = ({ hierarchy }: Evaluator, value: Value, type: Definition): boolean =>
  value.is === "instance" && hierarchy.derivesFrom(value.type, type);

/** Whether the receiver is a library's wrapper, such as a smart pointer, around an object of `owner`. */
const wraps = (evaluator: Evaluator, receiver: Value, owner: Definition): boolean =>
  receiver.is === "foreign" &&
  receiver.args.some((argument) => argument().some((each) => isObjectOf(evaluator, each, owner)));

/** Whether the receiver may be a member that comes from a library's base class, as `model` does from `Page<Cart>`. */
function isInheritedFrom({ store, evaluator }: Binder, receiver: Expression, owner: Definition): boolean {
  const bare = receiver.op === "typed" ? receiver.value : receiver;
  if (!store.rules.hasImplicitReceiver || bare.op !== "reference" || bare.of) return false;
  if (evaluator.evaluate(receiver).some((each) => each.is !== "foreign" || each.global !== bare.name || each.isObject))
    return false;
  const type = typeAround(bare);
  return !!type && evaluator.hierarchy.ancestorsOf(instanceOfType(type)).some((base) => wraps(evaluator, base, owner));
}

/** Whether a library's type is a base of `owner`, or of a class that takes its methods from `owner`. */
function isBaseOf({ evaluator: { hierarchy }, subtypes }: Binder, type: Foreign, owner: Definition): boolean {
  const lineage = [owner, ...(owner.modifiers?.includes("trait") ? subtypes.allOf(owner) : [])].flatMap((each) =>
    hierarchy.lineageOf(instanceOfType(each)),
  );
  return lineage.some((each) => hierarchy.isSameValueType(each, type));
}

/** Whether a receiver of a known type may have a member of `owner` all the same: it is a base of `owner`, or forwards calls. */
function mayHaveMembersOf(binder: Binder, receiver: Value, owner: Definition): boolean {
  const { checksArity, hasFixedNames } = binder.store.rules;
  if (receiver.is !== "foreign") return receiver.is !== "module" && !checksArity && !hasFixedNames;
  return receiver.isOpaque === true || receiver.isBound === true || isBaseOf(binder, receiver, owner);
}

/** A call through `super`, or through the name of a base, runs that base's own method. */
function namesBase({ evaluator }: Binder, receiver: Expression, owner: Definition): boolean {
  if (receiver.op !== "reference") return receiver.op === "super";
  const lineage = evaluator.hierarchy.lineageOf(instanceOfType(owner));
  return lineage.some((base) => base.is === "foreign" && base.name === receiver.name);
}

/** A block of members that is written apart from its type goes by that type's name. */
const nameOfType = ({ evaluator }: Binder, type: Definition): string =>
  type.name || (evaluator.hierarchy.typesOf(type)[0]?.name ?? "");

/** The files that name a type, or the one that has it if it has no name. */
const pathsNear = derived((binder: Binder) =>
  derived((type: Definition) => {
    const name = nameOfType(binder, type);
    return new Set(name ? binder.store.pathsMentioning(name) : [type.scope.path]);
  }),
);

/** A read on what a library returned. A plain name tells more if it runs code, in a file that names its type. */
function doubtOfRead(binder: Binder, read: Reference, member: Definition, owner: Definition): OpenUse | undefined {
  if (!binder.isOpaque(read)) return undefined;
  const isLikely =
    isCoinedName(read.name) || (member.isGetter && !member.isImplicit && pathsNear(binder)(owner).has(read.scope.path));
  return { ...UNKNOWN_RECEIVER, isWeak: !isLikely };
}

/** A type that no import accounts for may be its namesake here: behind an opaque pointer, or in a comment that no compiler checks. */
function mayBeUnimported({ store: { rules } }: Binder, type: Value, owner: Definition): boolean {
  if (type.is !== "foreign" || owner.name === "" || type.name !== owner.name) return false;
  return rules.hasPrototypes ?? (!rules.hasWrittenTypes && type.global === owner.name);
}

/** What a library returns or holds may be one of our objects, as a query's row or a generated binding's view is. */
function doubtOfLibraryType(
  binder: Binder,
  reference: Reference,
  receiver: Expression,
  owner: Definition,
): OpenUse | undefined {
  const { store, evaluator } = binder;
  const { name, relation } = reference;
  const values = evaluator.evaluate(receiver);
  const { dereferencesWrappers, acceptsLookalikes, isUntyped = false } = store.rules;
  const isStandard = isStandardMethod(store.rules, name);
  // Where types are structural, a library's `Draft<Cart>` may be made of the members of `Cart`.
  const mayForward = (dereferencesWrappers ?? acceptsLookalikes) && !isStandard;
  // A store of `Feature` may stand for `Feature.State`.
  const held = present([owner, dereferencesWrappers && containingTypeOf(owner)]);
  if (mayForward && values.some((each) => held.some((type) => wraps(evaluator, each, type))))
    return { ...UNKNOWN_RECEIVER, isWeak: dereferencesWrappers !== "often" && !isCoinedName(name) };
  if (isInheritedFrom(binder, receiver, owner)) return { ...UNKNOWN_RECEIVER, isWeak: !isCoinedName(name) };
  if (values.some((each) => mayBeUnimported(binder, each, owner))) return UNKNOWN_RECEIVER;
  const isPossible = (): boolean =>
    !isDeclared(binder, receiver) ||
    (isUntyped && owner.name === "") ||
    (!namesBase(binder, receiver, owner) && values.some((each) => mayHaveMembersOf(binder, each, owner)));
  // A plain name tells only in a file that names its type. A mixin may refine a library's class there.
  const mayBeMixedIn = store.rules.hasMixins === true && !isStandard;
  // A form's generated class holds the application's own widgets.
  const mayBeGenerated =
    store.rules.hasImplicitReceiver === true &&
    receiver.op === "reference" &&
    !!receiver.of &&
    !isStandard &&
    !evaluator.lookup.meaningsOf(receiver).some(isOurs);
  const isOwnerNear = (): boolean =>
    (binder.isOpaque(reference) || relation === "references" || mayBeMixedIn || mayBeGenerated) &&
    pathsNear(binder)(owner).has(reference.scope.path);
  const isOnBase = (): boolean =>
    relation === "calls" &&
    !isStandard &&
    values.some(
      (each) => each.is === "foreign" && each.isObject && (each.isBound === true || isBaseOf(binder, each, owner)),
    );
  // With no types, an object is passed through libraries and called by a standard name in files that never name its class.
  const mayBeAnywhere = (): boolean => isUntyped && !isOnOwnObject(reference) && binder.isOpaque(reference);
  return (isCoinedName(name) || mayBeAnywhere() || isOwnerNear() || isOnBase()) && isPossible()
    ? { ...UNKNOWN_RECEIVER, isWeak: true }
    : undefined;
}

/** A name that is written as a variable's is where it is declared, and not as the start of a longer expression. */
const AS_VARIABLE = /(?<![\w$.>]|typeof )[_a-z]\w*(?= ?(?:[,)\]}:]|=(?!=))| (?:in|of)\b)/g;

/** Where a function first writes each such name. */
const variablesIn = derived(({ store }: Binder) =>
  derived(({ path, start, end }: Scope) => {
    const found = Array.from(store.modelTextOf(path).slice(start, end).matchAll(AS_VARIABLE));
    return new Map(found.reverse().map(({ 0: name, index }) => [name, start + index]));
  }),
);

/** A name that nothing binds passes for a library's. It may be a variable that is only assigned, or declared in a form that is not read. */
function doubtOfUndeclared(binder: Binder, receiver: Expression): OpenUse | undefined {
  if (receiver.op !== "reference" || receiver.of || !/^_?\p{Ll}/u.test(receiver.name)) return undefined;
  const scopes = scopesFrom(receiver.scope);
  const around = scopes.findLast(({ owner }) => owner?.kind === "function") ?? scopes.at(-1)!;
  const isUnbound =
    !scopes.some(({ bindings }) => bindings?.has(receiver.name)) &&
    !binder.evaluator.lookup.meaningsOf(receiver).some(isOurs);
  return isUnbound && (variablesIn(binder)(around).get(receiver.name) ?? Infinity) < receiver.at
    ? UNKNOWN_RECEIVER
    : undefined;
}

/** The name that the repository does not define, and that a value is read from, directly or through a few variables. */
function sourceOf(binder: Binder, value: Expression | undefined, steps = 3): Reference | undefined {
  if (value?.op === "typed") return value.type.op === "either" ? sourceOf(binder, value.value, steps) : undefined;
  if (value?.op !== "reference") return undefined;
  const [meaning] = binder.evaluator.lookup.meaningsOf(value).filter(isOurs);
  if (!meaning) return value;
  const isVariable = isNamed(meaning) && meaning.definition.kind === "variable";
  return isVariable && steps > 0 ? sourceOf(binder, meaning.definition.value, steps - 1) : undefined;
}

/** How the first name of a chain is bound. `os.path` starts at a module, and `request.user` at an object. */
function bindingAtStart({ of, name, scope }: Reference): Definition | undefined {
  if (of?.op === "reference") return bindingAtStart(of);
  return of
    ? undefined
    : scopesFrom(scope)
        .find(({ bindings }) => bindings?.has(name))
        ?.bindings?.get(name)?.[0];
}

/**
 * A framework hands the application its own objects as properties, such as `request.user` and `this.props.cart`. Where a compiler
 * checks the call, the property is at best generated, and only its name is a sign.
 */
function doubtOfProperty(binder: Binder, { name, of }: Reference, owner: Definition): OpenUse | undefined {
  const { rules } = binder.store;
  const source = sourceOf(binder, of);
  if (!source) return undefined;
  const start = bindingAtStart(source);
  const isStandard = isStandardMethod(rules, name);
  const typeName = snakeCase(nameOfType(binder, owner));
  const isNamedAfter = typeName !== "" && `_${snakeCase(source.name)}_`.includes(`_${typeName}_`);
  const isType = !source.of && !/^_?\p{Ll}/u.test(source.name);
  if (start?.value?.op === "module" || (isType && (start !== undefined || rules.hasWrittenTypes))) return undefined;
  if (isNamedAfter) return { ...UNKNOWN_RECEIVER, isWeak: isStandard || isType };
  if (rules.hasWrittenTypes || isStandard || isType || (!source.of && !isCoinedName(source.name))) return undefined;
  return { ...UNKNOWN_RECEIVER, isWeak: !isCoinedName(name) };
}

/** A method that is put on a library's type, as on `Array.prototype`, may be called on any of its values. */
function doubtOfPatch({ store, evaluator }: Binder, { name }: Reference, owner: Definition): OpenUse | undefined {
  if (!owner.attachedTo || store.rules.hasExtensions || owner.attachedTo.op !== "instance") return undefined;
  const subjects = evaluator.hierarchy.subjectsOf(owner);
  const isPatch = subjects.length > 0 && !subjects.some(isOurs);
  return isPatch ? { ...UNKNOWN_RECEIVER, isWeak: isStandardMethod(store.rules, name) } : undefined;
}

/** `declare module` adds members to a library's interface of the same name. */
function doubtOfAugmented({ store, evaluator }: Binder, receiver: Expression, owner: Definition): OpenUse | undefined {
  if (!owner.isAbstract || owner.scope.owner?.kind !== "namespace") return undefined;
  const hasItsName = evaluator
    .evaluate(receiver)
    .flatMap((each) => (each.is === "foreign" ? (owner.scope.bindings?.get(each.name) ?? []) : []))
    .some((type) => evaluator.hierarchy.derivesFrom(type, owner));
  return hasItsName && /\bdeclare (?:module|global)\b/.test(store.textOf(owner.scope.path))
    ? UNKNOWN_RECEIVER
    : undefined;
}

/** A library's base may pass on what its subclass lacks to the object that this is named after, as `CartResource` is. */
function doubtOfDecorator({ store, evaluator }: Binder, receiver: Expression, owner: Definition): OpenUse | undefined {
  if (store.rules.fallbackMember === undefined || owner.name === "") return undefined;
  const isNamedAfter = (each: Value): boolean => definitionBehind(each)?.name.startsWith(owner.name) === true;
  return evaluator.evaluate(receiver).some(isNamedAfter) ? { ...UNKNOWN_RECEIVER, isWeak: true } : undefined;
}

/** The call that gives a value, directly or through a few variables. */
function callBehind(binder: Binder, value: Expression | undefined, steps = 4): Call | undefined {
  if (!value || steps === 0) return undefined;
  const source = value.op === "typed" ? value.value : value.op === "element" ? value.of : value;
  if (source.op === "call") return source;
  const [meaning] = source.op === "reference" ? binder.evaluator.lookup.meaningsOf(source).filter(isNamed) : [];
  return callBehind(binder, source === value ? meaning?.definition.value : source, steps - 1);
}

/** Where a library seldom returns our objects, a generic function may still hand back the one that it is given. */
function doubtOfHandedBack(binder: Binder, { name, of }: Reference, owner: Definition): OpenUse | undefined {
  const { store, evaluator } = binder;
  if (!store.rules.hasClosedLibraries || isStandardMethod(store.rules, name)) return undefined;
  const isOwn = (value: Value): boolean => isObjectOf(evaluator, value, owner);
  const isGiven = callBehind(binder, of)?.args.some((argument) => evaluator.evaluate(argument).some(isOwn));
  return isGiven ? { ...UNKNOWN_RECEIVER, isWeak: true } : undefined;
}

/** Which of a library's type arguments and arguments it hands back is told only by usual names, so it may be another. */
export function mayBeMixedUp(binder: Binder, use: Reference, member: Definition, owner: Definition): boolean {
  if (!use.of || use.of.op === "receiver" || !pathsNear(binder)(owner).has(use.scope.path)) return false;
  const { evaluator } = binder;
  // On an object of that very type, the use was bound to an overload or an override.
  const isOnOwner = (each: Value): boolean => {
    const type = definitionBehind(each);
    return !!type && evaluator.hierarchy.derivesFrom(type, owner);
  };
  if (evaluator.evaluate(use.of).some(isOnOwner)) return false;
  return new Provenance(evaluator, true).meaningsOf(use).some(({ definition }) => definition === member);
}

/** A standard name binds to no object that a library was given, since the library's own types have it too. */
function doubtOfStandard(binder: Binder, use: Reference, member: Definition): OpenUse | undefined {
  if (!isStandardMethod(binder.store.rules, use.name) || !binder.isOpaque(use)) return undefined;
  const isGiven = new Provenance(binder.evaluator).meaningsOf(use).some(({ definition }) => definition === member);
  return isGiven ? { ...UNKNOWN_RECEIVER, isWeak: true } : undefined;
}

/** The strongest reason why a use on a library's value may be of a member of `owner`. */
export function doubtOfLibraryValue(
  binder: Binder,
  use: Reference,
  receiver: Expression,
  member: Definition,
  owner: Definition,
): OpenUse | undefined {
  const ofCalls = (): (OpenUse | undefined)[] => [
    doubtOfUndeclared(binder, receiver),
    doubtOfPatch(binder, use, owner),
    doubtOfHandedBack(binder, use, owner),
    doubtOfDecorator(binder, receiver, owner),
    doubtOfStandard(binder, use, member),
  ];
  const doubts = [
    use.relation === "references" ? doubtOfRead(binder, use, member, owner) : undefined,
    doubtOfAugmented(binder, receiver, owner),
    doubtOfLibraryType(binder, use, receiver, owner),
    doubtOfProperty(binder, use, owner),
    ...(use.relation === "calls" ? ofCalls() : []),
  ];
  return doubts.find((each) => each && !each.isWeak) ?? doubts.find(Boolean);
}
