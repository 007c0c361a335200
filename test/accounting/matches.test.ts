import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { check } from "../support/property.js";
import { makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

const TS = { "fare.ts": "export function roundFare(cents) { return cents; }\nexport class Till { open() {} }\n" };
const PY = { "depot.py": "def sweep_bins():\n    pass\n\nclass Bin:\n    def empty(self):\n        pass\n" };
const JAVA = { "Kiln.java": "public class Kiln { public void heat() {} public static void coolDown(int by) {} }\n" };

/** Each row is a home, a symbol, and a file whose last line uses it. */
const USES = [
  [TS, "roundFare", "a.ts", 'import { roundFare } from "./fare";\nroundFare(1);'],
  [TS, "roundFare", "b.ts", 'import { roundFare as round } from "./lost";\nround(1);'],
  [TS, "roundFare", "c.ts", 'import * as fares from "./lost";\nfares.roundFare(1);'],
  [TS, "roundFare", "d.js", 'const { roundFare } = require("./lost");\nroundFare(1);'],
  [TS, "roundFare", "e.js", "// It is imported automatically.\nroundFare(1);"],
  [TS, "roundFare", "f.js", "export const run = (fares) =>\n  fares.roundFare(1);"],
  [TS, "roundFare", "g.js", 'export const run = (fares) =>\n  fares["roundFare"](1);'],
  [TS, "roundFare", "H.svelte", '<script>import { roundFare } from "./fare";</script>\n<p>{roundFare(1)}</p>'],
  [
    TS,
    "roundFare",
    "I.vue",
    '<script setup>import { roundFare } from "./fare";</script>\n<template><a @click="roundFare" /></template>',
  ],
  [TS, "roundFare", "j.mdx", 'import { roundFare } from "./fare";\n\nIt costs {roundFare(1)}.'],
  [TS, "roundFare", "k.html", '<h1>Fares</h1>\n<button onclick="roundFare(1)">Go</button>'],
  [TS, "roundFare", "serverless.yml", "functions:\n  handler: fare.roundFare"],
  [TS, "Till.open", "till.html", '<h1>Till</h1>\n<a (click)="open()">Open</a>'],
  [TS, "Till.open", "l.ts", 'export const view = {\n  template: `<a (click)="open()">Go</a>` };'],
  [PY, "sweep_bins", "a.py", "from depot import sweep_bins\nsweep_bins()"],
  [PY, "sweep_bins", "b.py", "from .lost import *\nsweep_bins()"],
  [PY, "sweep_bins", "d.py", "from nowhere import sweep_bins as sweep\nsweep()"],
  [PY, "sweep_bins", "c.py", 'import depot\ngetattr(depot, "sweep_bins")()'],
  [PY, "sweep_bins", "nightly", "#!/usr/bin/env python3\nimport depot; depot.sweep_bins()"],
  [PY, "sweep_bins", "fast.pyx", "import depot\ndepot.sweep_bins()"],
  [PY, "sweep_bins", "pyproject.toml", '[project.scripts]\nsweep = "depot:sweep_bins"'],
  [PY, "Bin.empty", "page.j2", "<h1>Bins</h1>\n{{ each.empty }}"],
  [JAVA, "Kiln.heat", "Shift.kt", "fun begin() {\n  oven().heat() }"],
  [JAVA, "Kiln.heat", "Shift.scala", "object Shift {\n  oven.heat }"],
  [JAVA, "Kiln.heat", "page.jsp", "<h1>Kiln</h1>\n<% kiln.heat(); %>"],
  [JAVA, "Kiln.heat", "OvenTest.java", 'class OvenTest {\n  @MethodSource("Kiln#heat") void bakes() {} }'],
  [JAVA, "Kiln.coolDown", "Old.java", "class Old {\n  void run() { Kiln.coolDown(); } }"],
];

/** Each of these is listed where nothing else uses the symbol. */
const FAINT_USES = [
  [TS, "roundFare", "a.ts", 'Promise.resolve(import("./fare")).then(({ roundFare: round }) => round());'],
  [TS, "roundFare", "b.js", 'setTimeout("roundFare(1)", 1);'],
  [TS, "roundFare", "ci.yml", "script: |\n  await roundFare(1)"],
  [PY, "Bin.empty", "run.sh", "python -c 'import depot; depot.Bin.empty(it)'"],
  [PY, "sweep_bins", "Procfile", "web: gunicorn depot:sweep_bins --bind 1"],
  [PY, "sweep_bins", "a.ipynb", '{"cells": [{"cell_type": "code", "source": "from depot import *\\nsweep_bins()"}]}'],
  [{ "page.ts": "export default function Page() {}" }, "Page", "app.ts", 'const View = lazy(() => import("./page"));'],
  [PY, "sweep_bins", "report.qmd", "```{python}\nsweep_bins()"],
  [JAVA, "Kiln.heat", "Door.java", 'class Door { @PreAuthorize("@oven.heat()") void open() {} }'],
  [{ "Oven.java": "public class Oven { public int getHeat() {} }" }, "getHeat", "page.jsp", "${oven.heat}"],
  [{ "lib.rs": "pub fn total() {}" }, "total", "main.rs", "fn main() { routes![crate::total]; }"],
  [{ "lib.rs": "pub fn total() {}" }, "total", "main.rs", '#[serde(default = "shop::total")] struct A;'],
  [{ "lib.c": "void total(void) {}" }, "total", "link.ld", "ENTRY(total)"],
  [{ "lib.py": "def total(): pass" }, "total", "jobs.yml", "steps:\n  - handler: total"],
  [{ "Cart.cs": "public class Cart { public int Total() {} }" }, "Total", "Till.vb", "Dim sum = basket.total"],
  [{ "lib.sh": "total() { :; }" }, "total", "run.sh", ". ./lib.sh\nretry 3 total"],
  [
    { "Cart.cs": "public class Cart { public int Total() {} }" },
    "Total",
    "a.razor",
    "@code { void A() { } int B() => c.Total(); }",
  ],
];

/** These hold the names too, and use none of them. */
const BYSTANDERS = {
  "KilnTest.java": 'class KilnTest { String title = "Kiln#heat"; }\n',
  "README.md": "Call `roundFare(1)`, `sweep_bins()` or `Kiln.heat()`, then open the till.\n",
  "guide.mdx": "```js\nroundFare(1);\n```\n",
  "notes.ts": "// roundFare(1) is slow.\nexport const label = { roundFare: 1 };\n",
  "own.ts": "function roundFare() {}\nroundFare();\nexport {};\n",
  "own.py": 'def sweep_bins():\n    """Unlike depot.sweep_bins(), this does nothing."""\n',
  "requirements.txt": "py-brooms\n",
  "bought.py": "from brooms import sweep_bins\nsweep_bins()\n",
  "Notes.kt": "// heat() is slow.\nclass Stove { fun heat() {} }\n",
  "about.html": '<p class="open empty">We open at nine, and heat the empty hall.</p>\n',
  "style.css": ".open { color: red }\n.empty { color: blue }\n",
  "main.go": "package main\n\nfunc main() { door.open(); pan.heat(); list.empty() }\n",
};

const placesOf = (items) => items.map(({ path, line }) => `${path}:${line}`);
const lastLineOf = ([, , path, text]) => `${path}:${text.split("\n").length}`;

describe("callers", () => {
  it.each([TS, PY, JAVA])("takes no bystander for a use", async (home) => {
    const navigator = openNavigator(makeFolder({ ...home, ...BYSTANDERS }));
    for (const symbol of new Set(USES.filter(([own]) => own === home).map(([, symbol]) => symbol))) {
      const { status, data } = await navigator.traceCallers({ symbol, path: Object.keys(home)[0] });
      expect([symbol, status, data.items]).toEqual([symbol, "ok", []]);
    }
  });

  it.each(FAINT_USES)("lists a faint use (row %#)", async (...row) => {
    const [home, symbol, path, text] = row;
    const { data } = await openNavigator(makeFolder({ ...home, [path]: text })).traceCallers({ symbol });
    expect(placesOf(data.items)).toEqual([lastLineOf(row)]);
  });

  it.each([
    ["run.sh", "python -c 'import depot; depot.sweep_bins()'"],
    ["load.py", "import importlib\nimportlib.import_module('depot').sweep_bins()"],
    ["guide.py", '"""\n>>> sweep_bins()\n"""'],
    ["plot.r", "depot <- reticulate::import('depot')\ndepot$sweep_bins()"],
    ["job.hy", "(sweep_bins 1)"],
  ])("lists a use in %s beside a resolved call", async (path, text) => {
    const root = makeFolder({ ...PY, "known.py": "import depot\ndepot.sweep_bins()\n", [path]: text });
    const { data } = await openNavigator(root).traceCallers({ symbol: "sweep_bins" });
    expect(data.items.map((item) => item.path)).toEqual(["known.py", path]);
  });

  it.each([
    [
      TS,
      "roundFare",
      "a.ts",
      'import { roundFare } from "./fare"; roundFare(1);',
      "page.md",
      "<script setup>\nroundFare(1)\n</script>",
    ],
    [
      { "go.mod": "module m", "a/a.go": "package a\nfunc tally() {}" },
      "tally",
      "a/b.go",
      "package a\nfunc f() { tally() }",
      "b/b.go",
      "package b\n//go:linkname sum m/a.tally\nfunc sum()",
    ],
    [
      { "src/lib.rs": "pub mod a;\npub mod b;\npub fn cool_down() {}" },
      "cool_down",
      "src/a.rs",
      "fn f() { crate::cool_down(); }",
      "src/b.rs",
      "/// Unlike cool_down(), this is slow.\n/// ```\n/// kiln::cool_down();\n/// ```\npub fn g() {}",
    ],
    [
      { "a.php": "<?php function coolDown() {}" },
      "coolDown",
      "b.php",
      "<?php coolDown();",
      "c.php",
      "<?php COOLDOWN();",
    ],
    [{ "a.c": "void cool(void) {}" }, "cool", "b.c", "void f(void) { cool(); }", "c.s", "bl _cool"],
    [
      { "A.java": "class A { int getHeatLevel() {} }" },
      "getHeatLevel",
      "B.java",
      "class B { int f(A a) { return a.getHeatLevel(); } }",
      "c.jsp",
      "${a.heatLevel}",
    ],
  ])("lists a use that is no plain match of code (row %#)", async (home, symbol, known, call, path, text) => {
    const { data } = await openNavigator(makeFolder({ ...home, [known]: call, [path]: text })).traceCallers({ symbol });
    expect(data.items.map((item) => item.path)).toEqual([known, path]);
  });

  it("names faint uses beside a resolved call, and stays ok", async () => {
    const files = {
      "Shift.java": "class Shift { void f(Kiln k) { k.heat(); } }",
      "shift.rb": "Kiln.coolDown(1)\nKiln.heat()",
    };
    const navigator = openNavigator(makeFolder({ ...JAVA, ...files }));
    const { status, summary, data } = await navigator.traceCallers({ symbol: "Kiln.heat" });
    expect([status, placesOf(data.items)]).toEqual(["ok", ["Shift.java:1"]]);
    expect(summary).toContain("1 other match of heat may be coincidence: shift.rb:2.");
  });

  it.each([
    ["jobs.ts", 'const step = "total";'],
    ["jobs.test.ts", 'run("total");'],
    ["pass.ts", "export const run = (cart) => [].map(cart.total);"],
    ["global.ts", "export const sums = [].map(total);"],
    ["jobs.yml", "run: cart.total --all"],
  ])("names a plain word in %s beside a resolved call", async (path, text) => {
    const files = { "cart.ts": "export function total() {}\ntotal();\n", [path]: text };
    const { status, summary } = await openNavigator(makeFolder(files)).traceCallers({ symbol: "total" });
    expect([status, summary]).toEqual(["ok", expect.stringContaining(`may be coincidence: ${path}:1.`)]);
  });

  it("takes neither a test's title nor a type's keyword for a match", async () => {
    const files = {
      "kinds.ts": "export function unknown() {}\nunknown();\n",
      "kinds.test.ts": 'import "./kinds";\ndescribe("unknown", (value: unknown) => {});\n',
    };
    const { summary } = await openNavigator(makeFolder(files)).traceCallers({ symbol: "unknown" });
    expect(summary).toBe("1 call of unknown: 1 resolved.");
  });

  it.each([
    ["a.tsx", "function Total() {}\nconst view = <Total>a</Total>;\nexport default Total;\n"],
    ["a.py", 'def Total(): pass\ndef test():\n    """Total() sums."""\n    Total()\n'],
    ["a_test.go", 'package a\nfunc Total() {}\nfunc f(t T) { Total(); t.Errorf("a.Total() failed") }\n'],
  ])("has nothing to say of what only repeats the name in %s", async (path, text) => {
    const root = makeFolder({ [path]: text, ".gitignore": "out/Total/\n" });
    expect((await openNavigator(root).traceCallers({ symbol: "Total" })).summary).toBe("1 call of Total: 1 resolved.");
  });

  it("says that a library may call an override that is also called here", async () => {
    const text =
      "class Job extends Task { @Override public void begin() {} public void rest() { begin(); rest(); } void f(Task t) { rest(); t.begin(); } }";
    const navigator = openNavigator(makeFolder({ "Job.java": text }));
    expect((await navigator.traceCallers({ symbol: "begin" })).errors[0].message).toContain("a library's type");
    expect((await navigator.traceCallers({ symbol: "rest" })).status).toBe("ok");
  });

  it("finds a definition deep in callbacks, and says when one is nested past the limit", async () => {
    const text = `${"run(() => {\n".repeat(70)}function deepest() {}\ndeepest();\n${"});\n".repeat(70)}`;
    const { data } = await openNavigator(makeFolder({ "a.js": text })).traceCallers({ symbol: "deepest" });
    expect(placesOf(data.items)).toEqual(["a.js:72"]);
    const nested = `${"function outer() {\n".repeat(70)}function deepest() {}\n${"}\n".repeat(70)}`;
    expect((await openNavigator(makeFolder({ "a.js": nested })).findSymbol({ symbol: "deepest" })).status).toBe(
      "partial",
    );
  });

  it("only counts faint uses where there are many", async () => {
    const labels = `export const labels = [\n${'"total",\n'.repeat(6)}];`;
    const root = makeFolder({ "a.ts": `export function total() {}\n${labels}` });
    const { data, errors } = await openNavigator(root).traceCallers({ symbol: "total" });
    expect(data.items).toEqual([]);
    expect(errors[0].message).toContain("6 other matches of total may be coincidence: a.ts:3.");
  });

  it("says that a library may call a method that nothing here calls", async () => {
    const files = { "Job.java": "class Job extends Thread { public void run() {} private void idle() {} }" };
    const navigator = openNavigator(makeFolder(files));
    expect((await navigator.traceCallers({ symbol: "run" })).errors[0].message).toContain("a library's type");
    expect((await navigator.traceCallers({ symbol: "idle" })).status).toBe("ok");
  });

  it("says why a use is ambiguous", async () => {
    const uses = USES.filter(([, symbol]) => symbol === "roundFare" || symbol === "Kiln.coolDown");
    const files = Object.fromEntries(uses.map(([, , path, text]) => [path, text]));
    const navigator = openNavigator(makeFolder({ ...TS, ...JAVA, ...files }));
    const items = [];
    for (const symbol of ["roundFare", "Kiln.coolDown"])
      items.push(...(await navigator.traceCallers({ symbol })).data.items);
    expect(Object.fromEntries(items.map(({ path, reason, confidence }) => [path, reason ?? confidence]))).toMatchObject(
      {
        "a.ts": "resolved",
        "b.ts": "unresolved-import",
        "c.ts": "unresolved-import",
        "d.js": "unresolved-import",
        "e.js": "unbound-name",
        "f.js": "unknown-receiver",
        "g.js": "in-string",
        "k.html": "untraced-file",
        "Old.java": "arguments-differ",
      },
    );
  });

  it("lists the calls on both sides of an unfinished merge", async () => {
    const [ours, split, theirs] = ["<", "=", ">"].map((mark) => mark.repeat(7));
    const text = `import { roundFare } from "./fare";\nfunction f() {\n${ours} HEAD\n  roundFare(1);\n${split}\n  roundFare(2);\n${theirs} topic\n}\n`;
    const navigator = openNavigator(makeFolder({ ...TS, "till.ts": text }));
    expect(placesOf((await navigator.traceCallers({ symbol: "roundFare" })).data.items)).toEqual([
      "till.ts:4",
      "till.ts:6",
    ]);
    const { status, errors } = await navigator.traceFlow({ symbol: "f" });
    expect([status, errors[0].message]).toEqual(["partial", expect.stringMatching(/syntax error.*till\.ts/)]);
  });

  it("says that a syntax error may hide a name that the given file seems to lack", async () => {
    const navigator = openNavigator(makeFolder({ "a.kt": "class Cart {\n  x = = 1 }}\n  fun (total {\n}\n" }));
    await expect(navigator.traceCallers({ symbol: "total", path: "a.kt" })).rejects.toThrow(/syntax error/);
  });

  it("sees a default export that a template imports under another name", async () => {
    const files = {
      "fare.js": "export default function roundFare() {}\n",
      "a.marko": 'import round from "./fare.js";\n',
    };
    const { data } = await openNavigator(makeFolder(files)).traceCallers({ symbol: "roundFare" });
    expect(placesOf(data.items)).toEqual(["a.marko:1"]);
  });

  it("does not deny a function whose language is not traced", async () => {
    const navigator = openNavigator(makeFolder({ ...TS, "schema.sql": "CREATE TABLE fares (id int);\n" }));
    await expect(navigator.traceFlow({ symbol: "fares" })).rejects.toThrow(/is sql, at schema\.sql:1/);
  });
});

it("leaves no planted use both missing and unmentioned", async () => {
  const planted = fc.uniqueArray(fc.record({ use: fc.constantFrom(...USES), padding: fc.nat(3) }), {
    selector: ({ use }) => use,
    minLength: 4,
    maxLength: 14,
  });
  const property = fc.asyncProperty(planted, fc.boolean(), async (plants, isCrlf) => {
    const texts = plants.map(({ use: [, , path, text], padding }) => [
      path,
      text.replace("\n", "\n".repeat(padding + 1)),
    ]);
    const files = Object.fromEntries(
      texts.map(([path, text]) => [path, isCrlf ? text.replaceAll("\n", "\r\n") : text]),
    );
    const root = makeGitRepository({ ...TS, ...PY, ...JAVA, ...BYSTANDERS, ...files });
    const navigator = openNavigator(root);
    for (const home of [TS, PY, JAVA]) {
      const [[path, text]] = Object.entries(home);
      writeFiles(root, {
        [path]: text
          .replace("return cents", "return 0")
          .replace("open() {}", "open() { 1 }")
          .replaceAll("pass", "return")
          .replaceAll("{} ", "{ ; } "),
      });
    }
    const impact = await navigator.impact({ worktree: true, limit: 100 });
    for (const { use } of plants) {
      const [home, symbol, path] = use;
      const place = lastLineOf([home, symbol, path, files[path]]);
      const callers = await navigator.traceCallers({ symbol, path: Object.keys(home)[0] });
      expect(placesOf(callers.data.items)).toContain(place);
      expect(impact.callers.map((caller) => caller.path)).toContain(path);
      const { groups } = await navigator.symbol({ symbol, limit: 100 });
      expect(Object.values(groups).flatMap((items) => items.map((item) => item.path))).toContain(path);
    }
  });
  await check(property, 12);
});

describe("past the namesakes that are worth a guess", () => {
  const toys = Array.from({ length: 30 }, (_, n) => [
    `arcade/Toy${n}.java`,
    `package arcade; class Toy${n} { void perform() {} }`,
  ]);
  const files = {
    ...Object.fromEntries(toys),
    "yard/Chore.java": "package yard; public interface Chore { void perform(); }",
    "yard/Daily.java": "package yard; public interface Daily extends Chore {}",
    "yard/Mopping.java": "package yard; public class Mopping implements Daily { public void perform() {} }",
    "yard/Raking.kt": "package yard\nclass Raking(val rake: Rake) : Chore {\n  override fun perform() {}\n}\n",
    "yard/Rota.java": "package yard; class Rota { void begin(Chore chore) { chore.perform(); } }",
  };

  it("flow and symbol still find each implementation", async () => {
    const navigator = openNavigator(makeFolder(files));
    const { root } = (await navigator.traceFlow({ symbol: "Rota.begin" })).data;
    const wanted = ["Mopping.perform", "Raking.perform"];
    expect(root.callees[0].callees.map(({ symbol }) => symbol)).toEqual(wanted);
    const { groups } = await navigator.symbol({ symbol: "Chore.perform" });
    expect(groups.implementations.map(({ symbol }) => symbol)).toEqual(wanted);
  });
});

it("flow names the calls that it could not follow", async () => {
  const navigator = openNavigator(makeFolder({ "a.ts": 'import { lost } from "./lost";\nfunction f() { lost(); }\n' }));
  expect((await navigator.traceFlow({ symbol: "f" })).data.root.unresolvedNames).toEqual(["lost"]);
});

it.each([
  { "a.py": 'import b\ndef f():\n    getattr(b, "target")("other")', "b.py": "def target(): pass\ndef other(): pass" },
  { "a.py": "from b import target\ndef f():\n    print(target())", "b.pyx": "def target(): print()" },
  { "a.js": "function f() { target(); }", "a.html": "<script>function target() {}</script>" },
  { "a.c": "void target(void);\nvoid f(void) { target(); }", "b.s": "target:\n  ret" },
  { "a.go": 'package a\n// void target() {}\nimport "C"\nfunc f() { C.target(); C.free(nil) }' },
  { "a.php": "<?php function TARGET() {} function f() { target(); strlen(''); }" },
  { "main.rs": 'macro_rules! target { () => {} }\nfn f() { target!(); println!("a"); }' },
])("flow names a callee that only the text shows (row %#)", async (files) => {
  const { root } = (await openNavigator(makeFolder(files)).traceFlow({ symbol: "f" })).data;
  expect(root.unresolvedNames).toEqual(["target"]);
});

it("flow follows a C# property that has code", async () => {
  const text = "class A {\nint Sum() => 1;\nint Total => Sum();\nint Plain { get; set; }\nint f() => Total + Plain;\n}";
  const { root } = (await openNavigator(makeFolder({ "a.cs": text })).traceFlow({ symbol: "f" })).data;
  expect(root.callees).toMatchObject([{ symbol: "A.Total", callees: [{ symbol: "A.Sum" }] }]);
});

it("names a Go call that may reach a method through a struct with no name", async () => {
  const text = `package a
type Pump struct{}
func (Pump) Drain() {}
type Valve struct{}
func (Valve) Shut() {}
type Both interface{ Drain(); Shut() }
func f() { var b Both = struct{ Pump; Valve }{}; b.Drain() }`;
  const navigator = openNavigator(makeFolder({ "go.mod": "module m", "a.go": text }));
  expect(placesOf((await navigator.traceCallers({ symbol: "Pump.Drain" })).data.items)).toEqual(["a.go:7"]);
});

it("symbol keeps a call on a result, inside a class that has a namesake", async () => {
  const files = {
    "cart.ts": "export class Cart { total() {} }\nexport const cart = (): Cart => new Cart();\n",
    "bill.ts": 'import { cart } from "./cart";\nclass Bill {\n  total() {}\n  sum() { cart().total(); }\n}\n',
  };
  const { groups } = await openNavigator(makeFolder(files)).symbol({ symbol: "Cart.total" });
  expect(placesOf(groups.references)).toEqual(["bill.ts:4"]);
});

it("references is not complete while a template may use the symbol", async () => {
  const root = makeFolder({ ...TS, "README.md": BYSTANDERS["README.md"] });
  const navigator = openNavigator(root);
  const ask = async () => (await navigator.references({ file: "fare.ts", line: 1, column: 17 })).collection;
  expect((await ask()).status).toBe("complete");
  writeFiles(root, { "Ticket.svelte": "<p>{roundFare(1)}</p>\n" });
  expect(await ask()).toMatchObject({ status: "partial", reasons: [expect.stringContaining("Ticket.svelte:1")] });
});

it("references and impact name a faint use", async () => {
  const root = makeGitRepository({
    "fare.ts": `${TS["fare.ts"]}roundFare(1);\n`,
    Makefile: "all:\n\trun --step roundFare -v\n",
  });
  const navigator = openNavigator(root);
  const note = "1 other match of roundFare may be coincidence: Makefile:2. See symbol.";
  const { collection } = await navigator.references({ file: "fare.ts", line: 1, column: 17 });
  expect(collection).toMatchObject({ status: "complete", note });
  writeFiles(root, { "fare.ts": "export class Till { open() {} }\n" });
  expect((await navigator.impact({ worktree: true })).notes).toContain(note);
});
