import { defineOperation } from "../operation.js";
import { integer, text } from "../parameters.js";
import { forMore, withoutEmptyLists } from "../shapes/compact.js";
import { compactPointer, listsOfPointers } from "./handles.js";

export const query = defineOperation({
  name: "query",
  capability: "query",
  description: "Lines with a question's exact words, best first. Prefer locate.",
  parameters: {
    query: text({ help: "Words to find.", required: true }),
    limit: integer({ help: "Most lines.", min: 1, max: 200, default: 20, sizesReply: true }),
  },
  command: { name: "query", aliases: ["ask", "find", "navigate"], positionals: ["query"], rest: true },
  tool: { name: "navigator_query", toolsets: ["navigator"] },
  roots: { covers: "all" },
  run: async (input, context) => (await import("../../features/query/query.js")).answerQuery(input, context),
  compact: ({ hits, pointers, resultCount, matchedCount, hasMore, truncated, notes }) => ({
    ...{ evidence: hits, pointers: pointers.map(compactPointer), resultCount, matchedCount, hasMore, truncated },
    ...withoutEmptyLists({ notes }),
  }),
  budget: { lists: ({ hits, pointers }) => ({ hits, ...listsOfPointers(pointers) }), advice: forMore },
});
