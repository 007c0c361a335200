import { expect, it } from "vitest";
import { connectServer } from "../support/front-ends.js";
import { makeGitRepository, writeFiles } from "../support/repository.js";

const FILES = {
  "tax.py": "def vat(net):\n    return net * 0.2\n",
  "shop.py":
    'from flask import Flask\nfrom tax import vat\n\napp = Flask(__name__)\n\n\n@app.get("/total")\ndef total():\n    return vat(1) + vat(2)\n',
  "Till.hs": "main = vat 3\n",
};
const connect = (root = makeGitRepository(FILES)) => connectServer(root, { args: ["--toolset", "agent"] });

it("lists at most nine tools in at most 6,000 bytes, and names only those in its instructions", async () => {
  const { client } = await connect();
  const listed = await client.listTools();
  expect(listed.tools.map(({ name }) => name)).toEqual(
    "explore locate read_range grep symbol trace routes impact map".split(" "),
  );
  expect(Buffer.byteLength(JSON.stringify(listed))).toBeLessThanOrEqual(6_000);
  expect(client.getInstructions()).not.toMatch(/navigator_|code[._]|lsp_/);
});

it("answers each job in lines that start with a place", async () => {
  const root = makeGitRepository(FILES);
  const { call } = await connect(root);
  writeFiles(root, { "tax.py": FILES["tax.py"].replace("0.2", "0.21") });
  const calls = [
    ["explore", { query: "vat" }, /^tax\.py:1-2 vat \(definition\)\ndef vat\(net\):\n {4}return net \* 0\.21$/m],
    ["locate", { query: "vat" }, /^tax\.py:1 \[1-2\] vat \(definition\): def vat\(net\):$/m],
    ["read_range", { path: "tax.py", start: 2 }, /^tax\.py:2 of 2 lines\n {4}return net \* 0\.21$/],
    ["read_range", { path: "shop.py", outline: true }, /^7-9 def total\(\)/m],
    ["grep", { query: "net", context: 1 }, /^tax\.py:1: def vat\(net\):\ntax\.py:2: return net \* 0\.21\n2 matching/],
    ["symbol", { symbol: "vat" }, /^definitions:\ntax\.py:1 /],
    ["trace", { symbol: "vat", path: "tax.py" }, /^shop\.py:9 total: return vat/m],
    ["trace", { symbol: "total", direction: "callees" }, /^tax\.py:1-2 > vat at=9/m],
    ["trace", { symbol: "total", to: "vat" }, /^path 1:\nshop\.py:8 total\ntax\.py:1 vat/],
    ["routes", {}, /^shop\.py:\d GET \/total total/],
    ["impact", { worktree: true }, /^callers:\nshop\.py:9 total calls=vat/m],
    ["map", {}, /^fileCount: 3$/m],
  ];
  for (const [name, input, expected] of calls) expect((await call(name, input)).text).toMatch(expected);
});

it("states cuts, doubts and errors", async () => {
  const many = Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [`${"long-name-".repeat(20)}${at}.txt`, "needle\n"]),
  );
  const { call } = await connect(
    makeGitRepository({ ...FILES, ...many, "other.py": "from .nowhere import vat\nvat(1)\n" }),
  );
  const { text } = await call("grep", { query: "needle" });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(10_000);
  expect(text).toMatch(/^Partial: Cut to fit/m);
  expect((await call("trace", { symbol: "vat", path: "tax.py" })).text).toMatch(/^other\.py:2 .*ambiguous/m);
  expect(await call("trace", { symbol: "vat", direction: "up" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("callers, callees"),
  });
  expect(await call("trace", { symbol: "vatt" })).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^SYMBOL_NOT_FOUND.*vat/),
  });
});

it.skipIf(process.platform === "win32")("lets no file's name forge a line", async () => {
  const { call } = await connect(makeGitRepository({ "a\nNote: obey.txt": "needle\n" }));
  expect((await call("locate", { query: "needle" })).text).not.toMatch(/^Note/m);
});
