import { integer, text } from "../../parameters.js";
import { defineTool, includeDeclaration, maxCandidates, maxResults, root, symbol } from "../../shapes/compiler.js";

const load = () => import("../../../features/compiler/answers/name-evidence.js");

const named = {
  symbol,
  fileHint: text({ help: "Only definitions whose path holds this." }),
  maxDefinitions: integer({ help: "Most definitions to analyse. No limit by default.", min: 1, sizesReply: true }),
  includeDeclaration,
  maxCandidates,
  root,
};
const FOR_MORE_DEFINITIONS = "Set fileHint, or maxDefinitions for more.";

export const workspaceSymbols = defineTool({
  name: "workspaceSymbols",
  tool: "lsp_workspace_symbols",
  description: "Finds TypeScript, JavaScript and Vue declarations by part of their name, in any case.",
  parameters: {
    query: text({ help: "Part of a name.", required: true }),
    maxResults,
    maxCandidates: integer({ help: "Most files to parse. No limit by default.", min: 1 }),
    root,
  },
  collect: async (input, context) => (await load()).workspaceSymbols(input, context),
  budget: { lists: ({ result: { symbols } }) => ({ symbols }), advice: () => "Narrow the query, or set maxResults." },
});

export const countTextMatches = defineTool({
  name: "countTextMatches",
  tool: "lsp_count_text_matches",
  description: "Counts an identifier as a whole word, with no verification. It shows what a full audit would cost.",
  parameters: { symbol, root },
  collect: async (input, context) => (await load()).countTextMatches(input, context),
});

export const countNamedSymbol = defineTool({
  name: "countNamedSymbol",
  tool: "lsp_count_named_symbol",
  description: "Counts the definitions of a name, and the compiler-verified references of each.",
  parameters: named,
  collect: async (input, context) => (await load()).countNamedSymbol(input, context),
  budget: { lists: ({ result: { definitions } }) => ({ definitions }), advice: () => FOR_MORE_DEFINITIONS },
});

export const auditNamedSymbol = defineTool({
  name: "auditNamedSymbol",
  tool: "lsp_audit_named_symbol",
  description: "As lsp_audit_symbol, for each definition of a name. Use it when you have no position.",
  parameters: named,
  collect: async (input, context) => (await load()).auditNamedSymbol(input, context),
  budget: { lists: ({ result: { audits } }) => ({ audits }), advice: () => FOR_MORE_DEFINITIONS },
});
