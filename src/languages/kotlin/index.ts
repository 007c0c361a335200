import { java } from "../java/index.js";
import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const kotlin: Language = {
  id: "kotlin",
  extensions: ["kt", "kts"],
  ...SLASH_COMMENTS,
  attributes: ["@"],
  definitions: [
    defines("type", /(?:[a-z]+ )*(?:class|interface|object|typealias) +NAME/),
    defines("function", /(?:[a-z]+ )*fun +(?:<[^(\n]*?> +)?(?:[^(\n]*\.)?NAME *\(/),
    defines("value", /(?:[a-z]+ )*va[lr] +NAME *[:=]/, "top-level"),
  ],
  testNames: /(?:Tests?|Spec)\.kt$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: java.family,
};
