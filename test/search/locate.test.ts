import { describe, expect, it } from "vitest";
import { openNavigator, runCli } from "../support/front-ends.js";
import { CORPUS, makeFolder } from "../support/repository.js";

const locate = (files, query, options = {}) => openNavigator(makeFolder(files)).locate({ query, ...options });
const pathsOf = async (...args) => (await locate(...args)).hits.map((hit) => hit.path);

describe("words", () => {
  it.each([
    ["an English stem", "Deployments are retried twice.", "retrying a deployment"],
    ["a Spanish stem", "Las liquidaciones se retienen cuando falla la conciliación.", "liquidación"],
    ["a query without its accents", "El camión llegó a la estación de la ciudad.", "camion estacion"],
    ["a query with accents that the text lacks", "El camion llega a la estacion.", "camión"],
    ["Chinese", "数据库连接失败时会自动重试。", "连接失败"],
    ["Japanese", "データベースに接続できません。", "接続"],
    ["Russian", "Ошибка подключения к базе.", "ошибка"],
    ["the parts of an identifier", "Call parseHTTPHeader first.", "http header"],
    ["an identifier in another style", "Call parse_http_header first.", "parseHttpHeader"],
    ["two words run together", "Open a websocket.", "web socket"],
    ["an abbreviation", "Pass the ctx along.", "context"],
    ["a query of stop words", "To be or not to be.", "to be"],
    ["a one-letter name", "Let x stand for it.", "x"],
    ["punctuation alone", "Write a => b.", "=>"],
  ])("finds %s", async (_, text, query) => {
    expect(await pathsOf({ "wanted.md": text, "other.md": "Nothing relevant here." }, query)).toEqual(["wanted.md"]);
  });

  it.each([
    ["@scope/pkg", "Install @scope/pkg today, before anything else is done.", "pkg scope pkg scope"],
    ["DEC-0054", "This follows DEC-0054, as agreed long ago by the team.", "0054 units in Dec"],
    ["1.0.21", "Fixed in 1.0.21, which is the version that everybody runs.", "21.0.1 and 1.21.0"],
    ["GET /pets/{id}/visits", "Ask /pets/{id}/visits, as everybody does.", "get pets id visits, get pets visits"],
    ["--dry-run", "Pass --dry-run to see what would happen to the files.", "run dry, run dry"],
  ])("puts %s as written first", async (query, wanted, decoy) => {
    const [first] = await pathsOf({ "a.md": decoy, "z.md": wanted }, query);
    expect(first).toBe("z.md");
  });

  it.each([
    ["index.ts", ["a/index.ts", "b/index.ts"]],
    ["mod.rs", ["c/mod.rs"]],
    ["__init__.py", ["d/__init__.py"]],
  ])("finds each %s, though such a file goes by its folder's name", async (query, wanted) => {
    const paths = ["a/index.ts", "b/index.ts", "c/mod.rs", "d/__init__.py"];
    const files = { ...Object.fromEntries(paths.map((path) => [path, "nothing\n"])), "notes.md": `See ${query}.` };
    expect(await pathsOf(files, query)).toEqual([...wanted, "notes.md"]);
  });

  it("finds a name that the query spells out, before a shorter one", async () => {
    const files = {
      "a.ts": "export function deletePet(type: string) {\n  return type;\n}\n",
      "z.ts": "export function deletePetType(id: string) {\n  return id;\n}\n",
    };
    expect(await pathsOf(files, "delete pet type")).toEqual(["z.ts", "a.ts"]);
  });

  it.each(["src/net/retry.ts", "net/retry.ts", "retry.ts", "./src/net/retry.ts:1"])(
    "finds the file at %s",
    async (query) => {
      const files = { "src/net/retry.ts": "export const n = 1;", "notes.md": "src net retry ts. Retry net src." };
      expect((await locate(files, query)).hits[0]).toMatchObject({ path: "src/net/retry.ts", why: "path" });
    },
  );
});

