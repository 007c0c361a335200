import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const bash: Language = {
  id: "bash",
  extensions: ["sh", "bash", "zsh", "ksh", "bats", "zsh-theme"],
  fileNames: /^(?:\.?(?:bash|zsh)rc|\.?bash_\w+|\.z?profile|\.z(?:shenv|login|logout)|PKGBUILD|APKBUILD)$/,
  interpreters: /^(?:(?:ba|da|a|k|z)?sh|bats|openrc-run)$/,
  lineComments: ["#"],
  definitions: [defines("function", /function +NAME/), defines("function", /NAME *\(\)/)],
  testNames: /^test[-_]|[-_]test\.sh$|\.bats$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./family.js") },
};
