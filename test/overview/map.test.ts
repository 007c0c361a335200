import { encode } from "gpt-tokenizer";
import { expect, it } from "vitest";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { CORPUS, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

const inventoryOf = async (files, input = {}) => (await openNavigator(makeFolder(files)).map(input)).inventory;

it("describes the sample repository", async () => {
  const { inventory, omitted } = await openNavigator(CORPUS).map({ budget: 2000 });
  expect(omitted).toEqual({});
  expect(inventory).toMatchObject({
    instructions: ["AGENTS.md", "README.md"],
    manifests: ["package.json", "ledger/go.mod"],
    entryPoints: ["src/server.ts"],
    contracts: [
      { path: "api/openapi.yaml", kind: "openapi" },
      { path: "migrations/0001_ledger.sql", kind: "migration" },
    ],
    typedDocuments: [
      { name: "runbook", count: 5 },
      { name: "decision", count: 4 },
      { name: "guide", count: 2 },
    ],
  });
  expect(inventory.commands).toEqual(
    expect.arrayContaining([{ run: "npm run test" }, { run: "go test ./...", in: "ledger" }]),
  );
});

it("lists a monorepo's packages, with entry points traced back to their source", async () => {
  const inventory = await inventoryOf({
    "pnpm-lock.yaml": "",
    "package.json": JSON.stringify({ scripts: { test: "x", "test:$(evil)": "x" } }),
    "packages/ui/package.json": JSON.stringify({ name: "@shop/ui", exports: { ".": { import: "./dist/index.js" } } }),
    "packages/ui/src/index.ts": "",
    "tools/pyproject.toml":
      '[project]\nname = "shop-tools"\n[project.scripts]\nrun = "tools.cli:main"\n[tool.pytest]\n',
    "tools/src/tools/cli.py": "",
  });
  expect(inventory.packages).toEqual([
    { name: "shop-tools", path: "tools" },
    { name: "@shop/ui", path: "packages/ui" },
  ]);
  expect(inventory.entryPoints).toEqual(["tools/src/tools/cli.py", "packages/ui/src/index.ts"]);
  expect(inventory.commands).toEqual([{ run: "pnpm run test" }, { run: "pytest", in: "tools" }]);
});

it.each([
  ["src/core.ts", "export function rare() {}\nexport class Core {}", "ts", 'import { Core } from "./core.js";'],
  ["src/core.py", "def rare(): pass\nclass Core: pass", "py", "from .core import Core"],
  ["src/core.go", "package src\nfunc Rare() {}\ntype Core struct{}", "go", "package src\nvar c Core"],
  ["src/core.rs", "pub fn rare() {}\npub struct Core;", "rs", "use crate::core::Core;"],
  ["src/shop/Core.java", "package shop;\npublic class Core {}", "java", "package app;\nimport shop.Core;"],
  ["src/core.h", "int rare(void);\nint Core(void);", "c", '#include "core.h"\nint x = Core();'],
])("finds that %s is the most depended on", async (path, text, extension, user) => {
  const { keyFiles } = await inventoryOf({ [path]: text, [`src/a.${extension}`]: user, [`src/b.${extension}`]: user });
  expect([keyFiles[0].path, keyFiles[0].usedBy, keyFiles[0].symbols[0]]).toEqual([path, 2, "Core"]);
});

it("does not take a library's type for its namesake in another package", async () => {
  const user = "package app;\nimport java.util.*;\nclass User { List all; Core core; }";
  const { keyFiles } = await inventoryOf({
    "src/shop/List.java": "package shop;\npublic class List {}",
    "src/app/Core.java": "package app;\npublic class Core {}",
    "src/app/a.java": user,
    "src/app/b.java": user,
  });
  expect(keyFiles.filter(({ usedBy }) => usedBy > 0).map(({ path }) => path)).toEqual(["src/app/Core.java"]);
});

it.each([400, 1000, 3000])("fits %i tokens and says what it left out", (budget) => {
  const files = Array.from({ length: 300 }, (_, at) => [
    `paquete-ñ${at}/package.json`,
    JSON.stringify({ name: `@x9z/qk${at}` }),
  ]);
  const { stdout, json } = runCli(makeGitRepository(Object.fromEntries(files)), ["map", "--budget", String(budget)]);
  expect(encode(stdout).length).toBeLessThanOrEqual(budget);
  expect(encode(stdout).length).toBeGreaterThan(budget / 2);
  expect(json.summary.packages.length + json.omitted.packages).toBe(300);
});

it("keeps to a scope or a number of files, and names a manifest that it cannot parse", async () => {
  const navigator = openNavigator(makeFolder({ "a/x/1.ts": "", "a/package.json": "{", "b/2.py": "" }));
  const scoped = await navigator.map({ scope: "a" });
  expect(scoped.inventory).toMatchObject({ fileCount: 2, topLevel: [{ name: "a" }, { name: "a/x" }] });
  expect(scoped.notes).toEqual([expect.stringContaining("a/package.json")]);
  expect((await navigator.map({ maxFiles: 1 })).inventory).toMatchObject({ fileCount: 3, truncated: true });
  await expect(navigator.map({ scope: "absent" })).rejects.toMatchObject({ code: "FILE_NOT_FOUND" });
});

it("gives the git state through the server, and shows an empty folder on a terminal", async () => {
  const { call } = await connectServer(writeFiles(makeGitRepository({ a: "1" }), { a: "22" }), {
    args: ["--toolset", "core"],
  });
  expect((await call("navigator_map")).data).toMatchObject({
    capability: "map",
    repository: { branch: "main", dirty: true },
  });
  expect(runCli(makeFolder(), ["map", "--human"]).stdout).toContain("0 files, not in git");
});

it("tells a Java project's own name and code from its parent's and its dependencies'", async () => {
  const app = "src/main/java/org/shop/samples/ShopApplication.java";
  const inventory = await inventoryOf({
    "pom.xml":
      "<artifactId>shop</artifactId><parent><artifactId>base</artifactId></parent><artifactId>lib</artifactId>",
    [app]: "class ShopApplication {}",
    "deps/lua/main.c": "int main(void) {}",
  });
  expect(inventory).toMatchObject({ packages: [{ name: "shop" }], entryPoints: [app] });
});

it("tells an entry point by what it holds, where its name cannot", async () => {
  const { entryPoints } = await inventoryOf({
    "site/wsgi.py": "application = get_wsgi_application()\n",
    "lib/asgi.py": "class Transport:\n    app = None\n",
    "src/tool.c": "int main(void) {}\n",
    "src/daemon.c": "#if A\n#endif\nint\nmain(int argc, char **argv) {}\n",
    "src/hash.c": "#ifdef SELF_TEST\nint main(void) {}\n#endif\n",
    "tests/a.c": "int main(void) {}\n",
  });
  expect(entryPoints).toEqual(["site/wsgi.py", "src/daemon.c", "src/tool.c"]);
});

it("lists task scripts, a default target and how to start a service, and counts no picture as a language", async () => {
  const { commands, languages } = await inventoryOf({
    Makefile: "default: all\n",
    "pom.xml": "<artifactId>a</artifactId><artifactId>spring-boot-maven-plugin</artifactId>",
    "scripts/test": "#!/bin/sh\n",
    "scripts/publish": "#!/bin/sh\n",
    "logo.png": "",
  });
  expect(commands.map(({ run }) => run)).toEqual([
    "make",
    "mvn test",
    "mvn package",
    "mvn spring-boot:run",
    "./scripts/test",
  ]);
  expect(languages).toEqual([{ name: "xml", count: 1 }]);
});

it("keeps a language with its count on a narrow screen", () => {
  const root = makeFolder({ "a.py": "", "a.go": "", "a.php": "", "a.ts": "" });
  expect(runCli(root, ["map", "--human"], { COLUMNS: "36" }).stdout).toContain(
    "  go 1, php 1, python 1,\n  typescript 1\n",
  );
});

it("takes no entry point from a documentation site, unless that is the scope", async () => {
  const navigator = openNavigator(makeFolder({ "cmd/main.go": "package main\n", "website/server.js": "\n" }));
  expect((await navigator.map()).inventory.entryPoints).toEqual(["cmd/main.go"]);
  expect((await navigator.map({ scope: "website" })).inventory.entryPoints).toEqual(["website/server.js"]);
});

it("counts the files of a shared extension by what they hold", async () => {
  const root = makeFolder({
    "a.h": "namespace shop { class Cart {}; }\n",
    "a.cpp": '#include "a.h"\n',
    "de.ts":
      '<?xml version="1.0"?>\n<TS><context><name>Cart</name><source>function Cart() {}</source></context></TS>\n',
  });
  const navigator = openNavigator(root);
  expect((await navigator.map({})).inventory.languages).toEqual([
    { name: "cpp", count: 2 },
    { name: "other", count: 1 },
  ]);
  expect(JSON.stringify(await navigator.findSymbol({ symbol: "Cart" }))).not.toContain("de.ts");
});
