// The code that still names a removed symbol. With no definition left to resolve to, this goes by the name, less what
// resolves to something else.
import type { Snapshot } from "../../index/snapshot.js";
import { definitionsNamed, referencesWithin, spanOfLines, symbolAround } from "../../model/indexes.js";
import type { Definition, Expression, FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { readSource } from "../../resolve/scans.js";
import { containingTypeOf, isNamed, type Value } from "../../resolve/values.js";
import { baseNameOf, isCoinedName } from "../../syntax/names.js";
import { positionsIn, wholeWordOffsets } from "../../syntax/positions.js";
import { fileNameOf, folderOf } from "../../workspace/paths.js";
import { openMatches, setWeakAside, type OpenMatch } from "../accounting/accounting.js";
import type { Strength } from "../accounting/appearance.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { jvmViewsOf } from "../accounting/spellings.js";
import { takesApart } from "../calls/explained.js";
import { binderFor } from "../calls/places.js";
import { findDefinitions } from "../definitions/definitions.js";
import { exactName, ownerOf } from "../definitions/name-query.js";
import { meaningsAt } from "../symbols/namesakes.js";
import type { ChangedSymbol } from "./changed-symbols.js";

type Leftover = Pick<OpenMatch, "path" | "line" | "isWeak">;

/** A name that more files hold is a common word, which any library's type may have as a member. */
const COMMON_WORD_FILES = 30;

/** Past this many files with a shared name, those that do not name its owner are not parsed. */
const MAX_PARSED_FILES = 150;

/** The types that had the symbol as a member. In C++, the class around an enum has its constants too. */
const ownersOf = ({ qualifiedName, kind }: ChangedSymbol): string[] =>
  qualifiedName.split(".").slice(kind === "enum-member" ? -3 : -2, -1);

/** Whether a member is sought on one of `owners` or an heir, which now has it only as a requirement or not at all. */
function isLostMember(
  { evaluator }: Binder,
  receiver: Expression,
  meanings: readonly Value[],
  owners: string[],
): boolean {
  const left = meanings.filter(isNamed).map(({ definition }) => definition);
  const typeOf = (value: Value): Definition | undefined =>
    value.is === "instance" ? value.type : isNamed(value) ? value.definition : undefined;
  const isOwner = (value: Value): boolean => {
    const part = typeOf(value);
    return part !== undefined && [part, ...evaluator.hierarchy.typesOf(part)].some(({ name }) => owners.includes(name));
  };
  return evaluator
    .evaluate(receiver)
    .some(
      (value) =>
        left.every(({ isAbstract }) => isAbstract && !typeOf(value)?.isAbstract) &&
        (isOwner(value) || evaluator.hierarchy.lineageOf(value).some(isOwner)),
    );
}

/** Whether a method of `owner` is still declared in its class, and no longer defined. */
const isOnlyDeclared = (meanings: readonly Value[], owner: string | undefined): boolean =>
  meanings.length > 0 &&
  meanings.every(
    (each) => isNamed(each) && each.definition.isPrototype && containingTypeOf(each.definition)?.name === owner,
  );

/** Whether a file imports the name from the package or the namespace that had it. What those lack passes for a library's. */
function importsFromHome({ store }: Binder, model: FileModel, { name, path, qualifiedName }: ChangedSymbol): boolean {
  const homes = [ownerOf(qualifiedName), fileNameOf(folderOf(path))];
  return definitionsNamed(model, name).some(({ kind, value }) => {
    const source = kind === "alias" && value?.op === "reference" ? value.of : undefined;
    if (source?.op === "reference") return source.name === homes[0];
    if (source?.op !== "module" || !source.specifier || source.specifier.includes("/")) return false;
    return homes.includes(baseNameOf(source.specifier)) || store.moduleOf(source.specifier, model.path) !== "foreign";
  });
}

interface Removed extends ChangedSymbol {
  /** Its name is also another's. */
  readonly isShared: boolean;
  /** It may have extended a library's type. */
  readonly mayExtend: boolean;
}

/** How likely a match that a resolver reads is to mean the removed symbol. */
function strengthOf(binder: Binder, model: FileModel, at: number, removed: Removed): Strength {
  const { name, qualifiedName, kind, isShared, mayExtend } = removed;
  const owner = ownerOf(qualifiedName);
  const [reference] = referencesWithin(model, { start: at, end: at + 1 });
  // A guess is no evidence that the name means something else.
  const meanings = meaningsAt(binder, model, name, at).filter((each) => !isNamed(each) || !each.isGuess);
  if (reference && !removed.isPrototype && isOnlyDeclared(meanings, owner)) return "strong";
  if (reference?.of && isLostMember(binder, reference.of, meanings, ownersOf(removed))) return "strong";
  if (mayExtend && reference?.of && !meanings.some(isNamed)) return isShared ? "weak" : "strong";
  if (owner !== undefined && definitionsNamed(model, name).some((each) => each.at === at && takesApart(each)))
    return isShared ? "weak" : "strong";
  if (!reference?.of && !meanings.some(isNamed) && importsFromHome(binder, model, removed)) return "strong";
  const [, qualifier] = /(\w*)(?:\.|::|->)$/.exec(model.text.slice(Math.max(0, at - 80), at)) ?? [];
  // A name that is not found is taken for a library's, which is evidence only after an import or on another receiver.
  // What a call returns may be the module, loaded by its name.
  const isOnResult = qualifier === "" && owner === undefined && isCoinedName(name);
  const isImported = definitionsNamed(model, name).some((each) => each.kind === "alias");
  const isUnbound = qualifier === undefined ? !isImported : qualifier === owner || isOnResult;
  const mayBeOurs = (each: Value): boolean =>
    each.is === "foreign" && (each.isOpaque === true || (!isShared && !!reference?.of));
  if (!meanings.every(({ is }) => is === "foreign" && isUnbound))
    return owner !== undefined && meanings.every(mayBeOurs) ? "weak" : undefined;
  if (!isShared || qualifier === owner || (qualifier === undefined && kind === "class")) return "strong";
  if (reference?.of) return "weak";
  if (reference?.scope.owner?.name === owner) return "strong";
  if (!binder.store.rules.hasImplicitReceiver) return undefined;
  const around = symbolAround(model, model.positionOf(at).line)?.qualifiedName.split(".");
  return reference?.relation === "calls" || (reference && around?.includes(owner ?? "")) ? "strong" : "weak";
}

/** The first place in a file where the name is a member of something. */
function memberUseIn(files: Snapshot, path: string, name: string): Leftover[] {
  const text = readSource(files, path);
  const at = wholeWordOffsets(text, name).find((offset) => /[.>:]/.test(text.charAt(offset - 1)));
  return at === undefined ? [] : [{ path, line: positionsIn(text)(at).line, isWeak: true }];
}

/** With `isMoved`, only code that the resolver reads and cannot follow counts: any other use may have moved along. */
async function findLeftovers(
  files: Snapshot,
  removed: ChangedSymbol,
  isMoved: boolean,
  signal: AbortSignal,
): Promise<Leftover[]> {
  const { name, qualifiedName, path: home, kind, wasExported: exported } = removed;
  const isMember =
    ownerOf(qualifiedName) !== undefined && kind !== "function" && kind !== "class" && kind !== "interface";
  if (isMoved && isMember) return [];
  const acceptsFile = ({ path }: { path: string }): boolean => runtimeOf(path) === runtimeOf(home);
  // The symbol's own file may be gone.
  const peer = files.filesWithIdentifier(name).find(acceptsFile);
  const binder = peer && (await binderFor(files, peer.path, signal));
  const { found: namesakes } = await findDefinitions(files, { name: exactName(name), limit: 1, signal, acceptsFile });
  const isCommon =
    binder?.store.rules.commonMethods.has(name) === true ||
    (!isCoinedName(name) && files.filesWithIdentifier(name).length > COMMON_WORD_FILES);
  const isShared = isMember && (namesakes.length > 0 || isCommon);
  const owner = ownerOf(qualifiedName);
  const mayExtend =
    removed.before?.includes("(this ") ||
    (binder?.store.rules.hasExtensions === true &&
      (owner === undefined
        ? (removed.before?.includes(`.${name}`) ?? false)
        : (await findDefinitions(files, { name: exactName(owner), limit: 0, signal, acceptsFile })).found.length ===
          0));
  const isOwnFileOnly = !exported && runtimeOf(home) === "javascript";
  const sources = files.filesWithIdentifier(name).filter(({ path, language }) => language && path !== home);
  const owning = new Set(files.filesWithIdentifier(owner ?? ""));
  const isCostly = isShared && !isOwnFileOnly && sources.length > MAX_PARSED_FILES;
  const unparsed = new Set(isCostly ? sources.flatMap((file) => (owning.has(file) ? [] : file.path)) : []);
  const matches = await openMatches(files, {
    subject: { ...removed, exported: exported || /\binternal\b/.test(removed.before ?? "") },
    isEmpty: false,
    wantsWeak: true,
    explained: (path) => ((isOwnFileOnly && path !== home) || unparsed.has(path) ? "all" : "none"),
  });
  const judged = matches.flatMap((match): Leftover[] => {
    const { path, line, column, reason } = match;
    const model = reason === "in-string" ? undefined : binder?.store.summaryOf(path);
    if (!binder || !model) return isMoved ? [] : [match];
    const at = spanOfLines(model, { start: line, end: line }).start + column - 1;
    const strength = strengthOf(binder, model, at, { ...removed, isShared, mayExtend });
    return strength ? [{ ...match, isWeak: strength === "weak" }] : [];
  });
  return [...judged, ...[...unparsed].flatMap((path) => (acceptsFile({ path }) ? memberUseIn(files, path, name) : []))];
}

export class Leftovers {
  /** For each symbol that was asked for, the matches that are usually a coincidence. */
  readonly asides: string[] = [];

  constructor(
    private readonly files: Snapshot,
    private readonly changed: readonly ChangedSymbol[],
    private readonly signal: AbortSignal,
  ) {}

  /** The changed file that now defines it. */
  newHomeOf(removed: ChangedSymbol): string | undefined {
    return this.changed.find(
      ({ change, qualifiedName }) => change === "added" && qualifiedName === removed.qualifiedName,
    )?.path;
  }

  async of(removed: ChangedSymbol): Promise<Leftover[]> {
    const isMoved = this.newHomeOf(removed) !== undefined;
    const found = await findLeftovers(this.files, removed, isMoved, this.signal);
    for (const { name, from } of jvmViewsOf(removed)) {
      const view = { ...removed, name, qualifiedName: removed.qualifiedName.slice(0, -removed.name.length) + name };
      const isSeenFrom = ({ path }: { path: string }): boolean => path.endsWith(from);
      if (this.files.filesWithIdentifier(view.name).some(isSeenFrom))
        found.push(...(await findLeftovers(this.files, view, isMoved, this.signal)).filter(isSeenFrom));
    }
    const { matches, aside } = setWeakAside(found, removed.name);
    if (aside) this.asides.push(aside);
    // Few places are shown, and a schema's dumps would crowd out the code.
    const isCode = ({ path }: Leftover): number => Number(this.files.file(path)?.language !== undefined);
    return matches.sort((a, b) => isCode(b) - isCode(a));
  }
}
