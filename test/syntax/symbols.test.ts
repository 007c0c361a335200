import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BoundedCache } from "../../src/syntax/bounded-cache.js";
import { baseNameOf, matchesSymbolName } from "../../src/syntax/names.js";
import { occurrencesOf } from "../../src/languages/occurrences.js";
import { withTree } from "../../src/languages/symbols.js";
import { symbolsOf } from "../../src/languages/symbols.js";

/** A file, and its symbols as `kind qualifiedName`, with `+` before those that are exported. */
const SAMPLES = {
  "a.ts": [
    `export interface Shape { area(): number; name: string }
export function parse(a: string): void;
export function parse(a: unknown) { const helper = () => 1; const count = 1; }
class Cart { constructor(private db: Db) {} private sum = () => 1; #id = 1; get size() { return 1 } }
export const api = { load() {}, save: async () => {} };
enum Colour { Red, Green = 2 }
export namespace Geo { export type Point = { x: number } }
export { Cart };`,
    `+interface Shape, +method Shape.area, +property Shape.name, +function parse, +function parse, function parse.helper,
     +class Cart, +constructor Cart.constructor, property Cart.db, method Cart.sum, property Cart.#id, +method Cart.size,
     +constant api, +method api.load, +method api.save, enum Colour, enum-member Colour.Red, enum-member Colour.Green,
     +module Geo, +type Geo.Point, +property Geo.Point.x`,
  ],
  "a.tsx": [
    `export const Row = memo(() => <tr />);\nexport default () => <Row />;`,
    `+function Row, +function default`,
  ],
  "a.js": [
    `const fs = require("fs");\nexports.read = function () {};\nfunction View() {}\nView.prototype.render = function render() {};\nmodule.exports = View;`,
    `+function read, +function View, +method View.render`,
  ],
  "a.vue": [
    `<template><p>{{ a }}</p></template>\n<script setup lang="ts">\nfunction open(a: number) {}\n</script>`,
    `function open`,
  ],
  "a.py": [
    `LIMIT = 3\nclass A:\n    size: int = 0\n    def __init__(self): pass\n    class B(Enum):\n        ON = 1\ndef _run():\n    x = 1\n    def inner(): pass`,
    `+constant LIMIT, +class A, +property A.size, +constructor A.__init__, +enum A.B, +enum-member A.B.ON, function _run, function _run.inner`,
  ],
  "a.go": [
    `package p\ntype List[T any] struct { a, B int }\ntype Reader interface { Read() }\nconst (\n K = 1\n)\nfunc (l *List[T]) Push() {}\nfunc run() {}`,
    `+class List, property List.a, +property List.B, +interface Reader, +method Reader.Read, +constant K, +method List.Push, function run`,
  ],
  "A.java": [
    `public class A { static final int K = 1; public A() {} public record P(int x) {} enum E { ON } public @interface Tag {} }`,
    `+class A, constant A.K, +constructor A.A, +class A.P, +property A.P.x, enum A.E, enum-member A.E.ON, +annotation A.Tag`,
  ],
  "a.php": [
    `<?php\nnamespace App\\Http;\ntrait T { private function m() {} }\nclass A { const K = 1; function __construct(public int $id) {} }`,
    `+module App.Http, +interface App.Http.T, method App.Http.T.m, +class App.Http.A, +constant App.Http.A.K,
     +constructor App.Http.A.__construct, +property App.Http.A.id`,
  ],
  "a.rs": [
    `pub struct S<T> { x: T }\nimpl<T> fmt::Debug for S<T> { fn fmt(&self) {} }\npub trait Tr { fn f(); }\ncfg_net! {\n    pub fn bind() {}\n}\nmacro_rules! m { () => {} }`,
    `+class S, property S.x, +method S.fmt, +interface Tr, +method Tr.f, +function bind, +macro m`,
  ],
  "a.cs": [
    `namespace N;\npublic partial class A\n#if X\n : B\n#else\n : C\n#endif\n{ public int P { get; } void I.M() {} }\npublic record R(int X);`,
    `+module N, +class N.A, +property N.A.P, method N.A.M, +class N.R, +property N.R.X`,
  ],
  "a.c": [
    `#define MAX 3\ntypedef struct { int (*cb)(void); } loop_t;\nstatic char *name(void) { int x; }\nAPI_EXPORT int run(loop_t *l);`,
    `macro MAX, property loop_t.cb, class loop_t, function name, +function run`,
  ],
  "a.h": [
    `namespace n {\ntemplate <class T> class A { A(); int size() const; };\nint A<T>::size() const { return 1; }\n}`,
    `+module n, +class n.A, +constructor n.A.A, +method n.A.size, +method n.A.size`,
  ],
  "a.cpp": [`struct S { ~S() {} };\nusing Id = int;`, `+class S, +method S.~S, +type Id`],
  "a.rb": [
    `module M\n  class A\n    attr_reader :id\n    def self.build; end\n    private\n    def valid?; end\n  end\nend`,
    `+module M, +class M.A, +property M.A.id, +method M.A.build, method M.A.valid?`,
  ],
  "a.kt": [
    `class A(val id: Int) {\n  private fun f() {}\n}\ninterface I\nenum class E { ON }\nconst val K = 1\n`,
    `+class A, +property A.id, method A.f, +interface I, +enum E, +enum-member E.ON, +constant K`,
  ],
  "a.swift": [
    `struct A {\n  init() {}\n}\nextension A {\n  private func f() {}\n}\nprotocol P {\n  var x: Int { get }\n}`,
    `+class A, +constructor A.init, method A.f, +interface P, +property P.x`,
  ],
  "a.sh": [`export HOME_DIR=/x\nbuild() { local a=1; }`, `+constant HOME_DIR, +function build`],
  "a.sql": [
    `-- CREATE TABLE gone (a int);\nCREATE TABLE IF NOT EXISTS app."users" (id int);\ncreate or replace view v as select 1;\nCREATE FUNCTION f(a int) RETURNS int AS $$ select 1; $$;`,
    `+table app.users, +view v, +function f`,
  ],
};

