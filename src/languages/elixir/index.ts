import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const elixir: Language = {
  id: "elixir",
  extensions: ["ex", "exs"],
  interpreters: /^elixir$/,
  lineComments: ["#"],
  attributes: ["@"],
  definitions: [
    defines("type", /def(?:module|protocol) +(?:WORD\.)*NAME/),
    defines("function", /def(?:macro|guard|delegate|n)?p? +NAME/),
  ],
  testNames: /_test\.exs$/,
  grammar: () => import("./symbols.js"),
};
