import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const csharp: Language = {
  id: "csharp",
  extensions: ["cs"],
  ...SLASH_COMMENTS,
  attributes: ["["],
  definitions: [
    defines(
      "type",
      /(?:(?:public|protected|private|internal|static|sealed|abstract|partial|readonly|ref|unsafe|file) )*(?:class|interface|enum|struct|record(?: struct| class)?) +NAME/,
    ),
    defines(
      "function",
      /(?!(?:return|new|throw|else|await|case|yield|using|var|where|select|from)\b)\w[\w<>[\],.? ]*(?<=[\w>\]?])(?<! new) (?!(?:static|async|readonly|virtual|override|abstract|new|is|in|and|or|when)\b)NAME(?:<[\w, ]+>)? ?\(/,
    ),
    defines("value", /(?:public|protected|internal) [\w<>[\],.? ]* NAME *(?:\{|=|\n)/),
  ],
  testNames: /Tests?\.cs$/,
  shimNames: /^(?:AssemblyInfo|GlobalUsings)\.cs$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./family.js"), routes: () => import("./frameworks/index.js") },
};
