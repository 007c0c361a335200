import { describe, expect, it, onTestFinished } from "vitest";
import { importedFiles } from "../../src/languages/imports.js";
import { Session } from "../../src/operations/session.js";
import { Roots } from "../../src/workspace/roots.js";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { makeFolder, writeFiles } from "../support/repository.js";

const SHOP = {
  "tax.ts": `export function vat(net) { return Math.round(net); }`,
  "cart.ts": `import { vat } from "./tax";
import { log } from "node:console";
export function total(items) { log(); return lines(items); }
function lines(items) { return vat(1) + nested(items); }
function nested(items) { return lines(items); }
export function quote() { return vat(2); }
function forgotten() { return vat(3); }`,
  "main.ts": `import { total } from "./cart";
function main() { total([]); }
main();`,
  "cart.test.ts": `import { total } from "./cart";
it("adds", () => total([]));`,
};

const STORES = {
  "stores.ts": `export interface Store { save(): void }
export class Disk implements Store { save() {} }
export class Photo { save() {} }
export function flush(store: Store, unknown, callback) { store.save(); unknown.save(); callback(); }`,
};

const open = (files) => openNavigator(makeFolder(files));

const outline = (node, indent = "") => [
  indent + [node.symbol, node.confidence, node.stop].filter(Boolean).join(" "),
  ...node.callees.flatMap((callee) => outline(callee, `${indent}  `)),
];

const manyCallers = (count) => ({
  "a.ts": `export function hub() {}\n${Array.from({ length: count }, (_, at) => `function caller${at}() { hub(); }`).join("\n")}
function all() {\n${Array.from({ length: count }, (_, at) => `caller${at}();`).join("\n")} }`,
});

