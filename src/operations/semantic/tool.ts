import type { CallContext } from "../../features/context.js";
import { defineOperation, type Operation } from "../operation.js";
import { flag, integer, text, type Input, type Parameters } from "../parameters.js";
import {
  PRODUCER,
  toFailure,
  type Envelope,
  type Evidence,
  type ToolName,
} from "../../features/compiler/answers/envelope.js";

export const root = text({ help: "Folder to use instead of the root.", only: "mcp" });
export const file = text({ help: "A TypeScript, JavaScript or Vue file.", required: true });
export const position = {
  file,
  line: integer({ help: "From 1.", min: 1, required: true }),
  column: integer({ help: "From 1, in UTF-16 units.", min: 1, required: true }),
};
export const symbol = text({ help: "An exact identifier.", required: true });
export const maxResults = integer({ help: "Most items shown. Counts stay whole.", min: 1, sizesReply: true });
export const maxCandidates = integer({ help: "Most text matches to check. No limit by default.", min: 1 });
export const includeDeclaration = flag({ help: "Count the declaration as a reference.", default: true });
export const pageSize = integer({ help: "Items a page.", min: 1, default: 100, sizesReply: true, only: "mcp" });
export const cursor = text({ help: "presentation.nextCursor of the page before." });

const LIMITS = ["maxCandidates", "maxDefinitions", "maxResults"];

/** The input, with each limit spelled out, so that no one has to guess what leaving it out meant. */
function describeRequest(parameters: Parameters, input: Readonly<Record<string, unknown>>): object {
  const limits = LIMITS.filter((name) => name in parameters).map((name) => {
    const maximum = input[name];
    return [name, maximum === undefined ? { mode: "unlimited" } : { mode: "maximum", maximum }] as const;
  });
  return { ...input, ...Object.fromEntries(limits) };
}

interface Tool<Name, P extends Parameters, Result> {
  readonly name: Name;
  readonly tool: ToolName;
  readonly description: string;
  readonly parameters: P;
  readonly command?: Operation<P>["command"];
  readonly collect: (input: Input<P>, context: CallContext) => Promise<Evidence<Result>>;
  readonly shorten?: (evidence: Evidence<Result>, count: number) => Evidence<Result>;
}

export function defineTool<const Name extends string, P extends Parameters & { root: typeof root }, Result>(
  declaration: Tool<Name, P, Result>,
): Operation<P, Envelope<Result>> & { readonly name: Name } {
  const { name, tool, description, parameters, command, collect, shorten } = declaration;
  return defineOperation<Name, P, Envelope<Result>>({
    name,
    description,
    parameters,
    command,
    tool: { name: tool, toolsets: ["semantic"], structured: true },
    run: async (input, context) => ({
      tool,
      producer: PRODUCER,
      request: describeRequest(parameters, input),
      ...(await collect(input, context)),
    }),
    toText: async (body) => (await import("./yaml-text.js")).toYaml(body),
    // With no item at all, a page's cursor would not advance.
    shorten: shorten && ((envelope, count) => ({ ...envelope, ...shorten(envelope, Math.max(1, count)) })),
    failure: (error) => toFailure(tool, error),
  });
}