const listed = async (path, text) =>
  (await symbolsOf(path, text)).symbols.map(
    ({ exported, kind, qualifiedName }) => `${exported ? "+" : ""}${kind} ${qualifiedName}`,
  );

describe("symbols", () => {
  it.each(Object.entries(SAMPLES))("of %s", async (path, [text, expected]) => {
    expect(await listed(path, text)).toEqual(expected.split(/,\s+/));
    expect((await symbolsOf(path, text)).status).toBe("parsed");
  });

  it.each([
    [
      "a.ts",
      `let a; // not its\n/** Doc. */\n@Injectable()\nexport class A extends B {\n}`,
      2,
      5,
      "export class A extends B",
    ],
    ["a.py", `\n# Why.\n@cache\ndef A(\n    a,\n) -> int:\n    pass\n`, 2, 7, "def A(a) -> int"],
    ["a.rs", `// Far.\n\n/// Doc.\n#[inline]\nfn A() {\n}`, 3, 6, "fn A()"],
    ["a.java", `class B {\n  /** Doc. */\n  @Override\n  int A() {}\n}`, 2, 4, "int A()"],
    ["a.go", `package p\n\n// A is.\ntype A struct {\n}`, 3, 5, "type A struct"],
  ])(
    "in %s take in their comment and decorators, which the signature leaves out",
    async (path, text, start, end, signature) => {
      const { symbols } = await symbolsOf(path, text);
      expect(symbols.find(({ name }) => name === "A")).toMatchObject({ range: { start, end }, signature });
    },
  );

  it("are found around a syntax error", async () => {
    const text = "function before() {}\nconst = = ;\nfunction after() {}";
    expect((await symbolsOf("a.js", text)).status).toBe("syntax-errors");
    expect(await listed("a.js", text)).toEqual(["function before", "function after"]);
  });

  it("take C#'s empty collection for no syntax error", async () => {
    const text = "class A { int?[] a = []; List<int>[] B() => F([], a ?? []); int[] C() { return []; } }";
    expect((await symbolsOf("A.cs", text)).status).toBe("parsed");
  });

  it("read generic call signatures that no semicolon parts", async () => {
    const text = `interface Handler {
      <A>(a: A): [A, "/*"]

      // With two.
      <
        A, B
      >(a: A, b: B): void
      <C>(c: C): C
    }
    const same =
      // Generic.
      <T>(item: T) => item`;
    expect((await symbolsOf("a.ts", text)).status).toBe("parsed");
  });

  it("include the members of a type that is only made read-only", async () => {
    const text = "type A = Readonly<{ make(): void }>;\ntype B = Array<{ item(): void }>;";
    expect(await listed("a.ts", text)).toEqual(["type A", "method A.make", "type B"]);
  });

  it("say when a file is in no known language", async () => {
    expect(await symbolsOf("notes.txt", "def a(): pass")).toEqual({ symbols: [], status: "unsupported" });
  });

  it("point at their names in any damaged file", () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...Object.entries(SAMPLES)),
        fc.nat(300),
        fc.nat(20),
        fc.string({ unit: "grapheme", maxLength: 4 }),
        async ([path, [sample]], at, cut, noise) => {
          const text = sample.slice(0, at) + noise + sample.slice(at + cut);
          for (const { name, line, column, range, kind } of (await symbolsOf(path, text)).symbols) {
            expect(range.start <= line && line <= range.end).toBe(true);
            if (kind === "function")
              expect(
                text
                  .split("\n")
                  .slice(line - 1)
                  .join("\n")
                  .slice(column - 1, column - 1 + name.length),
              ).toBe(name);
          }
        },
      ),
      { seed: 7, numRuns: 300 },
    ));
});

