import type { Budget } from "../../features/budget.js";
import { cutTo } from "../../features/budget.js";
import type { assessImpact } from "../../features/impact/impact.js";
import { defineOperation } from "../operation.js";
import { flag, integer, text } from "../parameters.js";
import { withoutEmptyLists } from "../shapes/compact.js";

type Impact = Awaited<ReturnType<typeof assessImpact>>;

const LISTS = [
  "changedFiles",
  "changedSymbols",
  "changedExports",
  "breaks",
  "callers",
  "endpoints",
  "relatedTests",
  "usuallyChangedToo",
  "ticketReferences",
  "changedContracts",
  "documents",
] as const;

const budget: Budget<Impact> = {
  lists: (result) => Object.fromEntries(LISTS.map((name) => [name, result[name]])),
  advice: () => "Set a higher limit for what is omitted.",
};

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
  roots: { covers: "one" },
  async run(input, context) {
    const { assessImpact } = await import("../../features/impact/impact.js");
    return cutTo(
      await assessImpact(context.workspace(), () => context.files(), input, context.signal),
      budget,
      input.limit,
    );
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
  budget,
});
