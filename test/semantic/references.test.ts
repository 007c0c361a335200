import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { writeFiles } from "../support/repository.js";
import { linesOf, openProject, placesOf, TSCONFIG } from "./fixture.js";

async function checkReferences(files, expected, options = {}) {
  const { navigator, at } = openProject(files);
  const answer = await navigator.references({ ...at, ...options });
  expect(linesOf(answer.result)).toEqual(expected);
  return { ...answer, navigator };
}

const manifest = (name, fields = {}) => JSON.stringify({ name, ...fields });

describe("references", () => {
  it("follows a name through renamed exports and imports", async () => {
    const { result, collection } = await checkReferences(
      {
        "tax.ts": "export function <|>vat() {}",
        "index.ts": `export { vat as levy } from "./tax";`,
        "cart.ts": `import { levy as duty } from "./index";\nduty();`,
      },
      ["cart.ts:1", "cart.ts:1", "cart.ts:2", "index.ts:1", "index.ts:1", "tax.ts:1"],
    );
    expect(result.alsoSearchedAs).toEqual(["duty", "levy"]);
    expect(collection.status).toBe("complete");
  });

  it("reaches the declaration from a use of a renamed import", () =>
    checkReferences(
      {
        "tax.ts": "export function vat() {}",
        "a.ts": `import { vat as levy } from "./tax";\n<|>levy();`,
        "b.ts": `import { vat } from "./tax";`,
      },
      ["a.ts:1", "a.ts:1", "a.ts:2", "b.ts:1", "tax.ts:1"],
    ));

  it("finds a default export under a name of the importer's choosing", () =>
    checkReferences(
      {
        "tax.ts": "export default function <|>vat() {}",
        "app/tsconfig.json": TSCONFIG,
        "app/a.ts": `import levy from "../tax";\nlevy();`,
      },
      ["app/a.ts:1", "app/a.ts:2", "tax.ts:1"],
    ));

  it("follows CommonJS where there is no config", () =>
    checkReferences(
      {
        "tsconfig.json": undefined,
        "tax.js": "function <|>vat() {}\nmodule.exports = { vat };",
        "cart.js": `const { vat } = require("./tax");\nvat();`,
        "more.js": `const tax = require("./tax");\ntax.vat();\nconst { vat: levy } = require("./tax");\nlevy();`,
      },
      ["cart.js:1", "cart.js:2", "more.js:2", "more.js:3", "more.js:3", "more.js:4", "tax.js:1", "tax.js:2"],
    ));

  it("says what every text match is", async () => {
    const { result, collection, navigator, continueWith } = await checkReferences(
      {
        "a.ts": `export const cart = { <|>total: 1 };\ncart.total;\ncart["total"];\nconst subtotal = 1;`,
        "b.ts": `export const total = 2;\n// total\n"a total";\n(null as any).total;\nexport const { total: x } = null as any;`,
        "c.ts": `import { total } from "absent";`,
        "d.ts": `export {};\ntotal;\n/** The total. */\nconst y = \`total \${1}\`;`,
      },
      ["a.ts:1", "a.ts:2", "a.ts:3"],
    );
    expect(result.textSearch).toEqual({
      matchesFound: 12,
      matchesChecked: 12,
      matchesToRequestedSymbol: 3,
      matchesToDifferentSymbols: 1,
      matchesWhoseDefinitionCouldNotBeResolved: 8,
    });
    expect(collection.status).toBe("partial");
    expect(continueWith).toEqual(["lsp_unresolved_reference_page"]);
    const page = await navigator.unresolvedReferencePage({ referenceSetId: result.referenceSetId });
    expect(page.result.candidates.map(({ file, range, reason }) => `${file}:${range.start.line} ${reason}`)).toEqual([
      "b.ts:2 in-comment",
      "b.ts:3 in-string-or-text",
      "b.ts:4 receiver-has-no-known-type",
      "b.ts:5 receiver-has-no-known-type",
      "c.ts:1 import-not-resolved",
      "d.ts:2 no-definition",
      "d.ts:3 in-comment",
      "d.ts:4 in-string-or-text",
    ]);
  });

  it("is complete although the name also stands in a comment and a sentence", async () => {
    const files = { "a.ts": `export const <|>net = 1; // net\nexport const label = "the net price";` };
    const { result, collection, continueWith } = await checkReferences(files, ["a.ts:1"]);
    expect(collection.status).toBe("complete");
    expect(result.unresolvedByReason).toEqual({ "in-comment": 1, "in-string-or-text": 1 });
    expect(continueWith).toContain("lsp_unresolved_reference_page");
  });

  it("tells prose from a string that may be a key, and from a template that it cannot read", async () => {
    const { result } = await checkReferences(
      {
        "a.ts": "export const cart = { <|>total: 1 };",
        "b.ts": `import "total";\n"the total";\n(null as any)["total"];`,
        "c/tsconfig.json": TSCONFIG,
        "c/C.vue": `<script setup lang="ts"></script><template lang="pug">b {{ cart.total }}</template>`,
      },
      ["a.ts:1"],
    );
    expect(result.unresolvedByReason).toEqual({
      "in-string-or-text": 2,
      "string-may-be-a-key": 1,
      "template-not-read": 1,
    });
  });

  it("knows that nothing elsewhere is a binding that never leaves its file", async () => {
    const files = { "a.ts": "const <|>net = 1;\nexport const gross = net;", "b.ts": "(0 as any).net; // net" };
    const { result } = await checkReferences(files, ["a.ts:1", "a.ts:2"]);
    expect(result.textSearch.matchesToDifferentSymbols).toBe(1);
    expect(result.unresolvedByReason).toEqual({ "in-comment": 1 });
  });

  it("loads another project only where a match there could be the symbol", async () => {
    const { result } = await checkReferences(
      {
        "a.ts": "const <|>net = 1;\nexport { net };",
        "b/tsconfig.json": "{ nope",
        "b/b.ts": "export const twice = (net: number) => net * 2; // net",
        "c/tsconfig.json": TSCONFIG,
        "c/c.ts": `import * as a from "../a";\na["net"];`,
      },
      ["a.ts:1", "a.ts:2", "c/c.ts:2"],
    );
    expect(result.unresolvedByReason).toEqual({ "in-comment": 1 });
  });

  const monorepo = {
    "tsconfig.json": undefined,
    "lib/package.json": manifest("@shop/lib", {
      exports: { "./*": { types: "./dist/*.d.ts", default: "./dist/*.js" } },
    }),
    "lib/tsconfig.json": TSCONFIG,
    "lib/src/tax.ts": "export function <|>vat() {}",
    "app/package.json": manifest("app"),
    "app/tsconfig.json": TSCONFIG,
    "app/main.ts": `import { vat as levy } from "@shop/lib/tax";\nlevy();`,
  };
  const acrossPackages = ["app/main.ts:1", "app/main.ts:1", "app/main.ts:2", "lib/src/tax.ts:1"];

  it("crosses packages that only exports join, unbuilt", async () => {
    const { result } = await checkReferences(monorepo, acrossPackages);
    expect(result.references).toEqual({
      verifiedTotal: 4,
      foundByOwningWorkspaceLanguageServer: 1,
      verifiedFromOtherWorkspaces: 3,
    });
  });

  it("sees through a referenced project's build output", () =>
    checkReferences(
      {
        ...monorepo,
        ".gitignore": "made",
        "lib/tsconfig.json": `{ "compilerOptions": { "composite": true, "outDir": "made", "rootDir": "src" } }`,
        "lib/made/tax.d.ts": "export declare function vat(): void;",
        "app/tsconfig.json": `{ "references": [{ "path": "../lib" }] }`,
        "app/main.ts": `import { vat as levy } from "../lib/made/tax.js";\nlevy();`,
      },
      acrossPackages,
    ));

  it("stays in one project when asked", () =>
    checkReferences(monorepo, ["lib/src/tax.ts:1"], { crossWorkspace: false }));

  it("reports the matches under another package's broken config", async () => {
    const { result } = await checkReferences({ ...monorepo, "app/tsconfig.json": "{ nope" }, ["lib/src/tax.ts:1"]);
    expect(result.unresolvedByReason).toEqual({ "broken-project-config": 1 });
  });

  it("finds the owner through references, extends and paths", async () => {
    const { navigator, at } = openProject({
      "tsconfig.json": `{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }`,
      "base.json": `{ "compilerOptions": { "paths": { "~/*": ["./src/*"] } } }`,
      "tsconfig.app.json": `{ "extends": "./base.json", "include": ["src"] }`,
      "src/tax.ts": "export const vat = 1;",
      "src/cart.ts": `import { vat } from "~/tax";\n<|>vat;`,
    });
    const { result } = await navigator.definition(at);
    expect(result).toMatchObject({ definitions: [{ file: "src/tax.ts" }], project: { config: "tsconfig.app.json" } });
  });

  it("calls a constructor by its written name", async () => {
    const { navigator, at } = openProject({ "a.ts": "class Cart {\n  constructor() {}\n}\nnew <|>Cart();" });
    expect((await navigator.definition(at)).result.definitions.map(({ name }) => name)).toEqual([
      "Cart",
      "constructor",
    ]);
  });

  it("leaves out the declaration, and never the position asked about", async () => {
    const files = { "a.ts": "export const vat = 1;\n<|>vat;" };
    const { navigator, result } = await checkReferences(files, ["a.ts:2"], { includeDeclaration: false });
    expect(linesOf((await navigator.referencePage({ referenceSetId: result.referenceSetId })).result)).toEqual([
      "a.ts:2",
    ]);
  });

  it("is limited only by a limit that the caller set", async () => {
    const { navigator, at } = openProject({ "a.ts": "export const <|>vat = 1;", "b.ts": "export const vat = 2;" });
    const { collection, result, request } = await navigator.countReferences({ ...at, maxCandidates: 1 });
    expect(collection.status).toBe("limited");
    expect(result.textSearch).toMatchObject({ matchesFound: 2, matchesChecked: 1 });
    expect(request.maxCandidates).toEqual({ mode: "maximum", maximum: 1 });
    expect((await navigator.countReferences(at)).collection.status).toBe("complete");
  });

  it("reads Vue scripts and templates", async () => {
    const { result } = await checkReferences(
      {
        "tax.ts": "export function <|>vat(n: number) { return n; }",
        "A.vue": `<script setup lang="ts">\nimport { vat } from "./tax";\n</script>\n<template>\n<b :id="vat(1)">{{ vat(2) }} vat</b>\n</template>`,
      },
      ["A.vue:2", "A.vue:5", "A.vue:5", "tax.ts:1"],
    );
    expect(result.unresolvedByReason).toEqual({ "in-string-or-text": 1 });
  });

  it("knows the type of a template's loop variable", async () => {
    const { navigator } = await checkReferences(
      {
        "A.vue": `<script setup lang="ts">\nconst rows = () => [{ <|>net: 1 }];\n</script>\n<template><b v-for="row in rows()" :id="row.net" /></template>`,
        "node_modules/vue/index.d.ts": "export interface Ref<T> { value: T; isRef: true }",
      },
      ["A.vue:2", "A.vue:4"],
    );
    expect((await navigator.documentSymbols({ file: "A.vue" })).result.symbols.map(({ name }) => name)).toEqual([
      "rows",
      "net",
    ]);
  });

  it("finds a component's tags and its other importers", async () => {
    const use = (name, tag) =>
      `<script setup lang="ts">\nimport ${name} from "./PriceTag.vue";\n</script>\n<template><${tag} /></template>`;
    await checkReferences(
      {
        "PriceTag.vue": "<template><b /></template>",
        "A.vue": use("<|>PriceTag", "price-tag"),
        "B.vue": use("Cost", "Cost"),
      },
      ["A.vue:2", "A.vue:4", "B.vue:2", "B.vue:4"],
    );
  });

  it("gives the same places for CRLF, a BOM, UTF-16 and a syntax error", async () => {
    const text = `import { vat } from "./tax";\nconst s = "😀"; vat;\n`;
    const { navigator, at } = openProject({
      "tax.ts": "export const <|>vat = 1;",
      "bom.ts": `\ufeff${text.replaceAll("\n", "\r\n")}`,
      "broken.ts": `${text}function (`,
      "wide.ts": Buffer.from(`\ufeff${text}`, "utf16le"),
    });
    const expected = ["bom", "broken", "wide"].flatMap((name) => [`${name}.ts:1:10`, `${name}.ts:2:17`]);
    expect(placesOf((await navigator.references(at)).result)).toEqual([...expected, "tax.ts:1:14"].sort());
  });

  it("counts what was written, whatever the mix of uses", async () => {
    const { navigator, at, root } = openProject({ "tax.ts": "export const <|>vat = 1;" });
    const lines = { use: "tax.vat;", other: "({ vat: 2 });", comment: "// vat", longer: "const vat$ = 0;" };
    const mixes = fc.array(fc.constantFrom(...Object.keys(lines)), { maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(mixes, async (kinds) => {
        writeFiles(root, {
          "use.ts": [`import * as tax from "./tax";`, ...kinds.map((kind) => lines[kind])].join("\n"),
        });
        const count = (kind) => kinds.filter((each) => each === kind).length;
        expect((await navigator.countReferences(at)).result.textSearch).toEqual({
          matchesFound: 1 + kinds.length - count("longer"),
          matchesChecked: 1 + kinds.length - count("longer"),
          matchesToRequestedSymbol: 1 + count("use"),
          matchesToDifferentSymbols: count("other"),
          matchesWhoseDefinitionCouldNotBeResolved: count("comment"),
        });
      }),
      { seed: 7, numRuns: 15 },
    );
  });
});

describe("by name", () => {
  const files = {
    "a.ts": "export function total() {}\nexport const all = { total };",
    "b.ts": "export class Cart { total() {} subTotal = 1; }",
    "c.ts": `import { total } from "./a";\nimport Widget from "./w";\ntotal();`,
    "w.ts": "export default () => 1;",
  };

  it("takes a file hint in another case, or with its accents composed otherwise", async () => {
    const source = "export const total = 1;\n";
    const { navigator } = openProject({ "Cafe\u0301.ts": source, "Cart.ts": source, "cart/sum.ts": source });
    const hinted = async (fileHint) =>
      (await navigator.countNamedSymbol({ symbol: "total", fileHint })).result.definitions.map(({ file }) =>
        file.normalize(),
      );
    expect(await hinted("caf\u00e9")).toEqual(["Caf\u00e9.ts"]);
    expect(await hinted("Cart")).toEqual(["Cart.ts"]);
  });

  it("selects definitions, and says when that needs a follow-up", async () => {
    const { navigator } = openProject(files);
    const both = await navigator.countNamedSymbol({ symbol: "total" });
    expect(both.result.definitions.map(({ file, references }) => [file, references.verifiedTotal])).toEqual([
      ["a.ts", 4],
      ["b.ts", 1],
    ]);
    expect(both.result.semanticEvidence.followUpReasons).toEqual(["multiple-definitions-selected"]);
    const one = await navigator.auditNamedSymbol({ symbol: "total", fileHint: "b.ts" });
    expect(one.result.semanticEvidence.status).toBe("usable-as-requested");
    expect(one.result.audits[0].signature).toBe("(method) Cart.total(): void");
    expect((await navigator.countNamedSymbol({ symbol: "total", maxDefinitions: 1 })).collection.status).toBe(
      "limited",
    );
  });

  it("checks a hinted file that declares no such name", async () => {
    const { navigator } = openProject(files);
    const { result, continueWith } = await navigator.auditNamedSymbol({ symbol: "Widget", fileHint: "w.ts" });
    expect(result.definitionSelectionStatus).toBe("no-definition-selected");
    expect(result.fileHintResolution).toMatchObject({ matchesResolvingToHintedFile: 1, firstMatch: { file: "c.ts" } });
    expect(continueWith).not.toContain("lsp_reference_page");
  });

  it("lists symbols and counts text", async () => {
    const { navigator } = openProject(files);
    const found = await navigator.workspaceSymbols({ query: "total", maxResults: 2 });
    expect(found).toMatchObject({
      result: { symbolsFound: 3 },
      collection: { status: "complete" },
      presentation: { mode: "subset" },
    });
    const { symbols } = (await navigator.documentSymbols({ file: "b.ts" })).result;
    expect(symbols.map(({ container, name }) => [container, name])).toEqual([
      [undefined, "Cart"],
      ["Cart", "total"],
      ["Cart", "subTotal"],
    ]);
    expect((await navigator.countTextMatches({ symbol: "total" })).result).toMatchObject({
      matchesFound: 5,
      filesContainingMatches: 3,
    });
  });
});
