import type { assessImpact } from "../../features/impact/impact.js";
import { defineOperation } from "../operation.js";
import { flag, integer, text } from "../parameters.js";
import { withoutEmptyLists } from "../compact.js";

type Impact = Awaited<ReturnType<typeof assessImpact>>;

const CUT_NOTE = "Set a higher limit for what is omitted.";
const LISTS = [
  "changedFiles",
  "changedSymbols",
  "changedExports",
  "callers",
  "endpoints",
  "relatedTests",
  "usuallyChangedToo",
  "ticketReferences",
  "changedContracts",
  "documents",
] as const;

function limited(result: Impact, count: number): Impact {
  const cuts = LISTS.map(
    (name) => [name, (result.omitted[name] ?? 0) + Math.max(0, result[name].length - count)] as const,
  );
  const omitted = cuts.filter(([, cut]) => cut > 0);
  return {
    ...result,
    ...Object.fromEntries(LISTS.map((name) => [name, result[name].slice(0, count)])),
    omitted: Object.fromEntries(omitted),
    notes: omitted.length > 0 ? [...new Set([...result.notes, CUT_NOTE])] : result.notes,
  };
}

export const impact = defineOperation({
  name: "impact",
  capability: "impact",
  description: "What a git change could break, and which tests to run.",
  parameters: {
    base: text({ help: "From this ref (HEAD~1)." }),
    head: text({ help: "To this ref (HEAD)." }),
    staged: flag({ help: "Staged changes." }),
    worktree: flag({ help: "All uncommitted changes." }),
    limit: integer({ help: "Most per list.", min: 1, max: 1_000, default: 15, sizesReply: true }),
  },
  command: { name: "impact", positionals: ["base", "head"] },
  tool: { name: "navigator_change_impact", toolsets: ["navigator"] },
  async run(input, context) {
    const { assessImpact } = await import("../../features/impact/impact.js");
    return limited(await assessImpact(context.workspace(), () => context.files(), input, context.signal), input.limit);
  },
  compact(result) {
    // Clients read these five without checking that they are there.
    const { changedFiles, ticketReferences, changedContracts, relatedTests, riskSignals } = result;
    return {
      ...withoutEmptyLists(result),
      changedFiles,
      ticketReferences,
      changedContracts,
      relatedTests,
      riskSignals,
    };
  },
  shorten: limited,
});
