// The tools that collect, sum up and page the references of a position.
import { KeptSets } from "../kept-sets.js";
import type { CollectedReferences, FilePosition, Reference, UnresolvedReason } from "../protocol.js";
import { mayBeUse } from "../reasons.js";
import { SemanticSession, type SemanticContext } from "../session.js";
import { clip, plural } from "../../../text/lines.js";
import { collectionOf, tools, type Collection, type ToolName } from "./envelope.js";
import type { PositionInput } from "./file-evidence.js";
import { offsetOf, pageOf } from "./presentation.js";
import { groupByFile } from "./reference-groups.js";
import { gapFromUnread, showProject, withShownFiles } from "./shown.js";
import { untracedUses, type UntracedUses } from "./untraced.js";

export interface ReferenceOptions {
  readonly includeDeclaration: boolean;
  readonly crossWorkspace: boolean;
  readonly maxCandidates?: number;
}

interface PageInput {
  readonly referenceSetId: string;
  readonly cursor?: string;
  readonly pageSize: number;
}

export interface ReferenceSet extends CollectedReferences {
  readonly id: string;
  readonly session: SemanticSession;
  readonly reused: boolean;
  readonly untraced: UntracedUses;
}

/** One collection serves with and without its declarations; the id says which view was asked for. */
const WITHOUT_DECLARATIONS = ".uses";
const MAX_SIGNATURE = 400;
const MAX_DEFINITIONS_SHOWN = 10;

async function viewOf(set: Omit<ReferenceSet, "untraced">, includeDeclaration: boolean): Promise<ReferenceSet> {
  const { session, name, aliases, definitions } = set;
  const references = set.references.filter(({ isDeclaration }) => !isDeclaration);
  const home = definitions[0]?.file ?? set.references[0]?.file;
  const untraced = home ? await untracedUses(session, [name, ...aliases], home, references.length === 0) : { gaps: [] };
  return includeDeclaration
    ? { ...set, untraced }
    : { ...set, untraced, id: set.id + WITHOUT_DECLARATIONS, references };
}

export async function collectAt(
  context: SemanticContext,
  session: SemanticSession,
  { file, line, column }: FilePosition,
  { includeDeclaration, crossWorkspace, maxCandidates }: ReferenceOptions,
): Promise<ReferenceSet> {
  const query = { file, line, column, crossWorkspace, maxCandidates };
  const { id, answer, reused } = await KeptSets.of(context, "references").collect(session, query);
  return viewOf({ ...answer, id, session, reused }, includeDeclaration);
}

async function collect(input: PositionInput & ReferenceOptions, context: SemanticContext): Promise<ReferenceSet> {
  const { session, file } = await SemanticSession.openAt(context, input.file);
  return collectAt(context, session, { ...input, file }, input);
}

async function reopen(givenId: string, context: SemanticContext): Promise<ReferenceSet> {
  const includeDeclaration = !givenId.endsWith(WITHOUT_DECLARATIONS);
  const kept = includeDeclaration ? givenId : givenId.slice(0, -WITHOUT_DECLARATIONS.length);
  const { id, answer, session } = await KeptSets.of(context, "references").reopen(context, kept, "lsp_references");
  return viewOf({ ...answer, id, session, reused: true }, includeDeclaration);
}

export function collectionOfSet(set: ReferenceSet): Collection {
  const { textSearch, unresolved, unreadableFiles, session, reused, untraced } = set;
  const unchecked = textSearch.matchesFound - textSearch.matchesChecked;
  const inDoubt = unresolved.filter(({ reason }) => mayBeUse(reason)).length;
  const collection = collectionOf(
    [unchecked > 0 && `maxCandidates left ${plural(unchecked, "text match", "text matches")} unchecked.`],
    [
      inDoubt > 0 && `${plural(inDoubt, "text match", "text matches")} could not be resolved.`,
      gapFromUnread(session, unreadableFiles),
      ...untraced.gaps,
    ],
  );
  return { ...collection, note: untraced.note, reusedPreviousCollection: reused };
}

