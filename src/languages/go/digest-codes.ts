// The format of a Go file's digest. It imports nothing, so that `wasm/go/` can compile it too.
//
// A digest is a list of 32-bit words: `Slot`s, the clauses, the declarations and the uses. The clauses are text: the
// package's name, then each import's alias and quoted path, one to a line. Every later word is a name's hash with a `Tag`.

export const enum Slot {
  /** 0 if the file is not a list of declarations. It then has none, and each of its words is among its uses. */
  IsWhole,
  ClauseBytes,
  DeclarationsAt,
  UsesAt,
  ClausesAt,
}

/** The declarations are entries. An entry is a head, then its further names and what its type depends on. */
export const enum Tag {
  /** A function, or a variable or constant whose type is written. Among the uses, a generic function. */
  Value,
  /** A variable or constant that takes its type from its value. */
  Inferred,
  Type,
  Alias,
  Method,
  /** This and the next three belong to the last `Type`. */
  Field,
  /** A method of an interface. */
  Required,
  /** It has no name of its own, and nor has the next. */
  Embedded,
  /** An interface's plain mention of another. */
  Extends,
  /** No head comes after this. */
  AlsoValue,
  AlsoField,
  /** It follows each `Method`. */
  Receiver,
  /** This and all later ones are mentions. */
  Bare,
  /** After a `Bare` word and a dot. */
  Qualified,
  /** After any other dot. Among the uses, after any dot in the file. */
  Selected,
  /** A method of an interface with no name. Among the uses, of any interface in the file. */
  Listed,
}

export const TAG_BITS = 15;

/** FNV-1a, over UTF-8. Names with one hash count as one name, which can only widen a search. */
export const HASH_START = -2128831035;
export const HASH_FACTOR = 16777619;
