// The tools that start from a name.
import { present, sum } from "../../../collections.js";
import { NavigatorError } from "../../../errors.js";
import { nameKey } from "../../../git/names.js";
import type { Location, NamedLocation } from "../protocol.js";
import { SemanticSession, type SemanticContext } from "../session.js";
import { isCompilerSource, isIdentifier } from "../sources.js";
import { clip, plural } from "../../../text/lines.js";
import { collectionOf, tools, type Collection, type Presentation } from "./envelope.js";
import { subsetOf } from "./presentation.js";
import { auditOf, collectAt, collectionOfSet, countsOf, pagersFor, type ReferenceSet } from "./reference-evidence.js";
import { gapFromUnread, withShownFiles } from "./shown.js";

interface NamedInput {
  readonly symbol: string;
  readonly fileHint?: string;
  readonly maxDefinitions?: number;
  readonly maxCandidates?: number;
  readonly includeDeclaration: boolean;
}

function checkIdentifier(symbol: string): string {
  if (isIdentifier(symbol)) return symbol;
  const advice = "Give one name, such as total for cart.total.";
  throw new NavigatorError("INVALID_INPUT", `"${clip(symbol, 60)}" is not an identifier. ${advice}`);
}

export async function workspaceSymbols(
  { query, maxResults, maxCandidates }: { query: string; maxResults?: number; maxCandidates?: number },
  context: SemanticContext,
) {
  const session = await SemanticSession.open(context);
  const found = await session.ask("findSymbols", { text: query.trim(), exact: false, maxFiles: maxCandidates });
  const symbols = withShownFiles(session, found.symbols.slice(0, maxResults));
  const unchecked = found.filesMatched - found.filesChecked;
  return {
    result: { symbolsFound: found.symbols.length, symbols },
    collection: collectionOf(
      [unchecked > 0 && `maxCandidates left ${plural(unchecked, "file")} unchecked.`],
      [gapFromUnread(session, found.unreadableFiles)],
    ),
    presentation: subsetOf(found.symbols.length, symbols.length),
    continueWith: symbols.length > 0 ? tools("lsp_count_named_symbol", "lsp_audit_named_symbol") : [],
  };
}

export async function countTextMatches({ symbol }: { symbol: string }, context: SemanticContext) {
  const session = await SemanticSession.open(context);
  const { files, unreadableFiles } = await session.ask("countText", { name: checkIdentifier(symbol) });
  return {
    result: {
      matchesFound: sum(files.map(({ matches }) => matches)),
      filesContainingMatches: files.length,
      semanticVerificationPerformed: false,
    },
    collection: collectionOf([], [gapFromUnread(session, unreadableFiles)]),
    presentation: { mode: "count-only" as const },
    continueWith: files.length > 0 ? tools("lsp_count_named_symbol", "lsp_audit_named_symbol") : [],
  };
}

