import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const r: Language = {
  id: "r",
  extensions: ["r"],
  interpreters: /^Rscript$/,
  lineComments: ["#"],
  definitions: [
    defines("function", /(?<name>[\w.]+) *(?:<<?-|=) *(?:function\b|\\\()/),
    defines("value", /(?<name>[\w.]+) *<-/, "top-level"),
  ],
  testNames: /^test[-_]/,
  grammar: () => import("./symbols.js"),
};
