// What each file scores in each field. `src/rank/weights.ts` says what the measures are.
import { Field } from "../../src/index/fields";
import { CODE_FILE_B, CODE_FILE_K1, FILE_B, FILE_K1 } from "../../src/rank/bm25";
import { inverseFrequency, saturation } from "./bm25";
import { Column } from "./column";
import { FIELD_COUNT, fileCounts, heldFields, isMatched, touchedFiles } from "./counts";
import { fileLimit, isNamedAfterTerm } from "./host";
import { bodyLengths, definitionLengths, folderLengths, isProse, nameLengths } from "./snapshot";
import { fileCount, meanBody, meanDefinitions, meanFolder, meanName } from "./snapshot";

export const file = Column.create(fileLimit);
export const definitions = Column.create(fileLimit);
export const fileName = Column.create(fileLimit);
export const folder = Column.create(fileLimit);
export const title = Column.create(fileLimit);
export const coverage = Column.create(fileLimit);
export const named = Column.create(fileLimit);
export const defines = Column.create(fileLimit);
export const definesType = Column.create(fileLimit);

/** The files that hold any term, in order. */
export const matched = Column.create(fileLimit);

/** For each field, how many files hold the current term in it, and its rarity there. */
const holders = Column.create(FIELD_COUNT);
const rarities = Column.create(FIELD_COUNT);
const NAME_FIELDS = ~((1 << Field.Body) | (1 << Field.Comment) | (1 << Field.ScopePath));
let totalRarity: f64 = 0;

export function clearFileMeasures(): void {
  file.clear(fileCount);
  definitions.clear(fileCount);
  fileName.clear(fileCount);
  folder.clear(fileCount);
  title.clear(fileCount);
  coverage.clear(fileCount);
  named.clear(fileCount);
  defines.clear(fileCount);
  definesType.clear(fileCount);
  isMatched.clear(fileCount);
  totalRarity = 0;
}

function countIn(slot: i32, field: Field): f64 {
  return fileCounts.get(slot * FIELD_COUNT + field);
}

/** From here on, a file's body takes in its comments. */
function weighFields(weight: f64): void {
  holders.clear(FIELD_COUNT);
  for (let at = 0; at < touchedFiles.count; at++) {
    const slot = touchedFiles.items.integer(at);
    fileCounts.add(slot * FIELD_COUNT + Field.Body, countIn(slot, Field.Comment));
    const held = heldFields.integer(slot);
    for (let fields = held | (((held >> Field.Comment) & 1) << Field.Body); fields !== 0; fields &= fields - 1)
      holders.setInteger(ctz(fields), holders.integer(ctz(fields)) + 1);
  }
  for (let field = 0; field < FIELD_COUNT; field++)
    rarities.set(field, weight * inverseFrequency(holders.integer(field), fileCount));
}

function addField(measure: Column, slot: i32, field: Field, lengths: Column, mean: f64): void {
  const count = countIn(slot, field);
  if (count > 0) measure.add(slot, rarities.get(field) * saturation(count, lengths.get(slot) / mean, FILE_K1, FILE_B));
}

/** `rarity` is the term's in the files' text: a word that is rare in names alone, such as "the", says little. */
function scoreNames(slot: i32, rarity: f64, isName: bool): void {
  addField(definitions, slot, Field.DefinedWord, definitionLengths, meanDefinitions);
  addField(folder, slot, Field.Folder, folderLengths, meanFolder);
  const inTitle = countIn(slot, Field.Title);
  if (inTitle > 0) title.add(slot, rarities.get(Field.Title) * saturation(inTitle, 1, FILE_K1, FILE_B));
  const inName = countIn(slot, Field.FileName);
  if (inName > 0) {
    fileName.add(slot, rarity * saturation(inName, nameLengths.get(slot) / meanName, FILE_K1, FILE_B));
    if (isName && isNamedAfterTerm(slot)) named.set(slot, 1);
  }
  const asType = countIn(slot, Field.DefinedType);
  if (asType > 0) definesType.set(slot, max(definesType.get(slot), rarity));
  if (asType + countIn(slot, Field.DefinedMember) > 0) defines.add(slot, rarity);
}

/** Adds the counted term to the files' measures. `covers` is whether it is a part of the query that a file can lack. */
export function scoreFiles(weight: f64, covers: bool, isName: bool): void {
  weighFields(weight);
  const rarity = rarities.get(Field.Body);
  const share = covers && holders.integer(Field.Body) > 0 ? rarity : 0;
  totalRarity += share;
  for (let at = 0; at < touchedFiles.count; at++) {
    const slot = touchedFiles.items.integer(at);
    const body = countIn(slot, Field.Body);
    if (body > 0) {
      const k1 = isProse.integer(slot) ? FILE_K1 : CODE_FILE_K1;
      const b = isProse.integer(slot) ? FILE_B : CODE_FILE_B;
      file.add(slot, rarity * saturation(body, bodyLengths.get(slot) / meanBody, k1, b));
      coverage.add(slot, share);
    }
    const held = heldFields.integer(slot);
    if (held & NAME_FIELDS) scoreNames(slot, rarity, isName);
    for (let fields = held | (1 << Field.Body); fields !== 0; fields &= fields - 1)
      fileCounts.set(slot * FIELD_COUNT + ctz(fields), 0);
  }
  touchedFiles.clearIn(heldFields);
}

/** Fills `matched`, and returns how many there are. */
export function finishQuery(): i32 {
  let count = 0;
  for (let slot = 0; slot < fileCount; slot++) {
    if (!isMatched.integer(slot)) continue;
    matched.setInteger(count++, slot);
    if (totalRarity > 0) coverage.set(slot, coverage.get(slot) / totalRarity);
  }
  return count;
}
