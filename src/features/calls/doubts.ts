// A failure to resolve a use is no evidence that it is another symbol. These are the failures that leave it open.
import { typePartOf } from "../../model/expressions.js";
import type { Definition, Expression, Reference, Scope } from "../../model/model.js";
import { isImportEndingAs, isUndeclaredImport, isUnresolvedImport } from "../../resolve/aliases.js";
import type { Binder, Binding } from "../../resolve/binder.js";
import type { Evaluator } from "../../resolve/evaluator.js";
import { isStandardMethod } from "../../resolve/family.js";
import { isPartlyUnknown } from "../../resolve/guesses.js";
import { instanceOfType } from "../../resolve/hierarchy.js";
import { stemOf } from "../../resolve/importers.js";
import { containingTypeOf, isInSpace, isNamed, type Value } from "../../resolve/values.js";
import { isCoinedName } from "../../syntax/names.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { Doubt } from "../accounting/accounting.js";
import { hasDeclaredHeirs, hasOtherMembers, mayAlsoHold, mayComeNext } from "./lookalikes.js";

export interface OpenUse {
  readonly reason: Doubt;
  /** It is usually a coincidence, so beside a known use only its file is named. */
  readonly isWeak?: boolean;
}

function scopesAround({ scope }: Reference): Scope[] {
  const scopes = [scope];
  for (const { parent } of scopes) if (parent) scopes.push(parent);
  return scopes;
}

/** What a file with no exports defines is global. */
const isInScript = ({ store }: Binder, { scope }: Definition): boolean =>
  store.summaryOf(scope.path)?.exports.every((each) => !each.scope.bindings) === true;

/** A name that nothing binds may be a global, an automatic import, or come with a wildcard that leads nowhere. */
function doubtOfUnbound(binder: Binder, reference: Reference, target: Definition): OpenUse | undefined {
  const scopes = scopesAround(reference);
  if (scopes.some(({ bindings }) => bindings?.has(reference.name))) return undefined;
  if (scopes.some(({ wildcards }) => wildcards?.some((source) => isUnresolvedImport(binder, source))))
    return { reason: "unresolved-import" };
  return { reason: "unbound-name", isWeak: !isInScript(binder, target) && !isCoinedName(reference.name) };
}

export function isGlobalObject({ store }: Binder, object: Expression | undefined): boolean {
  const written = object?.op === "typed" ? object.value : object;
  return written?.op === "reference" && !written.of && store.rules.globalObjects?.has(written.name) === true;
}

/** A bare name may be of an object that is not known: a library's, a closure's receiver, or the enum of a `case` label. */
function doubtOfBareMember(binder: Binder, reference: Reference, target: Definition): OpenUse | undefined {
  const { hasExtensions, hasImplicitReceiver } = binder.store.rules;
  const subject = containingTypeOf(target)?.attachedTo;
  if (reference.scope === target.scope) return { reason: "unbound-name" };
  if (isGlobalObject(binder, subject)) return doubtOfUnbound(binder, reference, target);
  if (!hasImplicitReceiver) return undefined;
  if (target.kind === "variable" || (hasExtensions && containingTypeOf(target)?.name === ""))
    return doubtOfUnbound(binder, reference, target);
  const isInClosure = scopesAround(reference).some(({ owner }) => owner?.takesReceiver);
  return isInClosure && isCoinedName(target.name) ? { reason: "unknown-receiver", isWeak: true } : undefined;
}

