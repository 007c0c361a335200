import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const bash: Language = {
  id: "bash",
  extensions: ["sh", "bash", "zsh"],
  lineComments: ["#"],
  definitions: [defines("function", /function +NAME/), defines("function", /NAME *\(\)/)],
  testNames: /^test[-_]|[-_]test\.sh$/,
  grammar: () => import("./symbols.js"),
};
