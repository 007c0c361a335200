// Edits after which another declaration no longer fits, though no call has changed.
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { git, makeGitRepository, writeFiles } from "../support/repository.js";

/** `«old¦new»` marks the edit. */
function impactOf(files, deleted?) {
  const side = (group) =>
    Object.fromEntries(
      Object.entries<string>(files).map(([path, text]) => [path, text.replace(/«([^¦]*)¦([^»]*)»/g, group)]),
    );
  const root = writeFiles(makeGitRepository(side("$1")), side("$2"));
  if (deleted) git(root, "rm", "-q", deleted);
  return openNavigator(root).impact({ worktree: true });
}

const rowsOf = ({ breaks, changedExports }) => [
  ...breaks.map(({ path, line, why }) => `${path}:${line} ${why}`),
  ...changedExports.flatMap(({ stillNamed }) => stillNamed?.at ?? []),
];

it.each([
  [
    { "a.rb": "module «Audit¦Log»\nend", "b.rb": "class B\n  include Audit\nend" },
    "b.rb:2 names Audit, which was removed",
  ],
  [
    { "a.ex": "defmodule «Cart¦Bag» do\nend", "b.ex": "defmodule B do\n  def f, do: %Cart{}\nend" },
    "b.ex:2 names Cart, which was removed",
  ],
  [
    { "a.h": "int area(«int¦long»);", "b.c": '#include "a.h"\nint area(int x) { return 1; }' },
    "b.c:2 defines area, whose signature changed",
  ],
  [
    { "a.h": "class S { int area(); };", "b.cc": '#include "a.h"\nint S::area(«¦int x») { return 1; }' },
    "a.h:1 declares S.area, whose signature changed",
  ],
  [{ "a.kt": "interface P {\n«¦  val total: Int\n»}", "b.kt": "class B : P { }" }, "b.kt:1 lacks P.total"],
  [
    { "a.swift": "protocol P {\n«¦  var total: Int { get }\n»}", "b.swift": "struct B: P { }" },
    "b.swift:1 lacks P.total",
  ],
  [
    { "A.java": "class A {\n«  void sum() {}\n¦»}", "B.java": "class B extends A { @Override void sum() {} }" },
    "B.java:1 overrides A.sum, which was removed",
  ],
  [
    {
      "a.py": "class A:\n    def «total¦sum»(self): pass",
      "b.py": "from a import A\nclass B(A):\n    def total(self): pass",
    },
    "b.py:3 overrides A.total, which was removed",
  ],
  [
    {
      "src/lib.rs": "pub trait P {\n«  fn total(&self);\n¦»}\nmod b;",
      "src/b.rs": "struct B; impl crate::P for B { fn total(&self) {} }",
    },
    "src/b.rs:1 overrides P.total, which was removed",
  ],
  [
    {
      "P.java": "interface P { void post(int a); }",
      "B.java": "class B implements P { public void post(«int¦String» a) {} }",
    },
    "P.java:1 declares what B.post no longer fits",
  ],
  [
    { "p.swift": "protocol P { func post(a: Int) }", "b.swift": "struct B: P { func post(«a¦b»: Int) {} }" },
    "p.swift:1 declares what B.post no longer fits",
  ],
  [
    {
      "p.py": "class P:\n    def post(self): pass",
      "b.py": "from p import P\nclass B(P):\n    def post(self«¦, a»): pass",
    },
    "p.py:2 declares what B.post no longer fits",
  ],
  [
    {
      "p.go": "package m\ntype P interface { Post() }",
      "b.go": "package m\ntype B struct{}\nfunc (B) Post(«¦a int») {}",
    },
    "p.go:2 declares what B.Post no longer fits",
  ],
  [
    {
      "shop/Cart.java": "package «shop¦store»;\npublic class Cart {}",
      "app/B.java": "package app;\nimport shop.Cart;\nclass B {}",
    },
    "app/B.java:2",
  ],
  [
    {
      "w.swift": "struct W<B> {}",
      "a.swift":
        "extension W where B == Int {\n  func a() { self.resetTask() }\n  private func «resetTask¦reset»() {}\n}",
      "b.swift": "extension W where B == String {\n  private func resetTask() {}\n}",
    },
    "a.swift:2 names W.resetTask, which was removed",
  ],
])("lists what no longer fits (row %#)", async (files, row) => {
  expect(rowsOf(await impactOf(files))).toEqual([row]);
});

