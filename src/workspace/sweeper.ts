// Keeps a listing current for a server that has no watcher. It replays its last walk, with a second thread on half the files.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { findCheckoutTop } from "../git/checkout.js";
import { workerFile } from "../installation.js";
import type { Listing } from "./listing.js";
import { readStamps } from "./stamps.js";
import { isUnchanged, listingOf, recordWalk, type WalkRecord } from "./walk-record.js";

/** With fewer files, the messages cost as much as the second thread saves. */
const MIN_SHARED_FILES = 2_000;
/** The main thread checks the folders too. */
const WORKER_SHARE = 0.55;

/** Loading the module takes 4 ms, which no CLI call should pay. */
async function startWorker(root: string): Promise<Worker> {
  const { Worker } = await import("node:worker_threads");
  return new Worker(workerFile("stamps"), { workerData: root, execArgv: [] });
}

export class Sweeper {
  private record: WalkRecord | undefined;
  private last: { readonly stamps: Buffer; readonly listing: Listing } | undefined;
  private worker: Worker | undefined;
  /** The record whose paths the worker has. */
  private sent: WalkRecord | undefined;

  constructor(private readonly root: string) {}

  async sweep(): Promise<Listing> {
    // The environment is fixed, and git's files are among the record's stamps. A new checkout above the root is neither.
    const settings = findCheckoutTop(this.root) ?? "";
    const replayed = this.record?.settings === settings ? await this.replay(this.record) : undefined;
    if (replayed) return replayed;
    const { listing, record } = await recordWalk(this.root, () => settings);
    [this.record, this.last] = [record, undefined];
    return listing;
  }

  close(): void {
    void this.worker?.terminate();
    this.worker = this.sent = undefined;
  }

  private async replay(record: WalkRecord): Promise<Listing | undefined> {
    const { paths } = record;
    const isShared = paths.length >= MIN_SHARED_FILES && availableParallelism() > 1;
    const middle = isShared ? Math.floor(paths.length * WORKER_SHARE) : 0;
    const asked = isShared ? this.askWorker(record, middle) : new Float64Array();
    const second = record.stamps.every(isUnchanged) ? readStamps(this.root, paths.slice(middle)) : undefined;
    const first = await asked;
    if (!first || !second) return undefined;
    const stamps = Buffer.concat([Buffer.from(first.buffer), Buffer.from(second.buffer)]);
    if (!this.last?.stamps.equals(stamps)) this.last = { stamps, listing: listingOf(record, [...first, ...second]) };
    return this.last.listing;
  }

  /** A worker that fails is as good as a record that no longer holds. */
  private async askWorker(record: WalkRecord, count: number): Promise<Float64Array | null> {
    const worker = (this.worker ??= await startWorker(this.root));
    worker.postMessage(this.sent === record ? null : record.paths.slice(0, count));
    this.sent = record;
    worker.ref();
    const stopped = new AbortController();
    const onExit = (): void => stopped.abort();
    worker.once("exit", onExit);
    try {
      return (await once(worker, "message", { signal: stopped.signal }))[0] as Float64Array | null;
    } catch {
      this.close();
      return null;
    } finally {
      worker.off("exit", onExit).unref();
    }
  }
}
