// Puts a file's digest together, as `src/languages/go/digest-codes.ts` lays it out.
import { Slot, Tag } from "../../src/languages/go/digest-codes";
import { Block } from "../block";
import { isWordByte } from "./characters";
import { findStatement, readFunction, readSpecs } from "./declarations";
import { byteAt, length, NEWLINE, text } from "./text";
import { advance, depth, end, hash, hashOf, is, isUnmatched, readWord, rewind, start, Token } from "./tokens";
import { addUse, declarations, uses } from "./words";

const PACKAGE = hashOf("package");
const IMPORT = hashOf("import");
const FUNC = hashOf("func");
const TYPE = hashOf("type");
const VAR = hashOf("var");
const CONST = hashOf("const");

export const digest = new Block();

function append(from: usize, size: usize): void {
  memory.copy(digest.extend(size), from, size);
}

function setSlot(slot: Slot, value: usize): void {
  store<i32>(digest.start + slot * 4, value);
}

function readClause(): bool {
  for (; !is(Token.Stop) && (depth > 0 || !is(Token.End)); advance()) {
    if (!is(Token.Name) && !is(Token.Dot) && !is(Token.Literal)) continue;
    // An import that was left open would take in the rest of the file.
    if (depth > 1 || (is(Token.Name) && (hash === FUNC || hash === TYPE || hash === VAR || hash === CONST)))
      return false;
    append(text.start + start, end - start);
    store<u8>(digest.extend(1), NEWLINE);
  }
  return true;
}

function readDeclaration(isFirst: bool): bool {
  const keyword = hash;
  // The package's name has the first line, even where it is missing.
  if (isFirst && keyword !== PACKAGE) store<u8>(digest.extend(1), NEWLINE);
  advance();
  if (keyword === IMPORT || (keyword === PACKAGE && isFirst)) return readClause();
  if (keyword === FUNC) return readFunction();
  return (keyword === TYPE || keyword === VAR || keyword === CONST) && readSpecs(keyword === TYPE);
}

/** False if the text is not a list of declarations. */
function readFile(): bool {
  rewind();
  for (let isFirst = true; findStatement(0); isFirst = false)
    if (!is(Token.Name) || depth !== 0 || !readDeclaration(isFirst)) return false;
  return is(Token.Stop) && depth === 0 && !isUnmatched;
}

function useEveryWord(): void {
  declarations.size = uses.size = 0;
  for (let at = 0; at < length; at++) {
    if (!isWordByte(byteAt(at))) continue;
    at = readWord(at);
    addUse(Tag.Selected, hash);
  }
}

export function makeDigest(): void {
  declarations.size = uses.size = 0;
  digest.reset(Slot.ClausesAt * 4);
  const isWhole = readFile();
  if (!isWhole) useEveryWord();
  setSlot(Slot.IsWhole, usize(isWhole));
  setSlot(Slot.ClauseBytes, digest.size - Slot.ClausesAt * 4);
  while (digest.size % 4 !== 0) store<u8>(digest.extend(1), 0);
  setSlot(Slot.DeclarationsAt, digest.size / 4);
  append(declarations.start, declarations.size);
  setSlot(Slot.UsesAt, digest.size / 4);
  append(uses.start, uses.size);
}
