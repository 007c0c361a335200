import type { Language } from "../language.js";
import { defines, SLASH_COMMENTS } from "../patterns.js";

export const javascript: Language = {
  id: "javascript",
  extensions: ["js", "jsx", "mjs", "cjs"],
  interpreters: /^(?:node|nodejs|zx)$/,
  ...SLASH_COMMENTS,
  attributes: ["@"],
  definitions: [
    defines(
      "type",
      /(?:(?:export|default|declare|abstract|const) )*(?:class|interface|enum|namespace|type(?= WORD *[<=])) +NAME/,
    ),
    defines("function", /(?:(?:export|default|declare|async) )*function[ *]+NAME/),
    defines(
      "function",
      /(?:export )?(?:const|let|var) +NAME(?::[^=\n]+)? *= *(?:async *)?(?:function\b|(?:\([^)\n]*\)(?::[^=\n]+)?|WORD) *=>|<)/,
    ),
    // Parameters that go on below. Inside a function, a bracket there more often opens markup.
    defines("function", /(?:export )?const +NAME(?::[^=\n]+)? *= *(?:async *)?\(\{? *\n/, "top-level"),
    defines("function", /(?:module\.)?OWNER\.(?:prototype\.)?NAME *= *(?:async *)?(?:function\b|\([^)\n]*\) *=>)/),
    defines(
      "value",
      /(?:(?:export )?(?:declare )?(?:const|let|var) +|(?:module\.)?exports\.)NAME(?![\w$]| *= *require\()/,
      "top-level",
    ),
    defines(
      "function",
      /(?:(?:public|private|protected|static|async|override|abstract|readonly|get|set) )*[*#]?(?!(?:if|for|while|switch|catch|function|return|with)\b)NAME *(?:(?:<[^(\n]*>)?\([^()'"`\n]*\)(?::[^;\n]+)? *\{ *\n|[:=] *(?:async *)?(?:function\b|\([^()\n]*\) *=> *\{))/,
    ),
    defines("function", /(?:(?:public|private|protected|static|async|override) )+[*#]?NAME *[<(]/),
  ],
  testNames: /[.-](?:test|spec|test-d|cy|e2e|bench|stories)\.\w+$/,
  shimNames: /^index\.\w+$|\.d\.[cm]?ts$/,
  grammar: () => import("./symbols.js"),
  lowering: () => import("../typescript/lowering.js"),
  family: {
    rules: () => import("../typescript/lowering.js"),
    routes: () => import("../typescript/frameworks/index.js"),
  },
};
