import type { readRange } from "../../operations/commands/read-range.js";
import type { ResultOf } from "../../operations/operation.js";
import type { HistoryItem } from "../../features/read/history.js";
import { section } from "../layout.js";
import { bold, dim, place, styled, verbatim, warning, wrapped, type Line, type View } from "../screen.js";

const commitLine = ({
  commit,
  date,
  author,
  subject,
  ticket,
  tickets = ticket ? [ticket] : [],
  path,
}: HistoryItem): Line =>
  wrapped(
    styled("yellow", `  ${commit.slice(0, 8)}`),
    `  ${date}  ${subject}`,
    dim(
      `  ${[author, ...tickets.filter((each) => !subject.includes(each)), ...(path ? [`as ${path}`] : [])].join(", ")}`,
    ),
  );

const view: View<ResultOf<typeof readRange>> = ({
  path,
  range,
  heading,
  symbol,
  frontmatter,
  text,
  lineCount,
  history = [],
  notes,
}) => {
  const within = symbol ?? heading?.text;
  const digits = String(range.end).length;
  return [
    [place(path, range.start, Math.max(range.start, range.end)), within && bold(`  ${within}`)],
    ...Object.entries(frontmatter ?? {}).map(([key, value]) => [
      dim(`${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`),
    ]),
    "",
    ...text
      .split("\n", lineCount)
      .map((line, at) => verbatim(dim(`${String(range.start + at).padStart(digits)}  `), line)),
    ...section("History", history.map(commitLine)),
    ...notes.map(warning),
  ];
};

export default view;
