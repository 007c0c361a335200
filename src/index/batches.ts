// Splits files into batches and indexes them, on worker threads when there is enough to do.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { workerFile } from "../installation.js";
import type { ListedFile } from "../workspace/listing.js";
import type { Workspace } from "../workspace/workspace.js";
import type { RepositoryCache } from "./cache.js";
import { costOf, nextBatchBytes, totalCost } from "./cost.js";

export interface WorkerSetup {
  readonly root: string;
  readonly cacheFolder: string | undefined;
}

export interface BuiltSegment {
  readonly buffer: ArrayBuffer;
  readonly cacheName: string | undefined;
}

/** Starting a thread takes about as long as indexing this much. */
const MAX_INLINE_BYTES = 2 * 1024 * 1024;
/** Each thread holds some 60 MB. */
const MAX_THREADS = 4;

function split(files: readonly ListedFile[], total: number): ListedFile[][] {
  const batches: ListedFile[][] = [];
  let [room, left] = [0, total];
  for (const file of files) {
    if (room <= 0) {
      batches.push([]);
      room = nextBatchBytes(total, left);
    }
    batches.at(-1)?.push(file);
    room -= costOf(file.size);
    left -= costOf(file.size);
  }
  return batches;
}

export interface BatchRun {
  readonly workspace: Workspace;
  readonly cache: RepositoryCache | undefined;
  readonly signal: AbortSignal;
  readonly onSegment: (built: BuiltSegment) => void;
}

export async function indexInBatches(
  files: readonly ListedFile[],
  { workspace, cache, signal, onSegment }: BatchRun,
): Promise<void> {
  const total = totalCost(files);
  if (total <= MAX_INLINE_BYTES) {
    const buffer = (await import("./segment-builder.js")).buildSegment(workspace, files);
    return onSegment({ buffer, cacheName: await cache?.write(buffer) });
  }
  const batches = split(files, total);
  const workerData: WorkerSetup = { root: workspace.root, cacheFolder: cache?.folder };
  const workers = Array.from(
    { length: Math.min(availableParallelism(), MAX_THREADS, batches.length) },
    // The host's own flags, such as --input-type, can stop a worker from starting.
    () =>
      new Worker(workerFile("index"), { workerData, execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 16 } }),
  );
  const drain = async (worker: Worker): Promise<void> => {
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      worker.postMessage(batch);
      const [built] = (await once(worker, "message", { signal })) as [BuiltSegment];
      onSegment(built);
    }
  };
  try {
    await Promise.all(workers.map(drain));
  } finally {
    for (const worker of workers) void worker.on("error", () => undefined).terminate();
  }
}
