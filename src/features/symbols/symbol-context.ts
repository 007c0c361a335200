// `symbol` answers with `Groups` of `SymbolItem`s. For a name, they come from its definitions, their `Relative`s in the
// hierarchy, and each `Use` in the text, of which a `Reference` is one that may mean this symbol. For a path, `file-
// context.ts` fills them.
import { present } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { baseNameOf, isCoinedName } from "../../syntax/names.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { clip, plural } from "../../text/lines.js";
import type { IndexedFile, LanguageId } from "../../workspace/file-set.js";
import { isInScope } from "../../workspace/paths.js";
import { unreadNotes } from "../../workspace/unread.js";
import { isProse } from "../accounting/accounting.js";
import type { SemanticContext } from "../compiler/session.js";
import type { ClosestName } from "../definitions/closest-names.js";
import { findDefinitions, type SymbolMatch, type SymbolMatches } from "../definitions/definitions.js";
import { exactName, ownerOf } from "../definitions/name-query.js";
import { placedName } from "../definitions/placed-name.js";
import { isInLanguages } from "../language-filter.js";
import { explainAbsence } from "./absence.js";
import { countsOf, type Groups } from "./groups.js";
import { groupsOf } from "./items.js";
import { fileNamed, moduleNamed } from "./named-path.js";
import { findReferences } from "./references.js";
import { isCodeUsage } from "./uses.js";

export interface SymbolRequest {
  readonly symbol: string;
  /** How many items of each group will be shown. The search may stop once it has that many. */
  readonly limit: number;
  readonly verify?: boolean;
  /** These choose among definitions of one name. */
  readonly scope?: string;
  readonly language?: LanguageId;
}

export interface SymbolContext {
  readonly groups: Groups;
  readonly counts: ReturnType<typeof countsOf>;
  readonly closest: readonly ClosestName[];
  readonly notes: readonly string[];
}

interface NameSearch {
  readonly symbol: string;
  readonly limit: number;
  readonly signal: AbortSignal;
  readonly acceptsFile: (file: Pick<IndexedFile, "path">) => boolean;
  /** `acceptsFile` refuses some files, where the name may have other definitions. */
  readonly isNarrowed: boolean;
}

/** The classes that a member with no definition was asked of. */
async function ownersOf(files: Snapshot, { symbol, signal, acceptsFile }: NameSearch): Promise<readonly SymbolMatch[]> {
  const owner = ownerOf(symbol);
  if (!owner) return [];
  const acceptsKind = (kind: SymbolKind): boolean => kind === "class";
  return (await findDefinitions(files, { name: exactName(owner), limit: 0, signal, acceptsFile, acceptsKind })).found;
}

async function hasOtherDefinitions(files: Snapshot, search: NameSearch): Promise<boolean> {
  const { symbol, signal, acceptsFile, isNarrowed } = search;
  if (!isNarrowed) return false;
  const request = { name: exactName(symbol), limit: 0, signal, keepSpans: true };
  const { found } = await findDefinitions(files, { ...request, acceptsFile: (file) => !acceptsFile(file) });
  return found.length > 0;
}

/** The references of the definitions that were `found`, less those that mean a namesake, and their relatives. */
async function usesOf(files: Snapshot, search: NameSearch, found: readonly SymbolMatch[]) {
  const { symbol, limit, signal } = search;
  const [first, ...others] = found;
  const name = baseNameOf(symbol);
  const namesakes = async () =>
    first && (await import("./namesakes.js")).namesakeFilter(files, [first, ...others], signal);
  const filter = (await hasOtherDefinitions(files, search)) ? await namesakes() : undefined;
  const owners = first ? [] : await ownersOf(files, search);
  const request = { wanted: symbol, definitions: found, owners, mayUse: filter?.mayUse, limit, signal };
  const { references, relatives, unread } = await findReferences(files, request);
  const inCode = references.filter(({ usage }) => isCodeUsage(usage));
  const mayBeLibraryType = !first && /^\p{Lu}/u.test(name) && inCode.length > 0;
  // A plain word is also the name of parameters and locals, which are no definitions.
  const isPlainMember = ownerOf(symbol) !== undefined && !isCoinedName(name);
  const hasDoubts = inCode.some(({ isDoubtful }) => isDoubtful || isPlainMember);
  const kept =
    filter?.keep(references) ?? (hasDoubts ? (await namesakes())?.settle(references) : undefined) ?? references;
  return {
    relatives: mayBeLibraryType
      ? await (await import("./hierarchy.js")).findForeignRelatives(files, name, search)
      : relatives,
    references: unread > 0 ? kept : await (await import("./traced-uses.js")).withTracedUses(files, found, kept, signal),
    hasKnownOwner: owners.length > 0,
    unread,
  };
}

