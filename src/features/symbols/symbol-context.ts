// `symbol` answers with `Groups` of `SymbolItem`s. For a name, they come from its definitions, their `Relative`s in the
// hierarchy, and each `Use` in the text, of which a `Reference` is one that may mean this symbol. For a path, `file-
// context.ts` fills them.
import { groupBy } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { IndexedFile, LanguageId } from "../../workspace/file-set.js";
import { isInScope } from "../../workspace/paths.js";
import { pathsLike } from "../read/missing-file.js";
import { isInLanguages } from "../language-filter.js";
import { excerptAround } from "../../text/excerpt.js";
import type { Verdict } from "../compiler/protocol.js";
import type { SemanticContext } from "../compiler/session.js";
import { baseNameOf, isCoinedName, withoutNamespace } from "../../syntax/names.js";
import { clip, plural } from "../../text/lines.js";
import { findClosest, suggest, toClosestName, type ClosestName } from "../definitions/closest-names.js";

import { findDefinitions } from "../definitions/definitions.js";
import { exactName, ownerOf } from "../definitions/name-query.js";
import { placedName } from "../definitions/placed-name.js";
import { isProse } from "../accounting/accounting.js";
import { unreadNotes } from "../../workspace/unread.js";
import { countsOf, GROUP_OF, type Group, type Groups, type SymbolItem } from "./groups.js";
import { mayHaveSubtypes, type CodeSymbol, type SymbolKind } from "../../syntax/symbol.js";
import type { Relative } from "./hierarchy.js";
import { fileNamed, looksLikePath, moduleNamed } from "./named-path.js";
import { findReferences, type Reference } from "./references.js";
import { isCodeUsage, USAGES, type Usage, type Use } from "./uses.js";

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

const PHRASES: Record<Usage, string> = {
  call: "call",
  use: "use",
  import: "import",
  text: "text match",
  string: "mention in a string",
  comment: "mention in a comment",
};

function describeDefinition(path: string, symbol: CodeSymbol): SymbolItem {
  const { line, signature, range, kind, qualifiedName, exported, local, isPrototype } = symbol;
  const reach = isPrototype ? "prototype of " : local ? "local " : exported ? "exported " : "";
  return { path, line, snippet: signature, why: `${reach}${kind} ${qualifiedName}`, range };
}

function describeRelative({ path, line, snippet, name, symbol, relation, confidence }: Relative): SymbolItem {
  return { path, line, snippet, why: relation, symbol: name, range: symbol?.range, confidence };
}

function describeReference(reference: Reference, verdict: Verdict | undefined): SymbolItem {
  const { path, line, column, source, usage, within, kind, isDoubtful } = reference;
  const common = { path, line, snippet: excerptAround(source, column) };
  if (usage === "text" && (kind === "docs" || kind === "config"))
    return { ...common, why: reference.isHeading ? "heading" : "mention" };
  const verified = verdict === "confirmed" || undefined;
  const where = within && isCodeUsage(usage) ? ` in ${withoutNamespace(within)}` : "";
  const doubt = isDoubtful && !verified ? "; may be a namesake" : "";
  return { ...common, why: PHRASES[usage] + where + doubt, usage, verified };
}

/** One item a line, uses in code before mentions. Files take turns, so that a short list shows many of them. */
function arrange(references: readonly Reference[], verdicts: ReadonlyMap<Use, Verdict> | undefined): Reference[] {
  const tierOf = (reference: Reference): number =>
    Number(reference.usage === "string" || reference.usage === "comment") * 4 +
    Number(reference.isDoubtful && verdicts?.get(reference) !== "confirmed") * 2 +
    Number(reference.usage === "import") -
    Number(reference.isHeading);
  const byUsage = (a: Reference, b: Reference): number =>
    tierOf(a) - tierOf(b) || USAGES.indexOf(a.usage) - USAGES.indexOf(b.usage);
  const lines = [...groupBy(references, ({ path, line }) => `${line}:${path}`).values()].map(
    (onLine) => onLine.sort(byUsage)[0]!,
  );
  return [...groupBy(lines, (reference) => `${tierOf(reference)}:${reference.path}`).values()]
    .flatMap((inFile) => inFile.map((reference, turn) => ({ reference, turn, tier: tierOf(reference) })))
    .sort((a, b) => a.tier - b.tier || a.turn - b.turn)
    .map(({ reference }) => reference);
}

