import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const go: Language = {
  id: "go",
  extensions: ["go"],
  ...SLASH_COMMENTS,
  definitions: [
    defines("function", /func +(?:\((?:WORD +)?\*?OWNER[^)\n]*\) *)?NAME/, "top-level"),
    defines("type", /type +NAME/, "top-level"),
    defines("value", /(?:var|const) +NAME/, "top-level"),
  ],
  takesItsFields: (kind) => kind !== "interface",
  testNames: /_test\.go$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./lowering.js"), routes: () => import("./frameworks/index.js") },
};
