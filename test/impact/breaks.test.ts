import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { commitAll, git, makeGitRepository, writeFiles } from "../support/repository.js";

const impactOf = (before, after) =>
  openNavigator(writeFiles(makeGitRepository(before), after)).impact({ worktree: true });

it.each([
  [
    "Tyre.java",
    "class Tyre { void inflate(@) {} }",
    "int bars",
    "Garage.java",
    "class Garage { void f(Tyre t) { t.inflate(); } }",
  ],
  [
    "Tyre.cs",
    "class Tyre { public void Inflate(@) {} }",
    "int bars",
    "Garage.cs",
    "class Garage { void F() { lift[0].Inflate(); } }",
  ],
  [
    "tyre.go",
    "package p\ntype T struct{}\nfunc (T) Inflate(@) {}\n",
    "bars int",
    "garage.go",
    "package p\nfunc f(t T) { t.Inflate() }\n",
  ],
  [
    "Tyre.java",
    "class Tyre { @ void inflate() {} }",
    "private",
    "Garage.java",
    "class Garage { void f(Tyre t) { t.inflate(); } }",
  ],
  [
    "Tyre.cs",
    "class Tyre { public void Fit<A@>() {} }",
    ", B",
    "Garage.cs",
    "class Garage { void F(Tyre t) { t.Fit<int>(); } }",
  ],
  ["tyre.swift", "func inflate(to: Int@) {}", ", bars: Int", "garage.swift", "func f() { inflate(to: 1) }"],
])("lists the caller of the old signature: %s", async (path, text, parameter, caller, call) => {
  const { callers } = await impactOf(
    { [path]: text.replace("@", ""), [caller]: call },
    { [path]: text.replace("@", parameter) },
  );
  expect(callers.map((each) => each.path)).toEqual([caller]);
});

const GO = { "go.mod": "module m\n" };

