import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

/** The failures below were printed before line 9 came to be where it is. */
const FILES = {
  "src/cart.js": `function count(items) {
  return items.length;
}

function weigh(items) {
  let total = 0;
  // It adds the grams.
  items.forEach((item) => {
    total += item.box.grams;
  });
  log("only %d left of %s, so the order is split", total, items);
}

function ship(items) {
  return weigh(items);
}
`,
  "src/main.js": "function main(items) {\n  return weigh(items);\n}\n",
};

async function firstPlace(query, files = FILES) {
  const [{ path, line, why }] = (await openNavigator(makeFolder(files)).locate({ query })).hits;
  expect(why).toMatch(/a frame|its line is given/);
  return `${path}:${line}`;
}

it.each([
  ["a numbered line", "src/cart.js:2:5: error: bad sum\n    2 |     total += item.box.grams;\n      |     ^~~~~"],
  ["a numbered line with no bar", "src/cart.js:2:5 - error TS1: Bad sum.\n\n2     total += item.box.grams;\n"],
  [
    "a code frame above it",
    "Error: no\n  1 |\n> 2 |  total += item.box.grams;\n    |  ^\n\n  at box (src/cart.js:2:9)",
  ],
  ["a caret", "/x/src/cart.js:2\n  total += item.box.grams;\n   ^\n\nError: no\n    at /x/src/cart.js:2:5"],
  ["a warning's line", "/x/src/cart.js:2: UserWarning: heavy\n  total += item.box.grams;"],
  ["a property", "src/cart.js(2,23): error TS2339: Property 'grams' does not exist on type 'Box'."],
  [
    "a property that was read",
    "TypeError: Cannot read properties of null (reading 'grams')\n    at /x/src/cart.js:2:23",
  ],
  ["a name and its column", "src/cart.js:2:5: error: 'total' is not defined"],
  ["a bare name", "src/cart.js:2: undefined: grams"],
  ["a name below it", "[ERROR] /x/src/cart.js:[2,1] cannot find symbol\n  symbol:   variable grams"],
  ["a name above an arrow", "error[E0609]: no field `grams` on type `Box`\n --> src/cart.js:2:1"],
  ["the function around a closure", "Error: no\n    at /x/src/cart.js:17:5\n    at weigh (/x/src/cart.js:13:9)"],
  [
    "Sentry's context line",
    JSON.stringify({ frames: [{ lineno: 2, context_line: "total += item.box.grams;", filename: "src/cart.js" }] }),
  ],
])("finds a moved line by %s", async (_, query) => {
  expect(await firstPlace(query)).toBe("src/cart.js:9");
});

it.each([
  [11, "2026/03/01 10:00:01 cart.js:2: only 3 left of AB-1, so the order is split"],
  [11, "thread 'main' panicked at src/cart.js:2:1:\nonly 3 left of AB-1, so the order is split"],
  [5, "Error: no\n    at /x/src/cart.js:2:5\n    at main (/x/src/main.js:2:10)"],
  [15, "Error: no\n    at weigh (/x/lib/other.js:1:1)\n    at /x/src/cart.js:2:10"],
  [5, "src/cart.js: In function ‘weigh’:\nsrc/cart.js:2:5: error: bad sum"],
  [5, "shop: src/cart.js:2: weigh: Assertion `ready' failed."],
  [5, "0x0000555555555139 in weigh (items=0x0) at src/cart.js:2"],
  [5, "Error: no\n    at get weigh [as weigh] (/x/src/cart.js:2:5)"],
  [5, "FAILED src/cart.js::weigh - assert 1 == 2"],
  [5, "too heavy at src/cart.js line 2.\n\tCart::weigh(1) called at src/main.js line 2"],
  [5, JSON.stringify({ frames: [{ filename: "src/cart.js", lineno: 2, function: "weigh" }] })],
])("finds line %i from %j", async (line, query) => {
  expect(await firstPlace(query)).toBe(`src/cart.js:${line}`);
});

it.each([
  "src/cart.js(2,10): error TS2322: Type 'grams' is not assignable to type 'box'.",
  "INFO only 3 left of AB-1, so the order is split\nsrc/cart.js:2:10: runtime error: null pointer",
  "src/cart.js:2:10: error: 'items' is not defined",
])("keeps a line that nothing shows to have moved: %j", async (query) => {
  expect(await firstPlace(query)).toBe("src/cart.js:2");
});

it.each([
  "Error: no\n    at save (/x/lib/other.js:1:1)\n    at /x/run.js:2:3",
  "TypeError: Cannot read properties of null (reading 'save')\n    at /x/run.js:2:10",
])("keeps a line that may reach the name indirectly: %j", async (query) => {
  const files = {
    "run.js": `each((step) => {\n  act(all[step]);\n});\n${"\n".repeat(9)}each(() => {\n  save();\n});\n`,
  };
  expect(await firstPlace(query, files)).toBe("run.js:2");
});

