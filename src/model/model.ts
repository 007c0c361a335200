// What a file says about its names, in words that belong to no language. Offsets are in UTF-16 units.
import type { Position } from "../syntax/positions.js";
import type { CodeSymbol } from "../syntax/symbol.js";

/** Keeps apart things that may share a name. A reference or definition with no space matches every one. */
export type Space = "type" | "value" | "method" | "field";

export type Relation = "calls" | "instantiates" | "renders" | "decorates" | "references";

/** A name in the text: bare, or a member of something. */
export interface Reference {
  readonly op: "reference";
  readonly name: string;
  readonly of?: Expression;
  readonly at: number;
  readonly scope: Scope;
  space?: Space;
  relation: Relation;
  /** It can only be a variable, so one that nothing binds is unknown rather than from outside. */
  readonly isVariable?: boolean;
  /** How many arguments it is called with, where that can be counted. */
  arity?: number;
  /** How many type arguments it has, in a language where that tells types of one name apart. */
  readonly typeArity?: number;
}

export interface Call {
  readonly op: "call";
  readonly callee: Expression;
  readonly args: readonly Expression[];
  readonly typeArgs?: readonly Expression[];
}

/** A value, in as much detail as it takes to tell its type. A written type stands for a value of that type. */
export type Expression =
  | Reference
  | Call
  | { readonly op: "instance"; readonly type: Expression; readonly args: readonly Expression[] }
  | { readonly op: "definition"; readonly definition: Definition }
  | { readonly op: "module"; readonly specifier: string; readonly from: string }
  /** A value of one of the language's own types. A collection's `args` end with its element. */
  | { readonly op: "builtin"; readonly args: readonly Expression[] }
  /** An element of a collection, or with `index` one part of a tuple. */
  | { readonly op: "element"; readonly of: Expression; readonly index?: number }
  | { readonly op: "either"; readonly options: readonly Expression[] }
  | { readonly op: "super"; readonly of: Expression }
  /** The object that a method was called on. */
  | { readonly op: "receiver"; readonly otherwise: Expression }
  /** What the function `of` declares for one of its parameters. */
  | { readonly op: "parameter"; readonly of: Expression; readonly index: number }
  | { readonly op: "unknown" };

export interface Parameter {
  readonly definition: Definition;
  readonly count: "one" | "optional" | "rest";
}

export interface Definition {
  /** An `alias` is an import or an export. A `type-alias` may be a type parameter, whose value is its bound. */
  readonly kind: "function" | "type" | "namespace" | "variable" | "alias" | "type-alias";
  /** Empty for a closure, a function type or an object literal. */
  readonly name: string;
  readonly at: number;
  readonly scope: Scope;
  readonly space?: Space;
  /** A function's locals, or a type's members. */
  inner?: Scope;
  /** What a variable holds, an alias names or a function returns. */
  value?: Expression;
  parameters?: Parameter[];
  typeParameters?: Definition[];
  bases?: Expression[];
  /** Set on a block of members that is written apart from its type: an `impl`, a receiver's method, a partial class. */
  attachedTo?: Expression;
  /** The block also serves types from outside the repository that may derive from `attachedTo`. */
  readonly isExtension?: boolean;
  /** An interface, or a method with no body. */
  isAbstract?: boolean;
  /** A method that neither overrides nor can be overridden, as a private one. */
  readonly isSealed?: boolean;
  /** A function that is run by reading it. */
  readonly isGetter?: boolean;
  /** For a variable that counts from `from` on, and hides earlier ones of its name as far as `to`. */
  readonly reach?: { readonly from: number; readonly to: number; readonly isHoisted: boolean };
}

export interface Scope {
  readonly path: string;
  readonly parent: Scope | undefined;
  readonly start: number;
  readonly end: number;
  /** The function whose locals, or the type or namespace whose members, these are. */
  readonly owner?: Definition;
  bindings?: Map<string, Definition[]>;
  /** Modules and types whose every name is visible here. */
  wildcards?: Expression[];
}

export interface FileModel {
  readonly path: string;
  readonly text: string;
  /** What other files see, under the namespace that it was declared in. */
  readonly exports: readonly { readonly namespace: string; readonly scope: Scope }[];
  /** Every use of a name as a value. */
  readonly references: readonly Reference[];
  /** Every named definition. */
  readonly definitions: readonly Definition[];
  /** The blocks of members that have `attachedTo`. */
  readonly attachments: readonly Definition[];
  readonly symbols: readonly CodeSymbol[];
  readonly positionOf: (offset: number) => Position;
}
