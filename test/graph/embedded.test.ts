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

  it("lists a component in its outline, and finds it by a part of its name", async () => {
    const navigator = openNavigator(makeFolder({ "price-tag.vue": "<script setup>\nfunction pay() {}\n</script>\n" }));
    const { items } = await navigator.outline({ path: "price-tag.vue" });
    expect(items.map(({ name }) => name)).toEqual(["PriceTag", "pay"]);
    const { data } = await navigator.findSymbol({ symbol: "price", match: "fuzzy" });
    expect(data.items).toMatchObject([{ symbol: "PriceTag", path: "price-tag.vue" }]);
  });

  it("finds a Vue component that is used with no import, under another name, or lazily", async () => {
    const root = makeFolder({
      "components/base/Icon.vue": "<template><i /></template>\n",
      "pages/a.vue": "<template>\n<base-icon />\n<other-icon />\n</template>\n",
      "pages/b.vue": `<template><Glyph /></template>
<script>import Icon from "../components/base/Icon.vue";
export default { components: { Glyph: Icon } };</script>\n`,
      "routes.ts": `export const routes = [{ component: () => import("./components/base/Icon.vue") }];\n`,
    });
    const { data } = await openNavigator(root).traceCallers({ symbol: "Icon" });
    expect(data.items.map(({ path, line }) => `${path}:${line}`)).toEqual([
      "pages/a.vue:2",
      "pages/b.vue:1",
      "pages/b.vue:3",
      "routes.ts:1",
    ]);
  });

  it("ends a slot's variables with its element", () =>
    checkCallers({
      ...FARE,
      "A.vue": `<script setup>import { fare } from "./fare";</script>
<template>
  <Row
    v-slot="{ fare }"
  >
    {{ fare() }}
  </Row>
  {{ fare() }} <!-- # resolved -->
</template>`,
    }));

  it("lets a Vue component's options see each other through this", () =>
    checkCallers({
      "A.vue": `<script>
export default {
  mounted() { this.total; }, // resolved
  computed: { <|>total() {} },
  methods: { show() { return this.total; } }, // resolved
};
</script>`,
    }));

  it("finds an Angular pipe, directive, host binding and tracker", async () => {
    await checkCallers({
      "money.ts": `@Pipe({ name: "money" })\nexport class Money { <|>transform(value) {} }`,
      "a.component.html": `<b>{{ total | money }}</b> <!-- # resolved -->\n<b>{{ total || money }}</b>`,
    });
    await checkCallers({
      "glow.ts": `@Directive({ selector: "button[appGlow], lib-glow" })\nexport class <|>Glow {}`,
      "a.component.html": `<button appGlow></button> <!-- # resolved -->\n<lib-glow /> <!-- # resolved -->\n<button></button>`,
    });
    await checkCallers({
      "row.ts": `@Component({
  host: { "(keyup)": "idOf($event)" }, // resolved
  templateUrl: "./row.component.html" })
export class Row { <|>idOf(row) {} }`,
      "row.component.html": `<b *ngFor="let row of rows; trackBy: idOf"></b> <!-- # resolved -->
@for (row of rows; track idOf(row)) {} <!-- # resolved -->
<b [id]="this.idOf(1)"></b> <!-- # resolved -->`,
    });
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

it("finds a shell function that is handed on, or loaded by a computed path", () =>
  checkCallers({
    "lib/jobs.sh": "<|>sync_all() { :; }",
    "bin/a.sh": `. lib/jobs.sh
retry sync_all # resolved
trap 'echo bye; sync_all' EXIT # resolved
export -f sync_all # resolved
echo "sync_all is done"`,
    "bin/b.sh": `for file in lib/*.sh; do . "$file"; done\nsync_all # probable`,
    "test/a.bats": `@test "syncs" {\n  run sync_all # probable\n}`,
  }));

it("reads the code after a notebook's timing magic, and no other magic", async () => {
  const source = ["def wet(): pass\n", "%time wet()\n", "files = !ls wet\n", "wet?\n", "x = (1\n", "  % wet())"];
  const root = makeFolder({ "a.ipynb": JSON.stringify({ cells: [{ cell_type: "code", source }] }, null, 1) });
  const { data } = await openNavigator(root).traceCallers({ symbol: "wet" });
  expect(data.items.map(({ line }) => line)).toEqual([7, 11]);
});

it("says that an operator's uses are not traced", async () => {
  const root = makeFolder({
    "a.kt": "class Sum {\n  operator fun plus(other: Sum) = this\n}\nval b = Sum() + Sum()\n",
  });
  const { status, errors } = await openNavigator(root).traceCallers({ symbol: "plus" });
  expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining("through an operator")]);
});

it("reads a Vue component's dynamic arguments and its style's bindings", () =>
  checkCallers({
    "A.vue": `<script setup>
function <|>tint() {}
</script>
<template><b :[tint()]="1" /> <!-- // resolved --></template>
<style>b { color: v-bind("tint()") } /* // resolved */</style>`,
  }));

