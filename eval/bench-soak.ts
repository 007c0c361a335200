// Whether a server grows: its live memory as it answers 10,000 mixed calls.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Scratch } from "./bench-process.js";
import type { BenchSample } from "./bench-sample.js";
import { printTable, startServer } from "./harness.js";

const ROUNDS = 5;
const CALLS_A_ROUND = 2_000;
const REPORT_EVERY_MS = 2_000;

const REPORT_MEMORY = `if (require("node:worker_threads").isMainThread) setInterval(() => {
  gc();
  require("node:fs").writeFileSync(__filename + ".json", JSON.stringify(process.memoryUsage()));
}, ${REPORT_EVERY_MS}).unref();`;

function callFor(number: number, { queries, symbols, typicalFile }: BenchSample): [string, Record<string, unknown>] {
  const { name, path } = symbols[number % symbols.length] ?? { name: "main", path: typicalFile };
  const calls: [string, Record<string, unknown>][] = [
    // Each query is new, as an agent's are.
    ["locate", { query: `${queries[number % queries.length]} word${number}` }],
    ["read_range", { path, start: 1, end: 30 }],
    ["outline", { path }],
    ["code.find_symbol", { symbol: name }],
    ["navigator_symbol_context", { symbol: name }],
    ["code.trace_callers", { symbol: name, path }],
    ["read_range", { path: `missing${number}` }],
  ];
  return calls[number % calls.length]!;
}

export async function soak(root: string, sample: BenchSample, scratch: Scratch): Promise<void> {
  const preload = join(scratch.folder, "memory.cjs");
  writeFileSync(preload, REPORT_MEMORY);
  const server = await startServer(root, {
    nodeArguments: ["--expose-gc", "--require", preload],
    env: { MENTU_NAV_CACHE_DIR: scratch.folder },
  });
  const rows = [];
  for (let number = 1; number <= ROUNDS * CALLS_A_ROUND; number++) {
    // Refused calls are part of the mix.
    await server.call(...callFor(number, sample)).catch(() => undefined);
    if (number % CALLS_A_ROUND > 0) continue;
    await sleep(REPORT_EVERY_MS * 1.5);
    const { heapUsed, external, rss } = JSON.parse(readFileSync(`${preload}.json`, "utf8")) as NodeJS.MemoryUsage;
    rows.push([number, ...[heapUsed, external, rss].map((bytes) => (bytes / 2 ** 20).toFixed(1))]);
  }
  await server.close();
  printTable([["Calls", "Heap MB", "Buffers MB", "Resident MB"], ...rows]);
}
