import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const zig: Language = {
  id: "zig",
  extensions: ["zig"],
  lineComments: ["//"],
  definitions: [
    defines("function", /(?:(?:pub|export|extern|inline|noinline) )*fn +NAME/),
    defines("type", /(?:pub )?const +NAME *= *(?:extern |packed )?(?:struct|enum|union|opaque|error)\b/),
    defines("value", /(?:pub )?(?:const|var) +NAME(?![\w]| *= *@import)/, "top-level"),
  ],
  testNames: /(?:^|_)tests?\.zig$/,
  grammar: () => import("./symbols.js"),
};
