import { dependency } from "../arguments.js";
import { languagesFor } from "../../features/language-filter.js";
import { flag, integer, text } from "../parameters.js";
import { codeFramework, codeLanguage, codeLimit, defineCodeTool } from "../shapes/code.js";

export const searchText = defineCodeTool({
  name: "searchText",
  description: "Every line that matches exact text or a regular expression, like grep. Unranked.",
  parameters: {
    query: text({ help: "Text or pattern.", required: true, blank: true }),
    path: text({ help: "Folder or file." }),
    include: text({ help: "File glob, such as *.ts." }),
    regex: flag({ help: "Read query as a regular expression." }),
    ignore_case: flag({ help: "Match either case." }),
    context: integer({ help: "Lines around each match.", min: 0, max: 10, default: 0 }),
    language: codeLanguage,
    framework: codeFramework,
    dependency,
    limit: codeLimit,
  },
  command: { name: "grep", positionals: ["query", "path"] },
  tool: "code.search_text",
  covers: "all",
  async answer(input, context) {
    const { grep } = await import("../../features/grep/grep.js");
    const request = { ...input, ignoreCase: input.ignore_case, languages: languagesFor(input) };
    return grep(context.workspace(), await context.listing(), request, context.signal);
  },
  budget: {
    lists: ({ data }) => ({ matches: data.items.flatMap(({ matches }) => matches) }),
    advice: () => "Narrow path or include, or set limit.",
    recount(kept, cut) {
      const items = kept.data.items.filter(({ matches }) => matches.length > 0);
      return { ...kept, data: { ...kept.data, fileCount: items.length, matchCount: cut.kept, items } };
    },
  },
});
