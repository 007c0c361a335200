import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { git, makeGitRepository, writeFiles } from "../support/repository.js";

const [WITH, WITHOUT] = [/[«»]/g, /«[^»]*»/g];

/** The text between « and » is in one version alone. */
function impactBetween(files, before, after) {
  const version = (cut) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(cut, "")]));
  return openNavigator(writeFiles(makeGitRepository(version(before)), version(after))).impact({ worktree: true });
}

const impactOfRemoval = (files) => impactBetween(files, WITH, WITHOUT);
const impactOfAddition = (files) => impactBetween(files, WITHOUT, WITH);

const placesOf = ({ breaks, changedExports }) => [
  ...breaks.map(({ path, line }) => `${path}:${line}`),
  ...changedExports.flatMap(({ stillNamed }) => stillNamed?.at ?? []),
];

it.each([
  ["A.java", "interface Sink { void flush(); }\nclass Disk implements Sink {\n«  public void flush() {}\n»}"],
  ["a.ts", "interface Sink { flush(): void }\nexport class Disk implements Sink {\n«  flush() {}\n»}"],
  ["a.ts", "interface Sink { flush: boolean }\nexport class Disk implements Sink {\n«  flush = true;\n»}"],
  ["a.swift", "protocol Sink { func flush() }\nstruct Disk: Sink {\n«  func flush() {}\n»}"],
  [
    "a.py",
    "class Sink(ABC):\n    @abstractmethod\n    def flush(self): pass\nclass Disk(Sink):\n    x = 1\n«    def flush(self): pass\n»",
  ],
])("reports a type in %s that lost a required member", async (path, text) => {
  const { breaks } = await impactOfRemoval({ [path]: text });
  expect(breaks.map(({ why }) => why)).toContain("lacks Sink.flush");
});

it.each([
  ["A.java", "interface Sink { default void flush() {} }\nclass Disk implements Sink {\n«  public void flush() {}\n»}"],
  ["A.java", "interface Sink { void flush(); }\nabstract class Disk implements Sink {\n«  public void flush() {}\n»}"],
  ["a.ts", "interface Sink { flush?(): void }\nexport class Disk implements Sink {\n«  flush() {}\n»}"],
  ["a.ts", "declare class Sink { flush(): void }\nexport class Disk extends Sink {\n«  flush() {}\n»}"],
])("reports no break where a type in %s need not have the member", async (path, text) =>
  expect((await impactOfRemoval({ [path]: text })).breaks).toEqual([]),
);

it("names the calls through an interface that a type fitted without naming it", async () => {
  const { notes } = await impactOfRemoval({
    "go.mod": "module m",
    "disk.go": "package m\ntype Disk struct{}\n«func (Disk) Flush() {}\n»",
    "sink.go": "package m\ntype Sink interface { Flush() }\nfunc Run(s Sink) { s.Flush() }\nvar _ Sink = Disk{}",
  });
  expect(notes.join()).toContain("sink.go:3");
});

it.each([
  [
    "a method of a class that is not exported",
    {
      "lib/a.js": "class Api {\n«  fetchAll() {}\n»}\nexport default new Api();",
      "ui/use.js": 'import api from "../lib/a.js";\napi.fetchAll();',
    },
    "ui/use.js:2",
  ],
  [
    "a script's function",
    { "a.js": "«function trackEvent() {}»\nvar x;", "use.js": "window.trackEvent();" },
    "use.js:1",
  ],
  [
    "a Ruby setter",
    { "a.rb": "class Cart\n«  def total=(value); end\n»end", "use.rb": "Cart.new.total = 1" },
    "use.rb:1",
  ],
  [
    "a fixture",
    {
      "conftest.py": "import pytest\n«@pytest.fixture\ndef session(): pass\n»",
      "test_a.py": "def test_reads(session): pass",
    },
    "test_a.py:1",
  ],
  [
    "a helper of tests",
    { "test/helpers.py": "x = 1\n«def make_user(): pass\n»", "test/test_a.py": "import helpers\nhelpers.make_user()" },
    "test/test_a.py:2",
  ],
])("finds what still uses %s", async (_, files, place) =>
  expect(placesOf(await impactOfRemoval(files))).toEqual([place]),
);

