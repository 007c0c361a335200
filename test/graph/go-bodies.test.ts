// Of a Go function's body, a trace parses only the statements that a use depends on. Each case is a way to depend on one.
import fc from "fast-check";
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { check as checkProperty } from "../support/property.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

const TYPES = `package shop
type Ring struct{ next *Ring }
func (r *Ring) <|>Len() int { return 0 }
type Line struct{}
func (Line) Len() int { return 0 }
func New() *Ring { return nil }
func Same[T any](item T) T { return item }`;

const check = (body: string) =>
  checkCallers({
    "types.go": TYPES,
    "use.go": `package shop\nfunc use(r *Ring, value any, rings chan *Ring) {\n${body}\n}`,
  });

it("follows a chain of locals past statements that do not matter", () =>
  check(`first := New()
	if first == nil { print("}") }
	var (
		count = 1
		second = first.next
	)
	size, third := count, []*Ring{second, nil}
	for size > 0 { size-- }
	Same(third[0]).
		// The next one.
		next.Len() // resolved`));

it("keeps what hides a parameter, and only as far as it does", () =>
  check(`{
		r := Line{}
		print()
		r.Len()
	}
	r.Len() // resolved
	go func(r Line) { print(); r.Len() }(Line{})
	if value != nil { print() }; r := Line{}
	r.Len()`));

it("keeps the heads of conditions and loops", () =>
  check(`if a, ok := value.(*Ring); !ok {
		print()
	} else if b := a.next; b != nil {
		b.Len() // resolved
	}
	if all := []*Ring{r}; len(all) > 0 {
		all[0].Len() // resolved
	}
outer:
	for each := New(); ; each = each.next {
		each.Len() // resolved
		break outer
	}`));

it("keeps the clause that a statement stands in", () =>
  check(`switch print(); item := value.(type) {
	case Line:
		print()
		item.Len()
	case int:
		item := Line{}
	case *Ring:
		print()
		print()
		item.Len() // resolved
	}
	select {
	default:
	case got := <-rings:
		print()
		got.Len() // resolved
	}`));

it("keeps the types that a body writes out", async () => {
  await check(`for _, each := range []struct{ ring *Ring; line Line }{
		{r, Line{}},
	} {
		each.ring.Len() // resolved
		each.line.Len()
	}`);
  await check(`type pair struct{ left *Ring }
	print()
	pair{}.left.Len() // resolved`);
});

/** Each gives `x` a type for the statements inside it. */
const BINDINGS = [
  (type, inside) => `{\nx := new(${type})\n${inside}\n}`,
  (type, inside) => `{\nvar y, x *${type}\n${inside}\n}`,
  (type, inside) => `{\ny := ${type}{}\nprint()\nx := Same(y)\n${inside}\n}`,
  (type, inside) => `defer func(y, x ${type}) {\n${inside}\n}()`,
  (type, inside) => `if x, ok := value.(${type}); ok {\n${inside}\n}`,
  (type, inside) => `for _, x := range []${type}{} {\n${inside}\n}`,
  (type, inside) => `switch x := value.(type) {\ncase int:\nprint()\ncase *${type}:\n${inside}\n}`,
  (type, inside) => `select {\ncase x := <-make(chan ${type}):\n${inside}\n}`,
];

it("finds a call by its innermost binding, however bindings nest", () => {
  const level = fc.record({
    bind: fc.constantFrom(...BINDINGS),
    type: fc.constantFrom("Ring", "Line"),
    before: fc.constantFrom("", "print(r)\n", "if true { x := Line{} }\n"),
  });
  const nested = ([innermost, ...others]) =>
    [innermost, ...others].reduce(
      (inside, { bind, type, before }) => bind(type, before + inside),
      `x.Len() ${innermost.type === "Ring" ? "// resolved" : ""}`,
    );
  return checkProperty(
    fc.asyncProperty(
      fc.array(level, { minLength: 1, maxLength: 3 }),
      async (levels) => void (await check(nested(levels))),
    ),
  );
});

it("tells a local from the package whose name it hides", () =>
  checkCallers({
    "types.go": TYPES,
    "use.go": `package shop
import "container/ring"
func a(r *Ring) { ring.Len(r) }
func b(r *Ring) { ring.Len(r); ring := r; ring.Len() } // resolved
func c(box struct{ ring *Ring }) { box.ring.Len() } // resolved
var d struct{ ring *Ring }
func e() { d.ring.Len() } // resolved`,
  }));

it("is not misled by a syntax error in another statement", () =>
  check(`first := New()
	value = = func 1
	first.Len() // resolved`));

it("gives a flow every call of a body that an earlier trace read in part", async () => {
  const use = "package shop\nfunc use(line Line) {\n\tline.Len()\n\tprint(`é𝒳`)\n\tNew().Len()\n}";
  const navigator = openNavigator(makeFolder({ "types.go": TYPES.replace("<|>", ""), "use.go": use }));
  const callers = await navigator.traceCallers({ path: "types.go", symbol: "New" });
  expect(callers.data.items).toMatchObject([{ caller: "use", line: 5, callerRange: { startLine: 2, endLine: 6 } }]);
  const { data } = await navigator.traceFlow({ path: "use.go", symbol: "use" });
  expect(data.root.callees.map(({ symbol }) => symbol)).toEqual(["Line.Len", "New", "Ring.Len"]);
});