/** Each row has the files before, the change, and why `use` is broken. A file that becomes null is deleted. */
it.each([
  [
    { ...GO, "a.go": "package m\nfunc helper() {}\n", "use.go": "package m\nfunc f() { helper() }\n" },
    { "a.go": "package m\n" },
    "names helper, which was removed",
  ],
  [
    { "a.py": '__all__ = ["f", "g"]\ndef f(): pass\ndef g(): pass\n', "use.py": "from a import *\nf()\ng()\n" },
    { "a.py": '__all__ = ["g"]\ndef f(): pass\ndef g(): pass\n' },
    "uses f, which a.py no longer offers",
  ],
  [
    { "Platform.h": "#define A 1\n", "bsd/Platform.h": "#define A 1\n", "use.c": '#include "Platform.h"\n' },
    { "Platform.h": null },
    "imports Platform.h, which is gone",
  ],
  [
    { "use.js": "const outdir = 1;\nbuild({ outdir });\n" },
    { "use.js": "build({ outdir });\n" },
    "names outdir, which was removed",
  ],
  [
    { "a/A.kt": "package a\ninternal class Guarded\n", "use.kt": "import a.Guarded\n" },
    { "a/A.kt": "package a\n" },
    "names Guarded, which was removed",
  ],
  [
    { "a.ts": "export default function page() {}\nexport {};\n", "use.ts": "import View from './a';\n" },
    { "a.ts": "export {};\n" },
    "imports default, which a.ts no longer offers",
  ],
  [
    {
      "a.ts": "export const vat = 1;\n",
      "all.ts": "export * from './a';\n",
      "use.ts": "import { vat } from './all';\n",
    },
    { "all.ts": "export {};\n" },
    "imports vat, which all.ts no longer offers",
  ],
  [
    { "a.css": "a {}\n", "b/a.css": "b {}\n", "b/c.ts": "import './a.css';\n", "use.ts": "import './a.css';\n" },
    { "a.css": null },
    "imports a.css, which is gone",
  ],
  [
    { "p/__init__.py": "", "p/a.py": "x = 1\n", "use.py": "from p.a import x\n" },
    { "p/a.py": null },
    "imports p/a.py, which is gone",
  ],
  [
    { "S.java": "interface S { }", "use.java": "class D implements S { }" },
    { "S.java": "interface S {\n  void put();\n  default void get() {}\n}" },
    "lacks S.put",
  ],
  [
    {
      ...GO,
      "a.go": "package m\ntype S interface {\n\tPut()\n\tLen()\n}\ntype Other int\nfunc (Other) Put() {}\n",
      "use.go": "package m\ntype D int\nfunc (D) Put() {}\nfunc (D) Len() {}\n",
    },
    { "a.go": "package m\ntype S interface {\n\tPut(n int)\n\tLen()\n}\ntype Other int\nfunc (Other) Put() {}\n" },
    "overrides S.Put, whose signature changed",
  ],
  ...[
    ["pages/admin.html", "use.go", 'package m\nfunc f() { ctx.Html("admin.html"); ctx.Html("mail/admin.html") }'],
    ["scripts/check.sh", "use.mk", "# scripts/check.sh\nall:\n\t./scripts/check.sh\n\t./tools/check.sh\n"],
    ["nav/NavBottom.vue", "use.vue", "<template>\n<nav-bottom>\n</nav-bottom>\n</template>"],
    ["res/drawable/ic_zoom.xml", "use.kt", "val icon = R.drawable.ic_zoom"],
    ["lib/shop/tax.rb", "use.rb", 'autoload :Tax, "shop/tax"\nautoload :Levy, "other/tax"'],
    ["src/db_cleaner.rs", "use.rs", "pub mod db_cleaner;"],
  ].map(([gone, user, text]) => [{ [gone]: "\n\n", [user]: text }, { [gone]: null }, `names ${gone}, which is gone`]),
  ...[
    ["Component({ selector: 'NAME' })", "app-fare", "<app-fare></app-fare> <app-other></app-other>"],
    ["Directive({ selector: '[NAME]' })", "appFocus", "<input appFocus matInput />"],
    ["Pipe({ name: 'NAME' })", "fare", "{{ 1 | fare | json }}"],
  ].map(([decorator, name, template]) => {
    const file = (each) => ({ "a.ts": `@${decorator.replace("NAME", each)}\nexport class A { transform() {} }\n` });
    return [
      { ...file(name), "use.component.html": template },
      file("appNew"),
      `uses ${name}, which a.ts no longer offers`,
    ];
  }),
])("lists what breaks and is no call (row %#)", async (before, after, why) => {
  const root = makeGitRepository(before);
  for (const [path, text] of Object.entries(after))
    if (text === null) git(root, "rm", "-q", path);
    else writeFiles(root, { [path]: text });
  const { breaks } = await openNavigator(root).impact({ worktree: true });
  expect(breaks.map((each) => `${each.path.replace(/\..*/, "")} ${each.why}`)).toEqual([`use ${why}`]);
});

it("lists what starts a job whose method is gone", async () => {
  const job = (body) => `class MailJob < ApplicationJob\n${body}end\n`;
  const { changedExports } = await impactOf(
    {
      "mail_job.rb": job("  def perform(id); end\n"),
      "sync_job.rb": "class SyncJob < ApplicationJob\n  def perform; end\nend\n",
      "use.rb": "MailJob.perform_later(1)\nSyncJob.perform_later\n",
    },
    { "mail_job.rb": job("") },
  );
  expect(changedExports).toMatchObject([{ stillNamed: { at: ["use.rb:1"] } }]);
});

it("lists the importers that a moved function left behind, and not those that followed it", async () => {
  const user = (module) => `from ${module} import round_fare\n`;
  const { changedExports } = await impactOf(
    { "a.py": "def round_fare(): pass\n", "b.py": "", "left.py": user("a"), "moved.py": user("a") },
    { "a.py": "", "b.py": "def round_fare(): pass\n", "moved.py": user("b") },
  );
  expect(changedExports).toMatchObject([{ movedTo: "b.py", stillNamed: { at: ["left.py:1"] } }]);
});

it("follows no callers of a symbol whose comments alone changed", async () => {
  const files = (word, fee) => ({
    "a.py": `def is_open():\n    """${word} whether."""\n    return True  # ${word}\n\ndef fee():\n    return ${fee}\n\ndef main():\n    is_open(); fee()\n`,
    "b.ts": `/** ${word} whether. */\nexport function isOpen() {\n  // ${word}\n  return true;\n}\nisOpen();\n`,
  });
  const { changedSymbols, callers } = await impactOf(files("Says", 5), files("Tells", 6));
  expect(changedSymbols.map(({ symbol, commentsOnly }) => [symbol, commentsOnly])).toEqual([
    ["fee", undefined],
    ["is_open", true],
    ["isOpen", true],
  ]);
  expect(callers.map(({ calls }) => calls)).toEqual(["fee"]);
});

