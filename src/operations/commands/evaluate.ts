import { defineOperation } from "../operation.js";
import { text } from "../parameters.js";

export const evaluate = defineOperation({
  name: "evaluate",
  description:
    "Turns a saved compiler result into an exit code for CI. It exits 0 for pass, 1 for fail, 2 for untrusted and 3 for blocked.",
  parameters: { result: text({ help: 'A JSON or YAML file, or "-" for standard input.', required: true }) },
  command: { name: "evaluate", positionals: ["result"], usageExitCode: 3 },
  run: async ({ result }) => (await import("../../features/compiler/answers/policy.js")).evaluateFile(result),
  exitCode: ({ exitCode }) => exitCode,
});
