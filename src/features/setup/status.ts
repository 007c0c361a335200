import { NavigatorError } from "../../errors.js";
import { cacheStatus } from "../../index/cache.js";
import { PACKAGE_NAME, PACKAGE_ROOT, VERSION } from "../../installation.js";
import { isTelemetryOn, telemetryFolder } from "../../telemetry/location.js";
import type { CallContext } from "../context.js";

const OUR_VARIABLES = /^(?:MENTU_NAV|NAVIGATION_MCP|SEMANTIC_JS_MCP|CTAGS)_/;

/** People check an installation from their home folder, which is no root. */
export function rootIfSet(context: CallContext): string | undefined {
  try {
    return context.workspace().root;
  } catch (error) {
    if (error instanceof NavigatorError && error.code === "ROOT_NOT_SET") return undefined;
    throw error;
  }
}

export function statusOf(context: CallContext) {
  const root = rootIfSet(context);
  return {
    name: PACKAGE_NAME,
    version: VERSION,
    node: process.version,
    installedIn: PACKAGE_ROOT,
    root: root ?? null,
    // The cache lies inside the home folder, and would count as off for it.
    cache: root === undefined ? { ...cacheStatus(PACKAGE_ROOT), bytes: 0 } : cacheStatus(root),
    telemetry: { enabled: isTelemetryOn(), folder: telemetryFolder() },
    environment: Object.fromEntries(
      Object.entries(process.env)
        .filter(([name]) => OUR_VARIABLES.test(name))
        .sort(),
    ),
  };
}