it("gives the tests that use a changed fixture", async () => {
  const { relatedTests } = await impactOfRemoval({
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef session():\n«    connect()\n»    return 1",
    "tests/test_a.py": "def test_reads(session): pass",
    "tests/test_b.py": "def test_other(): pass",
  });
  expect(relatedTests.map(({ path }) => path).filter((path) => path.includes("test_"))).toEqual(["tests/test_a.py"]);
});

const callersIn = ({ callers }) => callers.map(({ path }) => path);

it("lists where a type is constructed once it gains a required field, and not an optional one", async () => {
  const files = (field) => ({
    "a.py": `@dataclass\nclass Cart:\n    owner: str\n«    ${field}\n»`,
    "use.py": 'from a import Cart\nCart("me")',
  });
  expect(callersIn(await impactOfAddition(files("total: int")))).toEqual(["use.py"]);
  expect(callersIn(await impactOfAddition(files("total: int = 0")))).toEqual([]);
});

it("lists a Go struct's literals once it gains a field", async () => {
  const files = {
    "point.go": "package p\ntype Point struct {\n\tX int\n«\tY int\n»}",
    "use.go": "package p\nvar origin = Point{0}",
  };
  expect(callersIn(await impactOfAddition(files))).toEqual(["use.go"]);
});

it("lists where a class is constructed once it loses its constructor", async () => {
  const files = {
    "Cart.java": "public class Cart {\n«  public Cart(int x) {}\n»}",
    "Use.java": "class Use { Object a = new Cart(1); }",
  };
  expect(callersIn(await impactOfRemoval(files))).toEqual(["Use.java"]);
});

it("lists the users of a component whose markup changed", async () => {
  const result = await impactOfAddition({
    "Card.vue": "<template><p>Card« title»</p></template>",
    "Page.vue": '<script setup>import Card from "./Card.vue"</script>\n<template><Card /></template>',
  });
  expect([result.changedSymbols[0].symbol, callersIn(result)]).toEqual(["Card", ["Page.vue"]]);
});

it("lists the requests for a route that was removed or moved, and no other", async () => {
  const server = (path) => `const app = require("express")();\napp.get("/health", check);\n${path}`;
  const client = 'export const load = (id) => fetch(`/users/${id}`);\nfetch("/health");\nfetch("/elsewhere");';
  for (const after of ["", 'app.get("/people/:id", show);']) {
    const root = makeGitRepository({ "server.js": server('app.get("/users/:id", show);'), "client.ts": client });
    const { breaks } = await openNavigator(writeFiles(root, { "server.js": server(after) })).impact({ worktree: true });
    expect(breaks).toEqual([{ path: "client.ts", line: 1, why: expect.stringContaining("which no route serves now") }]);
  }
});

it.each([
  ["a.kt", "class A {\n  val size: Int get() = 1« + 1»\n}", "use.kt", "fun f(a: A) = a.size"],
  ["a.cs", "public class A {\n  public int Size => 1« + 1»;\n}", "use.cs", "class B { int F(A a) => a.Size; }"],
  ["a.h", "#define TWICE(x) (x * 2« + 1»)", "use.c", '#include "a.h"\nint f(void) { return TWICE(1); }'],
])("lists the users of a property or a macro whose body changed, in %s", async (path, text, user, use) =>
  expect(callersIn(await impactOfAddition({ [path]: text, [user]: use }))).toEqual([user]),
);

it("lists the imports of a name that is now exported as another", async () => {
  const result = await impactOfAddition({
    "a.ts": "function f() {}\nexport { f« as g» };",
    "use.ts": 'import { f } from "./a";',
  });
  expect(placesOf(result)).toEqual(["use.ts:1"]);
});

