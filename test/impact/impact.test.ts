import { cpSync, rmSync } from "node:fs";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findTickets } from "../../src/git/tickets.js";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { commitAll, CORPUS, git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

const TAX =
  "export function vatOf(net: number) {\n  return net * 0.2;\n}\nexport function legacyVat() {}\nexport const RATE = 1;\n";
const SHOP = {
  "src/tax.ts": TAX,
  "src/cart.ts":
    'import { vatOf, legacyVat } from "./tax";\nexport function total() {\n  legacyVat();\n  return vatOf(1);\n}\n',
  "test/checkout.test.ts": 'import { vatOf } from "../src/tax";\nvatOf(2);\n',
  "test/tax.test.ts": "export {};\n",
  "test/unrelated.test.ts": "export {};\n",
  "docs/taxes.md": "# Taxes\n\nCall vatOf.\n",
};

const impactOf = (before, after, input = { worktree: true }) =>
  openNavigator(writeFiles(makeGitRepository(before), after)).impact(input);
const symbolsIn = ({ changedSymbols }) => changedSymbols.map(({ symbol, change }) => `${change} ${symbol}`);

it("follows a changed function to its callers, tests and documents", async () => {
  const result = await impactOf(SHOP, { "src/tax.ts": TAX.replace("0.2", "0.21") });
  expect(symbolsIn(result)).toEqual(["modified vatOf"]);
  expect(result.callers[0]).toMatchObject({ path: "src/cart.ts", line: 4, caller: "total", calls: "vatOf" });
  expect(result.relatedTests).toMatchObject([
    { path: "test/checkout.test.ts", line: 2, why: expect.stringContaining("calls vatOf") },
    { path: "test/tax.test.ts", why: "is named like src/tax.ts" },
  ]);
  expect(result.documents).toEqual([{ path: "docs/taxes.md", line: 3, symbol: "vatOf" }]);
  expect(result.riskEvidence).toEqual({ "no-test-file-changed": ["src/tax.ts"] });
});

const SERVER = `import express from "express";
import { total } from "./cart";
const app = express();
function showCart(req, res) {
  res.json(total());
}
app.get("/cart", showCart);
app.post("/orders", (req, res) => {
  res.json(total());
});
app.get("/health", (req, res) => {
  res.send("up");
});
console.log(total());
`;

it("names the endpoints that reach a change, through named and inline handlers", async () => {
  const before = { ...SHOP, "src/server.ts": SERVER };
  expect((await impactOf(before, { "src/tax.ts": TAX.replace("0.2", "0.21") })).endpoints).toEqual([
    { method: "GET", path: "/cart", reaches: "vatOf" },
    { method: "POST", path: "/orders", reaches: "vatOf" },
  ]);
  expect((await impactOf(before, { "src/server.ts": SERVER.replace('"up"', '"ok"') })).endpoints).toEqual([
    { method: "GET", path: "/health", reaches: "its handler in src/server.ts" },
  ]);
});

it("reports removed exports and changed signatures, but not a new value", async () => {
  const edited = TAX.replace("net: number", "net: number, rate: number")
    .replace("export function legacyVat() {}\n", "")
    .replace("= 1", "= 2");
  const { changedExports, riskSignals } = await impactOf(SHOP, { "src/tax.ts": edited });
  expect(changedExports).toMatchObject([
    { symbol: "vatOf", change: "signature-changed", after: expect.stringContaining("rate: number") },
    { symbol: "legacyVat", change: "removed", stillNamed: { at: ["src/cart.ts:1", "src/cart.ts:3"] } },
  ]);
  expect(riskSignals).toContain("breaking-export");
});

it("blames a method and not its class, and no symbol for new line ends", async () => {
  const text = "class Cart:\n    def add(self):\n        return 1\n\n    def clear(self):\n        return 0\n";
  expect(symbolsIn(await impactOf({ "a.py": text }, { "a.py": text.replace("1", "2") }))).toEqual([
    "modified Cart.add",
  ]);
  expect(
    symbolsIn(
      await impactOf({ "a.py": text }, { "a.py": Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le") }),
    ),
  ).toEqual([]);
});

it("names the files that usually change with these", async () => {
  const root = makeGitRepository({ "a.ts": "0", "twin.json": "0" });
  for (const n of "123") commitAll(writeFiles(root, { "a.ts": n, "twin.json": n, [`once-${n}.md`]: n }));
  const { usuallyChangedToo } = await openNavigator(commitAll(writeFiles(root, { "a.ts": "4" }))).impact();
  expect(usuallyChangedToo).toEqual([{ path: "twin.json", with: "a.ts", together: 3, of: 3 }]);
});

it("raises each risk with its evidence, and lists contracts", async () => {
  const paths = [
    "Dockerfile",
    "src/AuthGuard.java",
    "src/author.ts",
    "yarn.lock",
    "AGENTS.md",
    "api/a.proto",
    "test/a.test.ts",
  ];
  const result = await impactOf({}, Object.fromEntries(paths.map((path) => [path, "\n"])));
  expect(result.riskEvidence).toEqual({
    "deployment-or-infrastructure": ["Dockerfile"],
    "security-boundary": ["src/AuthGuard.java"],
    "dependency-lock": ["yarn.lock"],
    "agent-contract": ["AGENTS.md"],
  });
  expect(result.changedContracts).toEqual(["api/a.proto"]);
});

it("tells tickets from standards", () => {
  const message = "[PAY-212] Read UTF-8 and ISO-8859-1, hash with SHA-256 or SHA3-512 (#41), see OPS-7.";
  expect(findTickets([message], ["color: #123; // WEB-9", "/[A-Z0-9]/, GPL-3.0"])).toEqual([
    "PAY-212",
    "OPS-7",
    "#41",
    "WEB-9",
  ]);
});

it("shows nothing of a secret, on either side of a change", async () => {
  const token = ["ghp", "Zq7".repeat(12)].join("_");
  const root = makeGitRepository({
    ".env": "A=HUSH-1\n",
    "secrets.json": "// HUSH-3\n".repeat(9),
    "a.ts": `export const KEY = "${token}";\n`,
  });
  git(root, "mv", "secrets.json", "moved.ts");
  const { stdout, json } = runCli(commitAll(writeFiles(root, { ".env": "A=HUSH-2\n", "a.ts": "\n" })), [
    "impact",
    "--json",
  ]);
  expect(stdout).not.toMatch(/HUSH|Zq7/);
  expect(json.changedFiles[0]).toEqual({ path: ".env", status: "modified", secret: true });
  expect(json.changedExports[0].before).toContain("****");
});

it("fits a large change into a reply, and counts what it left out", async () => {
  const files = Array.from({ length: 40 }, (_, at) => [
    `src/${"deep/".repeat(30)}f${at}.ts`,
    `export function f${at}() {}\n`,
  ]);
  const root = makeGitRepository(Object.fromEntries(files));
  rmSync(join(root, "src"), { recursive: true });
  const { text, data } = await (await connectServer(root)).call("navigator_change_impact", { worktree: true });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(10_000);
  expect(data.changedFiles.length + data.omitted.changedFiles).toBe(40);
});

it("shows a change to the sample repository on a terminal", () => {
  const root = makeFolder();
  cpSync(CORPUS, root, { recursive: true });
  git(root, "init", "-q");
  commitAll(root);
  const path = "src/money/money.ts";
  commitAll(
    writeFiles(root, { [path]: readFileSync(join(root, path), "utf8").replace("Cannot mix", "Cannot add") }),
    "PAY-7 Reword",
  );
  const { stdout } = runCli(root, ["impact", "--human"]);
  expect(stdout).toMatch(/Tests to run[^]*test\/money.test.ts[^]*RefundService.reserve → subtract[^]*PAY-7/);
});
