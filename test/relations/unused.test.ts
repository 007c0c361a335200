import { expect, it } from "vitest";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

async function unusedIn(files) {
  const { files: unused, definitions } = await openNavigator(makeFolder(files)).unused();
  return [...unused.map(({ path }) => path), ...definitions.map(({ symbol }) => symbol)].sort();
}

const APP = {
  "package.json": '{ "private": true, "main": "dist/start.js" }',
  "src/start.ts": `import { used, Cart } from "./lib";
import * as actions from "./actions";
import anything from "./lone";
export function fromManifest() { used(); anything(); new Cart(); Object.values(actions); }
export const load = (name) => import(\`./themes/\${name}\`);
export const dispatch = (target, event) => target[\`react\${event}\`]();
`,
  "src/lib.ts": `// deadFunction is mentioned in a comment alone.
export function used() {}
export function deadFunction() { deadFunction(); }
function deadPrivate() {}
export function inTemplate() {}
export function inString() {}
export function inTest() {}
export function reactClick() {}
export function shared() {}
export type DeadType = 1;
export class Cart { private deadMethod() {} toJSON() {} write() {} deadPublicMethod() {} }
export class Widget extends HTMLElement { connectedCallback() {} }
customElements.define("x-widget", Widget);
const name = "inString";
console.log(name);
`,
  "src/actions.ts": "export function taken() {}\n",
  "src/lone.ts": "export default function renamed() {}\nfunction shared() {}\nshared();\n",
  "src/themes/dark.ts": "export const dark = 1;\n",
  "src/orphan.ts": "export function orphaned() {}\n",
  "src/pages/about.ts": "export function getStaticProps() {}\n",
  "src/page.html": "{{ inTemplate() }}",
  "src/lib.test.ts": 'import { inTest } from "./lib";\n',
  "README.md": "Do not call deadFunction().\n",
};

it("lists what nothing refers to, and nothing that may be reached", async () =>
  expect(await unusedIn(APP)).toEqual([
    "Cart.deadMethod",
    "Cart.deadPublicMethod",
    "DeadType",
    "deadFunction",
    "deadPrivate",
    "shared",
    "src/orphan.ts",
  ]));

it.each([
  [
    "a TypeScript library",
    {
      "package.json": '{ "name": "lib", "exports": { ".": "./dist/index.js", "./extra": "./dist/extra.js" } }',
      "src/index.ts": 'export * from "./open";\nexport { named } from "./closed";\n',
      "src/open.ts": "export function offered() {}\nexport class Api { doThing() {} }\n",
      "src/closed.ts": "export function named() {}\nexport function dead() {}\n",
      "src/extra.ts": "export function extra() {}\n",
    },
    ["dead"],
  ],
  [
    "Python",
    {
      "main.py": "from shop import work\nwork.run()\n",
      "shop/__init__.py": "def public(): pass\n",
      "shop/work.py": `import ast
from flask import Flask
app = Flask(__name__)
__all__ = ["listed"]
def run(): getattr(Walker(), "step_" + kind)(); Visitor()
def listed(): pass
def dead(): pass
@app.get("/")
def home(): pass
class Visitor(ast.NodeVisitor):
    def visit_Name(self): pass
class Walker:
    def __len__(self): pass
    def step_left(self): pass
    def _dead_method(self): pass
`,
      "shop/orphan.py": "def orphaned(): pass\n",
    },
    ["Walker._dead_method", "dead", "shop/orphan.py"],
  ],
  [
    "Go",
    {
      "go.mod": "module m\n",
      "main.go":
        'package main\nimport "m/internal/x"\nfunc init() {}\nfunc main() { x.Used(); wake() }\nfunc Dead() {}\n',
      "wake_unix.go": "package main\nfunc wake() {}\n",
      "wake_windows.go": "package main\nfunc wake() {}\n",
      "api/api.go": "package api\nfunc Public() {}\nfunc dead() {}\n",
      "internal/x/x.go":
        'package x\nconst (\n\ta = iota\n\tb\n)\ntype T int\nfunc (T) String() string { return "" }\nfunc (T) deadMethod() {}\nfunc Used() { _ = T(b) }\n',
      "internal/x/orphan.go": "package x\nfunc Orphan() {}\n",
    },
    ["Dead", "T.deadMethod", "dead", "internal/x/orphan.go"],
  ],
  [
    "Java",
    {
      "Main.java": "public class Main { public static void main(String[] a) { new Job(); } private void dead() {} }",
      "Job.java": "class Job extends Thread { public void run() {} public int getSize() { return 1; } }",
      "Bean.java": "@Component\nclass Bean { public void startUp() {} }",
      "Orphan.java": "class Orphan {}",
    },
    ["Main.dead", "Orphan.java"],
  ],
  [
    "Rust",
    {
      "Cargo.toml": '[package]\nname = "m"\n',
      "src/lib.rs":
        "pub fn public() {}\npub(crate) fn dead() {}\n#[no_mangle]\nfn linked() {}\npub struct S;\nimpl Drop for S { fn drop(&mut self) {} }\n",
    },
    ["dead"],
  ],
])("knows what is reached in %s", async (_, files, wanted) => expect(await unusedIn(files)).toEqual(wanted));

