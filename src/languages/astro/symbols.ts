import type { TreeGrammar } from "../../syntax/grammar.js";
import { blank } from "../../syntax/nodes.js";
import { scriptsOf } from "../markup.js";
import { grammar as typescript } from "../typescript/symbols.js";

export const FRONTMATTER = /^(\s*---)([^]*?\n)---/;

export const grammar: TreeGrammar = {
  ...typescript,
  input(_path, text) {
    const [, fence = "", code = ""] = FRONTMATTER.exec(text) ?? [];
    return scriptsOf(text, blank(fence) + code);
  },
};
