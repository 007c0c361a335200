import { present } from "../../collections.js";
import type { readRange } from "../../operations/commands/read-range.js";
import type { ResultOf } from "../../operations/operation.js";
import type { HistoryItem } from "../../features/read/history.js";
import { section } from "../layout.js";
import { bold, dim, place, styled, verbatim, warning, wrapped, type Line, type View } from "../screen.js";

function commitLine({ commit, date, author, subject, ticket, tickets = present([ticket]), path }: HistoryItem): Line {
  const facts = present([author, ...tickets.filter((each) => !subject.includes(each)), path && `as ${path}`]);
  return wrapped(styled("yellow", `  ${commit.slice(0, 8)}`), `  ${date}  ${subject}`, dim(`  ${facts.join(", ")}`));
}

const view: View<ResultOf<typeof readRange>> = (result) => {
  const { path, range, heading, symbol, frontmatter, text, lineCount, history = [], notes } = result;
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
