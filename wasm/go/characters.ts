// What each byte of Go text means to the kernel.
export const enum Kind {
  /** Part of a name or number, or anything else that may end a statement. */
  Word,
  Space,
  Operator,
  Sign,
  Newline,
  Semicolon,
  Opening,
  Closing,
  Quote,
  Slash,
}

/** The step for a byte that may start a literal or a comment. It takes any depth below zero. */
export const INTERRUPTION = -(1 << 30);

export const DOT = 46;
export const OPEN_BRACE = 123;
export const CLOSE_BRACE = 125;

const KINDS = memory.data(256);
const STEPS = memory.data(256 * 4, 4);
const WORD_BYTES = memory.data(256);
const MARKS = memory.data(256);

function define(characters: string, kind: Kind, step: i32 = 0): void {
  for (let at = 0; at < characters.length; at++) {
    store<u8>(characters.charCodeAt(at), kind, KINDS);
    store<i32>(characters.charCodeAt(at) << 2, step, STEPS);
  }
}

define(" \t\r", Kind.Space);
define("*%&|^<>=!,.:~", Kind.Operator);
define("+-", Kind.Sign);
define("\n", Kind.Newline);
define(";", Kind.Semicolon);
define("([{", Kind.Opening, 1);
define(")]}", Kind.Closing, -1);
define("\"'`", Kind.Quote, INTERRUPTION);
define("/", Kind.Slash, INTERRUPTION);

for (let byte: u32 = 0; byte < 256; byte++) {
  store<bool>(byte, (byte | 32) - 97 < 26 || byte - 48 < 10 || byte === 95 || byte >= 128, WORD_BYTES);
  store<bool>(byte, byte === OPEN_BRACE || byte === CLOSE_BRACE || byte === DOT || kindOf(byte) >= Kind.Quote, MARKS);
}

/** A digit is one too, and so is each byte of a character beyond ASCII. */
export function isWordByte(byte: u32): bool {
  return load<bool>(byte, WORD_BYTES);
}

/** 1 for a byte that needs a look when a block is skipped. */
export function markOf(byte: u32): u32 {
  return load<u8>(byte, MARKS);
}

export function kindOf(byte: u32): Kind {
  return load<u8>(byte, KINDS);
}

/** What the byte adds to the number of open brackets. */
export function stepOf(byte: u32): i32 {
  return load<i32>(byte << 2, STEPS);
}
