import { NavigatorError } from "../../errors.js";
import type { OutlineItem } from "../../features/outline/outline.js";
import { withPathSuggestions } from "../../features/read/missing-file.js";
import { dependency } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { integer, text } from "../parameters.js";
import { withoutEmptyLists } from "../shapes/compact.js";

const lengthOf = ({ range }: OutlineItem): number => range.end - range.start;

export const outline = defineOperation({
  name: "outline",
  capability: "outline",
  description: "One file's signatures, headings or keys with their line ranges, at a fraction of its size.",
  parameters: {
    path: text({ help: "File. For a dependency, its entry by default." }),
    start: integer({ help: "Only from this line on.", min: 1 }),
    dependency,
  },
  command: { name: "outline", positionals: ["path"] },
  tool: { name: "outline", toolsets: ["core", "navigator"] },
  roots: { covers: "file" },
  async run({ path: given, start, dependency }, context) {
    if (!given && !dependency) throw new NavigatorError("INVALID_INPUT", "path is missing. Give a file's path.");
    const path = given ?? (await (await import("../../features/dependencies/dependency.js")).entryFileOf(context));
    const { outlineOf } = await import("../../features/outline/outline.js");
    return withPathSuggestions(path, context, () => outlineOf(context.workspace(), path, start));
  },
  compact: ({ path, totalLines, items, truncated, notes }) => ({
    ...{ path, totalLines },
    // One statement may declare many names.
    outline: [
      ...new Set(
        items.map(({ depth, range, signature }) => `${" ".repeat(depth)}${range.start}-${range.end} ${signature}`),
      ),
    ],
    truncated,
    ...withoutEmptyLists({ notes }),
  }),
  budget: {
    // An item is never shorter than those it holds, so keeping the longest leaves none without its parent.
    lists: ({ items, start }) => ({ items: start ? items : items.toSorted((a, b) => lengthOf(b) - lengthOf(a)) }),
    advice: ({ items, start }, count) =>
      start
        ? `${items.length - count} more are cut. Go on with start ${items[count]?.range.start}.`
        : `The ${items.length - count} shortest are left out. Set start to list every one from that line on.`,
  },
});
