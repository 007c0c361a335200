// The tools that ask about one file or one position.
import { present } from "../../../collections.js";
import type { Diagnostic, Position } from "../protocol.js";
import { SemanticSession, type SemanticContext } from "../session.js";
import { collectionOf, tools } from "./envelope.js";
import { subsetOf } from "./presentation.js";
import { showProject, withShownFiles } from "./shown.js";

export interface PositionInput extends Position {
  readonly file: string;
}

interface FileInput {
  readonly file: string;
  readonly maxResults?: number;
}

export async function documentSymbols(input: FileInput, context: SemanticContext) {
  const { session, file } = await SemanticSession.openAt(context, input.file);
  const found = await session.ask("documentSymbols", { file });
  const symbols = withShownFiles(session, found.slice(0, input.maxResults));
  return {
    result: { symbolsFound: found.length, symbols },
    collection: collectionOf([], []),
    presentation: subsetOf(found.length, symbols.length),
    continueWith: found.length > 0 ? tools("lsp_definition", "lsp_audit_symbol") : [],
  };
}

const NOTHING_HERE = "It is no name, or its import or its receiver's type does not resolve.";

export async function definition({ line, column, ...input }: PositionInput, context: SemanticContext) {
  const { session, file } = await SemanticSession.openAt(context, input.file);
  const { definitions, project } = await session.ask("definition", { file, line, column });
  const isResolved = definitions.length > 0;
  return {
    result: {
      definitionMatch: isResolved ? ("resolved" as const) : ("unresolved" as const),
      definitions: withShownFiles(session, definitions),
      project: showProject(session, project),
    },
    collection: collectionOf([], [!isResolved && `No definition for this position. ${NOTHING_HERE}`]),
    presentation: subsetOf(definitions.length, definitions.length),
    continueWith: isResolved ? tools("lsp_hover", "lsp_count_references") : tools("lsp_diagnostics"),
  };
}

export async function hover({ line, column, ...input }: PositionInput, context: SemanticContext) {
  const { session, file } = await SemanticSession.openAt(context, input.file);
  const { type, documentation, range, project } = await session.ask("hover", { file, line, column });
  return {
    result: {
      typeAndDocumentation: present([type, documentation]).join("\n\n"),
      ...(range && { range }),
      project: showProject(session, project),
    },
    collection: collectionOf([], [!type && `No type for this position. ${NOTHING_HERE}`]),
    presentation: { mode: "all-items" as const },
    continueWith: type ? tools("lsp_definition", "lsp_audit_symbol") : tools("lsp_document_symbols"),
  };
}

export interface DiagnosticReport {
  readonly diagnosticsFound: number;
  readonly errorCount: number;
  readonly items: readonly Diagnostic[];
}

export async function diagnostics(input: FileInput, context: SemanticContext) {
  const { session, file } = await SemanticSession.openAt(context, input.file);
  const { items, contentHash, missingDependencies, project, ...answer } = await session.ask("diagnostics", { file });
  const hasChanged = !session.hasContent(file, contentHash);
  const doubt = hasChanged
    ? { reason: "changed-during-analysis", message: "The file changed while it was checked. Ask again." }
    : answer.doubt;
  const report: DiagnosticReport = {
    diagnosticsFound: items.length,
    errorCount: items.filter(({ severity }) => severity === "error").length,
    items: items.slice(0, input.maxResults),
  };
  return {
    result: {
      file: session.show(file),
      evidence: { status: doubt ? ("untrusted" as const) : ("verified" as const), ...doubt, contentHash },
      ...(missingDependencies.length > 0 && { missingDependencies }),
      // An empty list under this name would read as a clean file.
      diagnosticsForCurrentDocument: doubt ? null : report,
      ...(doubt && { unconfirmedDiagnostics: report }),
      project: showProject(session, project),
    },
    collection: collectionOf([], [doubt?.message]),
    presentation: subsetOf(items.length, report.items.length),
    continueWith: items.length > 0 ? tools("lsp_definition", "lsp_hover") : [],
  };
}
