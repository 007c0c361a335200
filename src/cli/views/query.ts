import type { query } from "../../operations/commands/query.js";
import type { ResultOf } from "../../operations/operation.js";
import { plural } from "../../text/lines.js";
import { noteLines, section } from "../layout.js";
import { dim, place, wrapped, type View } from "../screen.js";
import { pointerLines } from "./handles.js";

const view: View<ResultOf<typeof query>> = ({ hits, pointers, matchedCount, notes }) => [
  ...hits.flatMap(({ path, line, category, why, snippet }) => [
    [place(path, line), dim(`  ${category === "definition" ? "" : `${category}: `}${why}`)],
    `  ${snippet}`,
  ]),
  ...section("Handles", pointers.flatMap(pointerLines)),
  ...(hits.length + pointers.length > 0 ? [""] : []),
  ...(hits.length > 0 ? [wrapped(dim(`${hits.length} of ${plural(matchedCount, "matching line")}.`))] : []),
  ...noteLines(notes),
];

export default view;
