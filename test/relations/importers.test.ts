import { expect, it } from "vitest";
import { openNavigator, runCli } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const listed = (items) => items.map(({ path, line, names = [] }) => `${path}:${line} ${names.join(",")}`.trim());
const importersOf = async (files, symbol) =>
  listed((await openNavigator(makeFolder(files)).symbol({ symbol })).groups.importers).sort();

const SHOP = {
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@money": ["./src/lib/tax.ts"] } } }',
  "src/lib/tax.ts":
    'import fs from "node:fs";\nimport { RATE } from "./rates";\nexport const vat = () => RATE;\nexport type Band = 1;\nexport default 2;\n',
  "src/lib/rates.ts": "export const RATE = 1;\n",
  "src/lib/index.ts": 'export * from "./rates";\nexport { vat as levy } from "./tax";\n',
  "src/all.ts": 'export * from "./lib";\n',
  "src/named.ts": '// Totals.\nimport two, {\n  vat as tax,\n  type Band,\n} from "./lib/tax.js";\n',
  "src/aliased.ts": 'import * as money from "@money";\nmoney.vat();\n',
  "src/far.ts": 'import { levy, RATE } from "./all";\n',
  "src/other.ts": 'import { RATE } from "./lib";\n',
  "src/common.js": 'const { vat } = require("./lib/tax");\n',
  "src/effect.ts": 'import "./lib/tax";\n',
  "src/page.marko": 'import { vat } from "./lib/tax";\n',
  "src/lost.ts": 'import { vat } from "@lost/tax";\n',
  "other/tax.ts": "export const vat = 1;\n",
  "other/user.ts": 'import { vat } from "./tax";\n',
  "README.md": "See lib/tax.ts.\n",
};

it("follows aliases and re-exports, and doubts what it cannot resolve", async () => {
  const { groups } = await openNavigator(makeFolder(SHOP)).symbol({ symbol: "src/lib/tax.ts" });
  expect(listed(groups.importers).sort()).toEqual([
    "src/aliased.ts:1 vat",
    "src/all.ts:1 *",
    "src/common.js:1 vat",
    "src/effect.ts:1",
    "src/far.ts:1 vat",
    "src/lib/index.ts:2 vat",
    "src/lost.ts:1",
    "src/named.ts:2 default,vat,Band",
    "src/page.marko:1",
  ]);
  expect(groups.importers.find(({ path }) => path === "src/far.ts").through).toBe("src/all.ts");
  expect(groups.importers.find(({ path }) => path === "src/lost.ts").confidence).toBe("ambiguous");
  expect(listed(groups.imports)).toEqual(["src/lib/rates.ts:1 RATE", "src/lib/tax.ts:1"]);
  expect(listed(groups.docs)).toEqual(["README.md:1"]);
});