/** What to say of a name with no definition. A qualified one that the repository does write is no misspelling. */
async function explainAbsence(
  files: Snapshot,
  wanted: string,
  references: readonly Reference[],
  hasKnownOwner: boolean,
  signal: AbortSignal,
): Promise<{ closest: ClosestName[]; note: string; isExplained?: boolean }> {
  const owner = ownerOf(wanted);
  const opening = `No definition of "${clip(wanted, 80)}".`;
  const isWritten = references.length > 0;
  const isKey = owner !== undefined && isWritten && !references.some(({ usage }) => isCodeUsage(usage));
  const near = isKey ? [] : await findClosest(files, wanted, { signal });
  const members = near.filter(({ symbol }) => symbol.name === baseNameOf(wanted)).map(toClosestName);
  const closest = near.map(toClosestName);
  if (hasKnownOwner && isWritten) {
    const note = `${opening} It may be generated, or come from a library. The lines that may mean it are listed.`;
    return { closest, note: note + suggest(closest) };
  }
  if (owner !== undefined && isWritten && members.length > 0) {
    const note = `${opening} If ${clip(owner, 40)} is a variable, ask by its type for the uses through other names too.`;
    return { closest: members, note: note + suggest(members), isExplained: true };
  }
  const alone = owner === undefined ? "" : ` Try ${clip(baseNameOf(wanted), 80)} alone`;
  const next = isWritten
    ? ` The lines that name it are listed.${alone && `${alone} for those that leave out ${clip(owner ?? "", 40)}.`}`
    : `${alone && `${alone}.`} To search by meaning, use locate.`;
  return { closest, note: opening + (suggest(closest) || next) };
}

