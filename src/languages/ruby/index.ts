import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const ruby: Language = {
  id: "ruby",
  extensions: ["rb", "rake", "gemspec"],
  lineComments: ["#"],
  blockComment: ["=begin", "=end"],
  definitions: [
    defines("type", /(?:class|module) +(?:WORD::)*NAME/),
    defines("function", /(?:private +|protected +)?def +(?:WORD\.)?NAME/),
    defines("value", /(?=[A-Z])NAME *=(?![=~>])/),
  ],
  testNames: /_(?:test|spec)\.rb$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
  family: { rules: () => import("./family.js") },
};
