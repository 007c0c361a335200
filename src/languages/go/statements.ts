// Splits Go text where the compiler puts a semicolon, at a small fraction of the cost of a parse.
import type { Span } from "../../text/spans.js";

/** It starts where the one before it ends, so it holds the comments above it. */
export interface Statement extends Span {
  /** Its first token. */
  readonly at: number;
  /** The bracket that its last token closes, or -1. */
  readonly opening: number;
}

export const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
/** Any space and comments. Each can match in only one way, so a failure is quick. */
export const GAP = String.raw`(?:\s|//[^\n]*(?![^\n])|/\*(?:[^*]|\*(?!/))*\*/)*`;

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const enum Kind {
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

const KINDS = new Uint8Array(128);
for (const [characters, kind] of [
  [" \t\r", Kind.Space],
  ["*%&|^<>=!,.:~", Kind.Operator],
  ["+-", Kind.Sign],
  ["\n", Kind.Newline],
  [";", Kind.Semicolon],
  ["([{", Kind.Opening],
  [")]}", Kind.Closing],
  ["\"'`", Kind.Quote],
  ["/", Kind.Slash],
] as const) {
  for (const character of characters) KINDS[character.charCodeAt(0)] = kind;
}

const BACKSLASH = 92;
const NEWLINE = 10;

/** Just past the literal that opens at `at`, or 0 if it is never closed. */
function endOfLiteral(text: string, at: number): number {
  if (text[at] === "`") return text.indexOf("`", at + 1) + 1;
  const quote = text.charCodeAt(at);
  for (let next = at + 1; next < text.length; next++) {
    const code = text.charCodeAt(next);
    if (code === quote) return next + 1;
    if (code === NEWLINE) break;
    if (code === BACKSLASH) next++;
  }
  return 0;
}

/** Just past the comment that opens at `at`, or 0 if it is never closed. */
function endOfComment(text: string, at: number): number {
  const isLine = text[at + 1] === "/";
  const end = text.indexOf(isLine ? "\n" : "*/", at + 2);
  if (isLine) return end === -1 ? text.length : end;
  return end === -1 ? 0 : end + 2;
}

/**
 * The statements of a file, or from just inside a bracket to its partner. Undefined if a bracket, literal or comment
 * is unmatched. Where each literal and comment starts and ends is added to `inert`.
 */
export function statementsIn(text: string, from: number, inert?: number[]): Statement[] | undefined {
  const statements: Statement[] = [];
  let start = from;
  let at = -1;
  let opening = -1;
  let depth = 0;
  let mayEnd = false;
  let to = text.length;
  for (let next = from; next < to; next++) {
    const code = text.charCodeAt(next);
    const kind = (code < 128 ? KINDS[code] : Kind.Word) as Kind;
    if (kind === Kind.Space || (depth > 0 && kind < Kind.Opening)) continue;
    if (kind === Kind.Newline || kind === Kind.Semicolon) {
      if (at === -1 || (kind === Kind.Newline && !mayEnd)) continue;
      statements.push({ start, at, opening, end: (start = next + 1) });
      at = -1;
      continue;
    }
    if (kind === Kind.Closing && depth === 0) {
      if (from === 0) return undefined;
      to = next;
      break;
    }
    const isComment = kind === Kind.Slash && (text[next + 1] === "/" || text[next + 1] === "*");
    if (depth === 0 && !isComment) {
      if (at === -1) at = next;
      opening = kind === Kind.Opening ? next : -1;
      mayEnd = kind !== Kind.Operator && kind !== Kind.Sign && kind !== Kind.Slash;
    }
    if (kind === Kind.Opening) depth++;
    else if (kind === Kind.Closing) depth--;
    else if (isComment || kind === Kind.Quote) {
      const end = isComment ? endOfComment(text, next) : endOfLiteral(text, next);
      if (end === 0) return undefined;
      inert?.push(next, end);
      next = end - 1;
    }
  }
  if (at !== -1) statements.push({ start, at, opening, end: to });
  return depth === 0 ? statements : undefined;
}
