import type { LineRange } from "../../text/lines.js";
import { defineOperation } from "../operation.js";
import { withoutEmptyLists } from "../overview/lists.js";
import { integer, text } from "../parameters.js";

export interface OutlineItem {
  /** `heading`, or a symbol's kind. */
  readonly kind: string;
  readonly name: string;
  /** A definition's signature, or a heading's text. */
  readonly signature: string;
  readonly line: number;
  readonly range: LineRange;
  /** How many items hold this one. */
  readonly depth: number;
  readonly exported?: boolean;
}

export const outline = defineOperation({
  name: "outline",
  capability: "outline",
  description: "One file's signatures or headings with their line ranges, at a fraction of its size.",
  parameters: {
    path: text({ help: "File.", required: true }),
    start: integer({ help: "Only from this line on.", min: 1 }),
  },
  command: { name: "outline", positionals: ["path"] },
  tool: { name: "outline", toolsets: ["core", "navigator"] },
  run: async ({ path, start }, context) =>
    (await import("./outline-items.js")).outlineOf(context.workspace(), path, start),
  compact: ({ path, totalLines, items, truncated, notes }) => ({
    ...{ path, totalLines },
    outline: items.map(({ depth, range, signature }) => `${" ".repeat(depth)}${range.start}-${range.end} ${signature}`),
    truncated,
    ...withoutEmptyLists({ notes }),
  }),
  shorten(result, count) {
    const items = result.items.slice(0, count);
    const note = `${result.items.length - items.length} more are cut. Go on with start ${result.items[count]?.line}.`;
    return { ...result, items, truncated: true, notes: [...result.notes, note] };
  },
});
