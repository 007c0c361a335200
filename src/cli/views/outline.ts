import type { outline } from "../../operations/commands/outline.js";
import type { ResultOf } from "../../operations/operation.js";
import { plural } from "../../text/lines.js";
import { bold, dim, place, table, warning, type View } from "../screen.js";

const view: View<ResultOf<typeof outline>> = ({ path, totalLines, items, notes }) => [
  [place(path), dim(`  ${plural(totalLines, "line")}`)],
  ...table(
    items.map(({ range, depth, signature }) => [
      dim(range.start === range.end ? `${range.start}` : `${range.start}-${range.end}`),
      depth === 0 ? bold(signature) : "  ".repeat(depth) + signature,
    ]),
  ),
  ...notes.map(warning),
];

export default view;
