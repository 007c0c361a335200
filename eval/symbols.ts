// Checks that narrowing loses no definition: each sampled name must give all that a parse of every file gives.
// Usage: npx tsx eval/symbols.ts [--names N] [--misses] REPOSITORY...   (after `npm run build`)
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { groupBy } from "../src/collections.js";
import { findDefinitions } from "../src/features/definitions/definitions.js";
import { exactName } from "../src/features/definitions/name-query.js";
import type { Snapshot } from "../src/index/snapshot.js";
import { symbolsOf } from "../src/languages/symbols.js";
import { snapshotOf } from "./harness.js";

async function parseEverything(files: Snapshot) {
  const all = [];
  for (const file of files.files.filter(({ language }) => language)) {
    const { symbols } = await symbolsOf(file.path, files.textOf(file));
    all.push(...symbols.map(({ name, line, signature }) => ({ name, place: `${file.path}:${line}`, signature })));
  }
  return [...groupBy(all, ({ name }) => name)];
}

/** Names, their definitions, those lost silently, those lost to a search that said it stopped, and those gained. */
async function compare(
  files: Snapshot,
  nameCount: number,
  showMisses: boolean,
  signal: AbortSignal,
): Promise<number[]> {
  const names = await parseEverything(files);
  const step = Math.ceil(names.length / nameCount);
  const sample = names.filter((_, at) => at % step === 0);
  const totals = { definitions: 0, lost: 0, cut: 0, extra: 0 };
  for (const [name, expected] of sample) {
    const { found, gaps } = await findDefinitions(files, { name: exactName(name), limit: 200, signal });
    const places = new Set(found.map(({ file, symbol }) => `${file.path}:${symbol.line}`));
    const missed = expected.filter(({ place }) => !places.has(place));
    const wasCut = found.length > 0 && gaps.length > 0;
    const extra = found.filter(
      ({ file, symbol }) =>
        symbol.name === name && !expected.some(({ place }) => place === `${file.path}:${symbol.line}`),
    );
    if (showMisses && extra[0])
      console.error(JSON.stringify({ extra: name, path: extra[0].file.path, line: extra[0].symbol.line }));
    totals.extra += extra.length;
    totals.definitions += expected.length;
    totals[wasCut ? "cut" : "lost"] += missed.length;
    if (showMisses && !wasCut && missed[0]) console.error(JSON.stringify(missed[0]));
  }
  return [sample.length, totals.definitions, totals.lost, totals.cut, totals.extra];
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { names: { type: "string", default: "2000" }, misses: { type: "boolean", default: false } },
});
if (positionals.length === 0) {
  console.error("Name one or more repositories.");
  process.exit(2);
}
console.log("repository | names | definitions | lost | cut, and said so | extra");
for (const root of positionals.map((path) => resolve(path))) {
  const row = await compare(await snapshotOf(root), Number(values.names), values.misses, new AbortController().signal);
  console.log([basename(root), ...row].join(" | "));
}
