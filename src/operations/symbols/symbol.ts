import type { symbolContext } from "../../features/symbols/symbol-context.js";
import { defineOperation } from "../operation.js";
import { withoutEmptyLists } from "../compact.js";
import { flag, integer, text } from "../parameters.js";

type SymbolContext = Awaited<ReturnType<typeof symbolContext>>;

const CUT_NOTE = "Each group's lines are counted, but not all are shown. Set a higher limit for the rest.";

function limited(result: SymbolContext, count: number): SymbolContext {
  const entries = Object.entries(result.groups).map(([group, items]) => [group, items.slice(0, count)]);
  const isCut = Object.values(result.counts).some((total) => total > count);
  return {
    ...result,
    groups: Object.fromEntries(entries) as SymbolContext["groups"],
    notes: isCut ? [...new Set([...result.notes, CUT_NOTE])] : result.notes,
  };
}

export const symbol = defineOperation({
  name: "symbol",
  capability: "symbol",
  description: "A name's definitions, uses, tests, docs and config.",
  parameters: {
    symbol: text({ help: "Name or Class.method.", required: true }),
    limit: integer({ help: "Most per group.", min: 1, max: 1_000, default: 12, sizesReply: true }),
    verify: flag({ help: "Ask the TS/JS compiler." }),
  },
  command: { name: "symbol", positionals: ["symbol"] },
  tool: { name: "navigator_symbol_context", toolsets: ["navigator"] },
  async run(input, context) {
    const { symbolContext } = await import("../../features/symbols/symbol-context.js");
    return limited(await symbolContext(await context.files(), input, context), input.limit);
  },
  compact: ({ groups, counts, closest, notes }) => ({
    evidence: groups,
    counts,
    ...withoutEmptyLists({ closest, notes }),
  }),
  shorten: limited,
});
