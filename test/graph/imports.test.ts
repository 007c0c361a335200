import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder, writeFiles } from "../support/repository.js";
import { checkCallers } from "./check.js";

const json = JSON.stringify;
const TRIM = "export function <|>trim() {}";
const importing = (specifier) => `import { trim } from "${specifier}";\ntrim(); // resolved`;
const withPaths = (target, more = {}) => json({ compilerOptions: { paths: { "@tools/*": [target] } }, ...more });

/** Each has `lib/hedge.ts` and a namesake besides. */
const TYPESCRIPT = {
  "an inherited baseUrl": {
    "base.json": json({ compilerOptions: { baseUrl: "." } }),
    "app/tsconfig.json": withPaths("lib/*", { extends: "../base" }),
    "app/a.ts": importing("@tools/hedge"),
  },
  "the last of several extended files": {
    "one.json": withPaths("./attic/*"),
    "two.json": "{}",
    "three.json": withPaths("./lib/*"),
    "tsconfig.json": json({ extends: ["./one.json", "./two.json", "./three.json", "./tsconfig.json"] }),
    "a.ts": importing("@tools/hedge"),
  },
  "${configDir}": {
    "presets/base.json": withPaths("${configDir}/lib/*"),
    "tsconfig.json": json({ extends: "./presets/base.json" }),
    "a.ts": importing("@tools/hedge"),
  },
  "an extended package of the workspace": {
    "presets/package.json": json({ name: "@plot/presets", exports: { "./strict": "./deep/strict.json" } }),
    "presets/deep/strict.json": withPaths("../../lib/*"),
    "app/tsconfig.json": json({ extends: "@plot/presets/strict" }),
    "app/a.ts": importing("@tools/hedge"),
  },
  "an extended package that is installed": {
    "node_modules/presets/tsconfig.json": withPaths("${configDir}/lib/*"),
    "tsconfig.json": json({ extends: "presets" }),
    "a.ts": importing("@tools/hedge"),
  },
  "the referenced project that includes the file": {
    "tsconfig.json": json({ files: [], references: [{ path: "./tsconfig.a.json" }, { path: "./tsconfig.web.json" }] }),
    "tsconfig.a.json": withPaths("./attic/*", { include: ["**/*"], exclude: ["web"] }),
    "tsconfig.web.json": withPaths("./lib/*", { include: ["web/**/*.ts"] }),
    "web/a.ts": importing("@tools/hedge"),
  },
  "a subpath import into outDir": {
    "package.json": json({ imports: { "#tools/*": { types: "./built/*.d.ts", default: "./built/*.js" } } }),
    "tsconfig.json": json({ compilerOptions: { rootDir: "lib", outDir: "built" } }),
    "lib/a.ts": importing("#tools/hedge"),
  },
  "a subpath import of a linked package": {
    "app/package.json": json({ imports: { "#cut": "shears/hedge" }, dependencies: { shears: "file:../lib" } }),
    "lib/package.json": json({ name: "tools" }),
    "app/a.ts": importing("#cut"),
  },
  rootDirs: {
    "tsconfig.json": json({ compilerOptions: { rootDirs: ["lib", "views"] } }),
    "views/a.ts": importing("./hedge"),
  },
  "SvelteKit's own aliases": {
    "svelte.config.js": "export default { kit: { files: { lib: 'lib' }, alias: { 'tools/*': 'lib/*' } } };",
    "src/lib/hedge.ts": "export function trim() {}",
    "a.ts": importing("$lib/hedge"),
    "b.ts": importing("tools/hedge"),
  },
  "a bundler's aliases": {
    "vite.config.ts": "export default { resolve: { alias: [{ find: '@', replacement: new URL('./lib', here) }] } };",
    "webpack.config.js": "module.exports = { resolve: { alias: { Tools: path.resolve(__dirname, 'a', '../lib') } } };",
    "src/hedge.ts": "export function trim() {}",
    "a.ts": importing("@/hedge?worker"),
    "b.ts": importing("Tools/hedge"),
  },
  "Deno's import map": { "deno.json": json({ imports: { "tools/": "./lib/" } }), "a.ts": importing("tools/hedge.ts") },
  "a folder's main, before its index and before a file of its name": {
    "lib.ts": "export function trim() {}",
    "lib/index.ts": "export function trim() {}",
    "lib/package.json": json({ main: "hedge.js" }),
    "lib/a.ts": importing("."),
    "b.ts": importing("./lib/"),
  },
  "a built name to its source": { "lib/hedge.js": "export function trim() {}", "a.ts": importing("./lib/hedge.js") },
};

