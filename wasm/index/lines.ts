// The lines of a source file, each with its indent and type. They count from 0.
import { LineType } from "../../src/index/scan-codes";
import { Block, MIB } from "../block";
import { blockClose, blockOpen, typeOfLineAt } from "./markers";
import { byteAt, findByte } from "./text";

@unmanaged
export class Line {
  start: u32 = 0;
  indent: i32 = 0;
  type: LineType = LineType.Blank;
}

const NEWLINE = 10;
const SPACE = 32;
const TAB = 9;

/** One more than there are lines: the last starts where the file ends. */
const lines = new Block(2 * MIB);

export function lineAt(line: i32): Line {
  return changetype<Line>(lines.start + line * offsetof<Line>());
}

function addLine(start: u32, indent: i32, type: LineType): void {
  const line = changetype<Line>(lines.extend(offsetof<Line>()));
  line.start = start;
  line.indent = indent;
  line.type = type;
}

/** Reads the first `size` bytes of the text, and returns how many lines there are. */
export function scanLines(size: u32): i32 {
  lines.size = 0;
  let nextOpen = blockOpen.find(0, size);
  // In the middle of a line, an opening may be inside a string. A quote mark opens a block wherever it stands.
  const opensAnywhere = nextOpen < size && blockClose.isAt(nextOpen, size);
  let commentEnd: u32 = 0;
  for (let start: u32 = 0; start < size;) {
    let at = start;
    while (at < size && (byteAt(at) === SPACE || byteAt(at) === TAB)) at++;
    const newline = findByte(NEWLINE, at, size);
    const end = min(newline + 1, size);
    const isInBlock = at < commentEnd || at === nextOpen;
    addLine(start, at - start, at === newline ? LineType.Blank : isInBlock ? LineType.Comment : typeOfLineAt(at, size));
    while (nextOpen < end) {
      const inside = nextOpen + blockOpen.length;
      const closeAt = nextOpen === at || opensAnywhere ? blockClose.find(inside, size) : size;
      if (closeAt < size) commentEnd = closeAt + blockClose.length;
      nextOpen = blockOpen.find(max(commentEnd, inside), size);
    }
    start = end;
  }
  addLine(size, 0, LineType.Blank);
  return lines.size / offsetof<Line>() - 1;
}
