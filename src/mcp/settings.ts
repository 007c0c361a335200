import { delimiter } from "node:path";
import { parseArgs } from "node:util";
import { messageOf, NavigatorError } from "../errors.js";
import { TOOLSETS, type Toolset } from "../operations/operation.js";
import { DEFAULT_TOOLSETS, parseToolsets } from "../operations/toolsets.js";

export interface ServerSettings {
  readonly toolsets: readonly Toolset[];
  readonly toolNames: "dotted" | "underscore";
  /** Empty when nobody named one. */
  readonly roots: readonly string[];
  readonly cache: boolean;
  readonly action: "serve" | "describe" | "help" | "version";
}

export const USAGE = `Usage: mentu-navigator-mcp [options]

Serves the navigator's tools over MCP on standard input and output.

  --workspace-root DIR   a folder to serve; repeatable
  --toolset LIST         any of ${TOOLSETS.join(", ")}, all (default: ${DEFAULT_TOOLSETS})
  --tool-names STYLE     dotted (code.find_symbol) or underscore (code_find_symbol)
  --no-cache             keep the index in memory alone
  --describe-tools       print the tool list and exit
  --version, --help
`;

const usageError = (message: string): NavigatorError => new NavigatorError("INVALID_INPUT", `${message} See --help.`);

function parseFlags(args: string[]) {
  try {
    return parseArgs({
      args,
      options: {
        "workspace-root": { type: "string", multiple: true },
        toolset: { type: "string" },
        "tool-names": { type: "string", default: "dotted" },
        "no-cache": { type: "boolean" },
        "describe-tools": { type: "boolean" },
        help: { type: "boolean", short: "h" },
        version: { type: "boolean" },
      },
    }).values;
  } catch (error) {
    throw usageError(`${messageOf(error)}.`);
  }
}

export function readSettings(args: string[], env: NodeJS.ProcessEnv): ServerSettings {
  const flags = parseFlags(args);
  const toolNames = flags["tool-names"];
  if (toolNames !== "dotted" && toolNames !== "underscore") throw usageError("--tool-names is dotted or underscore.");
  const roots = [
    ...(flags["workspace-root"] ?? []),
    env.NAVIGATION_MCP_WORKSPACE_ROOT,
    ...(env.SEMANTIC_JS_MCP_WORKSPACE_ROOTS?.split(delimiter) ?? []),
    env.CTAGS_ROOT,
  ];
  return {
    toolsets: parseToolsets(flags.toolset ?? (env.MENTU_NAV_TOOLSET || DEFAULT_TOOLSETS)),
    toolNames,
    // A host with no folder open leaves its placeholder as it is.
    roots: roots.filter((root): root is string => !!root && !/^\$\{\w.*\}$/.test(root)),
    cache: !flags["no-cache"],
    action: flags.help ? "help" : flags.version ? "version" : flags["describe-tools"] ? "describe" : "serve",
  };
}
