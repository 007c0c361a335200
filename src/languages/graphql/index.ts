import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const graphql: Language = {
  id: "graphql",
  extensions: ["graphql", "graphqls", "gql"],
  lineComments: ["#"],
  blockComment: ['"""', '"""'],
  definitions: [
    defines("type", /(?:type|interface|input|enum|union|scalar|fragment) +NAME/, "top-level"),
    defines("extension", /extend +\w+ +NAME/, "top-level"),
    defines("function", /(?:query|mutation|subscription|directive) +@?NAME/, "top-level"),
  ],
  grammar: () => import("./symbols.js"),
};