it("lists the accessors of a removed Lombok field", async () => {
  const result = await impactOfRemoval({
    "User.java": "@lombok.Data public class User {\n  private int id;\n«  private String email;\n»}",
    "Use.java": "class Use { void f(User user) { user.getEmail(); } }",
  });
  expect(placesOf(result)).toEqual(["Use.java:1"]);
});

it("says that a change outside every definition is not traced, unless it is a comment", async () => {
  const notesOf = async (head) => (await impactOfAddition({ "a.py": `${head}\ndef f(): return load()` })).notes;
  expect(await notesOf("from «fast_»json import load")).toEqual([
    expect.stringContaining("outside any definition changed in a.py"),
  ]);
  expect(await notesOf("from json import load«  # It reads a file.»")).toEqual([]);
});

it("finds the templates that bind a removed input or output", async () => {
  const logo = (members) => `import { Component, Input, Output } from "@angular/core";
@Component({ selector: "app-logo", template: "" })
export class Logo { ${members} }`;
  const root = makeGitRepository({
    "package.json": '{ "dependencies": { "@angular/core": "1" } }',
    "logo.component.ts": logo("@Input() size: string;\n@Output() picked;"),
    "page.component.ts": '@Component({ templateUrl: "./page.component.html" })\nexport class Page {}',
    "page.component.html": '<app-logo\n [size]="a"\n (picked)="b()" />',
  });
  const { changedExports } = await openNavigator(writeFiles(root, { "logo.component.ts": logo("") })).impact({
    worktree: true,
  });
  expect(changedExports.map(({ stillNamed }) => stillNamed.at)).toEqual([
    ["page.component.html:2"],
    ["page.component.html:3"],
  ]);
});

it("finds the use of a removed field among many namesakes, in a file that does not name its type", async () => {
  const others = Array.from({ length: 160 }, (_, at) => [`other${at}.ts`, "export const name = 1;"]);
  const root = makeGitRepository({
    ...Object.fromEntries(others),
    "tag.ts": "export class Tag { name = 1; }\nexport const make = () => new Tag();",
    "use.ts": 'import { make } from "./tag";\nmake().name;',
  });
  writeFiles(root, { "tag.ts": "export class Tag {}\nexport const make = () => new Tag();" });
  const { changedExports } = await openNavigator(root).impact({ worktree: true });
  expect(changedExports[0].stillNamed.at).toEqual(["use.ts:2"]);
});

it.each([
  { "a/t.py": "class T:\n    x = 1\n«    def _look(self): pass\n»", "b/use": "from a.t import T\nT()._look()" },
  { "a/t.py": "x = 1\n«def _peek(): pass\n»", "b/use": "from a import t\nt._peek()" },
  { "a/t.rb": "class T\n  private\n«  def look; end\n»end", "b/use": "class U < T\n  def f; look; end\nend" },
  {
    "a/t.php": "<?php trait T {\n«  private function look() {}\n»}",
    "b/use": "<?php class U { use T;\n  function f() { $this->look(); } }",
  },
  {
    "main/a/T.java": "package a; class T {\n«  static void look() {}\n»}",
    "test/a/Use": "package a; class Use {\n  void f() { T.look(); } }",
  },
  { "a/T.cs": "partial class T {\n«  void Look() {}\n»}", "b/Use": "partial class T {\n  void F() { Look(); } }" },
  { "src/lib.rs": "mod b;\n«fn look() {}\n»", "src/b/use": "\nfn f() { crate::look() }" },
  {
    "a/t.h": "«static inline int look(void) { return 1; }\n»",
    "b/use": '#include "../a/t.h"\nint f() { return look(); }',
  },
])("finds a use from another folder of what is not exported: %o", async (files) => {
  const [[home, text], [stem, use]] = Object.entries(files);
  const user = stem + home.slice(home.lastIndexOf("."));
  expect(placesOf(await impactOfRemoval({ [home]: text, [user]: use }))).toEqual([`${user}:2`]);
});

