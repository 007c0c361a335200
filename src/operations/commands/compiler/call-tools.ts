import type { CallPage } from "../../../features/compiler/answers/call-page.js";
import { nodesOf } from "../../../features/compiler/answers/call-page.js";
import type { Envelope } from "../../../features/compiler/answers/envelope.js";
import { choice, integer, text } from "../../parameters.js";
import { cursor, defineTool, forNextPage, markPage, pageSize, position, root } from "../../shapes/compiler.js";

const load = () => import("../../../features/compiler/answers/call-evidence.js");

const pageBudget = {
  lists: ({ result }: Envelope<CallPage>) => ({ calls: [...result.edges, ...result.unresolvedNodes] }),
  advice: forNextPage,
  mark: markPage("lsp_call_hierarchy_page"),
  recount: <Page extends Envelope<CallPage>>(kept: Page): Page => ({
    ...kept,
    result: { ...kept.result, nodes: nodesOf(kept.result.nodes, kept.result.edges) },
  }),
};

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
  budget: pageBudget,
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
  budget: pageBudget,
});
