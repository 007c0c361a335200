import { parentPort, workerData } from "node:worker_threads";
import { readStamps } from "./stamps.js";

let paths: readonly string[] = [];

// A message without paths asks about the same ones again.
parentPort?.on("message", (given: readonly string[] | null) => {
  parentPort?.postMessage(readStamps(workerData as string, (paths = given ?? paths)) ?? null);
});
