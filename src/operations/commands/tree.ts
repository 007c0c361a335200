import { flag, integer, list, text } from "../parameters.js";
import { defineCodeTool } from "../shapes/code.js";

export const inspectTree = defineCodeTool({
  name: "inspectTree",
  description: "List a folder's files and subfolders, without ignored or secret ones.",
  parameters: {
    path: text({ help: "Folder." }),
    max_depth: integer({ help: "Levels to list; 3 if left out.", min: 1, max: 20 }),
    extensions: list({ help: "Only these extensions." }),
    file_pattern: text({ help: "File glob." }),
    include_stats: flag({ help: "Add sizes and times." }),
    include_hidden: flag({ help: "Add dot files." }),
    limit: integer({ help: "Most entries.", min: 1, default: 500, sizesReply: true }),
  },
  command: { name: "tree", positionals: ["path"] },
  tool: "code.inspect_tree",
  covers: "one",
  answer: async (input, context) =>
    (await import("../../features/tree/tree.js")).listTree(context.workspace(), await context.listing(), input),
  budget: {
    lists: ({ data }) => ({ items: data.items.toSorted((a, b) => a.depth - b.depth) }),
    advice: () => "Name a deeper path, or set limit.",
    recount: (kept) => ({ ...kept, data: { ...kept.data, entryCount: kept.data.items.length } }),
  },
});
