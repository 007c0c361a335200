import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const scala: Language = {
  id: "scala",
  extensions: ["scala", "sc", "sbt"],
  interpreters: /^(?:scala|amm)/,
  ...SLASH_COMMENTS,
  attributes: ["@"],
  definitions: [
    defines("type", /(?:[a-z]+(?:\[\w+\])? )*(?:class|trait|object|enum|type) +NAME/),
    defines("function", /(?:[a-z]+(?:\[\w+\])? )*def +NAME/),
  ],
  testNames: /(?:Tests?|Spec|Suite)\.scala$/,
  grammar: () => import("./symbols.js"),
};
