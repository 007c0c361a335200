import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { isSettledAt, sameStamp, type FileStamp } from "../../workspace/listing.js";
import { pathWithin } from "../../workspace/paths.js";
import { Workspace } from "../../workspace/workspace.js";

/** A file as it was when an answer was computed from it. */
export interface FileRecord {
  readonly file: string;
  readonly stamp: FileStamp | undefined;
  readonly readAt: number;
  /** Absent for a file that was listed but not read, or could not be. */
  readonly hash?: string;
}

export const hashText = (text: string): string => createHash("sha256").update(text).digest("hex");

export function stampOf(file: string): FileStamp | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats && { size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs, ino: stats.ino };
  } catch {
    return undefined;
  }
}

export function workspaceHolding(roots: readonly string[], file: string): Workspace | undefined {
  const root = roots.find((candidate) => pathWithin(candidate, file) !== undefined);
  return root === undefined ? undefined : new Workspace(root);
}

/** The stamp decides where it can; otherwise the content does, so that a touched file still counts as the same. */
export function isUnchanged(record: FileRecord, read: (file: string) => string | undefined): boolean {
  const stamp = stampOf(record.file);
  if (!stamp || !record.stamp) return stamp === record.stamp;
  if (sameStamp(stamp, record.stamp) && (isSettledAt(stamp, record.readAt) || record.hash === undefined)) return true;
  const text = read(record.file);
  return text !== undefined && hashText(text) === record.hash;
}
