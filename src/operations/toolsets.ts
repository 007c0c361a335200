// The tools that each toolset serves.
import { NavigatorError } from "../errors.js";
import type { ToolGroups } from "../features/setup/hosts.js";
import { AGENT_TOOLS } from "./agent/tools.js";
import { OPERATIONS } from "./index.js";
import { TOOLSETS, type Tool, type Toolset } from "./operation.js";
import { repoParameter } from "./arguments.js";

export const DEFAULT_TOOLSETS = "navigator,code";

export const withUnderscores = (name: string): string => name.replaceAll(".", "_");

const OWN_TOOLS = OPERATIONS.flatMap((operation): Tool[] => {
  const { tool, description, parameters } = operation;
  if (!tool) return [];
  // Every tool accepts `repo`, listed or not.
  const listsRepo = !tool.name.includes(".") && !("root" in parameters);
  const listed = listsRepo ? { ...parameters, repo: repoParameter } : parameters;
  return [{ ...tool, description, parameters: listed, route: (args) => ({ operation, args }) }];
});

/** Where two toolsets have a tool of one name, the agent's is served. */
export function toolsOf(toolsets: readonly Toolset[]): Tool[] {
  const served = [...AGENT_TOOLS, ...OWN_TOOLS].filter((tool) => tool.toolsets.some((each) => toolsets.includes(each)));
  return served.filter(({ name }, at) => served.findIndex((other) => other.name === name) === at);
}

/** `all` leaves out `agent`, whose tools are those of the others in another form. */
export function parseToolsets(written: string): Toolset[] {
  return written.split(",").flatMap((each) => {
    const name = each.trim();
    const toolsets = TOOLSETS.filter((toolset) => name === toolset || (name === "all" && toolset !== "agent"));
    if (toolsets.length > 0) return toolsets;
    throw new NavigatorError("INVALID_INPUT", `Unknown toolset "${name}": choose from ${TOOLSETS.join(", ")} and all.`);
  });
}

/** The served tools by toolset, and all of them as `default`. */
export function toolGroups(written = DEFAULT_TOOLSETS): ToolGroups {
  const toolsets = parseToolsets(written);
  const namesIn = (some: readonly Toolset[]): string[] => toolsOf(some).map(({ name }) => withUnderscores(name));
  return { default: namesIn(toolsets), ...Object.fromEntries(toolsets.map((each) => [each, namesIn([each])])) };
}
