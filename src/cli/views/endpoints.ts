import { groupBy } from "../../collections.js";
import type { listEndpoints } from "../../operations/commands/endpoints.js";
import type { ResultOf } from "../../operations/operation.js";
import { summaryLines } from "../layout.js";
import {
  bold,
  dim,
  folded,
  place,
  styled,
  table,
  verbatim,
  warning,
  type Line,
  type Span,
  type Style,
  type View,
} from "../screen.js";

const METHOD_STYLES: Readonly<Record<string, Style>> = {
  GET: "green",
  QUERY: "green",
  POST: "yellow",
  DELETE: "red",
  ANY: "magenta",
};

interface Row {
  readonly method: Span;
  readonly url: string;
  readonly name: string;
  readonly where: Span;
}

/** Where the table is too wide, every route takes two rows, so that the paths still line up. */
function laidOut(rows: readonly Row[], width: number): Line[] {
  const widest = (textOf: (row: Row) => string): number => Math.max(...rows.map((row) => textOf(row).length)) + 2;
  const methodWidth = widest(({ method }) => method.text);
  const others = widest(({ url }) => url) + widest(({ name }) => name) + widest(({ where }) => where.text);
  if (methodWidth + others <= width)
    return table(rows.map(({ method, url, name, where }) => [method, url, name, where]));
  const margin = " ".repeat(methodWidth + 2);
  return rows.flatMap(({ method, url, name, where }) => [
    verbatim("  ", { ...method, text: method.text.padEnd(methodWidth) }, url),
    folded(margin, margin, name && dim(name), name && "  ", where),
  ]);
}

const view: View<ResultOf<typeof listEndpoints>> = ({ data, summary, errors }, { width }) => {
  const notes = [...new Set(data.items.flatMap(({ note }) => note ?? []))];
  const markOf = (note: string): string => "*".repeat(notes.indexOf(note) + 1);
  const sections = [...groupBy(data.items, ({ framework }) => framework)].flatMap(([framework, items]): Line[] => {
    const rows = items.map(({ method, path, field, name, file, line, note }) => ({
      method: styled(METHOD_STYLES[method] ?? "blue", method),
      url: [path, field, note && markOf(note)].filter(Boolean).join(" "),
      name,
      where: place(file, line),
    }));
    return [[bold(framework)], ...laidOut(rows, width), ""];
  });
  return [
    ...sections,
    ...notes.map((note) => warning(`${markOf(note)} ${note}`)),
    ...summaryLines({ summary, errors }),
  ];
};

export default view;
