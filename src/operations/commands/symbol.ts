import type { Budget } from "../../features/budget.js";
import { cutTo } from "../../features/budget.js";
import type { symbolContext } from "../../features/symbols/symbol-context.js";
import { defineOperation } from "../operation.js";
import { flag, integer, text } from "../parameters.js";
import { codeLanguage } from "../shapes/code.js";
import { withoutEmptyLists } from "../shapes/compact.js";

type SymbolContext = Awaited<ReturnType<typeof symbolContext>>;

const budget: Budget<SymbolContext> = {
  lists: ({ groups }) => groups,
  advice: () => "Each group's lines are counted, but not all are shown. Set a higher limit for the rest.",
};

export const symbol = defineOperation({
  name: "symbol",
  capability: "symbol",
  description: "A name's definitions, implementations, uses, tests, docs and config; or a file's importers.",
  parameters: {
    symbol: text({ help: "Name, Class.method or path.", required: true }),
    scope: text({ help: "Where it is defined." }),
    language: codeLanguage,
    limit: integer({ help: "Most per group.", min: 1, max: 1_000, default: 12, sizesReply: true }),
    verify: flag({ help: "Ask the TS/JS compiler." }),
  },
  command: { name: "symbol", positionals: ["symbol"] },
  tool: { name: "navigator_symbol_context", toolsets: ["navigator"] },
  roots: { covers: "all" },
  async run(input, context) {
    const { symbolContext } = await import("../../features/symbols/symbol-context.js");
    return cutTo(await symbolContext(await context.files(), input, context), budget, input.limit);
  },
  compact: ({ groups, counts, closest, notes }) => ({
    evidence: groups,
    counts,
    ...withoutEmptyLists({ closest, notes }),
  }),
  budget,
});
