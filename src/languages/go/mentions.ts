// What a word may mean, told by what stands before it.
import { memoised } from "../../memoise.js";
import type { Span } from "../../text/spans.js";
import { folderOf } from "../../workspace/paths.js";
import { wordOffsets } from "../scans.js";
import type { Carrier } from "./carriers.js";
import type { GoOutline } from "./outline.js";
import type { Packages } from "./packages.js";

export interface Lead extends Carrier {
  /** The file that declares it. */
  readonly path: string;
}

/** The two characters before a name, if a dot may lead to it. */
const MAY_BE_SELECTED = /\.$|(?:^|[\s./])\s$|\*\/$|[\n\t]$|^$/;
const PART_OF_NAME = /[\p{L}\p{N}_]/u;

/** These two take a run of lines, in which a comment cannot be told from code. */
export const mayBeSelected = (lines: string, name: string): boolean =>
  wordOffsets(lines, name).some((at) => MAY_BE_SELECTED.test(lines.slice(Math.max(0, at - 2), at)));

export const mayBeBare = (lines: string, name: string): boolean =>
  wordOffsets(lines, name).some((at) => lines[at - 1] !== "." || lines[at - 2] === ".");

export function isSelected(outline: GoOutline, offset: number): boolean {
  const dot = outline.tokenBefore(offset);
  return outline.text[dot] === "." && !outline.text.endsWith("...", dot + 1);
}

/** The word before the dot of a selected name. Empty after a bracket. */
function qualifierOf(outline: GoOutline, offset: number): string {
  const end = outline.tokenBefore(outline.tokenBefore(offset)) + 1;
  let start = end;
  while (PART_OF_NAME.test(outline.text.charAt(start - 1))) start--;
  return outline.text.slice(start, end);
}

/** Whether the word at `offset` of a file may be this lead. */
export function mayMean(packages: Packages, path: string, offset: number, lead: Lead): boolean {
  const outline = packages.outlineOf(path);
  if (!outline) return true;
  if (!outline.isCode(offset)) return false;
  if (lead.kind === "member") return isSelected(outline, offset);
  const folder = folderOf(lead.path);
  const imports = packages.importsOf(path).filter((each) => each.folder === folder);
  if (!isSelected(outline, offset)) return folderOf(path) === folder || imports.some(({ alias }) => alias === ".");
  return imports.some(({ alias }) => (alias ?? packages.nameOf(lead.path)) === qualifierOf(outline, offset));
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
