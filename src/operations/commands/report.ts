import { defineOperation } from "../operation.js";
import { text } from "../parameters.js";

export const report = defineOperation({
  name: "report",
  capability: "report",
  description: "Review the local telemetry log: coverage, three monitors, latency, ranks read and bytes saved.",
  parameters: {
    log: text({ help: "A log file or a folder of them, in place of your own." }),
    meter: text({ help: "A meter.json, in place of your own." }),
  },
  isAdmin: true,
  command: { name: "report" },
  run: async (input) => (await import("../../telemetry/report.js")).buildReport(input),
});
