// What the views of the two call traces share.
import type { Candidates } from "../features/calls/shapes.js";
import type { CodeEnvelope } from "../operations/shapes/code.js";
import type { Confidence } from "../resolve/binder.js";
import { summaryLines } from "./layout.js";
import { dim, folded, place, styled, verbatim, type Line, type Piece } from "./screen.js";

export interface Branch {
  readonly label: readonly Piece[];
  readonly children?: readonly Branch[];
}

const STOPS = { cycle: "↻ cycle", repeated: "(listed elsewhere)", depth: "… depth", size: "… size" };

export const stopMark = (stop: keyof typeof STOPS | undefined): Piece => stop && styled("yellow", `  ${STOPS[stop]}`);

export const confidenceMark = (confidence: Confidence | undefined): Piece =>
  confidence && confidence !== "resolved" && styled(confidence === "probable" ? "yellow" : "red", `  ${confidence}`);

export function candidateBranches({ candidates = [], candidateCount }: Candidates): Branch[] {
  const listed = candidates.map(({ symbol, path, line }) => ({ label: [dim(`? ${symbol}  `), place(path, line)] }));
  return candidateCount ? [...listed, { label: [dim(`and ${candidateCount - candidates.length} more`)] }] : listed;
}

/** A folded label must not break the line that leads down to its children. */
const marginAbove = (children: readonly Branch[] = []): string => (children.length > 0 ? "│ " : "  ");

function branchLines(branches: readonly Branch[], indent: string): Line[] {
  return branches.flatMap(({ label, children = [] }, index) => {
    const isLast = index === branches.length - 1;
    const inner = indent + (isLast ? "   " : "│  ");
    return [
      folded(inner + marginAbove(children), dim(indent + (isLast ? "└─ " : "├─ ")), ...label),
      ...branchLines(children, inner),
    ];
  });
}

/** The tree and the summary, or else the diagram that was asked for, with what was cut as its comments. */
export function traceLines(
  { data, summary, errors }: CodeEnvelope<{ readonly mermaid?: string }>,
  tree: Branch,
): Line[] {
  if (data.mermaid !== undefined) {
    return [...data.mermaid.split("\n"), ...errors.map(({ message }) => `  %% ${message}`)].map((line) =>
      verbatim(line),
    );
  }
  return [
    folded(marginAbove(tree.children), ...tree.label),
    ...branchLines(tree.children ?? [], ""),
    "",
    ...summaryLines({ summary, errors }),
  ];
}
