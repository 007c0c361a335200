import { HOST_IDS } from "../../features/setup/host-ids.js";
import { defineOperation } from "../operation.js";
import { choice, flag, text } from "../parameters.js";

export const setup = defineOperation({
  name: "setup",
  capability: "setup",
  description: "Register the MCP server with your agent hosts, and install the agent skill.",
  parameters: {
    folder: text({ help: "Write this folder's config files, in place of the user-level ones." }),
    target: choice([...HOST_IDS, "agents", "all"], {
      help: "A host, or agents for the shared skill alone. By default, the installed hosts.",
    }),
    toolset: text({ help: "The toolsets that the entry serves, with commas between them. A new entry gets agent." }),
    hooks: flag({ help: "Tell Claude Code's subagents of the tools, with a hook.", default: true }),
    dryRun: flag({ help: "Say what would change, and write nothing." }),
    print: flag({ help: "Print the entries, to add by hand." }),
    remove: flag({ help: "Take our entries and skills out again." }),
  },
  isAdmin: true,
  command: { name: "setup", positionals: ["folder"] },
  async run(input, context) {
    const [{ runSetup }, { rootIfSet }, { toolGroups }] = await Promise.all([
      import("../../features/setup/setup.js"),
      import("../../features/setup/status.js"),
      import("../toolsets.js"),
    ]);
    return runSetup({ ...input, groupsOf: toolGroups, repository: rootIfSet(context) });
  },
  exitCode: ({ changes }) => (changes.some(({ action }) => action === "refused") ? 1 : 0),
});
