import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const python: Language = {
  id: "python",
  extensions: ["py", "pyi", "pyw"],
  fileNames: /^(?:SConstruct|SConscript|wscript)$/,
  interpreters: /^(?:python|pypy|uv$)/,
  lineComments: ["#"],
  blockComment: ['"""', '"""'],
  attributes: ["@"],
  definitions: [
    defines("type", /class +NAME/),
    defines("function", /(?:async +)?def +NAME/),
    defines("value", /NAME *(?::[^=\n]+)?=(?!=)/, "top-level"),
  ],
  testNames: /^test_|_tests?\.py$|^(?:conftest|tests)\.py$/,
  shimNames: /^__init__\.py$|\.pyi$/,
  takesItsFields: () => true,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./lowering.js"), routes: () => import("./frameworks/index.js") },
};
