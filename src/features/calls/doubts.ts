// A failure to resolve a use is no evidence that it is another symbol. These are the failures that leave it open.
import { groupBy, sum } from "../../collections.js";
import { typePartOf } from "../../model/expressions.js";
import type { Definition, Expression, Reference, Scope } from "../../model/model.js";
import { isUndeclaredImport, isUnresolvedImport } from "../../resolve/aliases.js";
import type { Binder, Binding } from "../../resolve/binder.js";
import { isPartlyUnknown } from "../../resolve/guesses.js";
import { stemOf } from "../../resolve/importers.js";
import { containingTypeOf, isInSpace, isNamed, type Value } from "../../resolve/values.js";
import { isCoinedName } from "../../syntax/names.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { firstFew } from "../../text/lines.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { Doubt } from "../accounting/accounting.js";
import type { Site } from "./places.js";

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

/** A name that nothing binds may be a global, an automatic import, or come with a wildcard that leads nowhere. */
function doubtOfUnbound(binder: Binder, reference: Reference, target: Definition): OpenUse | undefined {
  const scopes = scopesAround(reference);
  if (scopes.some(({ bindings }) => bindings?.has(reference.name))) return undefined;
  if (scopes.some(({ wildcards }) => wildcards?.some((source) => isUnresolvedImport(binder, source))))
    return { reason: "unresolved-import" };
  const isScript = binder.store.summaryOf(target.scope.path)?.exports.every(({ scope }) => !scope.bindings);
  return { reason: "unbound-name", isWeak: !isScript && !isCoinedName(reference.name) };
}

/** A bare name may be of an object that is not known: a library's, a closure's receiver, or the enum of a `case` label. */
function doubtOfBareMember(binder: Binder, reference: Reference, target: Definition): OpenUse | undefined {
  const { hasExtensions, hasImplicitReceiver } = binder.store.rules;
  if (reference.scope === target.scope) return { reason: "unbound-name" };
  if (!hasImplicitReceiver) return undefined;
  if (target.kind === "variable" || (hasExtensions && containingTypeOf(target)?.name === ""))
    return doubtOfUnbound(binder, reference, target);
  const isInClosure = scopesAround(reference).some(({ owner }) => owner?.takesReceiver);
  return isInClosure && isCoinedName(target.name) ? { reason: "unknown-receiver", isWeak: true } : undefined;
}

/** A library's function may load the target's module by its name. */
function loadsByName({ store }: Binder, { scope }: Reference, target: Definition): boolean {
  const module = escapeRegExp(stemOf(target.scope.path));
  const call = String.raw`(?:import_module|__import__|importActual|requireActual)\(["'][\w./]*\b${module}["']`;
  return new RegExp(call).test(store.textOf(scope.path));
}

/** Whether the receiver is a module, a type, or a variable whose type is written. */
function isDeclared({ evaluator }: Binder, receiver: Expression): boolean {
  if (receiver.op !== "reference" || receiver.of) return receiver.op === "super" || receiver.op === "module";
  return evaluator.lookup
    .meaningsOf(receiver)
    .filter(isNamed)
    .every(({ definition: { value } }) => !value || ["instance", "builtin"].includes(typePartOf(value).op));
}

/** What a library returns or holds may be one of our objects, as a query's row or a generated binding's view is. */
function doubtOfLibraryValue(binder: Binder, reference: Reference, receiver: Expression): OpenUse | undefined {
  const { name, relation } = reference;
  if (relation === "references" && binder.isOpaque(reference))
    return { reason: "unknown-receiver", isWeak: !isCoinedName(name) };
  return isCoinedName(name) && !isDeclared(binder, receiver) ? { reason: "unknown-receiver", isWeak: true } : undefined;
}

/** A struct with no name, or a local one, may fit an interface with the help of a type that it embeds. */
function mayFitAsPart({ store, evaluator }: Binder, method: Definition, required: Definition): boolean {
  const owner = store.rules.hasStructuralInterfaces && required.isAbstract ? containingTypeOf(method) : undefined;
  const types = owner && !method.isAbstract ? evaluator.hierarchy.typesOf(owner) : [];
  return types.some((type) => store.modules.filesEmbedding?.(type).length);
}