it("reads the Ruby in an ERB template, and not its text", () =>
  checkCallers({
    "app/models/ticket.rb": `class Ticket\n  def <|>fare; end\nend\nclass Toll\n  def fare; end\nend`,
    "app/views/show.html.erb": `<h1>fare</h1><%# a comment %>
<% [Ticket.new].each do |each| # one %><b><%= each.fare -%></b> # resolved
<% end %>
<%= @ticket.fare if @toll %> # probable`,
  }));

it("takes a Vue watcher's text for a use, and reads on after v-pre", () =>
  checkCallers({
    "A.vue": `<template>
  <div v-pre><div>{{ a }}</div></div>
  <a @click="save" /> <!-- # resolved -->
</template>
<script>
export default {
  watch: { draft: "save" }, // resolved
  methods: { <|>save() {} },
};
</script>`,
  }));

it("binds nothing under v-pre", async () => {
  const root = makeFolder({
    "A.vue": `<template><p v-pre><p></p>{{ save() }}</p></template>\n<script setup>\nfunction save() {}\n</script>`,
  });
  const { meta } = await openNavigator(root).traceCallers({ symbol: "save" });
  expect(meta.counts).toMatchObject({ resolved: 0, probable: 0 });
});

describe("Vue", () => {
  it("reads statements in a handler, patterns in a slot, shorthands and Pug", () =>
    checkCallers({
      ...FARE,
      "A.vue": `<template>
  <a @click="if (n) { fare(); n++ }" /> <!-- # resolved -->
  <Row :fare /> <!-- # resolved -->
  <Row .price="fare()" /> <!-- # resolved -->
  <Row #default="{ price = fare() }" /> <!-- # resolved -->
</template><script setup>import { fare } from "./fare";</script>`,
      "B.vue": `<template lang="pug">
a(@click="fare()") // resolved
</template>
<script setup>import { fare } from "./fare";</script>`,
    }));

  it("runs a directive by its name", () =>
    checkCallers({
      "A.vue": `<script setup>const <|>vAutoFocus = (el) => el.focus();</script>
<template><input v-auto-focus /></template> <!-- # resolved -->`,
    }));

  it("takes a tag of one word for a component, unless HTML has it", async () => {
    const tags = `<template>\n<navbar /> <!-- # resolved -->\n<header />\n</template>`;
    await checkCallers({ "A.vue": `<script setup>function <|>Navbar() {}</script>\n${tags}` });
    await checkCallers({ "A.vue": `<script setup>function <|>Header() {}</script>\n<template><header /></template>` });
  });

  it("finds a method in a mixin, a base, a script apart or a class", async () => {
    const template = `<template><a @click="save" /></template> <!-- # resolved -->\n`;
    await checkCallers({
      "saves.js": "export default defineComponent({ methods: { <|>save() {} } });",
      "A.vue": `${template}<script>import saves from "./saves"; export default { mixins: [saves] };</script>`,
      "B.vue": `${template}<script>import saves from "./saves"; export default { extends: saves };</script>`,
      "C.vue": `${template}<script src="./saves.js"></script>`,
    });
    await checkCallers({ "A.vue": `${template}<script>export default class A extends Vue { <|>save() {} }</script>` });
  });

  it("finds what Nuxt imports by itself", () =>
    checkCallers({
      "web/nuxt.config.ts": "export default defineNuxtConfig({});",
      "web/composables/fare.ts": "export function <|>useFare() {}",
      "web/pages/a.vue": "<template>{{ useFare() }}</template> <!-- # resolved -->",
      "web/utils/sum.ts": "export const sum = () => useFare(); // resolved",
    }));

  it.each(["() => { function <|>save() {}\nreturn { save }; // resolved\n}", "{ actions: { <|>save() {} } }"])(
    "follows a store's hook: %s",
    (store) =>
      checkCallers({
        "cart.ts": `export const useCart = defineStore("cart", ${store});\nclass Draft { save() {} }`,
        "a.ts": `import { useCart } from "./cart";\nuseCart().save(); // resolved`,
      }),
  );
});

it("reads on after a quote or a brace in a Svelte comment or regular expression", () =>
  checkCallers({
    ...FARE,
    "A.svelte": `<script>import { fare } from "./fare";</script>
{name.replace(/[{']/g, "")}
<a onclick={() => {
  // it's a {
}} class:fare /> <!-- # resolved -->
<Row let:fare>
  {fare()}
</Row>
{#snippet row(price = fare())}{price}{/snippet} <!-- # resolved -->`,
  }));

it("reads HTML in an Astro expression, and the attributes of a script", () =>
  checkCallers({
    ...FARE,
    "a.astro": `---
import { fare } from "./fare";
---
<script type="application/ld+json" set:html={fare()} /> <!-- # resolved -->
{rows.map((row) => (
  <dt><br> It's</dt>
  <dd>{fare(row)}</dd> <!-- # resolved -->
))}`,
  }));