it.each([
  [
    "shop/tax.py",
    {
      "shop/__init__.py": "from .tax import vat as levy\n",
      "shop/tax.py": "def vat(): pass\ndef rate(): pass\n",
      "a.py": "from shop import levy\n",
      "b.py": "import os\nfrom shop import tax\ntax.rate()\n",
      "c.py": "from shop.tax import *\nvat()\n",
      "d.py": "import shop.tax\nshop.tax.rate()\n",
    },
    ["a.py:1 vat", "b.py:2 rate", "c.py:1 vat", "d.py:1 rate", "shop/__init__.py:1 vat"],
  ],
  [
    "tax/vat.go",
    {
      "go.mod": "module shop\n",
      "tax/vat.go": "package tax\nfunc Vat() {}\ntype Band int\n",
      "tax/rate.go": "package tax\nfunc Rate() { Vat() }\n",
      "a/a.go": 'package a\nimport t "shop/tax"\nvar b t.Band\nfunc f() { t.Vat(); t.Rate() }\n',
      "b/b.go": 'package b\nimport "shop/tax"\nfunc f() { tax.Rate() }\n',
      "c/c.go": 'package c\nimport _ "shop/tax"\n',
    },
    ["a/a.go:2 Band,Vat", "c/c.go:2"],
  ],
  [
    "tax/Vat.java",
    {
      "tax/Vat.java": "package tax;\npublic class Vat { public static int rate() { return 1; } }\n",
      "tax/Near.java": "package tax;\nclass Near { Vat vat; }\n",
      "a/A.java": "package a;\nimport tax.Vat;\nclass A { Vat vat; }\n",
      "a/B.java": "package a;\nimport static tax.Vat.rate;\nclass B { int n = rate(); }\n",
      "b/C.java": "package b;\nclass Vat {}\nclass C { Vat vat; }\n",
    },
    ["a/A.java:2 Vat", "a/B.java:2 Vat", "tax/Near.java:2 Vat"],
  ],
  [
    "src/tax.rs",
    {
      "Cargo.toml": '[package]\nname = "shop"\n',
      "src/lib.rs": "mod tax;\nmod cart;\nmod bill;\nmod till;\npub use tax::vat;\n",
      "src/tax.rs": "pub fn vat() {}\npub struct Band;\n",
      "src/cart.rs": "use crate::tax::Band;\n",
      "src/till.rs": "fn f() { crate::tax::vat(); }\n",
      "src/bill.rs": "use crate::vat;\n",
    },
    ["src/bill.rs:1 vat", "src/cart.rs:1 Band", "src/lib.rs:1 vat", "src/till.rs:1 vat"],
  ],
  [
    "Vat.php",
    {
      "Vat.php": "<?php\nnamespace Tax;\nclass Vat {}\n",
      "Cart.php": "<?php\nnamespace Shop;\nuse Tax\\Vat as Levy;\nnew Levy();\n",
    },
    ["Cart.php:3 Vat"],
  ],
  [
    "Vat.cs",
    { "Vat.cs": "namespace Tax;\npublic class Vat {}\n", "Cart.cs": "using Tax;\nclass Cart { Vat vat; }\n" },
    ["Cart.cs:2 Vat"],
  ],
  [
    "Vat.kt",
    { "Vat.kt": "package tax\nfun levy() {}\n", "Cart.kt": "package shop\nimport tax.levy\nval n = levy()\n" },
    ["Cart.kt:2 levy"],
  ],
  ["tax.rb", { "tax.rb": "class Tax; end\n", "cart.rb": 'require_relative "tax"\nTax.new\n' }, ["cart.rb:1 Tax"]],
  ["Vat.swift", { "Vat.swift": "struct Vat {}\n", "Cart.swift": "let vat = Vat()\n" }, ["Cart.swift:1 Vat"]],
  [
    "tax.ts",
    { "tax.ts": "export const vat = 1;\n", "A.svelte": '<script>\nimport { vat } from "./tax";\n</script>\n' },
    ["A.svelte:2 vat"],
  ],
  ["tax.sh", { "tax.sh": "vat() { :; }\n", "cart.sh": "source ./tax.sh\nvat\n" }, ["cart.sh:1 vat"]],
  ["tax.h", { "tax.h": "#define VAT 1\n", "cart.c": '#include "tax.h"\nint n = VAT;\n' }, ["cart.c:1 VAT"]],
])("finds the importers of %s", async (path, files, wanted) => expect(await importersOf(files, path)).toEqual(wanted));

it("takes a module's name, a package's folder and a stylesheet", async () => {
  const python = { "shop/__init__.py": "", "shop/tax.py": "def vat(): pass\n", "a.py": "from shop.tax import vat\n" };
  expect(await importersOf(python, "shop.tax")).toEqual(["a.py:1 vat"]);
  const go = {
    "go.mod": "module shop\n",
    "tax/vat.go": "package tax\nfunc Vat() {}\n",
    "tax/rate.go": "package tax\nfunc Rate() { Vat() }\n",
    "main.go": 'package main\nimport "shop/tax"\nfunc main() { tax.Vat(); tax.Rate() }\n',
  };
  const navigator = openNavigator(makeFolder(go));
  expect(listed((await navigator.symbol({ symbol: "main.go" })).groups.imports)).toEqual([
    "tax/vat.go:1 Vat",
    "tax/rate.go:1 Rate",
  ]);
  expect(listed((await navigator.symbol({ symbol: "tax/vat.go" })).groups.references)).toEqual(["tax/rate.go:2 Vat"]);
  expect(await importersOf(go, "tax")).toEqual(["main.go:2 Rate,Vat"]);
  expect(await importersOf({ "a.ts": 'import "./look.css";\n', "look.css": "a {}\n" }, "look.css")).toEqual(["a.ts:1"]);
});

it("takes the end of a path, and offers the closest files for a wrong one", async () => {
  const root = makeFolder(SHOP);
  const navigator = openNavigator(root);
  expect((await navigator.symbol({ symbol: "rates.ts" })).groups.definitions[0].path).toBe("src/lib/rates.ts");
  await expect(navigator.symbol({ symbol: "tax.ts" })).rejects.toThrow("other/tax.ts, src/lib/tax.ts");
  expect((await navigator.symbol({ symbol: "src/lib/rtes.ts" })).notes.join(" ")).toContain("src/lib/rates.ts");
  expect(runCli(root, ["symbol", "src/lib/rates.ts", "--human"]).stdout).toMatch(/Imported by[^]*takes RATE/);
});

