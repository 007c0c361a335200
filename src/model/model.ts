// The one form of a source file, in words that belong to no language. Offsets are in UTF-16 units.
//
// A language's `Lowering` walks a syntax tree once and tells a `ModelBuilder` what it finds. The `FileModel` that results
// has two views of the same objects. `Scope`s hold `Definition`s and each `Reference` knows its scope, which is all that
// `resolve/` needs to bind a name. `Statement`s keep the order in which calls and assignments run, which routes need.
// An `Expression` is shared by both: a call that is an argument of another is also an earlier statement.
//
// A model is plain data that depends on the file's bytes alone, so it can be cached. Only `Scope.path` is set later.
import type { Position } from "../syntax/positions.js";
import type { CodeSymbol } from "../syntax/symbol.js";
import type { Span } from "../text/spans.js";

/**
 * Keeps apart things that may share a name. A reference or definition with no space matches every one. Where syntax
 * does not tell, a reference has a wider space: a `callable` is a method or a type, a `property` is a value, a getter
 * or a type, and what is `assigned` is a value or a setter.
 */
export type Space = "type" | "value" | "method" | "initialiser" | "field" | "callable" | "property" | "assigned";

export type Relation = "calls" | "instantiates" | "renders" | "decorates" | "references";

/** The label of each argument, by position. It is missing where no argument has one. */
export type Labels = readonly (string | undefined)[];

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
  /** The language has its own meaning for it, which is no call to speak of, unless the repository defines one. */
  isOptional?: boolean;
  /** The type that its result must have. */
  expected?: Expression;
  /** How many arguments it is called with, where that can be counted. */
  arity?: number;
  /** Those arguments. */
  args?: readonly Expression[];
  readonly typeArgs?: readonly Expression[];
  /** The parameter that its result is passed as. */
  passedAs?: Expression;
  /** Their labels, in a language where those tell overloads apart. */
  labels?: Labels;
  /** How many type arguments it has, in a language where that tells types of one name apart. */
  readonly typeArity?: number;
}

export interface Arguments {
  readonly args: readonly Expression[];
  readonly labels?: Labels;
}

export interface Call extends Arguments {
  readonly op: "call";
  readonly callee: Expression;
  readonly typeArgs?: readonly Expression[];
  /** Where the callee is named. */
  readonly at: number;
}

/** An element of a collection: with `index` one part of a tuple, and with `key` the one under that text. */
export interface Element {
  readonly op: "element";
  readonly of: Expression;
  readonly index?: number;
  readonly key?: string;
  /** A key that is not a literal. */
  readonly by?: Expression;
}

/** An entry with no name is spread into its record. */
export interface Entry {
  readonly name?: string;
  readonly value: Expression;
}

/** A value. A written type stands for a value of that type. */
export type Expression =
  | Reference
  | Call
  | Element
  | {
      readonly op: "instance";
      readonly type: Expression;
      readonly args: readonly Expression[];
      /** It cannot be changed: ever, or for a field, when its object cannot. */
      readonly constant?: "always" | "with-owner";
    }
  | { readonly op: "definition"; readonly definition: Definition }
  /** With no specifier, it is the file that `scope` is in. */
  | { readonly op: "module"; readonly specifier: string | undefined; readonly scope: Scope }
  /** Numbers and booleans are texts too. */
  | { readonly op: "text"; readonly text: string }
  /** Texts, or lists, one after the other. */
  | { readonly op: "join"; readonly parts: readonly Expression[] }
  | { readonly op: "list"; readonly items: readonly Expression[]; readonly isTuple?: boolean }
  | { readonly op: "record"; readonly entries: readonly Entry[]; readonly type?: Expression }
  /** A value whose type is told by something other than itself, such as an annotation or a cast. */
  | { readonly op: "typed"; readonly value: Expression; readonly type: Expression }
  /** Some value of one of the language's own types. A collection's `args` end with its element. */
  | { readonly op: "builtin"; readonly args: readonly Expression[]; readonly name?: string }
  /** A condition chooses one. With `isFallback`, the first that has a value counts. */
  | { readonly op: "either"; readonly options: readonly Expression[]; readonly isFallback?: boolean }
  | { readonly op: "super"; readonly of: Expression }
  /** The class of an object, as a value. */
  | { readonly op: "class"; readonly of: Expression }
  /** The unwritten type before the dot in `.member`, which the place of the expression calls for. */
  | { readonly op: "inferred"; type?: Expression }
  /** The object that a method was called on. */
  | { readonly op: "receiver"; readonly otherwise: Expression }
  /** What the function `of` declares for one of its parameters. */
  | { readonly op: "parameter"; readonly of: Expression; readonly index: number; readonly label?: string }
  /** Null, by any name. */
  | { readonly op: "nothing" }
  | { readonly op: "unknown" };

export interface Loop {
  readonly op: "loop";
  /** The body uses these very objects for the current item and its key. `item.of` is the collection. */
  readonly item: Element;
  readonly key: Element;
  readonly body: readonly Statement[];
  /** Of a comprehension: the very object `list` stands for the values that `item` has after each turn. */
  readonly result?: { readonly list: Element; readonly item: Expression };
}