describe("callers", () => {
  it("describes each call", async () => {
    const { data, status } = await open(SHOP).traceCallers({ path: "cart.ts", symbol: "nested" });
    expect(status).toBe("ok");
    expect(data).toMatchObject({ count: 1, returnedCount: 1, target: { symbol: "nested", line: 5 }, recursive: null });
    expect(data.items).toEqual([
      {
        path: "cart.ts",
        line: 4,
        column: 41,
        caller: "lines",
        callerSymbol: "lines",
        callerRange: { startLine: 4, endLine: 4 },
        relation: "calls",
        confidence: "resolved",
        snippet: "function lines(items) { return vat(1) + nested(items); }",
      },
    ]);
  });

  it("marks cycles and ends at entry points", async () => {
    const { data, status } = await open(SHOP).traceCallers({ symbol: "vat", recursive: true });
    const { nodes, cycles, probableEntryPoints } = data.recursive;
    expect(cycles.map((cycle) => cycle.map((id) => nodes[id].symbol))).toEqual([["lines", "nested"]]);
    expect(probableEntryPoints.map(({ path, symbol, reason }) => `${path} ${symbol} ${reason}`)).toEqual([
      "cart.ts quote export",
      "cart.ts forgotten uncalled",
      "main.ts main main",
      "cart.test.ts <module> test",
    ]);
    expect(status).toBe("ok");
  });

  it("ends at routes, whether their handlers are named or inline", async () => {
    const { data } = await open({
      "package.json": `{ "dependencies": { "express": "5" } }`,
      "tax.ts": SHOP["tax.ts"],
      "app.ts": `import express from "express";
        import { vat } from "./tax";
        const app = express();
        const carts = express.Router();
        function show() { vat(1); }
        carts.get("/:id", show);
        carts.post("/", () => {
          [1].map((net) => vat(net));
        });
        carts.delete("/:id", () => vat(3));
        carts.put("/:id", () => 1);
        app.use("/carts", carts);
        vat(4);`,
    }).traceCallers({ symbol: "vat", recursive: true });
    expect(data.recursive.probableEntryPoints.map(({ line, reason, routes }) => [line, reason, routes])).toEqual([
      [5, "route", [{ method: "GET", path: "/carts/:id" }]],
      [8, "route", [{ method: "POST", path: "/carts" }]],
      [10, "route", [{ method: "DELETE", path: "/carts/:id" }]],
      [13, "top-level", undefined],
    ]);
  });

  it("is partial when the depth stops it", async () => {
    const { data, status, errors } = await open(SHOP).traceCallers({ symbol: "vat", max_depth: 2 });
    expect(data.recursive.nodes.filter(({ stop }) => stop === "depth").map(({ symbol }) => symbol)).toEqual([
      "total",
      "nested",
    ]);
    expect([status, data.recursive.truncated, errors[0].code]).toEqual(["partial", true, "RESULT_TRUNCATED"]);
  });

  it("gives an ambiguous call's candidates, and an indirect one's interface", async () => {
    const { data } = await open(STORES).traceCallers({ symbol: "Disk::save" });
    expect(
      data.items.map(({ confidence, through, candidates }) => [
        confidence,
        through?.symbol,
        candidates?.map(({ symbol }) => symbol),
      ]),
    ).toEqual([
      ["probable", "Store.save", undefined],
      ["ambiguous", undefined, ["Store.save", "Disk.save", "Photo.save"]],
    ]);
  });

  it("pages with limit and offset, and bounds the graph", async () => {
    const navigator = open(manyCallers(230));
    const first = await navigator.traceCallers({ symbol: "hub", limit: 200, recursive: true });
    expect(first.errors.map(({ message }) => message)).toEqual([
      "30 more calls. Raise limit, or set offset to 200.",
      'The graph is full at 200 nodes. Trace one marked "size".',
    ]);
    const rest = await navigator.traceCallers({ symbol: "hub", offset: 200 });
    expect([rest.status, rest.data.returnedCount, rest.data.items[0].caller]).toEqual(["ok", 30, "caller200"]);
  });

  it("answers for the files as they are now", async () => {
    const root = makeFolder(SHOP);
    const navigator = openNavigator(root);
    const count = async () => (await navigator.traceCallers({ symbol: "vat", path: "tax.ts" })).data.count;
    expect(await count()).toBe(3);
    writeFiles(root, { "cart.ts": `function vat() {} vat();`, "new.ts": `import { vat } from "./tax"; vat();` });
    expect(await count()).toBe(1);
  });

  const source = "// café\nfunction vat() {}\nfunction total() { vat(); }\n";
  it.each([
    ["CRLF", source.replaceAll("\n", "\r\n")],
    ["a BOM", `\ufeff${source}`],
    ["UTF-16", Buffer.from(`\ufeff${source}`, "utf16le")],
    ["Latin-1", Buffer.from(source, "latin1")],
    ["a syntax error", `${source}function broken( {{ ]`],
  ])("gives the same answer with %s", async (_, content) => {
    const trace = async (text) => (await open({ "a.ts": text }).traceCallers({ symbol: "vat" })).data.items;
    expect(await trace(content)).toEqual(await trace(source));
    expect(await trace(content)).toHaveLength(1);
  });

  it("says so when a file with the name is too large to read", async () => {
    const files = { "a.py": "def vat(): pass", "big.py": `from a import vat\n${"vat()\n".repeat(800_000)}` };
    const { status, errors } = await open(files).traceCallers({ symbol: "vat", path: "a.py" });
    expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining("big.py")]);
  });

  it("says so when code is nested too deeply to read", async () => {
    const text = `function vat() {}\n${"[\n".repeat(3000)}vat()${"]\n".repeat(3000)}`;
    const { status, errors } = await open({ "a.js": text }).traceCallers({ symbol: "vat", path: "a.js" });
    expect(status).toBe("partial");
    expect(errors[0].message).toContain("a.js");
  });
});

describe("flow", () => {
  it("marks cycles, and counts calls that leave the repository", async () => {
    const { data, meta, status } = await open(SHOP).traceFlow({ path: "cart.ts", symbol: "total" });
    expect(outline(data.root)).toEqual([
      "total",
      "  lines resolved",
      "    vat resolved",
      "    nested resolved",
      "      lines resolved cycle",
    ]);
    expect(data.root).toMatchObject({ external: 1, rangeLine: { init: 3, end: 3 }, callees: [{ via: [{ line: 3 }] }] });
    expect([status, meta.counts]).toEqual(["ok", { callees: 4, external: 2, unresolved: 0, cycles: 1 }]);
  });

  it("sees no cycle in a constructor that hands on to another", async () => {
    const { data } = await open({
      "Cart.java": `class Cart { Cart() { this(1); } Cart(int id) { fill(); } void fill() {} }`,
    }).traceFlow({ symbol: "Cart" });
    expect(outline(data.root)).toEqual(["Cart", "  Cart.fill resolved"]);
  });

  it("goes through an interface, and does not follow a guess", async () => {
    const { data } = await open(STORES).traceFlow({ symbol: "flush" });
    expect(outline(data.root)).toEqual([
      "flush",
      "  Store.save resolved",
      "    Disk.save probable",
      "  save ambiguous",
    ]);
    expect(data.root.callees[1].candidates).toHaveLength(3);
    expect(data.root.unresolved).toBe(1);
  });

  it.each([
    [{ max_depth: 1 }, ["total", "  lines resolved depth"]],
    [{ limit: 2 }, ["total", "  lines resolved size", "    vat resolved"]],
  ])("is partial when cut by %o", async (bounds, expected) => {
    const { data, status } = await open(SHOP).traceFlow({ symbol: "total", ...bounds });
    expect([status, outline(data.root)]).toEqual(["partial", expected]);
  });
});

