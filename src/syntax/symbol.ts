import type { LineRange } from "../text/lines.js";

/** A struct or record is a `class`; a trait or protocol is an `interface`. */
export const SYMBOL_KINDS = [
  "class",
  "interface",
  "function",
  "method",
  "constructor",
  "type",
  "enum",
  "enum-member",
  "annotation",
  "module",
  "property",
  "constant",
  "variable",
  "macro",
  "table",
  "view",
] as const;

export type SymbolKind = (typeof SYMBOL_KINDS)[number];

export interface CodeSymbol {
  readonly name: string;
  /** Joined with dots in every language, as in `Outer.Inner.method`. It holds a Go receiver and a Rust `impl` type. */
  readonly qualifiedName: string;
  /** Another qualified name that it goes by, as an extension does by its receiver's type. */
  readonly otherName?: string;
  readonly kind: SymbolKind;
  /** Of the name, from 1. */
  readonly line: number;
  /** Of the name, from 1, in UTF-16 units. */
  readonly column: number;
  /** The whole definition, with its doc comment and decorators. */
  readonly range: LineRange;
  /** The definition without its body, on one line, clipped. */
  readonly signature: string;
  /** Where that is clipped. */
  readonly wholeSignature?: string;
  readonly exported: boolean;
  /** How many symbols hold this one. */
  readonly depth: number;
  /** Declared inside a function's body. */
  readonly local: boolean;
  /** It announces a function that is defined elsewhere. */
  readonly isPrototype?: true;
}

export interface FileSymbols {
  /** In source order. */
  readonly symbols: readonly CodeSymbol[];
  /** With `syntax-errors`, the symbols around each error are still listed. */
  readonly status: "parsed" | "syntax-errors" | "timed-out" | "unsupported";
}

export const wholeSignatureOf = ({ signature, wholeSignature }: CodeSymbol): string => wholeSignature ?? signature;

export const isTypeKind = (kind: SymbolKind): boolean =>
  kind === "class" || kind === "interface" || kind === "enum" || kind === "type";

/** A Ruby module is mixed into classes, as no namespace is. */
export const mayHaveSubtypes = ({ kind, signature }: CodeSymbol): boolean =>
  isTypeKind(kind) || (kind === "module" && signature.startsWith("module "));

export const isCallableKind = (kind: SymbolKind): boolean =>
  kind === "function" || kind === "method" || kind === "constructor";

export const holdsValue = (kind: SymbolKind | undefined): boolean =>
  kind === "constant" || kind === "variable" || kind === "property" || kind === "enum-member" || kind === "macro";