it.each([
  ["a.ts", "class A {\n«  private size: number;\n»  constructor() { this.size = 1; }\n}", ["a.ts:2"]],
  ["a.php", "<?php class A {\n«  private int $size;\n»  function f() { $this->size = 1; }\n}", ["a.php:2"]],
  ["b.php", "<?php class A {\n«  private $size;\n»  function f() { static $size; }\n}", []],
  ["a.js", "class A {\n«  size;\n»  constructor() { this.size = 1; }\n}", []],
])("finds the assignments to a removed field, where one must be declared: %s", async (path, text, places) => {
  expect(placesOf(await impactOfRemoval({ [path]: text }))).toEqual(places);
});

it("takes the start of a comment in a string for none", async () => {
  const text = '«const MARK = 1;\n»export const f = (page) => page.includes("<!--") && page.replace(MARK);';
  expect(placesOf(await impactOfRemoval({ "a.ts": text }))).toEqual(["a.ts:1"]);
});

it("finds the call, through a library's pointer, of a method that is only declared now", async () => {
  const files = {
    "t.h": "class T { public: int length() const; };",
    "t.cpp": '#include "t.h"\n«int T::length() const { return 1; }\n»',
    "use.cpp": '#include "t.h"\nvoid f(QScopedPointer<T> t) { t->length(); }',
  };
  expect(placesOf(await impactOfRemoval(files))).toEqual(["use.cpp:2"]);
});

it("finds an import that renames a removed name, where the file has its own of that name", async () => {
  const files = {
    "package.json": '{ "dependencies": { "loader": "1" } }',
    "a.ts": "export const other = 1;\n«export function load() {}\n»",
    "b.ts": 'import { load as inner } from "./a";\nexport const load = () => inner();',
    "c.ts": 'import { load as theirs } from "loader";\ntheirs();',
  };
  expect(placesOf(await impactOfRemoval(files))).toEqual(["b.ts:1"]);
});

it("finds the uses of a member that a type's alias has lost", async () => {
  const text = `type Props = {
  id: number;
«  name: string;
»};
type Other = { name: string };
export const a = ({ name }: Props) => 1;
export const b = (props: Props) => props.name;
export const c = (other: Other) => other.name;`;
  expect(placesOf(await impactOfRemoval({ "a.ts": text }))).toEqual(["a.ts:5", "a.ts:6"]);
});

it.each([
  {
    "a.py": "from lib import Model\nclass Cart(Model):\n    x = 1\n«    def save(self): super().save()\n»Cart().save()",
  },
  { "a.php": "<?php class Text {\n«  static function strlen($s) {}\n»}\nstrlen('a');" },
  { "a.js": "export const x = 1;\n«export function total() {}\n»", "b.js": "$total();\ntotal$();" },
  { "a.py": "x = 1\n«def pages(): pass\n»", "a.html": "{% translate 'Result pages' %}" },
  { "a.rs": "«fn total() {}\n»fn f() { let _ = load()?.total; }" },
  { "dist/a.js": "«function st() {}\n»st();" },
  { "a.kt": "«fun parse() {}\n»", "ATest.kt": "class ATest { fun `should parse a date`() {} }" },
  {
    "a.py": "class Form:\n    x = 1\n«    def update(self): pass\n»",
    "a.html": '{% translate "You can update and correct the content" %}',
  },
  {
    "a.py": "class Form:\n    x = 1\n«    email = 1\n»class User:\n    email = 2",
    "a.html": "{{ user.email }}",
  },
])("raises no alarm for a removal that breaks nothing: %o", async (files) => {
  expect(placesOf(await impactOfRemoval(files))).toEqual([]);
});

