// One line of the log. telemetry/record.schema.json describes the same shape for other readers.

export interface LoggedHit {
  readonly path: string;
  /** Counts from 1. */
  readonly rank: number;
  readonly retriever: string | null;
  readonly lang: string | null;
}

export interface LogEntry {
  readonly ts: string;
  readonly session: string;
  readonly op: string;
  readonly query_hash: string | null;
  readonly lang_detected: string | null;
  readonly k: number | null;
  readonly hits: readonly LoggedHit[];
  readonly reads: readonly string[];
  readonly expansions: number;
  readonly filtered_out_later_opened: readonly string[];
  readonly corpus_class_counts: Readonly<Record<string, number>>;
  // Logs of the earlier navigator lack the fields below.
  readonly root?: string;
  /** The front end, under the name that version 1 of the log gives it. */
  readonly door?: string;
  readonly duration_ms?: number;
  readonly reply_bytes?: number;
  /** The total size of the files that the hits point at. */
  readonly pointed_bytes?: number;
  /** Files that matched but were ranked below `k`. */
  readonly cut_paths?: readonly string[];
}
