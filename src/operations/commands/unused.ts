import type { Budget } from "../../features/budget.js";
import { cutTo } from "../../features/budget.js";
import type { findUnused } from "../../features/unused/unused.js";
import { defineOperation } from "../operation.js";
import { integer, text } from "../parameters.js";
import { codeLanguage } from "../shapes/code.js";

const budget: Budget<Awaited<ReturnType<typeof findUnused>>> = {
  lists: ({ definitions, files }) => ({ definitions, files }),
  advice: () => "Not all that is counted is shown. Narrow path, or set a higher limit.",
};

export const unused = defineOperation({
  name: "unused",
  capability: "unused",
  description: "Definitions and files that nothing refers to. Whatever is in doubt is left out.",
  parameters: {
    path: text({ help: "Folder or file." }),
    language: codeLanguage,
    limit: integer({ help: "Most per list.", min: 1, max: 10_000, default: 100, sizesReply: true }),
  },
  command: { name: "unused", positionals: ["path"] },
  tool: { name: "navigator_unused", toolsets: ["upkeep"] },
  roots: { covers: "one" },
  async run(input, context) {
    const { findUnused } = await import("../../features/unused/unused.js");
    return cutTo(await findUnused(await context.files(), input, context.signal), budget, input.limit);
  },
  budget,
});
