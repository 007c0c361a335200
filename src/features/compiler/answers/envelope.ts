// The shape that every `lsp_*` tool answers in.
import { present } from "../../../collections.js";
import type { NavigatorError } from "../../../errors.js";
import { PACKAGE_NAME, VERSION } from "../../../installation.js";
import { clip } from "../../../text/lines.js";

export const TOOL_NAMES = [
  "lsp_document_symbols",
  "lsp_workspace_symbols",
  "lsp_definition",
  "lsp_hover",
  "lsp_diagnostics",
  "lsp_call_hierarchy",
  "lsp_call_hierarchy_page",
  "lsp_count_text_matches",
  "lsp_count_named_symbol",
  "lsp_count_references",
  "lsp_audit_named_symbol",
  "lsp_audit_symbol",
  "lsp_references",
  "lsp_reference_page",
  "lsp_unresolved_reference_page",
] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export const COLLECTION_STATUSES = ["complete", "limited", "partial", "failed"] as const;
export const PRESENTATION_MODES = ["all-items", "subset", "page", "count-only", "compact-summary"] as const;

export const PRODUCER = { name: PACKAGE_NAME, version: VERSION, resultSchemaVersion: 1 } as const;

/** How far the evidence goes, whatever part of it is shown. */
export interface Collection {
  readonly status: (typeof COLLECTION_STATUSES)[number];
  /** Why it is not complete. */
  readonly reasons?: readonly string[];
  /** Names the matches that are usually a coincidence, and so leave it complete. */
  readonly note?: string;
  readonly reusedPreviousCollection?: boolean;
}

/** How much of the evidence is in this reply. */
export interface Presentation {
  readonly mode: (typeof PRESENTATION_MODES)[number];
  readonly itemsAvailable?: number;
  readonly itemsReturned?: number;
  /** The index of a page's first item, and of the next page's. */
  readonly offset?: number;
  readonly nextCursor?: string;
  readonly locationsAvailable?: number;
  readonly locationsReturned?: number;
  readonly note?: string;
}

export interface Collected<Result> {
  readonly result: Result;
  readonly collection: Collection;
  readonly presentation: Presentation;
  readonly continueWith: readonly ToolName[];
}

export interface Envelope<Result> extends Collected<Result> {
  readonly tool: ToolName;
  readonly producer: typeof PRODUCER;
  readonly request: object;
}

type Maybe<T> = T | false | undefined;

/** The tools to suggest next: those whose condition held. */
export const tools = (...names: Maybe<ToolName>[]): ToolName[] => present(names);

/** A limit that the caller set outranks a gap: lifting it is the first thing to try. */
export function collectionOf(limits: readonly Maybe<string>[], gaps: readonly Maybe<string>[]): Collection {
  const reasons = [...new Set(present([...limits, ...gaps]))];
  if (reasons.length === 0) return { status: "complete" };
  return { status: limits.some(Boolean) ? "limited" : "partial", reasons };
}

export function toFailure(tool: ToolName, { code, message }: NavigatorError): object {
  return {
    tool,
    producer: PRODUCER,
    error: {
      code: code === "PATH_OUTSIDE_WORKSPACE" ? "PATH_OUTSIDE_WORKSPACE_BOUNDARY" : code,
      message: clip(message, 2_000),
    },
    collection: { status: "failed" },
    presentation: { mode: "all-items" },
    continueWith: [],
  };
}
