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
  "UTF-16 with no mark": (text) => Buffer.from(text, "utf16le"),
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