/** A hint is a path, or any part of one. Its case counts only where some source file has it. */
function hintTest(session: SemanticSession, hint: string): (file: string) => boolean {
  const testFor = (ignoreCase: boolean) => {
    const part = nameKey(hint.replaceAll("\\", "/").replace(/^\.\//, ""), ignoreCase);
    const isAbsolute = part.startsWith(nameKey(session.fileAt(""), ignoreCase));
    return (file: string): boolean => nameKey(isAbsolute ? file : `/${session.show(file)}`, ignoreCase).includes(part);
  };
  return testFor(!session.inventory.filter(isCompilerSource).some(testFor(false)));
}

async function usesOfHintedFile(session: SemanticSession, name: string, hint: string) {
  const files = session.inventory.filter(isCompilerSource).filter(hintTest(session, hint));
  const uses: Location[] = files.length > 0 ? await session.ask("usesResolvingTo", { name, files }) : [];
  const [firstMatch] = withShownFiles(session, uses);
  return {
    filesMatchingHint: files.length,
    matchesResolvingToHintedFile: uses.length,
    ...(firstMatch && { firstMatch }),
  };
}

async function collectNamed(input: NamedInput, context: SemanticContext) {
  const { fileHint, maxDefinitions } = input;
  const session = await SemanticSession.open(context);
  const found = await session.ask("findSymbols", { text: checkIdentifier(input.symbol), exact: true });
  const isHinted = fileHint ? hintTest(session, fileHint) : () => true;
  const selected = found.symbols.filter(({ file }) => isHinted(file));

  const analysed: { declaration: NamedLocation; set: ReferenceSet }[] = [];
  const gaps = [gapFromUnread(session, found.unreadableFiles)];
  for (const declaration of selected.slice(0, maxDefinitions)) {
    const { file, range } = declaration;
    try {
      const set = await collectAt(context, session, { file, ...range.start }, { ...input, crossWorkspace: true });
      analysed.push({ declaration: { ...declaration, file: session.show(file) }, set });
    } catch (error) {
      // One broken project must not hide the definitions in the others.
      if (!(error instanceof NavigatorError) || error.code === "CANCELLED" || selected.length === 1) throw error;
      gaps.push(`${session.show(file)}:${range.start.line} was not analysed. ${error.message}`);
    }
  }

  const skipped = selected.length - Math.min(selected.length, maxDefinitions ?? Infinity);
  const statuses = analysed.map(({ set }) => collectionOfSet(set).status);
  const collection: Collection = collectionOf(
    [
      skipped > 0 && `maxDefinitions left ${plural(skipped, "definition")} unchecked.`,
      statuses.includes("limited") && "maxCandidates left text matches unchecked.",
    ],
    [...gaps, statuses.includes("partial") && "Some text matches could not be resolved."],
  );
  const selection = (["no-definition", "one-definition"] as const)[selected.length] ?? "multiple-definitions";
  const definitionSelectionStatus = `${selection}-selected` as const;
  const followUpReasons = present([
    collection.status !== "complete" && `collection-is-${collection.status}`,
    selected.length !== 1 && definitionSelectionStatus,
  ]);
  const summary = {
    exactDefinitionsFound: found.symbols.length,
    definitionsMatchingFileHint: selected.length,
    definitionSelectionStatus,
    semanticEvidence: {
      status: followUpReasons.length > 0 ? ("follow-up-required" as const) : ("usable-as-requested" as const),
      followUpReasons,
    },
  };
  const toNarrow = tools(
    selected.length === 0 && (fileHint ? "lsp_document_symbols" : "lsp_workspace_symbols"),
    selected.length > 1 && "lsp_audit_symbol",
  );
  return {
    session,
    analysed,
    summary,
    collection,
    continueWith: [...toNarrow, ...pagersFor(analysed.map(({ set }) => set))],
  };
}

const summarised = (mode: Presentation["mode"], count: number): Presentation => ({ ...subsetOf(count, count), mode });

export async function countNamedSymbol(input: NamedInput, context: SemanticContext) {
  const { analysed, summary, collection, continueWith } = await collectNamed(input, context);
  const definitions = analysed.map(({ declaration, set }) => ({
    ...declaration,
    ...countsOf(set),
    collection: collectionOfSet(set),
  }));
  return {
    result: { ...summary, definitions },
    collection,
    presentation: summarised("count-only", definitions.length),
    continueWith: tools(analysed.length > 0 && "lsp_audit_named_symbol", ...continueWith),
  };
}

export async function auditNamedSymbol(input: NamedInput, context: SemanticContext) {
  const { session, analysed, summary, collection, continueWith } = await collectNamed(input, context);
  const audits = analysed.map(({ declaration, set }) => ({
    ...declaration,
    ...auditOf(set),
    collection: collectionOfSet(set),
  }));
  const hint = summary.definitionsMatchingFileHint === 0 ? input.fileHint : undefined;
  const fileHintResolution = hint ? await usesOfHintedFile(session, input.symbol, hint) : undefined;
  return {
    result: { ...summary, ...(fileHintResolution && { fileHintResolution }), audits },
    collection,
    presentation: summarised("compact-summary", audits.length),
    continueWith: tools(fileHintResolution?.firstMatch && "lsp_audit_symbol", ...continueWith),
  };
}
