import { utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseTag } from "../../src/features/tags/tags-file.js";
import { connectServer } from "../support/front-ends.js";
import { makeFolder, writeFiles } from "../support/repository.js";

const FILES = {
  "src/orders.js": "function processOrder() {}\nclass OrderModel {}\n",
  "src-old/orders.js": "function processOrder() {}\n",
  "jobs/sync.js": "// nightly\n\nprocessOrder(1); processOrder(2);\nprocessOrders();\n",
  "vendor/lib.js": "function processOrder() {}\n",
  "game/ship.tcl": "-- moved down\nfunction ship_order()\nend\n",
  ".env": "ORDER_KEY=1\n",
};

async function serve(env = {}, root = makeFolder(FILES)) {
  const { call } = await connectServer(root, { args: ["--toolset", "tags"], env });
  return async (tool, input?) => (await call(tool, input)).text.split("\n");
}

it("finds definitions by a part of the name, with each filter", async () => {
  const ask = await serve();
  expect(await ask("find_symbol", { query: "order", scope: "src" })).toEqual([
    "OrderModel [class] → src/orders.js:2",
    "processOrder [function] → src/orders.js:1",
  ]);
  expect(await ask("find_symbol", { query: "order", kind: "class" })).toHaveLength(1);
  expect(await ask("find_symbol", { query: "PROCESSORDER", exact: true, scope: "src-" })).toEqual([
    "processOrder [function] → src-old/orders.js:1",
  ]);
  expect((await ask("find_symbol", { query: "order", limit: 1 }))[1]).toContain("Showing 1 of 3");
  expect((await ask("find_symbol", { query: "Order", exact: true }))[0]).toContain(
    'No symbols found for "Order". Closest: OrderModel',
  );
  expect((await ask("find_symbol", { query: "a", scope: "../" }))[0]).toContain("PATH_OUTSIDE_WORKSPACE");
});

it("takes a scope with backslashes or a leading dot", async () => {
  const ask = await serve({}, makeFolder({ ...FILES, ".tools/a.js": "\n" }));
  const inSource = ["processOrder [function] → src/orders.js:1"];
  for (const scope of ["src\\ord", ".\\src\\", "./src/ord"])
    expect(await ask("find_symbol", { query: "processOrder", scope })).toEqual(inSource);
  expect(await ask("find_symbol", { query: "processOrder", scope: "." })).toHaveLength(2);
});

it("lists each line that holds the whole word", async () => {
  const ask = await serve();
  expect(await ask("find_references", { symbol: "processOrder", glob: "jobs/**" })).toEqual([
    "jobs/sync.js:3  processOrder(1); processOrder(2);",
  ]);
  expect((await ask("find_references", { symbol: "processOrder", limit: 2 }))[2]).toContain("Showing 2 of 3");
  expect(await ask("find_references", { symbol: "ORDER_KEY" })).toEqual(['No references found for "ORDER_KEY".']);
});

it("takes its root and its exclusions from the variables", async () => {
  const env = { CTAGS_ROOT: makeFolder(FILES), CTAGS_EXCLUDE_DIRS: "src*, game/", CTAGS_EXCLUDE_FILES: "jobs/sync.js" };
  const ask = await serve(env, makeFolder());
  expect(await ask("find_references", { symbol: "processOrder" })).toEqual([
    "vendor/lib.js:1  function processOrder() {}",
  ]);
  expect(await ask("refresh_tags")).toEqual([
    "Tags refreshed. 1 file indexed.",
    "Excluded dirs: src*, game",
    "Excluded files: jobs/sync.js",
  ]);
});

it("adds a tags file's symbols for other languages, at the lines where they are now", async () => {
  const rows = [
    "!_TAG_FILE_FORMAT\t2\t/extended format/",
    'ship_order\tgame/ship.tcl\t/^function ship_order()$/;"\tf\tline:1',
    'ship_gone\tgame/ship.tcl\t/^function ship_gone()$/;"\tf',
    'ship_parsed\tsrc/orders.js\t/^function processOrder() {}$/;"\tf',
    'ship_secret\t.env\t/^ORDER_KEY/;"\tv',
    "ship_torn\tgame",
  ];
  const root = makeFolder({ ...FILES, ".tags": rows.join("\r\n") });
  const ask = await serve({ CTAGS_FILE: join(root, ".tags"), CTAGS_STALE_HOURS: "4" }, root);
  expect(await ask("find_symbol", { query: "ship", kind: "function" })).toEqual([
    "ship_order [function] → game/ship.tcl:2",
  ]);
  const fiveHoursAgo = new Date(Date.now() - 5.5 * 3_600_000);
  utimesSync(join(root, ".tags"), fiveHoursAgo, fiveHoursAgo);
  expect(await ask("find_symbol", { query: "ship" })).toEqual([
    expect.stringContaining("ship_order"),
    expect.stringContaining("5 hours old"),
  ]);
  writeFiles(root, { ".tags": "not tags\n" });
  expect((await ask("refresh_tags")).at(-1)).toContain("holds no tags");
});

const SEED = { seed: 20_240_611, numRuns: 500 };
const anyOf = (characters: string, minLength = 1) => fc.string({ unit: fc.constantFrom(...characters), minLength });

it("reads back any tag as ctags would write it", () => {
  const tags = fc.record({
    name: anyOf("ab_$é :"),
    file: anyOf("ab/. é\\"),
    pattern: anyOf('ab /?\\\t;"^$:'),
    kind: fc.constantFrom("f", "function"),
    line: fc.integer({ min: 1, max: 1e6 }),
  });
  const styles = fc.record({
    mark: fc.constantFrom("/", "?"),
    isCombined: fc.boolean(),
    kindKey: fc.constantFrom("", "kind:"),
  });
  const property = fc.property(tags, styles, (tag, { mark, isCombined, kindKey }) => {
    const escaped = tag.pattern.replaceAll("\\", "\\\\").replaceAll(mark, `\\${mark}`);
    const address = `${isCombined ? `${tag.line};` : ""}${mark}^${escaped}$${mark};"`;
    const row = [
      tag.name,
      tag.file,
      address,
      kindKey + tag.kind,
      "class:A",
      ...(isCombined ? [] : [`line:${tag.line}`]),
    ].join("\t");
    expect(parseTag(row)).toEqual(tag);
  });
  fc.assert(property, SEED);
});

it("gives a whole tag or none for any row", () => {
  const property = fc.property(anyOf('a1\t/\\;"$:', 0), (row) => {
    const tag = parseTag(row);
    return (
      tag === undefined || (row.startsWith(`${tag.name}\t${tag.file}\t`) && (tag.line ?? tag.pattern) !== undefined)
    );
  });
  fc.assert(property, SEED);
});
