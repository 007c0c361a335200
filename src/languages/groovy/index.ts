import { java } from "../java/index.js";
import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const groovy: Language = {
  id: "groovy",
  extensions: ["groovy", "gradle", "gvy"],
  fileNames: /^Jenkinsfile/,
  interpreters: /^groovy$/,
  ...SLASH_COMMENTS,
  attributes: ["@"],
  definitions: [defines("type", /(?:[a-z]+ )*trait +NAME/), ...java.definitions],
  testNames: /(?:Tests?|Spec)\.groovy$/,
  grammar: () => import("./symbols.js"),
};
