// A source file reduced to what can build a route, in words that belong to no language. Lines count from 1.

export interface Argument {
  readonly name?: string;
  readonly value: Expression;
}

export interface Parameter {
  readonly name: string;
  readonly type?: Expression;
  readonly fallback?: Expression;
  /** It takes all further arguments, as a list. */
  readonly isRest?: boolean;
}

/** A decorator or attribute, by the last part of its name. */
export interface Annotation {
  readonly name: string;
  readonly args: readonly Argument[];
}

interface Declared {
  /** Empty for a closure. */
  readonly name: string;
  readonly line: number;
  readonly annotations: readonly Annotation[];
  /** As written, such as `public` or `abstract`; also `interface`, and `extension` for an extension method. */
  readonly modifiers?: readonly string[];
}

export interface FunctionExpression extends Declared {
  readonly op: "function";
  /** What the body calls its object. */
  readonly self?: string;
  /** The type of a method that is written apart from it. Such a method is declared as `Type.method`. */
  readonly owner?: string;
  readonly parameters: readonly Parameter[];
  readonly returns?: Expression;
  readonly body: readonly Expression[];
}

/** Its member named `constructor` runs when it is called. */
export interface TypeExpression extends Declared {
  readonly op: "type";
  readonly bases: readonly Expression[];
  readonly members: readonly Binding[];
}

export interface Binding {
  readonly op: "bind";
  readonly name: string;
  readonly value: Expression;
  /** Stands in where the value cannot be worked out. */
  readonly type?: Expression;
  /** An import, which is followed only when its name is used. */
  readonly isLazy?: boolean;
  /** It binds in the file's scope, wherever it stands. */
  readonly isGlobal?: boolean;
}

export interface CallExpression {
  readonly op: "call";
  readonly callee: Expression;
  readonly args: readonly Argument[];
  readonly line: number;
}

export interface Block {
  readonly op: "block";
  readonly body: readonly Expression[];
  readonly isScope?: boolean;
  /** It may not run, so a text that it changes is no longer known. */
  readonly isConditional?: boolean;
}

export type Expression =
  | FunctionExpression
  | TypeExpression
  | Binding
  | CallExpression
  | Block
  /** Numbers and booleans are texts too. */
  | { readonly op: "text"; readonly text: string }
  /** Of texts, or of lists. */
  | { readonly op: "join"; readonly parts: readonly Expression[] }
  | { readonly op: "name"; readonly name: string }
  | { readonly op: "member"; readonly of: Expression; readonly name: string }
  | { readonly op: "list"; readonly items: readonly Expression[] }
  /** An entry with no name is spread into it. */
  | { readonly op: "record"; readonly entries: readonly Argument[]; readonly type?: Expression }
  | { readonly op: "module"; readonly specifier: string }
  /** Makes every name of a module or type visible. */
  | { readonly op: "open"; readonly source: Expression }
  | { readonly op: "assign"; readonly target: Expression; readonly value: Expression }
  | { readonly op: "return"; readonly value: Expression }
  /** Over a list's items, or a record's keys and values. */
  | {
      readonly op: "each";
      readonly key?: string;
      readonly name: string;
      readonly of: Expression;
      readonly body: readonly Expression[];
    }
  /** A value and its defaults: the first that is known. */
  | { readonly op: "first"; readonly options: readonly Expression[] }
  /** Any one of these, depending on a condition. */
  | { readonly op: "either"; readonly options: readonly Expression[] }
  /** A function's body that was passed over, by its offset. Most are never needed. */
  | { readonly op: "elided"; readonly offset: number }
  /** Code that was nested too deeply to read. */
  | { readonly op: "cut" }
  | { readonly op: "nothing" }
  | { readonly op: "unknown" };
