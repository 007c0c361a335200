import type { LineRange } from "../../text/lines.js";
import { defineOperation } from "../operation.js";
import { withoutEmptyLists } from "../compact.js";
import { integer, text } from "../parameters.js";
import { withPathSuggestions } from "../../features/read/missing-file.js";

export interface OutlineItem {
  /** `heading`, `test`, a data file's `key`, a `block` with no name, or a symbol's kind. */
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

/** In their order. An item is never shorter than those it holds, so none loses its parent. */
function longest(items: readonly OutlineItem[], count: number): OutlineItem[] {
  const lengthOf = ({ range }: OutlineItem): number => range.end - range.start;
  const kept = new Set(items.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, count));
  return items.filter((item) => kept.has(item));
}

export const outline = defineOperation({
  name: "outline",
  capability: "outline",
  description: "One file's signatures, headings or keys with their line ranges, at a fraction of its size.",
  parameters: {
    path: text({ help: "File.", required: true }),
    start: integer({ help: "Only from this line on.", min: 1 }),
  },
  command: { name: "outline", positionals: ["path"] },
  tool: { name: "outline", toolsets: ["core", "navigator"] },
  async run({ path, start }, context) {
    const { outlineOf } = await import("../../features/outline/outline-items.js");
    return withPathSuggestions(path, context, () => outlineOf(context.workspace(), path, start));
  },
  compact: ({ path, totalLines, items, truncated, notes }) => ({
    ...{ path, totalLines },
    // One statement may declare many names.
    outline: [
      ...new Set(
        items.map(({ depth, range, signature }) => `${" ".repeat(depth)}${range.start}-${range.end} ${signature}`),
      ),
    ],
    truncated,
    ...withoutEmptyLists({ notes }),
  }),
  shorten(result, count) {
    const isPaged = result.start !== undefined;
    const items = isPaged ? result.items.slice(0, count) : longest(result.items, count);
    const cut = result.items.length - items.length;
    const note = isPaged
      ? `${cut} more are cut. Go on with start ${result.items[count]?.range.start}.`
      : `The ${cut} shortest are left out. Set start to list every one from that line on.`;
    return { ...result, items, truncated: true, notes: [...result.notes, note] };
  },
});
