import type { Language } from "../language.js";
import { ruby } from "../ruby/index.js";

/** Any text with Ruby between `<%` and `%>`. */
export const erb: Language = {
  id: "erb",
  extensions: ["erb"],
  lineComments: [],
  definitions: [],
  grammar: () => import("./symbols.js"),
  lowering: ruby.lowering,
  family: ruby.family,
};
