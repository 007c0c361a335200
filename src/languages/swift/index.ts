import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const swift: Language = {
  id: "swift",
  extensions: ["swift"],
  interpreters: /^swift$/,
  ...SLASH_COMMENTS,
  attributes: ["@"],
  definitions: [
    defines("function", /(?:@?[a-zA-Z]+ )*func +NAME/),
    defines("type", /(?:@?[a-zA-Z]+ )*(?:class|struct|enum|protocol|actor|typealias) +(?!var\b|let\b)NAME/),
    defines("extension", /(?:[a-z]+ )*extension +(?:WORD\.)*NAME/),
    defines("value", /(?:public|open) (?:[a-z]+ )*(?:var|let) +NAME/),
  ],
  testNames: /Tests?\.swift$/,
  takesItsFields: () => true,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./family.js"), routes: () => import("./frameworks/index.js") },
};
