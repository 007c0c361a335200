import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const rust: Language = {
  id: "rust",
  extensions: ["rs"],
  ...SLASH_COMMENTS,
  attributes: ["#["],
  definitions: [
    defines(
      "function",
      /(?:pub(?:\([^)\n]*\))? )?(?:(?:const|async|unsafe|default|extern(?: "\w+")?) )*(?:fn|macro_rules!) +NAME/,
    ),
    defines("type", /(?:pub(?:\([^)\n]*\))? )?(?:unsafe )?(?:struct|enum|union|trait) +NAME/),
    defines("type", /(?:pub(?:\([^)\n]*\))? )?type +NAME/, "top-level"),
    defines("extension", /(?:unsafe )?impl(?:<[^\n]*?>)? (?:[^{\n]* for )?&?(?:WORD::)*NAME/),
    // Its functions are then labelled as tests.
    defines("extension", /(?:pub(?:\([^)\n]*\))? )?mod +(?=tests? *\{)NAME/),
    defines("value", /(?:pub(?:\([^)\n]*\))? )?(?:const|static(?: mut)?) +NAME *:/),
  ],
  testNames: /(?:^|_)tests?\.rs$/,
  shimNames: /^(?:mod|lib)\.rs$/,
  takesItsFields: () => true,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./lowering.js"), routes: () => import("./frameworks/index.js") },
};
