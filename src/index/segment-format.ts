// A segment is one buffer, so that it moves between threads and to and from the cache with no copying or parsing.
// It starts with each section's length in bytes; the sections follow in order, each aligned to 8 bytes.
import type { SkipReason } from "../workspace/listing.js";

export interface Dictionary {
  readonly termBytes: Uint8Array;
  /** One more than there are terms, as is `postingStarts`. */
  readonly termStarts: Uint32Array;
  readonly postingStarts: Uint32Array;
  /** For finding a whole term: see `term-table.ts`. */
  readonly termTable: Uint32Array;
  /** For each posting, two varints: the step from the last passage, then the count above the field's bits. */
  readonly postings: Uint8Array;
}

export interface Sections extends Dictionary {
  /** UTF-8, separated by NUL. */
  readonly paths: Uint8Array;
  /** One row of `FILE_COLUMNS` a file. */
  readonly files: Float64Array;
  readonly passageFiles: Uint32Array;
  readonly passageWords: Uint32Array;
  /** One row of `PLACE` a passage. */
  readonly places: Uint32Array;
  readonly labels: Uint8Array;
}

export const FILE_COLUMNS = [
  "size",
  "mtimeMs",
  "ctimeMs",
  "ino",
  "isSettled",
  "isVerbatim",
  "isSecretFree",
  "skip",
  "kind",
  "language",
  "traits",
  "lang",
  "isLangDeclared",
  "firstPassage",
  "passageCount",
  "words",
  "passageWords",
  "definedWords",
  "nameWords",
  "folderWords",
] as const;

type Columns = Record<(typeof FILE_COLUMNS)[number], number>;

export const COLUMN = Object.fromEntries(FILE_COLUMNS.map((name, at) => [name, at])) as Columns;

/** Lines count from 1. */
export const PLACE = {
  firstLine: 0,
  lastLine: 1,
  startByte: 2,
  endByte: 3,
  labelStart: 4,
  labelEnd: 5,
  commentWords: 6,
  /** The outermost function that it lies in, or else the innermost definition: see `KIND_BITS`. */
  definition: 7,
  size: 8,
} as const;

/** The `skip` column is a position here, or -1. */
export const CONTENT_SKIPS: readonly SkipReason[] = ["binary", "minified", "unreadable", "lockfile", "too-large"];

const SECTION_TYPES = {
  paths: Uint8Array,
  files: Float64Array,
  passageFiles: Uint32Array,
  passageWords: Uint32Array,
  places: Uint32Array,
  labels: Uint8Array,
  termBytes: Uint8Array,
  termStarts: Uint32Array,
  postingStarts: Uint32Array,
  termTable: Uint32Array,
  postings: Uint8Array,
};
const SECTION_NAMES = Object.keys(SECTION_TYPES) as (keyof Sections)[];

const aligned = (size: number): number => Math.ceil(size / 8) * 8;
const HEADER_BYTES = aligned(SECTION_NAMES.length * 4);

export function packSections(sections: Sections): ArrayBuffer {
  const arrays = SECTION_NAMES.map((name) => sections[name]);
  const buffer = new ArrayBuffer(arrays.reduce((size, array) => size + aligned(array.byteLength), HEADER_BYTES));
  new Uint32Array(buffer).set(arrays.map((array) => array.byteLength));
  let offset = HEADER_BYTES;
  for (const array of arrays) {
    new Uint8Array(buffer, offset).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    offset += aligned(array.byteLength);
  }
  return buffer;
}

/** Throws on a buffer that is not a segment. */
export function unpackSections(buffer: ArrayBufferLike): Sections {
  const sizes = new Uint32Array(buffer, 0, SECTION_NAMES.length);
  let offset = HEADER_BYTES;
  const entries = SECTION_NAMES.map((name, at) => {
    const Type = SECTION_TYPES[name];
    const array = new Type(buffer as ArrayBuffer, offset, sizes[at]! / Type.BYTES_PER_ELEMENT);
    offset += aligned(array.byteLength);
    return [name, array];
  });
  if (offset !== buffer.byteLength) throw new RangeError("The sections do not fill the segment.");
  return Object.fromEntries(entries) as Sections;
}
