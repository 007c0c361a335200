import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const names = (items = []) => items.map(({ symbol }) => symbol).sort();

it.each([
  [
    "TypeScript",
    {
      "store.ts": "export default interface Store { save(): void }\n",
      "index.ts": 'export type { default as Keeper } from "./store";\n',
      "a.ts":
        'import type { Keeper } from "./index";\nexport class Disk implements Keeper { save() {} }\nconst literal: Keeper = { save() {} };\n',
      "b.ts":
        'import { Disk as Base } from "./a";\nclass Cached extends Base {\n  save(\n    force = false,\n  ) {}\n}\n',
      "c.ts": "interface Store { save(): void }\nclass Other implements Store { save() {} }\nexport {};\n",
    },
    "store.ts",
  ],
  [
    "Python",
    {
      "store.py": "class Store:\n    def save(self): pass\n",
      "a.py": "import store\nclass Disk(store.Store):\n    def save(self): pass\n",
      "b.py":
        "from a import Disk as Base\nclass Cached(Base):\n    def save(self): pass\nclass Other:\n    def save(self): pass\n",
    },
    "store.py",
  ],
  [
    "Java",
    {
      "Store.java": "interface Store<T> { void save(); }",
      "Disk.java": "class Disk implements Comparable<Disk>, Store<String> { public void save() {} }",
      "Cached.java":
        "class Cached extends Disk { public void save() {} }\nclass Other { Store<String> store; void save() {} }",
    },
    "Store.java",
  ],
  [
    "C#",
    {
      "Store.cs": "interface Store { void save(); }",
      "Disk.cs": "class Disk : Store { public virtual void save() {} }",
      "Cached.cs": "class Cached : Disk { public override void save() {} }",
    },
    "Store.cs",
  ],
  [
    "PHP",
    {
      "Store.php": "<?php interface Store { function save(); }",
      "Disk.php": "<?php class Disk implements Store { function save() {} }",
      "Cached.php": "<?php class Cached extends Disk { function save() {} }",
    },
    "Store.php",
  ],
  [
    "Kotlin",
    {
      "Store.kt": "interface Store {\n  fun save()\n}\n",
      "Disk.java": "class Disk implements Store { public void save() {} }",
      "Cached.kt": "class Cached(val size: Int) : Disk() {\n  override fun save() {}\n}\n",
    },
    "Store.kt",
  ],
  [
    "Ruby",
    {
      "store.rb": "module Store\n  def save; end\nend\n",
      "disk.rb": "class Disk\n  include Store\n  def save; end\nend\n",
      "cached.rb": "class Cached < Disk\n  def save; end\nend\n",
    },
    "store.rb",
  ],
  [
    "Swift",
    {
      "Store.swift": "protocol Store {\n  func save()\n}\n",
      "Disk.swift": "class Disk {}\nextension Disk: Store {\n  func save() {}\n}\n",
      "Cached.swift": "class Cached: Disk {\n  override func save() {}\n}\n",
    },
    "Store.swift",
  ],
  [
    "C++",
    {
      "store.hpp": "class Store {\n public:\n  virtual void save() = 0;\n};\n",
      "disk.hpp": '#include "store.hpp"\nclass Disk : public Store {\n  void save() override {}\n};\n',
      "cached.cpp": '#include "disk.hpp"\nstruct Cached : Disk {\n  void save() override {}\n};\n',
    },
    "store.hpp",
  ],
  [
    "Go",
    {
      "go.mod": "module m\n",
      "s/store.go": "package s\ntype Store interface {\n\tsave() error\n\tClose()\n}\n",
      "s/disk.go":
        "package s\ntype Disk struct{}\nfunc (d *Disk) save() error { return nil }\nfunc (d *Disk) Close() {}\n",
      "s/cached.go":
        "package s\ntype Cached struct {\n\t*Disk\n}\nfunc (Cached) save() error { return nil }\ntype Other struct{}\nfunc (Other) save() error { return nil }\n",
    },
    "s/store.go",
  ],
  [
    "Rust",
    {
      "Cargo.toml": '[package]\nname = "m"\n',
      "src/lib.rs":
        "mod a;\npub trait Store { fn save(&self); }\npub struct Disk;\nimpl Store for Disk { fn save(&self) {} }\n",
      "src/a.rs":
        "struct Cached;\nimpl crate::Store for Cached { fn save(&self) {} }\nstruct Other;\nimpl Other { fn save(&self) {} }\n",
    },
    "src/lib.rs",
  ],
])("finds implementations, overrides and supertypes in %s", async (_, files, scope) => {
  const navigator = openNavigator(makeFolder(files));
  const groupsOf = async (symbol, options = {}) => (await navigator.symbol({ symbol, ...options })).groups;
  expect(names((await groupsOf("Store", { scope })).implementations)).toEqual(["Cached", "Disk"]);
  const overrides = names((await groupsOf("Store.save", { scope })).implementations);
  expect(overrides.filter((name) => !name.startsWith("literal"))).toEqual(["Cached.save", "Disk.save"]);
  expect(names((await groupsOf("Cached")).supertypes)).toContain("Store");
  expect(names((await groupsOf("Disk.save")).supertypes)).toEqual(["Store.save"]);
});

