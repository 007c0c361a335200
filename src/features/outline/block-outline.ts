// The blocks of a text, told from its indentation alone.
import { splitLines } from "../../text/lines.js";
import { sectionAt, type Section } from "./sections.js";

const MAX_LEVEL = 2;
const MIN_LINES = 3;

const CLOSER = /^(?:[)\]}]|end\b|<\/)/;
const COMMENT = /^(?:#(?:\W|$)|\/[/*]|\*|--|;|<!--)/;

interface Block {
  readonly text: string;
  readonly indent: number;
  readonly level: number;
  readonly range: { start: number; end: number };
}

/** A line with those indented under it and the one that closes them, to two levels. */
export function blocksOf(text: string): Section[] {
  const blocks: Block[] = [];
  const open: Block[] = [];
  let last = 0;
  for (const [at, line] of splitLines(text).entries()) {
    const content = line.trim();
    if (content === "" || COMMENT.test(content)) continue;
    const indent = line.search(/\S/);
    const isCloser = CLOSER.test(content);
    while ((open.at(-1)?.indent ?? -1) > indent) open.pop()!.range.end = last;
    // `} else {`, and a brace on a line of its own, go on with the block that they are level with.
    const goesOn = open.at(-1)?.indent === indent && (isCloser || content === "{");
    if (!goesOn) {
      if (open.at(-1)?.indent === indent) open.pop()!.range.end = last;
      const block = { text: content, indent, level: open.length + 1, range: { start: at + 1, end: at + 1 } };
      open.push(block);
      if (!isCloser && block.level <= MAX_LEVEL) blocks.push(block);
    }
    last = at + 1;
  }
  for (const { range } of open) range.end = last;
  return blocks
    .filter(({ range }) => range.end - range.start + 1 >= MIN_LINES)
    .map(({ text: opener, level, range }) => sectionAt(opener.replace(/ \{$/, ""), level, range));
}
