import type { TreeGrammar } from "../../syntax/grammar.js";
import { blank } from "../../syntax/nodes.js";
import { grammar as typescript, readableSource } from "../typescript/symbols.js";

const SCRIPT_START = /^[ \t]*<script\b((?:"[^"]{0,999}"|'[^']{0,999}'|[^"'>]){0,999})>/gm;

/** The script blocks where they stand, with the template and styles blanked out. */
function scriptsOf(text: string): { source: string; hasJsx: boolean } {
  let source = "";
  let hasJsx = false;
  for (const tag of text.matchAll(SCRIPT_START)) {
    if (tag.index < source.length || tag[0].endsWith("/>")) continue;
    const start = tag.index + tag[0].length;
    const end = text.indexOf("</script", start);
    source += blank(text.slice(source.length, start)) + text.slice(start, end === -1 ? undefined : end);
    hasJsx ||= /lang=["']?[jt]sx/.test(tag[1] ?? "");
  }
  return { source, hasJsx };
}

export const grammar: TreeGrammar = {
  ...typescript,
  input(_path, text) {
    const { source, hasJsx } = scriptsOf(text);
    return { wasm: hasJsx ? "tsx" : "typescript", source: readableSource(source) };
  },
};