it.each([
  { "a.rb": "module «Audit¦Log»\nend", "b.rb": "module Audit\nend\nclass B\n  include Audit\nend" },
  {
    "a.h": "int area(int «x¦width», char *«s¦unit = 0»);",
    "b.cc": '#include "a.h"\nint area(int x, char *s) { return 1; }',
  },
  { "a.kt": "interface P {\n«¦  val total: Int get() = 1\n»}", "b.kt": "class B : P { }" },
  { "a.kt": "interface P {\n«¦  val total: Int\n»}", "b.kt": "class B(val total: Int) : P { }" },
  {
    "a.py": "from typing import Protocol\nclass P(Protocol):\n«¦    total = 1\n»    def f(self): pass",
    "b.py": "from a import P\nclass B(P): pass",
  },
  {
    "a.kt": "interface P {\n«  fun sum()\n¦»}\ninterface Q { fun sum() }",
    "b.kt": "class B : P, Q { override fun sum() {} }",
  },
  {
    "P.java": "interface P { void post(int a); }",
    "B.java": "class B implements P { public void post(«int a¦final int b») {} }",
  },
  {
    "p.py": "class P:\n    def post(self): pass",
    "b.py": "from p import P\nclass B(P):\n    def post(self«¦, a=1»): pass",
  },
  { "a.cc": "struct B : Base { «virtual ¦»int f()«¦ override» {} };\nstruct C : B { int f() {} };" },
  {
    "a.kt": "class Links(«val manga_dex: Int, ¦»val b: Int)",
    "b.kt": "package app.manga_dex\nimport app.manga_dex.model.Link",
  },
  {
    "a.h": "namespace util {\n«inline bool has_prefix(int a) { return a; }\n¦»}",
    "b.cc": "bool f() { return load().has_prefix(1); }",
  },
  {
    "mkv.h": "namespace mkv {\nclass Tag {\n public:\n«  int render();\n¦»};\n}",
    "ape.h": "namespace ape {\nclass Tag {\n public:\n  int render();\n};\n}",
    "ape.cc": '#include "ape.h"\nint ape::Tag::render() { return 1; }\nint f(ape::Tag* t) { return t->render(); }',
  },
  {
    "Tests/LogTests.swift": "«struct FakeLog {\n  var logMetadata = 1\n}\n¦»func testLog() {}",
    "Sources/App.swift": "func run() { print(logMetadata) }",
  },
])("lists nothing that still fits (row %#)", async (files) => {
  expect(rowsOf(await impactOf(files))).toEqual([]);
});

it("lists the body and the callers of a method that its class no longer declares", async () => {
  const impact = await impactOf({
    "a.h": "namespace db {\nclass Table {\n public:\n  int «MemoryUsage¦Size»();\n};\n}",
    "a.cc": '#include "a.h"\nnamespace db {\nint Table::MemoryUsage() { return 1; }\n}',
    "b.cc": '#include "a.h"\nint f(db::Table* t) { return t->MemoryUsage(); }',
  });
  expect(rowsOf(impact)).toEqual(["a.cc:3 defines db.Table.MemoryUsage, which was removed", "b.cc:2"]);
});

it("takes no class for private by its constructor's parameters", async () => {
  const files = {
    "sync/a.kt": "package sync\ninternal class SyncJob(private val id: Int)",
    "app/b.kt": "package app\nimport sync.SyncJob",
  };
  expect(rowsOf(await impactOf(files, "sync/a.kt")).join()).toContain("app/b.kt:2");
});

it("notes a use that now leads to another program's namesake", async () => {
  const files = {
    "ios/Main.swift": "struct MainView {}",
    "ios/App.swift": "let a = MainView()",
    "mac/Main.swift": "struct MainView {}",
    "mac/App.swift": "let b = MainView()",
  };
  const { notes } = await impactOf(files, "ios/Main.swift");
  expect(notes.join().match(/\w+\/App\.swift/g)).toEqual(["ios/App.swift"]);
});

it("lists the tags that named a deleted component by its folders", async () => {
  const files = {
    "components/Base/Button.vue": "<template><p /></template>",
    "components/Form/Button.vue": "<template><p /></template>",
    "pages/a.vue": "<template><lazy-base-button /></template>",
    "pages/b.vue": "<template><FormButton /></template>",
  };
  expect(rowsOf(await impactOf(files, "components/Base/Button.vue"))).toEqual([
    "pages/a.vue:1 names components/Base/Button.vue, which is gone",
  ]);
});

it("lists a require of a name that module.exports has renamed", async () => {
  const files = {
    "a.js": "function total() {}\nmodule.exports = { «total¦sum: total» };",
    "b.js": 'const { total } = require("./a");',
  };
  expect(rowsOf(await impactOf(files))).toEqual(["b.js:1 imports total, which a.js no longer offers"]);
});

it("lists Java's call of a function whose Kotlin file is gone", async () => {
  const files = { "Prices.kt": "fun lineTotal() = 1", "B.java": "class B { int a = PricesKt.lineTotal(); }" };
  expect(rowsOf(await impactOf(files, "Prices.kt"))).toEqual(["B.java:1"]);
});
