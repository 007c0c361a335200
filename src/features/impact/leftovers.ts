// The code that still names a removed symbol. With no definition left to resolve to, this goes by the name, less what
// resolves to something else.
import type { Snapshot } from "../../index/snapshot.js";
import { definitionsOf, referencesNamed, spanOfLines } from "../../model/indexes.js";
import type { Definition } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { readSource } from "../../resolve/scans.js";
import { isCoinedName } from "../../syntax/names.js";
import { positionsIn, wholeWordOffsets } from "../../syntax/positions.js";
import { describerOf, importsByText, openMatches, setWeakAside, type OpenMatch } from "../accounting/accounting.js";
import { isMarkup, runtimeOf } from "../accounting/runtimes.js";
import { otherNamesOf } from "../accounting/spellings.js";
import { isSettledIn } from "../calls/explained.js";
import { binderFor } from "../calls/places.js";
import { findDefinitions } from "../definitions/definitions.js";
import { exactName, ownerOf } from "../definitions/name-query.js";
import { wasPrivate, type ChangedSymbol } from "./changed-symbols.js";
import { strengthOf } from "./leftover-strength.js";

type Leftover = Pick<OpenMatch, "path" | "line" | "isWeak">;

/** A name that more files hold is a common word, which any library's type may have as a member. */
const COMMON_WORD_FILES = 30;

/** Past this many files with a shared name, one that does not name its owner is parsed only if it has the name as a member. */
const MANY_FILES = 150;
/** And past this many of those, none is. */
const MAX_PARSED_FILES = 500;

