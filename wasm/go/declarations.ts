// What each top-level declaration names, and which names the type of each depends on.
import { Tag } from "../../src/languages/go/digest-codes";
import { advance, depth, hash, INTERFACE, is, isListing, previous, skipBlock, STRUCT, Token } from "./tokens";
import { addUse, addWord, replaceWord } from "./words";

/** Whether the last name was added as a bare mention. */
let wasBare: bool = false;

/** Whether the statement that started inside `level` brackets goes on. */
function continues(level: i32): bool {
  return !is(Token.Stop) && (depth > level || (depth === level && !is(Token.End)));
}

function mention(name: i32): void {
  addWord(Tag.Bare, name);
  wasBare = true;
}

/** Moves on by a token. What stands in a body or a composite literal decides no type, so that is passed over. */
function step(isKept: bool): void {
  if (is(Token.OpenBrace)) {
    if (previous !== Token.Name || (hash !== STRUCT && hash !== INTERFACE)) skipBlock();
  } else if (isKept && is(Token.Name)) {
    addWord(previous !== Token.Dot ? Tag.Bare : wasBare ? Tag.Qualified : Tag.Selected, hash);
  } else if (isKept && isListing) addWord(Tag.Listed, hash);
  if (!is(Token.Dot)) wasBare = is(Token.Name) && previous !== Token.Dot;
  advance();
}

function readRest(level: i32): void {
  while (continues(level)) step(true);
}

/** From an opening bracket to just past its partner. */
function readBrackets(isKept: bool): void {
  const inside = depth;
  while (depth >= inside && !is(Token.Stop)) step(isKept);
  step(isKept);
}

/** A caller is handed only the results. A callback has to write out its own parameters' types. */
function readSignature(level: i32): void {
  if (is(Token.Open)) readBrackets(false);
  readRest(level);
}

function readOtherNames(tag: Tag): void {
  while (is(Token.Comma)) {
    advance();
    if (!is(Token.Name)) return;
    addWord(tag, hash);
    advance();
  }
}

/** Moves to the next statement inside `level` brackets, and tells whether there is one. */
export function findStatement(level: i32): bool {
  while (is(Token.End)) advance();
  return !is(Token.Stop) && depth >= level;
}

function readReceiver(): i32 {
  let name = 0;
  for (let isNamed = false; depth > 0 && !is(Token.Stop); advance()) {
    if (is(Token.OpenSquare)) isNamed = true;
    if (is(Token.Name) && !isNamed) name = hash;
  }
  advance();
  return name;
}

export function readFunction(): bool {
  const isMethod = is(Token.Open);
  const receiver = isMethod ? readReceiver() : 0;
  if (!is(Token.Name)) return false;
  const name = hash;
  addWord(isMethod ? Tag.Method : Tag.Value, name);
  if (isMethod) addWord(Tag.Receiver, receiver);
  advance();
  if (is(Token.OpenSquare)) addUse(Tag.Value, name);
  readSignature(0);
  return true;
}

function endsField(level: i32): bool {
  return !continues(level) || is(Token.Literal);
}

function readField(level: i32): void {
  const head = addWord(Tag.Embedded, 0);
  if (is(Token.Name)) {
    const name = hash;
    advance();
    // Only what follows tells `Box[T]` from `items [4]T`.
    if (is(Token.OpenSquare)) readBrackets(true);
    if (is(Token.Dot) || endsField(level)) mention(name);
    else {
      replaceWord(head, Tag.Field, name);
      readOtherNames(Tag.AlsoField);
    }
  }
  readRest(level);
}

function readRequirement(level: i32): void {
  const head = addWord(Tag.Embedded, 0);
  if (is(Token.Name)) {
    const name = hash;
    advance();
    if (is(Token.Open)) {
      replaceWord(head, Tag.Required, name);
      return readSignature(level);
    }
    mention(name);
    while (is(Token.Dot) || (is(Token.Name) && previous === Token.Dot)) step(true);
    if (!continues(level)) replaceWord(head, Tag.Extends, 0);
  }
  readRest(level);
}

function readType(level: i32): void {
  const name = hash;
  const head = addWord(Tag.Type, name);
  advance();
  if (is(Token.OpenSquare)) readBrackets(true);
  if (is(Token.Equals)) replaceWord(head, Tag.Alias, name);
  if (is(Token.Name) && (hash === STRUCT || hash === INTERFACE)) {
    const isStruct = hash === STRUCT;
    advance();
    if (is(Token.OpenBrace)) {
      for (advance(); findStatement(level + 1);)
        if (isStruct) readField(level + 1);
        else readRequirement(level + 1);
    }
  }
  readRest(level);
}

/** A constant with no value repeats the one before it, so it joins that entry. */
function readValue(level: i32, isFirst: bool): void {
  const name = hash;
  const head = addWord(Tag.AlsoValue, name);
  advance();
  readOtherNames(Tag.AlsoValue);
  if (isFirst || continues(level)) replaceWord(head, is(Token.Equals) ? Tag.Inferred : Tag.Value, name);
  readRest(level);
}

/** What follows `type`, `var` or `const`. False if something there does not start with a name. */
export function readSpecs(areTypes: bool): bool {
  const level = depth;
  if (level > 0) advance();
  for (let isFirst = true; (isFirst || level > 0) && findStatement(level); isFirst = false) {
    if (!is(Token.Name)) return false;
    if (areTypes) readType(level);
    else readValue(level, isFirst);
  }
  if (level > 0) advance();
  return true;
}
