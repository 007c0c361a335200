import type { Span } from "../spans.js";
import type { Source, Syntax } from "./finder.js";
import type { Secrecy } from "./keys.js";

/** A key where it stands in a text. */
export interface Key {
  readonly name: string;
  readonly secrecy: Secrecy;
  /** The line up to the key. */
  readonly before: string;
  /** What joins the key to its value. */
  readonly link: string;
  /** The offset of the value. */
  readonly at: number;
}

/** One way to write a key's value. */
export interface Form {
  /** The pattern of what stands between the two. It ends where the value starts. */
  link(syntax: Syntax): string;
  read(source: Source, key: Key): Span[];
}

export const GAP = String.raw`[ \t\xa0]{0,40}`;
/** A gap that may hold one line break. */
export const BREAK = String.raw`${GAP}(?:\\?\n${GAP})?`;
