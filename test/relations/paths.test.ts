import { expect, it } from "vitest";
import { openNavigator, runCli } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const chain = Array.from({ length: 12 }, (_, n) => `function step${n}() { step${n + 1}(); }\n`).join("");
const root = () =>
  makeFolder({
    "store.ts":
      "export interface Store { save(): void }\nexport class Disk implements Store { save() { flush(); } }\nexport function flush() {}\n",
    "app.ts": `import type { Store } from "./store";
function handle(store: Store) { left(store); right(store); detour(store); }
function detour(store: Store) { left(store); }
function left(store: Store) { store.save(); }
function right(store: Store) { store.save(); }
function lost(run, thing) { thing.whirl(); lost(run, thing); }
${chain}function step12() {}
`,
  });

it("gives each shortest path, with the place and confidence of each step", async () => {
  const { status, data } = await openNavigator(root()).traceFlow({ symbol: "handle", to: "flush" });
  expect(status).toBe("ok");
  expect(data.paths.map(({ steps }) => steps.map(({ symbol }) => symbol).join(" "))).toEqual([
    "handle left Store.save Disk.save flush",
    "handle right Store.save Disk.save flush",
  ]);
  expect(data.paths[0].confidence).toBe("probable");
  expect(data.paths[0].steps[2]).toMatchObject({
    path: "store.ts",
    line: 1,
    calledAt: { path: "app.ts", line: 4 },
    confidence: "resolved",
  });
});

it("has no limit on depth unless one is given, and then says so", async () => {
  const navigator = openNavigator(root());
  expect((await navigator.traceFlow({ symbol: "step0", to: "step12" })).data.paths[0].steps).toHaveLength(13);
  const { data, errors } = await navigator.traceFlow({ symbol: "step0", to: "step12", max_depth: 3 });
  expect([data.paths, errors[0].message]).toEqual([[], expect.stringContaining("Raise max_depth")]);
});

it("says that there is none, and what it did not follow", async () => {
  const folder = root();
  const navigator = openNavigator(folder);
  expect(await navigator.traceFlow({ symbol: "flush", to: "handle" })).toMatchObject({
    status: "ok",
    data: { paths: [] },
  });
  expect(await navigator.traceFlow({ symbol: "lost", to: "flush" })).toMatchObject({
    status: "partial",
    data: { paths: [], notFollowed: [{ name: "whirl", path: "app.ts", line: 6, reason: "unresolved" }] },
  });
  await expect(navigator.traceFlow({ symbol: "handle", to: "flsh" })).rejects.toThrow("Closest: flush");
  expect(runCli(folder, ["flow", "lost", "--to", "flush", "--human"]).stdout).toMatch(
    /No path[^]*Not followed\n +whirl/,
  );
});

it.each([
  [
    "a.py",
    "def begin(job): job.launch()\nclass A:\n    def launch(self): finish()\nclass B:\n    def launch(self): pass\ndef finish(): pass\n",
  ],
  [
    "A.java",
    "class A implements Runnable { void begin(Runnable job) { job.run(); }\npublic void run() { finish(); }\nvoid finish() {} }",
  ],
])("goes through an ambiguous call where no surer path exists: %s", async (path, text) => {
  const { status, data } = await openNavigator(makeFolder({ [path]: text })).traceFlow({
    symbol: "begin",
    to: "finish",
  });
  expect(status).toBe("partial");
  expect(data.paths.map(({ steps }) => steps.map(({ confidence }) => confidence))).toEqual([
    [undefined, "ambiguous", "resolved"],
  ]);
});

it("says where the goal is stored when no path leads to it", async () => {
  const text =
    "function match() {}\nexport const defaults = () => ({ algo: match });\nfunction run(options) { options.next(); }\n";
  const { summary } = await openNavigator(makeFolder({ "a.js": text })).traceFlow({ symbol: "run", to: "match" });
  expect(summary).toContain("match is used as a value at a.js:2.");
});

it.each([
  ["a.ts", "function save() {}\nconst actions = { save };\nfunction run(name: string) { actions[name](); }\n"],
  ["a.py", 'def save(): pass\nACTIONS = {"save": save}\ndef run(name): ACTIONS.get(name)()\n'],
  [
    "a.go",
    'package a\nfunc save() {}\nvar actions = map[string]func(){"save": save}\nfunc run(name string) { actions[name]() }\n',
  ],
  ["a.c", "void save(void) {}\nstatic struct ops disk = { .write = save };\nvoid run(void) { disk.write(); }\n"],
])("finds an ambiguous path through a function that %s stores", async (path, text) => {
  const { data } = await openNavigator(makeFolder({ [path]: text })).traceFlow({ symbol: "run", to: "save" });
  expect(data.paths).toMatchObject([{ confidence: "ambiguous", steps: [{ symbol: "run" }, { symbol: "save" }] }]);
});
