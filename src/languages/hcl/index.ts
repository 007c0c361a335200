import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const hcl: Language = {
  id: "hcl",
  extensions: ["tf", "hcl", "nomad"],
  lineComments: ["#", "//"],
  blockComment: ["/*", "*/"],
  definitions: [defines("value", /\w+ +(?:"OWNER" +)?"NAME/, "top-level")],
  testNames: /\.tftest\.hcl$/,
  impliedOwners: ["var", "local"],
  grammar: () => import("./symbols.js"),
};
