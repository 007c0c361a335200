import { defineOperation } from "../operation.js";
import { integer, text } from "../parameters.js";
import { withoutEmptyLists } from "../shapes/compact.js";

export const map = defineOperation({
  name: "map",
  capability: "map",
  description: "Layout, packages, entry points, commands and key files. Call it first.",
  parameters: {
    budget: integer({ help: "Most tokens.", min: 400, max: 20_000, default: 1_000, sizesReply: true }),
    scope: text({ help: "Only this folder." }),
    maxFiles: integer({ help: "Most files.", min: 1 }),
  },
  command: { name: "map", aliases: ["brief", "overview"], positionals: ["scope"] },
  tool: { name: "navigator_map", toolsets: ["core", "navigator"] },
  roots: { covers: "one" },
  async run(input, context) {
    const { buildMap } = await import("../../features/map/map.js");
    return buildMap(context.workspace(), await context.listing(), input);
  },
  compact: ({ repository, inventory, omitted, notes }) => ({
    repository,
    summary: inventory,
    ...withoutEmptyLists({ omitted, notes }),
  }),
});
