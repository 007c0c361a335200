import { defineOperation } from "../operation.js";

export const doctor = defineOperation({
  name: "doctor",
  capability: "doctor",
  description: "Check the installation. It starts the server, calls its tools, and looks at each host's entry.",
  parameters: {},
  isAdmin: true,
  command: { name: "doctor" },
  run: async (_input, context) => (await import("../../features/setup/doctor.js")).runDoctor(context),
  exitCode: ({ ok }) => (ok ? 0 : 1),
});