describe("a quoted phrase", () => {
  const files = {
    "a.md": "The refused connection was logged. Connections refuse often.",
    "b.md": "We saw connection\nrefused in the log.",
  };

  it("must match as written, across a line break", async () => {
    const { hits, matchedCount } = await locate(files, '"connection refused" log');
    expect(hits).toMatchObject([{ path: "b.md", line: 1, why: "as written" }]);
    expect(matchedCount).toBe(1);
  });

  it("is found in a file that ranks low for its words", async () => {
    const decoys = Object.fromEntries(
      Array.from({ length: 80 }, (_, at) => [`d${at}.md`, "beta alpha. ".repeat(9).replaceAll(". ", " x ")]),
    );
    expect(await pathsOf({ ...decoys, "z.md": `${"filler ".repeat(99)}alpha beta` }, '"alpha beta"')).toEqual(["z.md"]);
  });

  it("says so when it is nowhere", async () => {
    const { hits, diagnostics } = await locate(files, '"log refused"');
    expect(hits).toEqual([]);
    expect(diagnostics.notes).toEqual([expect.stringContaining("without the quotes")]);
  });
});

describe("a hit", () => {
  it("has its heading path, and the text that matched as its snippet", async () => {
    const text = `# Runbook\n\nIntro.\n\n## Rollback\n\n${"Some other matter. ".repeat(14)}\nThen drain the canary pool.\n`;
    const [hit] = (await locate({ "run.md": text }, "drain canary")).hits;
    expect(hit).toMatchObject({ line: 8, range: { start: 5, end: 8 }, within: "Runbook > Rollback", why: "2/2 words" });
    expect(hit.snippet).toBe("Then drain the canary pool.");
  });

  it("points at a definition before its uses, tests and docs", async () => {
    const { hits } = await locate(
      {
        "src/cart.ts": "export class Cart {\n  /** Sums addTax. */\n  addTax(rate) {\n    return rate;\n  }\n}\n",
        "src/use.ts": "cart.addTax(1);\ncart.addTax(2);\ncart.addTax(3);\n",
        "test/cart.test.ts": "addTax(); addTax(); addTax();\n",
        "README.md": "# addTax\n\naddTax adds tax.\n",
      },
      "addTax",
    );
    expect(hits[0]).toMatchObject({ path: "src/cart.ts", line: 3, within: "Cart.addTax", why: "definition" });
  });

  it.each([
    ["RETRY_LIMIT", "A.java", "class A {\n  int size;\n  static final int RETRY_LIMIT = 3;\n}"],
    ["RetryLimit", "a.rs", "enum Event {\n  Start,\n  RetryLimit,\n}"],
    ["RetryLimit", "a.go", "package a\nconst (\n\tRetryLimit = 3\n)"],
    ["Policy.limit", "a.ts", "export interface Policy {\n  size: number;\n  limit: number;\n}"],
    ["retry_limit", "a.c", "\nstatic int\nretry_limit (int tries)\n{\n  return tries;\n}"],
  ])("points at the definition of %s in %s, before a file that is named for it", async (query, path, text) => {
    const uses = `def retry_limit_policy():\n    return ${query}, ${query}`;
    const [first] = (await locate({ [path]: text, "retry_limit_policy.py": uses }, query)).hits;
    expect(first).toMatchObject({ path, line: 3, why: "definition" });
  });

  it("starts a passage at a function whose parameters span lines", async () => {
    const text = "export const limit = 3;\n\nexport const refresh = async (\n  token,\n) => renew(token);\n";
    expect((await locate({ "a.ts": text }, "renew")).hits).toMatchObject([{ within: "refresh", range: { start: 3 } }]);
  });

  it("keeps a snippet of a very long line within 240 characters", async () => {
    const [hit] = (await locate({ "a.md": `${"word ".repeat(900)}needle ${"word ".repeat(900)}` }, "needle")).hits;
    expect(hit.snippet).toMatch(/^….{20,110}needle.{20,110}…$/);
  });

  it.each(["bm25", "exact", "fused"])("lists parts that sum to its %s score", async (retriever) => {
    const { hits } = await openNavigator(CORPUS).locate({ query: "retry a failed webhook", retriever, explain: true });
    expect(hits.length).toBeGreaterThan(3);
    for (const { parts, score } of hits)
      expect(parts.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(score, 6);
    expect(hits.map(({ score }) => score)).toEqual(hits.map(({ score }) => score).sort((a, b) => b - a));
  });
});

describe("kinds of file", () => {
  const body = "function parseInvoice(total) {\n  return total; // parse an invoice\n}\n";
  const files = {
    "lib/invoice.js": body,
    "a/test/invoice.js": body,
    "a/examples/invoice.js": body,
    "a/vendor/invoice.js": body,
  };

  it("puts source first, and tests first when the query asks for them", async () => {
    expect((await pathsOf(files, "parse an invoice"))[0]).toBe("lib/invoice.js");
    expect((await pathsOf(files, "tests for parsing an invoice"))[0]).toBe("a/test/invoice.js");
  });

  it.each([
    ["api/v1/invoice.js", "api/v2/invoice.js", "v1"],
    ["plan9/invoice.js", "unix/invoice.js", "plan9"],
  ])("puts %s after %s unless the query names it", async (lower, higher, name) => {
    expect(await pathsOf({ [lower]: body, [higher]: body }, "parse invoice")).toEqual([higher, lower]);
    expect(await pathsOf({ [lower]: body, [higher]: body }, `parse invoice ${name}`)).toEqual([lower, higher]);
  });

  it("finds what only a document answers", async () => {
    const guide = "# Support\n\nA disputed invoice is escalated to the finance desk within two days.\n";
    expect((await pathsOf({ ...files, "docs/support.md": guide }, "who is a disputed invoice escalated to"))[0]).toBe(
      "docs/support.md",
    );
  });

  it("filters by scope, kind and language", async () => {
    const mixed = { ...files, "lib/invoice.py": "def parse_invoice(): pass\n", "library/invoice.md": "invoice" };
    expect((await pathsOf(mixed, "invoice", { scope: ["lib"] })).sort()).toEqual(["lib/invoice.js", "lib/invoice.py"]);
    expect(await pathsOf(mixed, "invoice", { kind: "test" })).toEqual(["a/test/invoice.js"]);
    expect(await pathsOf(mixed, "invoice", { language: "python" })).toEqual(["lib/invoice.py"]);
    await expect(locate(mixed, "invoice", { scope: ["nowhere"] })).rejects.toMatchObject({ code: "FILE_NOT_FOUND" });
  });
});

describe("languages", () => {
  const files = {
    "a.md": "The webhook is the thing that we send.",
    "b.md": "---\nlang: es\n---\nThe webhook is the thing that we send.",
  };

  it("counts which were declared and which detected", async () => {
    const { diagnostics } = await locate(
      { ...files, "c.md": "El aviso que se envía a la tienda." },
      "¿qué es un webhook?",
    );
    expect(diagnostics).toMatchObject({
      queryLanguage: "es",
      documentLanguages: { declared: { en: 0, es: 1 }, detected: { en: 1, es: 1 } },
    });
  });

  it("prefers documents in the one given", async () => {
    expect(await pathsOf(files, "webhook", { lang: "es" })).toEqual(["b.md", "a.md"]);
    expect(await pathsOf(files, "webhook", { lang: "en" })).toEqual(["a.md", "b.md"]);
  });
});

describe("retrievers", () => {
  const files = { "a.md": "One retry.", "b.md": "Many retries." };

  it("uses no stems for exact", async () => {
    expect(await pathsOf(files, "retries", { retriever: "exact" })).toEqual(["b.md"]);
  });

  it("fuses by reciprocal rank", async () => {
    const { hits } = await locate(files, "retries", { retriever: "fused" });
    expect(hits.map(({ path, score }) => [path, score])).toEqual([
      ["b.md", expect.closeTo(2 / 61, 5)],
      ["a.md", expect.closeTo(1 / 62, 5)],
    ]);
  });
});

describe("demotions", () => {
  const files = { "a.md": "Rotate the key.", "b.md": "Rotate the key." };

  it.each([
    [
      { schema_version: 1, demotions: [{ path: "a.md", reason: "superseded", action: "demote" }] },
      "demoted: superseded",
    ],
    [["./a.md"], "demoted"],
  ])("halve a score and say why", async (demotions, why) => {
    const { hits } = await locate({ ...files, "d.json": JSON.stringify(demotions) }, "rotate", { demotions: "d.json" });
    expect(hits.map(({ path }) => path)).toEqual(["b.md", "a.md"]);
    expect(hits[1].score).toBeCloseTo(hits[0].score / 2, 2);
    expect(hits[1].why).toContain(why);
  });

  it.each(["{broken", '{"schema_version": 2, "demotions": []}', "[7]", undefined])(
    "report the bad file %s and go on",
    async (text) => {
      const { hits, diagnostics } = await locate({ ...files, ...(text && { "d.json": text }) }, "rotate", {
        demotions: "d.json",
      });
      expect(hits).toHaveLength(2);
      expect(diagnostics.notes).toEqual([expect.stringMatching(/demotion/)]);
    },
  );
});

describe("no hits", () => {
  it.each(["reconcilation", "erconciliation", "xeconciliation"])("offers a close spelling for %s", async (query) => {
    const { hits, diagnostics } = await locate({ "a.md": "Daily reconciliation." }, query);
    expect(hits).toEqual([]);
    expect(diagnostics).toMatchObject({ notes: [expect.stringContaining("No hits")], suggestions: ["reconciliation"] });
  });

  it("says when a name is only found in parts", async () => {
    const { diagnostics } = await locate({ "a.ts": "function parseConfig() {}" }, "parseConfg");
    expect(diagnostics).toMatchObject({
      notes: [expect.stringContaining('"parseConfg"')],
      suggestions: ["parseconfig"],
    });
  });

  it("explains an empty repository", async () => {
    expect((await locate({}, "anything")).diagnostics.notes).toEqual([expect.stringContaining("no text files")]);
  });
});

it("uses every word of a long query", async () => {
  const query = Array.from({ length: 999 }, (_, at) => `word${at}`).join(" ");
  const { hits, truncated } = await locate({ "a.md": "word998", "b.md": "other" }, query);
  expect(hits).toMatchObject([{ path: "a.md" }]);
  expect(truncated).toBe(false);
});

it("prints the same bytes for the same files, wherever they are", () => {
  const files = { "b.md": "Same text.", "a.md": "Same text.", "c/a.md": "Same text." };
  const [first, second] = [files, Object.fromEntries(Object.entries(files).reverse())].map((each) =>
    runCli(makeFolder(each), ["locate", "text"]),
  );
  expect(first.stdout).toBe(second.stdout);
  expect(first.json.hits.map(({ path }) => path)).toEqual(["a.md", "b.md", "c/a.md"]);
});

it("ranks the tests in a source file as tests", async () => {
  const test = (n) => `    #[test]\n    fn long_line_${n}() {\n        assert!(cut(long_line));\n    }\n`;
  const text = `/// Cuts a long line.\nfn cut(line: &str) -> bool {\n    line.len() > LONG\n}\n\nmod tests {\n${[1, 2, 3, 4, 5, 6].map(test).join("\n")}}\n`;
  const navigator = openNavigator(makeFolder({ "src/print.rs": text }));
  const first = async (query) => (await navigator.locate({ query })).hits[0].within;
  expect(await first("cut a long line")).toBe("cut");
  expect(await first("tests for a long line")).toMatch(/^tests\./);
});
