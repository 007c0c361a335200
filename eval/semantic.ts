// Compares our references with tsserver's on a sample of a project's symbols, and prints every difference.
// Usage: npx tsx eval/semantic.ts FOLDER [--count 50] [--scope PATH] [--vue-plugin FOLDER]
import { readFileSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../src/errors.js";
import { createNavigator } from "../src/index.js";
import { clip } from "../src/text/lines.js";
import { sampleSymbols } from "./semantic-sample.js";
import { startTsserver, type Place } from "./semantic-tsserver.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { count: { type: "string", default: "50" }, scope: { type: "string" }, "vue-plugin": { type: "string" } },
});
if (!positionals[0]) throw new Error("Name the folder of a TypeScript, JavaScript or Vue project.");
const root = realpathSync(positionals[0]);

const label = ({ file, line, column }: Place): string => `${relative(root, file)}:${line}:${column}`;
const sourceLine = ({ file, line }: Place): string => clip(readFileSync(file, "utf8").split("\n")[line - 1] ?? "", 100);

function without<Item extends Place>(places: readonly Item[], others: readonly Place[]): Item[] {
  const known = new Set(others.map(label));
  return places.filter((place) => !known.has(label(place)));
}

const navigator = createNavigator({ root });
const tsserver = startTsserver(root, { vuePlugin: values["vue-plugin"] });

async function ourReferences({ file, line, column }: Place): Promise<(Place & { isElsewhere: boolean })[]> {
  const { result } = await navigator.references({ file, line, column, pageSize: Number.MAX_SAFE_INTEGER });
  return result.referenceGroups.flatMap((group) =>
    group.locations.map(({ range, discoveryMethod }) => ({
      file: resolve(root, group.file),
      ...range.start,
      isElsewhere: discoveryMethod === "verified-from-other-workspace",
    })),
  );
}

const totals = { symbols: 0, equal: 0, equalButForOtherProjects: 0, different: 0, references: 0, missing: 0, extra: 0 };
for (const sample of await sampleSymbols(root, Number(values.count), values.scope)) {
  const [theirs, ours] = await Promise.all([
    tsserver.references(sample),
    ourReferences(sample).catch((error: unknown) => {
      console.log(`${label(sample)} failed: ${messageOf(error)}`);
      return [];
    }),
  ]);
  const missing = without(theirs, ours);
  const extra = without(ours, theirs);
  const isDifferent = missing.length > 0 || extra.some(({ isElsewhere }) => !isElsewhere);
  totals[isDifferent ? "different" : extra.length > 0 ? "equalButForOtherProjects" : "equal"]++;
  totals.symbols++;
  totals.references += new Set(theirs.map(label)).size;
  totals.missing += missing.length;
  totals.extra += extra.length;
  if (missing.length + extra.length > 0) console.log(`${sample.name} at ${label(sample)}`);
  for (const place of missing) console.log(`  missing    ${label(place)}  ${sourceLine(place)}`);
  for (const place of extra) {
    console.log(`  ${place.isElsewhere ? "elsewhere" : "extra    "}  ${label(place)}  ${sourceLine(place)}`);
  }
}
await Promise.all([navigator.close(), tsserver.close()]);
console.log(JSON.stringify(totals));
process.exitCode = totals.different > 0 ? 1 : 0;
