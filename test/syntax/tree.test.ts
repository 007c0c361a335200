import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Language, Parser } from "web-tree-sitter";
import { builtFile } from "../../src/installation.js";
import { startParser } from "../../src/syntax/instance.js";
import { parse } from "../../src/syntax/parser.js";
import { check, textOf } from "../support/property.js";

const PIECES = [
  "func f(a, b int) ",
  "{",
  "}",
  "(",
  ")",
  "\n",
  "x := g(1)",
  "type T struct",
  " // é😀\n",
  "a.b",
  '"s"',
  ";",
];
const RELATIVES = ["parent", "firstChild", "lastChild", "firstNamedChild", "lastNamedChild"];

// tree-sitter calls the nameless token that ends a Go file an error.
const placeOf = (node) => node && [node.type || "ERROR", node.isNamed, node.startIndex, node.endIndex];
const described = (node) => ({
  place: placeOf(node),
  text: node.text,
  relatives: RELATIVES.map((relative) => placeOf(node[relative])),
  name: placeOf(node.childForFieldName("name")),
  identifiers: node.descendantsOfType("identifier").map(placeOf),
  children: node.children.map(described),
});

it("copies the tree that tree-sitter's own nodes show, also of broken source", async () => {
  await Promise.all([startParser(), Parser.init()]);
  const language = await Language.load(gunzipSync(readFileSync(builtFile("grammars/go.wasm.gz"))));
  const parser = new Parser().setLanguage(language);
  await check(
    fc.asyncProperty(textOf(PIECES), async (source) => {
      expect(described(parse({ wasm: "go", source }, source, 5_000))).toEqual(described(parser.parse(source).rootNode));
    }),
  );
});
