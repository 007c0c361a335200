import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const solidity: Language = {
  id: "solidity",
  extensions: ["sol"],
  ...SLASH_COMMENTS,
  definitions: [
    defines("type", /(?:abstract +)?(?:contract|interface|library|struct|enum) +NAME/),
    defines("function", /(?:function|modifier|event|error) +NAME/),
  ],
  testNames: /\.t\.sol$/,
  grammar: () => import("./symbols.js"),
};
