import { defineOperation } from "../operation.js";

export const status = defineOperation({
  name: "status",
  capability: "status",
  description: "Show the version, the settings in force and the state of the cache.",
  parameters: {},
  isAdmin: true,
  command: { name: "status" },
  run: async (_input, context) => (await import("../../features/setup/status.js")).statusOf(context),
});