const PRIVATE = { "package.json": '{ "private": true }' };
const withPackage = (name) => ({ "package.json": `{ "private": true, "dependencies": { "${name}": "1" } }` });

/** In each, only what is named `dead` can go. */
const REACHED_WITHOUT_A_NAME = {
  "a named function expression, and ambient types": {
    ...PRIVATE,
    "src/index.ts":
      "export {};\nrun(function tick() {});\ndeclare global {\n  interface Window { a: 1 }\n}\nfunction dead() {}\n",
    "src/env.d.ts": "interface ImportMetaEnv { a: 1 }\n",
  },
  "a tool's own file, and what a page's script imports": {
    ...PRIVATE,
    "gatsby-node.js": "export function createPages() {}\n",
    "src/chart.ts": "export function drawChart() {}\n",
    "src/index.md": '<script setup>\nimport { drawChart } from "./chart";\n</script>\n',
    "knexfile.js": "export const development = {};\n",
    "src/dead.ts": "export const dead = 1;\n",
  },
  "components that a framework imports by itself": {
    ...withPackage("nuxt"),
    "components/base/Button.vue":
      "<template><b /></template>\n<script setup>\nconst size = 1;\nuse(size);\n</script>\n",
    "components/card/Title.ts": "export default function title() {}\n",
    "src/dead.ts": "export const dead = 1;\n",
  },
  "the files of an app folder": {
    ...withPackage("next"),
    "app/blog/opengraph-image.tsx": "export const alt = '';\nexport default function Image() {}\n",
    "src/params/integer.js": "export function match() {}\n",
    "src/controllers/clip_controller.js": "export default class {}\n",
    "src/dead.tsx": "export default function Dead() {}\n",
  },
  "Python hooks, plugins and protocols": {
    "main.py": "import sys\nfrom load import Finder\nsys.meta_path.append(Finder())\n",
    "load.py": "class Finder:\n    def find_spec(self): pass\ndef dead(): pass\n",
    "shop/__init__.py": "_ready: bool = False\ndef start():\n    global _ready\n    _ready = not _ready\n",
    "etc/gunicorn.py": "workers = 1\ndef post_fork(server, worker): pass\n",
    "crawl/quotes.py": "import scrapy\nclass Quotes(scrapy.Spider): pass\n",
    "lambda_function.py": "def lambda_handler(event, context): pass\n",
    "pack/hook-numpy.py": "def hook(api): pass\n",
  },
  "Go directives, plugins and mage targets": {
    "go.mod": "module m\n",
    "main.go":
      "package main\nfunc main() {}\n// swagger:parameters list\n// It is read by a generator.\ntype listParams struct{}\n// +kubebuilder:object:root=true\ntype kind struct{}\n// @Summary Lists\nfunc docs() {}\nfunc dead() {}\n",
    "plugin/greet.go": "package main\nfunc Greet() {}\n",
    "mage/magefile.go": "//go:build mage\npackage main\nfunc Build() {}\n",
  },
  "Kotlin operators, and properties that Java reads": {
    "Main.java": "class Main { public static void main(String[] a) { new Purse(); MoneyKt.getZeroCents(); } }\n",
    "Money.kt":
      "val zeroCents = 0\nclass Purse {\n  operator fun plusAssign(n: Int) {}\n  private operator fun invoke() {}\n}\noperator fun Purse.minus(n: Int) = n\nprivate fun dead() {}\n",
    "Agent.java": "class Agent { public static void premain(String a) {} }\n",
  },
  "C# messages, patterns and conventions": {
    "Program.cs": "class Program { static void Main() { new Player(); new Feed(); } private void dead() {} }\n",
    "Player.cs": "class Player : MonoBehaviour { private void Update() {} void OnTriggerEnter() {} }\n",
    "Feed.cs":
      "class Feed { public bool ShouldSerializeTitle() => true; public void DisposeAsync() {} public bool MoveNext() => true; public static Feed operator +(Feed a, Feed b) => a; }\n",
    "HomeController.cs": "public class HomeController { public string Index() => null; }\n",
  },
  "PHP names that are built, and classes that are discovered": {
    "index.php":
      "<?php\nclass Search {\n  function run($term) { $this->{camel('filter_' . $term)}(); }\n  private function filterUpdatedBy() {}\n}\nclass Post { use \\Library\\Sluggable; private function slugSource() {} }\nnew Search; new Post;\n",
    "cart.php": "<?php\nclass Cart { private function filterByAge() {} private function dead() {} }\nnew Cart;\n",
    "app/Policies/PostPolicy.php": "<?php\nclass PostPolicy { function view() {} }\n",
    "app/Listeners/SendReceipt.php": "<?php\nclass SendReceipt { function handle() {} }\n",
  },
  "Ruby patches, and classes that are discovered": {
    "lib/patch.rb": "module HTTParty\n  def warn_about_nil\n  end\nend\nclass String\n  def coerce_with\n  end\nend\n",
    "bin/rails": "#!/usr/bin/env ruby\nAPP_PATH = 'app'\n",
    "app/decorators/post_decorator.rb": "class PostDecorator\n  def short_title\n  end\nend\n",
    "app/models/cart.rb": "class Cart\n  def cache_key\n  end\n  private\n  def dead_total\n  end\nend\nCart.new\n",
  },
  "C++ functions that are found by their arguments, and a header's": {
    "main.cpp":
      "struct P {};\nnamespace { void to_json(J &j, P p) {} bool operator<(P a, P b) { return 1; } }\nstatic void dead() {}\nint main() {}\n",
    "include/api.h": "static inline int offered(void) { return 1; }\n#define API_VERSION 1\n",
  },
  "Swift operators and conformances": {
    "main.swift":
      "struct V: Codable { private enum CodingKeys: String, CodingKey { case a } }\nprivate func + (a: V, b: V) -> V { a }\nprivate func dead() {}\n_ = V()\n",
  },
  "Rust names that a macro pastes": {
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/main.rs":
      "macro_rules! call { ($x:ident) => { paste! { [<run_ $x>]() } } }\nfn run_job() {}\nfn dead() {}\nfn main() { call!(job); }\n",
  },
  "a folder that is loaded whole, and methods that a library or a computed name calls": {
    "package.json": '{ "private": true, "main": "start.js" }',
    "start.js": 'import { Blocks } from "./views";\nimport "./jobs";\nnew Blocks();\n',
    "jobs/index.js": "export const jobs = requireAll(__dirname);\n",
    "jobs/mail.js": "export default class Mail {}\n",
    ...Object.fromEntries([..."abcdef"].map((id) => [`rules/rule${id}.js`, `export const rule_${id} = 1;\n`])),
    "blocks.ts": "class Page { private static title_1() {} static of(type) { this[type](); } }\nPage.of(kind);\n",
    "views.js":
      "export class Blocks { heading_1() {} _heading_2() {} render(type) { this[type](); } }\nfunction dead() {}\n",
    "editor.js":
      "class View { deselectNode() {} }\nconst options = { locateFile() {} };\nmount(() => new View(), options);\n",
  },
  "shell functions that an argument or a tool names": {
    "cli.sh": '#!/bin/sh\n_build_:run() { :; }\n"_$1"_:run\n',
    "plain.sh": '#!/bin/sh\ndead() { :; }\nname="$1"\necho "$name"\n',
    "tasks.sh": '#!/bin/sh\ndeploy() { :; }\n"$@"\n',
    "module-setup.sh": "depends() { :; }\n",
  },
  "shell functions that the shell or a sourced library calls": {
    "hooks.sh": "#!/bin/bash\ncommand_not_found_handle() { :; }\ndead() { :; }\n",
    "service.sh": "#!/bin/sh\n. /etc/rc.common\nstart_service() { :; }\n",
  },
  "what the C# compiler finds by its name": {
    "Program.cs": `class Program { static void Main() { new Note(); } }
class Note { private bool ShouldSerializeText() => true; private bool PrintMembers() => true; private void deadOne() {} }
namespace System.Runtime.CompilerServices { static class IsExternalInit {} }`,
  },
  "the functions of a module that serde is told to use": {
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/main.rs":
      '#[derive(Serialize)]\nstruct Day(#[serde(with = "iso")] u8);\nmod iso {\n  pub fn serialize() {}\n}\nfn dead() {}\nfn main() { Day(1); }\n',
  },
  "methods that another file calls by a computed name, and a plain script's globals": {
    "package.json": '{ "private": true, "main": "start.js" }',
    "start.js": 'import { Api } from "./client.js";\nconst api = new Api();\napi[process.argv[2]]();\n',
    "client.js": "export class Api {\n  fetchUsers() {}\n}\nfunction dead() {}\n",
    "sheet.js": "function doGet() {}\n",
  },
  "what a Python module finds among its globals": {
    "__main__.py": "import jobs, other\njobs.run()\n",
    "jobs.py": "def run(): globals()[input()]()\ndef sync_users(): pass\n",
    "other.py": "def dead(): pass\n",
  },
  "a Kotlin property that Java only sets": {
    "Main.kt": "fun main() { Setup() }\nvar retries = 1\nprivate fun dead() {}\n",
    "Setup.java": "class Setup { Setup() { MainKt.setRetries(2); } }\n",
  },
  "a component whose tag is in lower case": {
    "package.json": '{ "private": true, "main": "start.js" }',
    "start.js": 'import App from "./App.vue";\nmount(App);\n',
    "App.vue":
      "<script setup>\nconst Badge = () => 1;\nconst dead = () => 1;\n</script>\n<template><badge /></template>\n",
  },
};

