import { PASSAGE_B, PASSAGE_K1 } from "../../src/rank/bm25";
import { inverseFrequency, saturation } from "./bm25";
import { Column } from "./column";
import { namedPassages, passageCounts, passageNames, Touched, touchedPassages } from "./counts";
import { fileLimit, passageLimit } from "./host";
import { fileCount, meanPassageWords, passageCount, passageSlots, passageWords } from "./snapshot";

export const passageScores = Column.create(passageLimit);
export const bestPassages = Column.create(fileLimit);
export const matchedPassages = Column.create(fileLimit);

const scored = new Touched(passageLimit);

export function clearPassageScores(): void {
  scored.clearIn(passageScores);
  namedPassages.clearIn(passageNames);
  bestPassages.clear(fileCount);
  matchedPassages.clear(fileCount);
}

/** Adds the counted term to the passages' scores, and returns its rarity among them. */
export function scorePassages(weight: f64): f64 {
  const holders = touchedPassages.count;
  const rarity = holders === 0 ? 0 : weight * inverseFrequency(holders, passageCount);
  const perMeanWords = 1 / meanPassageWords;
  for (let at = 0; at < holders; at++) {
    const passage = touchedPassages.items.integer(at);
    const slot = passageSlots.integer(passage);
    const isNew = passageScores.isZero(passage);
    matchedPassages.setInteger(slot, matchedPassages.integer(slot) + i32(isNew));
    scored.pushIf(isNew, passage);
    const length = f64(passageWords.integer(passage)) * perMeanWords;
    passageScores.add(passage, rarity * saturation(passageCounts.get(passage), length, PASSAGE_K1, PASSAGE_B));
    passageCounts.set(passage, 0);
    bestPassages.raiseTo(slot, passageScores.get(passage));
  }
  touchedPassages.count = 0;
  return rarity;
}
