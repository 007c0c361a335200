import { describe, expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

const FARE = { "fare.ts": "export function <|>fare(cents) {}" };

describe("markup", () => {
  it("reads Vue's handlers, bindings, interpolations and loops", () =>
    checkCallers({
      ...FARE,
      "A.vue": `<template>
  <p>fare is due</p>
  <a @click="fare">x</a> <!-- # resolved -->
  <a @click="n++; fare(1)" /> <!-- # resolved -->
  <b :class="{ low: fare(2) < 3 }" /> <!-- # resolved -->
  {{ fare(3) }} <!-- # resolved -->
  <i v-for="fare in all">{{ fare }}</i>
</template>
<script setup>
import { fare } from "./fare";
</script>`,
    }));

  it("finds a Vue component's methods among its options", () =>
    checkCallers({
      "A.vue": `<template><a @click="save()" /></template> <!-- # resolved -->
<script>
export default defineComponent({ methods: { <|>save() {} } });
</script>`,
    }));

  it("counts a component's tag, however it is spelt", () =>
    checkCallers({
      "tag.ts": "export function <|>PriceTag() {}",
      "A.vue": `<script setup>import { PriceTag } from "./tag";</script>
<template><PriceTag /> <!-- # resolved -->
<price-tag></price-tag></template> <!-- # resolved -->`,
    }));

  it.each(["vue", "svelte"])("traces a .%s component by its file's name", async (extension) => {
    const root = makeFolder({
      [`price-tag.${extension}`]: "<script>const cents = 1;</script>\n",
      [`Shelf.${extension}`]: `<script setup>import Tag from "./price-tag.${extension}";</script>\n<template><Tag /></template>\n`,
    });
    const { data } = await openNavigator(root).traceCallers({ symbol: "PriceTag" });
    expect(data.items).toMatchObject([{ line: 2, caller: "Shelf", relation: "renders", confidence: "resolved" }]);
  });

  it("reads Svelte's blocks and directives", () =>
    checkCallers({
      ...FARE,
      "A.svelte": `<script>import { fare } from "./fare";</script>
<p>It's the fare</p>
{#if fare(1) > 2} <!-- # resolved -->
<a onclick={() => { fare(2); }}>x</a> <!-- # resolved -->
{/if}
<a use:fare /> <!-- # resolved -->
{#each fare(3) as row (row.id)}{row}{/each} <!-- # resolved -->`,
    }));

  it("reads Astro's front matter and expressions", () =>
    checkCallers({
      ...FARE,
      "a.astro": `---
import { fare } from "./fare";
fare(1); // resolved
---
{rows.map((row) => <li>{fare(row)}</li>)} <!-- # resolved -->`,
    }));

  it("binds an Angular template to its own component", () =>
    checkCallers({
      "loan.ts": `@Component({ templateUrl: "./loan.html" })\nexport class Loan { <|>renew() {} }`,
      "loan.html": `<a (click)="renew()">renew</a> <!-- # resolved -->
@if (renew() | async) { ok } <!-- # resolved -->`,
      "shelf.ts": `import { Loan } from "./loan";
@Component({ template: \`<a (click)="renew()"></a>
  <b *ngFor="let loan of loans">{{ loan.renew() }}</b>\` }) // resolved
export class Shelf { loans: Loan[]; renew() {} }`,
    }));

  it("finds an Angular component by its selector", () =>
    checkCallers({
      "loan.ts": `@Component({ selector: "lib-loan", template: "" })\nexport class <|>Loan {}`,
      "shelf.component.html": `<lib-loan /> <!-- # resolved -->`,
    }));
});

it("reads a notebook's code cells, and not its prose or magics", async () => {
  const cell = (cell_type, ...source) => ({ cell_type, source });
  const cells = [
    cell("markdown", "load()"),
    cell(
      "code",
      "%time x\n",
      "from gauges import load\n",
      "def wet():\n",
      '    """Say "hi"."""\n',
      '    return load("a\\n")',
    ),
    cell("code", "wet()"),
  ];
  const root = makeFolder({ "gauges.py": "def load(name): pass", "a.ipynb": JSON.stringify({ cells }, null, 1) });
  const sitesOf = async (symbol) =>
    (await openNavigator(root).traceCallers({ symbol })).data.items.map(({ line, caller, confidence }) => [
      line,
      caller,
      confidence,
    ]);
  expect(await sitesOf("load")).toEqual([[16, "wet", "resolved"]]);
  expect(await sitesOf("wet")).toEqual([[22, "<module>", "resolved"]]);
});

it("follows a shell function through source, in scripts that only a shebang names", () =>
  checkCallers({
    "lib/log.sh": "<|>warn() { echo warn; }",
    "lib/net.sh": "fetch() { warn down; } # resolved",
    "bin/deploy": `#!/usr/bin/env bash
. "$(dirname "$0")/../lib/log.sh"
source "$ROOT/lib/net.sh"
trap warn EXIT # resolved
x=$(warn a) # resolved`,
    "bin/other.sh": "warn() { :; }\nwarn b",
  }));
