import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const perl: Language = {
  id: "perl",
  extensions: ["pl", "pm", "psgi"],
  claims: { extensions: ["t", "cgi"], text: /^(?:use [\w:]+|#!.*perl)/m },
  interpreters: /^perl/,
  lineComments: ["#"],
  definitions: [
    defines("function", /(?:sub|method) +(?:WORD::)*NAME/),
    defines("type", /(?:package|class) +(?:WORD::)*NAME/),
  ],
  testNames: /\.t$/,
  grammar: () => import("./symbols.js"),
};
