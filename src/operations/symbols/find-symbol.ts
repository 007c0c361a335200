import { codeEnvelope, codeFailure, codeFramework, codeLanguage, codeLimit, withLessData } from "../code-envelope.js";
import { languagesFor } from "../../features/language-filter.js";
import { defineOperation } from "../operation.js";
import { choice, text } from "../parameters.js";

const TOOL = "code.find_symbol";
const KINDS = ["any", "class", "interface", "function", "method", "type", "enum", "constructor", "annotation"] as const;

export const findSymbol = defineOperation({
  name: "findSymbol",
  description: "Where a name is defined.",
  parameters: {
    symbol: text({ help: "Name or Class.method.", required: true }),
    kind: choice(KINDS, { help: "Only this kind.", default: "any" }),
    match: choice(["exact", "fuzzy"], { help: "fuzzy: part of a name.", default: "exact" }),
    path: text({ help: "Folder or file." }),
    language: codeLanguage,
    framework: codeFramework,
    limit: codeLimit,
  },
  command: { name: "find-symbol", positionals: ["symbol", "path"] },
  tool: { name: TOOL, toolsets: ["code"] },
  async run(input, context) {
    const { searchSymbols } = await import("../../features/symbols/find-symbol.js");
    const languages = languagesFor(input);
    const scope = context.workspace().resolve(input.path ?? ".").path;
    const answer = await searchSymbols(await context.files(), { ...input, scope, languages }, context.signal);
    return codeEnvelope(TOOL, { ...answer, query: input, resolvedPath: scope || "." });
  },
  shorten(result, count) {
    const items = result.data.items.slice(0, count);
    const returnedCount = items.length;
    const data = { ...result.data, items, returnedCount };
    return withLessData(result, data, "Narrow path or kind, or set limit.", returnedCount);
  },
  failure: codeFailure(TOOL),
});