/** The first place in a file where the name is a member of something. */
function memberUseIn(files: Snapshot, path: string, name: string): Leftover[] {
  const text = readSource(files, path);
  // Markup binds a component's member in brackets.
  const sign = isMarkup(path) ? /[.>:[(]/ : /[.>:]/;
  const at = wholeWordOffsets(text, name).find((offset) => sign.test(text.charAt(offset - 1)));
  return at === undefined ? [] : [{ path, line: positionsIn(text)(at).line, isWeak: true }];
}

const NONE_SKIPPED = { unparsed: new Set<string>(), unsettled: [] };

/** The files that hold a common name and are not parsed, and the places in them where it may be the removed member. */
function tooManyToParse(files: Snapshot, { name, qualifiedName, path: home }: ChangedSymbol) {
  const sources = files.filesWithIdentifier(name).filter(({ path, language }) => language && path !== home);
  if (sources.length <= MANY_FILES) return NONE_SKIPPED;
  const owning = new Set(files.filesWithIdentifier(ownerOf(qualifiedName) ?? ""));
  const far = sources.flatMap((file) => (owning.has(file) ? [] : file.path));
  const peers = far.filter((path) => runtimeOf(path) === runtimeOf(home) || isMarkup(path));
  const uses = peers.flatMap((path) => memberUseIn(files, path, name));
  const parsed = new Set(uses.length <= MAX_PARSED_FILES ? uses.map(({ path }) => path) : []);
  return { unparsed: new Set(far.filter((path) => !parsed.has(path))), unsettled: parsed.size > 0 ? [] : uses };
}

/** Whether the symbol may have extended a library's type: by its signature, or since nothing here defines its owner. */
async function mayBeExtension(
  { name, qualifiedName, before = "" }: ChangedSymbol,
  binder: Binder | undefined,
  isDefined: (type: string) => Promise<boolean>,
): Promise<boolean> {
  if (before.includes("(this ")) return true;
  if (!binder?.store.rules.hasExtensions) return false;
  const owner = ownerOf(qualifiedName);
  return owner === undefined ? before.includes(`.${name}`) : !(await isDefined(owner));
}

/** An object takes its members out of a module that does not export its class, and a script's names are global. */
function isHiddenInModule(files: Snapshot, removed: ChangedSymbol, owner: Definition | undefined): boolean {
  const { path, kind, name, wasExported } = removed;
  if (wasExported) return false;
  if (kind === "method" || owner?.name) return name.startsWith("#") || wasPrivate(removed);
  const text = readSource(files, path);
  return text === "" || !path.endsWith(".js") || /\b(?:import|exports?|require)\b/.test(text);
}

/** Whether a compiler keeps what is not exported from other folders. Elsewhere a subclass, a child module or any caller may reach it. */
function isKeptInFolder(removed: ChangedSymbol, owner: Definition | undefined): boolean {
  const { path, before = "" } = removed;
  switch (runtimeOf(path)) {
    case "go":
      return true;
    case "jvm":
      // A package also has a folder among the tests.
      return wasPrivate(removed);
    case "dotnet":
      return !/\binternal\b/.test(before) && !owner?.attachedTo;
    case "native":
      return !/\.(?:h\w*|inl)$/.test(path) && !/\binternal\b/.test(before);
    default:
      return false;
  }
}

/** The type that a removed member was in, if it is still there. */
export function formerOwnerOf({ store }: Binder, { path, name, qualifiedName }: ChangedSymbol): Definition | undefined {
  const model = store.summaryOf(path);
  const owners = model?.symbols.filter((each) => `${each.qualifiedName}.${name}` === qualifiedName) ?? [];
  return model && definitionsOf(model, owners).find(({ kind }) => kind === "type");
}

/** A template's text shows few signs of a use, and its model has them all. */
const usesInTemplates = ({ store }: Binder, name: string, isSkipped: (path: string) => boolean): OpenMatch[] =>
  store.pathsMentioning(name).flatMap((path) => {
    const model = isMarkup(path) && !isSkipped(path) ? store.summaryOf(path) : undefined;
    const offsets = model ? referencesNamed(model, name).map(({ at }) => at) : [];
    return offsets.map(describerOf(path, model?.text ?? ""));
  });

/** With `isMoved`, only code that the resolver reads and cannot follow counts: any other use may have moved along. */
async function findLeftovers(
  files: Snapshot,
  removed: ChangedSymbol,
  isMoved: boolean,
  signal: AbortSignal,
): Promise<Leftover[]> {
  const { name, qualifiedName, path: home, kind, wasExported: exported } = removed;
  const owner = ownerOf(qualifiedName);
  const isMember = owner !== undefined && kind !== "function" && kind !== "class" && kind !== "interface";
  if (isMoved && isMember) return [];
  const acceptsFile = ({ path }: { path: string }): boolean => runtimeOf(path) === runtimeOf(home);
  // The symbol's own file may be gone.
  const peer = files.filesWithIdentifier(name).find(acceptsFile);
  const binder = peer && (await binderFor(files, peer.path, signal));
  const isDefined = async (wanted: string, limit: number): Promise<boolean> =>
    (await findDefinitions(files, { name: exactName(wanted), limit, signal, acceptsFile })).found.length > 0;
  const hasNamesake = await isDefined(name, 1);
  const isCommon =
    binder?.store.rules.commonMethods.has(name) === true ||
    (!isCoinedName(name) && files.filesWithIdentifier(name).length > COMMON_WORD_FILES);
  const isShared = isMember && (hasNamesake || isCommon);
  const mayExtend = await mayBeExtension(removed, binder, (type) => isDefined(type, 0));
  const type = binder && formerOwnerOf(binder, removed);
  const isOwnFileOnly = runtimeOf(home) === "javascript" && isHiddenInModule(files, removed, type);
  const isShown = exported || !(isOwnFileOnly || isKeptInFolder(removed, type));
  const { unparsed, unsettled } = isShared && !isOwnFileOnly ? tooManyToParse(files, removed) : NONE_SKIPPED;
  const isSkipped = (path: string): boolean => (isOwnFileOnly && path !== home) || unparsed.has(path);
  const inText = await openMatches(files, {
    subject: { ...removed, exported: isShown },
    isEmpty: false,
    wantsWeak: true,
    explained: (path) => (isSkipped(path) ? "all" : "none"),
  });
  const matches = [...(binder ? usesInTemplates(binder, name, isSkipped) : []), ...inText];
  const distinct = new Map(matches.map((each) => [`${each.line}:${each.column}:${each.path}`, each]));
  const judged = [...distinct.values()].flatMap((match): Leftover[] => {
    const { path, line, column, reason } = match;
    const model = reason === "in-string" || match.isRespelt ? undefined : binder?.store.summaryOf(path);
    // With no types to go by, a shared name is the symbol's only beside its owner's.
    const mayBeAnother = isShared && !match.snippet.includes(owner);
    if (!binder || !model) return isMoved ? [] : [{ ...match, isWeak: match.isWeak || mayBeAnother }];
    const at = spanOfLines(model, { start: line, end: line }).start + column - 1;
    const strength = strengthOf(binder, model, at, { ...removed, type, isMoved, hasNamesake, isShared, mayExtend });
    return strength ? [{ ...match, isWeak: strength === "weak" }] : [];
  });
  return [...judged, ...unsettled];
}

/** A module that is loaded and handed on, as to React's `lazy`, may be asked for any export, and most often for its default. */
async function lazyImportsOf(files: Snapshot, removed: ChangedSymbol, signal: AbortSignal): Promise<Leftover[]> {
  const { path, name, qualifiedName, wasExported, before = "" } = removed;
  if (runtimeOf(path) !== "javascript" || !wasExported || name !== qualifiedName) return [];
  const binder = await binderFor(files, path, signal);
  if (!binder) return [];
  const isDefault =
    /\bexport default\b/.test(before) && !/\bexport default\b|\bas default\b/.test(readSource(files, path));
  const isSettled = isSettledIn(binder, path);
  const imports = importsByText(files, path, (from, at) => !binder.store.holds(from) || isSettled(from, at));
  return imports.map((each) => ({ ...each, isWeak: !isDefault }));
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
    found.push(...(await lazyImportsOf(this.files, removed, this.signal)));
    for (const { name, from } of otherNamesOf(this.files, removed)) {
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
