// How likely a match that a resolver reads is to mean a symbol that was removed.
import { fileKindOf } from "../../index/file-roles.js";
import { languageOf } from "../../languages/catalog.js";
import { definitionsNamed, referencesWithin, symbolAround } from "../../model/indexes.js";
import type { Definition, FileModel, Reference } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { moduleNameOf, stemOf } from "../../resolve/importers.js";
import {
  containingTypeOf,
  definitionBehind,
  isNamed,
  isPrivate,
  type Named,
  type Value,
} from "../../resolve/values.js";
import { baseNameOf, isCoinedName } from "../../syntax/names.js";
import { fileNameOf, folderOf, nearestTo } from "../../workspace/paths.js";
import type { Strength } from "../accounting/appearance.js";
import { isTwin, runtimeOf } from "../accounting/runtimes.js";
import { isGlobalObject } from "../calls/doubts.js";
import { memberTakenBy } from "../calls/explained.js";
import { hasOtherMembers } from "../calls/lookalikes.js";
import { placeOf } from "../calls/places.js";
import { ownerOf } from "../definitions/name-query.js";
import { importAt, meaningsAt } from "../symbols/namesakes.js";
import { wasPrivate, type ChangedSymbol } from "./changed-symbols.js";

/** The types that had the symbol as a member. In C++, the class around an enum has its constants too. */
const ownersOf = ({ qualifiedName, kind }: ChangedSymbol): string[] =>
  qualifiedName.split(".").slice(kind === "enum-member" ? -3 : -2, -1);

/** Whether a member is sought on one of `owners` or an heir, which now has it only as a requirement or not at all. */
function isLostMember({ store, evaluator }: Binder, use: Reference, owners: string[]): boolean {
  // A type that is written out in an alias goes by the alias's name.
  const nameOf = ({ name, scope, at }: Definition): string => {
    const model = name === "" ? store.summaryOf(scope.path) : undefined;
    const line = model?.positionOf(at).line;
    return model?.symbols.find((each) => each.kind === "type" && each.line === line)?.name ?? name;
  };
  const isOwner = (value: Value): boolean => {
    const part = definitionBehind(value);
    return (
      part !== undefined && [part, ...evaluator.hierarchy.typesOf(part)].some((each) => owners.includes(nameOf(each)))
    );
  };
  const lacksIt = (value: Value): boolean =>
    evaluator.lookup
      .memberOf(value, use)
      .filter(isNamed)
      .every(({ definition, isGuess }) => isGuess || (definition.isAbstract && !definitionBehind(value)?.isAbstract));
  return evaluator
    .evaluate(use.of)
    .some((value) => lacksIt(value) && (isOwner(value) || evaluator.hierarchy.lineageOf(value).some(isOwner)));
}

/** Whether `type` has all but this one of the members of an interface, which it need not name to stand for it. */
function mayHaveFitted(binder: Binder, type: Definition, required: Definition): boolean {
  const { acceptsLookalikes, hasStructuralInterfaces } = binder.store.rules;
  return (
    (acceptsLookalikes ?? hasStructuralInterfaces) === true &&
    required.kind === "function" &&
    hasOtherMembers(binder, type, required)
  );
}

/** Whether a method of `owner` is still declared in its class, and no longer defined. */
const isOnlyDeclared = (meanings: readonly Named[], owner: string | undefined): boolean =>
  meanings.length > 0 &&
  meanings.every(({ definition }) => definition.isPrototype && containingTypeOf(definition)?.name === owner);

/** Whether a file imports the name from the package or the namespace that had it. What those lack passes for a library's. */
function importsFromHome(
  { binder: { store }, model, alias }: Match,
  { name, path, qualifiedName }: ChangedSymbol,
): boolean {
  const homes = [ownerOf(qualifiedName), fileNameOf(folderOf(path))];
  return (alias ? [alias] : definitionsNamed(model, name)).some(({ kind, value }) => {
    const source = kind === "alias" && value?.op === "reference" ? value.of : undefined;
    if (source?.op === "reference") return source.name === homes[0];
    if (source?.op !== "module" || !source.specifier || source.specifier.includes("/")) return false;
    return homes.includes(baseNameOf(source.specifier)) || store.moduleOf(source.specifier, model.path) !== "foreign";
  });
}

/** Whether a field that had to be declared is now known only from an assignment to it. */
const isOnlyAssigned = ({ store }: Binder, field: Definition, { path, kind }: ChangedSymbol): boolean =>
  kind === "property" &&
  field.kind === "variable" &&
  field.scope.path === path &&
  containingTypeOf(field) !== undefined &&
  languageOf(path)?.declaresFields === true &&
  !placeOf(store, field);

/** Whether it is a key of a literal that is meant as the type which lost the member. */
function isKeyFor({ evaluator }: Binder, key: Definition, { type }: Removed): boolean {
  const literal = containingTypeOf(key);
  return !!type && literal?.name === "" && !literal.attachedTo && evaluator.hierarchy.derivesFrom(literal, type);
}

