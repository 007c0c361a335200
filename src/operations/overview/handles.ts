import type { Pointer } from "../../features/handles/handles.js";
import { defineOperation } from "../operation.js";
import { integer, text } from "../parameters.js";
import { CUT_TO_FIT, withoutEmptyLists } from "../compact.js";
import { firstProblems, PROBLEMS_CUT } from "../../features/handles/handle-problems.js";

export const compactPointer = ({ referencedBy, ...pointer }: Pointer): object => ({
  ...pointer,
  ...withoutEmptyLists({ referencedBy }),
});

/** A hub can have hundreds of links, and must not crowd out every other pointer. */
export const firstPointers = (pointers: readonly Pointer[], count: number): Pointer[] =>
  pointers.slice(0, count).map((pointer) => ({
    ...pointer,
    tags: pointer.tags.slice(0, count),
    relations: pointer.relations.slice(0, count),
    referencedBy: pointer.referencedBy.slice(0, count),
  }));

export const handles = defineOperation({
  name: "handles",
  capability: "handles",
  description: "Documents by frontmatter (id, title, tags), with their links.",
  parameters: {
    query: text({ help: "Id or words." }),
    limit: integer({ help: "Most documents.", min: 1, max: 200, default: 20, sizesReply: true }),
    maxFiles: integer({ help: "Most files.", min: 1 }),
  },
  command: { name: "handles", positionals: ["query"], rest: true },
  tool: { name: "navigator_handles", toolsets: ["navigator"] },
  async run(input, context) {
    const { findHandles } = await import("../../features/handles/handles.js");
    return findHandles(context.workspace(), await context.listing(), input);
  },
  compact({ pointers, notes, diagnostics, ...rest }) {
    const { shown, omitted } = firstProblems(diagnostics, pointers);
    const cut = Object.keys(omitted).length > 0 ? [PROBLEMS_CUT] : [];
    return {
      pointers: pointers.map(compactPointer),
      ...rest,
      diagnostics: shown,
      ...withoutEmptyLists({ omitted, notes: [...notes, ...cut] }),
    };
  },
  shorten(result, count) {
    const pointers = firstPointers(result.pointers, count);
    const counts = { resultCount: pointers.length, hasMore: result.matchedCount > pointers.length, truncated: true };
    return { ...result, pointers, ...counts, notes: [...result.notes, CUT_TO_FIT] };
  },
});
