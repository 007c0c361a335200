import { callersByWorth, flowByWorth, recountCallers, recountFlow } from "../../features/calls/pruning.js";
import { DEFAULT_CALLER_DEPTH, DEFAULT_FLOW_DEPTH, MAX_DEPTH } from "../../features/calls/request.js";
import { TRACED_LANGUAGES } from "../../languages/catalog.js";
import { choice, flag, integer, text } from "../parameters.js";
import { codeFramework, codeLanguage, codeLimit, defineCodeTool } from "../shapes/code.js";

const targetParameters = {
  symbol: text({ help: "Name, or Class.method.", required: true }),
  path: text({ help: "Its file or folder." }),
  line: integer({ help: "Picks an overload.", min: 1 }),
  language: choice(TRACED_LANGUAGES, { help: codeLanguage.options.help }),
  framework: codeFramework,
};

const answerParameters = {
  limit: codeLimit,
  verify: flag({ help: "Ask the TS/JS compiler." }),
  mermaid: flag({ help: "Print a Mermaid diagram.", only: "cli" }),
};

export const traceCallers = defineCodeTool({
  name: "traceCallers",
  description: "Who calls a function, resolved through imports and types. Each call has a confidence.",
  parameters: {
    ...targetParameters,
    recursive: flag({ help: "Follow up to entry points." }),
    max_depth: integer({ help: `Levels; ${DEFAULT_CALLER_DEPTH} if recursive.`, min: 1, max: MAX_DEPTH }),
    offset: integer({ help: "Calls to skip.", min: 0 }),
    ...answerParameters,
  },
  command: { name: "callers", positionals: ["symbol", "path"], textFlag: "mermaid" },
  tool: "code.trace_callers",
  covers: "one",
  answer: async (input, context) =>
    (await import("../../features/calls/callers-answer.js")).answerCallers(input, context),
  budget: {
    lists: ({ data }) => ({ callers: callersByWorth(data) }),
    advice: () => "Set limit or offset, or lower max_depth.",
    recount: (kept) => ({ ...kept, data: recountCallers(kept.data) }),
  },
});

export const traceFlow = defineCodeTool({
  name: "traceFlow",
  description: "What a function calls, as a tree; or how it reaches another.",
  parameters: {
    ...targetParameters,
    to: text({ help: "Give the shortest paths to this function." }),
    max_depth: integer({ help: `Levels; ${DEFAULT_FLOW_DEPTH} in a tree.`, min: 1, max: MAX_DEPTH }),
    ...answerParameters,
  },
  command: { name: "flow", positionals: ["symbol", "path"], textFlag: "mermaid" },
  tool: "code.trace_flow",
  covers: "one",
  answer: async (input, context) =>
    input.to === undefined
      ? (await import("../../features/calls/flow-answer.js")).answerFlow(input, context)
      : (await import("../../features/calls/paths-answer.js")).answerPaths(input, input.to, context),
  budget: {
    lists: ({ data }) => flowByWorth(data),
    advice: ({ data }) => (data.paths ? "Set limit." : 'Set limit, or trace a callee marked "size".'),
    recount: (kept, { count }, whole) => ({ ...kept, data: recountFlow(kept.data, count, whole.data) }),
  },
});
