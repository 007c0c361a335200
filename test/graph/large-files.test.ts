import fc from "fast-check";
import { expect, it } from "vitest";
import { openNavigator, runCli } from "../support/front-ends.js";
import { check } from "../support/property.js";
import { makeFolder } from "../support/repository.js";

const indented = (text) => text.replace(/^/gm, "\t");

/** Each language's file around some members, a member around some statements, and the kinds of both. */
const LANGUAGES = {
  "shop.go": {
    file: (members) =>
      `package shop\ntype Cart struct{}\nfunc (c Cart) Total() int { return 0 }\ntype Other struct{}\nfunc (o Other) Total() int { return 1 }\n${members}\nfunc open(\n\tid int,\n) Cart {\n\treturn Cart{}\n}\n`,
    member: (name, body) => `func ${name}(other Other) {\n${body}\n}`,
    use: "open(1).Total()",
    others: ["other.Total()", "s := `\n}\n`", "t := []int{\n\t1,\n}", "if ok() {\n\tgo on()\n}"],
  },
  "Shop.java": {
    file: (members) =>
      `record Cart(\n\tint id\n) {\n\tint Total() {\n\t\treturn 0;\n\t}\n}\nclass Other { int Total() { return 1; } }\nrecord Till(int id) {\n\tCart cart() {\n\t\treturn null;\n\t}\n}\nclass Shop {\n${indented(members)}\n}\n`,
    member: (name, body) => `void ${name}(Other other, Till till) {\n${body}\n}`,
    use: "till.cart().Total();",
    others: [
      "other.Total();",
      'var s = "}";',
      "if (ok()) {\n\ton();\n}",
      "run(new Runnable() {\n\tpublic void run() {}\n});",
    ],
  },
  "Shop.kt": {
    file: (members) =>
      `class Cart(\n\tval id: Int\n) {\n\tfun Total(): Int {\n\t\treturn 0\n\t}\n}\nclass Other {\n\tfun Total(): Int = 1\n}\nclass Till(\n\tval ring: () -> Unit = {}\n) : Any() {\n\tfun cart(): Cart {\n\t\treturn Cart(1)\n\t}\n}\n${members}\n`,
    member: (name, body) => `fun ${name}(other: Other, till: Till) {\n${body}\n}`,
    use: "till.cart().Total()",
    others: ["other.Total()", "if (ok()) {\n\ton()\n}"],
  },
};
const COMMENTS = [
  "// As in:\n//\tfor next() {\n//\t\tTotal()\n//\t}",
  "// One line,\n// and another.",
  "/* if (x) {\n*/",
];

it.each(Object.entries(LANGUAGES))("finds each call among the bodies of a large %s", (path, language) => {
  const { file, member, use, others } = language;
  const statements = fc.array(fc.constantFrom(use, ...others, ...others, ...COMMENTS), { maxLength: 4 });
  const members = fc.array(fc.tuple(fc.constantFrom(...COMMENTS), statements), { minLength: 60, maxLength: 70 });
  const property = fc.asyncProperty(members, async (each) => {
    const text = file(
      each.map(([comment, body], at) => `${comment}\n${member(`step${at}`, indented(body.join("\n")))}`).join("\n\n"),
    );
    const navigator = openNavigator(makeFolder({ [path]: text }));
    const { data } = await navigator.traceCallers({ symbol: "Cart.Total", limit: 200 });
    const lines = text.split("\n").flatMap((line, at) => (line.includes(use) ? `${at + 1} resolved` : []));
    expect(data.items.map(({ line, confidence }) => `${line} ${confidence}`)).toEqual(lines);
  });
  return check(property, 5);
});

it("goes on past a file that exhausts the parser's memory, and names it", () => {
  const root = makeFolder({ "a.ts": " *sum=".repeat(3_000), "b.ts": "export function sum() {}\nsum();\n" });
  const { json, stderr } = runCli(root, ["callers", "sum", "b.ts"]);
  expect([json.status, json.data.items[0].path, stderr]).toEqual(["partial", "b.ts", ""]);
  expect(json.errors.map(({ message }) => message).join()).toContain("1 file, such as a.ts, could not be read in full");
});
