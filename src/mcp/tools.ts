import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import type { Tool } from "../operations/operation.js";
import type { Parameter } from "../operations/parameters.js";
import type { ServerSettings } from "./settings.js";

type ToolSettings = Pick<ServerSettings, "toolNames">;

/** Respells the dotted tool names that a text mentions. */
export const spellToolNames = (text: string, { toolNames }: ToolSettings): string =>
  toolNames === "underscore" ? text.replace(/\bcode\.(?=[a-z]+_[a-z])/g, "code_") : text;

const MAX_LISTED_CHOICES = 9;

/** Only what the strictest hosts accept: one plain type a property, and no references or unions. */
function propertySchema({ type, choices, min, max, default: fallback, options }: Parameter): Record<string, unknown> {
  const shape = type === "list" ? { type: "array", items: { type: "string" } } : { type };
  // Every conversation would pay for a long list, and a wrong choice is answered with it.
  const listed = choices && choices.length <= MAX_LISTED_CHOICES ? choices : undefined;
  return { ...shape, description: options.help, enum: listed, minimum: min, maximum: max, default: fallback };
}

export function describeTool({ name, description, parameters }: Tool, settings: ToolSettings): ListedTool {
  const listed = Object.entries(parameters).filter(([, { options }]) => options.only !== "cli");
  const required = listed.filter(([, { options }]) => options.required).map(([name]) => name);
  const inputSchema = {
    type: "object",
    properties: Object.fromEntries(listed.map(([name, parameter]) => [name, propertySchema(parameter)])),
    required: required.length > 0 ? required : undefined,
  };
  const described = {
    name,
    description,
    inputSchema,
    annotations: { readOnlyHint: true, openWorldHint: false },
  };
  return JSON.parse(spellToolNames(JSON.stringify(described), settings)) as ListedTool;
}