async function nameContext(
  files: Snapshot,
  search: NameSearch,
  { found, gaps, doubts }: SymbolMatches,
  compiler: SemanticContext | undefined,
): Promise<SymbolContext> {
  const { symbol, signal } = search;
  const { references, relatives, hasKnownOwner, unread } = await usesOf(files, search, found);
  const verified = compiler && (await (await import("./verify-uses.js")).verifyUses(compiler, found, references));
  const kept = references.filter((reference) => verified?.verdicts.get(reference) !== "another-symbol");
  const groups = groupsOf(found, relatives ?? {}, kept, verified?.verdicts);
  const isAbsent = groups.definitions.length === 0;
  const absence = isAbsent ? await explainAbsence(files, symbol, kept, hasKnownOwner, signal) : undefined;
  const notes = [
    ...(absence?.notes ?? []),
    ...(absence?.isExpected ? gaps.filter((gap) => !doubts.includes(gap)) : gaps),
    unread > 0 &&
      `Uses are counted in the nearest files only: ${plural(unread, "more file")} may hold the name. Search the text for them all.`,
    ...(relatives?.gaps ?? []),
    ...unreadNotes(files, {
      name: baseNameOf(symbol),
      isEmpty: isAbsent || kept.length === 0,
      concerns: (path) => !isProse(path),
      // A name that nothing here defines may be a setting.
      concernsSecrets: isAbsent && /^[A-Z][A-Z\d_]+$/.test(symbol),
    }),
    verified?.note,
  ];
  return { groups, counts: countsOf(groups), closest: absence?.closest ?? [], notes: present([...new Set(notes)]) };
}

/** What was asked for may be a name at a place, a file, a module, an inherited member or a plain name. */
export async function symbolContext(
  files: Snapshot,
  { symbol, limit, verify, scope, language }: SymbolRequest,
  context: SemanticContext,
): Promise<SymbolContext> {
  const definedIn = (path: string, name: string) =>
    symbolContext(files, { symbol: name, limit, verify, scope: path }, context);
  const placed = await placedName(files, symbol);
  if (placed) return definedIn(placed.path, placed.symbol);
  const { signal } = context;
  const folder = scope === undefined ? "" : files.workspace.resolve(scope).path;
  const languages = language === undefined ? undefined : [language];
  const acceptsFile = ({ path }: Pick<IndexedFile, "path">): boolean =>
    isInScope(path, folder) && isInLanguages(path, languages);
  const ofPath = async (path: string) => (await import("./file-context.js")).pathContext(files, path, limit, signal);
  const file = fileNamed(files, symbol, acceptsFile);
  if (file) return ofPath(file);
  const search = { symbol, limit, signal, acceptsFile, isNarrowed: folder !== "" || language !== undefined };
  const definitions = await findDefinitions(files, {
    name: exactName(symbol),
    limit,
    signal,
    acceptsFile,
    keepSpans: true,
  });
  const { found } = definitions;
  const module = found.every((each) => each.symbol.kind === "module") && moduleNamed(files, symbol, acceptsFile);
  if (module) return ofPath(module);
  const [inherited] =
    found.length === 0 && ownerOf(symbol) !== undefined
      ? await (await import("../calls/inherited.js")).inheritedMembers(files, symbol, search)
      : [];
  if (!inherited || inherited.symbol.qualifiedName === symbol)
    return nameContext(files, search, definitions, verify ? context : undefined);
  const { qualifiedName } = inherited.symbol;
  const answer = await definedIn(inherited.path, qualifiedName);
  return { ...answer, notes: [`${clip(symbol, 80)} is inherited: this is ${qualifiedName}.`, ...answer.notes] };
}
