import { describe, expect, it } from "vitest";
import { connectServer, openNavigator } from "../support/doors.js";
import { makeFolder } from "../support/repository.js";

const read = (files, input) => openNavigator(makeFolder(files)).readRange(input);
async function outline(path, text) {
  const { call } = await connectServer(makeFolder({ [path]: text }));
  return (await call("outline", { path })).data;
}

describe("a section", () => {
  const API = { "api.md": "## watchEffect() {#effect}\na\n## watchAll()\nb\n## watch() <sup>\nc\n## What's new?\nd" };

  it.each([
    [{ path: "api.md", heading: "watch" }, 5],
    [{ path: "api.md", symbol: "watchAll" }, 3],
    [{ path: "api.md#effect" }, 1],
    [{ path: "api.md#whats-new" }, 7],
  ])("is found by %j", async (input, start) => {
    expect((await read(API, input)).range).toEqual({ start, end: start + 1 });
  });

  it("is not run together with the next one that matches", async () => {
    expect(await read(API, { path: "api.md", heading: "watc" })).toMatchObject({
      range: { start: 1, end: 2 },
      notes: [expect.stringContaining("3-4 (watchAll())")],
    });
  });
});

describe("a data file", () => {
  const SPEC =
    "version: 3\npaths:\n  /users:\n    get:\n      id: list\n    tag: a\n\n  /pets:\n    get:\n      id: pets\n";

  it.each([
    ["a.yml", SPEC, ["1-1 version", "2-10 paths", " 3-6 /users", "  4-5 get", " 8-10 /pets", "  9-10 get"]],
    ["a.json", '{\n// why\n"a": 1,\n"b": {\n"c": [\n1]\n}\n}', ["3-3 a", "4-7 b", " 5-6 c"]],
    ["a.toml", '[a.b]\nx = """\n[no]\n"""\n\n[[c]]\ny = 1', ["1-4 a.b", "6-7 c"]],
    ["deep.json", "[".repeat(100_000), []],
  ])("has an outline: %s", async (path, text, expected) => {
    expect((await outline(path, text)).outline).toEqual(expected);
  });

  it("is read by a trail of keys", async () => {
    expect((await read({ "a.yml": SPEC }, { path: "a.yml", heading: "/pets > get" })).text).toContain("id: pets");
  });
});

describe("an outline", () => {
  it("keeps the longest items of a file that does not fit", async () => {
    const macros = Array.from({ length: 900 }, (_, at) => `#define LIMIT_${at} 1\n`).join("");
    const { outline: rows, notes } = await outline("a.h", `${macros}struct server {\nint port;\n};`);
    expect(rows.at(-1)).toBe("901-903 struct server");
    expect(notes).toEqual([expect.stringContaining("shortest are left out")]);
  });

  it("puts a typedef before its fields, and lists a statement once", async () => {
    const { outline: rows } = await outline("a.h", "typedef struct {\nint x, y;\n} point;");
    expect(rows).toEqual(["1-3 typedef struct {…} point", " 2-2 int x, y"]);
  });

  it("lists a test file's groups and cases", async () => {
    const text = `describe("cart", () => {\nit.each([1])("adds", () => {\ntest("a", 1);\n});\n});\nconst a = 1;`;
    expect((await outline("a.test.ts", text)).outline).toEqual([
      '1-5 describe "cart"',
      ' 2-4 it.each "adds"',
      "6-6 const a = 1",
    ]);
  });

  it("leaves no signature hanging", async () => {
    const { outline: rows } = await outline("a.ts", "const a = memo(() => {\n});\ntype B = {\n};");
    expect(rows).toEqual(["1-2 const a = memo(() => …)", "3-4 type B"]);
  });
});

it.each(["Owner.java", "model/Ownr.java", "src/Owner.java:1-2"])("names the file that %s may mean", async (path) => {
  await expect(read({ "model/Owner.java": "", "model/Pet.java": "" }, { path })).rejects.toMatchObject({
    code: "FILE_NOT_FOUND",
    message: expect.stringContaining("Closest: model/Owner.java."),
  });
});
