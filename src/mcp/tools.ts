import type { Tool } from "@modelcontextprotocol/server";
import { repoParameter } from "../operations/arguments.js";
import { OPERATIONS } from "../operations/index.js";
import type { Operation } from "../operations/operation.js";
import type { Parameter } from "../operations/parameters.js";
import type { ServerSettings } from "./settings.js";

export type ToolOperation = Operation & { readonly tool: NonNullable<Operation["tool"]> };
type ToolSettings = Pick<ServerSettings, "toolsets" | "toolNames">;

export const withUnderscores = (name: string): string => name.replaceAll(".", "_");

/** Respells the dotted tool names that a text mentions. */
export const spellToolNames = (text: string, { toolNames }: ToolSettings): string =>
  toolNames === "underscore" ? text.replace(/\bcode\.(?=[a-z]+_[a-z])/g, "code_") : text;

export function toolOperations({ toolsets }: Pick<ServerSettings, "toolsets">): ToolOperation[] {
  return OPERATIONS.filter(
    (operation): operation is ToolOperation =>
      operation.tool?.toolsets.some((toolset) => toolsets.includes(toolset)) ?? false,
  );
}

const MAX_LISTED_CHOICES = 9;

/** Only what the strictest hosts accept: one plain type a property, and no references or unions. */
function propertySchema({ type, choices, min, max, default: fallback, options }: Parameter): Record<string, unknown> {
  const shape = type === "list" ? { type: "array", items: { type: "string" } } : { type };
  // Every conversation would pay for a long list, and a wrong choice is answered with it.
  const listed = choices && choices.length <= MAX_LISTED_CHOICES ? choices : undefined;
  return { ...shape, description: options.help, enum: listed, minimum: min, maximum: max, default: fallback };
}

export function describeTool({ tool, description, parameters }: ToolOperation, settings: ToolSettings): Tool {
  // Every tool accepts `repo`, listed or not.
  const listed = Object.entries<Parameter>({
    ...parameters,
    ...(!tool.name.includes(".") && !("root" in parameters) ? { repo: repoParameter } : {}),
  }).filter(([, { options }]) => options.only !== "cli");
  const required = listed.filter(([, { options }]) => options.required).map(([name]) => name);
  const inputSchema = {
    type: "object",
    properties: Object.fromEntries(listed.map(([name, parameter]) => [name, propertySchema(parameter)])),
    required: required.length > 0 ? required : undefined,
  };
  const described = {
    name: tool.name,
    description,
    inputSchema,
    annotations: { readOnlyHint: true, openWorldHint: false },
  };
  return JSON.parse(spellToolNames(JSON.stringify(described), settings)) as Tool;
}
