// A shift-and search for the places where a secret's clue could start. `src/text/secret-clues.ts` makes the table.
import { text } from "./text";

/** A byte of the state for each character of a clue that is compared. */
const CLUE_WINDOW = sizeof<u32>();

export const CLUE_TABLE = memory.data(256 * 4);

/** The first such offset in the text from `from` on, or -1. */
export function nextClue(from: u32): i32 {
  const start = text.start;
  const end = start + text.size;
  let begun: u32 = 0;
  for (let at = start + from; at < end; at++) {
    begun = ((begun << 8) | 0xff) & load<u32>(u32(load<u8>(at)) << 2, CLUE_TABLE);
    if (begun >= 1 << 24) return i32(at - start) + 1 - i32(CLUE_WINDOW);
  }
  return -1;
}
