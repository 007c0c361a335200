// Finds a source file's likely definitions, and cuts it into passages at them. It is a guess; `src/syntax/` has the truth.
import { Defining, DefinitionKind, LineType } from "../../src/index/scan-codes";
import { Block } from "../block";
import { continuesDefinition, matchDefinition } from "./host";
import { lineAt, scanLines } from "./lines";
import {
  clearScopePaths,
  enclosingIndent,
  enclosingScopePath,
  enter,
  extendScopePath,
  leave,
  NO_SCOPE_PATH,
} from "./scope-paths";

@unmanaged
export class Cut {
  first: i32 = 0;
  last: i32 = 0;
  scopePath: i32 = 0;
}

@unmanaged
export class Definition {
  kind: DefinitionKind = DefinitionKind.Type;
  line: i32 = 0;
  /** Offsets of the name. */
  start: u32 = 0;
  end: u32 = 0;
  isNested: i32 = 0;
}

/** A run of constants shares a passage until it has this many bytes. */
const CUT_AT_VALUE: u32 = 500;
const CUT_AT_BLANK: u32 = 1_200;
const CUT_ANYWHERE: u32 = 2_400;
/** Text in no known language has no definitions to cut at. */
const CUT_BLOCK_AT_BLANK: u32 = 400;
/** Bounds what a pattern can spend on one line. */
const MAX_DEFINITION_LINE: u32 = 400;

/** What `cutCode` leaves: `Cut`s and `Definition`s, in the order of the file. */
export const cuts = new Block();
export const definitions = new Block();

/** The open passage; `first` is -1 when there is none. The next one keeps its scope path until it is given another. */
const open = new Cut();
/** Lines before this are in a passage. Comments and attributes wait, since they go with the line below them. */
let placed = 0;
let cutAtBlank = CUT_AT_BLANK;
let isInValues = false;

/** What the host last reported. */
const found = new Definition();
let ownerStart: u32 = 0;
let ownerEnd: u32 = 0;

/** The owner is the type that a method names as its own, and may be empty. */
export function reportDefinition(kind: DefinitionKind, start: u32, end: u32, owner: u32, ownerLength: u32): void {
  found.kind = kind;
  found.start = start;
  found.end = end;
  ownerStart = owner;
  ownerEnd = owner + ownerLength;
}

function openSize(): u32 {
  return open.first < 0 ? 0 : lineAt(open.last + 1).start - lineAt(open.first).start;
}

function followsBlank(line: i32): bool {
  return line > 0 && lineAt(line - 1).type === LineType.Blank;
}

function cut(): void {
  if (open.first >= 0) memory.copy(cuts.extend(offsetof<Cut>()), changetype<usize>(open), offsetof<Cut>());
  open.first = -1;
}

function place(until: i32): void {
  for (; placed < until; placed++) {
    if (lineAt(placed).type === LineType.Blank) continue;
    if (openSize() >= (followsBlank(placed) ? cutAtBlank : CUT_ANYWHERE)) cut();
    if (open.first < 0) open.first = placed;
    open.last = placed;
  }
}

function startDefinition(line: i32, indent: i32): void {
  leave(indent);
  const outer = enclosingScopePath();
  const owner = ownerEnd > ownerStart ? extendScopePath(outer, ownerStart, ownerEnd, line, DefinitionKind.Type) : outer;
  const scopePath = extendScopePath(owner, found.start, found.end, line, found.kind);
  const isValue = found.kind === DefinitionKind.Value;
  const joinsValues = isValue && isInValues && openSize() < CUT_AT_VALUE;
  if (!joinsValues) cut();
  open.scopePath = joinsValues ? outer : scopePath;
  isInValues = isValue;
  enter(indent, scopePath);
  found.line = line;
  found.isNested = i32(outer !== NO_SCOPE_PATH);
  memory.copy(definitions.extend(offsetof<Definition>()), changetype<usize>(found), offsetof<Definition>());
}

function readLine(line: i32, defining: Defining): void {
  const indent = lineAt(line).indent;
  const at = lineAt(line).start + indent;
  const mayDefine = defining === Defining.All || (defining === Defining.TopLevel && indent === 0);
  const defines = mayDefine && lineAt(line + 1).start - at < MAX_DEFINITION_LINE && matchDefinition(at, indent > 0);
  if (!defines && lineAt(line).type === LineType.Attribute) return;
  let lead = line;
  while (lead > placed && !followsBlank(lead) && lineAt(lead - 1).indent <= indent + 1) lead--;
  place(lead);
  if (defines) startDefinition(line, indent);
  else if (followsBlank(lead) && indent <= enclosingIndent() && !continuesDefinition(at)) {
    leave(indent);
    cut();
    open.scopePath = enclosingScopePath();
    isInValues = false;
  }
  place(line + 1);
}

/** Reads the first `size` bytes of the text. */
export function cutCode(size: u32, defining: Defining): void {
  const lineCount = scanLines(size);
  clearScopePaths();
  cuts.size = definitions.size = placed = 0;
  open.first = -1;
  open.scopePath = NO_SCOPE_PATH;
  isInValues = false;
  cutAtBlank = defining === Defining.None ? CUT_BLOCK_AT_BLANK : CUT_AT_BLANK;
  for (let line = 0; line < lineCount; line++) {
    const type = lineAt(line).type;
    if (type === LineType.Code || type === LineType.Attribute) readLine(line, defining);
  }
  place(lineCount);
  cut();
}
