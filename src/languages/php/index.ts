import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const php: Language = {
  id: "php",
  extensions: ["php", "phtml"],
  claims: { extensions: ["inc", "module", "install", "theme"], text: /^<\?php\b/ },
  interpreters: /^php/,
  ...SLASH_COMMENTS,
  attributes: ["#["],
  definitions: [
    defines("type", /(?:(?:final|abstract|readonly) )*(?:class|interface|trait|enum) +NAME/),
    defines("function", /(?:(?:public|protected|private|static|final|abstract) )*function +&?NAME/),
    defines("value", /(?:(?:public|protected|private|final) )*const +NAME *=/),
  ],
  testNames: /Test(?:Case)?\.php$/,
  declaresFields: true,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./lowering.js"), routes: () => import("./frameworks/index.js") },
};
