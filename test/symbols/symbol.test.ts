import { expect, it } from "vitest";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { CORPUS, makeFolder, writeFiles } from "../support/repository.js";

const SHOP = {
  "src/cart.ts": "export class Cart {\n  total() { return 1; }\n  show() { return this.total(); }\n}\n",
  "src/order.ts": "export class Order {\n  total() { return 2; }\n  show() { return this.total(); }\n}\n",
  "src/pay.ts": [
    'import { Cart } from "./cart";',
    'import { Order } from "./order";',
    "export const pay = (cart: Cart) => cart.total();",
    "export const bill = (order: Order) => order.total();",
    "export const ship = (order: typeof bill extends (one: infer T) => unknown ? T : never) => order.total();",
  ].join("\n"),
};

const lookUp = (files, symbol, more = {}) => openNavigator(makeFolder(files)).symbol({ symbol, ...more });
const rows = (items) => items.map(({ path, line, why }) => `${path}:${line} ${why}`);

it("groups a name's lines, and tells a use in code from a mention", async () => {
  const { groups, counts } = await lookUp(
    {
      "src/tax.ts": "/** The tax. */\nexport function vatOf(net: number) {\n  return net;\n}\n",
      "src/cart.ts": [
        "// vatOf rounds",
        "import {",
        "  vatOf,",
        '} from "./tax";',
        'const label = "vatOf";',
        "function total() { return `vatOf: ${vatOf(1)}`; }",
        "const vatOfAll = [1].map(vatOf), VATOF = 0;",
      ].join("\n"),
      "test/tax.test.ts": "vatOf(2);\n",
      "docs/tax.md": "# Tax\n\nCall `vatOf`.\n",
      "hooks.yaml": "after: vatOf\n",
      ".env": "HOOK=vatOf\n",
    },
    "vatOf",
  );
  expect(groups.definitions).toEqual([
    {
      path: "src/tax.ts",
      line: 2,
      snippet: "export function vatOf(net: number)",
      why: "exported function vatOf",
      range: { start: 1, end: 4 },
    },
  ]);
  expect(groups.references.map(({ line, usage }) => `${line} ${usage}`)).toEqual([
    "6 call",
    "7 use",
    "3 import",
    "1 comment",
    "5 string",
  ]);
  expect(groups.references[0].why).toBe("call in total");
  expect(rows([...groups.tests, ...groups.docs, ...groups.config])).toEqual([
    "test/tax.test.ts:1 call",
    "docs/tax.md:3 mention",
    "hooks.yaml:1 mention",
  ]);
  expect(counts).toEqual({ definitions: 1, references: 5, tests: 1, docs: 1, config: 1 });
});

it.each(["Cart.total", "Cart::total", "Cart#total", " Cart.total() "])(
  "takes %j for one class's method",
  async (name) => {
    const { groups } = await lookUp(SHOP, name);
    expect(rows(groups.definitions)).toEqual(["src/cart.ts:2 exported method Cart.total"]);
    expect(rows(groups.references)).toEqual([
      "src/cart.ts:3 call in Cart.show",
      "src/pay.ts:3 call in pay",
      "src/pay.ts:5 call in ship; may be a namesake",
    ]);
  },
);

it("takes a member's name in prose only where it is written as code", async () => {
  const { groups } = await lookUp(
    { ...SHOP, "a.md": "A Cart has a total.\nCall `total`.\nOr Order.total.\n" },
    "Cart.total",
  );
  expect(rows(groups.docs)).toEqual(["a.md:2 mention"]);
});

it("has the compiler confirm or drop each use", async () => {
  const { json } = runCli(makeFolder(SHOP), ["symbol", "Cart.total", "--verify"]);
  expect(json.evidence.references).toMatchObject([
    { path: "src/cart.ts", line: 3, verified: true },
    { path: "src/pay.ts", line: 3, verified: true, why: "call in pay" },
  ]);
  expect(json.notes).toEqual(["The compiler confirmed 2 uses, dropped 1 and could not judge 0."]);
  expect((await lookUp({ "a.py": "def f(): pass\n" }, "f", { verify: true })).notes[0]).toContain("TypeScript");
});

