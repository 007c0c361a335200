import { spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { expect, it } from "vitest";
import { CLI, connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { CORPUS, makeFolder } from "../support/repository.js";

const QUERY = "when is a failed webhook retried";

it("gives the same hits through the three front ends", async () => {
  const printed = runCli(CORPUS, ["locate", ...QUERY.split(" ")]);
  const { call } = await connectServer(CORPUS);
  expect(`${(await call("locate", { query: QUERY, k: null })).text}\n`).toBe(printed.stdout);
  expect(await openNavigator(CORPUS).locate({ query: QUERY })).toMatchObject(printed.json);
  expect(printed.json).toMatchObject({ schema: "ai.mentu.navigator.locate.v1", capability: "locate", resultCount: 8 });
});

it("adds the repository, the request and the diagnostics with --json", () => {
  expect(runCli(makeFolder(), ["locate", QUERY, "--json", "--repo", CORPUS]).json).toMatchObject({
    repository: { root: CORPUS },
    strategy: "bm25",
    request: { query: QUERY, k: 8 },
    generatedAt: expect.any(String),
    diagnostics: { queryLanguage: "en", skipped: {} },
  });
});

it("takes a range in three ways", () => {
  const ways = [["README.md", "1", "3"], ["README.md", "--start", "1", "--end", "3"], ["README.md:1-3"]];
  for (const way of ways) expect(runCli(CORPUS, ["read-range", ...way]).json.range).toEqual({ start: 1, end: 3 });
});

it.each([
  [["locate", "xyzzyq"], 0, /^$/],
  [["locate", ""], 2, /query must be text that is not empty/],
  [["locate"], 2, /query is missing/],
  [["locate", "a", "--k", "0"], 2, /from 1 to 40/],
  [["locate", "a", "--k", "41"], 2, /from 1 to 40/],
  [["locate", "a", "--retriver", "exact"], 2, /Did you mean --retriever/],
  [["locate", "a", "--repo", "/no/such/folder"], 1, /is not a folder/],
  [["locate", "a", "--repo", "/"], 1, /home or system folder/],
  [["read-range", "README.md", "9", "3"], 2, /before start/],
  [["read-range", "missing.md"], 1, /No file/],
])("exits from %j with %i", (args, status, message) => {
  const run = runCli(CORPUS, args);
  expect(run).toMatchObject({ status, stderr: expect.stringMatching(message) });
  expect(run.stderr).not.toMatch(/\n\s+at /);
});

it("refuses a query past the limit, and a home folder", () => {
  expect(runCli(CORPUS, ["grep", "a".repeat(5_000)]).stderr).toContain("at most 4,096");
  expect(runCli(process.env.HOME, ["locate", "a"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--repo"),
  });
});

it("colours matches unless NO_COLOR is set, and fits the width", () => {
  const view = (env) =>
    runCli(CORPUS, ["locate", QUERY, "--human"], { FORCE_COLOR: "1", COLUMNS: "60", ...env }).stdout;
  expect(view()).toContain("\x1b[1;33mwebhook");
  const plain = view({ NO_COLOR: "1" });
  expect(plain).toBe(stripVTControlCharacters(view()));
  expect(plain).toMatch(/^ 1\. \S+:\d+/);
  expect(Math.max(...plain.split("\n").map((line) => line.length))).toBeLessThanOrEqual(60);
});

it("survives a reader that stops early", () => {
  const cwd = makeFolder({ "a.md": "# Heading\n".repeat(9_000) });
  const script = `"$0" "$1" outline a.md --json | head -c 1`;
  const run = spawnSync("bash", ["-o", "pipefail", "-c", script, process.execPath, CLI], { cwd, encoding: "utf8" });
  expect(run).toMatchObject({ status: 0, stdout: "{", stderr: "" });
});

it("gives all of a long answer to a slow reader, on a pipe that does not block", () => {
  const cwd = makeFolder({ "a.md": "# Heading\n".repeat(2_000) });
  // Node makes a pipe non-blocking when it sets up process.stdout.
  const script = `"$0" --import data:text/javascript,process.stdout "$1" outline a.md --json | (sleep 1; cat)`;
  const { stdout } = spawnSync("bash", ["-c", script, process.execPath, CLI], { cwd, encoding: "utf8" });
  expect(stdout.length).toBeGreaterThan(2 ** 16);
  expect(JSON.parse(stdout).path).toBe("a.md");
});

it.runIf(process.platform === "linux")("fails with a message when its output cannot be written", () => {
  const run = spawnSync("bash", ["-c", '"$0" "$1" map > /dev/full', process.execPath, CLI], {
    cwd: CORPUS,
    encoding: "utf8",
  });
  expect(run.status).toBe(1);
  expect(run.stderr).toMatch(/^mentu-nav: Cannot write the answer \(ENOSPC\)[^\n]*\n$/);
});

it("fits its help into 80 columns, and marks the arguments that a command needs", () => {
  const { stdout } = runCli(CORPUS, ["--help"]);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
  expect(stdout).toContain("read-range <path> [start] [end]");
});
