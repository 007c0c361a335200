// The tokens of each answer in the agent toolset's plain lines, beside the same answer as JSON.
// Usage: npx tsx eval/reply-tokens.ts FOLDER ...
import { sum } from "../src/collections.js";
import { sampleOf } from "./bench-sample.js";
import { printTable, runScript, snapshotOf, startServer, userPath } from "./harness.js";
import { tokensIn } from "./token-count.js";

const CALLS_EACH = 15;

type Call = readonly [
  job: string,
  agentTool: string,
  jsonTool: string,
  input: Record<string, unknown>,
  switches?: object,
];

async function callsFor(root: string): Promise<Call[]> {
  const sample = await sampleOf(await snapshotOf(root));
  const queries = sample.queries.slice(0, CALLS_EACH).flatMap((query): Call[] => [
    ["explore", "explore", "explore", { query }],
    ["locate", "locate", "locate", { query }],
  ]);
  const names = sample.symbols.slice(0, CALLS_EACH).flatMap(({ name: symbol, path }): Call[] => [
    ["read_range", "read_range", "read_range", { path, symbol }],
    ["outline", "read_range", "outline", { path }, { outline: true }],
    ["grep", "grep", "code.search_text", { query: symbol, limit: 30 }],
    ["symbol", "symbol", "navigator_symbol_context", { symbol }],
    ["callers", "trace", "code.trace_callers", { symbol, path, limit: 30 }],
    ["callees", "trace", "code.trace_flow", { symbol, path, limit: 30 }, { direction: "callees" }],
  ]);
  return [
    ...queries,
    ...names,
    ["routes", "routes", "code.list_endpoints", { limit: 30 }],
    ["impact", "impact", "navigator_change_impact", { limit: 8 }],
    ["map", "map", "navigator_map", {}],
  ];
}

await runScript(async () => {
  const costs = new Map<string, [lines: number, json: number][]>();
  for (const root of process.argv.slice(2).map(userPath)) {
    const [agent, json] = [await startServer(root, { toolset: "agent" }), await startServer(root)];
    for (const [job, agentTool, jsonTool, input, switches] of await callsFor(root)) {
      // A refused call, such as impact outside git, has no answer to weigh.
      const texts = await Promise.all([
        agent.call(agentTool, { ...input, ...switches }),
        json.call(jsonTool, input),
      ]).catch(() => undefined);
      if (texts) costs.set(job, [...(costs.get(job) ?? []), [tokensIn(texts[0]), tokensIn(texts[1])]]);
    }
    await Promise.all([agent.close(), json.close()]);
  }
  if (costs.size === 0) throw new Error("Name one or more repositories.");
  const rows = [...costs, ["All", [...costs.values()].flat()] as const].map(([job, pairs]) => {
    const [lines, json] = [sum(pairs.map(([each]) => each)), sum(pairs.map(([, each]) => each))];
    return [
      job,
      pairs.length,
      Math.round(lines / pairs.length),
      Math.round(json / pairs.length),
      (lines / json).toFixed(2),
    ];
  });
  printTable([["Answer", "Calls", "Mean tokens", "As JSON", "Ratio"], ...rows]);
});
