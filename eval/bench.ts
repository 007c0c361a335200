// Our time as a ratio to a peer's, measured in the same run, and our peak memory.
// Usage: npm run bench -- FOLDER [--semantic] [--soak] [--no-wink], or: npm run bench -- --growth [ROW]
// With --endpoints, it times only the listing of routes, in each of several folders.
// For the edit, it adds one file to FOLDER and removes it again.
import { copyFileSync, appendFileSync, readdirSync, rmSync, constants } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { parseArgs } from "node:util";
import { rgPath } from "@vscode/ripgrep";
import { sum } from "../src/collections.js";
import type { CallersData } from "../src/features/calls/shapes.js";
import { PACKAGE_ROOT } from "../src/installation.js";
import { benchGrowth } from "./bench-growth.js";
import { Scratch, timeEach, timeProcess } from "./bench-process.js";
import { sampleOf, type BenchSample } from "./bench-sample.js";
import { soak } from "./bench-soak.js";
import {
  CLI,
  median,
  percentile,
  printTable,
  runScript,
  snapshotOf,
  startServer,
  userPath,
  type RunningServer,
} from "./harness.js";
import { benchSemantic } from "./semantic-bench.js";

const PROCESS_RUNS = 11;
const SEARCHES_AROUND = 7;
/** A first call is timed this often, on a tree where it takes only seconds. */
const FIRST_RUNS = 3;
const MAX_REPEATED_BYTES = 200e6;
const TRACED_SYMBOLS = 40;
/** Each may take seconds. */
const COMMON_METHODS = 5;
/** A row stops after this long, and says how many calls it had. */
const MAX_ROW_MS = 45_000;
const SUMMARIES = "summaries";
const NODE = process.execPath;

type Peer = "rg" | "ctags" | "node";

interface Row {
  readonly call: string;
  readonly ms: number;
  readonly peer: Peer | "the first";
  /** Taken beside `ms`, since a shared machine's speed drifts from one minute to the next. */
  readonly peerMs: number;
  readonly peakMb?: number;
}

interface Bench {
  readonly root: string;
  readonly sample: BenchSample;
  readonly scratch: Scratch;
  readonly env: NodeJS.ProcessEnv;
}

function timePeer({ root, sample, scratch }: Bench, peer: Peer): number {
  const commands = {
    rg: [rgPath, "--no-config", "-c", "-w", sample.symbols[0]?.name ?? "the"],
    node: [NODE, "-e", "0"],
    ctags: ["ctags", "-R", "-f", join(scratch.folder, "tags")],
  };
  rmSync(join(scratch.folder, "tags"), { force: true });
  return timeProcess(root, commands[peer]);
}

function runCli({ root, scratch, env }: Bench, args: readonly string[]): { ms: number; peakMb: number } {
  return { ms: timeProcess(root, [NODE, ...scratch.reportPeak, CLI, ...args], env), peakMb: scratch.takePeakMb() };
}

/** Runs the peer and us in turn. */
function cliRow(bench: Bench, call: string, peer: Peer, calls: readonly string[][], before?: () => void): Row {
  const runs = calls.slice(0, PROCESS_RUNS).map((args) => {
    before?.();
    return { peerMs: timePeer(bench, peer), ...runCli(bench, args) };
  });
  const medianOf = (key: "ms" | "peerMs"): number => median(runs.map((run) => run[key]));
  console.error(`${call}: ${medianOf("ms").toFixed(1)} ms, beside ${medianOf("peerMs").toFixed(1)}`);
  const peakMb = Math.max(...runs.map((run) => run.peakMb));
  return { call, ms: medianOf("ms"), peer, peerMs: medianOf("peerMs"), peakMb };
}

/** The index is cached by now, so the first trace pays only for its parsing. */
function repeatedTraceRow(bench: Bench): Row {
  const runs = bench.sample.functions.slice(0, PROCESS_RUNS).flatMap(({ name, path }) => {
    const trace = (): number => timeProcess(bench.root, [NODE, CLI, "callers", name, path], bench.env);
    // Earlier traces have left the summaries of some of its files.
    for (const entry of readdirSync(bench.env.MENTU_NAV_CACHE_DIR!, { recursive: true, encoding: "utf8" }))
      if (basename(entry) === SUMMARIES) rmSync(join(bench.env.MENTU_NAV_CACHE_DIR!, entry), { recursive: true });
    const [first, again] = [trace(), trace()];
    return Number.isNaN(first) ? [] : [{ first, again }];
  });
  const [ms, peerMs] = [median(runs.map(({ again }) => again)), median(runs.map(({ first }) => first))];
  return { call: "A repeated CLI trace", ms, peer: "the first", peerMs };
}

function cliRows(bench: Bench, firstRuns: number): Row[] {
  const locates = bench.sample.queries.map((query) => ["locate", query]);
  const symbols = bench.sample.symbols.map(({ name }) => ["symbol", name]);
  const clearCache = (): void => rmSync(bench.env.MENTU_NAV_CACHE_DIR!, { recursive: true, force: true });
  return [
    cliRow(bench, "First locate, no cache", "ctags", locates.slice(0, firstRuns), clearCache),
    cliRow(bench, "A later CLI locate", "rg", locates),
    cliRow(bench, "A later CLI locate", "node", locates),
    cliRow(bench, "A later CLI symbol", "rg", symbols),
    repeatedTraceRow(bench),
  ];
}

