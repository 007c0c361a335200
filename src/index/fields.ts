// A plain enum, so that `wasm/` can compile this file too.

/** Where a term stood. A posting holds one of these in its low bits. */
export const enum Field {
  Body,
  Comment,
  /** A word of a defined name. */
  DefinedWord,
  /** The whole name of a function, a value or a nested type. */
  DefinedMember,
  /** The whole name of a type at the top of its file. */
  DefinedType,
  /** A heading or definition above the passage. */
  ScopePath,
  FileName,
  Folder,
  Title,
}