it.each([
  [
    "a condition",
    { "package.json": json({ imports: { "#hedge": { node: "./a.js", default: "./hedge.ios.js" } } }) },
    "#hedge",
  ],
  ["a platform", { "hedge.android.js": "export function trim() {}" }, "./hedge"],
])("counts each file that %s may choose", (_, files, specifier) =>
  checkCallers({
    ...files,
    "a.js": "export function trim() {}",
    "hedge.ios.js": TRIM,
    "b.js": importing(specifier).replace("resolved", "probable"),
  }),
);

it.each(Object.entries(TYPESCRIPT))("follows %s", (_, files) =>
  checkCallers({ "lib/hedge.ts": TRIM, "attic/hedge.ts": "export function trim() {}", ...files }),
);

it("knows SvelteKit's $lib before its configuration is generated", () =>
  checkCallers({
    "tsconfig.json": json({ extends: "./.svelte-kit/tsconfig.json" }),
    "src/lib/hedge.ts": TRIM,
    "src/routes/a.ts": importing("$lib/hedge"),
  }));

it("follows symlinks, and sees an ignored configuration change", async () => {
  const root = makeFolder({
    ".gitignore": "generated",
    "generated/paths.json": withPaths("../attic/*"),
    "tsconfig.json": json({ extends: "./generated/paths.json" }),
    "lib/hedge.ts": "export function trim() {}",
    "attic/hedge.ts": "export function trim() {}",
    "aliased.ts": importing("@tools/hedge"),
    "linked.ts": importing("./tools/hedge"),
  });
  symlinkSync("lib", join(root, "tools"));
  const navigator = openNavigator(root);
  const callers = async () =>
    (await navigator.traceCallers({ path: "lib/hedge.ts", symbol: "trim" })).data.items.map(({ path }) => path);
  expect(await callers()).toEqual(["linked.ts"]);
  writeFiles(root, { "generated/paths.json": withPaths("../lib/*") });
  expect(await callers()).toEqual(["aliased.ts", "linked.ts"]);
});

it.each([
  ["pyproject.toml", '[tool.pytest.ini_options]\npythonpath = ["kitchen"]'],
  ["pyproject.toml", '[tool.setuptools]\npackage-dir = { "" = "kitchen" }'],
  ["pytest.ini", "[pytest]\npythonpath =\n  other\n  kitchen\n"],
  ["tox.ini", '[other]\npythonpath = attic\n[pytest]\npythonpath =\n  # attic\n\n  "kitchen"\n'],
  ["pyproject.toml", '[tool.pytest.ini_options]\npythonpath = ". kitchen"'],
  ["setup.cfg", "[options]\npackage_dir =\n  =kitchen\n"],
  ["setup.py", 'setup(package_dir={"": "kitchen"})'],
])("takes Python's search path from %s", (path, text) =>
  checkCallers({
    [path]: text,
    "kitchen/dough.py": "def <|>knead(): ...",
    "attic/dough.py": "def knead(): ...",
    "tests/test_a.py": "from dough import knead\nknead() # resolved",
  }),
);

it.each([
  ["pyproject.toml", '[tool.setuptools.package-dir]\nbakery = "kitchen"'],
  ["setup.cfg", "[options]\npackage_dir =\n  bakery = kitchen\n"],
  ["setup.py", "setup(package_dir={'bakery': 'kitchen'})"],
])("knows a package by the name that %s gives its folder", (path, text) =>
  checkCallers({
    [path]: text,
    "kitchen/dough.py": "def <|>knead(): ...",
    "tests/test_a.py": "from bakery.dough import knead\nknead() # resolved",
  }),
);

