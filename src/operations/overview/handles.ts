import type { Pointer } from "../../overview/handles.js";
import { defineOperation } from "../operation.js";
import { integer, text } from "../parameters.js";
import { CUT_TO_FIT, withoutEmptyLists } from "./lists.js";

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
  description: "Documents by their frontmatter (id, title, tags), with typed links both ways.",
  parameters: {
    query: text({ help: "Id or words." }),
    limit: integer({ help: "Most documents.", min: 1, max: 200, default: 20, sizesReply: true }),
    maxFiles: integer({ help: "Most files to read.", min: 1 }),
  },
  command: { name: "handles", positionals: ["query"], rest: true },
  tool: { name: "navigator_handles", toolsets: ["navigator"] },
  async run(input, context) {
    const { findHandles } = await import("../../overview/handles.js");
    return findHandles(context.workspace(), await context.listing(), input);
  },
  compact: ({ pointers, notes, ...rest }) => ({
    pointers: pointers.map(compactPointer),
    ...rest,
    ...withoutEmptyLists({ notes }),
  }),
  shorten(result, count) {
    const pointers = firstPointers(result.pointers, count);
    const { invalidFrontmatter, duplicateIds, unresolvedInternalRelations } = result.diagnostics;
    return {
      ...result,
      pointers,
      resultCount: pointers.length,
      hasMore: result.matchedCount > pointers.length,
      truncated: true,
      diagnostics: {
        invalidFrontmatter: invalidFrontmatter.slice(0, count),
        duplicateIds: duplicateIds.slice(0, count).map(({ id, paths }) => ({ id, paths: paths.slice(0, count + 1) })),
        unresolvedInternalRelations: unresolvedInternalRelations.slice(0, count),
      },
      notes: [...result.notes, CUT_TO_FIT],
    };
  },
});
