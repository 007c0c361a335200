import { shallowest } from "../../features/tree/tree-item.js";
import { codeEnvelope, codeFailure, withLessData } from "../code-envelope.js";
import { defineOperation } from "../operation.js";
import { flag, integer, list, text } from "../parameters.js";

const TOOL = "code.inspect_tree";

export const inspectTree = defineOperation({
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
  tool: { name: TOOL, toolsets: ["code"] },
  async run(input, context) {
    const { listTree } = await import("../../features/tree/tree.js");
    return codeEnvelope(TOOL, { ...listTree(context.workspace(), await context.listing(), input), query: input });
  },
  shorten(result, count) {
    const items = shallowest(result.data.items, count);
    const data = { ...result.data, entryCount: items.length, items };
    return withLessData(result, data, "Name a deeper path, or set limit.", items.length);
  },
  failure: codeFailure(TOOL),
});
