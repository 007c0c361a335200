// The `data` of the two traces.
import type { Confidence } from "../../resolve/binder.js";
import type { Doubt } from "../accounting/accounting.js";
import type { Route } from "../routes/handlers.js";
import type { OpenCall } from "./paths.js";
import type { EntryReason } from "./callers.js";
import type { Relation } from "../../model/model.js";
import type { FlowNode } from "./callees.js";
import type { SymbolKind } from "../../syntax/symbol.js";

export interface SymbolLocation {
  readonly symbol: string;
  readonly path: string;
  readonly line: number;
}

export interface Candidates {
  readonly candidates?: readonly SymbolLocation[];
  /** The number of candidates, where there are more than are listed. */
  readonly candidateCount?: number;
}

export interface CallItem extends Candidates {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  /** The qualified name, where `callerSymbol` is the bare one. */
  readonly caller: string;
  readonly callerSymbol: string | null;
  readonly callerRange: { readonly startLine: number; readonly endLine: number } | null;
  readonly relation: Relation | "requests";
  /** The route that a request over HTTP reaches. */
  readonly route?: Route;
  readonly confidence: Confidence;
  /** Why a use with no candidates is ambiguous. */
  readonly reason?: Doubt;
  readonly verified?: true;
  readonly through?: SymbolLocation;
  readonly snippet: string;
}

export interface CallerVertex extends SymbolLocation {
  /** The target has 0. */
  readonly id: number;
  readonly depth: number;
  /** Its callers were not looked for, or were cut. */
  readonly stop?: "depth" | "size";
  /** Ambiguous calls of it, which are not followed. */
  readonly ambiguous?: number;
}

export interface CallerEdge {
  readonly caller: number;
  readonly callee: number;
  /** The lines of the calls, in the caller's file. */
  readonly lines: readonly number[];
  /** The number of lines, where there are more than are listed. */
  readonly lineCount?: number;
  readonly confidence: Confidence;
}

export interface EntryPoint extends SymbolLocation {
  readonly id: number;
  readonly reason: EntryReason;
  readonly routes?: readonly Route[];
}

export interface CallerGraph {
  readonly nodes: readonly CallerVertex[];
  readonly adjacency: readonly CallerEdge[];
  /** Each is a group of nodes that reach each other. */
  readonly cycles: readonly (readonly number[])[];
  readonly truncated: boolean;
  readonly probableEntryPoints: readonly EntryPoint[];
}

export interface CallersData {
  readonly target: SymbolLocation & { readonly kind: SymbolKind };
  readonly count: number;
  readonly returnedCount: number;
  readonly items: readonly CallItem[];
  readonly recursive: CallerGraph | null;
  readonly mermaid?: string;
}

export interface FlowItem extends Candidates {
  readonly symbol: string;
  readonly path: string;
  readonly kind: SymbolKind;
  readonly rangeLine: { readonly init: number; readonly end: number };
  /** Where its parent calls it. Only the first few have a snippet. */
  readonly via: readonly { readonly line: number; readonly snippet?: string }[];
  readonly relation?: FlowNode["relation"];
  readonly confidence?: Confidence;
  readonly verified?: true;
  readonly stop?: FlowNode["stop"];
  readonly external?: number;
  readonly unresolved?: number;
  readonly unresolvedNames?: readonly string[];
  readonly callees: readonly FlowItem[];
}

/** The first step is the function that the path starts from, and has no call. */
export interface PathStep extends SymbolLocation, Pick<FlowItem, "relation" | "confidence" | "verified"> {
  readonly calledAt?: { readonly path: string; readonly line: number };
}

export interface CallPath {
  /** That of its least sure step. */
  readonly confidence: Confidence;
  readonly steps: readonly PathStep[];
}

export interface FlowData {
  readonly entrypoint: SymbolLocation & { readonly kind: SymbolKind };
  /** The paths to `to`, where it was given. The tree then holds only these. */
  readonly paths?: readonly CallPath[];
  readonly notFollowed?: readonly OpenCall[];
  readonly root: FlowItem;
  readonly mermaid?: string;
}
