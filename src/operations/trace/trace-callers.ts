import { codeEnvelope, codeFailure, withLessData } from "../code-envelope.js";
import { defineOperation } from "../operation.js";
import { callerParameters } from "./parameters.js";
import { withFewerCallers } from "../../features/calls/pruning.js";

const TOOL = "code.trace_callers";

export const traceCallers = defineOperation({
  name: "traceCallers",
  description: "Who calls a function, resolved through imports and types. Each call has a confidence.",
  parameters: callerParameters,
  command: { name: "callers", positionals: ["symbol", "path"], textFlag: "mermaid" },
  tool: { name: TOOL, toolsets: ["code"] },
  async run(input, context) {
    const { answerCallers } = await import("../../features/calls/callers-answer.js");
    return codeEnvelope(TOOL, { ...(await answerCallers(input, context)), query: input });
  },
  shorten: (result, count) =>
    withLessData(result, withFewerCallers(result.data, count), "Set limit or offset, or lower max_depth."),
  failure: codeFailure(TOOL),
});
