import type { FileStamp, Listing, SkippedPath } from "./listing.js";
import type { Workspace } from "./workspace.js";

/** One of the ids in `languages/catalog.ts`. */
export type LanguageId = string;

export const FILE_KINDS = ["source", "test", "docs", "config"] as const;

export type FileKind = (typeof FILE_KINDS)[number];

export interface IndexedFile extends FileStamp {
  readonly path: string;
  readonly language: LanguageId | undefined;
  readonly kind: FileKind;
  /** Whether the bytes on disk are the text that was indexed, with no secret in it, for as long as the stamp stays. */
  readonly isVerbatim: boolean;
  /** Whether masking leaves its text as it is, for as long as the stamp stays. */
  readonly isSecretFree?: boolean;
}

/** Keeps one summary in each slot between processes, as plain data. It may lose any of them. */
export interface SummaryCache {
  /** The process ends with this call, so even a summary that serves one question alone is worth the time to write. */
  readonly isForOneCall: boolean;
  /** Undefined unless the slot holds this `version`, which is a hash of all that the summary depends on. */
  readSummary(slot: string, version: string): unknown;
  writeSummary(slot: string, version: string, summary: unknown): void;
}

/**
 * A repository's text files at the start of a call. The same object serves every call until a file changes, and so does
 * each `IndexedFile` until that file changes: a `WeakMap` keyed by either is a cache that cannot go stale.
 */
export interface FileSet {
  readonly workspace: Workspace;
  readonly listing: Listing;
  /** The files in path order, without binaries, lockfiles, and minified or very large files. */
  readonly files: readonly IndexedFile[];
  /** What the walk passed over, and what was listed and not indexed. `unreadNotes` tells a reply of them. */
  readonly skipped: readonly SkippedPath[];
  /** A sentence for the result to carry while a long first indexing is unfinished. */
  readonly partial: string | undefined;
  /** Missing where the cache is off, or the repository is too small to have one. */
  readonly cache?: SummaryCache;
  file(path: string): IndexedFile | undefined;
  /** Files that may hold `name` as a whole identifier, by path. It never leaves one out; confirm on the text. */
  filesWithIdentifier(name: string): readonly IndexedFile[];
}
