// The definitions that a line lies in. A scope path is the offset of its innermost name, which points to the one around it.
import { DefinitionKind, KIND_BITS, KIND_MASK } from "../../src/index/scan-codes";
import { Block } from "../block";
import { text } from "./text";

@unmanaged
class Name {
  outer: i32 = 0;
  start: u32 = 0;
  length: u32 = 0;
  /** See `definitionOf`. */
  definition: u32 = 0;
}

@unmanaged
class Scope {
  indent: i32 = 0;
  scopePath: i32 = 0;
}

export const NO_SCOPE_PATH = -1;
const DOT = 0x2e;

const names = new Block();
const scopes = new Block();

function innermost(): Scope {
  return changetype<Scope>(scopes.start + scopes.size - offsetof<Scope>());
}

export function enclosingIndent(): i32 {
  return innermost().indent;
}

export function enclosingScopePath(): i32 {
  return innermost().scopePath;
}

export function enter(indent: i32, scopePath: i32): void {
  scopes.extend(offsetof<Scope>());
  innermost().indent = indent;
  innermost().scopePath = scopePath;
}

/** Ends the definitions that are indented this far or further. */
export function leave(indent: i32): void {
  while (enclosingIndent() >= indent) scopes.size -= offsetof<Scope>();
}

export function clearScopePaths(): void {
  names.size = scopes.size = 0;
  // The file itself, which no line leaves.
  enter(-1, NO_SCOPE_PATH);
}

/** The outermost function of the names, or else the innermost name, as `KIND_BITS` describes. It is 0 for no name. */
export function definitionOf(scopePath: i32): u32 {
  return scopePath === NO_SCOPE_PATH ? 0 : changetype<Name>(names.start + scopePath).definition;
}

export function extendScopePath(outer: i32, start: u32, end: u32, line: i32, kind: DefinitionKind): i32 {
  const around = definitionOf(outer);
  const name = changetype<Name>(names.extend(offsetof<Name>()));
  name.definition = (around & KIND_MASK) === DefinitionKind.Function ? around : ((line + 1) << KIND_BITS) | kind;
  name.outer = outer;
  name.start = start;
  name.length = end - start;
  return names.size - offsetof<Name>();
}

/** Appends the last `count` names, with dots between. */
export function writeScopePath(scopePath: i32, count: i32, to: Block): void {
  if (scopePath === NO_SCOPE_PATH) return;
  const name = changetype<Name>(names.start + scopePath);
  if (count > 1 && name.outer !== NO_SCOPE_PATH) {
    writeScopePath(name.outer, count - 1, to);
    store<u8>(to.extend(1), DOT);
  }
  memory.copy(to.extend(name.length), text.start + name.start, name.length);
}
