import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const powershell: Language = {
  id: "powershell",
  extensions: ["ps1", "psm1"],
  interpreters: /^pwsh$/,
  lineComments: ["#"],
  blockComment: ["<#", "#>"],
  definitions: [
    defines("function", /(?:function|filter) +(?:\w+:)?(?<name>[\w-]+)/i),
    defines("type", /(?:class|enum) +NAME/i),
  ],
  ignoresCase: true,
  testNames: /\.Tests\.ps1$/i,
  grammar: () => import("./symbols.js"),
};
