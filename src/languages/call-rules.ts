import type { CallRules } from "../resolve/call-rules.js";
import type { LanguageId } from "../workspace/file-set.js";

const ecmaScript = () => import("./typescript/lowering.js");

const CALL_RULES: Partial<Record<LanguageId, () => Promise<{ readonly rules: CallRules }>>> = {
  typescript: ecmaScript,
  javascript: ecmaScript,
  vue: ecmaScript,
  python: () => import("./python/lowering.js"),
  go: () => import("./go/lowering.js"),
  java: () => import("./java/lowering.js"),
  php: () => import("./php/lowering.js"),
  rust: () => import("./rust/lowering.js"),
  csharp: () => import("./csharp/lowering.js"),
  c: () => import("./c/lowering.js"),
};

export const TRACED_LANGUAGES = Object.keys(CALL_RULES) as readonly LanguageId[];

export const loadCallRules = async (language: LanguageId | undefined): Promise<CallRules | undefined> =>
  language === undefined ? undefined : (await CALL_RULES[language]?.())?.rules;
