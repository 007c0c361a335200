import { expect, it } from "vitest";
import { openNavigator, runCli } from "../support/front-ends.js";
import { CORPUS, makeFolder } from "../support/repository.js";

const query = (root, text, limit) => openNavigator(root).query({ query: text, limit });

it("puts a definition first, and gives each line a category and a reason", async () => {
  const { hits } = await query(CORPUS, "where is createRefund?");
  expect(hits[0]).toMatchObject({
    path: "src/refunds/refund-service.ts",
    column: 3,
    category: "definition",
    why: "defines createRefund",
  });
  expect(new Set(hits.map((hit) => hit.category))).toEqual(new Set(["definition", "source", "contract", "test"]));
});

it("prefers the whole phrase, and adds matching handles", async () => {
  const { hits, pointers, hasMore } = await query(CORPUS, "standby acquirer", 2);
  expect([hits[0].why, pointers[0].id, hits.length, hasMore]).toEqual(["holds the whole phrase", "RB-102", 2, true]);
});

it("takes punctuation as text", async () => {
  const root = makeFolder({ "a.txt": "x\ncost(a+b)*2 => y\naab" });
  expect((await query(root, "a+b")).hits).toMatchObject([{ line: 2, column: 6 }]);
  expect((await query(root, "=>")).hits).toMatchObject([{ line: 2 }]);
});

it("finds nothing in a secret, and says what to try", async () => {
  const token = ["ghp", "Zq7".repeat(12)].join("_");
  const { hits, notes } = await query(
    makeFolder({ ".env": token, "a.ts": `const a = "${token}";` }),
    token.slice(0, 10),
  );
  expect([hits, notes]).toEqual([[], [expect.stringContaining("locate")]]);
});

it("calls the lines evidence in a pipe, and answers to find", () => {
  expect(runCli(CORPUS, ["find", "ProcessingFee"]).json.evidence[0].path).toBe("ledger/fees.go");
  expect(runCli(CORPUS, ["query", "ProcessingFee", "--human"]).stdout).toContain("fees.go:9  defines ProcessingFee");
});
