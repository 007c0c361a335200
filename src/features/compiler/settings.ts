import { NavigatorError } from "../../errors.js";

const DEFAULTS = {
  MENTU_NAV_SEMANTIC_TIMEOUT_MS: 120_000,
  MENTU_NAV_SEMANTIC_MEMORY_MB: 3_072,
  MENTU_NAV_SEMANTIC_IDLE_MS: 300_000,
  MENTU_NAV_SEMANTIC_SET_TTL_MS: 600_000,
};

/** A timer set for longer fires at once. */
const MAX_SETTING = 2 ** 31 - 1;

export function setting(name: keyof typeof DEFAULTS): number {
  const given = process.env[name];
  if (!given) return DEFAULTS[name];
  if (/^[1-9]\d*$/.test(given)) return Math.min(Number(given), MAX_SETTING);
  throw new NavigatorError("INVALID_INPUT", `${name} must be a whole number, 1 or more. Correct it or unset it.`);
}

export const allowsWorkspaceCompiler = (): boolean => process.env.SEMANTIC_JS_MCP_ALLOW_WORKSPACE_TYPESCRIPT === "1";