it("shows a caller of each changed symbol, however many the first has", async () => {
  const callers = Array.from({ length: 20 }, (_, n) => `function c${n}() { busy(); }\n`).join("");
  const files = (value) => ({
    "a.js": `function busy() { return ${value}; }\nfunction rare() { return ${value}; }\n${callers}rare();\n`,
  });
  expect((await impactOf(files(1), files(2))).callers.map(({ calls }) => calls)).toContain("rare");
});

it("finds what still names a removed function, in templates and past any number of files", async () => {
  const users = Array.from({ length: 70 }, (_, n) => [
    `u${n}.ts`,
    'import * as fare from "./fare";\nfare.roundFare();\n',
  ]);
  const before = {
    ...Object.fromEntries(users),
    "fare.ts": "export function roundFare() {}\n",
    "a.html": "{{ roundFare() }}",
  };
  const { changedExports } = await impactOf(before, { "fare.ts": "export {};\n" });
  expect(changedExports[0].stillNamed.count).toBe(71);
});

it("does not call a filtered file modified when it was only touched", async () => {
  const root = makeGitRepository({ ".gitattributes": "*.txt filter=quiet\n" });
  git(root, "config", "filter.quiet.clean", "tr A-Z a-z");
  writeFiles(root, { "touched.txt": "OPEN\n", "edited.txt": "OPEN\n" });
  for (const path of ["touched.txt", "edited.txt"]) utimesSync(join(root, path), 1e9, 1e9);
  utimesSync(join(commitAll(root), "touched.txt"), 2e8, 2e8);
  const { changedFiles, notes } = await openNavigator(writeFiles(root, { "edited.txt": "CLOSED\n" })).impact({
    worktree: true,
  });
  expect(changedFiles.map(({ path }) => path)).toEqual(["edited.txt"]);
  expect(notes.join(" ")).toMatch(/filter.*touched\.txt/);
});

it("names the uses of a removed member whose receiver is not known, and no library of a gone file's name", async () => {
  const root = makeGitRepository({
    "label.ts":
      "export interface Label {\n  color: string;\n}\nexport interface Task {\n  color: string;\n}\nexport const first = (): Label => load();\n",
    "known.ts": 'import { first } from "./label";\nfirst().color;\n',
    "other.ts": 'import { Task } from "./label";\nexport const paint = (task: Task) => task.color;\n',
    "unknown.ts": "export const paint = (it) => it.color;\n",
    "app/__init__.py": "",
    "app/logging.py": "def make(): pass\n",
    "app/main.py": "import logging\nfrom .logging import make\n",
  });
  writeFiles(root, { "label.ts": readFileSync(join(root, "label.ts"), "utf8").replace("color", "shade") });
  git(root, "rm", "-q", "app/logging.py");
  const { changedExports, breaks, notes } = await openNavigator(root).impact({ worktree: true });
  expect(changedExports.find(({ symbol }) => symbol === "Label.color").stillNamed.at).toEqual(["known.ts:2"]);
  expect(notes).toContain("1 other match of color may be coincidence: unknown.ts:1. See symbol.");
  expect(breaks.map(({ path, line }) => `${path}:${line}`)).toEqual(["app/main.py:2"]);
});

