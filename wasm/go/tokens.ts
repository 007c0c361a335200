// Reads tokens one at a time, or skips a block. Either way it notes the selected names and the methods of interfaces.
import { HASH_FACTOR, HASH_START, Tag } from "../../src/languages/go/digest-codes";
import { ONES } from "../bytes";
import { CLOSE_BRACE, DOT, isWordByte, Kind, kindOf, markOf, OPEN_BRACE } from "./characters";
import { byteAt, endOfComment, endOfLiteral, isComment, length, text, UNMATCHED } from "./text";
import { addUse } from "./words";

/** Any other token is its first byte. */
export const enum Token {
  Stop,
  Name,
  Number,
  Literal,
  Ellipsis,
  /** Written, or put in at a line's end. */
  End,
  Open = 40,
  Comma = 44,
  Dot = 46,
  Equals = 61,
  OpenSquare = 91,
  OpenBrace = 123,
  CloseBrace = 125,
}

export function hashOf(word: string): i32 {
  let hash = HASH_START;
  for (let at = 0; at < word.length; at++) hash = (hash ^ word.charCodeAt(at)) * HASH_FACTOR;
  return hash;
}

export const STRUCT = hashOf("struct");
export const INTERFACE = hashOf("interface");
/** The last eight bytes of `interface`. */
const NTERFACE = load<u64>(changetype<usize>(String.UTF8.encode("nterface")));
const SPACE = 32;
const NOWHERE = i32.MAX_VALUE;

let token = Token.Stop;
export let previous = Token.Stop;
/** Of the last name. */
export let hash = 0;
export let start = 0;
export let end = 0;
/** How many brackets are open after the token. */
export let depth = 0;
/** Whether the token is the bracket after a name that an interface lists. */
export let isListing = false;
export let isUnmatched = false;

let mayEnd = false;
let startsMember = false;
/** The depth inside the outermost open interface. */
let interfaceDepth = NOWHERE;
let commentEnd = 0;

export function is(kind: Token): bool {
  return token === kind;
}

export function rewind(): void {
  token = Token.End;
  end = depth = commentEnd = 0;
  mayEnd = isUnmatched = false;
  interfaceDepth = NOWHERE;
}

function fail(): i32 {
  isUnmatched = true;
  return length;
}

/** Sets `hash`, and returns the word's end. */
export function readWord(from: i32): i32 {
  const base = text.start;
  let value = HASH_START;
  for (let byte: u32 = load<u8>(base + from); isWordByte(byte); byte = load<u8>(base + ++from))
    value = (value ^ byte) * HASH_FACTOR;
  hash = value;
  return from;
}

function pastComment(at: i32): i32 {
  commentEnd = endOfComment(at);
  return commentEnd === UNMATCHED ? fail() : commentEnd;
}

function pastLiteral(at: i32): i32 {
  const next = endOfLiteral(at);
  return next === UNMATCHED ? fail() : next;
}

function pastGap(at: i32, stopsAtLineEnd: bool): i32 {
  while (true) {
    const kind = kindOf(byteAt(at));
    // Columns are lined up with long runs of spaces.
    if (byteAt(at) === SPACE) at += i32(ctz(load<u64>(text.start + at) ^ (ONES * SPACE)) >>> 3);
    else if (kind === Kind.Space || (kind === Kind.Newline && !stopsAtLineEnd)) at++;
    else if (kind === Kind.Slash && isComment(at)) at = pastComment(at);
    else return at;
  }
}

function readName(byte: u32): Token {
  end = readWord(start);
  if (byte - 48 < 10) return Token.Number;
  if (previous === Token.Dot) addUse(Tag.Selected, hash);
  startsMember = previous === Token.End || previous === Token.OpenBrace;
  return Token.Name;
}

function readOpening(byte: Token): void {
  depth++;
  if (previous !== Token.Name) return;
  if (byte === Token.OpenBrace && hash === INTERFACE) interfaceDepth = min(interfaceDepth, depth);
  isListing = byte === Token.Open && startsMember && depth > interfaceDepth;
  if (isListing) addUse(Tag.Listed, hash);
}

export function advance(): void {
  previous = token;
  isListing = false;
  start = pastGap(end, mayEnd);
  const byte = byteAt(start);
  const kind = kindOf(byte);
  end = start + 1;
  token = byte;
  mayEnd = kind === Kind.Word || kind === Kind.Closing || kind === Kind.Quote;
  if (isWordByte(byte)) token = readName(byte);
  else if (start >= length) {
    token = Token.Stop;
    end = length;
  } else if (kind === Kind.Newline || kind === Kind.Semicolon) token = Token.End;
  else if (kind === Kind.Opening) readOpening(byte);
  else if (kind === Kind.Closing && --depth < interfaceDepth) interfaceDepth = NOWHERE;
  else if (kind === Kind.Quote) {
    token = Token.Literal;
    end = pastLiteral(start);
  } else if (byte === DOT && byteAt(end) === DOT) {
    token = Token.Ellipsis;
    while (byteAt(end) === DOT) end++;
  } else if (byte === DOT && previous === Token.Number) {
    // As in `1.`, which may end a line.
    token = Token.Number;
    mayEnd = true;
  } else if (byte <= u32(Token.End)) token = Token.Number;
}

/** A comment before the brace may hide the keyword. */
function mayOpenInterface(brace: i32): bool {
  let before = brace;
  while (byteAt(before - 1) <= 32 && before > commentEnd) before--;
  return before === commentEnd || (before >= 8 && load<u64>(text.start + before - 8) === NTERFACE);
}

/** Returns its end. */
function readInnerInterface(brace: i32): i32 {
  const outside = depth;
  token = Token.Name;
  hash = INTERFACE;
  end = brace;
  do advance();
  while (depth > outside && !is(Token.Stop));
  return end;
}

function markAt(from: usize, step: u32): u32 {
  return markOf(load<u8>(from + step)) << step;
}

/** The address of the next mark. Eight are tried for each branch, since a wrong guess costs more than they do. */
function nextMark(from: usize): usize {
  let marks: u32 = 0;
  for (; marks === 0; from += 8)
    marks =
      markAt(from, 0) |
      markAt(from, 1) |
      markAt(from, 2) |
      markAt(from, 3) |
      markAt(from, 4) |
      markAt(from, 5) |
      markAt(from, 6) |
      markAt(from, 7);
  return from - 8 + ctz(marks);
}

/** Goes from an opening brace to its partner. Nearly all of a file is read here. */
export function skipBlock(): void {
  const base = text.start;
  let at = end;
  for (let braces = 1; braces > 0;) {
    at = nextMark(base + at) - base;
    const byte = byteAt(at);
    if (byte === DOT) {
      const from = isWordByte(byteAt(at + 1)) ? at + 1 : pastGap(at + 1, false);
      at = readWord(from);
      if (at > from && byteAt(from) - 48 >= 10) addUse(Tag.Selected, hash);
    } else if (byte === CLOSE_BRACE) {
      braces--;
      at++;
    } else if (byte === OPEN_BRACE) {
      if (mayOpenInterface(at)) at = readInnerInterface(at);
      else {
        braces++;
        at++;
      }
    } else if (at >= length) {
      at = fail();
      break;
    } else if (kindOf(byte) === Kind.Quote) at = pastLiteral(at);
    else at = isComment(at) ? pastComment(at) : at + 1;
  }
  end = at;
  depth--;
  token = Token.CloseBrace;
  mayEnd = true;
}
