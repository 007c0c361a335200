import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { connectServer } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const route = (path) => `const app = require("express")();\napp.get("${path}", list);\nfunction list() {}\n`;

async function connect(extra = []) {
  const web = makeFolder({
    "src/page.js": "function showInvoice() {\n  return shared();\n}\n",
    "src/app.js": route("/pages"),
  });
  const api = makeFolder({
    "src/bill.js": "function settleInvoice() {\n  return shared();\n}\nfunction close() {\n  settleInvoice();\n}\n",
    "src/app.js": route("/bills"),
  });
  const { call } = await connectServer(web, { args: ["--workspace-root", web, "--workspace-root", api, ...extra] });
  return { call, web, api, bill: join(api, "src/bill.js") };
}

it("ranks the hits of every root together, with paths that read_range takes", async () => {
  const { call, bill } = await connect();
  const { hits } = (await call("locate", { query: "settle invoice" })).data;
  expect(hits[0].path).toBe(bill);
  expect(hits.map(({ path }) => path)).toContain("src/page.js");
  for (const { path, range } of hits)
    expect((await call("read_range", { path, ...range })).data).toMatchObject({
      path,
      text: expect.stringContaining("Invoice"),
    });
  expect((await call("explore", { query: "settle invoice" })).data.excerpts[0].path).toBe(bill);
  expect((await call("outline", { path: "src/bill.js" })).data.path).toBe(bill);
});

it("joins the lists and counts of every root", async () => {
  const { call, bill, api } = await connect();
  const { data } = (await call("code.search_text", { query: "shared" })).data;
  expect([data.totalMatchCount, ...data.items.map(({ path }) => path)]).toEqual([2, "src/page.js", bill]);
  expect((await call("code.find_symbol", { symbol: "settleInvoice" })).data.data.items).toMatchObject([{ path: bill }]);
  expect((await call("navigator_symbol_context", { symbol: "settleInvoice" })).data.evidence.definitions).toMatchObject(
    [{ path: bill }],
  );
  expect((await call("code.list_endpoints")).data.data.items).toMatchObject([
    { path: "/pages", file: "src/app.js" },
    { path: "/bills", file: join(api, "src/app.js") },
  ]);
});

it("traces in the root that has the function, and names the roots that an answer leaves out", async () => {
  const { call, bill, web, api } = await connect();
  expect((await call("code.trace_callers", { symbol: "settleInvoice" })).data).toMatchObject({
    data: { items: [{ path: bill, caller: "close" }] },
    unsearchedRoots: [web],
  });
  expect((await call("navigator_map")).data.unsearchedRoots).toEqual([api]);
});

it("keeps to the root that repo or a scope names, and refuses a path outside them all", async () => {
  const { call, api, bill } = await connect();
  const pathsOf = async (input) => [
    ...new Set((await call("locate", { query: "invoice", ...input })).data.hits.map(({ path }) => path)),
  ];
  expect(await pathsOf({ repo: api })).toEqual(["src/bill.js"]);
  expect(await pathsOf({ scope: [join(api, "src")] })).toEqual([bill]);
  const outside = join(makeFolder({ "a.txt": "x" }), "a.txt");
  expect(await call("read_range", { path: outside })).toMatchObject({
    isError: true,
    text: expect.stringContaining("PATH_OUTSIDE_WORKSPACE"),
  });
});

it("indexes a project before the first call, and never a home folder", async () => {
  const text = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`${at}.txt`, `word${at} `.repeat(4_000)]));
  const [project, home, caches] = [makeFolder(text), makeFolder(text), makeFolder()];
  const start = (root, name) =>
    connectServer(root, {
      args: ["--workspace-root", root],
      env: { HOME: home, USERPROFILE: home, MENTU_NAV_CACHE_DIR: join(caches, name) },
    });
  await start(home, "home");
  await start(project, "project");
  await vi.waitFor(() => expect(readdirSync(join(caches, "project"), { recursive: true }).length).toBeGreaterThan(1), {
    timeout: 60_000,
  });
  await sleep(100);
  expect(existsSync(join(caches, "home"))).toBe(false);
});
