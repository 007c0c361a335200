// The tools of a ctags server, answered from the index. Each replies in plain lines.
import { SYMBOL_KINDS } from "../../syntax/symbol.js";
import { plural } from "../../text/lines.js";
import { defineOperation, type ResultOf } from "../operation.js";
import { choice, flag, integer, text } from "../parameters.js";

const load = () => import("../../features/tags/tag-search.js");

const FOR_MORE = "Narrow the search, or set limit.";

interface Listed<Item> {
  readonly items: readonly Item[];
  readonly total: number;
  readonly notes: readonly string[];
}

function toLines<Item>({ items, total, notes }: Listed<Item>, toLine: (item: Item) => string): string {
  const cut = items.length < total ? [`Showing ${items.length} of ${total}. ${FOR_MORE}`] : [];
  return [...items.map(toLine), ...cut, ...notes.filter((note) => note !== FOR_MORE)].join("\n");
}

const budget = {
  lists: ({ items }: Listed<unknown>) => ({ items }),
  advice: () => FOR_MORE,
};

export const findTags = defineOperation({
  name: "findTags",
  description: "Where a function, class, variable or method is defined, by its name or a part of it.",
  parameters: {
    query: text({ help: "A name or part of one, in any case.", required: true }),
    exact: flag({ help: "Whole names only." }),
    kind: choice(SYMBOL_KINDS, { help: "Only this kind." }),
    scope: text({ help: "Only paths that start with this." }),
    limit: integer({ help: "Most results.", min: 1, max: 1_000, default: 30, sizesReply: true }),
  },
  tool: { name: "find_symbol", toolsets: ["tags"] },
  async run(input, context) {
    const [{ findTags, prefixOf }, files] = await Promise.all([load(), context.files()]);
    return findTags(files, { ...input, prefix: prefixOf(input.scope, files) }, context.signal);
  },
  toText: (body): string =>
    toLines(body as ResultOf<typeof findTags>, ({ name, kind, path, line }) => `${name} [${kind}] → ${path}:${line}`),
  budget,
});

export const findReferenceLines = defineOperation({
  name: "findReferenceLines",
  description: "Every line that holds a name as a whole word: calls, imports, strings and comments alike.",
  parameters: {
    symbol: text({ help: "The exact name.", required: true }),
    glob: text({ help: "File glob, such as *.js or api/**." }),
    limit: integer({ help: "Most lines.", min: 1, max: 1_000, default: 40, sizesReply: true }),
  },
  tool: { name: "find_references", toolsets: ["tags"] },
  run: async (input, context) => (await load()).findWord(await context.files(), input, context.signal),
  toText: (body): string =>
    toLines(body as ResultOf<typeof findReferenceLines>, ({ path, line, snippet }) => `${path}:${line}  ${snippet}`),
  budget,
});

export const refreshTags = defineOperation({
  name: "refreshTags",
  description:
    "Report what is indexed and what is excluded. Every call sees the files as they are, so this is never needed.",
  parameters: {},
  tool: { name: "refresh_tags", toolsets: ["tags"] },
  run: async (_, context) => (await load()).describeTagIndex(await context.files()),
  toText(body): string {
    const { fileCount, foreignTagCount, excludedFolders, excludedFiles, notes } = body as ResultOf<typeof refreshTags>;
    const foreign = foreignTagCount > 0 ? `, and ${plural(foreignTagCount, "tag")} read from CTAGS_FILE` : "";
    return [
      `Tags refreshed. ${plural(fileCount, "file")} indexed${foreign}.`,
      `Excluded dirs: ${excludedFolders.join(", ") || "none"}`,
      `Excluded files: ${excludedFiles.join(", ") || "none"}`,
      ...notes,
    ].join("\n");
  },
});
