import type { Grammar } from "../syntax/grammar.js";
import type { LanguageId } from "../workspace/file-set.js";

const GRAMMARS: Record<LanguageId, () => Promise<{ readonly grammar: Grammar }>> = {
  typescript: () => import("./typescript/symbols.js"),
  javascript: () => import("./javascript/symbols.js"),
  python: () => import("./python/symbols.js"),
  go: () => import("./go/symbols.js"),
  java: () => import("./java/symbols.js"),
  php: () => import("./php/symbols.js"),
  rust: () => import("./rust/symbols.js"),
  csharp: () => import("./csharp/symbols.js"),
  c: () => import("./c/symbols.js"),
  cpp: () => import("./cpp/symbols.js"),
  ruby: () => import("./ruby/symbols.js"),
  kotlin: () => import("./kotlin/symbols.js"),
  swift: () => import("./swift/symbols.js"),
  bash: () => import("./bash/symbols.js"),
  vue: () => import("./vue/symbols.js"),
  sql: () => import("./sql/symbols.js"),
};

export const loadGrammar = async (language: LanguageId): Promise<Grammar> => (await GRAMMARS[language]!()).grammar;
