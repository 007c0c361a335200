import { expect, it } from "vitest";
import { checkCallers } from "./check.js";

const lines = (count, lineOf) => Array.from({ length: count }, (_, number) => lineOf(number)).join("\n");
const ROWS = lines(60, (number) => `\t{"a, {b", []int{${number}, 2}, nil}, // one, (two`);

const TYPES = `package shop
type Size int
func (Size) <|>Len() int { return 0 }
type Line int
func (Line) Len() int { return 0 }
func small() Size { return 0 }`;

it("finds the calls in a long table, and on its elements", async () => {
  const items = await checkCallers({
    "types.go": TYPES,
    "table.go": `package shop
var rows = []struct {
	name string
	counts []int
	run func(small Line) int
}{
	{"first", []int{small().Len()}, nil}, // resolved
${ROWS}
	{"other", nil, func(small Line) int { return small.Len() }},
	{"local", nil, func(Line) int {
		a, b := small(), Line(0)
		b.Len()
		return a.Len() // resolved
	}},
${ROWS}
	{"last", []int{Size(1).Len()}, nil}} // resolved
var sizes = map[string]Size{
${lines(100, (number) => `\t"size ${number}": ${number},`)}
}
func main() { sizes["a"].Len() } // resolved`,
  });
  expect(items.map(({ caller }) => caller)).toEqual(["rows", "rows", "rows", "main"]);
});

it("types each constant of a long group, wherever its value was last written", () =>
  checkCallers({
    "types.go": TYPES,
    "constants.go": `package shop
const (
${lines(40, (number) => `\tLine${number} = Line(${number}) // a = (b`)}
	Size0 Size = iota
${lines(40, (number) => `\tSize${number + 1} // not = Line(1)`)}
${lines(40, (number) => `\tLine${number + 40} Line = ${number}`)}
	Last = Size7)`,
    "main.go": `package shop
func main() {
${lines(41, (number) => `\tSize${number}.Len() // resolved`)}
${lines(80, (number) => `\tLine${number}.Len()`)}
	Last.Len() // resolved
}`,
  }));
