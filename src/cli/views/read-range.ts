import type { readRange } from "../../operations/commands/read-range.js";
import type { ResultOf } from "../../operations/operation.js";
import { bold, dim, place, verbatim, warning, type View } from "../screen.js";

const view: View<ResultOf<typeof readRange>> = ({
  path,
  range,
  heading,
  symbol,
  frontmatter,
  text,
  lineCount,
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
    ...notes.map(warning),
  ];
};

export default view;
