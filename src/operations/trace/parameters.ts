import { TRACED_LANGUAGES } from "../../languages/call-rules.js";
import { codeFramework, codeLanguage, codeLimit } from "../code-envelope.js";
import { choice, flag, integer, text, type Input } from "../parameters.js";

export const MAX_DEPTH = 8;
export const DEFAULT_CALLER_DEPTH = 4;

export const targetParameters = {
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

export const callerParameters = {
  ...targetParameters,
  recursive: flag({ help: "Follow up to entry points." }),
  max_depth: integer({ help: `Levels; ${DEFAULT_CALLER_DEPTH} if recursive.`, min: 1, max: MAX_DEPTH }),
  offset: integer({ help: "Calls to skip.", min: 0 }),
  ...answerParameters,
};

export const flowParameters = {
  ...targetParameters,
  max_depth: integer({ help: "Levels.", min: 1, max: MAX_DEPTH, default: 3 }),
  ...answerParameters,
};

export type TargetInput = Input<typeof targetParameters>;
export type CallerInput = Input<typeof callerParameters>;
export type FlowInput = Input<typeof flowParameters>;