async function timeAfterEdits({ root, sample }: Bench, { call }: RunningServer): Promise<number[]> {
  const copy = join(root, dirname(sample.typicalFile), `bench-edit${extname(sample.typicalFile)}`);
  copyFileSync(join(root, sample.typicalFile), copy, constants.COPYFILE_EXCL);
  try {
    return await timeEach(sample.queries.slice(0, 30), (query) => {
      appendFileSync(copy, `// ${query}\n`);
      return call("locate", { query });
    });
  } finally {
    rmSync(copy);
  }
}

/** An ambiguous name, or a language with no call graph, is refused and has no time. */
async function timeAnswered(
  { call }: RunningServer,
  tool: string,
  inputs: readonly Record<string, unknown>[],
): Promise<number[]> {
  const times: number[] = [];
  for (const input of inputs) {
    if (sum(times) > MAX_ROW_MS) break;
    const started = performance.now();
    if (await call(tool, input).catch(() => undefined)) times.push(performance.now() - started);
  }
  return times;
}

const timeTraces = (server: RunningServer, symbols: BenchSample["symbols"]): Promise<number[]> =>
  timeAnswered(
    server,
    "code.trace_callers",
    symbols.map(({ name, path }) => ({ symbol: name, path })),
  );

/** Functions, each with its farthest caller within two calls. */
async function callPairs({ call }: RunningServer, symbols: BenchSample["symbols"]) {
  const pairs = [];
  for (const { name, path } of symbols.slice(0, TRACED_SYMBOLS)) {
    const reply = await call("code.trace_callers", { symbol: name, path, max_depth: 2 }).catch(() => undefined);
    const nodes = reply ? (JSON.parse(reply) as { data: CallersData }).data.recursive?.nodes : undefined;
    const far = nodes?.findLast(({ depth, symbol }) => depth > 0 && !symbol.startsWith("<"));
    if (far) pairs.push({ symbol: far.symbol, path: far.path, to: name });
  }
  return pairs;
}

/** Each in a server of its own, which has answered one `code.find_symbol` and so has read next to no file. */
async function timeFirstTraces({ root, sample, env }: Bench): Promise<number[]> {
  const times: number[] = [];
  for (const method of sample.commonMethods.slice(0, COMMON_METHODS)) {
    const server = await startServer(root, { env });
    await server.call("code.find_symbol", { symbol: sample.symbols[0]?.name ?? method.name });
    times.push(...(await timeTraces(server, [method])));
    await server.close();
  }
  return times;
}

/** The median and the 95th percentile of a run of calls, against `rg` just before and just after it. */
async function callRows(bench: Bench, call: string, time: () => Promise<number[]>): Promise<[Row, Row]> {
  const searches = (): number[] => Array.from({ length: SEARCHES_AROUND }, () => timePeer(bench, "rg"));
  const before = searches();
  const times = await time();
  const peerMs = median([...before, ...searches()]);
  console.error(`${call}: ${median(times).toFixed(1)} ms, beside ${peerMs.toFixed(1)}`);
  return [
    { call, ms: median(times), peer: "rg", peerMs },
    { call: `${call}, the 95th percentile of ${times.length}`, ms: percentile(times, 0.95), peer: "rg", peerMs },
  ];
}

async function initializeRow(bench: Bench): Promise<Row> {
  const [ours, peers]: [number[], number[]] = [[], []];
  for (let run = 0; run < PROCESS_RUNS; run++) {
    peers.push(timePeer(bench, "node"));
    const started = performance.now();
    const idle = await startServer(bench.root, { env: bench.env });
    ours.push(performance.now() - started);
    await idle.close();
  }
  return { call: "The answer to initialize", ms: median(ours), peer: "node", peerMs: median(peers) };
}

async function serverRows(bench: Bench): Promise<Row[]> {
  const { root, sample, scratch } = bench;
  // It starts with no cache, so that its peak includes building the index.
  const server = await startServer(root, {
    nodeArguments: scratch.reportPeak,
    env: { MENTU_NAV_CACHE_DIR: join(scratch.folder, "server"), MENTU_NAV_PATIENCE_MS: "600000" },
  });
  const { call } = server;
  await call("locate", { query: "warm" });
  const [locates] = await callRows(bench, "locate in a running server", () =>
    timeEach(sample.queries, (query) => call("locate", { query })),
  );
  const [finds] = await callRows(bench, "Exact code.find_symbol there", () =>
    timeEach(sample.symbols, ({ name }) => call("code.find_symbol", { symbol: name })),
  );
  const [edits] = await callRows(bench, "locate there, straight after an edit", () => timeAfterEdits(bench, server));
  const traces = await callRows(bench, "Direct callers there", () => timeTraces(server, sample.functions));
  const commonTraces = await callRows(bench, "Direct callers of a method with a common name", () =>
    timeTraces(server, sample.commonMethods.slice(0, COMMON_METHODS)),
  );
  const [importers] = await callRows(bench, "Importers there", () =>
    timeAnswered(
      server,
      "navigator_symbol_context",
      sample.symbols.map(({ path }) => ({ symbol: path })),
    ),
  );
  const [implementations] = await callRows(bench, "Implementations there", () =>
    timeAnswered(
      server,
      "navigator_symbol_context",
      sample.types.map(({ name, path }) => ({ symbol: name, scope: path })),
    ),
  );
  const pairs = await callPairs(server, sample.symbols);
  const [paths] = await callRows(bench, "Paths between two functions there", () =>
    timeAnswered(server, "code.trace_flow", pairs),
  );
  await server.close();
  const peakMb = scratch.takePeakMb();
  const firstTraces = await callRows(bench, "The same as a server's first trace", () => timeFirstTraces(bench));
  return [
    { ...locates, peakMb },
    finds,
    edits,
    ...traces,
    ...commonTraces,
    ...firstTraces,
    importers,
    implementations,
    paths,
  ];
}