it("does not take a file that is named as an extension for its twin with that extension", async () => {
  const text = "greet() { echo hello; }\n";
  expect((await symbolsOf("bin/bash", text)).status).toBe("unsupported");
  expect((await symbolsOf("greet.bash", text)).symbols).toMatchObject([{ name: "greet" }]);
});

it("gives up on a parse at its time limit, and parses the next file afresh", async () => {
  expect((await withTree("a.go", "package p\nfunc a() {}\n".repeat(5_000), () => 0, -1)).status).toBe("timed-out");
  expect(await withTree("a.go", "package q", (root) => root.text)).toEqual({ status: "parsed", value: "package q" });
});

it.each([
  [
    "a.ts",
    "// pay\nconst é = `pay ${pay()} ${'pay'} pay`; repay();",
    ["1:4 comment", "2:12 string", "2:18 code", "2:28 string", "2:34 string"],
  ],
  ["a.py", 'f"pay {pay}"  # pay', ["1:3 string", "1:8 code", "1:17 comment"]],
  ["a.php", '<?php "pay {$a->pay()}";', ["1:8 string", "1:17 code"]],
  ["a.sql", "select pay, 'pay' -- pay", ["1:8 code", "1:14 string", "1:22 comment"]],
])("tells code from comments and strings in %s", async (path, text, expected) => {
  const { occurrences } = await occurrencesOf(path, text, "pay");
  expect(occurrences.map(({ line, column, context }) => `${line}:${column} ${context}`)).toEqual(expected);
});

it("takes a qualified name in each language's spelling", () => {
  const symbol = { name: "add", qualifiedName: "Shop.Cart.add" };
  for (const wanted of ["add", "add()", "Cart.add", "Cart::add", "Cart#add", "\\Shop\\Cart::add", "(*Cart).add"]) {
    expect([matchesSymbolName(symbol, wanted), baseNameOf(wanted)]).toEqual([true, "add"]);
  }
  expect(["art.add", "Shop.add", "Cart"].filter((wanted) => matchesSymbolName(symbol, wanted))).toEqual([]);
  expect(baseNameOf("Cart.#total")).toBe("#total");
});

it("drops the least recently used values from a full cache", () => {
  const cache = new BoundedCache(4);
  for (const key of ["a", "b"]) cache.set(key, key, 2);
  cache.get("a");
  cache.set("c", "c", 2);
  cache.set("huge", "huge", 5);
  expect(["a", "b", "c", "huge"].map((key) => cache.get(key))).toEqual(["a", undefined, "c", undefined]);
});

it.each([
  "when (x) {\n is List<*> if x.isEmpty() -> 1\n else -> 2\n }",
  'where?.let {\n +"a"\n }',
  "val id = table.insert {\n it[a] = 1\n } get table.id",
])("reads Kotlin that its grammar lacks: %j", async (body) => {
  const { symbols, status } = await symbolsOf("a.kt", `fun first() {\n ${body}\n}\nfun second() {}\n`);
  expect([status, symbols.map(({ name }) => name)]).toEqual(["parsed", ["first", "second"]]);
});