it.each([
  [
    "Story.kt",
    "class Story {\n  val resubmit = 1\n}",
    "Use.java",
    "class Use { int f(Story s) { return s.getResubmit(); } }",
  ],
  [
    "notes_controller.rb",
    "class NotesController\n  def resubmit; end\nend\n",
    "routes.rb",
    'get "/a" => "notes#resubmit"',
  ],
  ["Views.swift", "extension View {\n  func resubmitAll() {}\n}", "Use.swift", 'func f() { Text("a").resubmitAll() }'],
  ["story.rb", "class Story < ApplicationRecord\n  def resubmit?; end\nend\n", "use.rb", "Story.new.resubmit?"],
  [
    "pane.h",
    "struct pane { int resubmit; };\n",
    "use.c",
    '#include "pane.h"\nint f(struct pane *p) { return p->resubmit; }',
  ],
  [
    "keys.hpp",
    "class Keys { public: enum Key { resubmit }; };\n",
    "use.cpp",
    '#include "keys.hpp"\nint k = Keys::resubmit;',
  ],
  [
    "Story.java",
    "public class Story implements Post { public void resubmit() {} }",
    "Use.java",
    "interface Post { void resubmit(); }\nclass Use { void f(Story s) { s.resubmit(); } }",
  ],
])("finds what still names a member that was renamed in %s", async (path, text, user, use) => {
  const { changedExports } = await impactOf(
    { [path]: text, [user]: use },
    { [path]: text.replace("resubmit", "again") },
  );
  expect(changedExports).toMatchObject([{ stillNamed: { at: [`${user}:${use.split("\n").length}`] } }]);
});

it("finds what renders a deleted partial", async () => {
  const root = makeGitRepository({
    "app/views/notes/_note.html.erb": "<p></p>\n",
    "app/views/notes/index.html.erb": '<%= render partial: "note" %>\n',
    "app/views/home/index.html.erb": '<%= render "notes/note" %>\n<%= render "note" %>\n<%= render "mail/note" %>\n',
  });
  git(root, "rm", "-q", "app/views/notes/_note.html.erb");
  const { breaks } = await openNavigator(root).impact({ worktree: true });
  expect(breaks.map(({ path, line }) => `${path}:${line}`).sort()).toEqual([
    "app/views/home/index.html.erb:1",
    "app/views/notes/index.html.erb:1",
  ]);
});

it("names no test after a symbol for a word that many tests have as their name", async () => {
  const tests = Array.from({ length: 30 }, (_, at) => [`tests/part${at}/test_base.py`, "def test_it(): pass\n"]);
  const { relatedTests } = await impactOf(
    { ...Object.fromEntries(tests), "urls.py": "def base_url():\n    return 1\n" },
    { "urls.py": "def base_url():\n    return 2\n" },
  );
  expect(relatedTests).toEqual([]);
});

it("finds the component of a template that was moved, and takes no string in a template for a method", async () => {
  const root = makeGitRepository({
    "page.component.ts": '@Component({ templateUrl: "./page.component.html" })\nexport class Page {}\n',
    "page.component.html": "<p></p>\n",
    "home.rb": "class Home\n  def upvoted; end\nend\n",
    "list.html.erb": '<li class="<%= "upvoted" if vote %>">\n',
  });
  git(root, "mv", "page.component.html", "view.html");
  writeFiles(root, { "home.rb": "class Home\nend\n" });
  const { breaks, changedExports } = await openNavigator(root).impact({ worktree: true });
  expect(breaks).toMatchObject([{ path: "page.component.ts", line: 1 }]);
  expect(changedExports).toMatchObject([{ stillNamed: { count: 0 } }]);
});

it.each([
  ["shop/Fare.java", "package shop;\npublic class @ {}", "Use.java", "import shop.Fare;\nclass Use { Fare fare; }"],
  ["Fare.kt", "package a.shop\nclass @", "Use.kt", "import a.shop.Fare\nval fare = Fare()"],
  ["src/Fare.php", "<?php namespace App\\Shop;\nclass @ {}", "use.php", "<?php use App\\Shop\\Fare;\nnew Fare();"],
])("finds what imports a renamed class from its package: %s", async (path, text, user, use) => {
  const library = use.replace(/[\w.\\]*shop/i, "vendor");
  const before = { [path]: text.replace("@", "Fare"), [user]: use, [`other/${user}`]: library };
  const { changedExports } = await impactOf(before, { [path]: text.replace("@", "Price") });
  expect(changedExports[0].stillNamed.at).toEqual([`${user}:1`, `${user}:2`]);
});

it("finds the use of a removed method in another block of its type", async () => {
  const file = (name) => ({
    "lib.rs": `use ui::View;\nstruct Cart;\nimpl View for Cart { fn draw(&self) { self.add_up(); } }\nimpl Cart { fn ${name}(&self) {} }\n`,
  });
  expect((await impactOf(file("add_up"), file("sum"))).breaks).toMatchObject([{ path: "lib.rs", line: 3 }]);
});

