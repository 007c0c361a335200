// Each case is a way for a value to travel to a call of its method, or a place that it cannot reach.
import { describe, expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

/** This call is on a namesake, whose type is that of a map's key. */
const BYSTANDER = `package other
type Line struct{}
func (Line) Len() int { return 0 }
func count(lines map[Line]int) { for line, _ := range lines { line.Len() } }`;

const ring = (cursor = "<|>") => `package ring
type Ring struct{}
func (r *Ring) ${cursor}Len() int { return 0 }
func (r *Ring) Turn() {}
func New() *Ring { return nil }`;

const check = (files: Record<string, string>, status?) =>
  checkCallers({ "go.mod": "module shop\n", "other/other.go": BYSTANDER, "ring/ring.go": ring(), ...files }, status);

describe("values", () => {
  it("follows the type of a map's key", () =>
    check({
      "a/a.go": `package a
import "shop/ring"
func near(all map[*ring.Ring]int) { for each, _ := range all { each.Len() } } // resolved
// Not a ring.Ring.
func far(all map[Key]int) { for each, _ := range all { each.Len(); print("ring.Ring") } }`,
    }));

  it("follows results, fields, variables and function types into packages that do not import the type", () =>
    check({
      "mid/mid.go": `package mid
import circle "shop/ring"
type (
	Maker func() *circle.Ring
	Shelf struct {
		Size int
		First, // the oldest
		Last *circle.Ring
		Nested struct { Deep []*circle.Ring }
	}
	Source interface { Take() *circle.Ring }
)
var (
	count = 1
	Shared = hidden
)
var hidden = circle.New()
func Open() (*circle.Ring, error) { return nil, nil }
func (Shelf) Top() *circle.Ring { return nil }`,
      "far/far.go": `package far
import "shop/mid"
func Shelf() mid.Shelf { return mid.Shelf{} }
func a() { r, _ := mid.Open(); r.Len() } // resolved
func b() { mid.Shared.Len() } // resolved
func c(build mid.Maker) { build().Len() } // resolved
func d(source mid.Source) { source.Take().Len() } // resolved`,
      "end/end.go": `package end
import "shop/far"
func a() { far.Shelf().Last.Len() } // resolved
func b() { far.Shelf().Nested.Deep[0].Len() } // resolved
func c() {
	far.Shelf().
		// The last one in.
		Top().Len() // resolved
}`,
    }));

  it("follows a member's owner as well, where the member's name is everywhere", () => {
    const crowd = Array.from({ length: 41 }, (_, at) => [
      `mid/crowd${at}.go`,
      "package mid\nfunc _() { x.Item.Top.Take() }",
    ]);
    return check({
      ...Object.fromEntries(crowd),
      "mid/mid.go": `package mid
import "shop/ring"
type Shelf struct{ Item *ring.Ring }
type Rack Shelf
type Pile struct{}
type Source interface { Take() *ring.Ring }
type Store interface { Source; Close() }
type Room struct{ Left Shelf; Pile }
func Enter() Room { return Room{} }
var Spare = Enter().Left.Item`,
      "mid/pile.go": `package mid\nimport "shop/ring"\nfunc (Pile) Top() *ring.Ring { return nil }`,
      "far/far.go": `package far
import "shop/mid"
func a() { mid.Enter().Left.Item.Len() } // resolved
func b() { mid.Enter().Top().Len() } // resolved
func c(rack mid.Rack) { rack.Item.Len() } // resolved
func d(store mid.Store) { store.Take().Len() } // resolved
func e() { mid.Spare.Len() } // resolved
func f(all map[Key]int) { for each, _ := range all { each.Item.Len() } }`,
    });
  });

  it("follows embedding and aliases", () =>
    check({
      "mid/mid.go": `package mid
import "shop/ring"
type inner struct{ *ring.Ring }
type Outer struct {
	name string
	inner \`json:"-"\`
}
type Loop = ring.Ring
type Loops map[string]*Loop`,
      "far/far.go": `package far
import "shop/mid"
func a(outer mid.Outer) { outer.Len() } // resolved
func b(loop *mid.Loop) { loop.Len() } // resolved
func c(loops mid.Loops) { loops["a"].Len() } // resolved
var d = (*mid.Loop).Len // resolved`,
    }));

  it("follows a method that is declared on an alias", () =>
    check({
      "ring/ring.go": `package ring
type Ring struct{}
type loop = Ring
func (l loop) <|>Len() int { return 0 }
func size(r Ring) { r.Len() } // resolved`,
    }));

  it("follows constants that repeat the one before", () =>
    check({
      "ring/ring.go": `package ring
type Size int
func (s Size) <|>Len() int { return 0 }
const (
	Small Size = iota
	Large // with no type of its own
	Other = 1
	One, Two = 1, Size(2)
	Three, Four
)
func index[T comparable](key T) map[T]int { return nil }
func a() { for size, _ := range index(Large) { size.Len() } } // resolved
func b() { for size, _ := range index(Other) { size.Len() } }
func c() { Large.Len() } // resolved
func d() { Four.Len() } // resolved
func e() { const ( first Size = iota; second ); second.Len() } // resolved`,
    }));

  it("follows a variable only where it has the type", () =>
    check({
      "mid/mid.go": `package mid
import "shop/ring"
var (
	Inferred, Count = ring.New(), 1
	Table = []struct{ Item *ring.Ring }{{Item: nil}}
	Make = func() *ring.Ring { return nil }
	Listed = map[Key]any{"first": ring.New(), "none": (*ring.Ring)(nil)}
	Written Keys = index(ring.New())
)`,
      "far/far.go": `package far
import "shop/mid"
func a() { mid.Inferred.Len() } // resolved
func b() { mid.Table[0].Item.Len() } // resolved
func c() { mid.Make().Len() } // resolved
func d() { for key, _ := range mid.Listed { key.Len() } }
func e() { for key, _ := range mid.Written { key.Len() } }
var hook = func() { mid.Inferred.Len() } // resolved`,
    }));

  it("follows a program that shares the package's folder and imports it", () =>
    check({ "ring/gen.go": `package main\nimport "shop/ring"\nfunc a(r ring.Ring) { r.Len() } // resolved` }));

  it("follows dot imports, external tests and what a test exports to them", () =>
    check({
      "dot/dot.go": `package dot
import (
	"fmt" // prints (sometimes)
	. "shop/ring"
)
func a() { New().Len() } // resolved`,
      "ring/export_test.go": "package ring\nvar Sample = New()",
      "ring/ring_test.go": `package ring_test
import "shop/ring"
func a() { ring.New().Len() } // resolved
func b() { ring.Sample.Len() } // resolved`,
    }));

  it("follows a type from its own file when a test declares the method", () =>
    check({
      "ring/ring.go": "package ring\ntype Ring struct{}\nfunc New() *Ring { return nil }",
      "ring/export_test.go": "package ring\nfunc (r *Ring) <|>Len() int { return 0 }",
      "ring/ring_test.go": `package ring_test\nimport "shop/ring"\nfunc a() { ring.New().Len() } // resolved`,
    }));

  it("follows a module whose name is not its folder's, past a long opening comment", () =>
    check({
      "ring/go.mod": "module example.com/hoops/v2\n",
      "a/a.go": `${"// Licence.\n".repeat(400)}package a
import ring "example.com/hoops/v2"
func a() { ring.New().Len() } // resolved`,
    }));

  it("follows imports of vendored packages, and of those deep in a nested module", async () => {
    const user = (specifier: string) => `package a\nimport "${specifier}"\nfunc a() { ring.New().Len() } // resolved`;
    const elsewhere = { "ring/ring.go": ring("") };
    await check({ ...elsewhere, "a/vendor/x.org/ring/ring.go": ring(), "a/a.go": user("x.org/ring") });
    await check({
      ...elsewhere,
      "tools/go.mod": "module example.com/kit\n",
      "tools/round-things/ring/ring.go": ring(),
      "a/a.go": user("example.com/kit/round-things/ring"),
    });
  });

  it("follows type arguments and constraints", () =>
    check({
      "box/box.go": `package box
type Box[T any] struct{ Item T }
func Same[T any](item T) T { return item }
type Sized interface{ Len() int }
type List[T Sized] struct{ head T }
func (l List[T]) first() { l.head.Len() } // probable
func Size[T Sized](item T) { item.Len() } // probable`,
      "mid/mid.go": `package mid
import ("shop/box"; "shop/ring")
type Crate struct{ box.Box[*ring.Ring] }
var Boxed box.Box[*ring.Ring]
func Open() *ring.Ring { return nil }`,
      "far/far.go": `package far
import ("shop/box"; "shop/mid")
func a() { mid.Boxed.Item.Len() } // resolved
func b(crate mid.Crate) { crate.Item.Len() } // resolved
func c() { box.Same(mid.Open()).Len() } // resolved`,
    }));
});

describe("receivers", () => {
  const user = (code: string) => ({ "a/a.go": `package a\nimport "shop/ring"\n${code}` });

  it("leaves out what stands beside a receiver: other parameters, conditions and the arguments of plain functions", () =>
    check(
      user(`func a(r *ring.Ring, all map[Key]int) { for each, _ := range all { each.Len() } }
func b(r *ring.Ring) { for each, _ := range index(r, func() {}, ring.New()) { each.Len() } }
func c(all map[Key]int) { visit(func(r *ring.Ring) { for each, _ := range all { each.Len() } }) }
func d(all map[Key]int) { if ring.New() != nil { for each, _ := range all { each.Len() } } }
func e(r *ring.Ring, all map[Key]int) { type local int; for each, _ := range all { each.Len() } }`),
    ));

  it("keeps all that gives it a type", () =>
    check(
      user(`func same[T any](item T) T { return item }
func a(first, /* , */ second *ring.Ring, n int) { first.Len() } // resolved
func b(n int, build func(a, b int) *ring.Ring) { build(1, 2).Len() } // resolved
func c() (n int, r *ring.Ring) { r.Len(); return } // resolved
func d() { visit(1, func(n int, r *ring.Ring) { r.Len() }) } // resolved
func e(value any) { switch r := value.(type) { case int: case *ring.Ring: print(); r.Len() } } // resolved
func f(value any) { value.(*ring.Ring).Len() } // resolved
func g() { r := same(same(ring.New())); r.Len() } // resolved
func h() { new(ring.Ring).Len() } // resolved
func i() { all := make([]ring.Ring, 1); all[0].Len() } // resolved
func j() { type local struct{ item *ring.Ring }; var l local; l.item.Len() } // resolved
func k() { n, r := count(1), (ring.New()); r.Len() } // resolved
func l(all []*ring.Ring) { for _, r := range(all) { r.Len() } } // resolved
func m() { select { case r := <-make(chan *ring.Ring): r.Len() } } // resolved
func n(r *ring.Ring) { print(r.Len == nil) } // resolved`),
    ));

  it("keeps the arguments of a generic function whose file is in the middle of an edit", () =>
    check({
      ...user("func a() { same(ring.New()).Len() } // resolved"),
      "a/same.go": "package a\nfunc same[T any](item T) T { return item }\nfunc unfinished() {",
    }));
});

describe("interfaces", () => {
  it("follows those of packages that know nothing of the type", () =>
    check({
      "sized/sized.go": `package sized
type Sized interface {
${"\t// A long comment, which puts the method in a later passage of the index.\n\n".repeat(120)}	Len() int
}
type Wheel interface { Sized; Turn() }
type Stack interface { Sized; Pop() }
type Pair struct{ Left Sized }
func Spare() Wheel { return nil }`,
      "far/far.go": `package far
import "shop/sized"
func a(pair sized.Pair) { pair.Left.Len() } // probable
func b() { sized.Spare().Len() } // probable
func c(stack sized.Stack) { stack.Len() }`,
    }));

  it("follows anonymous and local ones", () =>
    check({
      "a/a.go": `package a
type Holder struct{ Item interface{ Len() int } }
func Any() interface{ Turn(); Len() int } { return nil }
func a(value any) { value.(interface{ Len() int }).Len() } // probable
func b(value any) {
	type sized interface {
		Len() int
	}
	value.(sized).Len() // probable
}`,
      "b/b.go": `package b
import "shop/a"
func c(holder a.Holder) { holder.Item.Len() } // probable
func d() { a.Any().Len() } // probable`,
    }));

  it("goes from an interface to types elsewhere, which may inherit its other methods", () =>
    check({
      "ring/ring.go": ring(""),
      "wheel/wheel.go": "package wheel\ntype Wheel interface {\n\t<|>Len() int\n\tTurn()\n}",
      "a/a.go": `package a
import "shop/ring"
type Tyre struct{ *ring.Ring }
func (Tyre) Len() int { return 0 }
func a() { ring.New().Len() } // probable
func b(tyre Tyre) { tyre.Len() } // probable`,
    }));

  const EMBEDDED = (cursors: string[]) => ({
    "ring/ring.go": `package ring\ntype Ring struct{}\nfunc (r *Ring) ${cursors[0]}Len() int { return 0 }`,
    "tyre/tyre.go": `package tyre
import ("sync"; "shop/ring")
type rim struct{ *ring.Ring }
type Tyre struct{ rim }
func (Tyre) Turn() {}
type Pile struct{ ring.Ring }
func (Pile) Pop() {}
type Guarded struct{ sync.Mutex; ring.Ring }`,
    "tyre/pile.go": "package tyre\nfunc (Pile) Len() int { return 1 }",
    "kinds/kinds.go": `package kinds
type Wheel interface { ${cursors[1]}Len() int; Turn() }
type Stack interface { Len() int; Pop() }
type Sorter interface { Len() int; Swap() }
type Sized interface { Len() int }
type Roller interface { Sized; Turn() }`,
  });

  it("follows one that the type fits only as part of a struct, unless that hides the method", () =>
    check({
      ...EMBEDDED(["<|>", ""]),
      "a/a.go": `package a
import "shop/kinds"
func a(wheel kinds.Wheel) { wheel.Len() } // probable
func b(roller kinds.Roller) { roller.Len() } // probable
func c(stack kinds.Stack) { stack.Len() }
func d(sorter kinds.Sorter) { sorter.Len() }`,
    }));

  it("goes from an interface to an embedded method only where it is called on a struct that fits", () =>
    check({
      ...EMBEDDED(["", "<|>"]),
      "a/a.go": `package a
import ("shop/ring"; "shop/tyre")
func a(each tyre.Tyre) { each.Len() } // probable
func b(each ring.Ring) { each.Len() }
func c(each tyre.Guarded) { each.Len() }`,
    }));

  it("lends no methods from a number or a slice, and any from a library's type", async () => {
    const sorter = (type: string, verdict: string) => `package ring
import "sort"
type Ring ${type}
func (r Ring) <|>Len() int { return 0 }
type Sorter interface { Len() int; Swap(i, j int) }
func a(sorter Sorter) { sorter.Len() } ${verdict}`;
    await check({ "ring/ring.go": sorter("uint32", "") });
    await check({ "ring/ring.go": sorter("[]string", "") });
    // The library may call it too, as `sort.Interface`.
    await check({ "ring/ring.go": sorter("struct{ sort.IntSlice }", "// probable") }, "partial");
  });
});

describe("layout", () => {
  it("is not misled by brackets in literals and comments, by indentation or by line ends", () =>
    check({
      "a/a.go": `package a; import "shop/ring"
var text = \`
}
func fake() {\` /* { */
  var brace = '{'; var quote = "\\"{"; func a() { shared.Len() } // resolved
  var shared =
ring.New()`,
      "c/c.go": `package c\nimport "shop/ring"\nvar ĨŻ, shared = 'ĩ', ring.New()\nfunc a() { shared.Len() } // resolved`,
      "b/b.go": '\ufeffpackage b\r\nimport "shop/ring"\r\nfunc é() { ring.New().Len() } // resolved\r\n',
    }));

  it("rules nothing out behind a file that is in the middle of an edit", () =>
    check({
      "mid/mid.go": `package mid
import "shop/ring"
func Open() *ring.Ring { return nil }
func unfinished() { if true {`,
      "far/far.go": `package far
import "shop/mid"
func a() { mid.Open().Len() } // resolved`,
    }));

  it("follows a long chain of variables, in either order", async () => {
    const links = Array.from({ length: 150 }, (_, at) => `var link${at + 1} = link${at}`);
    const chain = (lines) =>
      `package ring\nvar link0 = New()\n${lines.join("\n")}\nfunc a() { New().Len() } // resolved`;
    await check({ "ring/chain.go": chain(links) });
    await check({ "ring/chain.go": chain(links.toReversed()) });
  });

  it("answers alike whatever an earlier trace has parsed", async () => {
    const root = makeFolder({
      "a.go": `${ring("")}

// Size counts.
func Size(r *Ring) int { r.Turn(); return r.Len() }; func Twice() { New().Len() }`,
    });
    const wanted = { path: "a.go", symbol: "Ring.Len" };
    const { data } = await openNavigator(root).traceCallers(wanted);
    expect(data.items).toMatchObject([
      { caller: "Size", line: 8, column: 45, callerRange: { startLine: 7, endLine: 8 } },
      { caller: "Twice", line: 8, column: 75 },
    ]);
    const used = openNavigator(root);
    await used.traceFlow({ path: "a.go", symbol: "Twice" });
    await used.traceCallers({ path: "a.go", symbol: "Turn" });
    expect((await used.traceCallers(wanted)).data).toEqual(data);
  });
});

describe("interfaces of a package that never sees the type", () => {
  it.each([
    ["a named one", "type Sized interface { Len() int }\nfunc a(s Sized) { s.Len() } // probable"],
    ["one with no name", "func a(v any) { v.(interface{ Len() int }).Len() } // probable"],
    ["a constraint", "func a[T interface{ Len() int }](v T) { v.Len() } // probable"],
    ["one with another signature", "type Sized interface { Len() string }\nfunc a(s Sized) { s.Len() }"],
  ])("tells whether %s can reach the method", (_, code) => check({ "a/a.go": `package a\n${code}` }));
});

it("reads the imports of a file whose header is longer than its first pages", () =>
  checkCallers({
    "go.mod": "module shop",
    "tax/tax.go": "package tax\nfunc <|>Rate() {}",
    "cart/cart.go": `/*\n${"func is a word of this long licence.\n".repeat(200)}*/\npackage cart\nimport "shop/tax"\nfunc total() { tax.Rate() } // resolved`,
  }));

describe("a package that never imports the type", () => {
  const cart = "package cart\ntype Cart struct{}\nfunc (c Cart) <|>Total() int { return 1 }\n";
  const uses = {
    "go.mod": "module shop",
    "rpc/rpc.go": 'package rpc\nfunc Call(v any) { reflect.ValueOf(v).MethodByName("Total") } // ambiguous',
    "web/web.go": `package web\nconst page = \`${"<p>text</p>\n".repeat(60)}<b>{{ .Total }}</b>\` // ambiguous`,
    "web/other.go": 'package web\nvar rows = []Row{{Total: 1}}\nfunc sum(r Row) { print("sum", r.Total) }',
  };
  it("may name its method in a string", () => checkCallers({ ...uses, "cart/cart.go": cart }));
  it("names no plain function as a member", () =>
    checkCallers({
      "cart/cart.go": "package cart\nfunc <|>Total() {}",
      "web/web.go": "package web\nconst a = `{{.Total}}`",
    }));
  it("may do so beside a known call", () =>
    checkCallers({ ...uses, "cart/cart.go": `${cart}func use(c Cart) { c.Total() } // resolved` }));
});
