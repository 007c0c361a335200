import { NavigatorError } from "../../errors.js";

/** For `.catch` on a trace: a target that cannot be traced, as in a language with no call rules, gives undefined. */
export function ignoreUntraceable(error: unknown): undefined {
  if (error instanceof NavigatorError && error.code !== "CANCELLED") return undefined;
  throw error;
}