it("lists a class with no name, and a supertype from outside", async () => {
  const files = {
    "A.java":
      "interface Job { void run(); }\nclass A extends Thread {\n  Job job = new Job() { public void run() {} };\n}",
  };
  const navigator = openNavigator(makeFolder(files));
  expect((await navigator.symbol({ symbol: "Job" })).groups.implementations).toMatchObject([{ line: 3 }]);
  expect(names((await navigator.symbol({ symbol: "A" })).groups.supertypes)).toEqual(["Thread"]);
});

it("chooses among namesakes by scope and language, and leaves the others' uses out", async () => {
  const files = {
    "web/cart.ts": "export class Cart {}\n",
    "web/page.ts": 'import { Cart } from "./cart";\nlet cart: Cart;\n',
    "admin/cart.ts": "export class Cart {}\n",
    "admin/page.ts": 'import { Cart } from "./cart";\nlet cart: Cart = new Cart();\n',
    "api/cart.py": "class Cart: pass\nCart()\n",
  };
  const navigator = openNavigator(makeFolder(files));
  const pathsOf = async (options) => {
    const { groups } = await navigator.symbol({ symbol: "Cart", ...options });
    return [...groups.definitions, ...groups.references].map(({ path }) => path);
  };
  expect(await pathsOf({ scope: "web" })).toEqual(["web/cart.ts", "web/page.ts", "web/page.ts"]);
  expect(await pathsOf({ language: "python" })).toEqual(["api/cart.py", "api/cart.py"]);
});

it("counts the methods that a Go type has from a library's type", async () => {
  const root = makeFolder({
    "go.mod": "module shop\n",
    "a.go": `package shop
import ("io"; "os"; "sync"; "example.com/db")
type Source interface { io.Reader; Close() error; Label() string }
type Closing interface { io.Reader; io.Closer }
type Wrapped struct { io.ReadCloser }
func (Wrapped) Label() string { return "" }
type Disk struct { *os.File }
func (Disk) Label() string { return "" }
type Unreadable struct { io.Closer }
func (Unreadable) Label() string { return "" }
type Locked struct { sync.Mutex }
func (Locked) Label() string { return "" }
type Foreign struct { db.Rows }
func (Foreign) Label() string { return "" }
`,
  });
  const navigator = openNavigator(root);
  expect(names((await navigator.symbol({ symbol: "Closing" })).groups.implementations)).toEqual([
    "Disk",
    "Source",
    "Wrapped",
  ]);
  const { implementations } = (await navigator.symbol({ symbol: "Source" })).groups;
  expect(implementations.map(({ symbol, confidence }) => `${symbol} ${confidence}`)).toEqual([
    "Wrapped resolved",
    "Disk resolved",
    "Foreign ambiguous",
  ]);
});

it("takes a method by the name of a type that inherits it", async () => {
  const text = "class Base:\n    def flush(self): pass\nclass Disk(Base): pass\ndef run(): Disk().flush()\n";
  const navigator = openNavigator(makeFolder({ "a.py": text }));
  expect((await navigator.traceFlow({ symbol: "run", to: "Disk.flush" })).data.paths).toHaveLength(1);
  expect((await navigator.traceCallers({ symbol: "Disk.flush" })).data.target.symbol).toBe("Base.flush");
  expect((await navigator.symbol({ symbol: "Disk.flush" })).notes).toEqual([
    "Disk.flush is inherited: this is Base.flush.",
  ]);
});