it.each([
  ["a.ts", "export interface Props { @: number }", "b.ts", "export function f({\n  fareCount,\n}: Props) {}"],
  [
    "A.cs",
    "public static class E { public static void @(this Task t) {} }",
    "B.cs",
    "class B {\n  void F(Task t) { t.fareCount(); }\n}",
  ],
])("finds a removed member in a pattern, and on a library's type: %s", async (path, text, user, use) => {
  const { changedExports } = await impactOf(
    { [path]: text.replace("@", "fareCount"), [user]: use },
    { [path]: text.replace("@", "other") },
  );
  expect(changedExports[0].stillNamed.at).toEqual([`${user}:2`]);
});

it("finds a removed attribute in the body of its class, though another class has its name", async () => {
  const file = (name) => ({
    "a.py": `class Log:\n    ${name} = []\n    kind = field(MODELS)\nclass Other:\n    MODELS = 1\n`,
  });
  expect((await impactOf(file("MODELS"), file("KINDS"))).changedExports[0].stillNamed.at).toEqual(["a.py:3"]);
});

it("finds a removed constant in its class's methods, though another class has its name", async () => {
  const file = (name) => ({
    "a.rb": `class Image\n  ${name} = 1\n  def path = CACHE_DIR\nend\nclass Avatar\n  CACHE_DIR = 2\nend\n`,
  });
  expect((await impactOf(file("CACHE_DIR"), file("FOLDER"))).changedExports[0].stillNamed.at).toEqual(["a.rb:3"]);
});

it("finds the calls of a method that is still declared, and no longer defined", async () => {
  const before = {
    "a.h": "struct Cart { int size(); };\nstruct Bill { int size() { return 0; } };\n",
    "a.cc": '#include "a.h"\nint Cart::size() { return 1; }\n',
    "b.cc": '#include "a.h"\nint f(Cart c) { return c.size(); }\nint g(Bill b) { return b.size(); }\n',
  };
  const { changedExports } = await impactOf(before, { "a.cc": '#include "a.h"\n' });
  expect(changedExports[0].stillNamed.at).toEqual(["b.cc:2"]);
});

it("only notes a deleted file's stem, and passes over what ignores the file", async () => {
  const root = makeGitRepository({
    "jobs/sync-all.py": "",
    "run.sh": "manage sync-all\n",
    ".dockerignore": "sync-all.py\n",
  });
  git(root, "rm", "-q", "jobs/sync-all.py");
  const { breaks, notes } = await openNavigator(root).impact({ worktree: true });
  expect([breaks, notes]).toEqual([[], [expect.stringContaining("may be coincidence: run.sh:1")]]);
});

it("finds the use of an import that was removed, unless it may be a global", async () => {
  const body = "export function f() {\n  return helper(new URL(one()));\n}\n";
  const { breaks } = await impactOf(
    {
      "b.ts": "export function helper() {}\nexport function one() {}\n",
      "a.ts": `import { URL } from "node:url";\nimport { helper, one } from "./b";\n${body}`,
    },
    { "a.ts": `import { one } from "./b";\n${body}` },
  );
  expect(breaks).toEqual([{ path: "a.ts", line: 3, why: "uses helper, which it no longer imports" }]);
});

it("finds the uses of a module that is no longer loaded", async () => {
  const { breaks } = await impactOf(
    {
      "Cargo.toml": '[package]\nname = "a"',
      "src/lib.rs": "pub mod tax;\nmod cart;\n",
      "src/tax.rs": "pub fn vat() {}\n",
      "src/cart.rs": "use crate::tax::vat;\nuse other::tax::levy;\n",
    },
    { "src/lib.rs": "mod cart;\n" },
  );
  expect(breaks).toEqual([{ path: "src/cart.rs", line: 1, why: "names tax, which was removed" }]);
});

it("names the importers of a file of data that changed", async () => {
  const { notes } = await impactOf(
    { "conf.json": '{ "port": 1 }', "other.json": "1", "a.js": 'import conf from "./conf.json";\n' },
    { "conf.json": '{ "listen": 1 }', "other.json": "2" },
  );
  expect(notes).toEqual(["conf.json changed, and is imported at a.js:1. Check what is read from it."]);
});

