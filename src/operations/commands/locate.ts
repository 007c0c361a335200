import { rounded } from "../../collections.js";
import { LANGUAGE_IDS } from "../../languages/catalog.js";
import { FILE_KINDS } from "../../workspace/file-set.js";
import { NATURAL_LANGUAGES } from "../../text/natural-language.js";
import { dependency } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { choice, flag, integer, list, pasted, text } from "../parameters.js";
import { withoutEmptyLists } from "../shapes/compact.js";

export const locateParameters = {
  query: pasted({ help: 'Words, a name, a path, a "quoted phrase", or a whole issue, trace or log.', required: true }),
  k: integer({ help: "Most hits.", min: 1, max: 40, default: 8, sizesReply: true }),
  scope: list({ help: "Only these files or folders." }),
  kind: choice(FILE_KINDS, { help: "Only this kind of file." }),
  language: choice(LANGUAGE_IDS, { help: "Only this language." }),
  lang: choice(NATURAL_LANGUAGES, { help: "The query's language, which documents are preferred in." }),
  retriever: choice(["bm25", "exact", "fused"], { help: "exact uses no stems.", default: "bm25" }),
  demotions: text({ help: "JSON file of paths to rank lower." }),
  dependency,
  explain: flag({ help: "List the parts of each score.", only: "cli" }),
};

export const locate = defineOperation({
  name: "locate",
  capability: "locate",
  description: "Ranked pointers to the code and docs that answer a question. Pass a hit's range to read_range.",
  parameters: locateParameters,
  command: { name: "locate", positionals: ["query"], rest: true },
  tool: { name: "locate", toolsets: ["core", "navigator"] },
  run: async (input, context) => (await import("../../features/locate/locate-hits.js")).locateHits(input, context),
  roots: {
    covers: "all",
    combine(joined, parts, { k }) {
      const scored = parts.flatMap(({ hits, diagnostics: { fit } }) =>
        hits.map((hit) => ({ ...hit, score: rounded(hit.score * fit) })),
      );
      const hits = scored.sort((a, b) => b.score - a.score).slice(0, k);
      return { ...joined, hits, resultCount: hits.length, hasMore: joined.matchedCount > hits.length };
    },
  },
  compact: ({ hits, resultCount, matchedCount, hasMore, truncated, diagnostics: { notes, suggestions } }) => ({
    hits: hits.map(({ path, line, range, within, snippet, score, retriever, why, parts }) => ({
      ...{ path, line, range, within, snippet, score, retriever, why, parts },
    })),
    ...{ resultCount, matchedCount, hasMore, truncated },
    diagnostics: withoutEmptyLists({ notes, suggestions }),
  }),
  budget: { lists: ({ hits }) => ({ hits }), advice: () => "Cut to fit the reply. Set k for more." },
});
