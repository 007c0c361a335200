import { choice, flag, integer, text } from "../parameters.js";
import { codeLanguage, codeLimit, defineCodeTool } from "../shapes/code.js";

export const listEndpoints = defineCodeTool({
  name: "listEndpoints",
  description: "HTTP routes and GraphQL resolvers, each with method, full path and handler.",
  parameters: {
    path: text({ help: "Folder or file." }),
    kind: choice(["any", "rest", "graphql", "route", "rpc"], {
      help: "route: pages, loaders, actions.",
      default: "any",
    }),
    url: text({ help: "Part of a path, or a request: GET /a/7." }),
    include_tests: flag({ help: "Read test files too." }),
    language: codeLanguage,
    framework: text({ help: "Only this framework, such as spring." }),
    limit: codeLimit,
    offset: integer({ help: "Items to skip.", min: 0 }),
  },
  command: { name: "endpoints", aliases: ["routes"], positionals: ["path"] },
  tool: "code.list_endpoints",
  covers: "all",
  answer: async (input, context) => (await import("../../features/routes/inventory.js")).takeInventory(input, context),
  budget: {
    lists: ({ data: { items } }) => ({ items }),
    advice: () => "For the next page, add returnedCount to offset.",
  },
});
