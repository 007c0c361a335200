import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const ruby: Language = {
  id: "ruby",
  extensions: ["rb", "rake", "gemspec", "ru", "jbuilder", "rabl", "axlsx", "podspec", "thor"],
  claims: { extensions: ["builder"], text: /\bxml\.|\batom_feed\b/ },
  // Any other `.arb` file is a translation for Flutter.
  fileNames: /^(?:Rake|Gem|Guard|Cap|Pod|Fast|Vagrant|Brew|Danger|Thor)file$|\.html\.arb$/,
  interpreters: /^j?ruby/,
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
  family: { rules: () => import("./family.js"), routes: () => import("./frameworks/index.js") },
};
