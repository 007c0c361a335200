import { dependency } from "../arguments.js";
import { languagesFor } from "../../features/language-filter.js";
import { choice, text } from "../parameters.js";
import { codeFramework, codeLanguage, codeLimit, defineCodeTool } from "../shapes/code.js";

const KINDS = ["any", "class", "interface", "function", "method", "type", "enum", "constructor", "annotation"] as const;

export const findSymbol = defineCodeTool({
  name: "findSymbol",
  description: "Where a name is defined.",
  parameters: {
    symbol: text({ help: "Name or Class.method.", required: true }),
    kind: choice(KINDS, { help: "Only this kind.", default: "any" }),
    match: choice(["exact", "fuzzy"], { help: "fuzzy: part of a name.", default: "exact" }),
    path: text({ help: "Folder or file." }),
    language: codeLanguage,
    framework: codeFramework,
    dependency,
    limit: codeLimit,
  },
  command: { name: "find-symbol", positionals: ["symbol", "path"] },
  tool: "code.find_symbol",
  covers: "all",
  async answer(input, context) {
    const { searchSymbols } = await import("../../features/definitions/find-symbol.js");
    const languages = languagesFor(input);
    const scope = context.workspace().resolve(input.path ?? ".").path;
    const answer = await searchSymbols(await context.files(), { ...input, scope, languages }, context.signal);
    return { ...answer, resolvedPath: scope || "." };
  },
  budget: { lists: ({ data: { items } }) => ({ items }), advice: () => "Narrow path or kind, or set limit." },
});