/** Why a use that is not bound to `target` may be of it all the same. It is undefined where there is evidence against. */
export function doubtOf(
  binder: Binder,
  reference: Reference,
  binding: Binding,
  target: Definition,
): OpenUse | undefined {
  const isMember = containingTypeOf(target) !== undefined;
  if (target.scope.owner?.kind === "function" || !isInSpace(target, reference.space)) return undefined;
  if ((reference.of || !isMember) && isUnresolvedImport(binder, reference)) return { reason: "unresolved-import" };
  if (!isMember && isUndeclaredImport(binder, reference))
    return { reason: "unresolved-import", isWeak: !isCoinedName(target.name) };
  const mayHoldAnything = isMember && reference.relation === "calls" && !binder.store.rules.checksArity;
  if (mayHoldAnything && reference.of && isPartlyUnknown(reference.of, binder.evaluator))
    return { reason: "unknown-receiver" };
  if (binding.by === "types" && binding.meanings.some(({ definition }) => mayFitAsPart(binder, target, definition)))
    return { reason: "unknown-receiver", isWeak: true };
  if (binding.by !== "nothing") return undefined;
  if (!reference.of)
    return isMember ? doubtOfBareMember(binder, reference, target) : doubtOfUnbound(binder, reference, target);
  if (binding.isForeign && isMember) return doubtOfLibraryValue(binder, reference, reference.of);
  if (binding.isForeign && loadsByName(binder, reference, target)) return { reason: "unresolved-import" };
  // A name that is not found in one of our namespaces is taken for a library's, which is no evidence.
  const isNamespace = (value: Value): boolean => value.is === "module" && Boolean(value.module.namespace);
  if (binding.isForeign)
    return binder.evaluator.evaluate(reference.of).some(isNamespace)
      ? { reason: "unbound-name", isWeak: true }
      : undefined;
  // A module can be passed around as an object, and reading a member may run a getter or hand on a method.
  const isLikely = target.isGetter || isCoinedName(target.name);
  const isPossible = isMember ? reference.relation === "references" : !binder.store.rules.hasFixedNames;
  return isPossible ? { reason: "unknown-receiver", isWeak: !isLikely } : undefined;
}

/** An operator, or a method that the language calls in its place. */
export const runsUnnamed = ({ name, modifiers }: Definition): boolean =>
  modifiers?.includes("operator") === true ||
  /^(?:[^\p{L}_$@#`]|operator\b|(?:subscript|deinit|callAsFunction|__invoke|__(?!init__)[a-z]+__)$)/u.test(name);

export const unnamedUses = (name: string): string =>
  `${name} also runs where it is not named, as through an operator, and those uses are not traced. List the uses of its type with symbol (navigator_symbol_context).`;

/** A type that nothing instantiates may still be written, extended, or asked for its static members. */
export function usesAsType({ store }: Binder, name: string): string[] {
  const counts = store
    .pathsMentioning(name)
    .map((path) => ({ path, count: wholeWordOffsets(store.textOf(path), name).length }));
  const paths = counts.flatMap(({ path, count }) => (count > 0 ? path : []));
  return sum(counts.map(({ count }) => count)) > 1
    ? [
        `Only calls are listed, but ${name} is also named in ${firstFew(paths)}. List its uses with symbol (navigator_symbol_context).`,
      ]
    : [];
}

/** Methods that a standard library looks for on any value. */
const HOOKS = /^(?:(?:Unm|M)arshal\w+|Scan|Value|Unwrap|Is)$/;

/** Whether a method says that it overrides one: by a keyword, an annotation or a call of it on its base. */
function claimsToOverride({ store }: Binder, { name, scope, at, inner, annotations }: Definition): boolean {
  const text = store.textOf(scope.path);
  return (
    annotations?.some((each) => /^override$/i.test(each.name)) === true ||
    /\boverride /.test(text.slice(text.lastIndexOf("\n", at) + 1, at)) ||
    new RegExp(String.raw`\b(?:super|parent)(?:\(\))?(?:\.|::)${escapeRegExp(name)}\(`).test(
      text.slice(at, inner?.end ?? at),
    )
  );
}

/** Whether a file calls a method of this name in more places than were found to be the target's. */
function hasOtherCalls({ store }: Binder, name: string, sites: readonly Site[]): boolean {
  const call = new RegExp(String.raw`(?:\.|->)${escapeRegExp(name)}\(`, "g");
  const found = groupBy(
    sites.filter(({ snippet }) => snippet.match(call)),
    ({ path }) => path,
  );
  return store
    .pathsMentioning(name)
    .some((path) => (store.textOf(path).match(call)?.length ?? 0) > (found.get(path)?.length ?? 0));
}

/**
 * A method may be one that a library requires, and is called through the library's type. Where it has no known `sites`, that
 * is likely enough. Otherwise it takes evidence.
 */
export function libraryUses(
  binder: Binder,
  method: Definition,
  { kind, signature, exported }: CodeSymbol,
  sites: readonly Site[],
): string[] {
  const { store, evaluator, conformance } = binder;
  const { name } = method;
  const owner = containingTypeOf(method);
  if (!owner || kind !== "method" || /\b(?:private|static)\b/.test(signature)) return [];
  const isRequired = store.rules.hasStructuralInterfaces
    ? exported && (HOOKS.test(name) || conformance.fitsStandardType(owner, name))
    : (sites.length === 0 || store.rules.commonMethods.has(name) || claimsToOverride(binder, method)) &&
      evaluator.hierarchy.hasUnknownAncestor(owner);
  if (!isRequired || (sites.length > 0 && !hasOtherCalls(binder, name, sites))) return [];
  return [
    `${name} may implement a method of a library's type. Calls through that type, and the library's own, are not listed.`,
  ];
}
