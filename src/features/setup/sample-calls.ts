// A small project, and a call to each tool with something that only its right answer holds.
import { SELF_CHECK_FILES } from "../compiler/self-check.js";

export const SAMPLE_FILES = {
  ...SELF_CHECK_FILES,
  "runbook.md": "---\nid: RB-1\ntype: runbook\n---\n# Payouts\n\nRelease a held payout.\n",
  "shop.py":
    'from flask import Flask\n\napp = Flask(__name__)\n\ndef price():\n    return 1\n\n@app.get("/orders")\ndef orders():\n    return price()\n',
  "fees.ts": "export function fee() { return 1; }\nexport function bill() { return fee(); }\n// The fee is flat.\n",
};

type SampleCall = readonly [input: Record<string, unknown>, expected: string];

const FEE = { file: "fees.ts", line: 1, column: 17 };

/** The call that needs git. */
export const IMPACT_TOOL = "navigator_change_impact";

/** The calls run in order. A page tool's set id is left empty here, and is the last one that a reply gave. */
export const SAMPLE_CALLS: Readonly<Record<string, SampleCall>> = {
  explore: [{ query: "price" }, "return 1"],
  locate: [{ query: "held payouts" }, "runbook.md"],
  read_range: [{ path: "runbook.md", start: 7, end: 7 }, "Release a held"],
  outline: [{ path: "shop.py" }, "orders"],
  navigator: [{ question: "handles payouts runbook" }, "RB-1"],
  navigator_map: [{}, "python"],
  navigator_query: [{ query: "held payout" }, "runbook.md"],
  navigator_handles: [{}, "RB-1"],
  navigator_symbol_context: [{ symbol: "price" }, "shop.py"],
  [IMPACT_TOOL]: [{ worktree: true }, '"symbol":"price"'],
  navigator_unused: [{}, "fees.ts"],
  code_inspect_tree: [{}, "shop.py"],
  code_search_text: [{ query: "held.+out", regex: true }, "runbook.md"],
  code_find_symbol: [{ symbol: "price" }, "shop.py"],
  code_list_endpoints: [{}, "/orders"],
  code_trace_callers: [{ path: "shop.py", symbol: "price" }, "orders"],
  code_trace_flow: [{ path: "shop.py", symbol: "orders" }, "price"],
  find_symbol: [{ query: "price" }, "shop.py"],
  find_references: [{ symbol: "price" }, "return price()"],
  refresh_tags: [{}, "files indexed"],
  lsp_document_symbols: [{ file: "fees.ts" }, "bill"],
  lsp_workspace_symbols: [{ query: "bill" }, "fees.ts"],
  lsp_definition: [{ file: "cart.ts", line: 2, column: 30 }, "tax.ts"],
  lsp_hover: [FEE, "fee(): number"],
  lsp_diagnostics: [{ file: "fees.ts" }, "errorCount: 0"],
  lsp_call_hierarchy: [FEE, "bill"],
  lsp_call_hierarchy_page: [{ callHierarchySetId: "" }, "bill"],
  lsp_count_text_matches: [{ symbol: "fee" }, "matchesFound: 3"],
  lsp_count_named_symbol: [{ symbol: "fee" }, "verifiedTotal: 2"],
  lsp_count_references: [FEE, "verifiedTotal: 2"],
  lsp_audit_named_symbol: [{ symbol: "fee" }, "fee(): number"],
  lsp_audit_symbol: [FEE, "verifiedTotal: 2"],
  lsp_references: [FEE, "line: 2"],
  lsp_reference_page: [{ referenceSetId: "" }, "line: 2"],
  lsp_unresolved_reference_page: [{ referenceSetId: "" }, "in-comment"],
};