it.each(Object.entries(REACHED_WITHOUT_A_NAME))("does not list %s", async (_, files) => {
  expect(await unusedIn(files)).toEqual([expect.stringMatching(/dead/)]);
});

it("says what it holds back for an unread file, and still lists what is private", async () => {
  const root = makeFolder({
    "package.json": '{ "private": true, "main": "start.js" }',
    "start.js": 'import "./lib";\n',
    "lib.js": "export function offered() {}\nfunction dead() {}\n",
    "bundle.min.js": "offered();dead();",
  });
  const { definitions, notes } = await openNavigator(root).unused();
  expect([definitions.map(({ symbol }) => symbol), notes]).toEqual([
    ["dead"],
    [expect.stringContaining("bundle.min.js")],
  ]);
});

it("is a command, and a tool outside the default list", async () => {
  const root = makeFolder(APP);
  expect(runCli(root, ["unused", "src/lib.ts", "--human"]).stdout).toMatch(
    /Definitions\n +src\/lib.ts:3 +deadFunction/,
  );
  expect((await (await connectServer(root)).call("navigator_unused")).data.files).toEqual([
    { path: "src/orphan.ts", symbols: ["orphaned"] },
  ]);
  const { tools } = await (await connectServer(root, { args: [] })).client.listTools();
  expect(tools.map(({ name }) => name)).not.toContain("navigator_unused");
});
