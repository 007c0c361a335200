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
