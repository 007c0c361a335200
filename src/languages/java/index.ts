import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const java: Language = {
  id: "java",
  extensions: ["java"],
  ...SLASH_COMMENTS,
  attributes: ["@"],
  definitions: [
    defines(
      "type",
      /(?:(?:public|protected|private|static|final|abstract|sealed|non-sealed) )*(?:class|@?interface|enum|record) +NAME/,
    ),
    defines("value", /(?:(?:public|protected|private) )?static final [^=(\n]* NAME *=/),
    defines(
      "function",
      /(?!(?:return|new|throw|else|assert|case|yield|try)\b)(?:@WORD )*[\w<][\w<>[\],.?& ]*(?<=[\w>\]])(?<! new) NAME\(/,
    ),
  ],
  testNames: /(?:Tests?|IT|TestCase)\.java$/,
  shimNames: /^(?:package|module)-info\.java$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./family.js"), routes: () => import("./frameworks/index.js") },
};
