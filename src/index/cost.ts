// What indexing takes, counted in bytes of text.
import { MAX_RANKED_FILE_BYTES } from "../workspace/limits.js";
import type { ListedFile } from "../workspace/listing.js";

const OPENING_COST = 500;

export const costOf = (size: number): number => OPENING_COST + (size > MAX_RANKED_FILE_BYTES ? 0 : size);

export const totalCost = (files: readonly ListedFile[]): number =>
  files.reduce((sum, { size }) => sum + costOf(size), 0);

const MIB = 1024 * 1024;
/** Small batches balance the threads and are cheap to redo; large ones repeat fewer terms and are faster to search. */
const BATCH_BYTES = { min: 1 * MIB, max: 12 * MIB, count: 8 };

/** The mean size of an indexing batch, in bytes. */
export function batchBytesFor(total: number): number {
  return Math.max(BATCH_BYTES.min, total / Math.max(BATCH_BYTES.count, Math.ceil(total / BATCH_BYTES.max)));
}

/** Batches shrink towards the end, since the other threads stand idle while the last one is indexed. */
export function nextBatchBytes(total: number, left: number): number {
  const mean = batchBytesFor(total);
  return Math.max(BATCH_BYTES.min, mean / 2, Math.min(left / 2.5, mean * 1.3, BATCH_BYTES.max * 1.1));
}
