import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const haskell: Language = {
  id: "haskell",
  extensions: ["hs", "hsc"],
  interpreters: /^run(?:haskell|ghc)$/,
  lineComments: ["--"],
  blockComment: ["{-", "-}"],
  definitions: [
    defines("type", /(?:data|newtype|type|class) +(?:family +)?(?:[^\n]*=> *)?NAME/, "top-level"),
    defines("function", /NAME'* *::/, "top-level"),
  ],
  testNames: /(?:Spec|Tests?)\.hs$/,
  grammar: () => import("./symbols.js"),
};
