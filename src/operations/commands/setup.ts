import { NavigatorError } from "../../errors.js";
import type { ToolGroups } from "../../features/setup/hosts.js";
import { defineOperation, TOOLSETS } from "../operation.js";
import { choice, flag, text } from "../parameters.js";

const TARGETS = ["claude", "codex", "cursor", "gemini", "opencode", "vscode", "navi", "agents", "all"] as const;

/** The served tools by toolset, and all of them as `default`. */
async function toolGroups(toolset = "navigator,code"): Promise<ToolGroups> {
  const { OPERATIONS } = await import("../index.js");
  const names = toolset === "all" ? TOOLSETS : toolset.split(",");
  const groups = names.map((name) => {
    const tools = OPERATIONS.flatMap(({ tool }) => (tool?.toolsets.some((each) => each === name) ? [tool.name] : []));
    if (TOOLSETS.some((each) => each === name)) return [name, tools.map((tool) => tool.replace(".", "_"))] as const;
    throw new NavigatorError("INVALID_INPUT", `Unknown toolset "${name}". List some of ${TOOLSETS.join(",")}, or all.`);
  });
  return { default: [...new Set(groups.flatMap(([, tools]) => tools))], ...Object.fromEntries(groups) };
}

export const setup = defineOperation({
  name: "setup",
  capability: "setup",
  description: "Register the MCP server with your agent hosts, and install the agent skill.",
  parameters: {
    folder: text({ help: "Write this folder's config files, in place of the user-level ones." }),
    target: choice(TARGETS, { help: "A host, or agents for the shared skill alone. By default, the installed hosts." }),
    toolset: text({ help: "The toolsets that the entry serves, with commas between them." }),
    dryRun: flag({ help: "Say what would change, and write nothing." }),
    print: flag({ help: "Print the entries, to add by hand." }),
    remove: flag({ help: "Take our entries and skills out again." }),
  },
  isAdmin: true,
  command: { name: "setup", positionals: ["folder"] },
  async run(input, context) {
    const { runSetup } = await import("../../features/setup/setup.js");
    return runSetup({ ...input, groups: await toolGroups(input.toolset), repository: () => context.workspace().root });
  },
  exitCode: ({ changes }) => (changes.some(({ action }) => action === "refused") ? 1 : 0),
});
