import { spawnSync } from "node:child_process";
import { rgPath } from "@vscode/ripgrep";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { CORPUS, makeFolder } from "../support/repository.js";

const places = ({ data }) => data.items.flatMap(({ path, matches }) => matches.map(({ line }) => `${path}:${line}`));
const grep = (files, input) => openNavigator(makeFolder(files)).searchText(input);

async function expectSameAsRipgrep(navigator, root, query) {
  const rg = spawnSync(rgPath, ["--no-config", "--no-ignore", "-n", "-e", query, "."], { cwd: root, encoding: "utf8" });
  const ours = navigator.searchText({ query, regex: true, limit: 200 });
  if (rg.status === 2) return void (await expect(ours).rejects.toMatchObject({ code: "INVALID_INPUT" }));
  const expected = [...rg.stdout.matchAll(/^\.\/(.*?:\d+):/gm)].map((match) => match[1]);
  expect(places(await ours).sort(), query).toEqual(expected.sort());
}

describe("matches", () => {
  it.each([
    "Refund",
    "(?i)ledger",
    "DEC-\\d+",
    "^func |^def ",
    "conciliaci.n",
    "\\bminor\\b",
    "\\p{Lu}{4}-",
    "refunds?\\b",
  ])("finds what ripgrep finds for %s", (query) => expectSameAsRipgrep(openNavigator(CORPUS), CORPUS, query));

  it("finds what ripgrep finds for random patterns", async () => {
    const texts = ["ab", "aB", "abab", "cd", "a|b", "b.c", "abc d", "éab", "a]b", "", "bd\ncda", "a(b", "aabb"];
    const root = makeFolder(Object.fromEntries(texts.map((text, at) => [`f${at}.txt`, `${text}\n`])));
    const navigator = openNavigator(root);
    const syntax = [
      "|",
      "?",
      "*",
      "+",
      "{0}",
      "{2}",
      ".",
      "\\.",
      "\\b",
      "^",
      "$",
      "(?i)",
      "(?x)",
      " ",
      "\\|",
      "\\(",
      "\\x61",
    ];
    const part = fc.constantFrom(
      "ab",
      "ab",
      "cd",
      "bc",
      "a",
      "é",
      "[a|]",
      "[]a]",
      "[^(]",
      "(ab|c)",
      "(?:cd)",
      ...syntax,
    );
    const pattern = fc.array(part, { minLength: 1, maxLength: 5 }).map((parts) => parts.join(""));
    await fc.assert(
      fc.asyncProperty(pattern, (query) => expectSameAsRipgrep(navigator, root, query)),
      { seed: 3, numRuns: 200 },
    );
  });

  it("counts columns in characters, with both ends included", async () => {
    const { data } = await grep({ "a.ts": "é😀 key key" }, { query: "key" });
    expect(data.items[0].matches[0].spans).toEqual([
      { colInit: 4, colEnd: 6 },
      { colInit: 8, colEnd: 10 },
    ]);
  });

  it.each([{ query: "año fiscal" }, { query: "^el a.o fiscal$", regex: true }, { query: "ñ" }])(
    "reads every encoding alike: %o",
    async (input) => {
      const text = "title\nel año fiscal\n";
      const utf16 = Buffer.from(text, "utf16le");
      const files = {
        clean: text,
        crlf: text.replaceAll("\n", "\r\n"),
        bom: `\ufeff${text}`,
        latin1: Buffer.from(text, "latin1"),
        utf16: Buffer.concat([Buffer.from([0xff, 0xfe]), utf16]),
        utf16be: Buffer.concat([Buffer.from([0xfe, 0xff]), Buffer.from(utf16).swap16()]),
      };
      const { data } = await grep(files, input);
      expect(data.items.map((item) => item.matches)).toEqual(Array(6).fill(data.items[0].matches));
      expect(data.items[0].matches[0].line).toBe(2);
    },
  );

  it("takes dashes in a query or a file's name as text", async () => {
    expect(places(await grep({ "-": "x --files", "--help": "--files" }, { query: "--files" }))).toEqual([
      "-:1",
      "--help:1",
    ]);
  });

  it("answers a pattern that makes a backtracking engine hang", async () => {
    expect(places(await grep({ a: `${"a".repeat(50_000)}!` }, { query: "(a+)+$", regex: true }))).toEqual([]);
  });

  it("filters by path, glob and language, and gives context", async () => {
    const navigator = openNavigator(makeFolder({ "a/x.ts": "1\nhit\n3", "a/y.py": "hit", "b/z.ts": "hit" }));
    const found = async (input) => places(await navigator.searchText({ query: "hit", ...input }));
    expect(await found({ path: "a", include: "*.ts" })).toEqual(["a/x.ts:2"]);
    expect(await found({ include: "!a/**" })).toEqual(["b/z.ts:1"]);
    expect(await found({ language: "python" })).toEqual(["a/y.py:1"]);
    expect(await found({ framework: "flask" })).toEqual(["a/y.py:1"]);
    await expect(found({ framework: "flask", language: "go" })).rejects.toMatchObject({ code: "INVALID_INPUT" });
    const { data } = await navigator.searchText({ query: "HIT", ignore_case: true, path: "a/x.ts", context: 3 });
    expect(data.items[0].matches[0]).toMatchObject({ before: ["1"], after: ["3"] });
  });
});

