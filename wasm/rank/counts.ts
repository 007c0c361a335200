// Reads one term's postings, in all its forms, into a count for each passage and for each field of each file.
import { FIELD_BITS, FIELD_MASK } from "../../src/index/dictionary-format";
import { Field } from "../../src/index/fields";
import { Column } from "./column";
import { fileLimit, passageLimit, postingsLimit } from "./host";
import { isSpanish, passageSlots } from "./snapshot";

export const FIELD_COUNT = Field.Title + 1;

/** The entries of a column that are not 0, which are all that has to be read and cleared. */
@unmanaged
export class Touched {
  count: i32 = 0;
  readonly items: Column;

  /** `pushIf` writes one place past the last item. */
  constructor(limit: u32) {
    this.items = Column.create(limit + 1);
  }

  /** With no branch, since whether an item is new cannot be predicted. */
  pushIf(isNew: bool, item: i32): void {
    this.items.setInteger(this.count, item);
    this.count += i32(isNew);
  }

  clearIn(column: Column): void {
    for (let at = 0; at < this.count; at++) column.set(this.items.integer(at), 0);
    this.count = 0;
  }
}

/** Where JavaScript puts the postings to be read. */
export const postings = heap.alloc(postingsLimit);

/** Of the current term. Scoring it leaves these cleared. `fileCounts` has a row of fields for each file. */
export const fileCounts = Column.create(fileLimit * FIELD_COUNT);
export const passageCounts = Column.create(passageLimit);
/** A bit for each field of the file that holds it. */
export const heldFields = Column.create(fileLimit);
export const touchedFiles = new Touched(fileLimit);
export const touchedPassages = new Touched(passageLimit);

/** Of the whole query. */
export const isMatched = Column.create(fileLimit);
export const passageNames = Column.create(passageLimit);
export const namedPassages = new Touched(passageLimit);

/** What a passage gains for defining a type in the query, another name in it, or a word of it. */
function nameFit(field: i32): f64 {
  return field === Field.DefinedType ? 2 : field === Field.DefinedMember ? 1 : 0.1;
}

let next: usize = 0;

function readVarint(): i32 {
  let byte = i32(load<u8>(next++));
  let value = byte & 0x7f;
  for (let shift = 7; byte >= 0x80; shift += 7) value |= ((byte = load<u8>(next++)) & 0x7f) << shift;
  return value;
}

function countInPassage(passage: i32, field: i32, count: f64): void {
  if (field <= Field.Comment || field === Field.ScopePath) {
    touchedPassages.pushIf(passageCounts.isZero(passage), passage);
    passageCounts.add(passage, count);
  } else if (field <= Field.DefinedType) {
    namedPassages.pushIf(passageNames.isZero(passage), passage);
    passageNames.add(passage, nameFit(field));
  }
}

/**
 * Reads `size` bytes of `postings`, from a segment whose first passage is `passage`. `fields` has a bit for each field that
 * counts. Files whose `isSpanish` is `unwanted` are passed over.
 */
export function countPostings(size: u32, passage: i32, weight: f64, fields: i32, unwanted: i32, matches: bool): void {
  for (next = postings; next < postings + size;) {
    passage += readVarint();
    const counted = readVarint();
    const field = counted & FIELD_MASK;
    const slot = passageSlots.integer(passage);
    if (((fields >> field) & 1) === 0 || slot < 0 || isSpanish.integer(slot) === unwanted) continue;
    const count = weight * (counted >> FIELD_BITS);
    touchedFiles.pushIf(heldFields.isZero(slot), slot);
    heldFields.setInteger(slot, heldFields.integer(slot) | (1 << field));
    fileCounts.add(slot * FIELD_COUNT + field, count);
    if (matches) isMatched.setInteger(slot, 1);
    countInPassage(passage, field, count);
  }
}
