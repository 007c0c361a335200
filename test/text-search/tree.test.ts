import { expect, it } from "vitest";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const FILES = { "a/b/c/deep.ts": "1234", "a/one.py": "12", "a.md": "", ".github/ci.yml": "", ".env": "", "z/z.md": "" };
const tree = (input) => openNavigator(makeFolder(FILES)).inspectTree(input);
const paths = async (input) => (await tree(input)).data.items.map((item) => item.path);

it("lists each folder's entries after it, to the depth asked for", async () => {
  expect(await paths({ max_depth: 2 })).toEqual(["a", "a/b", "a/one.py", "a.md", "z", "z/z.md"]);
  expect(await paths({ path: "a/b" })).toEqual(["a/b/c", "a/b/c/deep.ts"]);
  expect(await paths({ path: "a/one.py" })).toEqual(["a/one.py"]);
});

it("shows dot files on request, and secrets never", async () => {
  expect(await paths({ max_depth: 1, include_hidden: true })).toEqual([".github", "a", "a.md", "z"]);
  expect(await paths({ path: ".github" })).toEqual([".github/ci.yml"]);
});

it("keeps only the folders that hold a file which passes the filters", async () => {
  expect(await paths({ extensions: ["PY"] })).toEqual(["a", "a/one.py"]);
  expect(await paths({ file_pattern: "z*" })).toEqual(["z", "z/z.md"]);
});

it("adds up a folder's files", async () => {
  const [folder] = (await tree({ include_stats: true })).data.items;
  expect(folder).toMatchObject({
    type: "directory",
    depth: 1,
    fileCount: 2,
    stats: { sizeBytes: 6, isSymlink: false },
  });
});

it("cuts the deepest entries first, and says so", async () => {
  expect(await tree({ limit: 3 })).toMatchObject({
    status: "partial",
    data: { items: ["a", "a.md", "z"].map((path) => ({ path })) },
  });
});

it("refuses a bad path or glob", async () => {
  await expect(tree({ path: ".." })).rejects.toMatchObject({ code: "PATH_OUTSIDE_WORKSPACE" });
  await expect(tree({ path: "absent" })).rejects.toMatchObject({ code: "FILE_NOT_FOUND" });
  await expect(tree({ file_pattern: "[a" })).rejects.toMatchObject({ code: "INVALID_INPUT" });
});

it("indents the terminal view", () => {
  expect(runCli(makeFolder(FILES), ["tree", "a", "--human"]).stdout).toContain(
    "  b/  1 file\n    c/  1 file\n      deep.ts\n",
  );
});

it("spends no level on a folder that stands alone, unless a depth is given", async () => {
  const navigator = openNavigator(
    makeFolder({ "org/example/shop/web/Cart.java": "", "org/example/shop/App.java": "" }),
  );
  const last = async (input) => (await navigator.inspectTree(input)).data.items.at(-1).path;
  expect(await last({})).toBe("org/example/shop/web/Cart.java");
  expect(await last({ max_depth: 3 })).toBe("org/example/shop");
});

it("matches a glob whether accents are composed or not", async () => {
  const stored = "señal.md".normalize("NFD");
  const { data } = await openNavigator(makeFolder({ [stored]: "" })).inspectTree({ file_pattern: "señ*" });
  expect(data.items.map(({ path }) => path)).toEqual([stored]);
});

it("counts what is left of a tree or a search that was cut to fit the reply", async () => {
  const names = Array.from({ length: 200 }, (_, at) => `${"long-name-".repeat(12)}${at}.txt`);
  const { call } = await connectServer(makeFolder(Object.fromEntries(names.map((name) => [name, "needle\n"]))));
  for (const reply of [await call("code.inspect_tree"), await call("code.search_text", { query: "needle" })]) {
    expect(reply.text).toContain("Cut to fit");
    expect(reply.data.meta.counts).toEqual({ returnedCount: reply.data.data.items.length, totalMatched: 200 });
  }
});
