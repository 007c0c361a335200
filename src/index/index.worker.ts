import { parentPort, workerData } from "node:worker_threads";
import type { ListedFile } from "../workspace/listing.js";
import { Workspace } from "../workspace/workspace.js";
import type { BuiltSegment, WorkerSetup } from "./batches.js";
import { RepositoryCache } from "./cache.js";
import { buildSegment } from "./segment-builder.js";

const { root, cacheFolder } = workerData as WorkerSetup;
const workspace = new Workspace(root);
const cache = cacheFolder === undefined ? undefined : new RepositoryCache(cacheFolder);

async function index(files: ListedFile[]): Promise<void> {
  const buffer = buildSegment(workspace, files);
  parentPort?.postMessage({ buffer, cacheName: await cache?.write(buffer) } satisfies BuiltSegment, [buffer]);
}

parentPort?.on("message", (files: ListedFile[]) => void index(files));
