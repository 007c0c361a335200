import type { TreeGrammar } from "../../syntax/grammar.js";
import { blank } from "../../syntax/nodes.js";
import { grammar as ruby } from "../ruby/symbols.js";

/** `<%%` is text, and `<%#` a comment. */
const TAG = /<%(?![%#])[-=]{0,2}([^]*?)(?:-?%>|$)/dg;

/** The code of the tags where it stands, with each tag ended as a statement. A comment would hide the next tag on its line. */
function codeOf(text: string): string {
  let source = "";
  for (const { 1: code = "", indices } of text.matchAll(TAG)) {
    const before = blank(text.slice(source.length, indices?.[1]?.[0]));
    source += `${before}${code.replace(/(?<=^|\s)#(?!\{)[^\n"']*$/, blank)};`;
  }
  return source.slice(0, text.length);
}

export const grammar: TreeGrammar = { ...ruby, input: (_path, text) => ({ wasm: "ruby", source: codeOf(text) }) };
