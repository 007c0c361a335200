import type { Language } from "../language.js";
import { defines } from "../patterns.js";

export const sql: Language = {
  id: "sql",
  extensions: ["sql"],
  lineComments: ["--"],
  blockComment: ["/*", "*/"],
  definitions: [
    defines("type", /create +(?:\w+ +){0,3}?(?:table|view|type) +(?:if not exists +)?(?:[\w"`[\]]+\.)?["`[]?NAME/i),
    defines("function", /create +(?:\w+ +){0,3}?(?:function|procedure|trigger) +(?:[\w"`[\]]+\.)?["`[]?NAME/i),
  ],
  ignoresCase: true,
  grammar: () => import("./symbols.js"),
};
