import fc from "fast-check";
import { expect, it } from "vitest";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { check } from "../support/property.js";
import { makeFolder } from "../support/repository.js";

const steps = (from, count) =>
  Array.from({ length: count }, (_, at) => `  state = advance(state, ${from + at}, "one more step");`);
const FILES = {
  "src/refund.ts": [
    "/** Pays an order back. */",
    "export function refundOrder(order) {",
    "  return roundRefund(order.total);",
    "}",
    "",
    "export function roundRefund(amount) {",
    "  return Math.floor(amount);",
    "}",
    "",
  ].join("\n"),
  "src/desk.ts":
    'import { refundOrder as pay } from "./refund";\n\nexport function cancel(ticket) {\n  return pay(ticket);\n}\n',
  "src/batch.ts": [
    "export function nightly(state) {",
    ...steps(0, 200),
    "  archiveLedger(state);",
    ...steps(200, 200),
    "}",
    "",
  ].join("\n"),
  "test/refund.test.ts":
    'import { refundOrder } from "../src/refund";\n\nfunction paysBack() {\n  refundOrder({});\n}\n',
  "docs/guide.md": "# Guide\n\n## Escalation\n\nA dispute goes to the finance desk.\n",
};

it("gives small definitions whole, with their calls, callers and tests", async () => {
  const { data } = await (
    await connectServer(makeFolder(FILES), { args: [] })
  ).call("explore", { query: "refundOrder rounds the refund wrongly" });
  expect(data.excerpts.slice(0, 2)).toMatchObject([
    {
      path: "src/refund.ts",
      range: { start: 1, end: 4 },
      within: "refundOrder",
      text: FILES["src/refund.ts"].split("\n\n")[0],
    },
    { path: "src/refund.ts", range: { start: 6, end: 8 } },
  ]);
  expect(data.calls).toContainEqual({ from: "refundOrder", to: "roundRefund", at: "src/refund.ts:3" });
  expect(data.callers).toContainEqual({ from: "cancel", to: "refundOrder", at: "src/desk.ts:4" });
  expect(data.tests[0]).toEqual({ name: "paysBack", at: "test/refund.test.ts:4", why: "calls refundOrder" });
});

it("gives a long definition as its head and the lines that matter, and says so", async () => {
  const { excerpts, truncated } = await openNavigator(makeFolder(FILES)).explore({ query: "archive the ledger" });
  expect(excerpts[0]).toMatchObject({ range: { start: 1 }, partOf: { start: 1, end: 403 } });
  expect(excerpts.some(({ range }) => range.start < 202 && range.end > 202)).toBe(true);
  expect(truncated).toBe(true);
});

it("reads standard input, and answers from a document too", () => {
  const root = makeFolder(FILES);
  expect(runCli(root, ["explore", "-"], {}, "who gets a dispute?").json.excerpts[0].text).toContain("finance desk");
  expect(runCli(root, ["explore", "roundRefund", "--human"]).stdout).toMatch(/7 +return Math\.floor/);
  expect(runCli(root, ["explore", "zebra"]).json).toMatchObject({
    excerpts: [],
    notes: [expect.stringContaining("No hits")],
  });
});

it("keeps to its budget, shows no line twice, and shows each as the file has it", async () => {
  const files = {
    ...FILES,
    "src/wide.ts": `export function wideRefund() {\n  return "${'é\\"'.repeat(3_000)} refund";\n}\n`,
  };
  const { call } = await connectServer(makeFolder(files));
  const words = fc.subarray(["refund", "order", "state", "step", "ledger", "dispute", "is wrong\n", "cancel"], {
    minLength: 1,
  });
  await check(
    fc.asyncProperty(words, fc.option(fc.integer({ min: 1_000, max: 30_000 })), async (chosen, maxBytes) => {
      const { text, data } = await call("explore", { query: chosen.join(" "), maxBytes });
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(maxBytes ?? 10_000);
      const shown = data.excerpts.flatMap(({ path, range, text }) => {
        expect(text).toBe(
          files[path]
            .split("\n")
            .slice(range.start - 1, range.end)
            .join("\n"),
        );
        return text.split("\n").map((_, at) => `${path}:${range.start + at}`);
      });
      expect(new Set(shown).size).toBe(shown.length);
    }),
    60,
  );
});
