import { expect, it } from "vitest";
import { connectServer, openNavigator } from "../support/front-ends.js";
import { makeFolder, writeFiles } from "../support/repository.js";

it("traces the method that all its namesakes implement, and no other", async () => {
  const files = {
    "Disk.java": "class Disk implements Store { public void save() {} }",
    "Store.java": "interface Store { void save(); }",
    "Shop.java": "class Shop { void run(Store store, Disk disk) { store.save(); disk.save(); } }",
  };
  const trace = (more) => openNavigator(makeFolder({ ...files, ...more })).traceCallers({ symbol: "save" });
  expect((await trace({})).data).toMatchObject({ target: { symbol: "Store.save" }, count: 2 });
  await expect(trace({ "Game.java": "class Game { void save() {} }" })).rejects.toThrow("ambiguous");
});

it("takes a name behind its package's", async () => {
  const root = makeFolder({ "web/api.py": "def get(): pass\nclass Client:\n  def get(self): pass\nget()" });
  const { data } = await openNavigator(root).traceCallers({ symbol: "web.get" });
  expect(data).toMatchObject({ target: { symbol: "get", line: 1 }, count: 1 });
});

const SPELLINGS = {
  "cart.kt": `class Cart {\n  companion object {\n    fun empty() = Cart()\n  }\n}\nfun Cart.show() {}\nfun String.show() {}`,
  "order.rb": "class Order\n  attr_accessor :note\n  def pick; end\nend",
  "box.h": "template <class T> class Box {\n  T get();\n};\nint pick(int a);\nint pick(const char* a);",
  "box.cc": `#include "box.h"\ntemplate <class T> T Box<T>::get() {}\nint pick(int) {}\nint pick(const char* b) {}`,
};

it.each([
  [{ symbol: "Cart.Companion.empty" }, "cart.kt:3"],
  [{ symbol: "String::show" }, "cart.kt:7"],
  [{ symbol: "Order#note=" }, "order.rb:2"],
  [{ symbol: "Box<T>::get" }, "box.cc:2"],
  [{ symbol: "pick", path: "box.h", line: 5 }, "box.cc:4"],
])("takes %j as its language's users write it", async (input, place) => {
  const { target } = (await openNavigator(makeFolder(SPELLINGS)).traceCallers(input)).data;
  expect(`${target.path}:${target.line}`).toBe(place);
});

it("sees an edit to an ignored manifest in a running server", async () => {
  const manifest = (name) => ({ "tax/package.json": JSON.stringify({ name, main: "main.ts" }) });
  const root = makeFolder({
    ...manifest("levy"),
    "tax/.gitignore": "package.json",
    "tax/tsconfig.json": "{}",
    "tax/main.ts": "export function vat() {}",
    "a.ts": `import { vat } from "tax";\nvat();`,
  });
  const { call } = await connectServer(root);
  const count = async () => (await call("code.trace_callers", { symbol: "vat" })).data.meta.counts.resolved;
  expect(await count()).toBe(0);
  writeFiles(root, manifest("tax"));
  expect(await count()).toBe(1);
});

it("traces the one definition that it finds, and says that a file may hide another", async () => {
  const files = { "a.py": "def total(): pass\ntotal()\n", "b.kt": "class A { ) ] }} \nfun total(( {\n" };
  const { status, data, errors } = await openNavigator(makeFolder(files)).traceCallers({ symbol: "total" });
  expect([status, data.target.path]).toEqual(["partial", "a.py"]);
  expect(errors[0].message).toMatch(/may have other definitions.*b\.kt/);
});

it("lists the product's calls before those of tests", async () => {
  const call = 'import { total } from "./cart";\ntotal();\n';
  const root = makeFolder({ "cart.ts": "export function total() {}", "a.test.ts": call, "z.ts": call });
  const { data } = await openNavigator(root).traceCallers({ symbol: "total" });
  expect(data.items.map(({ path }) => path)).toEqual(["z.ts", "a.test.ts"]);
});

it.each(["b/cart.py:total", "b/cart.py::Cart::total", "./b/cart.py#total", "order.py:total", "b/cart.py:2"])(
  "takes %s for a name in that file",
  async (symbol) => {
    const text = "class Cart:\n    def total(self): pass\n";
    const files = { "a/cart.py": text, "b/cart.py": text, "order.py": "def total(): pass" };
    const navigator = openNavigator(makeFolder(files));
    const path = /\w[\w/]*\.py/.exec(symbol)[0];
    expect((await navigator.traceCallers({ symbol })).data.target.path).toBe(path);
    expect((await navigator.symbol({ symbol })).groups.definitions.map((each) => each.path)).toEqual([path]);
  },
);