/** A name's definitions, and the code, tests, documents and configuration that name it. */
export async function symbolContext(
  files: Snapshot,
  { symbol, limit, verify, scope, language }: SymbolRequest,
  context: SemanticContext,
): Promise<SymbolContext> {
  const placed = await placedName(files, symbol);
  if (placed) return symbolContext(files, { symbol: placed.symbol, limit, verify, scope: placed.path }, context);
  const { signal } = context;
  const folder = scope === undefined ? "" : files.workspace.resolve(scope).path;
  const languages = language === undefined ? undefined : [language];
  const acceptsFile = ({ path }: Pick<IndexedFile, "path">): boolean =>
    isInScope(path, folder) && isInLanguages(path, languages);
  const ofPath = async (path: string) => (await import("./file-context.js")).pathContext(files, path, limit, signal);
  const file = fileNamed(files, symbol, acceptsFile);
  if (file) return ofPath(file);
  const request = { name: exactName(symbol), limit, signal, keepSpans: true };
  const { found, gaps, doubts } = await findDefinitions(files, { ...request, acceptsFile });
  const module = found.every((each) => each.symbol.kind === "module")
    ? moduleNamed(files, symbol, acceptsFile)
    : undefined;
  if (module) return ofPath(module);
  const [inherited] =
    found.length === 0 && ownerOf(symbol) !== undefined
      ? await (await import("../calls/inherited.js")).inheritedMembers(files, symbol, { limit, signal, acceptsFile })
      : [];
  if (inherited && inherited.symbol.qualifiedName !== symbol) {
    const { qualifiedName } = inherited.symbol;
    const answer = await symbolContext(files, { symbol: qualifiedName, limit, verify, scope: inherited.path }, context);
    return { ...answer, notes: [`${clip(symbol, 80)} is inherited: this is ${qualifiedName}.`, ...answer.notes] };
  }
  const [first, ...others] = found;
  const hasLeftOut =
    (folder !== "" || language !== undefined) &&
    (await findDefinitions(files, { ...request, limit: 0, acceptsFile: (each) => !acceptsFile(each) })).found.length >
      0;
  const namesakesOf = async () =>
    first && (await import("./namesakes.js")).namesakeFilter(files, [first, ...others], signal);
  const filter = hasLeftOut ? await namesakesOf() : undefined;
  const owner = first ? undefined : ownerOf(symbol);
  const acceptsKind = (kind: SymbolKind): boolean => kind === "class";
  const owners = owner
    ? (await findDefinitions(files, { name: exactName(owner), limit: 0, signal, acceptsFile, acceptsKind })).found
    : [];
  const {
    references: named,
    relatives: ownRelatives,
    unread,
  } = await findReferences(files, {
    wanted: symbol,
    definitions: found,
    owners,
    mayUse: filter?.mayUse,
    limit,
    signal,
  });
  const mayBeLibraryType =
    !first && /^\p{Lu}/u.test(baseNameOf(symbol)) && named.some(({ usage }) => isCodeUsage(usage));
  const relatives = mayBeLibraryType
    ? await (
        await import("./hierarchy.js")
      ).findForeignRelatives(files, baseNameOf(symbol), { limit, signal, acceptsFile })
    : ownRelatives;
  // A plain word is also the name of parameters and locals, which are no definitions.
  const isPlainMember = ownerOf(symbol) !== undefined && !isCoinedName(baseNameOf(symbol));
  const hasDoubts = named.some(({ isDoubtful, usage }) => (isDoubtful || isPlainMember) && isCodeUsage(usage));
  const references = filter?.keep(named) ?? (hasDoubts ? (await namesakesOf())?.settle(named) : undefined) ?? named;
  const verified = verify ? await (await import("./verify-uses.js")).verifyUses(context, found, references) : undefined;
  const kept = references.filter((reference) => verified?.verdicts.get(reference) !== "another-symbol");
  const arranged = groupBy(arrange(kept, verified?.verdicts), ({ kind }) => GROUP_OF[kind]);
  const listOf = (group: Group): SymbolItem[] =>
    (arranged.get(group) ?? []).map((each) => describeReference(each, verified?.verdicts.get(each)));
  const { below = [], above = [] } = relatives ?? {};
  const describeOverrides = (methods: readonly Relative[], relation: string): SymbolItem[] =>
    methods.flatMap(({ path, line, symbol: method }) => {
      if (method?.kind !== "method" || found.some((each) => each.file.path === path && each.symbol.line === line))
        return [];
      const item = describeDefinition(path, method);
      return [{ ...item, why: `${item.why}, ${relation}` }];
    });
  const definitions = [
    ...found.map((each) => describeDefinition(each.file.path, each.symbol)),
    ...describeOverrides(below, "which overrides it"),
    ...describeOverrides(above, "which it overrides"),
  ];
  const absence =
    definitions.length > 0 ? undefined : await explainAbsence(files, symbol, kept, owners.length > 0, signal);
  const nearFiles =
    absence && looksLikePath(symbol)
      ? pathsLike(
          symbol,
          files.files.map(({ path }) => path),
        )
      : [];
  const notes = [
    absence?.note,
    absence && nearFiles.length > 0 && `Closest files: ${nearFiles.join(", ")}.`,
    ...(absence?.isExplained ? gaps.filter((gap) => !doubts.includes(gap)) : gaps),
    unread > 0 &&
      `Uses are counted in the nearest files only: ${plural(unread, "more file")} may hold the name. Search the text for them all.`,
    ...(relatives?.gaps ?? []),
    ...unreadNotes(files, {
      name: baseNameOf(symbol),
      isEmpty: definitions.length === 0 || kept.length === 0,
      concerns: (path) => !isProse(path),
      // A name that nothing here defines may be a setting.
      concernsSecrets: definitions.length === 0 && /^[A-Z][A-Z\d_]+$/.test(symbol),
    }),
    verified?.note,
  ];
  const hasHierarchy =
    below.length > 0 || found.some(({ symbol }) => mayHaveSubtypes(symbol) || symbol.kind === "method");
  const groups: Groups = {
    definitions,
    ...(hasHierarchy && { implementations: below.map(describeRelative) }),
    ...(above.length > 0 && { supertypes: above.map(describeRelative) }),
    references: listOf("references"),
    tests: listOf("tests"),
    docs: listOf("docs"),
    config: listOf("config"),
  };
  return {
    groups,
    counts: countsOf(groups),
    closest: absence?.closest ?? [],
    notes: [...new Set(notes)].filter((note) => typeof note === "string"),
  };
}
