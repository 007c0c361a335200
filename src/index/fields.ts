/** Where a term stood. A posting holds one of these in its low bits. */
export const Field = {
  Body: 0,
  Comment: 1,
  /** A word of a defined name. */
  DefinedWord: 2,
  /** The whole name of a function, a value or a nested type. */
  DefinedMember: 3,
  /** The whole name of a type at the top of its file. */
  DefinedType: 4,
  /** A heading or definition above the passage. */
  Trail: 5,
  FileName: 6,
  Folder: 7,
  Title: 8,
} as const;

export type Field = (typeof Field)[keyof typeof Field];

export const FIELD_BITS = 4;
export const FIELD_MASK = (1 << FIELD_BITS) - 1;
