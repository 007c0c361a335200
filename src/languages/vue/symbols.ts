import type { TreeGrammar } from "../../syntax/grammar.js";
import { scriptsOf } from "../markup.js";
import { grammar as typescript, readableSource } from "../typescript/symbols.js";

export const grammar: TreeGrammar = {
  ...typescript,
  input(_path, text) {
    const { wasm, source } = scriptsOf(text);
    return { wasm, source: readableSource(source) };
  },
};
