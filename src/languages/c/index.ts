import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const c: Language = {
  id: "c",
  extensions: ["c", "h"],
  ...SLASH_COMMENTS,
  definitions: [
    defines("value", /# *define[ \t]+NAME/, "top-level"),
    defines(
      "type",
      /(?:(?:typedef |template *<[^\n]*> )?(?:struct|union|enum(?: class)?|class) (?:[A-Z_]{4,} )?)NAME(?: final)? *(?:[{\n]|:(?!:))/,
    ),
    defines("type", /(?:typedef [^;(\n]*[ *]|\} *)NAME;/, "top-level"),
    defines(
      "function",
      /(?:\w[\w:<>,*& ]*?[ *&])?(?:OWNER::)?(?!(?:[A-Z_\d]+|__\w+__|if|for|while|switch|return|sizeof) ?\()NAME ?\((?!\*|[^\n]*; *\n)/,
      "top-level",
    ),
  ],
  testNames: /^test[-_]|[-_](?:unit)?tests?\.\w+$/,
  shimNames: /\.h$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./family.js") },
};
