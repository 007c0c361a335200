import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { openNavigator, runCli } from "../support/front-ends.js";
import { makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

const JS = "export function padLeft(text) { return text; }\n";
const PY = "def padLeft(text):\n    return text\n";
const GO = "package pad\n\nfunc padLeft() {}\n";
const RUST = "pub fn padLeft() {}\n";
const SITE = ".venv/lib/python3.12/site-packages";
const STORE = "node_modules/.pnpm";

function project() {
  const root = makeGitRepository({
    ".gitignore": "node_modules\n.venv\ndist\n",
    "app.js": JS,
    "package.json": "{}",
    "go.mod": "module app\n\nrequire (\n\texample.org/Some/pad/v2 v2.0.1 // indirect\n\texample.org/kept v1.0.0\n)\n",
  });
  writeFiles(root, {
    "node_modules/@text/pad/package.json": '{ "version": "1.0.0", "main": "dist/pad.js" }',
    "node_modules/@text/pad/dist/pad.js": JS,
    "node_modules/@text/pad/node_modules/inner/index.js": JS,
    [`${STORE}/linked@2.0.0/node_modules/linked/package.json`]: '{ "version": "2.0.0" }',
    [`${STORE}/linked@2.0.0/node_modules/linked/index.js`]: JS,
    [`${STORE}/linked@1.0.0/node_modules/linked/index.js`]: JS,
    ".venv/pyvenv.cfg": "",
    [`${SITE}/Py_Pad-1.0.dist-info/RECORD`]: "padding/__init__.py,,\nPy_Pad-1.0.dist-info/RECORD,,\n",
    [`${SITE}/padding/__init__.py`]: PY,
    [`${SITE}/lone.py`]: PY,
    [`${SITE}/Two-1.0.dist-info/RECORD`]: "_native/__init__.py,,\nouter/__init__.py,,\n",
    [`${SITE}/_native/__init__.py`]: "",
    [`${SITE}/outer/__init__.py`]: PY,
    [`${SITE}/space/inner/__init__.py`]: PY,
    "vendor/example.org/kept/kept.go": GO,
    "vendor/crate_a-1.2.0/src/lib.rs": RUST,
  });
  symlinkSync(join(root, STORE, "linked@2.0.0/node_modules/linked"), join(root, "node_modules/linked"), "junction");
  return root;
}

async function expectFoundAt(navigator, dependency, path) {
  const pathsOf = (items) => [...new Set(items.map((item) => item.path))];
  expect(pathsOf((await navigator.locate({ query: "padLeft", dependency })).hits)[0]).toBe(path);
  expect(pathsOf((await navigator.findSymbol({ symbol: "padLeft", dependency })).data.items)).toEqual([path]);
  expect(pathsOf((await navigator.searchText({ query: "padLeft", dependency, path })).data.items)).toEqual([path]);
  expect(await navigator.outline({ dependency })).toMatchObject({ path, items: [{ name: "padLeft" }] });
  expect((await navigator.readRange({ path, symbol: "padLeft" })).text).toContain("padLeft");
}

it.each([
  ["@text/pad", "node_modules/@text/pad/dist/pad.js"],
  ["linked", "node_modules/linked/index.js"],
  ["linked@1.0.0", `${STORE}/linked@1.0.0/node_modules/linked/index.js`],
  ["py-pad", `${SITE}/padding/__init__.py`],
  ["padding", `${SITE}/padding/__init__.py`],
  ["lone", `${SITE}/lone.py`],
  ["two", `${SITE}/outer/__init__.py`],
  ["space.inner", `${SITE}/space/inner/__init__.py`],
  ["linked/extra", "node_modules/linked/index.js"],
  ["crate-a", "vendor/crate_a-1.2.0/src/lib.rs"],
  ["kept", "vendor/example.org/kept/kept.go"],
])("looks in %s", (dependency, path) => expectFoundAt(openNavigator(project()), dependency, path));

it("names other versions, and the closest names for an unknown one", async () => {
  const navigator = openNavigator(project());
  expect((await navigator.findSymbol({ symbol: "padLeft", dependency: "linked" })).summary).toContain("linked@1.0.0");
  await expect(navigator.locate({ query: "pad", dependency: "linkd" })).rejects.toThrow("Closest: linked");
  await expect(navigator.locate({ query: "pad", dependency: "../.." })).rejects.toThrow("No installed dependency");
});

it("reads a cache outside the root only once it is allowed", async () => {
  const inCache = "example.org/!some/pad/v2@v2.0.1/pad.go";
  const [root, cache] = [project(), makeFolder({ [inCache]: GO })];
  vi.stubEnv("GOMODCACHE", cache);
  await expect(openNavigator(root).locate({ query: "padLeft", dependency: "pad" })).rejects.toThrow(
    `Add ${cache} to otherRoots`,
  );
  await expect(openNavigator(root).readRange({ path: join(cache, inCache) })).rejects.toThrow("outside");
  await expectFoundAt(openNavigator(root, { otherRoots: [cache] }), "pad", join(cache, inCache).replaceAll("\\", "/"));
  expect(runCli(root, ["grep", "padLeft", "--dependency", "pad", "--allow-root", cache]).json.data.matchCount).toBe(1);
  vi.unstubAllEnvs();
});

it("reads Cargo's cache at the version of an ignored lockfile", async () => {
  const crate = (version) => `registry/src/index.crates.io-0f/pad-${version}/src/lib.rs`;
  const home = makeFolder({ [crate("1.0.0")]: RUST, [crate("2.0.0")]: RUST });
  const root = writeFiles(makeGitRepository({ ".gitignore": "Cargo.lock\n", "Cargo.toml": "[package]\n" }), {
    "Cargo.lock": '[[package]]\nname = "pad"\nversion = "2.0.0"\nsource = "registry+https://example.org/index"\n',
  });
  vi.stubEnv("CARGO_HOME", home);
  const cache = join(home, "registry", "src");
  await expect(openNavigator(root).outline({ dependency: "pad" })).rejects.toThrow(`Add ${cache} to otherRoots`);
  const path = join(home, crate("2.0.0")).replaceAll("\\", "/");
  await expectFoundAt(openNavigator(root, { otherRoots: [cache] }), "pad", path);
  vi.unstubAllEnvs();
});

it("outlines what an entry file re-exports, and names the package that has its types", async () => {
  const root = writeFiles(project(), {
    "node_modules/all/index.js": 'export { padLeft,\n  padRight } from "./pad.js";\n',
    "node_modules/@types/all/index.d.ts": "",
  });
  expect(await openNavigator(root).outline({ dependency: "all" })).toMatchObject({
    items: [{ kind: "re-export", signature: 'export { padLeft, padRight } from "./pad.js";', range: { end: 2 } }],
    notes: ["Its types are in the dependency @types/all."],
  });
});

it("reads the build of a package that ships its .gitignore", async () => {
  const root = makeFolder({
    "package.json": "{}",
    "node_modules/oar/package.json": '{"name": "oar", "version": "1.0.0"}',
    "node_modules/oar/.gitignore": "dist\n",
    "node_modules/oar/dist/index.js": "export function row() {}\n",
  });
  const { data } = await openNavigator(root).findSymbol({ symbol: "row", dependency: "oar" });
  expect(data.items.map(({ path }) => path)).toEqual(["node_modules/oar/dist/index.js"]);
});
