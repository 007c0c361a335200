import { parseTree, type Node as JsonNode } from "jsonc-parser";
import type { TreeGrammar } from "../../syntax/grammar.js";

import { grammar as python } from "../python/symbols.js";

const valueIn = (object: JsonNode | undefined, key: string): JsonNode | undefined =>
  object?.children?.find(({ children }) => children?.[0]?.value === key)?.children?.[1];

/** Escapes become what they stand for, padded to the same length. */
const unescapedInPlace = (json: string): string =>
  json.replace(/(?:\\")+|\\(.)/g, (escape, letter?: string) => {
    if (letter === undefined) return '"'.repeat(escape.length / 2).padEnd(escape.length);
    return letter === "n" ? " \n" : letter === "t" || letter === "r" ? "  " : letter === "\\" ? " \\" : "__";
  });

/** A magic that runs the code after it, any other magic or shell command, and a request for help. */
const MAGIC =
  /^([ \t]*(?:\w+ *= *)?)%(?:time|timeit|prun)(?: +-\w+(?: \d+)?)* +(?=\S)|(?<=^[ \t]*|^[ \t]*[\w, ]+= *)(?:%%?[a-z]|![^=\n]).*|^[ \t]*(?:[\w.]+\?+|\?+[\w.]+) *$/gm;

/** A name stands in for it, so that a block or an assignment stays whole. */
const withoutMagic = (magic: string, indent: string | undefined): string =>
  (indent === undefined ? `${/^[ \t]*/.exec(magic)?.[0] ?? ""}_` : `${indent}_;`).padEnd(magic.length);

/** The Python of the code cells, each character at the offset that it has in the JSON. Magics are left out. */
function codeOf(text: string): string {
  const root = parseTree(text);
  const language = valueIn(valueIn(valueIn(root, "metadata"), "kernelspec"), "language")?.value as unknown;
  let source = "";
  for (const cell of /^python/i.test(typeof language === "string" ? language : "python")
    ? (valueIn(root, "cells")?.children ?? [])
    : []) {
    const written = valueIn(cell, "source");
    const lines = written?.type === "string" ? [written] : (written?.children ?? []);
    const isForeign = /^%%(?!time|capture|prun)/.test(String(lines[0]?.value));
    for (const { offset, length } of valueIn(cell, "cell_type")?.value === "code" && !isForeign ? lines : []) {
      const code = unescapedInPlace(text.slice(offset + 1, offset + length - 1)).replace(MAGIC, withoutMagic);
      source += `${"\n".padStart(offset + 1 - source.length)}${code}`;
    }
  }
  return source;
}

export const grammar: TreeGrammar = { ...python, input: (_path, text) => ({ wasm: "python", source: codeOf(text) }) };