it("takes a package or a module for the owner", async () => {
  const files = {
    "net/http/a.go": "package http\nfunc Get() {}\n",
    "db/b.go": "package db\nfunc Get() {}\n",
    "app/util.py": "def Get(): pass\n",
  };
  expect(rows((await lookUp(files, "http.Get")).groups.definitions)).toEqual(["net/http/a.go:2 exported function Get"]);
  expect((await lookUp(files, "app.util.Get")).groups.definitions).toMatchObject([{ path: "app/util.py" }]);
});

it.each([
  ["totla", "Cart.total"],
  ["xotal", "Cart.total"],
  ["ORDER", "Order"],
  ["Ordr.total", "Order.total"],
  ["Orde", "Order"],
])("answers the unknown %s with %s", async (wanted, meant) => {
  const { groups, closest, notes } = await lookUp(SHOP, wanted);
  expect(groups.definitions).toEqual([]);
  expect(closest[0].symbol).toBe(meant);
  expect(notes[0]).toContain(`No definition of "${wanted}". Closest: ${meant} (src/`);
});

it("lists the uses of a name that is defined elsewhere, and of a language with no parser", async () => {
  const { groups } = await lookUp({ "a.js": "useState(0);\n", "b.nim": "useState()\n" }, "useState");
  expect(rows(groups.references)).toEqual(["a.js:1 call", "b.nim:1 text match"]);
});

it("gives one answer for every encoding, and around a syntax error", async () => {
  const text = "def año():\n    pass\n\ndef use():\n    año()\n";
  const clean = await lookUp({ "a.py": text }, "año");
  expect(clean.counts).toMatchObject({ definitions: 1, references: 1 });
  const variants = [
    text.replaceAll("\n", "\r\n"),
    `\ufeff${text}`,
    Buffer.from(`\ufeff${text}`, "utf16le"),
    Buffer.from(text, "latin1"),
    text.normalize("NFD"),
    `${text}\nclass (:\n`,
  ];
  for (const variant of variants) expect(await lookUp({ "a.py": variant }, "año")).toEqual(clean);
});

it("reads a large file as it does a small one, though it parses only the bodies with the name", async () => {
  const filler = (at) => `func filler${at}() {\n\tprintln("{", ${at})\n}\nfunc other${at}() {\n\treturn\n}\n`;
  const tricky =
    "package a\nfunc source() string {\n\treturn `\n}\nfunc Target() {\n}\n`\n}\nfunc Target() {\n\tif true {\n\t\tprintln()\n\t}\n}\nfunc use() {\n\tTarget()\n}\n";
  const small = await lookUp({ "a.go": tricky }, "Target");
  expect(small.groups.definitions).toMatchObject([{ range: { start: 9, end: 13 } }]);
  expect(rows(small.groups.references)).toEqual(["a.go:15 call in use", "a.go:5 mention in a string"]);
  expect(
    await lookUp({ "a.go": tricky + Array.from({ length: 300 }, (_, at) => filler(at)).join("") }, "Target"),
  ).toEqual(small);
});

it("answers for the files as they are now", async () => {
  const root = makeFolder({ "a.go": "package a\nfunc Old() {}\n" });
  const navigator = openNavigator(root);
  expect((await navigator.symbol({ symbol: "Old" })).counts.definitions).toBe(1);
  writeFiles(root, { "a.go": "package a\n\nfunc Fresh() {}\n" });
  expect((await navigator.symbol({ symbol: "Old" })).counts.definitions).toBe(0);
  expect((await navigator.symbol({ symbol: "Fresh" })).groups.definitions[0].line).toBe(3);
});

it("stops early on a common name, fits a reply, and says both", async () => {
  const body = `${"common();".padEnd(150, "/")}\n/* ${"padding\n".repeat(20_000)} */\n`;
  const files = Array.from({ length: 9 }, (_, at) => [`${"deep/".repeat(120)}f${at}.js`, `common();\n${body}`]);
  const { call } = await connectServer(makeFolder({ ...Object.fromEntries(files), "a.js": "function common() {}\n" }));
  const { text, data } = await call("navigator_symbol_context", { symbol: "common" });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(10_000);
  expect(data.counts.references).toBeGreaterThan(data.evidence.references.length);
  expect(data.notes.join(" ")).toMatch(/2 more files may hold the name.*higher limit/);
});