describe("imported files", () => {
  it.each([
    ["a.ts", { "a.ts": `import "./lib"; import "left-pad";`, "lib/index.ts": "" }, ["lib/index.ts"]],
    ["p/a.py", { "p/a.py": "from . import b\nimport os", "p/b.py": "x = 1" }, ["p/b.py"]],
    ["a.go", { "go.mod": "module m", "a.go": `package a\nimport "m/b"`, "b/b.go": "package b" }, ["b/b.go"]],
    [
      "A.java",
      { "A.java": "import b.Bee;\nclass A { Bee bee; }", "b/Bee.java": "package b;\nclass Bee {}" },
      ["b/Bee.java"],
    ],
  ])("of %s", async (path, files, expected) => {
    const roots = new Roots([makeFolder(files)], "");
    const session = new Session({ frontEnd: "library", roots: () => roots });
    onTestFinished(() => session.close());
    expect(
      await session.withContext(undefined, {}, async (context) => importedFiles(await context.files(), path)),
    ).toEqual(expected);
  });
});

describe("the target", () => {
  const files = { ...STORES, "a.py": "def flush(): pass", "notes.md": "flush", "a.sql": "create function flush();" };

  it.each([
    [
      { symbol: "save", path: "stores.ts" },
      "INVALID_INPUT",
      "Store.save (stores.ts:1), Disk.save (stores.ts:2), Photo.save (stores.ts:3)",
    ],
    [{ symbol: "flush" }, "INVALID_INPUT", "flush (a.py:1), flush (stores.ts:4)"],
    [{ symbol: "flsuh", path: "stores.ts" }, "SYMBOL_NOT_FOUND", "Closest: flush"],
    [{ symbol: "nothing(*" }, "SYMBOL_NOT_FOUND", "in this repository"],
    [{ symbol: "flush", path: "gone.ts" }, "FILE_NOT_FOUND", "gone.ts"],
    [{ symbol: "flush", path: "../a.ts" }, "PATH_OUTSIDE_WORKSPACE", "../a.ts"],
    [{ symbol: "flush", path: "a.sql" }, "UNSUPPORTED_FILE", "Calls are traced in"],
    [{ symbol: "flush", path: "a.py", language: "go" }, "INVALID_INPUT", "is python"],
    [{ symbol: "flush", path: "a.py", max_depth: 9 }, "INVALID_INPUT", "from 1 to 8"],
  ])("refuses %o", async (input, code, message) => {
    const navigator = open(files);
    const failure = { code, message: expect.stringContaining(message) };
    await expect(navigator.traceCallers(input)).rejects.toMatchObject(failure);
    await expect(navigator.traceFlow(input)).rejects.toMatchObject(failure);
  });

  it("is narrowed by language or line", async () => {
    const navigator = open(files);
    expect((await navigator.traceFlow({ symbol: "flush", framework: "flask" })).data.root.path).toBe("a.py");
    expect((await navigator.traceFlow({ symbol: "save", line: 3 })).data.root.symbol).toBe("Photo.save");
  });
});

