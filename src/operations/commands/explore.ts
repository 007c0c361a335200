import { REPLY_LIMIT_BYTES } from "../../features/budget.js";
import { defineOperation } from "../operation.js";
import { integer, list, pasted } from "../parameters.js";
import { withoutEmptyLists } from "../shapes/compact.js";

export const explore = defineOperation({
  name: "explore",
  capability: "explore",
  description:
    "The source to start a task from, with its calls, callers and tests. One call instead of search and reads.",
  parameters: {
    query: pasted({ help: "A question, or a whole issue, trace or log.", required: true }),
    scope: list({ help: "Only these files or folders." }),
    maxBytes: integer({ help: "Size of the reply.", min: 1_000, max: 200_000, default: REPLY_LIMIT_BYTES }),
  },
  command: { name: "explore", positionals: ["query"], rest: true },
  tool: { name: "explore", toolsets: ["navigator"] },
  run: async (input, context) => (await import("../../features/explore/explore.js")).explore(input, context),
  roots: {
    covers: "all",
    // Its budget is that of one reply, so the root with the best hit gets it all.
    combine: (_, parts) => parts.reduce((a, b) => (b.bestScore > a.bestScore ? b : a)),
  },
  compact: ({ excerpts, calls, callers, tests, truncated, notes, suggestions }) => ({
    excerpts,
    ...withoutEmptyLists({ calls, callers, tests, truncated, notes, suggestions }),
  }),
});
