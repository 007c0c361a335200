import { codeEnvelope, codeFailure, codeFramework, codeLanguage, codeLimit, withLessData } from "../code-envelope.js";
import { languagesFor } from "../../features/language-filter.js";
import { defineOperation } from "../operation.js";
import { flag, integer, text } from "../parameters.js";

const TOOL = "code.search_text";

export const searchText = defineOperation({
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
    limit: codeLimit,
  },
  command: { name: "grep", positionals: ["query", "path"] },
  tool: { name: TOOL, toolsets: ["code"] },
  async run(input, context) {
    const { grep } = await import("../../features/grep/grep.js");
    const request = { ...input, ignoreCase: input.ignore_case, languages: languagesFor(input) };
    const answer = await grep(context.workspace(), await context.listing(), request, context.signal);
    return codeEnvelope(TOOL, { ...answer, query: input });
  },
  shorten(result, count) {
    let room = count;
    const items = result.data.items.flatMap((item) => {
      const matches = item.matches.slice(0, room);
      room -= matches.length;
      return matches.length > 0 ? [{ ...item, matches }] : [];
    });
    const data = { ...result.data, fileCount: items.length, matchCount: count - room, items };
    return withLessData(result, data, "Narrow path or include, or set limit.", data.matchCount);
  },
  failure: codeFailure(TOOL),
});