it("says when more test helpers are gone than it looks for", async () => {
  const names = Array.from({ length: 61 }, (_, at) => `make_cart${at}`);
  const { notes } = await impactOf(
    {
      "tests/helpers.py": names.map((name) => `def ${name}(): pass\n`).join(""),
      "tests/test_a.py": `from helpers import *\n${names.map((name) => `${name}()\n`).join("")}`,
    },
    { "tests/helpers.py": "" },
  );
  expect(notes).toContain("Looked for mentions of the first 60 symbols only.");
});

it("takes a name that is spread for no member", async () => {
  const use = "export const all = [...rows];\n";
  const { breaks } = await impactOf({ "a.ts": `const rows = [];\n${use}` }, { "a.ts": use });
  expect(breaks).toEqual([{ path: "a.ts", line: 1, why: "names rows, which was removed" }]);
});

it("names the uses of a removed function that only another platform still defines", async () => {
  const watch = "package m\nfunc Watch() {}\n";
  const { changedExports } = await impactOf(
    { ...GO, "a_linux.go": watch, "a_darwin.go": watch, "use.go": "package m\nfunc f() { Watch() }\n" },
    { "a_darwin.go": "package m\n" },
  );
  expect(changedExports[0].stillNamed.at).toEqual(["use.go:2"]);
  const root = makeGitRepository({
    ...GO,
    "a.go": watch,
    "a_old.go": watch,
    "use.go": "package m\nfunc f() { Watch() }\n",
  });
  git(root, "rm", "a_old.go");
  const dropped = await openNavigator(root).impact({ worktree: true });
  expect(dropped.changedExports[0].stillNamed.at).toEqual([]);
});

it.each([
  [
    "themes/index.js",
    { "themes/use.js": 'import themes from "./index";', "other/index.js": "", "other/a.js": 'import "./index";' },
  ],
  ["shop/forms/email.py", { "use.py": "from shop.forms import auth, email", "b.py": "from other import email" }],
  ["shop/email.py", { "shop/use.py": "from . import email", "b/a.py": "from . import email" }],
  [
    "src/model/groups.rs",
    { "src/model/mod.rs": "pub mod groups;", "src/view/mod.rs": "mod groups;", "src/view/groups.rs": "" },
  ],
])("finds the line that loads %s as its folder's entry or member", async (gone, others) => {
  const root = makeGitRepository({ [gone]: "\n\n", ...others });
  git(root, "rm", gone);
  const { breaks } = await openNavigator(root).impact({ worktree: true });
  expect(breaks).toEqual([{ path: Object.keys(others)[0], line: 1, why: `imports ${gone}, which is gone` }]);
});

it("finds the uses of an internal class whose file is deleted with its namespace", async () => {
  const root = makeGitRepository({
    "Tools.cs": "namespace Shop { internal static class Rates { public static int Get() => 1; } }",
    "Use.cs": "namespace Shop { class Use { int F() => Rates.Get(); } }",
  });
  git(root, "rm", "Tools.cs");
  const { breaks } = await openNavigator(root).impact({ worktree: true });
  expect(breaks).toEqual([{ path: "Use.cs", line: 1, why: "names Shop.Rates, which was removed" }]);
});

it.each([
  ["setup.py", { "tools/setup.py": "from setuptools import setup" }],
  ["shop/version.py", { "shop/__init__.py": "version = 1", "use.py": "from shop import version" }],
])("takes no import of a definition for one of the deleted %s", async (gone, others) => {
  const root = makeGitRepository({ [gone]: "\n\n", ...others });
  git(root, "rm", gone);
  expect((await openNavigator(root).impact({ worktree: true })).breaks).toEqual([]);
});

it("names the lazy import of a module that has lost an export", async () => {
  const page = "export function loader() {}\nexport default function Page() {}\n";
  const routes = 'export const route = { lazy: () => import("./page") };';
  const impact = await impactOf({ "page.ts": page, "routes.ts": routes }, { "page.ts": "export const title = 1;\n" });
  const text = JSON.stringify(impact);
  expect(text).toMatch(/"symbol":"Page".*"at":\["routes.ts:1"\]/);
  expect(text).toContain("of loader may be coincidence: routes.ts:1");
});
