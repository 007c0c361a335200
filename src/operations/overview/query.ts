import { defineOperation } from "../operation.js";
import { integer, text } from "../parameters.js";
import { compactPointer, firstPointers } from "./handles.js";
import { CUT_TO_FIT, withoutEmptyLists } from "../compact.js";

const MOST_POINTERS = 3;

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
  async run({ query, limit }, context) {
    const { findEvidence } = await import("../../features/query/query.js");
    const { findHandles } = await import("../../features/handles/handles.js");
    const listing = await context.listing();
    const { hits, ...counts } = await findEvidence(context.workspace(), listing, query, limit, context.signal);
    const { pointers } = findHandles(context.workspace(), listing, { query, limit: Math.min(limit, MOST_POINTERS) });
    return { hits, pointers, ...counts };
  },
  compact: ({ hits, pointers, resultCount, matchedCount, hasMore, truncated, notes }) => ({
    ...{ evidence: hits, pointers: pointers.map(compactPointer), resultCount, matchedCount, hasMore, truncated },
    ...withoutEmptyLists({ notes }),
  }),
  shorten(result, count) {
    const hits = result.hits.slice(0, count);
    const counts = { resultCount: hits.length, hasMore: result.matchedCount > hits.length, truncated: true };
    return {
      ...result,
      hits,
      pointers: firstPointers(result.pointers, count),
      ...counts,
      notes: [...result.notes, CUT_TO_FIT],
    };
  },
});
