import { codeEnvelope, codeFailure, withLessData } from "../code-envelope.js";
import { defineOperation } from "../operation.js";
import { flowParameters } from "./parameters.js";
import { withFewerCallees } from "../../features/calls/pruning.js";

const TOOL = "code.trace_flow";

export const traceFlow = defineOperation({
  name: "traceFlow",
  description: "What a function calls, as a tree. Calls that leave the repository are counted.",
  parameters: flowParameters,
  command: { name: "flow", positionals: ["symbol", "path"], textFlag: "mermaid" },
  tool: { name: TOOL, toolsets: ["code"] },
  async run(input, context) {
    const { answerFlow } = await import("../../features/calls/flow-answer.js");
    return codeEnvelope(TOOL, { ...(await answerFlow(input, context)), query: input });
  },
  shorten: (result, count) =>
    withLessData(
      result,
      { ...result.data, root: withFewerCallees(result.data.root, count) },
      'Set limit, or trace a callee marked "size".',
    ),
  failure: codeFailure(TOOL),
});
