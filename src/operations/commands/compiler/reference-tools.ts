import type { Envelope } from "../../../features/compiler/answers/envelope.js";
import type { ReferenceGroup } from "../../../features/compiler/answers/reference-groups.js";
import { flag, text } from "../../parameters.js";
import {
  cursor,
  defineTool,
  forNextPage,
  includeDeclaration,
  markPage,
  maxCandidates,
  pageSize,
  position,
  root,
} from "../../shapes/compiler.js";

const load = () => import("../../../features/compiler/answers/reference-evidence.js");

const atPosition = {
  ...position,
  includeDeclaration,
  crossWorkspace: flag({ help: "Search the repository's other projects too.", default: true }),
  maxCandidates,
  pageSize,
  root,
};
const ofSet = {
  referenceSetId: text({ help: "From a count, an audit or lsp_references.", required: true }),
  cursor,
  pageSize,
  root,
};

interface ReferencePage {
  readonly referenceGroups: readonly ReferenceGroup[];
}

const pageBudget = {
  lists: ({ result }: Envelope<ReferencePage>) => ({
    locations: result.referenceGroups.flatMap(({ locations }) => locations),
  }),
  advice: forNextPage,
  mark: markPage("lsp_reference_page"),
  recount<Page extends Envelope<ReferencePage>>(kept: Page): Page {
    const referenceGroups = kept.result.referenceGroups.filter(({ locations }) => locations.length > 0);
    return { ...kept, result: { ...kept.result, referenceGroups } };
  },
};

export const countReferences = defineTool({
  name: "countReferences",
  tool: "lsp_count_references",
  description:
    "Counts the compiler-verified references of the name at a position, and accounts for its other text matches.",
  parameters: atPosition,
  collect: async (input, context) => (await load()).countReferences(input, context),
});

export const auditSymbol = defineTool({
  name: "auditSymbol",
  tool: "lsp_audit_symbol",
  description:
    "Sums up the symbol at a position before a rename or a deletion: definition, signature, verified references, and text matches left unresolved.",
  parameters: atPosition,
  collect: async (input, context) => (await load()).auditSymbol(input, context),
});

export const references = defineTool({
  name: "references",
  tool: "lsp_references",
  description:
    "Lists the compiler-verified references of the name at a position. It follows renamed imports, other packages and Vue templates.",
  parameters: atPosition,
  command: { name: "references", positionals: ["file", "line", "column"] },
  collect: async (input, context) => (await load()).references(input, context, context.frontEnd === "cli"),
  budget: pageBudget,
});

export const referencePage = defineTool({
  name: "referencePage",
  tool: "lsp_reference_page",
  description: "A page of a reference set's verified locations. It refuses a set whose files have changed.",
  parameters: ofSet,
  collect: async (input, context) => (await load()).referencePage(input, context),
  budget: pageBudget,
});

export const unresolvedReferencePage = defineTool({
  name: "unresolvedReferencePage",
  tool: "lsp_unresolved_reference_page",
  description: "A page of a reference set's text matches that the compiler could not resolve, each with its reason.",
  parameters: ofSet,
  collect: async (input, context) => (await load()).unresolvedPage(input, context),
  budget: {
    lists: ({ result: { candidates } }) => ({ candidates }),
    advice: forNextPage,
    mark: markPage("lsp_unresolved_reference_page"),
  },
});
