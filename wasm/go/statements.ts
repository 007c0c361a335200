// Splits Go text where the compiler puts a semicolon.
import { Block } from "../block";
import { INTERRUPTION, Kind, kindOf, stepOf } from "./characters";
import { byteAt, endOfComment, endOfLiteral, isComment, length, SLASH, text, UNMATCHED } from "./text";

/** What `split` leaves: the `start`, `at`, `opening` and `end` of each statement. */
export const statements = new Block();
/** Where each literal and comment starts and ends. */
export const inert = new Block();

/** Just past the literal, comment or division sign at `at`. */
function endOfInterruption(at: i32): i32 {
  if (byteAt(at) === SLASH && !isComment(at)) return at + 1;
  const end = byteAt(at) === SLASH ? endOfComment(at) : endOfLiteral(at);
  inert.push(at);
  inert.push(end);
  return end;
}

/** Just past the partner of the bracket at `opening`. Nearly all the time goes into the inner loop. */
function endOfGroup(opening: i32): i32 {
  const start = text.start;
  let next = opening + 1;
  for (let depth = 1; next !== UNMATCHED; depth -= INTERRUPTION) {
    while (depth > 0) depth += stepOf(load<u8>(start + next++));
    if (depth === 0) return next;
    next = endOfInterruption(next - 1);
  }
  return UNMATCHED;
}

export function partnerOf(opening: i32): i32 {
  inert.size = 0;
  return endOfGroup(opening) - 1;
}

function addStatement(start: i32, at: i32, opening: i32, end: i32): void {
  statements.push(start);
  statements.push(at);
  statements.push(opening);
  statements.push(end);
}

/** The whole text from 0, or else from just inside a bracket to its partner. False if something is unmatched. */
export function split(from: i32): bool {
  statements.size = inert.size = 0;
  let start = from;
  let at = -1;
  let opening = -1;
  let mayEnd = false;
  let next = from;
  while (next < length) {
    const kind = kindOf(byteAt(next));
    if (kind === Kind.Closing) break;
    if (kind === Kind.Newline || kind === Kind.Semicolon) {
      if (at !== -1 && (mayEnd || kind === Kind.Semicolon)) {
        addStatement(start, at, opening, next + 1);
        start = next + 1;
        at = -1;
      }
    } else if (kind !== Kind.Space && !isComment(next)) {
      if (at === -1) at = next;
      opening = kind === Kind.Opening ? next : -1;
      mayEnd = kind !== Kind.Operator && kind !== Kind.Sign && kind !== Kind.Slash;
    }
    next = kind === Kind.Opening ? endOfGroup(next) : kind >= Kind.Quote ? endOfInterruption(next) : next + 1;
    if (next === UNMATCHED) return false;
  }
  if (at !== -1) addStatement(start, at, opening, next);
  return from > 0 || next === length;
}
