import { expect, it } from "vitest";
import { routeQuestion } from "../../src/features/router/route.js";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { CORPUS, makeGitRepository } from "../support/repository.js";

it.each([
  ["  ", { mode: "map" }],
  ["¿Qué es este proyecto?", { mode: "map" }],
  ["symbol: Cart.total", { mode: "symbol", symbol: "Cart.total" }],
  ["símbolo:precio", { mode: "symbol", symbol: "precio" }],
  ["symbol parseConfig", { mode: "symbol", symbol: "parseConfig" }],
  ["who calls deletePet()?", { mode: "symbol", symbol: "deletePet" }],
  ["who uses Redis", { mode: "locate" }],
  ["symbol table", { mode: "locate" }],
  ["Symbol table", { mode: "locate" }],
  ["impact", { mode: "impact" }],
  ["¿Qué cambió desde v1.2?", { mode: "impact", base: "v1.2" }],
  ["impact of my changes", { mode: "impact", worktree: true }],
  ["impact main..topic", { mode: "impact", base: "main..topic" }],
  ["impact of retries on latency", { mode: "locate" }],
  ["handles DEC-0054", { mode: "handles", query: "DEC-0054" }],
  ["punteros", { mode: "handles", query: undefined }],
  ["what handles refunds?", { mode: "locate", query: "what handles refunds?" }],
  ["query: a+b", { mode: "query", query: "a+b" }],
])("routes %j", (question, route) => {
  expect(routeQuestion(question)).toMatchObject(route);
});

it("answers a bare question with the chosen command's own result, and the reason", () => {
  const question = "how long are ledger entries retained";
  const { route, ...result } = runCli(CORPUS, [question]).json;
  expect(result).toEqual(runCli(CORPUS, ["locate", question]).json);
  expect(route).toEqual({ mode: "locate", reason: expect.stringContaining("ranked search") });
  expect(runCli(CORPUS, []).json.schema).toBe("ai.mentu.navigator.map.v1");
  expect(runCli(CORPUS, ["symbol:", "allocate", "--human"]).stdout).toMatch(
    /^symbol: it names a symbol[^]*src\/money\/money.ts/,
  );
});

it("lets parameters choose the mode, and refuses those that it would have to ignore", async () => {
  const navigator = openNavigator(makeGitRepository({ "a.ts": "export function one() {}\n" }));
  const capabilityOf = async (input) => (await navigator.navigate(input)).capability;
  expect(await capabilityOf({ symbol: "one" })).toBe("symbol");
  expect(await capabilityOf({ head: "main" })).toBe("impact");
  expect(await capabilityOf({ mode: "query", question: "impact" })).toBe("query");
  expect(await capabilityOf({ mode: "symbol", question: "symbol: one" })).toBe("symbol");
  await expect(navigator.navigate({ mode: "query" })).rejects.toMatchObject({ code: "INVALID_INPUT" });
  await expect(navigator.navigate({ mode: "map", base: "main" })).rejects.toMatchObject({ code: "INVALID_INPUT" });
});

it("gives the compact or the full form through the server", async () => {
  const { call } = await connectServer(CORPUS);
  expect((await call("navigator", { mode: "map" })).data).toHaveProperty("summary");
  expect((await call("navigator", { mode: "map", detail: "full" })).data).toHaveProperty("inventory");
});
