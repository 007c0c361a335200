// A failure to resolve a use is no evidence that it is another symbol. These are the failures that leave it open.
import { derived, memoised } from "../../memoise.js";
import { mentionIn, nameOf, UNKNOWN } from "../../model/expressions.js";
import { scopesFrom } from "../../model/indexes.js";
import type { Definition, Expression, Reference, Scope } from "../../model/model.js";
import { isImportEndingAs, isImportOfAmbient, isUndeclaredImport, isUnresolvedImport } from "../../resolve/aliases.js";
import { meantBy, type Binder, type Binding } from "../../resolve/binder.js";
import { stemOf } from "../../resolve/importers.js";
import { captures } from "../../resolve/scans.js";
import { containingTypeOf, isInSpace, isNamed, type Value } from "../../resolve/values.js";
import { isCoinedName } from "../../syntax/names.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { Doubt } from "../accounting/accounting.js";
import { doubtOfHeld } from "./held-functions.js";
import { doubtOfLibraryValue, mayBeMixedUp, UNKNOWN_RECEIVER } from "./library-values.js";
import { placeOf } from "./places.js";
import { doubtOfReceiver } from "./receiver-doubts.js";
import { doubtOfScan } from "./scan-doubts.js";

export interface OpenUse {
  readonly reason: Doubt;
  /** It is usually a coincidence, so beside a known use only its file is named. */
  readonly isWeak?: boolean;
}

const onUnknownReceiver = ({ isGetter, name }: Definition): OpenUse => ({
  reason: "unknown-receiver",
  isWeak: !isGetter && !isCoinedName(name),
});

/** What a file with no exports defines is global. */
const isInScript = ({ store }: Binder, { scope }: Definition): boolean =>
  store.summaryOf(scope.path)?.exports.every((each) => !each.scope.bindings) === true;

/** A name that nothing binds may be a global, an automatic import, or come with a wildcard that leads nowhere. */
function doubtOfUnbound(binder: Binder, reference: Reference, target: Definition): OpenUse | undefined {
  const scopes = scopesFrom(reference.scope);
  if (scopes.some(({ bindings }) => bindings?.has(reference.name))) return undefined;
  if (scopes.some(({ wildcards }) => wildcards?.some((source) => isUnresolvedImport(binder, source))))
    return { reason: "unresolved-import" };
  return { reason: "unbound-name", isWeak: !isInScript(binder, target) && !isCoinedName(reference.name) };
}

export function isGlobalObject({ store }: Binder, object: Expression | undefined): boolean {
  const written = object?.op === "typed" ? object.value : object;
  return written?.op === "reference" && !written.of && store.rules.globalObjects?.has(written.name) === true;
}

