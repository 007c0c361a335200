// Time and memory of a first answer, against tsserver's, and the time of a later page.
// Usage: npx tsx eval/semantic-bench.ts FOLDER [SCOPE]
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { PACKAGE_ROOT } from "../src/installation.js";
import { sampleSymbols } from "./semantic-sample.js";
import { startTsserver, type Place } from "./semantic-tsserver.js";

/** Each figure is the median over the symbols. A first answer is timed from the start of the process. */
export interface SemanticFigures {
  readonly symbols: number;
  readonly firstAnswerMs: number;
  readonly tsserverFirstAnswerMs: number;
  readonly peakMb: number;
  readonly tsserverPeakMb: number;
  readonly laterPageMs: number;
  /** The target for this and `memoryRatio` is at most 1.2. */
  readonly timeRatio: number;
  readonly memoryRatio: number;
  /** The target is at most 0.1. */
  readonly laterPageRatio: number;
  readonly worstTimeRatio: number;
}

/** Preloaded into both servers, so that each reports its own peak in the same way on any system. */
const REPORT_PEAK = `process.on("exit", () =>
  require("node:fs").writeFileSync(__filename + ".kb", String(process.resourceUsage().maxRSS)));`;

const median = (numbers: readonly number[]): number => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN;

function takePeakMb(preload: string): number {
  const kilobytes = Number(readFileSync(`${preload}.kb`, "utf8"));
  rmSync(`${preload}.kb`);
  return kilobytes / 1024;
}

async function measureTsserver(root: string, place: Place, preload: string) {
  const started = performance.now();
  const tsserver = startTsserver(root, { nodeArguments: ["--require", preload] });
  await tsserver.references(place);
  const firstMs = performance.now() - started;
  await tsserver.close();
  return { firstMs, peakMb: takePeakMb(preload) };
}

async function measureOurs(root: string, { file, line, column }: Place, preload: string) {
  const client = new Client({ name: "bench", version: "1" });
  async function call(name: string, input: Record<string, unknown>) {
    const reply = await client.callTool({ name, arguments: input }, undefined, { timeout: 300_000 });
    if (reply.isError) throw new Error(`${name} failed: ${JSON.stringify(reply.structuredContent)}`);
    return reply.structuredContent as { result: { referenceSetId: string }; presentation: { nextCursor?: string } };
  }
  const args = ["--require", preload, join(PACKAGE_ROOT, "bin/mentu-navigator-mcp.js"), "--toolset", "semantic"];
  const started = performance.now();
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: root, env: { MENTU_NAV_TELEMETRY: "off" } }),
  );
  try {
    const { result, presentation } = await call("lsp_references", { file, line, column, pageSize: 1 });
    const answered = performance.now();
    await call("lsp_reference_page", { referenceSetId: result.referenceSetId, cursor: presentation.nextCursor });
    return { firstMs: answered - started, pageMs: performance.now() - answered };
  } finally {
    await client.close();
  }
}

/** `scope` is the folder, relative to `folder`, that the symbols are drawn from. */
export async function benchSemantic(folder: string, { symbols = 5, scope = "" } = {}): Promise<SemanticFigures> {
  const root = realpathSync(folder);
  const scratch = mkdtempSync(join(tmpdir(), "mentu-nav-bench-"));
  const preload = join(scratch, "peak.cjs");
  writeFileSync(preload, REPORT_PEAK);
  const runs: { theirs: { firstMs: number; peakMb: number }; firstMs: number; pageMs: number; peakMb: number }[] = [];
  try {
    for (const place of await sampleSymbols(root, symbols, scope)) {
      const theirs = await measureTsserver(root, place, preload);
      runs.push({ theirs, ...(await measureOurs(root, place, preload)), peakMb: takePeakMb(preload) });
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  const middle = (pick: (run: (typeof runs)[number]) => number): number =>
    Number(median(runs.map(pick)).toPrecision(3));
  return {
    symbols: runs.length,
    firstAnswerMs: middle((run) => run.firstMs),
    tsserverFirstAnswerMs: middle((run) => run.theirs.firstMs),
    peakMb: middle((run) => run.peakMb),
    tsserverPeakMb: middle((run) => run.theirs.peakMb),
    laterPageMs: middle((run) => run.pageMs),
    timeRatio: middle((run) => run.firstMs / run.theirs.firstMs),
    memoryRatio: middle((run) => run.peakMb / run.theirs.peakMb),
    laterPageRatio: middle((run) => run.pageMs / run.firstMs),
    worstTimeRatio: Number(Math.max(...runs.map((run) => run.firstMs / run.theirs.firstMs)).toPrecision(3)),
  };
}

const [, script, folder, scope] = process.argv;
if (script && import.meta.url === pathToFileURL(realpathSync(script)).href) {
  if (!folder) throw new Error("Name the folder of a TypeScript project.");
  console.table(await benchSemantic(folder, { scope }));
}