export type Statement =
  | Call
  | Loop
  | { readonly op: "declare"; readonly definition: Definition }
  | { readonly op: "assign"; readonly target: Expression; readonly value: Expression }
  | { readonly op: "return"; readonly value: Expression }
  /** Statements that may not run. */
  | { readonly op: "branch"; readonly body: readonly Statement[]; readonly when?: Case };

/** A case of a switch, which runs where `subject` is one of `values`. */
export interface Case {
  readonly subject: Expression;
  readonly values: readonly Expression[];
}

export interface Parameter {
  readonly definition: Definition;
  readonly count: "one" | "optional" | "rest";
  readonly fallback?: Expression;
  /** What a call must write before its argument; `_` for nothing. */
  readonly label?: string;
}

/** A decorator or an attribute, by the last part of its name. */
export interface Annotation extends Arguments {
  readonly name: string;
  /** What stands before that part, as it is written. */
  readonly qualifier?: string;
}

export interface Definition {
  /** An `alias` is an import or an export. A `type-alias` may be a type parameter, whose value is its bound. */
  readonly kind: "function" | "type" | "namespace" | "variable" | "alias" | "type-alias";
  /** Empty for a closure, a function type or an object literal. */
  readonly name: string;
  readonly at: number;
  readonly scope: Scope;
  space?: Space;
  /** A function's locals, or a type's members. */
  inner?: Scope;
  /** What a variable holds, an alias names or a function returns. */
  value?: Expression;
  /** What a variable may hold besides, as one use of it suggests, or what a generator gives. Only a guess or a doubt reads it. */
  hint?: Expression;
  parameters?: Parameter[];
  /** A function's written return type. */
  returnType?: Expression;
  body?: readonly Statement[];
  typeParameters?: Definition[];
  readonly isTypeParameter?: boolean;
  bases?: Expression[];
  /** Objects whose members are reached through the type itself, and those whose members come before its own. */
  companion?: Expression;
  prepended?: Expression;
  annotations?: readonly Annotation[];
  /** As written, such as `public` or `abstract`; also `interface`, `constructor`, and `extension` for such a method. */
  readonly modifiers?: readonly string[];
  /** Set on a block of members that is written apart from its type: an `impl`, a receiver's method, a partial class. */
  attachedTo?: Expression;
  /** The bounds that such a block sets on its type's parameters, each under that parameter's name. */
  constraints?: readonly Definition[];
  /** The block also serves types from outside the repository that may derive from `attachedTo`. */
  readonly isExtension?: boolean;
  /** An interface, or a method with no body. */
  isAbstract?: boolean;
  /** A method that is declared in its class and defined elsewhere. */
  readonly isPrototype?: boolean;
  /** A method that neither overrides nor can be overridden, as a private one. */
  readonly isSealed?: boolean;
  /** A member of the class itself, in a language where an object's may have the same name. */
  readonly isStatic?: boolean;
  /** Another language's view of the definition at the same place, such as a property's getter. No text names it. */
  readonly isImplicit?: boolean;
  /** A closure whose `receiver` is whatever the function that it is given to declares. */
  readonly takesReceiver?: boolean;
  /** A function or a property whose code is run by reading it. */
  readonly isGetter?: boolean;
  /** For a variable that counts from `from` on, and hides earlier ones of its name as far as `to`. */
  readonly reach?: { readonly from: number; readonly to: number; readonly isHoisted: boolean };
  /** For a variable that a test of its type declares again: the code where that test is known to have passed. */
  readonly guarded?: Span;
}

export interface Scope {
  path: string;
  readonly parent: Scope | undefined;
  readonly start: number;
  readonly end: number;
  /** The function whose locals, or the type or namespace whose members, these are. */
  readonly owner?: Definition;
  bindings?: Map<string, Definition[]>;
  /** Modules and types whose every name is visible here. */
  wildcards?: Expression[];
  /** Where a wildcard replaces the names that were bound before it: the offset of the last one. */
  lastWildcardAt?: number;
  /** Where the file lists them: the only names that another file's wildcard takes from here. */
  listedNames?: readonly string[];
  /** An object whose members and extensions may be named bare here. */
  receiver?: Expression;
  /** Its code has no object of the types around it, so their members hide no name further out. */
  lacksOuterObject?: boolean;
}

/** All that is known of a file from its bytes. */
export interface FileSummary {
  /** Every scope, the file's own first. */
  readonly scopes: readonly Scope[];
  /** What other files see, under the namespace that it was declared in. */
  readonly exports: readonly { readonly namespace: string; readonly scope: Scope }[];
  /** The file's own statements. A function's are in its definition. */
  readonly body: readonly Statement[];
  /** Every use of a name as a value. */
  readonly references: readonly Reference[];
  /** The keys, labels and bare tokens that are uses only if they turn out to be bound. */
  readonly tentativeUses: readonly Reference[];
  /** Every named definition. */
  readonly definitions: readonly Definition[];
  /** The blocks of members that have `attachedTo`. */
  readonly attachments: readonly Definition[];
  readonly symbols: readonly CodeSymbol[];
  /** The parts that did not parse. */
  readonly errors: readonly Span[];
  /** Some code was nested too deeply to be read. */
  readonly wasTooDeep: boolean;
}

export interface FileModel extends FileSummary {
  readonly path: string;
  readonly text: string;
  readonly positionOf: (offset: number) => Position;
}
