import { callHierarchy, callHierarchyPage } from "./call-tools.js";
import { evaluate } from "./evaluate.js";
import { definition, diagnostics, documentSymbols, hover } from "./file-tools.js";
import { auditNamedSymbol, countNamedSymbol, countTextMatches, workspaceSymbols } from "./name-tools.js";
import { auditSymbol, countReferences, referencePage, references, unresolvedReferencePage } from "./reference-tools.js";

export const semanticOperations = [
  documentSymbols,
  workspaceSymbols,
  definition,
  hover,
  diagnostics,
  callHierarchy,
  callHierarchyPage,
  countTextMatches,
  countNamedSymbol,
  countReferences,
  auditNamedSymbol,
  auditSymbol,
  references,
  referencePage,
  unresolvedReferencePage,
  evaluate,
] as const;