it("shows the groups on a terminal, and wants a name", () => {
  expect(runCli(CORPUS, ["symbol", "allocate", "--human"]).stdout).toMatch(
    /^Definitions\n {2}src\/money\/money.ts:15[^]*Tests[^]*Docs/,
  );
  expect(runCli(CORPUS, ["symbol"])).toMatchObject({ status: 2, stderr: expect.stringContaining("symbol is missing") });
});

it("lists the methods that must be renamed with a method, and no namesake", async () => {
  const files = {
    "Store.java": "interface Store { void save(); }",
    "Base.java": "abstract class Base implements Store {}",
    "Disk.java": "class Disk extends Base {\n  public void save() {}\n  void close() { this.save(); }\n}",
    "Game.java": "class Game {\n  void save() {}\n  void quit(Store store) { this.save(); }\n}",
  };
  const { groups, counts } = await lookUp(files, "Store.save");
  expect(groups.definitions.map(({ path }) => path)).toEqual(["Store.java", "Disk.java"]);
  expect(groups.definitions[1].why).toContain("Disk.save, which overrides it");
  expect(counts.definitions).toBe(2);
  expect(rows(groups.references)).toEqual(["Disk.java:3 call in Disk.close"]);
  expect((await lookUp(files, "Disk.save")).groups.definitions[1].why).toContain("Store.save, which it overrides");
});

it("takes a component's file for its definition", async () => {
  const navigator = openNavigator(makeFolder({ "ui/price-tag.vue": "<template>\n<p/>\n</template>\n" }));
  expect(await navigator.symbol({ symbol: "PriceTag" })).toMatchObject({
    groups: { definitions: [{ path: "ui/price-tag.vue", range: { start: 1, end: 3 } }] },
    notes: [],
  });
  expect((await navigator.findSymbol({ symbol: "PriceTag" })).data.items).toMatchObject([{ path: "ui/price-tag.vue" }]);
  expect((await navigator.findSymbol({ symbol: "PriceTag", language: "go" })).data.items).toEqual([]);
});

it("puts the heading that describes a name before its mentions", async () => {
  const files = { "a.md": "Call useTax.\n\n```sh\n# useTax\n```\n", "z.md": "# API\n\n## useTax()\n" };
  expect(rows((await lookUp(files, "useTax")).groups.docs)).toEqual([
    "z.md:3 heading",
    "a.md:1 mention",
    "a.md:4 mention",
  ]);
});

it("finds a member in prose when no ordinary word is spelt so", async () => {
  const files = { "a.py": "class Cart:\n  def add_all(self): pass\n", "a.md": "Cart fails in add_all\n" };
  expect(rows((await lookUp(files, "Cart.add_all")).groups.docs)).toEqual(["a.md:1 mention"]);
});

it("offers no misspelling for a setting's key", async () => {
  const files = { "a.properties": "shop.tax.enable=true\n", "User.java": "class User { boolean enabled; }" };
  expect(await lookUp(files, "shop.tax.enable")).toMatchObject({ closest: [], counts: { config: 1 } });
});

it("points from a variable's field to the type's, and tells a prototype from a body", async () => {
  const files = {
    "a.h": "struct shop { int rate; };\nint tax(void);\nint 1 1;\n",
    "a.c": "int tax(void) { return store.rate; }\n",
  };
  expect((await lookUp(files, "store.rate")).notes).toEqual([
    expect.stringMatching(/is a variable.*shop\.rate \(a\.h:1\)/),
  ]);
  expect(rows((await lookUp(files, "tax")).groups.definitions)).toEqual([
    "a.c:1 exported function tax",
    "a.h:2 prototype of function tax",
  ]);
});

it("suggests for a hyphenated name only what is near the whole of it", async () => {
  const { closest } = await lookUp({ "a.js": "const maxAge = 1, maxim = 2, maxSize = 3;\n" }, "max-age");
  expect(closest.map(({ symbol }) => symbol)).toEqual(["maxAge"]);
});

it("keeps a qualified method apart from its namesakes, a library's and another runtime's", async () => {
  const root = makeFolder({
    "go.mod": "module shop\nrequire db.example/orm v1.0.0\n",
    "label.go":
      "package shop\ntype Label struct{}\nfunc (Label) Delete() {}\ntype Task struct{}\nfunc (Task) Delete() {}\n",
    "use.go": `package shop
import "db.example/orm"
func a(l Label, t Task, s *orm.Session) {
  l.Delete()
  t.Delete()
  s.Where(1).Delete()
}`,
    "keys.ts": "show(Label);\nrows.Delete();\n",
    "locales/en.json": '{\n  "remove": "Delete"\n}\n',
  });
  const { groups } = await openNavigator(root).symbol({ symbol: "Label.Delete" });
  expect(rows([...groups.references, ...groups.config])).toEqual(["use.go:4 call in a"]);
});

