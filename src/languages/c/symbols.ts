import type { TreeGrammar } from "../../syntax/grammar.js";
import { grammar as cpp } from "../cpp/symbols.js";
import { repomixWasm } from "../nodes.js";

const CPP_ONLY =
  /^[ \t]*(?:namespace\b[\w: ]*\{?$|template ?<|class \w[\w ]*(?:[:{;]|$)|(?:public|private|protected):|using \w)|\bstd::/m;

/** The C++ table holds every C node type, so a header needs only the right parser. */
export const grammar: TreeGrammar = {
  ...cpp,
  input(path, text) {
    const input = cpp.input(path, text);
    return /\.h$/i.test(path) && CPP_ONLY.test(text) ? input : { ...input, wasm: repomixWasm("c") };
  },
};
