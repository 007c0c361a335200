import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const bash: Language = {
  id: "bash",
  extensions: ["sh", "bash", "zsh", "ksh", "bats"],
  fileNames: /^(?:\.?(?:bash|zsh)rc|\.?bash_\w+|\.z?profile|PKGBUILD|APKBUILD)$/,
  interpreters: /^(?:ba|da|a|k|z)?sh$/,
  lineComments: ["#"],
  definitions: [defines("function", /function +NAME/), defines("function", /NAME *\(\)/)],
  testNames: /^test[-_]|[-_]test\.sh$|\.bats$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./family.js") },
};