it("suggests the owner's own members first, and names a caller without its namespace", async () => {
  const files = {
    "Cart.cs": "namespace Shop.Sales;\nclass Cart {\n  void UpdateLines() {}\n  void Pay() { UpdateLines(); }\n}\n",
    "a.ts": "export function update() {}\n",
  };
  const { closest } = await lookUp(files, "Cart.Update");
  expect(closest.map(({ symbol }) => symbol)).toEqual(["Shop.Sales.Cart.UpdateLines", "update"]);
  expect(rows((await lookUp(files, "UpdateLines")).groups.references)).toEqual(["Cart.cs:4 call in Cart.Pay"]);
});

it("tells a method from the function of its name that it calls", async () => {
  const text =
    'import { total } from "./sums";\nexport class Cart {\n  total() { return total(); }\n}\nlet any;\nany.total();\n';
  const { groups } = await lookUp({ "cart.ts": text, "sums.ts": "export function total() {}" }, "Cart.total");
  expect(rows(groups.references)).toEqual(["cart.ts:6 call; may be a namesake"]);
});

it("takes no class without a name for an import of a view", async () => {
  const files = { "up.php": "<?php return new class extends Step {};", "a.blade.php": "@extends('base')\n" };
  expect((await lookUp(files, "a.blade.php")).groups.imports).toEqual([]);
});

it("finds a name by the package that re-exports it, unless that has its own", async () => {
  const files = {
    "db/models/__init__.py": "from .fields.base import Field\nclass Query: pass\n",
    "db/models/fields/base.py": "class Field: pass\nclass Query: pass\n",
    "forms/fields.py": "class Field: pass\n",
  };
  const homesOf = async (symbol) => (await lookUp(files, symbol)).groups.definitions.map(({ path }) => path);
  expect(await homesOf("db.models.Field")).toEqual(["db/models/fields/base.py"]);
  expect(await homesOf("models.Query")).toEqual(["db/models/__init__.py"]);
});

it("lists the likely uses of a member that a type has without defining it", async () => {
  const root = makeFolder({
    "user.rb": "class User < ApplicationRecord\nend\n",
    "page.rb": "def show(user)\n  user.is_admin?\nend\n",
  });
  const { groups } = await openNavigator(root).symbol({ symbol: "User#is_admin?" });
  expect(groups.references).toMatchObject([{ path: "page.rb", line: 2, why: expect.stringContaining("namesake") }]);
});

it("lists a use under another name beside those that spell it", async () => {
  const files = {
    "icon.jsx": "const SvgPath = () => null;\nexport default SvgPath;\n",
    "index.js": 'export { default as Path } from "./icon";\n',
    "nav.jsx": 'import { Path } from "./index";\nexport const nav = <Path />;\n',
  };
  expect((await lookUp(files, "SvgPath")).groups.references).toContainEqual(
    expect.objectContaining({ path: "nav.jsx", line: 2 }),
  );
});

it("lists the call in a base class that runs an override", async () => {
  const files = {
    "Base.java": "class Base {\n  void open() {}\n  void run() { open(); }\n}",
    "Door.java": "class Door extends Base { void open() {} }",
  };
  expect(rows((await lookUp(files, "Door.open")).groups.references)).toEqual(["Base.java:3 call in Base.run"]);
});

it("takes no variable of PHP for a use of a method", async () => {
  const files = {
    "a.php": "<?php class Log { function index() {} }",
    "b.php": "<?php foreach ($rows as $index => $row) {}\n(new Log())->index();",
  };
  expect((await lookUp(files, "Log::index")).groups.references).toMatchObject([{ line: 2 }]);
});

it("lists the calls of a method that is asked for in its header", async () => {
  const files = {
    "door.h": "class Door { public: void open(); };",
    "door.cpp": '#include "door.h"\nvoid Door::open() {}\nvoid enter(Door door) { door.open(); }',
  };
  expect(rows((await lookUp(files, "Door.open", { scope: "door.h" })).groups.references)).toEqual([
    "door.cpp:3 call in enter",
  ]);
});
