// Our time as a ratio to a peer's, measured in the same run, and our peak memory.
// Usage: npm run bench -- FOLDER [--semantic] [--soak] [--no-wink]
// For the edit, it adds one file to FOLDER and removes it again.
import { copyFileSync, appendFileSync, rmSync, constants } from "node:fs";
import { dirname, extname, join } from "node:path";
import { parseArgs } from "node:util";
import { rgPath } from "@vscode/ripgrep";
import { sum } from "../src/collections.js";
import { PACKAGE_ROOT } from "../src/installation.js";
import { Scratch, timeEach, timeProcess } from "./bench-process.js";
import { sampleOf, type BenchSample } from "./bench-sample.js";
import { soak } from "./bench-soak.js";
import {
  CLI,
  median,
  printTable,
  runScript,
  snapshotOf,
  startServer,
  userPath,
  type RunningServer,
} from "./harness.js";
import { benchSemantic } from "./semantic-bench.js";

const PROCESS_RUNS = 11;
const TRACED_SYMBOLS = 40;
const MAX_TRACED_USES = 100;
const NODE = process.execPath;

type Row = readonly [call: string, ms: number, peer: "rg" | "ctags" | "node", peakMb?: number];

interface Bench {
  readonly root: string;
  readonly sample: BenchSample;
  readonly scratch: Scratch;
  readonly env: NodeJS.ProcessEnv;
}

function timeCli({ root, scratch, env }: Bench, calls: readonly string[][]): [ms: number, peakMb: number] {
  const runs = calls.slice(0, PROCESS_RUNS).map((args) => ({
    ms: timeProcess(root, [NODE, ...scratch.reportPeak, CLI, ...args], env),
    peakMb: scratch.takePeakMb(),
  }));
  return [median(runs.map(({ ms }) => ms)), Math.max(...runs.map(({ peakMb }) => peakMb))];
}

function cliRows(bench: Bench): Row[] {
  const { queries, symbols } = bench.sample;
  const row = (call: string, peer: Row[2], calls: string[][]): Row => {
    const [ms, peakMb] = timeCli(bench, calls);
    return [call, ms, peer, peakMb];
  };
  const first = row("First locate, no cache", "ctags", [["locate", queries[0]!]]);
  const later = row(
    "A later CLI locate",
    "rg",
    queries.map((query) => ["locate", query]),
  );
  return [
    first,
    later,
    [later[0], later[1], "node"],
    row(
      "A later CLI symbol",
      "rg",
      symbols.map(({ name }) => ["symbol", name]),
    ),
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

/** The first trace of each symbol that turns out to have few enough uses for the goal to apply. */
async function timeTraces({ call }: RunningServer, symbols: BenchSample["symbols"]): Promise<number[]> {
  const times: number[] = [];
  for (const { name, path } of symbols.slice(0, TRACED_SYMBOLS)) {
    const started = performance.now();
    // An ambiguous name, or a language with no call graph, is refused and has no time.
    const reply = await call("code.trace_callers", { symbol: name, path }).catch(() => undefined);
    const ms = performance.now() - started;
    if (reply && (JSON.parse(reply) as { data: { count: number } }).data.count < MAX_TRACED_USES) times.push(ms);
  }
  return times;
}

const traceRows = (call: string, times: readonly number[]): Row[] => [
  [call, median(times), "rg"],
  [`${call}, the slowest of ${times.length}`, times.length > 0 ? Math.max(...times) : NaN, "rg"],
];

async function serverRows(bench: Bench): Promise<Row[]> {
  const { root, sample, scratch, env } = bench;
  const starts = [];
  for (let run = 0; run < PROCESS_RUNS; run++) {
    const started = performance.now();
    const idle = await startServer(root, { env });
    starts.push(performance.now() - started);
    await idle.close();
  }
  // It starts with no cache, so that its peak includes building the index.
  const server = await startServer(root, {
    nodeArguments: scratch.reportPeak,
    env: { MENTU_NAV_CACHE_DIR: join(scratch.folder, "server"), MENTU_NAV_PATIENCE_MS: "600000" },
  });
  const { call } = server;
  await call("locate", { query: "warm" });
  const locates = await timeEach(sample.queries, (query) => call("locate", { query }));
  const finds = await timeEach(sample.symbols, ({ name }) => call("code.find_symbol", { symbol: name }));
  const edits = await timeAfterEdits(bench, server);
  const traces = await timeTraces(server, sample.symbols);
  const commonTraces = await timeTraces(server, sample.commonMethods);
  await server.close();
  return [
    ["The answer to initialize", median(starts), "node"],
    ["locate in a running server", median(locates), "rg", scratch.takePeakMb()],
    ["Exact code.find_symbol there", median(finds), "rg"],
    ["locate there, straight after an edit", median(edits), "rg"],
    ...traceRows("Direct callers there", traces),
    ...traceRows("Direct callers of a method with a common name", commonTraces),
  ];
}

function winkRow({ root, sample, scratch }: Bench): Row {
  const args = [
    "--import",
    "tsx",
    "--max-old-space-size=16000",
    ...scratch.reportPeak,
    "eval/bench-wink.ts",
    root,
    sample.queries[0]!,
  ];
  const ms = timeProcess(PACKAGE_ROOT, [NODE, ...args]);
  return ["Plain wink, one search", ms, "ctags", Number.isNaN(ms) ? undefined : scratch.takePeakMb()];
}

function timePeers({ root, sample, scratch }: Bench): Record<Row[2], number> {
  const word = sample.symbols[0]?.name ?? "the";
  const repeated = (command: string[]): number =>
    median(Array.from({ length: PROCESS_RUNS }, () => timeProcess(root, command)));
  return {
    rg: repeated([rgPath, "--no-config", "-c", "-w", word]),
    node: repeated([NODE, "-e", "0"]),
    ctags: timeProcess(root, ["ctags", "-R", "-f", join(scratch.folder, "tags")]),
  };
}

await runScript(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { semantic: { type: "boolean" }, soak: { type: "boolean" }, "no-wink": { type: "boolean" } },
  });
  if (!positionals[0]) throw new Error("Name a repository: npm run bench -- FOLDER");
  const root = userPath(positionals[0]);
  if (values.semantic) return console.table(await benchSemantic(root, { scope: positionals[1] }));

  const snapshot = await snapshotOf(root);
  console.log(
    `${snapshot.files.length} files, ${Math.round(sum(snapshot.files.map(({ size }) => size)) / 1e6)} MB of text`,
  );
  const scratch = new Scratch();
  try {
    const bench = { root, sample: await sampleOf(snapshot), scratch, env: { MENTU_NAV_CACHE_DIR: scratch.folder } };
    if (values.soak) return await soak(root, bench.sample, scratch);
    const peers = timePeers(bench);
    console.log(
      Object.entries(peers)
        .map(([peer, ms]) => `${peer} ${Number.isNaN(ms) ? "did not run" : `${ms.toFixed(1)} ms`}`)
        .join(", "),
    );
    const rows = [...cliRows(bench), ...(await serverRows(bench)), ...(values["no-wink"] ? [] : [winkRow(bench)])];
    printTable([
      ["Call", "ms", "Ratio", "Peak MB"],
      ...rows
        .filter(([, ms]) => !Number.isNaN(ms))
        .map(([call, ms, peer, peakMb]) => [
          call,
          ms.toFixed(1),
          Number.isNaN(peers[peer]) ? "-" : `${(ms / peers[peer]).toFixed(3)} × ${peer}`,
          peakMb?.toFixed() ?? "",
        ]),
    ]);
  } finally {
    scratch.remove();
  }
});
