import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const dart: Language = {
  id: "dart",
  extensions: ["dart"],
  ...SLASH_COMMENTS,
  attributes: ["@"],
  definitions: [
    defines(
      "type",
      /(?:(?:abstract|base|final|interface|sealed|mixin) )*(?:class|mixin|enum|extension(?: type)?|typedef) +(?!on\b)NAME/,
    ),
    defines(
      "function",
      /(?!(?:return|await|throw|yield|else|new|const|final|var|case)\b)[\w<][\w<>,?. ]*(?<=[\w>?]) NAME(?:<[^(\n]*>)?\(/,
    ),
    defines("function", /(?:[\w<>,? ]+ )?get +NAME/),
    defines("value", /(?:const|final|var) +(?:[\w<>,? ]+ )?NAME *=/, "top-level"),
  ],
  testNames: /_test\.dart$/,
  grammar: () => import("./symbols.js"),
};
