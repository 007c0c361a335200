import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";
import { makeDigest } from "./kernel.js";

export const go: Language = {
  id: "go",
  extensions: ["go"],
  ...SLASH_COMMENTS,
  definitions: [
    defines("function", /func +(?:\((?:WORD +)?\*?OWNER[^)\n]*\) *)?NAME/, "top-level"),
    defines("type", /type +NAME/, "top-level"),
    defines("value", /(?:var|const) +NAME/, "top-level"),
  ],
  digest: makeDigest,
  testNames: /_test\.go$/,
};
