import { PASSAGE_B, PASSAGE_K1 } from "../../src/rank/bm25";
import { inverseFrequency, saturation } from "./bm25";
import { Column } from "./column";
import { namedPassages, passageCounts, passageNames, Touched, touchedPassages } from "./counts";
import { fileLimit, passageLimit } from "./host";
import { fileCount, meanPassageWords, passageCount, passageSlots, passageWords } from "./snapshot";

export const passageScores = Column.create(passageLimit);
export const bestPassages = Column.create(fileLimit);
export const matchedPassages = Column.create(fileLimit);

const scored = new Touched(Column.create(passageLimit));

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
  for (let at = 0; at < holders; at++) {
    const passage = touchedPassages.items.integer(at);
    const slot = passageSlots.integer(passage);
    if (passageScores.get(passage) === 0) {
      matchedPassages.add(slot, 1);
      scored.push(passage);
    }
    const length = f64(passageWords.integer(passage)) / meanPassageWords;
    passageScores.add(passage, rarity * saturation(passageCounts.get(passage), length, PASSAGE_K1, PASSAGE_B));
    bestPassages.set(slot, max(bestPassages.get(slot), passageScores.get(passage)));
  }
  touchedPassages.clearIn(passageCounts);
  return rarity;
}
