import { sum } from "../collections.js";
import { LANGUAGE_IDS } from "../languages/catalog.js";
import { FILE_KINDS, type FileKind, type LanguageId } from "../workspace/file-set.js";
import type { LineRange } from "../text/lines.js";
import { NATURAL_LANGUAGES, type NaturalLanguage } from "../text/natural-language.js";
import type { ListedFile, SkipReason } from "../workspace/listing.js";
import { costOf } from "./cost.js";
import type { IndexedFile } from "../workspace/file-set.js";
import { SORTED_PREFIX } from "./dictionary-format.js";
import { PostingsReader } from "./postings-reader.js";
import { COLUMN, CONTENT_SKIPS, FILE_COLUMNS, PLACE, unpackSections, type Sections } from "./segment-format.js";
import { findInTermTable } from "./term-table.js";

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** A listed file as one segment recorded it. Thousands are made on each start, so it holds little and reads the rest. */
export class SegmentFile implements IndexedFile {
  constructor(
    readonly path: string,
    readonly segment: Segment,
    readonly number: number,
    /** Whether a later change is certain to alter its stamp. */
    readonly isSettled: boolean,
    readonly skip: SkipReason | undefined,
  ) {}

  get size(): number {
    return this.read(COLUMN.size);
  }

  get mtimeMs(): number {
    return this.read(COLUMN.mtimeMs);
  }

  get ctimeMs(): number {
    return this.read(COLUMN.ctimeMs);
  }

  get ino(): number {
    return this.read(COLUMN.ino);
  }

  get kind(): FileKind {
    return FILE_KINDS[this.read(COLUMN.kind)]!;
  }

  get isVerbatim(): boolean {
    return this.isSettled && this.read(COLUMN.isVerbatim) === 1;
  }

  get isSecretFree(): boolean {
    return this.isSettled && this.read(COLUMN.isSecretFree) === 1;
  }

  get traits(): number {
    return this.read(COLUMN.traits);
  }

  /** The natural language of a document. */
  get lang(): NaturalLanguage | undefined {
    return this.read(COLUMN.lang) < 0 ? undefined : NATURAL_LANGUAGES[this.read(COLUMN.lang)];
  }

  get language(): LanguageId | undefined {
    return LANGUAGE_IDS[this.read(COLUMN.language) - 1];
  }

  /** `column` is one of `COLUMN`. */
  read(column: number): number {
    return this.segment.sections.files[this.number * FILE_COLUMNS.length + column]!;
  }
}

export interface PassagePlace {
  readonly range: LineRange;
  readonly startByte: number;
  readonly endByte: number;
  /** Its heading path or enclosing definition; empty when it has none. */
  readonly label: string;
}

/** The index of a batch of files. It never changes: an edited file is indexed again in a new one. */
export class Segment {
  readonly sections: Sections;
  /** The paths are in order. */
  readonly paths: readonly string[];
  private readonly termText: Buffer;
  private readonly labelText: Buffer;
  private knownCost: number | undefined;

  /** `cacheName` is its file in the cache, if it has one. */
  constructor(
    buffer: ArrayBufferLike,
    readonly cacheName?: string,
  ) {
    this.sections = unpackSections(buffer);
    this.termText = asBuffer(this.sections.termBytes);
    this.labelText = asBuffer(this.sections.labels);
    this.paths = asBuffer(this.sections.paths).toString().split("\0");
  }

  /** What it took to index all its files, live or not. */
  get cost(): number {
    const { files } = this.sections;
    return (this.knownCost ??= sum(this.paths.map((_, at) => costOf(files[at * FILE_COLUMNS.length + COLUMN.size]!))));
  }

  /** Its file of this number, if that was indexed under the stamp that `listed` has. */
  entryFor(number: number, listed: ListedFile): SegmentFile | undefined {
    const { files } = this.sections;
    const row = number * FILE_COLUMNS.length;
    const isSame =
      files[row + COLUMN.size] === listed.size &&
      files[row + COLUMN.mtimeMs] === listed.mtimeMs &&
      files[row + COLUMN.ctimeMs] === listed.ctimeMs &&
      files[row + COLUMN.ino] === listed.ino;
    if (!isSame) return undefined;
    const skip = files[row + COLUMN.skip]!;
    const isSettled = files[row + COLUMN.isSettled] === 1;
    return new SegmentFile(listed.path, this, number, isSettled, skip < 0 ? undefined : CONTENT_SKIPS[skip]);
  }

  get passageCount(): number {
    return this.sections.passageFiles.length;
  }

  place(passage: number): PassagePlace {
    const { places } = this.sections;
    const row = passage * PLACE.size;
    return {
      range: { start: places[row + PLACE.firstLine]!, end: places[row + PLACE.lastLine]! },
      startByte: places[row + PLACE.startByte]!,
      endByte: places[row + PLACE.endByte]!,
      label: this.labelText.toString("utf8", places[row + PLACE.labelStart], places[row + PLACE.labelEnd]),
    };
  }

  termAt(term: number): string {
    return this.termText.toString("utf8", this.sections.termStarts[term], this.sections.termStarts[term + 1]);
  }

  /** The number of the term with these bytes and this hash, or -1. */
  findTerm(bytes: Uint8Array, hash: number): number {
    return findInTermTable(this.sections, bytes, hash);
  }

  /** Visits each term that starts with `prefix` and is at most `maxLength` bytes long. */
  eachTermStarting(prefix: Uint8Array, maxLength: number, visit: (term: number) => void): void {
    const { termBytes, termStarts } = this.sections;
    const end = this.firstTermPast(prefix, 1);
    for (let term = this.firstTermPast(prefix, 0); term < end; term++) {
      const start = termStarts[term]!;
      const length = termStarts[term + 1]! - start;
      if (length > maxLength || length < prefix.length) continue;
      let same = SORTED_PREFIX;
      while (same < prefix.length && termBytes[start + same] === prefix[same]) same++;
      if (same >= prefix.length) visit(term);
    }
  }

  /** Visits each term that holds `part` anywhere. No term holds an empty part. */
  eachTermHolding(part: Uint8Array, visit: (term: number) => void): void {
    if (part.length === 0) return;
    const { termStarts } = this.sections;
    let term = 0;
    for (let at = this.termText.indexOf(part); at !== -1; at = this.termText.indexOf(part, termStarts[term + 1])) {
      while (termStarts[term + 1]! <= at) term++;
      if (at + part.length <= termStarts[term + 1]!) visit(term);
    }
  }

  /** A reader that stands before the term's first posting. */
  postingsOf(term: number): PostingsReader {
    const { postings, postingStarts } = this.sections;
    return new PostingsReader(postings, postingStarts[term]!, postingStarts[term + 1]!);
  }

  /** The first term whose sorted prefix compares to `prefix` as `order` or more: 0 for equal, 1 for greater. */
  private firstTermPast(prefix: Uint8Array, order: 0 | 1): number {
    const { termBytes, termStarts } = this.sections;
    const compared = Math.min(prefix.length, SORTED_PREFIX);
    let [low, high] = [0, termStarts.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      const start = termStarts[middle]!;
      const length = termStarts[middle + 1]! - start;
      let difference = 0;
      for (let at = 0; at < compared && difference === 0; at++)
        difference = (at < length ? termBytes[start + at]! : 0) - prefix[at]!;
      if (difference >= order) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