/** Whether a use now leads to a namesake that some build leaves out, in which it meant the removed definition. */
const mayBeForAnotherBuild = (
  namesake: Definition,
  user: FileModel,
  { path, qualifiedName, wasExported }: ChangedSymbol,
): boolean =>
  !namesake.scope.owner &&
  !namesake.isPrototype &&
  !ownerOf(qualifiedName) &&
  ![path, user.path].includes(namesake.scope.path) &&
  (wasExported || folderOf(user.path) === folderOf(path)) &&
  isTwin(namesake.scope.path, path);

/** Whether a use now leads to the body of a method that its class no longer declares. */
const isOnlyDefined = ({ store }: Binder, found: Definition, removed: Removed): boolean =>
  removed.isPrototype === true &&
  removed.kind === "method" &&
  found.scope.owner?.attachedTo !== undefined &&
  `.${removed.qualifiedName}`.endsWith(`.${placeOf(store, found)?.symbol.qualifiedName}`) &&
  store.imports(found.scope.path, removed.path);

/** Whether a name that needs no import now leads further away than it did, perhaps into another program. */
const isFurtherNamesake = (namesake: Definition, { model, reference }: Match, removed: Removed): boolean =>
  !removed.isMoved &&
  !reference?.of &&
  !namesake.scope.owner &&
  !ownerOf(removed.qualifiedName) &&
  definitionsNamed(model, removed.name).length === 0 &&
  !nearestTo(model.path, [removed.path, namesake.scope.path], (path) => path).includes(namesake.scope.path);

export interface Removed extends ChangedSymbol {
  /** Another changed file defines it now. */
  readonly isMoved: boolean;
  /** The type that had it as a member, as that is now. */
  readonly type: Definition | undefined;
  readonly hasNamesake: boolean;
  /** It was a member, and its name is also another's or a common word. */
  readonly isShared: boolean;
  /** It may have extended a library's type. */
  readonly mayExtend: boolean;
}

/** A place that spells the removed name, and what the resolver makes of it now. */
interface Match {
  readonly binder: Binder;
  readonly model: FileModel;
  readonly at: number;
  readonly reference: Reference | undefined;
  /** The import that stands here. */
  readonly alias: Definition | undefined;
  /** The variable that a pattern takes out of an object here. */
  readonly pattern: Definition | undefined;
  /** A guess is no evidence that the name means something else, and is not among these. */
  readonly meanings: readonly Value[];
}

/** For a member of the very type that lost it. */
function strengthOfLost({ binder, reference, pattern, meanings }: Match, removed: Removed): Strength {
  const found = meanings.filter(isNamed);
  if (reference && !removed.isPrototype && isOnlyDeclared(found, ownerOf(removed.qualifiedName))) return "strong";
  const member = reference ?? pattern?.value;
  if (member?.op !== "reference" || !member.of || !isLostMember(binder, member, ownersOf(removed))) return undefined;
  return removed.wasOverride && found.length === 0 ? "weak" : "strong";
}

/** For a name that leads to a definition, which may be no stand-in for the removed one. */
function strengthOfBound(match: Match, removed: Removed): Strength {
  const { binder, model, at, reference, meanings } = match;
  const definitions = meanings.filter(isNamed).map(({ definition }) => definition);
  const [first] = definitions;
  if (!first) return undefined;
  if (isOnlyAssigned(binder, first, removed) || (first.at === at && isKeyFor(binder, first, removed))) return "strong";
  const isOutOfSight = (each: Definition): boolean => isPrivate(each) && each.scope.path !== model.path;
  if (
    definitions.every((each) => isOnlyDefined(binder, each, removed)) ||
    (model.path === removed.path && wasPrivate(removed) && definitions.every(isOutOfSight))
  )
    return "strong";
  // A build whose whole file is gone has been dropped. Two files in C may also belong to two programs.
  const lacksTwin = reference && !removed.isMoved && binder.store.holds(removed.path);
  if (lacksTwin && definitions.some((each) => mayBeForAnotherBuild(each, model, removed)))
    return runtimeOf(removed.path) === "native" && model.path !== removed.path ? "weak" : "strong";
  if (removed.type && mayHaveFitted(binder, removed.type, first)) return "weak";
  if (definitions.every((each) => isFurtherNamesake(each, match, removed))) return "weak";
  const isInjected = first.at === at && binder.store.rules.injection?.isInjected(first);
  if (isInjected && fileKindOf(removed.path) === "test") return removed.hasNamesake ? "weak" : "strong";
  return undefined;
}

/** For the forms that reach a symbol although no type leads to it: a global, an extension, a pattern and an import. */
function strengthOfUntyped(match: Match, removed: Removed): Strength {
  const { binder, reference, pattern, meanings } = match;
  const { qualifiedName, hasNamesake, isShared, mayExtend } = removed;
  const isBound = meanings.some(isNamed);
  if (!isBound && isGlobalObject(binder, reference?.of)) return hasNamesake ? "weak" : "strong";
  if ((mayExtend && reference?.of && !isBound) || (pattern && ownerOf(qualifiedName) !== undefined))
    return isShared ? "weak" : "strong";
  return !reference?.of && !isBound && importsFromHome(match, removed) ? "strong" : undefined;
}

