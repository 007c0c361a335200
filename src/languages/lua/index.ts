import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const lua: Language = {
  id: "lua",
  extensions: ["lua"],
  interpreters: /^lua/,
  lineComments: ["--"],
  definitions: [
    defines("function", /(?:local +)?function +(?:(?:WORD\.)*OWNER[.:])?NAME *\(/),
    defines("function", /(?:local +)?(?:(?:WORD\.)*OWNER\.)?NAME *= *function\b/),
    defines("value", /(?:local +)?(?=[A-Z])NAME *(?:<const> *)?=(?!=)/, "top-level"),
  ],
  testNames: /_(?:spec|test)\.lua$|^test[-_]/,
  grammar: () => import("./symbols.js"),
};
