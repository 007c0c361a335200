import fc from "fast-check";
import { expect, it } from "vitest";
import { partnerOf, splitFile } from "../../src/languages/go/statements.js";
import { check, textOf } from "../support/property.js";

const INERT = ['"}"', '"\\")"', "'('", "'\\''", "`\n]\\`", "/* } **/", '// ) "\n', '"Ĩ𝒳"'];
const FILLING = [...INERT, "a / b ", "[0]", "{ f(); }", "\n", ";", "Żó"];

it("ends each declaration where it was written to end, whatever it holds", () =>
  check(
    fc.property(fc.array(fc.array(fc.constantFrom(...FILLING), { maxLength: 8 }), { maxLength: 5 }), (fillings) => {
      const declarations = fillings.map((parts) => `var x =\n\tf(${parts.join("")})\n`);
      const text = declarations.join("");
      const { statements, inert } = splitFile(text);
      expect(statements.map(({ start, end }) => text.slice(start, end))).toEqual(declarations);
      for (const { opening, end } of statements) expect(partnerOf(text, opening)).toBe(end - 2);
      const found = Array.from({ length: inert.length / 2 }, (_, at) => text.slice(inert[2 * at], inert[2 * at + 1]));
      expect(found).toEqual(fillings.flat().flatMap((part) => (INERT.includes(part) ? part.replace(/\n$/, "") : [])));
    }),
    500,
  ));

it("refuses a text with anything left open", () =>
  check(
    fc.property(textOf(FILLING, 6), fc.constantFrom("(", ")", '"', '"\\', "'\n'", "`", "/*", "/*/"), (start, open) => {
      expect(splitFile(start + open)).toBeUndefined();
    }),
    500,
  ));
