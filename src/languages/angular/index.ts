import { javascript } from "../javascript/index.js";
import type { Language } from "../language.js";

/** The HTML file of an Angular component. */
export const angular: Language = {
  id: "angular",
  extensions: [],
  fileNames: /\.component\.html$/,
  claims: {
    extensions: ["html"],
    text: /(?:\((?<=\s.)[\w.]+\)|\[(?<=\s.)[\w.()]+\]|\*ng\w+)="|@(?<=^[ \t]*@)(?:if|for|switch) \(|<(?:app-|ng-|router-outlet)/m,
  },
  lineComments: [],
  blockComment: ["<!--", "-->"],
  definitions: [],
  grammar: () => import("./lowering.js"),
  lowering: () => import("./lowering.js"),
  family: javascript.family,
};
