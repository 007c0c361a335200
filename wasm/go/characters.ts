// What each byte of Go text means to the splitter.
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

const KINDS = memory.data(256);
const STEPS = memory.data(256 * 4, 4);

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

export function kindOf(byte: u32): Kind {
  return load<u8>(byte, KINDS);
}

/** What the byte adds to the number of open brackets. */
export function stepOf(byte: u32): i32 {
  return load<i32>(byte << 2, STEPS);
}
