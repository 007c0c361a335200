import type { locate } from "../../operations/commands/locate.js";
import type { ResultOf } from "../../operations/operation.js";
import { plural } from "../../text/lines.js";
import { spellingLines } from "../layout.js";
import { bold, dim, folded, place, styled, warning, wrapped, type Line, type Piece, type View } from "../screen.js";

type Hit = ResultOf<typeof locate>["hits"][number];

const HOW_TO_READ = "Read one with: mentu-nav read-range PATH:START-END";

function highlighted({ snippet, matched }: Hit): Piece[] {
  if (matched.length === 0) return [snippet];
  // Matched words hold only letters, digits and underscores, so they need no escaping.
  const words = matched.toSorted((a, b) => b.length - a.length).join("|");
  return snippet
    .split(new RegExp(`(?<![A-Za-z0-9])(${words})(?![A-Za-z0-9])`))
    .map((text, at) => (at % 2 === 1 ? styled("match", text) : text));
}

function hitLines(hit: Hit, at: number): Line[] {
  const { path, range, within, why, score, parts } = hit;
  const sum = parts?.map(
    ({ label, points }, part) => `${part === 0 ? "=" : points < 0 ? "-" : "+"}\u00a0${Math.abs(points)}\u00a0${label}`,
  );
  return [
    folded(
      "    ",
      dim(`${String(at + 1).padStart(2)}. `),
      place(path, range.start, range.end),
      within && bold(`  ${within}`),
      dim(`  ${why}`),
    ),
    wrapped("    ", ...highlighted(hit)),
    ...(sum ? [wrapped("    ", dim(`${score} ${sum.join(" ")}`))] : []),
    "",
  ];
}

const view: View<ResultOf<typeof locate>> = ({ hits, matchedCount, diagnostics: { notes, suggestions } }) => [
  ...hits.flatMap(hitLines),
  ...(hits.length > 0
    ? [wrapped(dim(`${hits.length} of ${plural(matchedCount, "matching passage")}. ${HOW_TO_READ}`))]
    : []),
  ...notes.map(warning),
  ...spellingLines(suggestions),
];

export default view;
