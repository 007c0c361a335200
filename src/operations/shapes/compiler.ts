import { sum } from "../../collections.js";
import type { Budget, Cut } from "../../features/budget.js";
import {
  PRODUCER,
  toFailure,
  type Envelope,
  type Collected,
  type ToolName,
} from "../../features/compiler/answers/envelope.js";
import { pageOf, subsetOf } from "../../features/compiler/answers/presentation.js";
import type { CallContext } from "../../features/context.js";
import { defineOperation, type Operation } from "../operation.js";
import { flag, integer, text, type Input, type Parameters } from "../parameters.js";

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

/** A page's cursor moves back to the first item that was cut, and `pager` gets the rest. */
export const markPage =
  (pager: ToolName) =>
  <Page extends Envelope<unknown>>(page: Page, { kept, note }: Cut): Page => {
    const { itemsAvailable = 0, offset = 0, locationsAvailable } = page.presentation;
    const presentation = {
      ...pageOf(itemsAvailable, offset, kept),
      ...(locationsAvailable !== undefined && { locationsAvailable, locationsReturned: kept }),
      note: `Cut to fit the reply. ${note}`,
    };
    return { ...page, presentation, continueWith: [...new Set([pager, ...page.continueWith])] };
  };

export const forNextPage = (): string => "Go on from nextCursor, or set pageSize.";

function markPresentation<Result>(envelope: Envelope<Result>, { kept, omitted, note }: Cut): Envelope<Result> {
  const { itemsAvailable = kept + sum(Object.values(omitted)) } = envelope.presentation;
  return { ...envelope, presentation: { ...subsetOf(itemsAvailable, kept), note: `Cut to fit the reply. ${note}` } };
}

interface Tool<Name, P extends Parameters, Result> {
  readonly name: Name;
  readonly tool: ToolName;
  readonly description: string;
  readonly parameters: P;
  readonly command?: Operation<P>["command"];
  readonly collect: (input: Input<P>, context: CallContext) => Promise<Collected<Result>>;
  readonly budget?: Budget<Envelope<NoInfer<Result>>>;
}

export function defineTool<const Name extends string, P extends Parameters & { root: typeof root }, Result>(
  declaration: Tool<Name, P, Result>,
): Operation<P, Envelope<Result>> & { readonly name: Name } {
  const { name, tool, description, parameters, command, collect, budget } = declaration;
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
    budget: budget && { mark: markPresentation, ...budget },
    failure: (error) => toFailure(tool, error),
  });
}
