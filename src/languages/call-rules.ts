import type { CallRules } from "../resolve/call-rules.js";
import type { LanguageId } from "../workspace/file-set.js";

const ecmaScript = () => import("./typescript/calls.js");

const CALL_RULES: Partial<Record<LanguageId, () => Promise<{ readonly rules: CallRules }>>> = {
  typescript: ecmaScript,
  javascript: ecmaScript,
  vue: ecmaScript,
  python: () => import("./python/calls.js"),
  go: () => import("./go/calls.js"),
  java: () => import("./java/calls.js"),
  php: () => import("./php/calls.js"),
  rust: () => import("./rust/calls.js"),
  csharp: () => import("./csharp/calls.js"),
  c: () => import("./c/calls.js"),
};

export const TRACED_LANGUAGES = Object.keys(CALL_RULES) as readonly LanguageId[];

export const loadCallRules = async (language: LanguageId | undefined): Promise<CallRules | undefined> =>
  language === undefined ? undefined : (await CALL_RULES[language]?.())?.rules;