it.each([
  ["a.py", "from pydantic import Model\nclass Disk(Model): pass\nclass Cached(Disk): pass\ndef f(m: Model): pass\n"],
  ["a.ts", 'import { Model } from "orm";\nclass Disk extends Model {}\nclass Cached extends Disk {}\nlet m: Model;\n'],
  ["A.java", "import orm.Model;\nclass Disk implements Model {}\nclass Cached extends Disk {}\nclass O { Model m; }\n"],
  ["a.rs", "use orm::Model;\nstruct Disk;\nstruct Cached;\nimpl Model for Disk {}\nimpl orm::Model for Cached {}\n"],
  ["a.rb", "class Disk < Orm::Model\nend\nclass Cached < Disk\nend\n"],
])("finds what derives from a library's type in %s", async (path, text) => {
  const { groups } = await openNavigator(makeFolder({ [path]: text })).symbol({ symbol: "Model" });
  expect(names(groups.implementations)).toEqual(["Cached", "Disk"]);
});

it.each([
  [
    "a.rb",
    "module Store; end\nclass Audited\n  prepend Store\nend\nclass Shared\n  extend Store\nend\n",
    ["Audited", "Shared"],
  ],
  ["a.ts", "class Store {}\nclass Cached extends Logged(Timed(Store)) {}\n", ["Cached"]],
  ["lib.rs", "trait Store {}\nimpl<T: Store> Store for Box<T> {}\n", ["Box"]],
])("lists what %s mixes a type into, or wraps it in", async (path, text, expected) => {
  const { groups } = await openNavigator(makeFolder({ [path]: text })).symbol({ symbol: "Store" });
  expect(names(groups.implementations)).toEqual(expected);
});

it.each([
  [
    "swift",
    "protocol Store {}",
    "extension Disk: Store {}",
    "extension Tape: @MainActor Store {}",
    "protocol Cache: Store {}",
    "actor Cloud: Store {}",
  ],
  [
    "kt",
    "interface Store",
    "object Disk : Store",
    `class Tape(\n${"  val reel: Int,\n".repeat(40)}) : Closeable, Store`,
  ],
  ["h", "struct Store { virtual void save(); };\nclass Key;", '#include "file0.h"\nstruct Disk : Store {};'],
  ["php", "<?php trait Store {}", "<?php class Disk {\n  const SIZE = 1;\n  use Logs, Store;\n}"],
])("finds a subtype in a .%s file that has no other header", async (extension, ...texts) => {
  const files = Object.fromEntries(texts.map((text, at) => [`file${at}.${extension}`, `${text}\n`]));
  const { groups } = await openNavigator(makeFolder(files)).symbol({ symbol: "Store" });
  expect(groups.implementations.map(({ path }) => path).sort()).toEqual(Object.keys(files).slice(1));
});

it.each([
  [
    "a.php",
    "<?php\ninterface Sized { function size(); }\ntrait Basic { function size() {} }\nclass Box implements Sized { use Basic; }\nfunction f(Sized $s) { $s->size(); }\nclass Other { function size() {} }",
  ],
  [
    "A.java",
    "\ninterface Sized { int size(); }\nclass Basic { public int size() {} }\nclass Box extends Basic implements Sized {}\nclass U { int f(Sized s) { return s.size(); } }\nclass Other { public int size() {} }",
  ],
  [
    "a.ts",
    "\ninterface Sized { size(): number }\nclass Basic { size() {} }\nclass Box extends Basic implements Sized {}\nfunction f(s: Sized) { s.size(); }\nclass Other { size() {} }",
  ],
  [
    "a.py",
    "class Sized:\n    def size(self): pass\nclass Basic:\n    def size(self): pass\ndef f(s: Sized): s.size()\nclass Box(Basic, Sized): pass\nclass Other:\n    def size(self): pass",
  ],
])("finds an implementation that a type inherits, in %s", async (path, text) => {
  const navigator = openNavigator(makeFolder({ [path]: text }));
  const { groups } = await navigator.symbol({ symbol: "Sized.size" });
  expect(groups.implementations.map(({ symbol }) => symbol)).toEqual(["Basic.size"]);
  const callersOf = async (symbol) => (await navigator.traceCallers({ symbol })).data.items;
  expect(await callersOf("Basic.size")).toMatchObject([{ line: 5, confidence: "probable" }]);
  expect(await callersOf("Other.size")).toEqual([]);
  expect((await navigator.traceFlow({ symbol: "f", to: "Basic.size" })).data.paths).toHaveLength(1);
});