it("asks no type for the methods of a new interface that it only resembles", async () => {
  const files = {
    "go.mod": "module m",
    "a.go":
      "package m\ntype Page struct{}\nfunc (Page) Bind() {}\n«type Binder interface {\n  Bind()\n  Name() string\n}\n»",
  };
  expect(placesOf(await impactOfAddition(files))).toEqual([]);
});

it("takes neither a mock that was updated nor a type with other signatures for a stale implementation", async () => {
  const files = {
    "go.mod": "module m",
    "a.go": `package m
type Store interface {
  All() int
  Put(«key string»)
«  Get()
»}
type Other struct{}
func (Other) All() string { return "" }
func (Other) Put() {}`,
    "mock_test.go":
      "package m\ntype Mock struct{}\nfunc (Mock) All() int { return 1 }\nfunc (Mock) Put(«key string») {}\n«func (Mock) Get() {}\n»",
  };
  expect(placesOf(await impactOfAddition(files))).toEqual([]);
});

it("takes the import of a picture for none of the module with its name", async () => {
  const root = makeGitRepository({ "logo.ts": "\n\n", "a.ts": 'import icon from "@icons/logo.svg";' });
  git(root, "rm", "logo.ts");
  expect((await openNavigator(root).impact({ worktree: true })).breaks).toEqual([]);
});

it.each([
  {
    "Colour.cs": "namespace Shop;\n«public class Colour {}\n»",
    "use.cs": "namespace Shop;\nclass Car { public Colour Colour { get; set; } }",
  },
  {
    "A/Save.php": "<?php namespace App\\A;\n«class Save {}\n»",
    "use.php": "<?php\nuse App\\A\\Save as SaveA;\nuse App\\B\\Save;",
    "B/Save.php": "<?php namespace App\\B;\nclass Save {}",
  },
  {
    "A/Save.php": "«<?php namespace App\\A;\nclass Save {}\n»",
    "use.php": "<?php\nuse App\\A\\Save as Store;",
  },
])("finds the use of a removed type under another name or beside a namesake: %o", async (files) => {
  expect(placesOf(await impactOfRemoval(files))).toEqual([`${Object.keys(files)[1]}:2`]);
});

it.each([
  ["a.proto", "message Order {\n«  int32 unit_price = 1;\n»}", "u.go", "package u\nvar a = order.GetUnitPrice()"],
  ["a.proto", "message Order {\n«  int32 unit_price = 1;\n»}", "U.java", "class U {\n{ order.setUnitPrice(1); } }"],
  ["a.proto", "message Order {\n«  int32 unit_price = 1;\n»}", "u.py", "def f(order):\n    return order.unit_price"],
  ["a.proto", "service Shop {\n«  rpc PlaceOrder(A) returns (A);\n»}", "u.ts", "let client;\nclient.placeOrder();"],
  ["a.graphql", "type Order {\n  id: ID\n«  unitPrice: Int\n»}", "u.ts", "gql`{ order {\n unitPrice } }`;"],
  [
    "a.sql",
    "CREATE TABLE orders (\n  id int«,\n  unit_price int»\n);",
    "u.py",
    'run(\n"select unit_price from orders")',
  ],
  [
    "a.ts",
    "export interface Options {\n«  userFolder?: string;\n»}\nexport function open(options: Options) {}",
    "u.ts",
    'import { open } from "./a";\nopen({ userFolder: "" });',
  ],
  ["a.sql", "«CREATE TABLE order_lines (id int);»", "u.py", 'run(\n"select id from order_lines")'],
])("finds what %s no longer defines, as another language spells it", async (schema, text, path, code) =>
  expect(placesOf(await impactOfRemoval({ [schema]: text, [path]: code }))).toEqual([`${path}:2`]),
);

it("sees a change at the end of a long signature, and shows it", async () => {
  const parameters = Array.from({ length: 20 }, (_, at) => `    parameter_${at}: int,\n`).join("");
  const { changedExports } = await impactOfAddition({
    "a.py": `def report(\n${parameters}«    owner: str,\n»):\n    pass`,
  });
  expect(changedExports).toMatchObject([{ change: "signature-changed", after: expect.stringContaining("owner: str") }]);
});

