// What the interpreter knows of a value. A `Pending` value is lazy: `force` works it out, and `peek` never does.
import { methodNamed } from "../../../languages/routes.js";
import { OPTIONAL_PLACEHOLDER, PLACEHOLDER } from "../../../model/framework.js";
import type { Definition, Entry, Scope } from "../../../model/model.js";
import type { Module } from "../../../resolve/family.js";
import type { ValueCall } from "./call-terms.js";
import type { Frame } from "./frames.js";
import type { RouterNode } from "./route-table.js";

export interface Instance {
  readonly is: "object";
  readonly fields: Map<string, Value>;
  /** Of a literal: its fields as they are written. */
  readonly entries?: readonly Entry[];
  readonly type?: TypeValue;
  /** What its constructors passed on to a base from outside the repository. */
  baseArguments?: readonly Argument[];
}

export interface TypeValue {
  readonly is: "type";
  readonly node: Definition;
  readonly frame: Frame;
  /** Holds its static members, and stands for any object of the type that was not seen being made. */
  readonly shared: Instance;
  bases?: readonly Known[];
}

export interface Closure {
  readonly is: "function";
  readonly node: Definition;
  readonly frame: Frame;
  /** The name of a method's type. */
  readonly owner?: string;
}

/** Worked out only when something needs it, since that may parse files. */
export interface Pending {
  readonly is: "pending";
  readonly origin?: ValueCall;
  /** A variable's own value, which is looked at whenever the variable is read. */
  readonly isBinding?: boolean;
  compute?: () => Value;
  /** Missing together with `compute` while it is being worked out. */
  value?: Value;
}

export interface List {
  readonly is: "list";
  readonly items: Value[];
  /** Nothing unseen can have been added to it. */
  readonly isWhole?: boolean;
  readonly spellings?: readonly string[];
  /** Whether each item is a list that is spread into this one. */
  readonly spreads?: readonly boolean[];
  /** Of a rest parameter: the named arguments that no other parameter took. */
  readonly named?: readonly Argument[];
}

export type Known =
  | Instance
  | TypeValue
  | Closure
  | RouterNode
  | { readonly is: "text"; readonly text: string }
  | List
  /** A router's method, taken as a value. */
  | { readonly is: "method"; readonly router: RouterNode; readonly name: string }
  | { readonly is: "module"; readonly module: Module }
  | { readonly is: "namespace"; readonly scope: Scope; readonly frame: Frame }
  | { readonly is: "foreign"; readonly name: string; readonly origin?: ValueCall }
  | { readonly is: "nothing" }
  /** `choices` are the texts that it may be, where all are known. */
  | { readonly is: "unknown"; readonly choices?: readonly string[] };

export type Value = Known | Pending;

/** An argument of a call or an annotation. */
export interface Argument {
  readonly name?: string;
  readonly value: Value;
  readonly spelling: string;
}

export const UNKNOWN: Known = { is: "unknown" };
/** A text that is empty unless a setting, or a condition, says otherwise. */
export const MAYBE_EMPTY: Known = { is: "unknown" };
export const NOTHING: Known = { is: "nothing" };

export const textValue = (text: string): Known => ({ is: "text", text });
export const pending = (compute: () => Value, origin?: ValueCall): Pending => ({ is: "pending", compute, origin });
export const binding = (compute: () => Value): Pending => ({ is: "pending", isBinding: true, compute });

export const isBeingComputed = (value: Value): boolean => value.is === "pending" && !value.compute && !value.value;

/** One step of working a value out. A value that depends on itself is unknown. */
export function advance(value: Pending): Value {
  const { compute } = value;
  value.compute = undefined;
  if (compute) value.value = compute();
  return value.value ?? UNKNOWN;
}

/** Pending values can refer to each other in a ring. */
const MAX_CHAIN_LENGTH = 64;

function follow(value: Value, next: (value: Pending) => Value | undefined): Value {
  for (let steps = 0; value.is === "pending"; steps++) {
    const following = steps < MAX_CHAIN_LENGTH ? next(value) : UNKNOWN;
    if (!following) break;
    value = following;
  }
  return value;
}

export function force(value: Value): Known {
  const known = follow(value, advance);
  return known.is === "pending" ? UNKNOWN : known;
}

/** As much as is known without further work. */
export const peek = (value: Value): Value => follow(value, (each) => each.value);

export const readVariable = (value: Value): Value =>
  follow(value, (each) => (each.isBinding ? advance(each) : undefined));

/** Follows a value as far as the first call that made it. */
export const madeByCall = (value: Value): Value => follow(value, (each) => (each.origin ? undefined : advance(each)));

/** Adds `item` to `seen`, and says whether it was new. A value may be made from itself, through a variable. */
export const isFirstVisit = <Item>(seen: Set<Item>, item: Item): boolean => seen.size < seen.add(item).size;

/** A list's items, with those of the lists that are spread into it. Each comes with its spelling. */
export function itemsOf(list: List, look: (value: Value) => Value, seen = new Set<List>()): Argument[] {
  if (!isFirstVisit(seen, list)) return [];
  return list.items.flatMap((value, at) => {
    const inner = list.isWhole || list.spreads?.[at] ? look(value) : undefined;
    return inner?.is === "list" ? itemsOf(inner, look, seen) : { value, spelling: list.spellings?.[at] ?? "" };
  });
}

export const looksLikePath = (value: Value | undefined): boolean => value?.is === "text" && /^(\/|$)/.test(value.text);

/** Whether the arguments are those of a helper such as `register("GET", "/orders", list)`. */
export const spellsRoute = (args: readonly Argument[]): boolean =>
  args.slice(0, -1).some(({ value }) => value.is === "text" && value.text.startsWith("/")) && !!methodAmong(args);

/** The HTTP method among the arguments, if there is just one. */
export function methodAmong(args: readonly Argument[]): string | undefined {
  const [method, other] = args.flatMap(({ value }) => (value.is === "text" && methodNamed(value.text)) || []);
  return other ? undefined : method;
}

export const isVague = (value: Value): boolean =>
  value.is === "unknown" || value.is === "foreign" || value.is === "nothing";

/** The names of a router's methods. Any other member of a router is taken for a property. */
export const ADDS_ROUTES =
  /^(?:get|post|put|patch|delete|head|options|all|any|use|group(?:ed)?|(?:api_)?route|websocket|match|add|(?:add|include|register)_\w+|(?:handle|method)(?:func)?|map[a-z]+)$/i;

export function partsOf(value: Value): readonly Value[] {
  if (value.is === "list") return value.items;
  return value.is === "object" ? [...value.fields.values()] : [];
}

export function holdsRouter(value: Value, depth = 2): boolean {
  const known = peek(value);
  if (known.is === "router" || known.is === "method") return true;
  return depth > 0 && partsOf(known).some((part) => holdsRouter(part, depth - 1));
}

export const textOrPlaceholder = (value: Known, spelling: string): string =>
  value.is === "text" ? value.text : `${value === MAYBE_EMPTY ? OPTIONAL_PLACEHOLDER : PLACEHOLDER}${spelling}}`;
