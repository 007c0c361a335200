// Constructors of expressions.
import type { Definition, Element, Entry, Expression, Reference } from "./model.js";

export const UNKNOWN: Expression = { op: "unknown" };
export const NOTHING: Expression = { op: "nothing" };

/** A bare reference of this name means the nearest scope's `receiver`. As a label, it means a function's own. */
export const RECEIVER = "<receiver>";
/** The label of a closure that follows its call's other arguments. */
export const TRAILING = "<trailing>";

/** The label of a collection whose items are the arguments. */
export const SPREAD = "<spread>";

/** The name of the type that an address has beside the type of what it points to. */
export const ADDRESS = "*";

/** A value of one of the language's own types, by a name that needs no look-up. */
export const basic = (name: string): Expression => ({ op: "builtin", args: [], name });
export const builtin = (...args: Expression[]): Expression => ({ op: "builtin", args });
export const valueOf = (definition: Definition): Expression => ({ op: "definition", definition });
export const instanceOf = (type: Expression, args: Expression[] = []): Expression => ({ op: "instance", type, args });
export const elementOf = (of: Expression, index?: number): Element => ({ op: "element", of, index });
export const resultOf = (callee: Expression): Expression => ({ op: "call", callee, args: [], at: 0 });
export const literal = (text: string): Expression => ({ op: "text", text });
export const listOf = (items: readonly Expression[]): Expression => ({ op: "list", items });
export const tupleOf = (items: readonly Expression[]): Expression => ({ op: "list", items, isTuple: true });
export const recordOf = (entries: readonly Entry[], type?: Expression): Expression => ({ op: "record", entries, type });
export const superOf = (of: Expression): Expression => ({ op: "super", of });

/** As a return value or type: whatever object the method was called on. */
export const receiverOr = (otherwise: Expression): Expression => ({ op: "receiver", otherwise });

export const joined = (parts: readonly Expression[]): Expression =>
  parts.length === 1 && parts[0]?.op === "text" ? parts[0] : { op: "join", parts };

export function either(...alternatives: (Expression | undefined)[]): Expression {
  const options = alternatives.filter((option) => option !== undefined && option.op !== "unknown") as Expression[];
  return options.length > 1 ? { op: "either", options } : (options[0] ?? UNKNOWN);
}

/** One part of a pair or a tuple. A map's element is its value, so that is what the second part of an entry is. */
export const partOf = (whole: Expression, index: number): Expression =>
  index === 1 && whole.op === "element" ? either(elementOf(whole, index), whole) : elementOf(whole, index);

/** The type arguments of a tuple: each part, and last what a loop takes from it. */
export const withAny = (parts: readonly Expression[]): Expression[] => [...parts, either(...parts)];

/** A value and its defaults. */
export function withFallback(...alternatives: (Expression | undefined)[]): Expression {
  const value = either(...alternatives);
  return value.op === "either" && !alternatives.includes(value) ? { ...value, isFallback: true } : value;
}

/** Where one of the two is missing, it is the other. */
export function typed(value: Expression | undefined, type: Expression | undefined): Expression {
  if (!value || value.op === "unknown" || value === type) return type ?? UNKNOWN;
  return type ? { op: "typed", value, type } : value;
}

/** The part of an expression that tells its type. */
export const typePartOf = (value: Expression): Expression => (value.op === "typed" ? typePartOf(value.type) : value);

export const isWrittenType = (value: Expression): boolean =>
  value.op === "either"
    ? value.options.every((option) => option.op === "unknown" || isWrittenType(option))
    : ["instance", "builtin"].includes(typePartOf(value).op);

/** Whether it tells nothing of what a variable will hold later. */
export const isEmpty = (value: Expression): boolean => ["unknown", "nothing"].includes(typePartOf(value).op);

/** The name by which a written type was mentioned. */
export const mentionIn = (type: Expression | undefined): Reference | undefined =>
  type?.op === "instance" && type.type.op === "reference" ? type.type : undefined;

/** The type itself, of which a written type stands for a value. Of a union, the first. */
export function typeNamedBy(written: Expression | undefined): Expression | undefined {
  if (written?.op === "either") return typeNamedBy(written.options[0]);
  if (written?.op === "receiver") return written.otherwise;
  return written?.op === "instance" ? written.type : undefined;
}

/** The name that a value is read or made by. It is empty where there is none. */
export function nameOf(value: Expression | undefined): string {
  if (value?.op === "call") return nameOf(value.callee);
  return value?.op === "reference" ? value.name : "";
}

/** Adds to a variable's `hint`. A flat list keeps one that is assigned thousands of times from nesting as deep. */
export function mayAlsoBe(variable: Definition, value: Expression): void {
  if (variable.hint?.op === "either") (variable.hint.options as Expression[]).push(value);
  else variable.hint = { op: "either", options: [value] };
}
