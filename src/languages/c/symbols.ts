import type { TreeGrammar } from "../../syntax/grammar.js";
import { grammar as cpp } from "../cpp/symbols.js";

/** The C++ table holds every C node type, so C needs only the right parser. */
export const grammar: TreeGrammar = {
  ...cpp,
  input: (path, text) => ({ ...cpp.input(path, text), wasm: "c" }),
  // Only what the linker sees leaves a file that is not a header.
  hides: (path, kind) => /\.c$/i.test(path) && kind !== "function" && kind !== "variable" && kind !== "constant",
};
