// A file's passages, grouped by the definition that they belong to. It all comes from the index.
import { DefinitionKind, KIND_BITS, KIND_MASK } from "../index/scan-codes.js";
import { COLUMN, PLACE } from "../index/segment-format.js";
import type { PassagePlace, SegmentFile } from "../index/segment.js";
import { wordsOf } from "../text/words.js";

interface Name {
  readonly text: string;
  /** Its words, folded. */
  readonly parts: readonly string[];
}

const toName = (text = ""): Name => ({ text, parts: wordsOf(text).flatMap(({ parts }) => parts) });

/** The place of a passage that is counted from its file's first. */
export const placeIn = (file: SegmentFile, passage: number): PassagePlace =>
  file.segment.place(file.read(COLUMN.firstPassage) + passage);

/** A function with all that is nested in it, the opening of a type, a value, or one passage that is in no definition. */
export class IndexedDefinition {
  /** Its last passage. Like `first`, it is counted from the file's first. */
  last: number;
  words = 0;
  commentWords = 0;
  private knownNames: { readonly own: Name; readonly owner: Name } | undefined;

  constructor(
    private readonly file: SegmentFile,
    readonly first: number,
    /** The line of its name, from 1. It is 0 for a passage that is in no definition. */
    readonly line: number,
    private readonly kind: DefinitionKind,
  ) {
    this.last = first;
  }

  get isFunction(): boolean {
    return this.line > 0 && this.kind === DefinitionKind.Function;
  }

  /** Its own name, and that of the type around it. A type is its own owner. */
  get names(): { readonly own: Name; readonly owner: Name } {
    if (this.knownNames) return this.knownNames;
    const names = this.line > 0 ? placeIn(this.file, this.first).label.split(".") : [];
    const isType = this.kind === DefinitionKind.Type || this.kind === DefinitionKind.Extension;
    return (this.knownNames = { own: toName(names.at(-1)), owner: toName(names.at(isType ? -1 : -2)) });
  }

  /** All its passages as one. */
  get place(): PassagePlace {
    const [first, last] = [placeIn(this.file, this.first), placeIn(this.file, this.last)];
    return { ...first, range: { start: first.range.start, end: last.range.end }, endByte: last.endByte };
  }
}

const known = new WeakMap<SegmentFile, readonly IndexedDefinition[]>();

function read(file: SegmentFile): IndexedDefinition[] {
  const { places, passageWords } = file.segment.sections;
  const [base, count] = [file.read(COLUMN.firstPassage), file.read(COLUMN.passageCount)];
  const definitions: IndexedDefinition[] = [];
  for (let at = 0; at < count; at++) {
    const row = (base + at) * PLACE.size;
    const code = places[row + PLACE.definition]!;
    let open = definitions.at(-1);
    if (!open?.isFunction || open.line !== code >> KIND_BITS)
      definitions.push((open = new IndexedDefinition(file, at, code >> KIND_BITS, code & KIND_MASK)));
    open.last = at;
    open.words += passageWords[base + at]!;
    open.commentWords += places[row + PLACE.commentWords]!;
  }
  return definitions;
}

export function definitionsIn(file: SegmentFile): readonly IndexedDefinition[] {
  if (!known.has(file)) known.set(file, read(file));
  return known.get(file)!;
}

/** The last passage that starts at or before `line`, counted from the file's first. */
export function passageAt(file: SegmentFile, line: number): number {
  const { places } = file.segment.sections;
  const base = file.read(COLUMN.firstPassage);
  let at = file.read(COLUMN.passageCount) - 1;
  while (at > 0 && places[(base + at) * PLACE.size + PLACE.firstLine]! > line) at--;
  return at;
}