const CHATTER = "This module is not supported, and it leaks memory. Do not use it in any of the code that you ship.";
const OUTER = "Error: not shipped\n    at ship (/x/src/cart.js:15:10)";
const INNER = "Error: no box\n    at weigh (/x/src/cart.js:9:5)";

it.each([
  ["a cause in lower case", `${OUTER}\ncaused by: ${INNER}`],
  [
    "a suppressed exception",
    `${INNER}\n\tSuppressed: Error: a\n\t\tat count (/x/src/cart.js:2:1)\n\tCaused by: ${OUTER}`,
  ],
  ["a logged place", `  console.log\n    hi\n\n      at count (src/cart.js:2:3)\n\n${INNER}`],
  ["an inclusion", "In file included from src/cart.js:2:\nsrc/cart.js:9:5: note: requested here"],
  ["a runner's chatter", `$ npm test\n${CHATTER}\n${CHATTER.replace("This", "That")}\nship count\n${INNER}\n${OUTER}`],
  [
    "Ruby's cause",
    "src/cart.js:15:in `ship': no (Error)\n\tfrom -e:1:in `<main>'\nsrc/cart.js:9:in `weigh': box (KeyError)\n\tfrom src/cart.js:15:in `ship'",
  ],
  [
    "a previous exception",
    JSON.stringify({ message: "a", file: "/x/src/cart.js:15", previous: { message: "b", file: "/x/src/cart.js:9" } }),
  ],
  [
    "pytest's chain",
    "src/cart.js:9: in weigh\n    x\nE   KeyError\n\nThe above exception was the direct cause of the following exception:\nsrc/cart.js:15: in ship\n    y",
  ],
  [
    "an exception group",
    '  + Exception Group Traceback (most recent call last):\n  |   File "src/cart.js", line 15, in ship\n  +-+---------------- 1 ----------------\n    | Traceback (most recent call last):\n    |   File "src/cart.js", line 2\n    |     total += item.box.grams;',
  ],
])("puts the root cause first, beside %s", async (_, query) => {
  expect(await firstPlace(query)).toBe("src/cart.js:9");
});

it("finds the innermost method in Maven's summary", async () => {
  const files = { "Cart.java": "class Cart {\n  int load() {\n  }\n  int share() {\n    return 1 / 0;\n  }\n}\n" };
  expect(await firstPlace("[ERROR]   Cart.load:2->Cart.share:5 » Arithmetic / by zero", files)).toBe("Cart.java:5");
});

it("reads a record that is nested too deeply to walk", async () => {
  const record = `{"msg":"no box","file":"src/cart.js:9","frames":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  expect(await firstPlace(record)).toBe("src/cart.js:9");
});

const before = (prefix) => (text) => text.replace(/^/gm, prefix);
const FAILURE = [
  "=== FAILURES ===",
  ">       total += item.box.grams;",
  "E       AttributeError: box",
  "",
  `/${"deep/".repeat(14)}src/cart.js:2: AttributeError`,
].join("\n");

it.each(
  Object.entries({
    "GitHub's log": before("test\tRun tests\t2026-03-01T10:00:01.1234567Z "),
    Jenkins: before("[2026-03-01T10:00:01.123Z] "),
    "a clock": before("10:00:01  "),
    Heroku: before("2026-03-01T10:00:01.123456+00:00 app[web.1]: "),
    syslog: before("Mar 01 10:00:01 web1 shop[812]: "),
    Compose: before("shop_api   | "),
    BuildKit: before("#12 3.141 "),
    Turborepo: before("@shop/api:test: "),
    concurrently: before("[1] "),
    "a quotation": before("> "),
    "an indented block": (text) => `It fails:\n\n${before("    ")(text)}`,
    "a terminal of 80 columns": (text) => text.replace(/.{80}/g, "$&\n"),
    "a JUnit report": (text) => `<failure>${text.replaceAll("\n", "&#10;")}&#10;</failure>`,
    "colour codes in a record": (text) => JSON.stringify({ output: before("\u001b[31m")(text) }),
    "spelt colour codes": before("^[[31m"),
    "the newest line first": (text) =>
      text
        .split("\n")
        .map((line, at) => `2026-03-01T10:00:01.${at}Z ${line}`)
        .reverse()
        .join("\n"),
  }),
)("reads a failure through %s", async (_, write) => {
  expect(await firstPlace(write(FAILURE))).toBe("src/cart.js:9");
});
