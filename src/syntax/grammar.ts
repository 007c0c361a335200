// What a language tells the symbol engine about itself.
import type { Range } from "web-tree-sitter";
import type { Span } from "../text/spans.js";
import type { Respelling } from "./respelling.js";
import type { SymbolKind } from "./symbol.js";
import type { Node } from "./tree.js";

export interface Declaration {
  readonly kind: SymbolKind;
  readonly name: Node | null | undefined;
  /** The name, where it is not that node's text. */
  readonly spelling?: string;
  /** What stands before the name without enclosing it, such as a receiver's type. */
  readonly owner?: string;
  /** The same, where its users may write it or leave it out. */
  readonly optionalOwner?: string;
  /** Its users may leave out the name of the declaration around it, as that of a C enum. */
  readonly isUnscoped?: boolean;
  /** The whole definition, where that is more than the matched node. */
  readonly extent?: Node | null;
  /** Its last node, where that follows the extent, as a body may follow its signature. */
  readonly last?: Node | null;
  /** It lies inside the first declaration that the same node gives. */
  readonly isMember?: boolean;
  /** Where the signature stops. By default, the matched node's `body`. */
  readonly body?: Node | null;
  /** By default, true. Nothing inside a function or an unexported type is exported. */
  readonly exported?: boolean;
  /** It announces a function or a variable that is defined elsewhere. */
  readonly isPrototype?: boolean;
  /** It qualifies the names inside it but is no symbol, as an `impl` block. */
  readonly scopeOnly?: boolean;
  /** It holds what follows it, up to the next such declaration: a namespace without braces. */
  readonly holdsRest?: boolean;
}

/** Where a node stands. */
export interface Surroundings {
  /** Of the nearest declaration around it. */
  readonly kind: SymbolKind | undefined;
  readonly name: string | undefined;
  /** Directly in a function's body, with no class between. */
  readonly inFunction: boolean;
}

export type DeclarationRule = (node: Node, around: Surroundings) => Declaration | readonly Declaration[] | undefined;

/** What to hand to the parser. */
export interface ParserInput {
  /** The name of a grammar in `scripts/build-grammars.js`. */
  readonly wasm: string;
  /** The text with whatever the grammar cannot read blanked out. Offsets and lines stay as they were. */
  readonly source: string;
  /** What the grammar always misreads. */
  readonly respellings?: readonly Respelling[];
  /** Its blocks are in braces, so a part that derails the parser can be found and left out. */
  readonly hasBraces?: boolean;
  /** Respells the text further where its first tree shows that it was misread, for a second parse. */
  readonly retry?: (shown: string, root: Node) => string;
  /** A grammar for a dialect, which reads the text instead if it makes far fewer errors. */
  readonly dialect?: string;
  /** The only parts of it to read. */
  readonly ranges?: Range[];
}

/** A table of node types, which costs nothing to load: a query takes up to a second to compile for a large grammar. */
export interface TreeGrammar {
  input(path: string, text: string): ParserInput;
  readonly declarations: Readonly<Record<string, DeclarationRule>>;
  /** Functions that may have no name. What they declare is local. */
  readonly closures: readonly string[];
  readonly comments: readonly string[];
  /** Decorators that stand beside their definition in the tree, not inside it. */
  readonly decorators?: readonly string[];
  /** Finds the lines that begin a definition at the end of the text before it, where they were blanked out for the parser. */
  readonly blankedHead?: RegExp;
  /** Decorators inside a definition, which its signature leaves out. */
  readonly annotations?: readonly string[];
  readonly strings: readonly string[];
  /** Code inside a string. */
  readonly interpolations?: readonly string[];
  /** Top-level names that are exported apart from their definitions. */
  exportedNames?(root: Node): ReadonlySet<string>;
  /** Whether a file of this extension keeps every symbol of a kind to itself. */
  hides?(path: string, kind: SymbolKind): boolean;
}

export interface TextSpan extends Span {
  readonly context: "code" | "comment" | "string";
}

export interface ScannedDefinition {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly qualifiedName: string;
  readonly nameStart: number;
  readonly start: number;
  readonly depth?: number;
  readonly exported?: boolean;
  readonly signatureEnd: number;
  readonly end: number;
}

/** A language that is read without a parser. */
export interface ScanGrammar {
  scan(text: string): { readonly definitions: readonly ScannedDefinition[]; readonly spans: readonly TextSpan[] };
}

export type Grammar = TreeGrammar | ScanGrammar;