describe("verify", () => {
  const files = {
    "tsconfig.json": `{ "compilerOptions": { "strict": true } }`,
    "a.ts": `export class Disk { save() {} }
export class Photo { save() {} }
declare function pick<K extends "disk" | "photo">(kind: K): { [P in K]: P extends "disk" ? Disk : Photo }[K];
export function run(unknown: any) {
  pick("disk").save();
  pick("photo").save();
  unknown.save();
}`,
  };

  it("confirms and drops callers", async () => {
    const navigator = open(files);
    const calls = async (verify) =>
      (await navigator.traceCallers({ symbol: "Disk.save", verify })).data.items.map(
        ({ line, confidence, verified }) => [line, confidence, verified],
      );
    expect(await calls(false)).toEqual([5, 6, 7].map((line) => [line, "ambiguous", undefined]));
    expect(await calls(true)).toEqual([
      [5, "resolved", true],
      [7, "ambiguous", undefined],
    ]);
  });

  it("settles ambiguous callees", async () => {
    const { data, meta } = await open(files).traceFlow({ symbol: "run", verify: true });
    expect(
      data.root.callees.map(({ symbol, via, verified }) => [symbol, via.map(({ line }) => line), verified]),
    ).toEqual([
      ["pick", [5, 6], true],
      ["Disk.save", [5], true],
      ["Photo.save", [6], true],
      ["save", [7], undefined],
    ]);
    expect(meta.counts).toMatchObject({ confirmed: 4, dropped: 0, unverified: 1 });
  });

  it("keeps calls through an interface, an alias, a variable or a constructor", async () => {
    const navigator = open({
      ...STORES,
      "tax.ts": `export function vat() {}\nexport class Cart { constructor() {} }`,
      "a.ts": `import { vat as levy, Cart } from "./tax";\nconst held = levy;\nheld();\nnew Cart();`,
    });
    for (const symbol of ["Disk.save", "vat", "Cart.constructor"]) {
      const [plain, verified] = await Promise.all(
        [false, true].map((verify) => navigator.traceCallers({ symbol, verify })),
      );
      const confidences = ({ data }) => data.items.map(({ line, confidence }) => [line, confidence]);
      expect(confidences(verified)).toEqual(confidences(plain));
      expect(verified.meta.counts.confirmed).toBeGreaterThan(0);
    }
  });
});

describe("the front ends", () => {
  it("draws trees on a terminal", () => {
    const root = makeFolder(SHOP);
    expect(runCli(root, ["callers", "nested", "--recursive", "--human"]).stdout).toContain(`nested  cart.ts:5
└─ lines  cart.ts:4
   ├─ total  cart.ts:3
   │  ├─ main  main.ts:2  ◆ main
   │  └─ <module>  cart.test.ts:2  ◆ test
   └─ nested  cart.ts:5  ↻ cycle
`);
    expect(runCli(root, ["flow", "cart.ts", "quote", "--human"]).stdout).toContain(`quote  cart.ts:6
└─ vat  tax.ts:1  +1 external
`);
  });

  it("prints a bare Mermaid diagram into a pipe, with names escaped", () => {
    const root = makeFolder({ 'a"<b>.ts': "function vat() {}\nfunction total() { vat(); }" });
    const [vat, total] = ["vat<br/>a#34;#60;b#62;.ts:1", "total<br/>a#34;#60;b#62;.ts:2"];
    expect(runCli(root, ["flow", "total", "--mermaid"]).stdout).toBe(
      `flowchart LR\n  n0["${total}"]\n  n1["${vat}"]\n  n0 --> n1\n`,
    );
    expect(runCli(root, ["callers", "vat", "--mermaid"]).stdout).toBe(
      `flowchart LR\n  n0["${vat}"]\n  n1["${total}"]\n  n1 --> n0\n`,
    );
  });

  it("cuts a reply to 10,000 bytes and says so", async () => {
    const { call } = await connectServer(makeFolder(manyCallers(150)));
    for (const [tool, input] of [
      ["code.trace_callers", { symbol: "hub" }],
      ["code.trace_callers", { symbol: "hub", recursive: true }],
      ["code.trace_flow", { symbol: "all" }],
    ]) {
      const { text, data } = await call(tool, { path: "a.ts", ...input });
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(10_000);
      expect(Buffer.byteLength(text)).toBeGreaterThan(8_000);
      expect(data.status).toBe("partial");
    }
    const { isError, data } = await call("code.trace_flow", { path: "a.ts", symbol: "nothing" });
    expect([isError, data.errors[0].code]).toEqual([true, "SYMBOL_NOT_FOUND"]);
  });
});

it("reaches the product's entry points past a function that hundreds of tests call", async () => {
  const tests = Array.from({ length: 210 }, (_, at) => `def test_${at}():\n  connect()\n`).join("");
  const root = makeFolder({
    "lib.py": "def parse(): pass\ndef connect(): parse()\ndef request(): connect()\ndef fetch(): request()\n",
    "tests/test_lib.py": `from lib import connect\n${tests}`,
  });
  const { data, errors } = await openNavigator(root).traceCallers({ symbol: "parse", recursive: true });
  expect(data.recursive.probableEntryPoints.map(({ symbol }) => symbol).sort()).toEqual(["fetch", "test_0", "test_1"]);
  expect(errors).toMatchObject([{ message: expect.stringContaining("Tests would fill the graph") }]);
});
