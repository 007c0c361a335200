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

/** A passage's definition is one number: the line of its name, from 1, above these bits, which hold its kind. */
export const KIND_BITS = 2;
export const KIND_MASK = (1 << KIND_BITS) - 1;

/** Which lines can start a definition. */
export const enum Defining {
  /** The language is not known. */
  None,
  TopLevel,
  All,
}