/** For a name that nothing binds, and that another definition or any library may have. */
function strengthOfShared({ binder, model, at, reference }: Match, removed: Removed): Strength {
  const owner = ownerOf(removed.qualifiedName) ?? "";
  if (reference?.of) return "weak";
  const isInOwner =
    reference && symbolAround(model, model.positionOf(at).line)?.qualifiedName.split(".").includes(owner);
  if (isInOwner && (removed.kind === "constant" || reference.scope.owner?.name === owner)) return "strong";
  if (!binder.store.rules.hasImplicitReceiver) return undefined;
  return reference?.relation === "calls" || isInOwner ? "strong" : "weak";
}

/** Outside its class's body, a member needs a receiver in most languages. */
const lacksReceiver = ({ binder, reference }: Match, { type, kind }: Removed): boolean =>
  (kind === "method" || kind === "property") &&
  !binder.store.rules.hasImplicitReceiver &&
  type !== undefined &&
  reference !== undefined &&
  !reference.of &&
  reference.scope.owner !== type;

/** A name that is not found is taken for a library's, which is evidence only after an import or on another receiver. */
function strengthOfUnbound(match: Match, removed: Removed): Strength {
  const { model, at, reference, alias, meanings } = match;
  const { path, name, qualifiedName, kind, isShared } = removed;
  const owner = ownerOf(qualifiedName);
  const before = model.text.slice(Math.max(0, at - 80), at);
  const [, qualifier] = /(\w*)(?:(?<!\.\.)\.|::|->)$/.exec(before) ?? [];
  // What a call returns may be the module, loaded by its name.
  const isOnResult = before.endsWith(").") && owner === undefined && isCoinedName(name);
  const isImported = alias !== undefined || definitionsNamed(model, name).some((each) => each.kind === "alias");
  // Java calls the top-level functions of `Prices.kt` on the class `PricesKt`.
  const isUnbound = qualifier === undefined ? !isImported : qualifier === (owner ?? `${stemOf(path)}Kt`) || isOnResult;
  const mayBeOurs = (each: Value): boolean =>
    each.is === "foreign" && (each.isOpaque === true || (!isShared && !!reference?.of));
  if (!meanings.every(({ is }) => is === "foreign" && isUnbound))
    return owner !== undefined && meanings.every(mayBeOurs) ? "weak" : undefined;
  if (!isImported && lacksReceiver(match, removed)) return undefined;
  if (!isShared || qualifier === owner || (qualifier === undefined && kind === "class")) return "strong";
  return strengthOfShared(match, removed);
}

/** A module is found by its file even where nothing loads that, so only the path that leads through it tells. */
function strengthOfModule({ path, text }: FileModel, at: number, { name, path: home }: Removed): Strength {
  if (!text.startsWith("::", at + name.length)) return undefined;
  const parents = [moduleNameOf(home), ...(path.startsWith(folderOf(home)) ? ["crate", "super"] : [])];
  return path === home || parents.some((parent) => text.endsWith(`${parent}::`, at)) ? "strong" : "weak";
}

/** In PHP, `$name` is a variable unless a class stands before it. */
const isVariableAt = ({ path, text }: FileModel, at: number): boolean =>
  runtimeOf(path) === "php" && text[at - 1] === "$" && !text.endsWith("::$", at);

/** Whether the name is a part of a package's, in a line that declares or imports that. */
const isInPackageName = ({ text }: FileModel, at: number): boolean =>
  /^(?:package|import) [a-z\d_.]*$/.test(text.slice(text.lastIndexOf("\n", at) + 1, at));

/** In C++ and Rust, a function of a namespace follows `::`, and only a method follows a dot or an arrow. */
const isOnObject = ({ path, text }: FileModel, at: number): boolean =>
  /^(?:native|rust)$/.test(runtimeOf(path) ?? "") && (text[at - 1] === "." || text.endsWith("->", at));

export function strengthOf(binder: Binder, model: FileModel, at: number, removed: Removed): Strength {
  const { name, qualifiedName, kind } = removed;
  if (kind === "module") return strengthOfModule(model, at, removed);
  if (ownerOf(qualifiedName) !== undefined && isVariableAt(model, at)) return undefined;
  if ((kind === "property" || kind === "method") && removed.type && isInPackageName(model, at)) return undefined;
  const [reference] = referencesWithin(model, { start: at, end: at + 1 });
  if (kind === "function" && reference?.of && (reference.space === "field" || isOnObject(model, at))) return undefined;
  // A member may have the name of its own type.
  const space = kind === "class" || kind === "interface" || kind === "enum" ? "type" : undefined;
  const meanings = meaningsAt(binder, model, name, at, space).filter((each) => !isNamed(each) || !each.isGuess);
  const pattern = definitionsNamed(model, name).find((each) => each.at === at && memberTakenBy(each));
  const match = { binder, model, at, reference, alias: importAt(model, name, at), pattern, meanings };
  return (
    strengthOfLost(match, removed) ??
    strengthOfBound(match, removed) ??
    strengthOfUntyped(match, removed) ??
    strengthOfUnbound(match, removed)
  );
}
