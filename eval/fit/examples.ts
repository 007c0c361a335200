// Ranks labelled questions once, and keeps what fitting needs of their candidates.
import type { Snapshot } from "../../src/index/snapshot.js";
import { readQuery } from "../../src/query/query.js";
import { rankByBm25 } from "../../src/rank/retrievers.js";
import type { Selectable } from "../../src/rank/selection.js";
import type { WeightColumn } from "../../src/rank/weights.js";
import { covers, holdsAnswer, titleOf, type Pointer, type Question } from "../labels.js";

export interface LabelledCandidate extends Selectable, Pointer {
  /** Which of the question's functions or ranges it is, or whether it holds the answer's text. */
  readonly isRight: boolean;
}

export interface Example {
  readonly set: string;
  readonly question: Question;
  /** Whether the question was only the first line of an issue. */
  readonly isTitle: boolean;
  readonly column: WeightColumn;
  readonly candidates: readonly LabelledCandidate[];
}

function exampleOf(snapshot: Snapshot, set: string, question: Question, isTitle: boolean): Example[] {
  const { targets, answer, commit } = question;
  const query = readQuery(isTitle ? titleOf(question) : question.query);
  // Each kind of label fits one column, so a query that is ranked by another is left out.
  if (targets.length === 0 || (commit !== undefined) !== (query.report !== undefined)) return [];
  const { candidates } = rankByBm25(snapshot, { query, count: commit ? 20 : 10 });
  const labelled = candidates.map(
    ({ slot, file: { path }, place, definition, anchor, isProse, signals, discounts, text }) => {
      const line = anchor?.line ?? definition.line;
      const pointer = { path, range: commit ? { start: line, end: line } : place.range };
      const isCovered = targets.some((target) => (answer ?? target.start) !== undefined && covers(pointer, target));
      return {
        ...pointer,
        slot,
        place,
        isProse,
        signals,
        discounts,
        isRight: isCovered && holdsAnswer(text, answer ?? ""),
      };
    },
  );
  return [{ set, question, isTitle, column: commit ? "report" : answer ? "prose" : "code", candidates: labelled }];
}

/** An issue gives two examples: its whole text, and its first line. */
export const examplesOf = (snapshot: Snapshot, set: string, question: Question): Example[] =>
  (question.commit ? [false, true] : [false]).flatMap((isTitle) => exampleOf(snapshot, set, question, isTitle));
