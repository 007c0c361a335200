import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const FILES = {
  "guía.md":
    "---\ntitle: Guía\nlang: es\n---\n# Conciliación\n\nEl camión llegó.\n\nAño nuevo\n---\n\nLa liquidación se retuvo.\n",
  "pago.py": "# Liquidación del camión\ndef liquidar(año):\n    return año\n\n\nclass Camión:\n    pass\n",
};

const ENCODINGS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  BOM: (text) => `\ufeff${text}`,
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "decomposed accents": (text) => text.normalize("NFD"),
  "no final newline": (text) => text.trimEnd(),
};

async function answers(encode) {
  const navigator = openNavigator(
    makeFolder(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, encode(text)]))),
  );
  const hitsFor = async (query) => (await navigator.locate({ query })).hits.map((hit) => ({ ...hit, fileBytes: 0 }));
  const all = [
    await hitsFor("liquidacion del camión"),
    await hitsFor('"camión llegó"'),
    await navigator.readRange({ path: "guía.md", heading: "año nuevo" }),
    await navigator.readRange({ path: "pago.py", symbol: "liquidar" }),
    await navigator.readRange({ path: "pago.py", symbol: "Camión" }),
    await navigator.outline({ path: "guía.md" }),
  ];
  return JSON.parse(JSON.stringify(all).normalize());
}

it.each(Object.entries(ENCODINGS))("answers for %s as for clean UTF-8", async (_, encode) => {
  const clean = await answers((text) => text);
  expect(clean[0].length).toBeGreaterThan(2);
  expect(await answers(encode)).toEqual(clean);
});

/** Node has no encoder for these, so the decoder is searched for each character. */
function encode(text, encoding) {
  const decoder = new TextDecoder(encoding);
  const codes = new Map();
  for (let code = 0xfeff; code >= 0; code--) {
    const bytes = code < 0x100 ? [code] : [code >> 8, code & 0xff];
    if (code < 0x100 || code >= 0x8100) codes.set(decoder.decode(Buffer.from(bytes)), bytes);
  }
  return Buffer.from([...text].flatMap((character) => codes.get(character)));
}

it.each([
  ["shift_jis", "バスの時刻表を確認してください"],
  ["gbk", "如果没有找到用户就返回空的结果"],
  ["euc-kr", "사용자 정보를 가져오는 함수이다"],
  ["windows-1251", "Проверить остаток муки на складе"],
])("reads a comment in %s among much code", async (encoding, comment) => {
  const text = `${"export function countOrders(customer) { return customer.orders.length; }\n".repeat(40)}// ${comment}\n`;
  const navigator = openNavigator(makeFolder({ "a.js": encode(text, encoding) }));
  expect((await navigator.readRange({ path: "a.js:41-41" })).text).toContain(comment);
  expect((await navigator.searchText({ query: comment.slice(0, 3) })).data.totalMatchCount).toBe(1);
});

it("reads the quotes and the euro of Windows-1252", async () => {
  const navigator = openNavigator(
    makeFolder({ "a.md": Buffer.from("it costs \x80 5 for the \x93small\x94 one", "latin1") }),
  );
  expect((await navigator.readRange({ path: "a.md" })).text).toBe("it costs € 5 for the “small” one");
});

it("takes neither a NUL nor one long literal for a sign that nobody wrote the file", async () => {
  const navigator = openNavigator(
    makeFolder({
      "nul.js": 'export const walrus = "\0";\n',
      "image.ts": `const IMAGE = "${"R0lG;".repeat(2_000)}";\nexport function walrus() {}\n`,
      "table.py": `TABLE = [${"17, ".repeat(2_000)}]\ndef walrus(): ...\n`,
      "values.yml": `name: walrus\nlogo: ${"R0lG".repeat(2_000)}\nsize: 1\n`,
      "bundle.js": "function walrus(a){return b(a)};".repeat(200),
      "wrapped.js": "function walrus(a){return b(a)};c(d);e(f);g(`x\n`);".repeat(800),
      "rows.js": "walrus(1);\n".repeat(4_000),
      "blob.dat": "walrus\0\x01\0\x02",
    }),
  );
  const { hits } = await navigator.locate({ query: "walrus", k: 20 });
  expect(new Set(hits.map(({ path }) => path))).toEqual(
    new Set(["nul.js", "rows.js", "image.ts", "table.py", "values.yml"]),
  );
});

it.each(["NFC", "NFD"])("matches either form of an accent to one typed as %s", async (form) => {
  const text = "def crème(): ...\né = crème()\n";
  const navigator = openNavigator(makeFolder({ "apart.py": text.normalize("NFD"), "joined.py": text }));
  const name = "crème".normalize(form);
  const { items } = (await navigator.searchText({ query: name })).data;
  expect(items.map(({ matches }) => matches[1].spans)).toEqual([
    [{ colInit: 6, colEnd: 11 }],
    [{ colInit: 5, colEnd: 9 }],
  ]);
  expect((await navigator.findSymbol({ symbol: name })).data.items).toHaveLength(2);
  for (const path of ["apart.py", "joined.py"])
    expect((await navigator.traceCallers({ symbol: name, path })).data.items, path).toHaveLength(1);
});
