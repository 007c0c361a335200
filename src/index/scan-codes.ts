// How a language is described to the line scan in `wasm/`. Plain enums, so that both sides can compile this file.

/** What a line is, or what a marker at its start makes it. */
export const enum LineType {
  Blank,
  Code,
  Comment,
  Attribute,
}

export const enum DefinitionKind {
  Type,
  Extension,
  Function,
  Value,
}

/** Which lines can start a definition. */
export const enum Defining {
  /** The language is not known. */
  None,
  TopLevel,
  All,
}