describe("secrets", () => {
  const token = ["ghp", "Zq7".repeat(12)].join("_");

  it("skips secret, ignored and binary files", async () => {
    const files = { ".env": "hit", ".gitignore": "out\n", "out/a": "hit", "b.bin": "hit\0\0\0\x01", kept: "hit" };
    expect(places(await grep(files, { query: "hit" }))).toEqual(["kept:1"]);
  });

  it("answers a right guess at a masked token as it does a wrong one", async () => {
    const navigator = openNavigator(makeFolder({ "a.ts": `const key = "${token}";` }));
    const probe = async (query) => (await navigator.searchText({ query, regex: true })).data;
    expect((await probe("ghp_Zq7")).totalMatchCount).toBe(0);
    expect(await probe("ghp_Z|\\*{9}")).toEqual(await probe("ghp_Y|\\*{9}"));
    expect((await probe("key")).items[0].matches[0].snippet).toBe(`const key = "${"*".repeat(40)}";`);
  });
});

describe("front ends", () => {
  it("reports a bad pattern in the envelope, and cuts a long reply to fit", async () => {
    const files = Object.fromEntries(
      Array.from({ length: 60 }, (_, at) => [`f${at}.txt`, `hit ${"word ".repeat(40)}`]),
    );
    const { call } = await connectServer(makeFolder(files));
    const bad = await call("code.search_text", { query: "(a", regex: true });
    expect(bad.data.errors).toEqual([{ code: "INVALID_INPUT", message: expect.stringContaining("unclosed group") }]);
    const long = await call("code.search_text", { query: "hit" });
    expect(Buffer.byteLength(long.text)).toBeLessThanOrEqual(10_000);
    expect(long.data).toMatchObject({
      status: "partial",
      data: { totalMatchCount: 60, matchCount: places(long.data).length },
    });
  });

  it("shows matches on a terminal", () => {
    expect(runCli(CORPUS, ["grep", "func RecordCapture", "--human"]).stdout).toMatch(
      /ledger\/fees.go:14\n +14 +func RecordCapture/,
    );
  });
});

it.each([
  ["def (get|post)", /set regex/],
  ["DEF GET", /With ignore_case, it is in 1 file/],
  ["absent", /of 1 file\.$/],
])("names the option that would help, if any, when %s matches nothing", async (query, summary) => {
  expect((await grep({ "a.py": "def get(): pass" }, { query })).summary).toMatch(summary);
});

it("says what to do when ripgrep is not installed for this machine", () => {
  const { status, stderr } = runCli(CORPUS, ["grep", "total"], { npm_config_arch: "other" });
  expect(status).toBe(1);
  expect(stderr).toMatch(/Cannot start ripgrep: .*-other\. Reinstall .* use locate\./);
});

it("parts the contexts of distant matches on a terminal, and names an option by its flag", () => {
  const root = makeFolder({ "a.txt": "Hit\nb\nc\nd\ne\nHit\n" });
  expect(runCli(root, ["grep", "Hit", "--context", "1", "--human"]).stdout).toMatch(/2 {2}b\n +…\n +5 {2}e/);
  expect(runCli(root, ["grep", "hit", "--human"]).stdout).toContain("With --ignore-case");
});
