// Generated input for the parsers of text that are written here.
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseFrontmatter } from "../../src/text/frontmatter-fields.js";
import { outlineOfDocument } from "../../src/features/outline/sections.js";
import { FileIndexer } from "../../src/index/file-indexer.js";
import { PostingsReader } from "../../src/index/postings-reader.js";
import { COLUMN, FILE_COLUMNS, PLACE } from "../../src/index/segment-format.js";
import { parseDemotions } from "../../src/rank/demotions.js";
import { splitLines } from "../../src/text/lines.js";
import { maskSecrets } from "../../src/text/secrets/mask.js";
import { termsOfWord, versionsIn, wordsOf } from "../../src/text/words.js";
import { check, textOf } from "../support/property.js";
import { FAKE_KEY, FAKE_KEY_BODY, FAKE_TOKEN } from "../support/secrets.js";

const markup = textOf(
  [
    "\n",
    "\n",
    "\n\n",
    "# ",
    "## ",
    "= ",
    "---",
    "====",
    "```",
    "~~~",
    "    ",
    "- ",
    "<!--",
    "-->",
    "id: x",
    "é word ",
    "long ".repeat(70),
  ],
  60,
);
const code = textOf(
  [
    "\n",
    "\n",
    "\n\n",
    "  ",
    "class A ",
    "def f():",
    "function g() ",
    "func h() ",
    "const c = 1",
    "{",
    "}",
    "/*",
    "*/",
    "//",
    "#",
    '"""',
    "@tag",
    "ñ",
    "x ".repeat(300),
  ],
  60,
);

const indexer = new FileIndexer();

function indexed(path, text) {
  const bytes = Buffer.from(text);
  const row = new Float64Array(FILE_COLUMNS.length);
  indexer.start();
  indexer.add(0, path, { bytes, latin1: bytes.toString("latin1"), isVerbatim: true }, row);
  return { row, ...indexer.finish() };
}

it("tokenises bytes as it does strings", () => {
  const text = textOf(
    [
      "a",
      "bc",
      "D",
      "HTTP",
      "s",
      "Url",
      "_",
      "1",
      "20",
      ".",
      ".",
      " ",
      "-",
      "é",
      "Ñ",
      "—",
      "漢字",
      "я",
      "😀",
      "x".repeat(70),
    ],
    14,
  );
  check(
    fc.property(text, (written) => {
      // On the second line, each run is already known. The name has no word.
      const { row, termBytes, termStarts, postings, postingStarts } = indexed("-", `${written}\n${written}`);
      const terms = [...termStarts.subarray(1)].flatMap((end, term) => {
        const posting = new PostingsReader(postings, postingStarts[term], postingStarts[term + 1]);
        posting.next();
        return Array(posting.count / 2).fill(Buffer.from(termBytes.subarray(termStarts[term], end)).toString());
      });
      const words = wordsOf(written);
      expect(terms.sort()).toEqual([...words.flatMap(termsOfWord), ...versionsIn(written)].sort());
      expect(row[COLUMN.words] / 2).toBe(words.flatMap(({ parts }) => parts).length);
    }),
    2_000,
  );
});

it("takes exactly the letters, the digits and the underscore of ASCII as parts of a word", () => {
  for (let code = 1; code < 0x80; code++) {
    const text = `a${String.fromCharCode(code)}b`;
    expect([text, indexed("-", text).row[COLUMN.words]]).toEqual([
      text,
      wordsOf(text).flatMap(({ parts }) => parts).length,
    ]);
  }
});

it("keeps apart long words that differ in a few letters", () => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const words = letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => `aaaaaaa${a}aaa${b}aaa${c}`)));
  expect(indexed("-", words.join("\n")).termStarts.length - 1).toBe(words.length);
});

it("puts each line that is not blank in exactly one passage", () => {
  const file = fc.oneof(
    fc.tuple(fc.constantFrom("a.md", "a.mdx", "a.rst", "a.adoc"), markup),
    fc.tuple(fc.constantFrom("a.ts", "a.py", "a.go", "a.java", "a.c", "a.yaml"), code),
  );
  check(
    fc.property(file, ([path, text]) => {
      const bytes = Buffer.from(text);
      const { places } = indexed(path, text);
      const passages = Array.from({ length: places.length / PLACE.size }, (_, at) => {
        const [firstLine, lastLine, startByte, endByte] = places.subarray(at * PLACE.size);
        return { first: firstLine - 1, last: lastLine - 1, startByte, endByte };
      });
      const lines = splitLines(text);
      const held = passages.flatMap(({ first, last }) => lines.map((_, at) => at).slice(first, last + 1));
      expect(held.filter((at) => lines[at].trim())).toEqual(lines.flatMap((line, at) => (line.trim() ? [at] : [])));
      for (const { first, last, startByte, endByte } of passages)
        expect(splitLines(bytes.toString("utf8", startByte, endByte))).toEqual(lines.slice(first, last + 1));
    }),
    500,
  );
});

it("gives sections that are in order, nest, and lie below the frontmatter", () => {
  check(
    fc.property(fc.constantFrom("a.md", "a.mdx", "a.rst", "a.adoc"), markup, (path, text) => {
      const { sections, frontmatterLines } = outlineOfDocument(path, text);
      expect(parseFrontmatter(text)?.lineCount ?? 0).toBe(frontmatterLines);
      sections.forEach(({ line, range, lines }, at) => {
        expect(range.start).toBeGreaterThan(sections[at - 1]?.lines.end ?? frontmatterLines);
        expect([range.start, line, lines.end, range.end]).toEqual(
          [range.start, line, lines.end, range.end].sort((a, b) => a - b),
        );
        expect(range.end).toBeLessThanOrEqual(splitLines(text).length);
      });
    }),
    1_000,
  );
});

it("reads any demotions file into paths or a problem", () => {
  const entry = fc.oneof(
    fc.jsonValue(),
    fc.record(
      { path: fc.jsonValue(), reason: fc.jsonValue(), action: fc.constantFrom("demote", "drop") },
      { requiredKeys: [] },
    ),
  );
  const entries = fc.array(entry, { minLength: 1 });
  const text = fc.oneof(
    fc.string().map((each) => `{${each}`),
    entries.map((demotions) => JSON.stringify({ demotions })),
    entries.map((each) => JSON.stringify(each)),
  );
  check(
    fc.property(text, (written) => {
      const { reasons, problems } = parseDemotions(written);
      expect(reasons.size + problems.length).toBeGreaterThan(0);
      for (const [path, reason] of reasons) expect([typeof path, typeof reason]).toEqual(["string", "string"]);
    }),
    500,
  );
});

it("masks secrets and keeps every offset", () => {
  check(
    fc.property(
      textOf([` ${FAKE_TOKEN} `, `${FAKE_KEY}\n`, JSON.stringify(FAKE_KEY), "\n", "plain ", "é"], 8),
      (text) => {
        const masked = maskSecrets(text, "notes.txt");
        expect(masked).not.toContain(FAKE_TOKEN);
        expect(masked).not.toContain(FAKE_KEY_BODY);
        expect(masked.split("\n").map((line) => line.length)).toEqual(text.split("\n").map((line) => line.length));
        expect(masked.split("plain").length).toBe(text.split("plain").length);
      },
    ),
  );
});
