import { choice, integer, text } from "../parameters.js";
import { shortenCallPage } from "../../features/compiler/answers/call-page.js";
import { cursor, defineTool, pageSize, position, root } from "./tool.js";

const load = () => import("../../features/compiler/answers/call-evidence.js");

export const callHierarchy = defineTool({
  name: "callHierarchy",
  tool: "lsp_call_hierarchy",
  description:
    "The compiler's static call graph into or out of the function at a position, with cycles and unresolved calls. It does not show what runs.",
  parameters: {
    ...position,
    direction: choice(["incoming", "outgoing"], { help: "Callers or callees.", default: "incoming" }),
    maxDepth: integer({ help: "Call levels to follow.", min: 1, max: 20, default: 2 }),
    pageSize,
    root,
  },
  collect: async (input, context) => (await load()).callHierarchy(input, context),
  shorten: (evidence, count) => shortenCallPage(evidence, count),
});

export const callHierarchyPage = defineTool({
  name: "callHierarchyPage",
  tool: "lsp_call_hierarchy_page",
  description: "A later page of a call graph. It refuses a graph whose files have changed.",
  parameters: {
    callHierarchySetId: text({ help: "From lsp_call_hierarchy.", required: true }),
    cursor,
    pageSize,
    root,
  },
  collect: async (input, context) => (await load()).callHierarchyPage(input, context),
  shorten: (evidence, count) => shortenCallPage(evidence, count),
});
