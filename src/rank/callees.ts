// A report names the function that its author called, and the fault often lies one call further in.
import { groupBy } from "../collections.js";
import type { Candidate } from "./candidates.js";

const CALLED_NAME = /\b\w+(?=\()|(?<=self\.|this\.)\w+/g;

/** Marks what the `callers`, best first, seem to call. Of namesakes, those in the same file are meant. */
export function markCallees(
  candidates: readonly Candidate[],
  callers: readonly Candidate[],
  textOf: (candidate: Candidate) => string,
): void {
  const byName = groupBy(
    candidates.filter(({ file }) => file.kind === "source"),
    ({ definition }) => definition.names.own.text,
  );
  callers.forEach((caller, rank) => {
    for (const name of new Set(textOf(caller).match(CALLED_NAME))) {
      const namesakes = (name !== caller.definition.names.own.text && byName.get(name)) || [];
      const near = namesakes.filter(({ slot }) => slot === caller.slot);
      const callees = near.length > 0 ? near : namesakes;
      const worth = 1 / Math.sqrt((1 + rank) * callees.length);
      for (const { signals } of callees) {
        signals.called = Math.max(worth, signals.called ?? 0);
      }
    }
  });
}