it("joins a namespace package across projects", () =>
  checkCallers({
    "mixer/pyproject.toml": "",
    "mixer/src/bakery/mixer/__init__.py": "def <|>knead(): ...",
    "oven/pyproject.toml": "",
    "oven/src/bakery/oven/a.py": "import bakery.mixer\nbakery.mixer.knead() # resolved",
    "oven/src/bakery/oven/b.py": "from bakery import mixer\nmixer.knead() # resolved",
  }));

it("knows a crate by the name that each manifest gives it", () =>
  checkCallers({
    "Cargo.toml": '[workspace]\n[workspace.dependencies]\nshared = { path = "wheel", package = "mill-wheel" }',
    "wheel/Cargo.toml": '[package]\nname = "mill-wheel"',
    "wheel/src/lib.rs": "pub fn <|>grind() {}",
    "a/Cargo.toml": '[package]\nname = "a"\n[target.x.dependencies.stone]\npath = "../wheel"\npackage = "mill-wheel"',
    "a/src/lib.rs": "fn a() { stone::grind(); } // resolved",
    "b/Cargo.toml": '[package]\nname = "b"\n[dependencies]\nshared.workspace = true',
    "b/src/lib.rs": "fn b() { shared::grind(); } // resolved",
  }));

it("follows a patch, and a crate that the root renames", () =>
  checkCallers({
    "Cargo.toml": '[package]\nname = "a"\n[dependencies]\nwheel = "1"\n[patch.crates-io]\nwheel = { path = "ours" }',
    "ours/Cargo.toml": '[package]\nname = "wheel"',
    "ours/src/lib.rs": "pub fn <|>grind() {}",
    "theirs/Cargo.toml": '[package]\nname = "wheel"',
    "theirs/src/lib.rs": "pub fn grind() {}",
    "src/lib.rs": "extern crate wheel as stone;\nmod b;",
    "src/b.rs": "fn b() { stone::grind(); } // resolved",
  }));

it("finds a module in a macro, in inline modules, and from the root in the first edition", () =>
  checkCallers({
    "Cargo.toml": '[package]\nname = "mill"',
    "src/lib.rs": "cfg_if! { if #[cfg(unix)] { mod unix; } }\nmod b;",
    "src/unix.rs": "pub mod inner { pub mod most { pub mod wheel; } }",
    "src/unix/inner/most/wheel.rs": "pub fn <|>grind() {}",
    "src/b.rs": "use unix::inner::most::wheel;\nfn b() { wheel::grind(); } // resolved",
  }));

it("follows a path attribute down and up", () =>
  checkCallers({
    "Cargo.toml": '[package]\nname = "mill"',
    "src/lib.rs":
      '#[path = "drives"]\nmod all {\n  #[path = "water.rs"] pub mod drive;\n}\nfn a() { all::drive::grind(); } // resolved',
    "src/drives/water.rs": 'pub fn <|>grind() {}\nmod gears;\n#[cfg_attr(test, path = "../trials.rs")]\nmod tests;',
    "src/drives/gears.rs": "fn b() { super::grind(); } // resolved",
    "src/trials.rs": "use super::*;\nfn c() { grind(); } // resolved",
  }));

it.each([
  ["go.mod", "module example.org/yard\nreplace (\n  example.org/knots v1.0.0 => ./patched // ours\n)"],
  [
    "go.mod",
    "module example.org/yard\nrequire example.org/knots v2\nreplace example.org/knots v1 => ./upstream\nreplace example.org/knots v2 => ./patched",
  ],
  ["go.work", 'use .\nreplace "example.org/knots" => ./patched'],
])("follows a replacement in %s", (path, text) =>
  checkCallers({
    "go.mod": "module example.org/yard",
    [path]: text,
    "main.go": 'package main\nimport "example.org/knots/bow"\nfunc main() { bow.Tie() } // resolved',
    "patched/go.mod": "module example.org/fork",
    "patched/bow/bow.go": "package bow\nfunc <|>Tie() {}",
    "upstream/go.mod": "module example.org/knots",
    "upstream/bow/bow.go": "package bow\nfunc Tie() {}",
  }),
);

