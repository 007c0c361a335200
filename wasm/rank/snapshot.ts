// What JavaScript copies in for each snapshot. A slot is a file's position in it.
import { Column } from "./column";
import { fileLimit, passageLimit } from "./host";

/** By snapshot-wide passage number: the slot of its file, or -1 if that has changed, and its length in words. */
export const passageSlots = Column.create(passageLimit);
export const passageWords = Column.create(passageLimit);

/** By slot, as `src/rank/statistics.ts` has them. */
export const isSpanish = Column.create(fileLimit);
export const isProse = Column.create(fileLimit);
export const isPrimary = Column.create(fileLimit);
export const bodyLengths = Column.create(fileLimit);
export const definitionLengths = Column.create(fileLimit);
export const nameLengths = Column.create(fileLimit);
export const folderLengths = Column.create(fileLimit);

export let fileCount = 0;
export let passageCount = 0;
export let meanPassageWords: f64 = 1;
export let meanBody: f64 = 1;
export let meanDefinitions: f64 = 1;
export let meanName: f64 = 1;
export let meanFolder: f64 = 1;

/** Over the files that have the field. */
function meanOf(lengths: Column): f64 {
  let total: f64 = 0;
  let holders = 0;
  for (let slot = 0; slot < fileCount; slot++) {
    total += lengths.get(slot);
    holders += i32(lengths.get(slot) > 0);
  }
  return total / holders;
}

/** To be called when the columns by slot are written. Only live passages count. */
export function startSnapshot(files: i32, passages: i32, meanWords: f64): void {
  fileCount = files;
  passageCount = passages;
  meanPassageWords = meanWords;
  meanBody = meanOf(bodyLengths);
  meanDefinitions = meanOf(definitionLengths);
  meanName = meanOf(nameLengths);
  meanFolder = meanOf(folderLengths);
}

/** These passages hold the numbers of their files within a segment. `slots` turns them into slots. */
export function placePassages(from: i32, to: i32, slots: Column): void {
  for (let passage = from; passage < to; passage++)
    passageSlots.setInteger(passage, slots.integer(passageSlots.integer(passage)));
}
