import { codeEnvelope, codeFailure, codeLanguage, codeLimit, withLessData } from "../code-envelope.js";
import { defineOperation } from "../operation.js";
import { choice, flag, text } from "../parameters.js";

const TOOL = "code.list_endpoints";

export const listEndpoints = defineOperation({
  name: "listEndpoints",
  description: "HTTP routes and GraphQL resolvers, each with method, full path and handler.",
  parameters: {
    path: text({ help: "Folder or file." }),
    kind: choice(["any", "rest", "graphql", "route"], { help: "route: pages, loaders, actions.", default: "any" }),
    url: text({ help: "Part of a path, or a real URL." }),
    include_tests: flag({ help: "Read test files too." }),
    language: codeLanguage,
    framework: text({ help: "Only this framework, such as spring." }),
    limit: codeLimit,
  },
  command: { name: "endpoints", aliases: ["routes"], positionals: ["path"] },
  tool: { name: TOOL, toolsets: ["code"] },
  async run(input, context) {
    const { takeInventory } = await import("../../features/routes/inventory.js");
    return codeEnvelope(TOOL, { ...(await takeInventory(input, context)), query: input });
  },
  shorten(result, count) {
    const items = result.data.items.slice(0, count);
    return withLessData(
      result,
      { ...result.data, returnedCount: items.length, items },
      "Narrow path or url, or set limit.",
      items.length,
    );
  },
  failure: codeFailure(TOOL),
});
