import { c } from "../c/index.js";
import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const objc: Language = {
  id: "objc",
  extensions: ["mm"],
  // MATLAB has `.m` files too.
  claims: {
    extensions: ["m", "h"],
    text: /^[ \t]*(?:@(?:interface|implementation|protocol|import|class)\b|#import\b)/m,
  },
  ...SLASH_COMMENTS,
  definitions: [
    defines("type", /@(?:interface|protocol) +NAME(?! *[(;,]|\w)/),
    defines("extension", /@(?:interface|implementation) +NAME/),
    defines("function", /[-+] *\([^\n]*?\) *NAME/, "top-level"),
    ...c.definitions,
  ],
  testNames: /(?:Tests?|Spec)\.mm?$/,
  grammar: () => import("./symbols.js"),
};
