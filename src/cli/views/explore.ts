import type { explore } from "../../operations/commands/explore.js";
import type { ResultOf } from "../../operations/operation.js";
import { closingNotes, section, spellingLines } from "../layout.js";
import { bold, dim, folded, place, verbatim, type Line, type View } from "../screen.js";

type Result = ResultOf<typeof explore>;

function excerptLines({ path, range, within, why, partOf, text }: Result["excerpts"][number], at: number): Line[] {
  const whole = partOf ?? range;
  const title = folded("    ", place(path, whole.start, whole.end), within && bold(`  ${within}`), dim(`  ${why}`));
  return [
    ...(why === undefined ? [[dim("    …")]] : at === 0 ? [title] : (["", title] as Line[])),
    ...text.split("\n").map((line, step) => verbatim(dim(`${String(range.start + step).padStart(5)}  `), line)),
  ];
}

const callLine = ({ from, to, at, confidence }: Result["calls"][number]): Line =>
  folded("    ", `  ${from} → ${to}`, dim(`  ${at}`), confidence && dim(`  ${confidence}`));

const view: View<Result> = ({ excerpts, calls, callers, tests, notes, suggestions }) => [
  ...excerpts.flatMap(excerptLines),
  ...section("Calls between them", calls.map(callLine)),
  ...section("Callers", callers.map(callLine)),
  ...section(
    "Tests",
    tests.map(({ name, at, why }) => folded("    ", `  ${at}`, name && bold(`  ${name}`), dim(`  ${why}`))),
  ),
  ...closingNotes(notes),
  ...spellingLines(suggestions),
];

export default view;
