import type { SymbolItem, Group } from "../../features/symbols/groups.js";
import type { symbol } from "../../operations/commands/symbol.js";
import type { ResultOf } from "../../operations/operation.js";
import { confidenceMark } from "../call-tree.js";
import { closingNotes, countedSection } from "../layout.js";
import { dim, place, styled, wrapped, type Line, type View } from "../screen.js";

const TITLES: Record<Group, string> = {
  definitions: "Definitions",
  implementations: "Implementations",
  supertypes: "Supertypes",
  importers: "Imported by",
  imports: "Imports",
  references: "References",
  tests: "Tests",
  docs: "Docs",
  config: "Config",
};

const itemLines = ({ path, line, snippet, why, verified, names, through, confidence }: SymbolItem): Line[] => [
  [
    "  ",
    place(path, line),
    dim(`  ${why}${through ? ` in ${through}` : ""}`),
    confidenceMark(confidence),
    verified && styled("green", "  verified"),
  ],
  `    ${snippet}`,
  ...(names?.length ? [wrapped(dim("    takes "), names.join(", "))] : []),
];

const view: View<ResultOf<typeof symbol>> = ({ groups, counts, notes }) =>
  [
    ...(Object.keys(TITLES) as Group[]).flatMap((group) =>
      countedSection(
        TITLES[group],
        groups[group]?.flatMap(itemLines) ?? [],
        (counts[group] ?? 0) - (groups[group]?.length ?? 0),
      ),
    ),
    ...closingNotes(notes),
  ].slice(1);

export default view;