export function countsOf({ id, name, aliases, references, unresolved, textSearch }: ReferenceSet) {
  const inOwner = references.filter(({ discoveryMethod }) => discoveryMethod === "owning-workspace-language-server");
  const unresolvedByReason: Partial<Record<UnresolvedReason, number>> = {};
  for (const { reason } of unresolved) unresolvedByReason[reason] = (unresolvedByReason[reason] ?? 0) + 1;
  return {
    identifier: name,
    ...(aliases.length > 0 && { alsoSearchedAs: aliases }),
    references: {
      verifiedTotal: references.length,
      foundByOwningWorkspaceLanguageServer: inOwner.length,
      verifiedFromOtherWorkspaces: references.length - inOwner.length,
    },
    textSearch,
    ...(unresolved.length > 0 && { unresolvedByReason }),
    filesAffected: new Set(references.map(({ file }) => file)).size,
    referenceSetId: id,
  };
}

export function auditOf(set: ReferenceSet) {
  const { session, definitions, signature, project, projectsSearched } = set;
  return {
    definitions: withShownFiles(session, definitions.slice(0, MAX_DEFINITIONS_SHOWN)),
    ...(definitions.length > MAX_DEFINITIONS_SHOWN && { definitionsFound: definitions.length }),
    ...(signature && { signature: clip(signature, MAX_SIGNATURE) }),
    ...countsOf(set),
    project: showProject(session, project),
    projectsSearched,
    freshness: "verified-current" as const,
  };
}

export const pagersFor = (sets: readonly ReferenceSet[]): ToolName[] =>
  tools(
    sets.some(({ references }) => references.length > 0) && "lsp_reference_page",
    sets.some(({ unresolved }) => unresolved.length > 0) && "lsp_unresolved_reference_page",
  );

export async function countReferences(input: PositionInput & ReferenceOptions, context: SemanticContext) {
  const set = await collect(input, context);
  return {
    result: countsOf(set),
    collection: collectionOfSet(set),
    presentation: { mode: "count-only" as const },
    continueWith: tools("lsp_audit_symbol", ...pagersFor([set])),
  };
}

export async function auditSymbol(input: PositionInput & ReferenceOptions, context: SemanticContext) {
  const set = await collect(input, context);
  return {
    result: auditOf(set),
    collection: collectionOfSet(set),
    presentation: { mode: "compact-summary" as const },
    continueWith: pagersFor([set]),
  };
}

function referencePageOf(set: ReferenceSet, cursor: string | undefined, pageSize: number) {
  const { references, unresolved, session } = set;
  const offset = offsetOf(cursor, references.length);
  const page = pageOf(references.length, offset, pageSize);
  const locations: Reference[] = withShownFiles(session, references.slice(offset, offset + pageSize));
  return {
    result: { ...countsOf(set), referenceGroups: groupByFile(locations) },
    collection: collectionOfSet(set),
    presentation: { ...page, locationsAvailable: references.length, locationsReturned: locations.length },
    continueWith: tools(
      page.nextCursor !== undefined && "lsp_reference_page",
      unresolved.length > 0 && "lsp_unresolved_reference_page",
    ),
  };
}

/** A command's sets end with its process, so with `isLastCall` there are no pages and nothing is left for later. */
export async function references(
  input: PositionInput & ReferenceOptions & { readonly pageSize: number },
  context: SemanticContext,
  isLastCall: boolean,
) {
  const set = await collect(input, context);
  const page = referencePageOf(set, undefined, isLastCall ? Infinity : input.pageSize);
  const candidates = isLastCall ? withShownFiles(set.session, set.unresolved) : undefined;
  return {
    ...page,
    result: { ...page.result, ...(candidates && { candidates }) },
    continueWith: isLastCall ? [] : page.continueWith,
  };
}

export async function referencePage({ referenceSetId, cursor, pageSize }: PageInput, context: SemanticContext) {
  return referencePageOf(await reopen(referenceSetId, context), cursor, pageSize);
}

export async function unresolvedPage({ referenceSetId, cursor, pageSize }: PageInput, context: SemanticContext) {
  const set = await reopen(referenceSetId, context);
  const offset = offsetOf(cursor, set.unresolved.length);
  const presentation = pageOf(set.unresolved.length, offset, pageSize);
  const candidates = withShownFiles(set.session, set.unresolved.slice(offset, offset + pageSize));
  return {
    result: { identifier: set.name, referenceSetId, textSearch: set.textSearch, candidates },
    collection: collectionOfSet(set),
    presentation,
    continueWith: tools(
      presentation.nextCursor !== undefined && "lsp_unresolved_reference_page",
      candidates.some(({ reason }) => reason === "import-not-resolved" || reason === "no-definition") &&
        "lsp_diagnostics",
    ),
  };
}
