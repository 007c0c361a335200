import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

it("links through prototypes, and respects static functions and shadowing", () =>
  checkCallers({
    "src/tax.h": `int vat(int net);
#define GROSS(net) ((net) + vat(net)) // resolved
#define LABEL "vat()"`,
    "src/tax.c": `int vat(int net);
int
<|>vat(int net)
{ return 1; }`,
    "src/cart.c": `#include "tax.h"
static struct rule rules[] = { { "vat", vat } }; // resolved
int total(void) { return vat(1); } // resolved
int given(int (*vat)(int)) { return vat(1); }
int held(struct rule *rule) { return rule->vat(1); }`,
    "src/own.c": `static int vat(int net) { return 2; }
int own(void) { return vat(1); }`,
    "tools/tax.c": `int vat(int net) { return 3; }`,
    "tools/main.c": `int main(void) { return vat(1); }`,
  }));

it("sees a header's macro only through includes", () =>
  checkCallers({
    "include/shop/log.h": `#define <|>LOG(text) puts(text)`,
    "src/all.h": `#include <shop/log.h>`,
    "src/a.c": `#include "all.h"
void a(void) { LOG("a"); } // resolved`,
    "src/b.c": `void b(void) { LOG("b"); }`,
  }));

it("is unsure between two definitions that are equally near", () =>
  checkCallers({
    "unix.c": `void <|>wake(void) {}`,
    "windows.c": `void wake(void) {}`,
    "main.c": `int main(void) { wake(); } // probable`,
  }));

const FILES = {
  "tax.h": "int vat(int net);",
  "tax.c": "int vat(int net);\nstatic int rate(void) { return 2; }\nint vat(int net) { return abs(net) * rate(); }",
};

it("traces, lists and reads the body rather than a prototype", async () => {
  const navigator = openNavigator(makeFolder(FILES));
  expect((await navigator.traceFlow({ symbol: "vat" })).data.root).toMatchObject({
    external: 1,
    callees: [{ symbol: "rate" }],
  });
  expect((await navigator.findSymbol({ symbol: "vat" })).data.items[0]).toMatchObject({ path: "tax.c", line: 3 });
  expect((await navigator.readRange({ path: "tax.c", symbol: "vat" })).range).toEqual({ start: 3, end: 3 });
  expect((await navigator.traceCallers({ symbol: "vat", path: "tax.h" })).data.target).toMatchObject({
    path: "tax.c",
    line: 3,
  });
  const headerOnly = openNavigator(makeFolder({ "tax.h": FILES["tax.h"] }));
  await expect(headerOnly.traceCallers({ symbol: "vat", path: "tax.h" })).rejects.toThrow("only declares");
});

it.each(["table.def", "cart.cu"])("says that %s, which holds the name, was not read", async (path) => {
  const navigator = openNavigator(makeFolder({ ...FILES, [path]: "int a = vat(1);" }));
  expect(await navigator.traceCallers({ symbol: "vat" })).toMatchObject({
    status: "partial",
    errors: [{ message: expect.stringContaining(path) }],
  });
});

it.each([
  ["an enum's constant", "enum kind { OPEN, /* shut */\n  <|>DETACH = 2 };"],
  ["a nameless enum's constant", "typedef enum { <|>DETACH } kind;"],
  ["a macro", "#define <|>DETACH 2"],
])("lists the uses of %s, in a macro's body too", (_, header) =>
  checkCallers({
    "kind.h": `${header}\n#define EITHER (DETACH | 4) // resolved\n`,
    "use.c": `#include "kind.h"\nint f(int k) {\n  return k == DETACH; // resolved\n}\nint g(int DETACH) { return DETACH; }`,
  }),
);

it("tells the fields of two structs apart, in initializers too", () =>
  checkCallers({
    "pane.h": "struct pane {\n  int <|>flags;\n};\nstruct client { int flags; };",
    "use.c": `#include "pane.h"
struct pane panes[] = { { .flags = 1 } }; // resolved
struct client first = { .flags = 1 };
int f(struct pane *p) { return p->flags; } // resolved
int g(struct client *c) { int flags = c->flags; return flags; }`,
  }));

it("follows an extern variable to its definition", async () => {
  const navigator = openNavigator(
    makeFolder({
      "state.h": "extern int depth;\n",
      "state.c": '#include "state.h"\nint depth;\n',
      "use.c": '#include "state.h"\nint f(void) { return depth; }\n',
      "own.c": "static int other;\nint g(int depth) { return depth; }\n",
    }),
  );
  expect((await navigator.traceCallers({ symbol: "depth" })).data).toMatchObject({
    target: { path: "state.c" },
    items: [{ path: "use.c", confidence: "resolved" }],
  });
});

it("reads the macros that stand for a type or a loop", () =>
  checkCallers({
    "a.c": `struct client { int <|>size; };
struct other { int size; };
struct tree { struct client *c; RB_HEAD(entries, entry) tree; TAILQ_HEAD(, block) blocks; };
static LIST_HEAD(jobs, job) all = LIST_HEAD_INITIALIZER(all);
int first(struct tree *t) { return t->c->size; } // resolved
void reset(struct client *c, struct other *o) {
	TAILQ_FOREACH(c, &all, entry)
		c->size = 0; // resolved
	list_for_each_entry(o, &all, entry) {
		o->size = timercmp(a, b, >);
	}
}`,
  }));

it("finds a struct that its header only announces", () =>
  checkCallers({
    "screen.h": "struct selection;\nstruct screen { struct selection *sel; };",
    "screen.c":
      '#include "screen.h"\nstruct selection { int <|>end; };\nvoid clear(struct screen *s) { s->sel->end = 0; } // resolved',
  }));

it("knows a constant outside the struct that declares it", () =>
  checkCallers({
    "job.h": "struct job { enum { <|>JOB_RUNNING, JOB_DEAD } state; };",
    "job.c": '#include "job.h"\nvoid start(struct job *j) { j->state = JOB_RUNNING; } // resolved',
    "view.cpp": '#include "job.h"\nint first() { return job::JOB_RUNNING; } // resolved',
  }));
