import type { Module } from "../../resolve/call-rules.js";
import type { Call } from "../../model/framework.js";
import type { Expression, FunctionExpression, TypeExpression } from "../../model/program.js";
import type { RouterNode } from "./route-table.js";

export interface Scope {
  readonly file: string;
  readonly parent?: Scope;
  readonly names: Map<string, Value>;
  /** Modules and types whose every name is visible here. */
  opened?: Value[];
  /** The object whose members may be named bare. */
  readonly self?: Instance;
  /** Set on a function's own scope. */
  readonly results?: Value[];
}

export interface Instance {
  readonly is: "object";
  readonly fields: Map<string, Value>;
  readonly type?: TypeValue;
}

export interface TypeValue {
  readonly is: "type";
  readonly node: TypeExpression;
  readonly scope: Scope;
  /** Holds its static members, and stands for any object of the type that was not seen being made. */
  readonly shared: Instance;
  bases?: readonly Known[];
}

export interface Closure {
  readonly is: "function";
  readonly node: FunctionExpression;
  readonly scope: Scope;
  readonly self?: Instance;
  readonly owner?: string;
}

/** Worked out only when something needs it, since that may parse files. */
export interface Pending {
  readonly is: "pending";
  readonly origin?: Call;
  /** A variable's own value, which is looked at whenever the variable is read. */
  readonly isBinding?: boolean;
  compute?: () => Value;
  /** Missing together with `compute` while it is being worked out. */
  value?: Value;
}

export type Known =
  | Instance
  | TypeValue
  | Closure
  | RouterNode
  | { readonly is: "text"; readonly text: string }
  | {
      readonly is: "list";
      readonly items: Value[];
      /** Nothing unseen can have been added to it. */
      readonly isWhole?: boolean;
      readonly spellings?: readonly string[];
    }
  | { readonly is: "module"; readonly module: Module }
  | { readonly is: "foreign"; readonly name: string; readonly origin?: Call }
  | { readonly is: "nothing" }
  | { readonly is: "unknown" };

export type Value = Known | Pending;

/** An argument of a call or an annotation. */
export interface Given {
  readonly name?: string;
  readonly value: Value;
  readonly spelling: string;
}

export const UNKNOWN: Known = { is: "unknown" };
export const NOTHING: Known = { is: "nothing" };

export const textValue = (text: string): Known => ({ is: "text", text });
export const pending = (compute: () => Value, origin?: Call): Pending => ({ is: "pending", compute, origin });
export const innerScope = (parent: Scope): Scope => ({ file: parent.file, parent, names: new Map() });
export const outermost = (scope: Scope): Scope => (scope.parent ? outermost(scope.parent) : scope);

export const isBeingComputed = (value: Value): boolean => value.is === "pending" && !value.compute && !value.value;

/** One step of working a value out. A value that depends on itself is unknown. */
export function advance(value: Pending): Value {
  const { compute } = value;
  value.compute = undefined;
  if (compute) value.value = compute();
  return value.value ?? UNKNOWN;
}

/** Pending values can refer to each other in a ring. */
const MAX_STEPS = 64;

function follow(value: Value, next: (value: Pending) => Value | undefined): Value {
  for (let steps = 0; value.is === "pending"; steps++) {
    const following = steps < MAX_STEPS ? next(value) : UNKNOWN;
    if (!following) break;
    value = following;
  }
  return value;
}

export const force = (value: Value): Known => follow(value, advance) as Known;

/** As much as is known without further work. */
export const peek = (value: Value): Value => follow(value, (each) => each.value);

export const readVariable = (value: Value): Value =>
  follow(value, (each) => (each.isBinding ? advance(each) : undefined));

/** Follows a value as far as the first call that made it. */
export const madeByCall = (value: Value): Value => follow(value, (each) => (each.origin ? undefined : advance(each)));

export const isVague = (value: Value): boolean =>
  value.is === "unknown" || value.is === "foreign" || value.is === "nothing";

export function holdsRouter(value: Value, depth = 2): boolean {
  const known = peek(value);
  if (known.is === "router") return true;
  const parts = known.is === "list" ? known.items : known.is === "object" ? [...known.fields.values()] : [];
  return depth > 0 && parts.some((part) => holdsRouter(part, depth - 1));
}

/** How a name, or a chain of members and calls, is written; empty for anything else. */
export function spellingOf(expression: Expression | undefined): string {
  if (expression?.op === "name") return expression.name;
  if (expression?.op === "call") {
    // The key of a setting says more than the function that reads it.
    const key = expression.args[0]?.value;
    return `${spellingOf(expression.callee)}(${key?.op === "text" && /^[\w.:-]+$/.test(key.text) ? key.text : ""})`;
  }
  if (expression?.op !== "member") return "";
  return [spellingOf(expression.of), expression.name].filter(Boolean).join(".");
}

/** Opens the stand-in for a part of a path that could not be worked out. */
export const GAP = "{?";

export const textOrGap = (value: Known, spelling: string): string =>
  value.is === "text" ? value.text : `${GAP}${spelling}}`;
