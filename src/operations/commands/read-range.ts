import { withPathSuggestions } from "../../features/read/missing-file.js";
import { dependency } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { flag, integer, text } from "../parameters.js";
import { withoutEmptyLists } from "../shapes/compact.js";

export const readRangeParameters = {
  path: text({ help: "File, PATH:START-END or PATH#ANCHOR.", required: true }),
  start: integer({ help: "First line.", min: 1 }),
  end: integer({ help: "Last line.", min: 1 }),
  widen: integer({ help: "Steps of 20 lines, within the section or definition.", min: 0, max: 50, default: 0 }),
  symbol: text({ help: "Read this definition instead." }),
  heading: text({ help: "Read this section instead." }),
  column: integer({ help: "Where to go on in a cut line.", min: 1 }),
  history: flag({ help: "Add the commits that shaped these lines." }),
  // A path that a search of a dependency returned needs no more, so the tool list leaves this out.
  dependency: text({ ...dependency.options, only: "cli" }),
};

export const readRange = defineOperation({
  name: "readRange",
  capability: "read_range",
  description: "Exact lines of one file: a range, a definition or a section. Use it instead of opening the file.",
  parameters: readRangeParameters,
  command: { name: "read-range", positionals: ["path", "start", "end"] },
  tool: { name: "read_range", toolsets: ["core", "navigator"] },
  roots: { covers: "file" },
  async run(input, context) {
    const { readLines } = await import("../../features/read/read-lines.js");
    return withPathSuggestions(input.path, context, () => readLines(input, context.workspace()));
  },
  compact: ({
    path,
    range,
    heading,
    symbol,
    lineCount,
    totalLines,
    truncated,
    next,
    frontmatter,
    text,
    history,
    notes,
  }) => ({
    ...{ path, range, heading, symbol, lineCount, totalLines, truncated, next, frontmatter, text, history },
    ...withoutEmptyLists({ notes }),
  }),
  budget: {
    lists: ({ history = [] }) => ({ history }),
    advice: () => "Older commits were cut to fit the reply. Ask for fewer lines.",
  },
});