it("takes a module that another replaces for a library, though a folder here has its name", () =>
  checkCallers({
    "go.mod": "module example.org/yard\nreplace example.org/knots => example.org/fork v1.2.0",
    "main.go": 'package main\nimport "example.org/knots/bow"\nfunc main() { bow.Tie() }',
    "upstream/go.mod": "module example.org/knots",
    "upstream/bow/bow.go": "package bow\nfunc <|>Tie() {}\nfunc retie() { Tie() } // resolved",
  }));

it("follows an exported constant that renames a function", () =>
  checkCallers({
    "hedge.ts": TRIM,
    "names.ts": 'import { trim } from "./hedge";\nexport const clip = trim; // resolved',
    "a.ts": 'import { clip } from "./names";\nclip(); // resolved',
  }));

it("knows what `declare global` adds, to Window too", () =>
  checkCallers({
    "shears.ts": `export class Shears { <|>reload() {} }
declare global { interface Window { shed: { shears: Shears } } const spare: Shears; }`,
    "a.ts": `const { shed } = window;
shed.shears.reload(); // resolved
spare.reload(); // resolved
window.location.reload();`,
  }));

it("takes the folder of Django's manage.py for a root, though it is a package", () =>
  checkCallers({
    "site/__init__.py": "",
    "site/manage.py": "",
    "site/shop/__init__.py": "",
    "site/shop/tax.py": "def <|>vat(): pass",
    "site/shop/cart.py": "from shop.tax import vat\nvat() # resolved",
  }));

it("finds a module beside a package's script, unless a library has its name", () =>
  checkCallers({
    "shop/__init__.py": "",
    "shop/main.py": "import json\njson.trim()",
    "shop/json.py": "from tools.hedge import trim",
    "shop/tools/__init__.py": "",
    "shop/tools/hedge.py": "def <|>trim(): pass",
    "shop/api/views.py": "from tools.hedge import trim\ntrim() # resolved",
  }));

it("finds a crate's tests by their place in its package", () =>
  checkCallers({
    "src/mill/Cargo.toml": '[package]\nname = "mill"\nedition = "2021"',
    "src/mill/tests/common.rs": "pub fn <|>grind() {}",
    "src/mill/tests/a.rs": "mod common;\nfn a() { crate::common::grind(); } // resolved",
  }));

const importedBy = async (files, symbol) =>
  (await openNavigator(makeFolder(files)).symbol({ symbol })).groups.imports.map(({ path }) => path);

it("takes a renamed release of a member for the registry's", async () => {
  const files = {
    "wheel/Cargo.toml": '[package]\nname = "wheel"\nversion = "2.0.0"',
    "wheel/src/lib.rs": "pub fn grind() {}",
    "a/Cargo.toml": '[package]\nname = "a"\n[dependencies]\nwheel_v1 = { package = "wheel", version = "1" }',
    "a/src/lib.rs": "use wheel_v1::grind;",
  };
  expect(await importedBy(files, "a/src/lib.rs")).toEqual(["a/src/lib.rs"]);
});

it("finds the file of a module that an inline one declares", async () => {
  const files = { "tests/all.rs": "mod unit {\n    mod wheel;\n}", "tests/unit/wheel.rs": "" };
  expect(await importedBy(files, "tests/all.rs")).toEqual(["tests/unit/wheel.rs"]);
});

it.each([
  'import(/* webpackChunkName: "hedge" */ "./shared/hedge");',
  'import(\n                // Later.\n                "./shared/hedge"\n);',
  "require(`./shared/hedge`);",
  'import { trim } from "#shared/hedge";',
  `import "@site/shared/hedge";\ntype End = 'from' | 'to';`,
])("reads the import %s", async (text) => {
  const files = { "a.ts": text, "shared/hedge.ts": "export function trim() {}" };
  expect(await importedBy(files, "a.ts")).toEqual(["shared/hedge.ts"]);
});
