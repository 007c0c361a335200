import { NavigatorError } from "../../errors.js";
import { PACKAGE_NAME, PACKAGE_ROOT, VERSION } from "../../installation.js";
import type { CallContext } from "../../features/context.js";
import { defineOperation } from "../operation.js";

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

export const status = defineOperation({
  name: "status",
  capability: "status",
  description: "Show the version, the settings in force and the state of the cache.",
  parameters: {},
  command: { name: "status" },
  async run(_input, context) {
    const { cacheStatus } = await import("../../index/cache.js");
    const { isTelemetryOn, telemetryFolder } = await import("../../telemetry/location.js");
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
  },
});
