import { expect, it } from "vitest";
import { outlineOfDocument } from "../../src/features/outline/sections.js";

it.each([
  ["a.md", "# One #\ntext\n###### Six\n####### Seven\n#hashtag", ["1 One", "6 Six"]],
  ["a.md", "One\n===\n\nTwo\nlines\n---\n\n---\n- item\n---", ["1 One", "2 Two lines"]],
  ["a.md", "```sh\n# comment\n```\n~~~\n# comment\n```\n# still\n~~~\n# Real", ["1 Real"]],
  ["a.md", "````\n```\n# inner\n````\n    # indented\n<!--\n# hidden\n-->\n# Real", ["1 Real"]],
  ["a.md", "---\ntitle: x\n---\n# Real", ["1 Real"]],
  ["a.mdx", "<Tabs>\n    ## Inside\n</Tabs>\n{/*\n# hidden\n*/}", ["2 Inside"]],
  ["a.rst", "=====\nTitle\n=====\n\nPart\n----\n\nNext\n----\n\n::\n\n  Code\n  ----", ["1 Title", "2 Part", "2 Next"]],
  ["a.adoc", "= Title\n\n== Part\n\n----\n== code\n----\n\n=== Deep", ["1 Title", "2 Part", "3 Deep"]],
])("reads the headings of %s: %j", (path, text, expected) => {
  expect(outlineOfDocument(path, text).sections.map(({ level, text }) => `${level} ${text}`)).toEqual(expected);
});
