// The tenfold check: each operation on a generated repository, and on one that is ten times as large in one respect.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Library from "../src/index.js";
import { PACKAGE_ROOT } from "../src/installation.js";
import { printTable } from "./harness.js";

/** Ten times the job may take this many times as long. */
const MAX_RATIO = 12;
/** A shorter time is mostly the clock's and the collector's noise, and counts as this. */
const MIN_MS = 10;
/** Noise only adds time, so each size counts by the least of so many runs. */
const RUNS = 3;

type Files = Record<string, string>;
type Calls = Record<string, (navigator: Library.Navigator) => Promise<unknown>>;

interface Dimension {
  readonly size: number;
  readonly files: (size: number) => Files;
  /** Uncommitted edits, for `impact`. */
  readonly edits?: (size: number) => Files;
  readonly calls: Calls;
}

const lines = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");
const filesOf = (count: number, file: (n: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

const TARGET = { "target.ts": "export function target(): number {\n  return 1;\n}\n" };
const EDITED = { "target.ts": "export function target(by: number): number {\n  return by;\n}\n" };
const IMPORT = 'import { target } from "./target";\n';

const INDEXING: Calls[string] = (n) => n.locate({ query: "target" });
const TRACES: Calls = {
  callers: (n) => n.traceCallers({ symbol: "target" }),
  "callers --recursive": (n) => n.traceCallers({ symbol: "target", recursive: true }),
  symbol: (n) => n.symbol({ symbol: "target" }),
  "symbol PATH": (n) => n.symbol({ symbol: "target.ts" }),
  impact: (n) => n.impact({ worktree: true }),
  unused: (n) => n.unused(),
};
const FLOWS: Calls = {
  flow: (n) => n.traceFlow({ symbol: "start" }),
  "flow --to": (n) => n.traceFlow({ symbol: "start", to: "target" }),
};
const SEARCHES: Calls = {
  locate: (n) => n.locate({ query: "return the target number" }),
  explore: (n) => n.explore({ query: "return the target number" }),
  query: (n) => n.query({ query: "target" }),
  grep: (n) => n.searchText({ query: "target" }),
  "find-symbol": (n) => n.findSymbol({ symbol: "use", match: "fuzzy" }),
  map: (n) => n.map(),
};

const DIMENSIONS: Record<string, Dimension> = {
  "modules in a barrel": {
    size: 150,
    files: (size) => ({
      ...TARGET,
      "index.ts": `${lines(size, (n) => `export * from "./m${n}";`)}export * from "./target";\n`,
      ...filesOf(size, (n) => [
        `m${n}.ts`,
        `import { target } from "./index";\nexport function use${n}() { target(); }\n`,
      ]),
      "start.ts": `import * as all from "./index";\nfunction start() {\n${lines(size, (n) => `all.use${n}();`)}}\n`,
    }),
    edits: () => EDITED,
    calls: { ...TRACES, ...FLOWS },
  },
  "files to index": {
    // Fewer would be indexed with no thread, and ten times as many with threads.
    size: 4_000,
    files: (size) => filesOf(size, (n) => [`${n % 50}/m${n}.ts`, `export function use${n}() { return target(); }\n`]),
    calls: { "first locate": INDEXING },
  },
  files: {
    size: 200,
    files: (size) => ({
      ...TARGET,
      ...filesOf(size, (n) => [`m${n}.ts`, `${IMPORT}export function use${n}() { return target(); }\n`]),
      ...filesOf(size, (n) => [`docs/${n % 10}/d${n}.md`, `---\nid: doc-${n}\ntype: note\n---\n# Note ${n}\n`]),
    }),
    edits: () => EDITED,
    calls: { ...TRACES, ...SEARCHES, tree: (n) => n.inspectTree({}), handles: (n) => n.handles({ query: "note" }) },
  },
  "definitions in a file": {
    size: 400,
    files: (size) => ({
      ...TARGET,
      "big.ts": `${IMPORT}${lines(size, (n) => `export function use${n}() { return target(); }`)}function start() {\n${lines(size, (n) => `use${n}();`)}}\n`,
    }),
    edits: (size) => ({
      "big.ts":
        IMPORT +
        lines(size, (n) => `export function use${n}(by: number) { return target(); }`) +
        "function start() { use0(1); }\n",
    }),
    calls: {
      ...{ ...TRACES, ...FLOWS, ...SEARCHES },
      outline: (n) => n.outline({ path: "big.ts" }),
      "read-range": (n) => n.readRange({ path: "big.ts", symbol: "start" }),
      references: (n) => n.references({ file: "target.ts", line: 1, column: 17 }),
    },
  },
  "call sites": {
    size: 1_000,
    files: (size) => ({ ...TARGET, "big.ts": `${IMPORT}function start() {\n${lines(size, () => "  target();")}}\n` }),
    edits: () => EDITED,
    calls: { ...TRACES, ...FLOWS },
  },
  "depth of a hierarchy": {
    size: 100,
    files: (size) => ({
      "c0.ts": "export class C0 { target() {} }\nfunction start(c: C0) { c.target(); }\n",
      ...filesOf(size, (n) => [
        `c${n + 1}.ts`,
        `import { C${n} } from "./c${n}";\nexport class C${n + 1} extends C${n} { target() {} use() { this.target(); } }\n`,
      ]),
    }),
    calls: {
      callers: (n) => n.traceCallers({ symbol: "C0.target" }),
      flow: (n) => n.traceFlow({ symbol: "start" }),
      "symbol TYPE": (n) => n.symbol({ symbol: "C0" }),
      "symbol METHOD": (n) => n.symbol({ symbol: "C0.target" }),
      unused: (n) => n.unused(),
    },
  },
  "calls of a namesake": {
    size: 150,
    files: (size) => ({
      "core.ts":
        "export interface Sink { flush(): void }\nexport class Disk { flush() {} }\n" +
        "export class Tape { flush() {} }\nexport class Drive { tape = new Tape(); }\n",
      ...filesOf(size, (n) => [
        `u${n}.ts`,
        'import { Sink, Disk, Drive } from "./core";\nexport function use(s: Sink, d: Drive, _: Disk) { s.flush(); d.tape.flush(); }\n',
      ]),
    }),
    calls: {
      callers: (n) => n.traceCallers({ symbol: "Disk.flush" }),
      symbol: (n) => n.symbol({ symbol: "Disk.flush" }),
    },
  },
  routes: {
    size: 300,
    files: (size) => ({
      ...TARGET,
      "app.ts": `${IMPORT}import express from "express";\nconst app = express();\n${lines(size, (n) => `app.get("/r${n}", () => target());`)}`,
    }),
    edits: () => EDITED,
    calls: {
      endpoints: (n) => n.listEndpoints({}),
      "callers --recursive": TRACES["callers --recursive"]!,
      impact: TRACES.impact!,
    },
  },
  "changed files": {
    size: 20,
    files: (size) => ({
      ...filesOf(size, (n) => [`m${n}.ts`, `export function use${n}() { return 1; }\n`]),
      ...filesOf(size, (n) => [`m${n}.test.ts`, `import { use${n} } from "./m${n}";\nit("works", () => use${n}());\n`]),
    }),
    edits: (size) => filesOf(size, (n) => [`m${n}.ts`, `export function use${n}(by: number) { return by; }\n`]),
    calls: { impact: TRACES.impact! },
  },
};

/** Each file ends in a comment of its own, so that no parse is kept from another repository. */
function write(root: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${text}// ${root}\n`);
  }
}

function generate(scratch: string, { files, edits }: Dimension, size: number): string {
  const root = mkdtempSync(join(scratch, "growth-"));
  write(root, files(size));
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"];
  for (const args of edits ? [["init"], ["add", "-A"], [...identity, "commit", "-m", "first"]] : [])
    execFileSync("git", args, { cwd: root, stdio: "ignore" });
  write(root, edits?.(size) ?? {});
  return root;
}

/** The CPU time of a first call. Indexing starts threads past a certain size, so it has a row of its own. */
async function timeCall(root: string, call: Calls[string]): Promise<number> {
  const { createNavigator } = (await import(pathToFileURL(join(PACKAGE_ROOT, "dist/index.js")).href)) as typeof Library;
  const navigator = createNavigator({ root, cache: false });
  if (call !== INDEXING) await INDEXING(navigator);
  const before = process.cpuUsage();
  await call(navigator);
  const { user, system } = process.cpuUsage(before);
  await navigator.close();
  return (user + system) / 1_000;
}

async function leastTime(roots: readonly string[], call: Calls[string]): Promise<number> {
  let least = Infinity;
  for (const root of roots) least = Math.min(least, await timeCall(root, call));
  return least;
}

/** `only` picks the rows whose text holds it. It returns whether every row is within the limit. */
export async function benchGrowth(scratch: string, only = ""): Promise<boolean> {
  const rows: string[][] = [];
  for (const [name, dimension] of Object.entries(DIMENSIONS)) {
    const calls = Object.entries(dimension.calls).filter(([call]) => `${name} ${call}`.includes(only));
    if (calls.length === 0) continue;
    const [small, large] = [1, 10].map((factor) =>
      Array.from({ length: RUNS }, () => generate(scratch, dimension, dimension.size * factor)),
    );
    for (const [label, call] of calls) {
      const [once, tenfold] = [await leastTime(small!, call), await leastTime(large!, call)];
      const ratio = tenfold / Math.max(MIN_MS, once);
      rows.push([
        `${dimension.size} ${name}`,
        label,
        once.toFixed(),
        tenfold.toFixed(),
        ratio.toFixed(1),
        ratio > MAX_RATIO ? "too slow" : "",
      ]);
    }
  }
  printTable([["Size", "Call", "CPU ms", "At ten times", "Ratio", ""], ...rows]);
  return rows.every((row) => row.at(-1) === "");
}