it("reads each clause of an Angular directive or block", () =>
  checkCallers({
    "row.ts": `@Component({ templateUrl: "./row.component.html" })\nexport class Row { <|>sizeOf() {} }`,
    "row.component.html": `<tr *matRowDef="let row; columns: sizeOf()"></tr> <!-- # resolved -->
@defer (when sizeOf()) {} <!-- # resolved -->
<p>{sizeOf(), plural, =0 {none}}</p> <!-- # resolved -->
<ng-template let-sizeOf>
  {{ sizeOf }}
</ng-template>`,
  }));

it("knows the type of what Angular injects, and of what a stream holds", () =>
  checkCallers({
    "loan.ts": "export class Loan { <|>renew() {} }\nclass Lease { renew() {} }",
    "shelf.ts": `import { Loan } from "./loan";
@Component({ template: \`<a (click)="first.renew()"></a> // resolved
  @if (next$ | async; as next) { {{ next.renew() }} }\` }) // resolved
export class Shelf { first = inject(Loan); next$: Observable<Loan>; }`,
  }));

it("finds shell functions and their calls among syntax that derails the grammar", () =>
  checkCallers({
    "a.zsh": `version="\${\${(As: :)$(git version)}[3]}"
for name (a b) { echo \${(j:,:)name} }
case $1 in
  -@(a|!(b))) warn ;; # resolved
  warn) echo warn ;;
esac
eval "(( \\\${#\${array}[@]} > 0 ))"
<|>warn() { [[ $1 == (#i)warn ]] }
cat <<END
warn it's
$(warn) # resolved
END
() { "warn" } # resolved`,
  }));

it("follows the load of Bats, and a name that no program has", () =>
  checkCallers({
    "test/helper.bash": "<|>_warn() { :; }",
    "test/a.bats": `load helper\n@test "warns" {\n  run ! _warn # resolved\n}`,
    "plugins/b.sh": "_warn b # probable",
  }));

it("follows a virtual module to the file that its declaration names", async () => {
  const root = makeFolder({
    "ui/Banner.astro": "<b />\n",
    "ui/format.ts": "export function price() {}\n",
    "ui/virtual.d.ts": `declare module "virtual:parts/Top" {
  const Top: typeof import("./Banner.astro").default;
  export default Top;
}
declare module "virtual:format" {
  export * from "./format";
}\n`,
    "a.astro": `---
import Top from "virtual:parts/Top";
import { price } from "virtual:format";
---
<Top text={price()} />\n`,
  });
  for (const symbol of ["Banner", "price"]) {
    const { data } = await openNavigator(root).traceCallers({ symbol });
    expect(data.items.filter(({ path }) => path === "a.astro")).toMatchObject([{ line: 5, confidence: "resolved" }]);
  }
});

it("doubts the tag of a component whose import leads nowhere, if that has its file's name", async () => {
  const root = makeFolder({
    "ui/Banner.astro": "<b />\n",
    "a.astro": `---
import Banner from "virtual:parts/Banner";
import Footer from "virtual:parts/Footer";
---
<Banner />
<Footer />\n`,
  });
  const { data } = await openNavigator(root).traceCallers({ symbol: "Banner" });
  expect(data.items).toMatchObject([{ line: 5, confidence: "ambiguous" }]);
});

it("starts a shell command at a backslash", () =>
  checkCallers({
    "log.sh": "<|>warn() { :; }",
    "a.sh": "cd lib\n\\. ./log.sh\necho a\n\\warn # resolved",
  }));

it("takes no event for a function that a Vue record gives its name", () =>
  checkCallers({
    "A.vue": `<template>
  <a v-on="{ click: save }">x</a> <!-- # resolved -->
  <b @click="other()">y</b>
</template>
<script setup>
function <|>save() {}
function other() {}
</script>`,
  }));

it("follows an Angular attribute to the input of its tag's component", () =>
  checkCallers({
    "price.ts":
      '@Component({ selector: "app-price", template: "" })\nexport class Price {\n  @Input() <|>unit = "";\n}',
    "size.ts": '@Component({ selector: "app-size", template: "" })\nexport class Size {\n  @Input() unit = "";\n}',
    "page.component.ts": '@Component({ templateUrl: "./page.component.html" })\nexport class Page {}',
    "page.component.html": `<app-price *ngIf="1 > 0" [unit]="'kg'" /> <!-- # resolved -->
<app-price unit="kg"></app-price> <!-- # resolved -->
<app-size [unit]="'m'" />`,
  }));

it.each([
  ["Dialog.vue", "<script setup>\nfunction <|>open() {}\ndefineExpose({ open }); // resolved\n</script>"],
  ["Dialog.svelte", "<script>\nexport function <|>open() {}\n</script>"],
])("lists a call through a reference to an instance of %s", (path, text) =>
  checkCallers({
    [path]: text,
    "page.ts": `import { ref } from "vue";
import Dialog from "./${path}";
const dialog = ref<InstanceType<typeof Dialog>>();
dialog.value.open(); // ambiguous
window.open();`,
    "other.ts": 'import { ref } from "vue";\nref().value.open();',
  }),
);
