import type { ResultOf } from "../../operations/operation.js";
import type { query } from "../../operations/overview/query.js";
import { plural } from "../../text/lines.js";
import { section } from "../layout.js";
import { dim, place, warning, wrapped, type View } from "../screen.js";
import { pointerLines } from "./handles.js";

const view: View<ResultOf<typeof query>> = ({ hits, pointers, matchedCount, notes }) => [
  ...hits.flatMap(({ path, line, category, why, snippet }) => [
    [place(path, line), dim(`  ${category}: ${why}`)],
    `  ${snippet}`,
  ]),
  ...section("Handles", pointers.flatMap(pointerLines)),
  "",
  wrapped(dim(`${hits.length} of ${plural(matchedCount, "matching line")}.`)),
  ...notes.map(warning),
];

export default view;