/** A library's function may load the target's module by its name, or by one that is built at run time. */
function doubtOfLoaded(binder: Binder, reference: Reference, target: Definition): OpenUse | undefined {
  const text = binder.store.textOf(reference.scope.path);
  const module = escapeRegExp(stemOf(target.scope.path));
  const loader = String.raw`(?:import_module|__import__|importActual|requireActual)\(["'][\w./]*\b|\w\(["']\.\.?/(?:[\w./]*/)?`;
  if (new RegExp(String.raw`(?:${loader})${module}(?:\.\w+)?["']`).test(text)) return { reason: "unresolved-import" };
  const isBuilt = /\b(?:import_module|__import__)\((?!["'][\w.]*["'][,)])/.test(text);
  return isBuilt ? { reason: "unresolved-import", isWeak: true } : undefined;
}

/** Whether the receiver is a module, a type, or a variable whose type is written. */
function isDeclared({ evaluator }: Binder, receiver: Expression): boolean {
  if (receiver.op !== "reference" || receiver.of) return receiver.op === "super" || receiver.op === "module";
  return evaluator.lookup
    .meaningsOf(receiver)
    .filter(isNamed)
    .every(({ definition: { value } }) => !value || ["instance", "builtin"].includes(typePartOf(value).op));
}

/** Whether the receiver is a library's wrapper, such as a smart pointer, around an object of `owner`. */
const wraps = ({ hierarchy }: Evaluator, receiver: Value, owner: Definition): boolean =>
  receiver.is === "foreign" &&
  receiver.args.some((argument) =>
    argument().some((each) => each.is === "instance" && hierarchy.derivesFrom(each.type, owner)),
  );

/** Whether a receiver of a known type may have a member of `owner` all the same: it is a base of `owner`, or forwards calls. */
function mayHaveMembersOf({ store, evaluator: { hierarchy } }: Binder, receiver: Value, owner: Definition): boolean {
  if (receiver.is !== "foreign")
    return receiver.is !== "module" && !store.rules.checksArity && !store.rules.hasFixedNames;
  return (
    receiver.isOpaque === true ||
    hierarchy.lineageOf(instanceOfType(owner)).some((each) => hierarchy.isSameValueType(each, receiver))
  );
}

/** What a library returns or holds may be one of our objects, as a query's row or a generated binding's view is. */
function doubtOfLibraryValue(
  binder: Binder,
  reference: Reference,
  receiver: Expression,
  owner: Definition,
): OpenUse | undefined {
  const { store, evaluator } = binder;
  const { name, relation } = reference;
  if (relation === "references" && binder.isOpaque(reference))
    return { reason: "unknown-receiver", isWeak: !isCoinedName(name) };
  const values = evaluator.evaluate(receiver);
  if (
    store.rules.dereferencesWrappers &&
    !isStandardMethod(store.rules, name) &&
    values.some((each) => wraps(evaluator, each, owner))
  )
    return { reason: "unknown-receiver" };
  const isPossible = (): boolean =>
    !isDeclared(binder, receiver) ||
    (receiver.op !== "super" && values.some((each) => mayHaveMembersOf(binder, each, owner)));
  return isCoinedName(name) && isPossible() ? { reason: "unknown-receiver", isWeak: true } : undefined;
}

/** A struct with no name, or a local one, may fit an interface with the help of a type that it embeds. */
function mayFitAsPart({ store, evaluator }: Binder, method: Definition, required: Definition): boolean {
  const owner = store.rules.hasStructuralInterfaces && required.isAbstract ? containingTypeOf(method) : undefined;
  const types = owner && !method.isAbstract ? evaluator.hierarchy.typesOf(owner) : [];
  return types.some((type) => store.modules.filesEmbedding?.(type).length);
}

/** The types that are known of a receiver may not be all that it can have. */
function doubtOfReceiver(
  binder: Binder,
  { of, relation }: Reference,
  binding: Binding,
  member: Definition,
): OpenUse | undefined {
  const [owner, reason] = [containingTypeOf(member), "unknown-receiver"] as const;
  const mayHoldAnything = of && owner && relation === "calls" && !binder.store.rules.checksArity;
  if (mayHoldAnything && (isPartlyUnknown(of, binder.evaluator) || (owner.name && mayAlsoHold(binder, of, owner))))
    return { reason };
  if (mayHoldAnything && binding.by === "nothing" && mayComeNext(binder, of, member)) return { reason };
  const meant = binding.by === "types" ? binding.meanings.map(({ definition }) => definition) : [];
  if (meant.some((each) => mayFitAsPart(binder, member, each))) return { reason, isWeak: true };
  const required =
    owner && binder.store.rules.acceptsLookalikes
      ? meant.find((each) => hasOtherMembers(binder, owner, each))
      : undefined;
  // Where some types declare an interface, the others seldom stand for it.
  return required && { reason, isWeak: member.kind !== "function" || hasDeclaredHeirs(binder, required) };
}

/** Why a use that is not bound to `target` may be of it all the same. It is undefined where there is evidence against. */
export function doubtOf(
  binder: Binder,
  reference: Reference,
  binding: Binding,
  target: Definition,
): OpenUse | undefined {
  const owner = containingTypeOf(target);
  const isMember = owner !== undefined;
  if (target.scope.owner?.kind === "function" || !isInSpace(target, reference.space)) return undefined;
  if ((reference.of || !isMember) && isUnresolvedImport(binder, reference)) return { reason: "unresolved-import" };
  if (!isMember && isImportEndingAs(binder, reference, target.scope.path)) return { reason: "unresolved-import" };
  if (!isMember && isUndeclaredImport(binder, reference))
    return { reason: "unresolved-import", isWeak: !isCoinedName(target.name) };
  const doubt = isMember && doubtOfReceiver(binder, reference, binding, target);
  if (doubt) return doubt;
  if (binding.by !== "nothing") return undefined;
  if (!reference.of)
    return isMember ? doubtOfBareMember(binder, reference, target) : doubtOfUnbound(binder, reference, target);
  if (
    isGlobalObject(binder, reference.of) &&
    (isMember ? isGlobalObject(binder, owner.attachedTo) : isInScript(binder, target))
  )
    return { reason: "unbound-name" };
  if (binding.isForeign && isMember) return doubtOfLibraryValue(binder, reference, reference.of, owner);
  const loaded = binding.isForeign && binder.isOpaque(reference) && doubtOfLoaded(binder, reference, target);
  if (loaded) return loaded;
  // A name that is not found in one of our namespaces is taken for a library's, which is no evidence.
  const isNamespace = (value: Value): boolean => value.is === "module" && Boolean(value.module.namespace);
  if (binding.isForeign)
    return binder.evaluator.evaluate(reference.of).some(isNamespace)
      ? { reason: "unbound-name", isWeak: true }
      : undefined;
  // A module can be passed around as an object, and reading a member may run a getter or hand on a method.
  const isLikely = target.isGetter || isCoinedName(target.name);
  const { hasFixedNames, defaultExport } = binder.store.rules;
  // A module that exports one object has that object's methods.
  const mayBeExported =
    defaultExport !== undefined && binder.evaluator.evaluate(reference.of).some(({ is }) => is === "module");
  const isPossible = isMember ? reference.relation === "references" || mayBeExported : !hasFixedNames;
  return isPossible ? { reason: "unknown-receiver", isWeak: !isLikely } : undefined;
}
