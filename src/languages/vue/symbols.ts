import type { TreeGrammar } from "../../syntax/grammar.js";
import { scriptsOf } from "../markup.js";
import { grammar as typescript } from "../typescript/symbols.js";

export const grammar: TreeGrammar = {
  ...typescript,
  input: (_path, text) => scriptsOf(text),
};
