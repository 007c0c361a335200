import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const julia: Language = {
  id: "julia",
  extensions: ["jl"],
  interpreters: /^julia$/,
  lineComments: ["#"],
  blockComment: ['"""', '"""'],
  definitions: [
    defines("function", /(?:@\w+ +)*(?:function|macro) +(?:WORD\.)*NAME/),
    defines("type", /(?:@[\w.]+ +)*(?:(?:mutable +)?struct|(?:abstract|primitive) type|module) +NAME/),
    defines("function", /(?:WORD\.)*NAME!?\([^\n]*\)(?: where [^=\n]+)? *=(?!=)/, "top-level"),
    defines("value", /const +NAME/),
  ],
  testNames: /^(?:runtests|test_\w+)\.jl$/,
  grammar: () => import("./symbols.js"),
};