async function endpointRows(bench: Bench): Promise<Row[]> {
  const name = basename(bench.root);
  const clearCache = (): void => rmSync(bench.env.MENTU_NAV_CACHE_DIR!, { recursive: true, force: true });
  const listings = Array.from({ length: FIRST_RUNS }, () => ["endpoints"]);
  const first = cliRow(bench, `${name}: first endpoints, no cache`, "ctags", listings, clearCache);
  const server = await startServer(bench.root, { env: bench.env });
  await server.call("code.list_endpoints", {});
  const offsets = Array.from({ length: PROCESS_RUNS }, (_, page) => ({ offset: page + 1 }));
  const [pages] = await callRows(bench, `${name}: a later page in a server`, () =>
    timeAnswered(server, "code.list_endpoints", offsets),
  );
  await server.close();
  return [first, pages];
}

async function benchEndpoints(roots: readonly string[], scratch: Scratch): Promise<void> {
  const env = { MENTU_NAV_CACHE_DIR: join(scratch.folder, "cli") };
  const rows: Row[] = [];
  for (const root of roots)
    rows.push(...(await endpointRows({ root, sample: await sampleOf(await snapshotOf(root)), scratch, env })));
  printRows(rows);
}

function winkRow({ root, sample, scratch }: Bench, ctagsMs: number): Row {
  const nodeArguments = ["--import", "tsx", "--max-old-space-size=16000", ...scratch.reportPeak];
  const ms = timeProcess(PACKAGE_ROOT, [NODE, ...nodeArguments, "eval/bench-wink.ts", root, sample.queries[0]!]);
  const peakMb = Number.isNaN(ms) ? undefined : scratch.takePeakMb();
  return { call: "Plain wink, one search", ms, peer: "ctags", peerMs: ctagsMs, peakMb };
}

function cellsOf({ call, ms, peer, peerMs, peakMb }: Row): string[] {
  const versus = Number.isNaN(peerMs)
    ? [`${peer} did not run`, ""]
    : [`${(ms / peerMs).toFixed(3)} × ${peer}`, peerMs.toFixed(1)];
  return [call, ms.toFixed(1), ...versus, peakMb?.toFixed() ?? ""];
}

const printRows = (rows: readonly Row[]): void =>
  printTable([
    ["Call", "ms", "Ratio", "Peer's ms", "Peak MB"],
    ...rows.filter(({ ms }) => !Number.isNaN(ms)).map(cellsOf),
  ]);

await runScript(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      endpoints: { type: "boolean" },
      growth: { type: "boolean" },
      semantic: { type: "boolean" },
      soak: { type: "boolean" },
      "no-wink": { type: "boolean" },
    },
  });
  if (values.growth) {
    const scratch = new Scratch();
    process.exitCode = Number(!(await benchGrowth(scratch.folder, positionals[0]).finally(() => scratch.remove())));
    return;
  }
  if (!positionals[0]) throw new Error("Name a repository: npm run bench -- FOLDER");
  if (values.endpoints) {
    const scratch = new Scratch();
    return benchEndpoints(positionals.map(userPath), scratch).finally(() => scratch.remove());
  }
  const root = userPath(positionals[0]);
  if (values.semantic) return console.table(await benchSemantic(root, { scope: positionals[1] }));

  const snapshot = await snapshotOf(root);
  const bytes = sum(snapshot.files.map(({ size }) => size));
  console.log(`${snapshot.files.length} files, ${Math.round(bytes / 1e6)} MB of text`);
  const scratch = new Scratch();
  try {
    const env = { MENTU_NAV_CACHE_DIR: join(scratch.folder, "cli") };
    const bench = { root, sample: await sampleOf(snapshot), scratch, env };
    if (values.soak) return await soak(root, bench.sample, scratch);
    const rows = cliRows(bench, bytes < MAX_REPEATED_BYTES ? FIRST_RUNS : 1);
    rows.push(await initializeRow(bench), ...(await serverRows(bench)));
    if (!values["no-wink"]) rows.push(winkRow(bench, rows[0]!.peerMs));
    printRows(rows);
  } finally {
    scratch.remove();
  }
});
