import { describe, expect, it } from "vitest";
import { connectServer, openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const numbered = (from, to, prefix = "line ") =>
  Array.from({ length: to - from + 1 }, (_, at) => `${prefix}${from + at}`);
const GUIDE = [
  "---",
  "id: guide",
  "---",
  "# Guide",
  "## Deploy",
  ...numbered(6, 99),
  "## Rollback",
  "Undo it.",
  "### Notes",
  "None.",
].join("\n");
const CODE = [
  "const first = 1;",
  "/** Long. */",
  "function long() {",
  ...numbered(4, 69, "  // "),
  "}",
  "class Cart {",
  "  total() {}",
  "}",
].join("\n");

const read = (input, files = { "guide.md": GUIDE, "code.ts": CODE }) =>
  openNavigator(makeFolder(files)).readRange(input);

describe("read-range", () => {
  it("gives exact lines, their heading, and the frontmatter apart", async () => {
    expect(await read({ path: "guide.md", start: 50, end: 51 })).toMatchObject({
      range: { start: 50, end: 51 },
      heading: { line: 5, level: 2, text: "Deploy" },
      lineCount: 2,
      truncated: false,
      frontmatter: { id: "guide" },
      text: "line 50\nline 51",
    });
    expect(await read({ path: "guide.md:1-5" })).toMatchObject({
      range: { start: 4, end: 5 },
      text: "# Guide\n## Deploy",
    });
    expect((await read({ path: "guide.md:2-2" })).text).toBe("id: guide");
  });

  it.each([
    ["guide.md:50-51", 1, 30, 71],
    ["guide.md:50-51", 50, 5, 99],
    ["guide.md:101-101", 1, 100, 103],
    ["code.ts:10-10", 1, 2, 30],
    ["code.ts:10-10", 9, 2, 70],
    ["code.ts:72-72", 1, 71, 73],
  ])("widens %s by %i steps inside its section or definition", async (path, widen, start, end) => {
    expect((await read({ path, widen })).range).toEqual({ start, end });
  });

  it.each([
    [{ path: "code.ts", symbol: "long" }, 2, 70],
    [{ path: "code.ts", symbol: "Cart#total" }, 72, 72],
    [{ path: "guide.md", heading: "rollback" }, 100, 103],
    [{ path: "guide.md", heading: "Rollback > Notes" }, 102, 103],
  ])("reads %o", async (input, start, end) => {
    expect((await read(input)).range).toEqual({ start, end });
  });

  it("reads overloads together, and lists other namesakes", async () => {
    const files = { "A.java": "class A {\n void f() {}\n\n void f(int n) {}\n}\nclass B {\n void f() {}\n}\n" };
    expect(await read({ path: "A.java", symbol: "f" }, files)).toMatchObject({
      range: { start: 2, end: 4 },
      notes: [expect.stringContaining("7-7")],
    });
  });

  it.each([
    [{ path: "guide.md", start: 9, end: 3 }, "INVALID_INPUT", /before start/],
    [{ path: "guide.md", start: 500, end: 501 }, "INVALID_INPUT", /has 103 lines/],
    [{ path: "guide.md:0-3" }, "INVALID_INPUT", /from 1/],
    [{ path: "guide.md", start: 5, heading: "Deploy" }, "INVALID_INPUT", /only one/],
    [{ path: "guide.md", heading: "Rolbak" }, "SYMBOL_NOT_FOUND", /Closest: Rollback/],
    [{ path: "code.ts", symbol: "lonk" }, "SYMBOL_NOT_FOUND", /Closest: long/],
    [{ path: "missing.md" }, "FILE_NOT_FOUND", /relative to the root/],
    [{ path: "docs\\guide.md" }, "FILE_NOT_FOUND", /Closest: guide.md/],
    [{ path: "." }, "UNSUPPORTED_FILE", /folder/],
  ])("refuses %o", async (input, code, message) => {
    await expect(read(input)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  it("says where the file ends", async () => {
    expect(await read({ path: "guide.md:103-900" })).toMatchObject({
      text: "None.",
      notes: ["The file ends at line 103."],
    });
    expect(await read({ path: "empty.md" }, { "empty.md": "" })).toMatchObject({ text: "", lineCount: 0 });
  });

  it.each([
    ["broken YAML", "---\nid: [\n---\nBody.", /Invalid frontmatter/],
    ["a JavaScript block", "---js\n{ id: (globalThis.ran = true) }\n---\nBody.", /never run/],
  ])("reports %s and still reads the body", async (_, text, note) => {
    expect(await read({ path: "a.md" }, { "a.md": text })).toMatchObject({
      frontmatter: null,
      text: "Body.",
      notes: [expect.stringMatching(note)],
    });
    expect(globalThis.ran).toBeUndefined();
  });

  it("cuts within a reply's limit, and going on from each cut gives the whole file", async () => {
    const text = [...numbered(1, 2_000), '"😀\u0007'.repeat(3_000), "last"].join("\n");
    const { call } = await connectServer(makeFolder({ "big.txt": text }));
    let joined = "";
    for (let next = { start: 1, end: 2_002 }; next;) {
      const reply = await call("read_range", { path: "big.txt", ...next });
      expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(10_000);
      next = reply.data.next;
      expect(reply.data.truncated).toBe(next !== undefined);
      joined += reply.data.text + (next && !next.column ? "\n" : "");
    }
    expect(joined).toBe(text);
  });

  it("cuts a 50 MB line, which locate skips", async () => {
    const navigator = openNavigator(makeFolder({ "one.txt": "needle ".repeat(7_500_000) }));
    expect(await navigator.readRange({ path: "one.txt:1-1" })).toMatchObject({
      truncated: true,
      next: { start: 1, column: 7_499 },
    });
    expect((await navigator.locate({ query: "needle" })).diagnostics).toMatchObject({
      skipped: { "too-large": 1 },
      notes: expect.arrayContaining(["Not read: 1 file over 4 MiB (one.txt); use grep."]),
    });
  });
});

describe("outline", () => {
  it("lists signatures or headings with their ranges", async () => {
    const { call } = await connectServer(makeFolder({ "guide.md": GUIDE, "code.ts": CODE }));
    expect((await call("outline", { path: "guide.md" })).data.outline).toEqual([
      "4-103 Guide",
      " 5-99 Deploy",
      " 100-103 Rollback",
      "  102-103 Notes",
    ]);
    expect((await call("outline", { path: "code.ts" })).data.outline).toEqual([
      "1-1 const first = 1",
      "2-70 function long()",
      "71-73 class Cart",
      " 72-72 total()",
    ]);
  });

  it("says where to go on in a very long one", async () => {
    const { call } = await connectServer(makeFolder({ "a.md": numbered(1, 900, "# Heading ").join("\n") }));
    const { outline, notes } = (await call("outline", { path: "a.md", start: 1 })).data;
    expect(notes).toEqual([expect.stringContaining(`start ${outline.length + 1}.`)]);
    expect((await call("outline", { path: "a.md", start: 900 })).data.outline).toEqual(["900-900 Heading 900"]);
  });
});

it("names the overloads that it reads together, and the nearest path to a bare name first", async () => {
  const text = "class Till:\n    @overload\n    def ring(self): ...\n    def ring(self, a=1): pass\n";
  const navigator = openNavigator(makeFolder({ "a/deep/till.py": text, "z/till.py": text }));
  expect((await navigator.readRange({ path: "z/till.py", symbol: "ring" })).symbol).toBe("Till.ring");
  await expect(navigator.readRange({ path: "till.py" })).rejects.toThrow("Closest: z/till.py, a/deep/till.py.");
});

it.each(["till.py#L2-L3", "till.py::Till::ring"])("reads %s", async (path) => {
  const root = makeFolder({ "till.py": "class Till:\n    def ring(self):\n        pass\n    size = 1\n" });
  expect((await openNavigator(root).readRange({ path })).range).toEqual({ start: 2, end: 3 });
});
