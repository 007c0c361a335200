// What `impact` leaves out, and the tests that it must not.
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { commitAll, makeGitRepository, writeFiles } from "../support/repository.js";

const impactOf = (before, after) =>
  openNavigator(writeFiles(makeGitRepository(before), after)).impact({ worktree: true });
const testsIn = ({ relatedTests }) => relatedTests.map(({ path }) => path);
const many = (count, pathOf, text) => Object.fromEntries(Array.from({ length: count }, (_, at) => [pathOf(at), text]));

const BITS = "long countBits(long word) {\n  return word & 1;\n}\n";

it("finds a test in a language with no grammar, and none of a vendored project", async () => {
  const before = {
    "src/bits.c": BITS,
    "tests/unit/bits.tcl": "test {counts} {}\n",
    "deps/alloc/src/bits.c": "int mask;\n",
    "deps/alloc/test/bits.c": "int test;\n",
  };
  expect(testsIn(await impactOf(before, { "src/bits.c": BITS.replace("1", "3") }))).toEqual(["tests/unit/bits.tcl"]);
  expect(testsIn(await impactOf(before, { "deps/alloc/src/bits.c": "long mask;\n" }))).toContain(
    "deps/alloc/test/bits.c",
  );
});

it("ties no test to a change by a word that is everywhere", async () => {
  const jump = "void test(void) {\n  goto done;\n}\n";
  const before = {
    "src/bits.c": BITS,
    ...many(30, (at) => `src/part${at}.c`, jump),
    ...many(5, (at) => `tests/case${at}.c`, jump),
  };
  const after = { "src/bits.c": BITS.replace("  return", "  goto done;\n  return") };
  expect(testsIn(await impactOf(before, after))).toEqual([]);
});

it.each([
  ["a.c", BITS, `__attribute__((target("popcnt")))\n${BITS}`],
  [
    "A.java",
    "public class A {\n  public void f(String s) {}\n}\n",
    "public class A {\n  public void f(@Size(max = 2) String s) {}\n}\n",
  ],
])("takes an attribute in %s for no change of signature", async (path, before, after) => {
  const { changedSymbols, changedExports } = await impactOf({ [path]: before }, { [path]: after });
  expect(changedSymbols).toMatchObject([{ change: "modified" }]);
  expect(changedExports).toEqual([]);
});

it("lists no ambiguous caller of a new symbol", async () => {
  const before = {
    "file.js": "export class File {\n  flush() {}\n}\n",
    "queue.js": "export class Queue {\n}\n",
    "old.js": "export function stop(stream) {\n  stream.flush();\n}\n",
  };
  const { callers } = await impactOf(before, {
    "queue.js": "export class Queue {\n  flush() {}\n}\n",
    "new.js": 'import { Queue } from "./queue.js";\nnew Queue().flush();\n',
  });
  expect(callers.map(({ path }) => path)).toEqual(["new.js"]);
});

it("takes a test of another package only for more than a like name", async () => {
  const source = "export const retry = () => 1;\n";
  const before = {
    ...many(4, (at) => `packages/${["api", "ui", "cli", "tests"][at]}/package.json`, "{}"),
    "packages/api/src/retry.ts": source,
    "packages/api/test/retry.test.ts": "it();\n",
    "packages/tests/retry.test.ts": "it();\n",
    "packages/ui/test/retry.test.ts": "it();\n",
    "packages/cli/test/run.test.ts": 'import { retry } from "../../api/src/retry";\nit(retry());\n',
  };
  expect(testsIn(await impactOf(before, { "packages/api/src/retry.ts": source.replace("1", "2") })).sort()).toEqual([
    "packages/api/test/retry.test.ts",
    "packages/cli/test/run.test.ts",
    "packages/tests/retry.test.ts",
  ]);
});

it("lists a test for its history only when that is regular, and with the code", async () => {
  const edit = (n, ...paths) => Object.fromEntries(paths.map((path) => [path, `it(${n});\n`]));
  const root = makeGitRepository(edit(0, "a.ts", "test/often.ts", "test/once.ts", "test/edited.ts", "test/twin.ts"));
  for (const n of [1, 2, 3, 4]) {
    commitAll(writeFiles(root, edit(n, "a.ts", "test/often.ts")));
    commitAll(writeFiles(root, edit(n, "test/edited.ts", "test/twin.ts")));
  }
  commitAll(writeFiles(root, edit(9, "a.ts", "test/once.ts")));
  const result = await openNavigator(commitAll(writeFiles(root, edit(5, "a.ts", "test/edited.ts")))).impact();
  expect(testsIn(result)).toEqual(["test/edited.ts", "test/often.ts"]);
  expect(result.usuallyChangedToo.map(({ path }) => path)).toEqual(["test/often.ts"]);
  expect(result.notes).toContain("Left out 1 test with only weak ties to the change.");
});

it("does not count a call of a namesake as a use of a removed method", async () => {
  const type = (name, body) => `public class ${name} {\n${body}}\n`;
  const findAll = "  public void findAll() {}\n";
  const before = {
    "Owners.java": type("Owners", findAll),
    "Vets.java": type("Vets", findAll),
    "Clinic.java": type(
      "Clinic",
      "  void run(Owners owners, Vets vets) {\n    vets.findAll();\n    owners.findAll();\n  }\n",
    ),
  };
  const { changedExports } = await impactOf(before, { "Owners.java": type("Owners", "") });
  expect(changedExports).toMatchObject([{ symbol: "Owners.findAll", stillNamed: { at: ["Clinic.java:4"] } }]);
});

it("finds no document for a private function with an everyday name", async () => {
  const source = "function main() {\n  return 1;\n}\nexport {};\n";
  const { changedSymbols, documents } = await impactOf(
    { "cli.ts": source, "README.md": "Write your own `main`.\n" },
    { "cli.ts": source.replace("1", "2") },
  );
  expect(changedSymbols).toMatchObject([{ symbol: "main" }]);
  expect(documents).toEqual([]);
});

it("takes a C type for an export only in a header", async () => {
  const pair = (fields) => ({ "a.c": `struct own { ${fields} };\n`, "a.h": `struct shared { ${fields} };\n` });
  const { changedExports } = await impactOf(pair("int a; int b;"), pair("int a;"));
  expect(new Set(changedExports.map(({ path }) => path))).toEqual(new Set(["a.h"]));
});

it("traces a C function once, when its prototype changes with it", async () => {
  const declared = (type) => ({ "bits.c": BITS.replace("long", type), "bits.h": `${type} countBits(long word);\n` });
  const before = { ...declared("long"), "main.c": '#include "bits.h"\nint main(void) {\n  return countBits(1);\n}\n' };
  const result = await impactOf(before, declared("int"));
  expect(JSON.stringify(result.callers)).toContain("main.c");
  expect(JSON.stringify(result)).not.toContain("not traced");
});
