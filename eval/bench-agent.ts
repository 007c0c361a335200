// Speed and tokens as an agent meets them: a server's first calls, a server that cannot watch, and pasted text.
// Usage: npm run bench:agent -- FOLDER [ISSUES.jsonl]. The issues are asked of FOLDER as it is.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { rgPath } from "@vscode/ripgrep";
import type { Snapshot } from "../src/index/snapshot.js";
import { MAX_PASTED_BYTES } from "../src/operations/parameters.js";
import { Scratch, timeEach, timeProcess } from "./bench-process.js";
import { sampleOf } from "./bench-sample.js";
import { median, printTable, runScript, snapshotOf, startServer, userPath, type ServerOptions } from "./harness.js";
import { readQuestions } from "./labels.js";

const SERVERS = 7;
const SEARCHES_AROUND = 7;

/** Lines from all over the repository, which makes for as many different words as a query can have. */
function longestQuery(snapshot: Snapshot): string {
  const lines = snapshot.files.flatMap((file) => {
    const own = file.kind === "source" ? snapshot.textOf(file).split("\n") : [];
    return own.slice(own.length >> 1, (own.length >> 1) + 3);
  });
  const text = `${lines.join("\n").replace(/[^\t\n -~]/g, "")}\n`;
  return text.repeat(Math.ceil(MAX_PASTED_BYTES / text.length)).slice(0, MAX_PASTED_BYTES);
}

async function bench(root: string, issues: readonly string[], scratch: Scratch): Promise<void> {
  const snapshot = await snapshotOf(root);
  const { queries, symbols } = await sampleOf(snapshot);
  const rows = [["Call", "ms", "Ratio to rg", "rg's ms"]];
  const searches = (): number[] =>
    Array.from({ length: SEARCHES_AROUND }, () =>
      timeProcess(root, [rgPath, "--no-config", "-c", "-w", symbols[0]?.name ?? "the"]),
    );
  async function addRows(names: readonly string[], time: () => Promise<number[][]>): Promise<void> {
    const before = searches();
    const times = (await time()).map(median);
    const rg = median([...before, ...searches()]);
    rows.push(...names.map((name, at) => [name, times[at]!.toFixed(1), (times[at]! / rg).toFixed(2), rg.toFixed(1)]));
  }
  /** Each run of calls goes to a new server, one second after its handshake. */
  async function timeCalls(
    calls: readonly (readonly [tool: string, queries: readonly string[]])[],
    { env, nodeArguments }: ServerOptions = {},
  ) {
    const server = await startServer(root, {
      nodeArguments,
      env: { MENTU_NAV_CACHE_DIR: join(scratch.folder, "cache"), ...env },
    });
    await sleep(1_000);
    const times = [];
    for (const [tool, asked] of calls) times.push(await timeEach(asked, (query) => server.call(tool, { query })));
    await server.close();
    return times;
  }

  const longest = longestQuery(snapshot);
  // This server builds the cache, so its peak includes the index's making.
  await timeCalls([["locate", [longest]]], { nodeArguments: scratch.reportPeak });
  const peakMb = scratch.takePeakMb();
  await addRows(["The first locate, a second after initialize", "The second to the sixth"], async () => {
    const runs = [];
    for (let run = 0; run < SERVERS; run++)
      runs.push(...(await timeCalls([["locate", queries.slice(run * 6, run * 6 + 6)]])));
    return [runs.flatMap((times) => times.slice(0, 1)), runs.flatMap((times) => times.slice(1))];
  });
  await addRows(["locate without file watching"], () =>
    timeCalls([["locate", queries]], { env: { MENTU_NAV_WATCH: "off" } }),
  );
  await addRows(["A tenth of the longest query", "The longest query"], () =>
    timeCalls([10, 1].map((part) => ["locate", Array<string>(5).fill(longest.slice(0, longest.length / part))])),
  );
  if (issues.length > 0)
    await addRows(["locate, given an issue", "explore, given an issue"], () =>
      timeCalls([
        ["locate", issues],
        ["explore", issues],
      ]),
    );
  printTable(rows);
  console.log(`\nA server that built the index and answered the longest query peaked at ${peakMb.toFixed()} MB.`);
}

await runScript(async () => {
  const [root, labels] = process.argv.slice(2).map(userPath);
  if (!root) throw new Error("Name a repository: npm run bench:agent -- FOLDER [ISSUES.jsonl]");
  const scratch = new Scratch();
  const issues = labels ? readQuestions(labels).map(({ query }) => query) : [];
  await bench(root, issues, scratch).finally(() => scratch.remove());
});
