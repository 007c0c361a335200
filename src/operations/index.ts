// Each file of `commands/` declares an `Operation`: its parameters, its names in each front end, and the feature that
// answers it. A front end passes an operation and raw arguments to `callOperation`, which checks them and runs it with a
// `CallContext` from the `Session`. The files of `shapes/` put answers in the form that each family of tools promises.
import { callHierarchy, callHierarchyPage } from "./commands/compiler/call-tools.js";
import { definition, diagnostics, documentSymbols, hover } from "./commands/compiler/file-tools.js";
import {
  auditNamedSymbol,
  countNamedSymbol,
  countTextMatches,
  workspaceSymbols,
} from "./commands/compiler/name-tools.js";
import {
  auditSymbol,
  countReferences,
  referencePage,
  references,
  unresolvedReferencePage,
} from "./commands/compiler/reference-tools.js";
import { doctor } from "./commands/doctor.js";
import { listEndpoints } from "./commands/endpoints.js";
import { evaluate } from "./commands/evaluate.js";
import { explore } from "./commands/explore.js";
import { findSymbol } from "./commands/find-symbol.js";
import { searchText } from "./commands/grep.js";
import { handles } from "./commands/handles.js";
import { impact } from "./commands/impact.js";
import { locate } from "./commands/locate.js";
import { map } from "./commands/map.js";
import { navigate } from "./commands/navigate.js";
import { outline } from "./commands/outline.js";
import { query } from "./commands/query.js";
import { readRange } from "./commands/read-range.js";
import { report } from "./commands/report.js";
import { setup } from "./commands/setup.js";
import { status } from "./commands/status.js";
import { symbol } from "./commands/symbol.js";
import { findReferenceLines, findTags, refreshTags } from "./commands/tags.js";
import { traceCallers, traceFlow } from "./commands/traces.js";
import { inspectTree } from "./commands/tree.js";
import { unused } from "./commands/unused.js";
import type { Operation } from "./operation.js";

const DECLARATIONS = [
  explore,
  locate,
  readRange,
  outline,
  navigate,
  map,
  query,
  handles,
  impact,
  symbol,
  findSymbol,
  findTags,
  findReferenceLines,
  refreshTags,
  inspectTree,
  searchText,
  traceCallers,
  traceFlow,
  listEndpoints,
  unused,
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
  setup,
  doctor,
  status,
  report,
] as const;

/** One of the operations, with its own parameter and result types. */
export type DeclaredOperation = (typeof DECLARATIONS)[number];

export const OPERATIONS = DECLARATIONS as readonly unknown[] as readonly Operation[];