it.each([
  ["a.py", 'def f(a="x") -> tuple[int, str]: pass', "def f(a='x') -> tuple[\n    int,\n    str,\n]: pass"],
  ["a.ts", "export function f({ a }: { a: 1; b: 2 }) {}", "export function f({\n  a,\n}: {\n  a: 1\n  b: 2\n}) {}"],
  ["a.ts", 'export type Size = "s" | "m";', "export type Size =\n  | 's'\n  | 'm'"],
  ["a.ts", "export const f = (a) => {};", "export const f = a => {}"],
  ["a.rb", "class A\n  scope :open, -> { where(a: 1) }\nend", "class A\n  scope :open, -> { where(a: 2) }\nend"],
  ["a.kt", "enum class A(val n: Int, val m: Int = 1) {\n}", "enum class A(val n: Int, val m: Int = 1) { // Sizes.\n}"],
  ["a.cc", "struct A { int n; A(int a) : n(a) {} };", "struct A { int n; A(int a) : n(a + 1) {} };"],
])("finds no changed signature in %s: %s", async (path, before, after) => {
  const root = writeFiles(makeGitRepository({ [path]: before }), { [path]: after });
  expect((await openNavigator(root).impact({ worktree: true })).changedExports).toEqual([]);
});

it("sees a change to one platform's version of a function", async () => {
  const { changedExports } = await impactOfAddition({
    "a.rs": "#[cfg(unix)]\npub fn home() {}\n#[cfg(windows)]\npub fn home(«drive: char») {}",
  });
  expect(changedExports).toMatchObject([{ change: "signature-changed", after: "pub fn home(drive: char)" }]);
});

it("names the users of an enum that gains a case", async () => {
  const { notes } = await impactOfAddition({
    "Cargo.toml": '[package]\nname = "a"',
    "src/lib.rs": "mod till;\npub enum Payment {\n    Cash,\n«    Card,\n»}",
    "src/till.rs": "use crate::Payment;\nfn ring(payment: Payment) { match payment { Payment::Cash => {} } }",
  });
  expect(notes.join()).toContain("src/till.rs");
});

it("names the users of a sealed class that gains a subclass", async () => {
  const { notes } = await impactOfAddition({
    "Payment.kt": "sealed class Payment\nobject Cash : Payment()\n«object Card : Payment()\n»",
    "Till.kt": "fun ring(payment: Payment) = when (payment) { Cash -> 1 }",
  });
  expect(notes.join()).toContain("Till.kt");
});

it("says that a manifest changed what imports lead to, and not that it changed a version", async () => {
  const notesOf = async (files) => (await impactOfRemoval(files)).notes.join();
  expect(await notesOf({ "tsconfig.json": '{ "compilerOptions": { "paths": {\n«"@/*": ["src/*"]\n»} } }' })).toContain(
    "tsconfig.json changed what imports",
  );
  expect(await notesOf({ "package.json": '{\n«"version": "1",\n»"name": "a" }' })).toBe("");
});

it.each([
  [
    "models.py",
    "class Cart(Model):\n    id = 1\n«    total_price = IntegerField()\n»",
    "a.py",
    "Cart.objects.filter(total_price__gt=1)",
  ],
  [
    "Vm.cs",
    "public partial class Vm {\n«  [RelayCommand] public void Save() {}\n»}",
    "Page.cs",
    "class Page { void Go(Vm vm) { vm.SaveCommand.Run(); } }",
  ],
  ["User.php", "<?php class User {\n«  function scopeActive($query) {}\n»}", "a.php", "<?php User::active()->get();"],
])("finds a removed member of %s under the name that a framework gives it", async (home, definition, path, use) => {
  expect(placesOf(await impactOfRemoval({ [home]: definition, [path]: use }))).toEqual([`${path}:1`]);
});