it("never leaves a used constant or type with no calls and no word", async () => {
  const files = {
    "a.ts": "export const action = register({});\nexport class Shape {}\nexport class Spare {}\n",
    "b.ts": 'import { action, Shape } from "./a";\nrun(action);\nlet shape: Shape;\n',
  };
  const trace = (symbol) => openNavigator(makeFolder(files)).traceCallers({ symbol });
  expect((await trace("action")).data.items).toMatchObject([{ path: "b.ts", line: 2, relation: "references" }]);
  expect((await trace("Shape")).errors[0].message).toContain("Shape is also named in b.ts.");
  expect((await trace("Spare")).status).toBe("ok");
});

it("takes Class@method, and no string inside a template's expression for a sure use", async () => {
  const files = {
    "Page.php": "<?php class Page { function update() {} function save() { $this->update(); } }",
    "edit.blade.php": `<form action="{{ url('/page/update') }}">`,
  };
  const { data } = await openNavigator(makeFolder(files)).traceCallers({ symbol: "Page@update" });
  expect(data.items.map(({ path }) => path)).toEqual(["Page.php"]);
});

it.each([
  ["Till.ring(String, Map)", 3],
  ["Till#ring(java.lang.String)", 2],
  ["ring(int)", 4],
  ["new Till", 1],
  ["Till.<init>", 1],
])("takes %s as Java's users write it", async (symbol, line) => {
  const text =
    "class Till {\nvoid ring(String a) {}\nvoid ring(String a, Map<String, Till> b) {}\nvoid ring(int a) {}\n}";
  const { data } = await openNavigator(makeFolder({ "Till.java": text })).traceCallers({ symbol });
  expect(data.target.line).toBe(line);
});

it.each([
  ["Store::SHUT", "Store.State.SHUT"],
  ["&Store::saved", "Store.saved"],
  ["Store::size() const", "Store.size"],
])("takes %s as C++ writes it", async (symbol, target) => {
  const root = makeFolder({
    "store.h":
      "class Store {\npublic:\n  enum State { SHUT };\n  void saved();\n  int size() const { return 1; }\n};\n",
    "use.cpp": '#include "store.h"\nint f(Store* s) {\n  s->saved();\n  return s->size() + Store::SHUT;\n}\n',
  });
  expect((await openNavigator(root).traceCallers({ symbol })).data).toMatchObject({
    target: { symbol: target },
    items: [{ path: "use.cpp", confidence: "resolved" }],
  });
});

it("names the property that shares a traced method's name, and the named argument that may set it", async () => {
  const navigator = openNavigator(
    makeFolder({
      "Shop.kt": "class Shop(\n  val owner: Int,\n) {\n  fun owner(at: Int) = at\n}\n",
      "Use.kt": "fun f(s: Shop) = s.owner(1) + s.owner\nfun g() = Shop(owner = 2)\n",
    }),
  );
  expect((await navigator.traceCallers({ symbol: "Shop.owner" })).summary).toContain("the property at Shop.kt:2");
  const { items } = (await navigator.traceCallers({ symbol: "Shop.kt:2" })).data;
  expect(items).toContainEqual(expect.objectContaining({ path: "Use.kt", line: 2, confidence: "resolved" }));
});

it("lists a call in one of Spring's expressions", async () => {
  const root = makeFolder({
    "Guard.java": "public class Guard { public boolean isAdmin() { return true; } boolean f() { return isAdmin(); } }",
    "Page.java": 'class Page { @PreAuthorize("@guard.isAdmin()") void show() {} }',
  });
  const { items } = (await openNavigator(root).traceCallers({ symbol: "isAdmin" })).data;
  expect(items.at(-1)).toMatchObject({ path: "Page.java", reason: "in-string" });
});

it.each(["Hash::operator()", "Hash::operator()(int)"])("takes %s for the call operator", async (symbol) => {
  const root = makeFolder({ "a.cpp": "struct Hash { int operator()(int x) { return x; } };" });
  expect((await openNavigator(root).traceCallers({ symbol })).data.target.symbol).toBe("Hash.operator()");
});