it.each([
  [
    "Shop/Tax.cs",
    {
      "Shop/Tax.cs":
        "namespace Shop;\nclass Tax {}\nclass AuditAttribute {}\nstatic class Money { public static int Gross(this int net) => net; }\n",
      "Usings.cs": "global using Shop;\n",
      "Far.cs": "namespace Far;\nclass A { Tax tax; }\n",
      "Marked.cs": "namespace Shop.Inner;\n[Audit] class B {}\n",
      "Sum.cs": "namespace Shop;\nclass C { int F(int n) => n.Gross(); }\n",
    },
    ["Far.cs", "Marked.cs", "Sum.cs"],
  ],
  [
    "Tax.php",
    {
      "Tax.php": "<?php\nnamespace Shop\\Money;\nclass Tax {}\nfunction gross() {}\n",
      "full.php": "<?php\nnew \\Shop\\Money\\Tax;\n",
      "inner.php": "<?php\nnamespace Shop;\nnew Money\\Tax;\n",
      "function.php": "<?php\nuse function Shop\\Money\\gross;\ngross();\n",
      "other.php": "<?php\nnamespace Other;\nnew Tax;\n$a->gross();\n",
    },
    ["full.php", "function.php", "inner.php"],
  ],
  [
    "Tax.swift",
    {
      "Tax.swift": "func gross() {}\nextension String {\n  func asMoney() {}\n  init(cents: Int) {}\n}\n",
      "C.swift": "let price = String(cents: 1)\n",
      "D.swift": "let other = String(describing: 1)\n",
      "A.swift": "func a() { gross() }\n",
      "B.swift": "func b(text: String) { text.asMoney() }\n",
    },
    ["A.swift", "B.swift", "C.swift"],
  ],
  [
    "src/tax.rs",
    {
      "Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n',
      "src/tax.rs": "pub fn vat() {}\n",
      "src/lib.rs": "mod cart;\nmod tax;\npub use tax::vat as levy;\n",
      "src/cart.rs": "fn total() { crate::levy(); }\n",
      "src/main.rs": "fn main() { shop::levy(); }\n",
    },
    ["src/cart.rs", "src/lib.rs", "src/main.rs"],
  ],
  [
    "vat.h",
    {
      "vat.h": "int vat(void);\n",
      "all.h": '#include "vat.h"\n',
      "uses.c": '#include "all.h"\nint f(void) { return vat(); }\n',
      "idle.c": '#include "all.h"\n',
    },
    ["all.h", "uses.c"],
  ],
])("finds the files that use %s with no import of their own", async (path, files, wanted) => {
  expect((await importersOf(files, path)).map((item) => item.replace(/:.*/, ""))).toEqual(wanted);
});

it("finds the importers of Rust files that go by another name", async () => {
  const files = {
    "mill/Cargo.toml": '[package]\nname = "mill"\nedition = "2021"\n[lib]\npath = "src/stones.rs"\n',
    "mill/src/stones.rs":
      'pub fn grind() {}\nmod oven;\n#[path = "fine.rs"]\nmod flour;\nmod bins {\n  #[path = "oak.rs"]\n  mod large;\n}\n',
    "mill/src/fine.rs": "pub fn sift() {}\n",
    "mill/src/oven.rs": "fn bake() { crate::flour::sift(); }\n",
    "mill/src/bins/oak.rs": "pub fn fill() {}\n",
    "shop/Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nmill = { path = "../mill" }\n',
    "shop/src/main.rs": "fn main() { mill::grind(); }\n",
  };
  expect(await importersOf(files, "mill/src/bins/oak.rs")).toEqual([expect.stringContaining("mill/src/stones.rs:7")]);
  expect(await importersOf(files, "mill/src/fine.rs")).toContain("mill/src/oven.rs:1 sift");
  expect(await importersOf(files, "mill/src/stones.rs")).toContain("shop/src/main.rs:1 grind");
});

it("offers a file whose name is part of the one asked for, and takes a name without its backticks", async () => {
  const navigator = openNavigator(makeFolder({ "src/Reader.kt": "internal class `Utf8Source`\n" }));
  expect((await navigator.symbol({ symbol: "src/JsonReader.kt" })).notes).toContain("Closest files: src/Reader.kt.");
  expect((await navigator.symbol({ symbol: "Utf8Source" })).counts.definitions).toBe(1);
});

it("gives the names of an import that follows many from outside", async () => {
  const root = makeFolder({ "a.py": "import os\nimport re\nfrom b import vat\n", "b.py": "def vat(): pass\n" });
  expect(listed((await openNavigator(root).symbol({ symbol: "a.py", limit: 2 })).groups.imports)[0]).toBe("b.py:1 vat");
});

it.each([
  [
    "lib/tax.rb",
    'autoload :Tax, "tax"',
    'load "lib/tax.rb"',
    'require File.expand_path("../lib/tax", __dir__)',
    'require "#{ROOT}/lib/tax"',
  ],
  ["lib/tax.php", "<?php require_once __DIR__ . '/../lib/tax.php';", '<?php include(ROOT . "lib/tax.php");'],
  ["lib/tax.sh", '[ -f a ] && \\. "$HERE/lib/tax.sh"', "if a; then :; else source lib/tax.sh; fi"],
])("finds the files that load %s by a computed path", async (target, ...texts) => {
  const users = Object.fromEntries(texts.map((text, at) => [target.replace("lib/tax", `bin/user${at}`), `${text}\n`]));
  const importers = (await importersOf({ [target]: "\n", ...users }, target)).map((each) => each.split(" ")[0]);
  expect(importers).toEqual(Object.keys(users).map((path) => `${path}:1`));
});
