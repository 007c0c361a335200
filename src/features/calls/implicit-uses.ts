// The ways in which a definition runs with no call that names it. Each gives a sentence for the reply.
import { groupBy, present } from "../../collections.js";
import type { Definition } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { containingTypeOf } from "../../resolve/values.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { firstFew } from "../../text/lines.js";
import { escapeRegExp } from "../../text/regexp.js";
import { runtimeOf } from "../accounting/runtimes.js";
import {
  CALLED_BY_NAME,
  claimsToOverride,
  isNamedForRole,
  isPatternMember,
  registeringAnnotation,
} from "./conventions.js";
import type { Site } from "./places.js";

/** An operator, or a method that the language calls in its place. */
export const runsUnnamed = ({ kind, name, modifiers }: Definition): boolean =>
  (kind !== "variable" || name === "subscript") &&
  (modifiers?.includes("operator") === true ||
    /^(?:[^\p{L}_$@#`]|operator\b|(?:subscript|deinit|callAsFunction|__invoke|__(?!init__)[a-z]+__)$)/u.test(name));

export const unnamedUses = (name: string): string =>
  `${name} also runs where it is not named, as through an operator, and not all such uses are traced. List the uses of its type with symbol (navigator_symbol_context).`;

/** A type is also written, extended, asked for its static members or handed to a framework, which may construct it. */
export function usesAsType({ store }: Binder, { name, scope }: Definition, sites: readonly Site[]): string[] {
  const listed = groupBy(
    sites.filter(({ snippet }) => snippet.includes(name)),
    ({ path }) => path,
  );
  // A file with a call is open already, and its definitions of the name are the type itself or an import of it.
  const explainedIn = (path: string): number =>
    path === scope.path || listed.has(path)
      ? (listed.get(path)?.length ?? 0) + new Set(store.definitionsIn([path], name).map(({ at }) => at)).size
      : 0;
  const paths = store
    .pathsMentioning(name)
    .filter((path) => wholeWordOffsets(store.textOf(path), name).length > explainedIn(path));
  if (paths.length === 0) return [];
  return [
    `Only calls are listed, but ${name} is also named in ${firstFew(paths)}. List its uses with symbol (navigator_symbol_context).`,
  ];
}

/** cgo's directive, and the names by which a runtime finds a native function. */
const FOR_OTHER_LANGUAGE = /^\/\/export |\b(?:Java|PyInit|luaopen|Init)_\w+$/m;

/** A function expression that is an argument, an item or a result. */
const IS_VALUE = /(?:[(,[]|\breturn|=>)\s*(?:async )?function\b[ *]*[\w$]+$/;

/** Why code from outside the repository may run a definition that nothing here calls. */
export function frameworkUses(
  { store }: Binder,
  definition: Definition,
  { signature }: CodeSymbol,
  isDefaultExport: boolean,
): string[] {
  const { name, at, scope } = definition;
  const [owner, text] = [containingTypeOf(definition), store.modelTextOf(scope.path)];
  const annotation = registeringAnnotation(definition);
  const isShown = owner !== undefined && !/\bprivate\b/.test(signature);
  const around = isShown && registeringAnnotation(owner);
  const head = text.slice(text.lastIndexOf("\n", text.lastIndexOf("\n", at) - 1) + 1, at + name.length);
  const [sign] = present([
    annotation && `it is annotated with ${annotation}`,
    around && `its class is annotated with ${around}`,
    /\boverride\b/.test(signature) && "it is marked as an override",
    owner?.name === "" && !owner.attachedTo && !owner.isAbstract && "its object may be handed to a library",
    IS_VALUE.test(head) && "it is handed on where it is written",
    isDefaultExport && "it is its file's default export",
    (CALLED_BY_NAME.test(name) || (owner && isPatternMember(name))) && "its name is that of an entry point or a hook",
    isShown && runtimeOf(scope.path) === "jvm" && /^(?:get|set|is)[A-Z]/.test(name) && "it is an accessor",
    (isShown || definition.kind === "type") &&
      isNamedForRole(scope.path, owner?.name ?? name) &&
      "its class is named and placed for a role",
    FOR_OTHER_LANGUAGE.test(head) && "it is offered to another language",
  ]);
  return sign ? [`A framework may still use ${name}: ${sign}.`] : [];
}

/** Methods that a standard library looks for on any value. */
const HOOKS = /^(?:(?:Unm|M)arshal\w+|Scan|Value|Unwrap|Is)$/;

function saysItOverrides({ store }: Binder, { name, scope, at, inner, annotations = [] }: Definition): boolean {
  const text = store.modelTextOf(scope.path);
  const head = [...annotations.map((each) => each.name), text.slice(text.lastIndexOf("\n", at) + 1, at)].join(" ");
  return claimsToOverride(name, head, text.slice(at, inner?.end ?? at));
}

/** Whether a file calls a method of this name in more places than were found to be the target's. */
function hasOtherCalls({ store }: Binder, name: string, sites: readonly Site[]): boolean {
  const call = new RegExp(String.raw`(?:\.|->)${escapeRegExp(name)} ?\(`, "g");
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
    : (sites.length === 0 || store.rules.commonMethods.has(name) || saysItOverrides(binder, method)) &&
      evaluator.hierarchy.hasUnknownAncestor(owner);
  if (!isRequired || (sites.length > 0 && !hasOtherCalls(binder, name, sites))) return [];
  return [
    `${name} may implement a method of a library's type. Calls through that type, and the library's own, are not listed.`,
  ];
}
