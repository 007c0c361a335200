// An anchor is a line that the query points at: a frame, a compiler's place, the format string of a message, or the
// definition of a name.
import type { Query } from "../query/query.js";
import type { Candidate } from "./candidates.js";

export interface Anchor {
  readonly slot: number;
  /** The passage that holds the line, counted from the file's first. */
  readonly passage: number;
  readonly line: number;
  readonly signal: "frame" | "place" | "printed" | "label-exact";
  readonly value: number;
  /** Whether it settles the order where the query is a name, or a program's output and little else. */
  readonly isDecisive: boolean;
}

/** The frames further out than these are seldom the fault, and take their chances with the other hits. */
const MAX_PINNED = 4;

/** Gives the first anchored candidates a signal that outweighs all others, and spares them every discount but the user's own. */
export function pinned(
  candidates: readonly Candidate[],
  anchors: readonly Anchor[],
  query: Query,
): readonly Candidate[] {
  if (!anchors.some(({ signal }) => query.isOutput || signal === "label-exact")) return candidates;
  // Beside a trace, a literal in a test is more likely some value that the message repeats.
  const isBystander = ({ anchor, file }: Candidate): boolean =>
    anchor?.signal === "printed" && file.kind === "test" && anchors.some(({ signal }) => signal !== "printed");
  const held = new Set(candidates.flatMap((each) => (isBystander(each) ? [] : [each.anchor])));
  const first = anchors.filter((anchor) => anchor.isDecisive && held.has(anchor)).slice(0, MAX_PINNED);
  return candidates.map((candidate) => {
    const order = candidate.anchor ? first.indexOf(candidate.anchor) : -1;
    if (order === -1) return candidate;
    const signals = { ...candidate.signals, pinned: 1 - order / MAX_PINNED };
    return { ...candidate, signals, discounts: { demoted: candidate.discounts.demoted ?? 0 } };
  });
}
