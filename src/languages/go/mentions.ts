// What a word may mean, told by what stands before it.
import { memoised } from "../../memoise.js";
import type { Span } from "../../text/spans.js";
import { wordOffsets } from "../scans.js";
import { keyOf } from "./digest.js";
import type { Qualifier } from "./leads.js";
import type { GoOutline } from "./outline.js";
import { matchAt } from "./tokens.js";

const AFTER_FIELD = /\.[\w(]|\[|[ \t]*=(?!=)/y;
const PART_OF_NAME = /[\p{L}\p{N}_]/u;

function isSelected(outline: GoOutline, offset: number): boolean {
  const dot = outline.tokenBefore(offset);
  return outline.text[dot] === "." && !outline.text.endsWith("...", dot + 1);
}

/** A function has no members or elements, and a method cannot be assigned to. */
export function mayBeMethod(outline: GoOutline, offset: number, name: string): boolean {
  return !matchAt(AFTER_FIELD, outline.text, offset + name.length) && isSelected(outline, offset);
}

/** The word before the dot of a selected name. Empty after a bracket. */
function qualifierOf(outline: GoOutline, offset: number): string {
  const end = outline.tokenBefore(outline.tokenBefore(offset)) + 1;
  let start = end;
  while (PART_OF_NAME.test(outline.text.charAt(start - 1))) start--;
  return outline.text.slice(start, end);
}

export function qualifierAt(outline: GoOutline, offset: number): Qualifier {
  if (!isSelected(outline, offset)) return "bare";
  const word = qualifierOf(outline, offset);
  return word === "" ? "selected" : keyOf(word);
}

/** Tells whether a selected name in a declaration belongs to an imported package, and so is no method. */
export function packageTest(outline: GoOutline, piece: Span, imported: readonly string[]): (offset: number) => boolean {
  const code = outline.text.slice(piece.start, piece.end);
  // Whatever declares a name writes it with no dot after it.
  const isNeverHidden = memoised((name) =>
    wordOffsets(code, name).every((at) => code[at + name.length] === "." || !outline.isCode(piece.start + at)),
  );
  return (offset) => {
    const name = qualifierOf(outline, offset);
    const start = offset - 1 - name.length;
    return (
      imported.includes(name) &&
      outline.text.startsWith(name, start) &&
      !isSelected(outline, start) &&
      isNeverHidden(name)
    );
  };
}
