import type { unused } from "../../operations/commands/unused.js";
import type { ResultOf } from "../../operations/operation.js";
import { firstFew, plural } from "../../text/lines.js";
import { closingNotes, countedSection } from "../layout.js";
import { bold, dim, place, table, wrapped, type View } from "../screen.js";

const view: View<ResultOf<typeof unused>> = ({ files, definitions, counts, notes }) => {
  const fileRows = files.map(({ path, symbols }) => [place(path), dim(firstFew(symbols))]);
  const rows = definitions.map(({ path, range, symbol, kind }) => [
    place(path, range.start, range.end),
    bold(symbol),
    dim(kind),
  ]);
  const found = `${plural(counts.files, "file")} and ${plural(counts.definitions, "definition")}`;
  return [
    wrapped(`Nothing refers to ${found}, of ${plural(counts.filesJudged, "file")} judged.`),
    ...countedSection("Files", table(fileRows), counts.files - files.length),
    ...countedSection("Definitions", table(rows), counts.definitions - definitions.length),
    ...closingNotes(notes),
  ];
};

export default view;
