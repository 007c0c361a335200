// The passages of a segment, in the columns that `src/index/segment-format.ts` describes.
import { FIELD_BITS } from "../../src/index/dictionary-format";
import { Field } from "../../src/index/fields";
import { Block } from "../block";
import { text } from "./text";

export const passageFiles = new Block();
export const passageWords = new Block();
export const places = new Block();
export const labels = new Block();

let file = 0;
let labelStart: u32 = 0;
/** Over the passages of the current file. */
export let wordTotal: u32 = 0;

export function passageCount(): u32 {
  return passageFiles.size / 4;
}

/** What the words of the next passage are counted under. */
export function keyOf(field: Field): i32 {
  return (passageCount() << FIELD_BITS) | field;
}

export function clearPassages(): void {
  passageFiles.size = passageWords.size = places.size = labels.size = labelStart = 0;
}

export function startFile(number: i32): void {
  file = number;
  wordTotal = 0;
}

/** Gives the next passage the end of the text, from `from` on, as its label. */
export function addLabel(from: u32): void {
  memory.copy(labels.extend(text.size - from), text.start + from, text.size - from);
}

/** Its label is what has been added to `labels` since the last one. Lines count from 0. */
export function endPassage(
  first: i32,
  last: i32,
  startByte: u32,
  endByte: u32,
  words: u32,
  commentWords: u32,
  definition: u32,
): void {
  passageFiles.push(file);
  passageWords.push(words);
  wordTotal += words;
  places.push(first + 1);
  places.push(last + 1);
  places.push(startByte);
  places.push(endByte);
  places.push(labelStart);
  places.push((labelStart = labels.size));
  places.push(commentWords);
  places.push(definition);
}
