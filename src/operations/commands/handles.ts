import { firstProblems, PROBLEMS_CUT } from "../../features/handles/handle-problems.js";
import type { Pointer } from "../../features/handles/handles.js";
import { defineOperation } from "../operation.js";
import { integer, text } from "../parameters.js";
import { forMore, withoutEmptyLists } from "../shapes/compact.js";

export const compactPointer = ({ referencedBy, ...pointer }: Pointer): object => ({
  ...pointer,
  ...withoutEmptyLists({ referencedBy }),
});

/** A hub can have hundreds of links, and must not crowd out every other pointer, so its own lists are cut too. */
export const listsOfPointers = (pointers: readonly Pointer[]): Record<string, readonly unknown[]> => ({
  pointers,
  ...Object.fromEntries(
    pointers.flatMap((pointer) =>
      (["tags", "relations", "referencedBy"] as const).map((name) => [`${pointer.path} ${name}`, pointer[name]]),
    ),
  ),
});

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
  roots: { covers: "all" },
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
  budget: { lists: ({ pointers }) => listsOfPointers(pointers), advice: forMore },
});
