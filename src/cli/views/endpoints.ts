import { groupBy } from "../../collections.js";
import type { listEndpoints } from "../../operations/endpoints/list-endpoints.js";
import type { ResultOf } from "../../operations/operation.js";
import { bold, dim, place, styled, table, warning, wrapped, type Line, type Style, type View } from "../screen.js";

const METHOD_STYLES: Readonly<Record<string, Style>> = {
  GET: "green",
  QUERY: "green",
  POST: "yellow",
  DELETE: "red",
  ANY: "magenta",
};

const view: View<ResultOf<typeof listEndpoints>> = ({ data, summary, errors }) => {
  const notes = [...new Set(data.items.flatMap(({ note }) => note ?? []))];
  const markOf = (note: string): string => "*".repeat(notes.indexOf(note) + 1);
  const sections = [...groupBy(data.items, ({ framework }) => framework)].flatMap(([framework, items]): Line[] => {
    const rows = items.map(({ method, path, field, name, file, line, note }) => [
      styled(METHOD_STYLES[method] ?? "blue", method),
      [path, field, note && markOf(note)].filter(Boolean).join(" "),
      name,
      place(file, line),
    ]);
    return [[bold(framework)], ...table(rows, "  "), ""];
  });
  return [
    ...sections,
    ...notes.map((note) => warning(`${markOf(note)} ${note}`)),
    wrapped(dim(summary)),
    ...errors.map(({ message }) => warning(message)),
  ];
};

export default view;
