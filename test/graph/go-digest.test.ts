import fc from "fast-check";
import { expect, it } from "vitest";
import { carriersFrom } from "../../src/languages/go/carriers.js";
import { Tag } from "../../src/languages/go/digest-codes.js";
import { Digest, keyOf } from "../../src/languages/go/digest.js";
import { makeDigest } from "../../src/languages/go/kernel.js";
import { check, textOf } from "../support/property.js";

const digestOf = (text: string) => new Digest(makeDigest(Buffer.from(text)).slice());

function carriersOfRing(code: string) {
  const digest = digestOf(`package a\n${code}`);
  const names = new Map(code.match(/[\p{L}_]+/gu).map((name) => [keyOf(name), name]));
  const found = [Tag.Bare, Tag.Qualified]
    .flatMap((tag) => digest.placesOf(tag, keyOf("Ring")))
    .flatMap((place) => carriersFrom(digest, place, "type"));
  expect(digest.isWhole).toBe(true);
  return found.map(({ key, kind }) => `${kind} ${names.get(key)}`).join(", ");
}

it.each([
  ["func f(r Ring) { var x Ring }", ""],
  ["func f(n int) (r *Ring, err error) { return }", "value f"],
  ["func f[T Ring](n T) {}", "value f"],
  ["func f() struct{ r Ring }", "value f"],
  ["func (b *Box[T]) größe() []x.Ring { return nil }", "member größe"],
  ["func (Ring) m() {}", ""],
  ['type A struct{ a, b Ring; c int; d [4]Ring `json:"d"` }', "member a, member b, member d"],
  ["type A struct {\n\t*x.Ring\n\tn int\n}", "type A"],
  ['type A struct{ Box[Ring] "tag" }; type B struct{ Ring[int] }', "type A, type B"],
  ["type A struct{ inner struct{ r Ring }; Ring int }", "member inner"],
  ["type A[T any] interface { Put(Ring); Take() Ring; ~int | Ring }", "member Take, type A"],
  ["type (\n\tA = Ring\n\tB int\n\tC map[string]func() Ring\n)", "type A, type C"],
  ["var a, b = f(Ring{}), 1.\nvar c = T{Ring{}}", "value a, value b"],
  ["var a = func() Ring { return nil }\nvar b = func() { _ = Ring{} }", "value a"],
  ["const (\n\ta Ring = iota\n\tb\n\tc = 1\n\td\n)", "value a, value b"],
])("tells what `%s` hands on", (code, carriers) => expect(carriersOfRing(code)).toBe(carriers));

it("reads the clauses however they are laid out", () => {
  const text =
    '// "x"\npackage /* b */ a; import "fmt"\nimport (\n\t. "x/y" // z "w"\n\t_ `é/z`; b "c"\n)\nvar d = "e"';
  expect(digestOf(text).readClauses()).toEqual({
    name: "a",
    imports: [
      { specifier: "fmt" },
      { alias: ".", specifier: "x/y" },
      { alias: "_", specifier: "é/z" },
      { alias: "b", specifier: "c" },
    ],
  });
});

const BODY = {
  "x.One();": [Tag.Selected, "One"],
  "f().\n\t// } .Three\n\tTwo\n": [Tag.Selected, "Two"],
  "x. /* { */ Żółw;": [Tag.Selected, "Żółw"],
  "if x { y.Four = T{} };": [Tag.Selected, "Four"],
  "x.(interface{ Five() });": [Tag.Listed, "Five"],
  "var v interface /**/ {\n\tM(struct{})\n\tSix(a int)\n};": [Tag.Listed, "Six"],
  "print(\"}.One\", '{', `\n}\nfunc Seven() {`, 1.5/2);": [],
  "/* x.Two } */ Five();": [],
};

it("notes each name that a body selects or lists, and nothing in its literals and comments", () =>
  check(
    fc.property(fc.shuffledSubarray(Object.keys(BODY)), fc.nat(9), (parts, padding) => {
      const digest = digestOf(`package a\nfunc first() {${" ".repeat(padding)}${parts.join("")}}\nfunc last() {}`);
      for (const [part, [tag, name]] of Object.entries(BODY))
        if (name) expect(digest.uses(tag, keyOf(name)), name).toBe(parts.includes(part));
      expect(["first", "last", "Seven", "v"].filter((name) => digest.mayDeclare(keyOf(name)))).toEqual([
        "first",
        "last",
      ]);
    }),
    300,
  ));

const SCRAPS = [
  ..."(){}[]\"'`/*.,;=\n\\1\0é",
  "//",
  "/*",
  "func ",
  "type ",
  "var ",
  "import ",
  "struct",
  "interface",
  "a ",
];

it("ends on any text, and rules out no name of a broken one", () =>
  check(
    fc.property(textOf(SCRAPS, 14), (scraps) => {
      const text = `package a\nfunc First() {}\n${scraps}\n`;
      expect(digestOf(text).mayDeclare(keyOf("First"))).toBe(true);
      expect(digestOf(`${text}\nfunc Last() { x.Used`).uses(Tag.Selected, keyOf("Used"))).toBe(true);
    }),
    3_000,
  ));

it("takes brackets of any depth", () => {
  const digest = digestOf(`package a\nvar a = ${"f(interface{".repeat(100_000)}${"})".repeat(100_000)}\nvar b int`);
  expect([digest.isWhole, digest.mayDeclare(keyOf("b"))]).toEqual([true, true]);
});
