// What `src/rank/kernel.ts` declares. All memory is taken at the start, so JavaScript's views of it stay valid.
import { clearFileMeasures } from "./file-measures";
import { clearPassageScores } from "./passage-scores";

export { countPostings, passageNames, postings } from "./counts";
export { coverage, defines, definesType, definitions, file, fileName, folder } from "./file-measures";
export { finishQuery, matched, named, scoreFiles, title } from "./file-measures";
export { bestPassages, matchedPassages, passageScores, scorePassages } from "./passage-scores";
export { bodyLengths, definitionLengths, folderLengths, nameLengths } from "./snapshot";
export { isPrimary, isProse, isSpanish, passageSlots, passageWords, placePassages, startSnapshot } from "./snapshot";
export { addToTotals, bestCode, bestPrimary, bestProse, chosen, findBest, spare, totals } from "./totals";

export function startQuery(): void {
  clearPassageScores();
  clearFileMeasures();
}
