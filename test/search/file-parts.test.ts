import { describe, expect, it } from "vitest";
import { connectServer, openNavigator } from "../support/front-ends.js";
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

  it("is read by a scope path of keys", async () => {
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

describe("a file with no grammar", () => {
  const POM = `<?xml version="1.0"?>
<project>
  <!-- <build>
  </build> -->
  <build>
    <plugins>
      <plugin>
        <artifactId>zip-plugin</artifactId>
        <configuration>
          <level when="a > b"/>
        </configuration>
      </plugin>
    </plugins>
  </build>
  <bean id="clock"/>
</project>
`;
  const MAKE =
    "CC := cc\n.PHONY: test\nall: a \\\n  b:c\n\ntest: all\n\t./run\n\n\t./more\n\n# Tidy\nX = a:b\n\tY = 1\n";
  const TCL =
    "suite {a} {\n    # note\n    test {adds} {\n        if {1} {\n            go\n        }\n    } {2}\n    set a 1\n}\n";

  it.each([
    [
      "pom.xml",
      POM,
      ["2-16 project", " 5-14 build", "  6-13 plugins", "   7-12 plugin zip-plugin", " 15-15 bean clock"],
    ],
    ["cut.xml", "<a>\n<b>\n<!-- c\n", ["1-3 a", " 2-3 b"]],
    ["open.xml", "<a ".repeat(100_000), []],
    ["Makefile", MAKE, ["3-4 all", "6-9 test"]],
    ["tox.ini", "[tox]\na = 1\n\n; why\n[env:b]\nc = 2\n", ["1-2 tox", "5-6 env:b"]],
    ["a.properties", "# a=0\ndb.url=a\\\n  b=c\ndb.user: d\n", ["2-3 db.url", "4-4 db.user"]],
    ["a.tcl", TCL, ["1-9 suite {a}", " 3-7 test {adds}"]],
  ])("has an outline: %s", async (path, text, expected) => {
    expect((await outline(path, text)).outline).toEqual(expected);
  });

  it("says when its outline is a guess", async () => {
    expect((await outline("a.tcl", TCL)).notes).toEqual([expect.stringContaining("indentation")]);
    expect((await outline("pom.xml", POM)).notes).toBeUndefined();
  });

  it("is read by the name of a part", async () => {
    expect((await read({ "pom.xml": POM }, { path: "pom.xml", heading: "zip-plugin" })).range).toEqual({
      start: 7,
      end: 12,
    });
    expect((await read({ Makefile: MAKE }, { path: "Makefile", symbol: "test" })).range).toEqual({ start: 6, end: 9 });
  });

  it("is widened past a one-line setting", async () => {
    const files = { "a.properties": "a=1\nb=2\nc=3\n" };
    expect((await read(files, { path: "a.properties:2-2", widen: 1 })).range).toEqual({ start: 1, end: 3 });
  });
});

it("outlines the long parts of a source file that define no name", async () => {
  const fields = "  a: 1,\n".repeat(10);
  const config = `import {\n${"  a,\n".repeat(10)}} from "a";\nexport default define({\n${fields}  load() {},\n});\n`;
  expect((await outline("a.ts", config)).outline).toEqual(["13-25 export default define({", " 24-24 load()"]);
  const component =
    "<script setup>\nconst a = 1\n</script>\n<template>\n  <p/>\n</template>\n<style scoped>\np {}\n</style>\n";
  expect((await outline("A.vue", component)).outline).toEqual([
    "1-9 <A>",
    "2-2 const a = 1",
    "4-6 <template>",
    "7-9 <style scoped>",
  ]);
});

it("takes a name with the word that declares it", async () => {
  const files = { "a.h": "int a;\nstruct node {\n  int b;\n};\n" };
  expect((await read(files, { path: "a.h", symbol: "struct node" })).range).toEqual({ start: 2, end: 4 });
});

it.each([
  ["/guide/start#install", "site/guide/start.md"],
  ["/guide/", "site/guide/index.md"],
  ["guide/start.html", "site/guide/start.md"],
])("names the file behind the link %s", async (path, meant) => {
  const files = { "site/guide/start.md": "# Install\n", "site/guide/index.md": "# Guide\n" };
  await expect(read(files, { path })).rejects.toThrow(`Closest: ${meant}.`);
});
