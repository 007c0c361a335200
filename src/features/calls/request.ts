import type { LanguageId } from "../../workspace/file-set.js";

export const MAX_DEPTH = 8;
export const DEFAULT_FLOW_DEPTH = 3;
export const DEFAULT_CALLER_DEPTH = 4;

/** The function that a user names. */
export interface TargetInput {
  readonly symbol: string;
  readonly path?: string;
  readonly line?: number;
  readonly language?: LanguageId;
  readonly framework?: string;
}

interface TraceInput extends TargetInput {
  readonly limit: number;
  readonly verify?: boolean;
  readonly mermaid?: boolean;
}

export interface CallerInput extends TraceInput {
  readonly recursive?: boolean;
  readonly max_depth?: number;
  readonly offset?: number;
}

export interface FlowInput extends TraceInput {
  readonly max_depth?: number;
  /** The function to reach. */
  readonly to?: string;
}