const OPEN_MACRO = /\b[A-Z][A-Z\d_]+ ?\((?:[^();]|\([^();]*\))*$/;

/** A C macro may put its argument after a dot or a class's name, as `EXPECT_CALL(cart, total())` does. */
const isMacroArgument = ({ store }: Binder, { at, scope }: Reference): boolean =>
  store.rules.hasPrototypes === true && OPEN_MACRO.test(store.modelTextOf(scope.path).slice(Math.max(0, at - 200), at));

/** A bare name may be of an object that is not known: a library's, a closure's receiver, or the enum of a `case` label. */
function doubtOfBareMember(binder: Binder, reference: Reference, target: Definition): OpenUse | undefined {
  const { hasExtensions, hasImplicitReceiver } = binder.store.rules;
  const subject = containingTypeOf(target)?.attachedTo;
  if (reference.scope === target.scope) return { reason: "unbound-name" };
  if (isGlobalObject(binder, subject)) return doubtOfUnbound(binder, reference, target);
  if (!hasImplicitReceiver) return undefined;
  if (isMacroArgument(binder, reference)) return { reason: "unbound-name", isWeak: !isCoinedName(target.name) };
  if (target.kind === "variable" || (hasExtensions && containingTypeOf(target)?.name === ""))
    return doubtOfUnbound(binder, reference, target);
  const isInClosure = scopesFrom(reference.scope).some(({ owner }) => owner?.takesReceiver);
  return isInClosure && isCoinedName(target.name) ? { reason: "unknown-receiver", isWeak: true } : undefined;
}

/** Inside `with(found) { … }`, the members of `found` come before the name that was bound further out. */
function hasUnknownReceiver({ evaluator }: Binder, use: Reference): boolean {
  const isUnknown = ({ owner, receiver = UNKNOWN }: Scope): boolean =>
    !!owner?.takesReceiver &&
    receiver.op !== "unknown" &&
    receiver.op !== "parameter" &&
    evaluator.evaluate(receiver).every((each) => each.is === "foreign" && each.isOpaque);
  const isLocal = (each: Value): boolean => isNamed(each) && each.definition.reach !== undefined;
  return scopesFrom(use.scope).some(isUnknown) && !evaluator.lookup.meaningsOf(use).some(isLocal);
}

const LOADED_MODULE = /(?:^|_)(?:mod|module|plugin|backend)$|[a-z](?:Module|Plugin)$/;

/** A library's function may load the target's module by its name, or by one that is built at run time. */
function doubtOfLoaded(binder: Binder, reference: Reference, target: Definition): OpenUse | undefined {
  const text = binder.store.textOf(reference.scope.path);
  const module = escapeRegExp(stemOf(target.scope.path));
  const loader = String.raw`(?:import_module|__import__)\(["'][\w./]*\b|\w\(["']\.\.?/(?:[\w./]*/)?`;
  if (new RegExp(String.raw`(?:${loader})${module}(?:\.\w+)?["']`).test(text)) return { reason: "unresolved-import" };
  const isBuilt =
    /\b(?:import_module|__import__)\((?!["'][\w.]*["'][,)])|\bimport\.meta\.glob\b|\brequire\.context\(/.test(text);
  return isBuilt || LOADED_MODULE.test(nameOf(reference.of))
    ? { reason: "unresolved-import", isWeak: true }
    : undefined;
}

/** Whether a use leads only to the prototype of a method that `member` may define outside its class. */
const lacksItsBody = (meant: Definition, member: Definition, { attachedTo }: Definition): boolean =>
  meant.isPrototype === true &&
  meant.parameters?.length === member.parameters?.length &&
  attachedTo !== undefined &&
  mentionIn(attachedTo)?.name === containingTypeOf(meant)?.name;

/** Java seeks a `case` label in the enum that is switched on, whatever else has its name in scope. */
function isLabelFor({ store }: Binder, { of, at, scope: { path } }: Reference, constant: Definition): boolean {
  if (of || !path.endsWith(".java") || !store.modelTextOf(path).endsWith("case ", at)) return false;
  return placeOf(store, constant)?.symbol.kind === "enum-member";
}

/** A member that is sought on an object, a module or nothing, and is not bound to `member`. */
function doubtOfMember(
  binder: Binder,
  reference: Reference,
  binding: Binding,
  member: Definition,
  owner: Definition,
): OpenUse | undefined {
  const { of, relation } = reference;
  if (of && isUnresolvedImport(binder, reference)) return { reason: "unresolved-import" };
  if (meantBy(binding).some((each) => lacksItsBody(each, member, owner))) return { reason: "unresolved-import" };
  if (binding.by === "types" && isLabelFor(binder, reference, member)) return { reason: "unbound-name" };
  // Only methods are candidates by name, and a field may hold a function too.
  if (binding.by === "name" && of && member.kind === "variable") return UNKNOWN_RECEIVER;
  const doubt = doubtOfReceiver(binder, reference, binding, member, owner);
  if (doubt) return doubt;
  if (binding.by !== "nothing") {
    const isOpen = of ? mayBeMixedUp(binder, reference, member, owner) : hasUnknownReceiver(binder, reference);
    return isOpen ? { ...UNKNOWN_RECEIVER, isWeak: true } : undefined;
  }
  if (!of) return doubtOfBareMember(binder, reference, member);
  if (isGlobalObject(binder, of) && isGlobalObject(binder, owner.attachedTo)) return { reason: "unbound-name" };
  // A type whose name starts in lower case reads as a variable or a package.
  const isOwnerByName = of.op === "reference" && of.name === owner.name && /^\p{Ll}/u.test(of.name);
  if (isOwnerByName && !binder.evaluator.lookup.meaningsOf(of).some(isNamed)) return { reason: "unbound-name" };
  if (binding.isForeign) return doubtOfLibraryValue(binder, reference, of, member, owner);
  // Reading a member may run a getter or hand on a method, and a module that exports one object has that object's methods.
  const mayBeExported =
    binder.store.rules.defaultExport !== undefined && binder.evaluator.evaluate(of).some(({ is }) => is === "module");
  return relation === "references" || mayBeExported ? onUnknownReceiver(member) : undefined;
}

/** How many parameters come before the first default, in the prototypes of a name. */
const requiredCountOf = derived(({ store }: Binder) =>
  memoised((name): number => {
    const head = new RegExp(String.raw`\b${escapeRegExp(name)}\s*\(([^()=]{1,400})=(?!=)`, "g");
    const heads = store.pathsMentioning(name).flatMap((path) => captures(store.textOf(path), head));
    return heads.reduce((least, written) => Math.min(least, written.split(",").length - 1), Infinity);
  }),
);

/** A function's defaults stand in its prototype, which the model lacks, so a shorter call may seem to fit another overload. */
function mayUseDefaults(binder: Binder, call: Reference, target: Definition): boolean {
  const { name, arity = Infinity } = call;
  if (!binder.store.rules.hasPrototypes || arity >= (target.parameters?.length ?? 0)) return false;
  return arity >= requiredCountOf(binder)(name) && binder.evaluator.lookup.overloads.takesFirst(target, call) !== false;
}

/** The same for a `target` that is no member. */
function doubtOfName(binder: Binder, reference: Reference, binding: Binding, target: Definition): OpenUse | undefined {
  const { of } = reference;
  if (
    isUnresolvedImport(binder, reference) ||
    isImportEndingAs(binder, reference, target.scope.path) ||
    isImportOfAmbient(reference, target)
  )
    return { reason: "unresolved-import" };
  if (isUndeclaredImport(binder, reference)) return { reason: "unresolved-import", isWeak: !isCoinedName(target.name) };
  if (mayUseDefaults(binder, reference, target)) return { reason: "arguments-differ" };
  const loaded = binding.by !== "types" && binder.isOpaque(reference) && doubtOfLoaded(binder, reference, target);
  if (loaded) return loaded;
  if (binding.by !== "nothing") return doubtOfHeld(binder, reference, binding, target);
  if (!of) return doubtOfUnbound(binder, reference, target);
  const isPublished = (): boolean =>
    reference.relation === "calls" && !!binder.store.modules.declaresGlobal?.(target.name);
  if (isGlobalObject(binder, of) && (isInScript(binder, target) || isPublished())) return { reason: "unbound-name" };
  const held = doubtOfHeld(binder, reference, binding, target);
  if (held) return held;
  // A module can be passed around as an object.
  if (!binding.isForeign) return binder.store.rules.hasFixedNames ? undefined : onUnknownReceiver(target);
  // A name that is not found in one of our namespaces is taken for a library's, which is no evidence.
  const isNamespace = (value: Value): boolean => value.is === "module" && Boolean(value.module.namespace);
  return binder.evaluator.evaluate(of).some(isNamespace) ? { reason: "unbound-name", isWeak: true } : undefined;
}

/** A call that finds no function may be of a variable, whose type is a library's and can be called. */
function doubtOfCalled(binder: Binder, call: Reference, binding: Binding, target: Definition): OpenUse | undefined {
  if (binding.by === "types" || call.space !== "callable" || !isInSpace(target, "property")) return undefined;
  // In `val model by model()`, an import gives the function.
  if (scopesFrom(call.scope).some(({ bindings }) => bindings?.get(call.name)?.[0]?.kind === "alias")) return undefined;
  const isMeant = binder.variablesCalledBy(call).some(({ definition }) => definition === target);
  return isMeant ? { reason: "unbound-name", isWeak: !isCoinedName(target.name) } : undefined;
}

/** `cart.size += 1` reads a property, and runs its setter too. */
function doubtOfUpdated({ store, evaluator }: Binder, read: Reference, setter: Definition): OpenUse | undefined {
  if (read.space !== "property" || setter.space !== "assigned") return undefined;
  const end = read.at + read.name.length;
  if (!/^ ?(?:[-+*/%]=|\+\+|--)/.test(store.modelTextOf(read.scope.path).slice(end, end + 3))) return undefined;
  const meanings = evaluator.lookup.meaningsOf({ ...read, space: "assigned" }).filter(isNamed);
  return meanings.every(({ definition }) => definition === setter) ? UNKNOWN_RECEIVER : undefined;
}

/** Why a use that is not bound to `target` may be of it all the same. It is undefined where there is evidence against. */
export function doubtOf(
  binder: Binder,
  reference: Reference,
  binding: Binding,
  target: Definition,
): OpenUse | undefined {
  if (!isInSpace(target, reference.space))
    return doubtOfCalled(binder, reference, binding, target) ?? doubtOfUpdated(binder, reference, target);
  if (target.scope.owner?.kind === "function") return doubtOfHeld(binder, reference, binding, target);
  if (binder.store.modules.mayRedirect?.(reference, target, meantBy(binding))) return { reason: "unresolved-import" };
  const missed = doubtOfScan(binder, reference, binding, target);
  if (missed) return missed;
  const owner = containingTypeOf(target);
  return owner
    ? doubtOfMember(binder, reference, binding, target, owner)
    : doubtOfName(binder, reference, binding, target);
}
