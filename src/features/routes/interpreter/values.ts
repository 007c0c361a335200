import type {
  Call as CallExpression,
  Definition,
  Element,
  Expression,
  FileModel,
  Scope,
} from "../../../model/model.js";
import type { Module } from "../../../resolve/family.js";
import type { RouterNode } from "./route-table.js";
import type { Site, ValueCall } from "./call-terms.js";

/** One run of a file, a function or a loop's body, or the reading of an object's members. */
export interface Frame {
  readonly file: string;
  readonly model: FileModel | undefined;
  /** The frame of the code around this one. */
  readonly parent?: Frame;
  /** The scope of the function's locals, or of the type's members. */
  readonly scope?: Scope;
  /** Each variable's value, each call's result and a loop's current item. */
  readonly values: Map<Definition | CallExpression | Element, Value>;
  /** The object whose members are being read, or whose method is running. */
  readonly self?: Value;
  /** Set on a function's own frame. */
  readonly results?: Value[];
  /** The call that is running it, if the application made that call. */
  readonly site?: Site;
}

export interface Instance {
  readonly is: "object";
  readonly fields: Map<string, Value>;
  readonly type?: TypeValue;
  /** What its constructors passed on to a base from outside the repository. */
  baseArguments?: readonly Given[];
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
  readonly named?: readonly Given[];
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
export interface Given {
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

export const innerFrame = (parent: Frame, parts?: Pick<Frame, "scope" | "self" | "results" | "site">): Frame => ({
  file: parent.file,
  model: parent.model,
  parent,
  values: new Map(),
  ...parts,
});

/** The frame in which a type's members are read, for the object `self`. */
export const memberFrame = ({ node, frame }: Pick<TypeValue, "node" | "frame">, self: Value): Frame =>
  innerFrame(frame, { scope: node.inner, self });

export const methodOf = (type: TypeValue, node: Definition, self: Instance): Closure => ({
  is: "function",
  node,
  frame: memberFrame(type, self),
  owner: type.node.name,
});

/** The nearest frame, from this one outwards, that passes `test`. */
export function findFrame(from: Frame, test: (frame: Frame) => unknown): Frame | undefined {
  let frame: Frame | undefined = from;
  while (frame && !test(frame)) frame = frame.parent;
  return frame;
}

export const valueIn = (from: Frame, key: Definition | CallExpression | Element): Value | undefined =>
  findFrame(from, ({ values }) => values.has(key))?.values.get(key);

export const lineAt = ({ model }: Frame, offset: number): number => model?.positionOf(offset).line ?? 1;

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

/** Adds to `seen`. A value may be made from itself, through a variable. */
export const isFirstVisit = <Item>(seen: Set<Item>, item: Item): boolean => seen.size < seen.add(item).size;

/** A list's items, with those of the lists that are spread into it. Each comes with its spelling. */
export function itemsOf(list: List, look: (value: Value) => Value, seen = new Set<List>()): Given[] {
  if (!isFirstVisit(seen, list)) return [];
  return list.items.flatMap((value, at) => {
    const inner = list.isWhole || list.spreads?.[at] ? look(value) : undefined;
    return inner?.is === "list" ? itemsOf(inner, look, seen) : { value, spelling: list.spellings?.[at] ?? "" };
  });
}

export const looksLikePath = (value: Value | undefined): boolean => value?.is === "text" && /^(\/|$)/.test(value.text);

export const isVague = (value: Value): boolean =>
  value.is === "unknown" || value.is === "foreign" || value.is === "nothing";

/** Any other member of a router is taken for a property. */
export const ADDS_ROUTES =
  /^(?:get|post|put|patch|delete|head|options|all|any|use|group(?:ed)?|(?:api_)?route|websocket|match|add|(?:add|include|register)_\w+|(?:handle|method)(?:func)?|map[a-z]+)$/i;

function partsOf(value: Value): readonly Value[] {
  if (value.is === "list") return value.items;
  return value.is === "object" ? [...value.fields.values()] : [];
}

export function holdsRouter(value: Value, depth = 2): boolean {
  const known = peek(value);
  if (known.is === "router" || known.is === "method") return true;
  return depth > 0 && partsOf(known).some((part) => holdsRouter(part, depth - 1));
}

export const valuePartOf = (expression: Expression): Expression =>
  expression.op === "typed" ? valuePartOf(expression.value) : expression;

/** How a name, or a chain of members and calls, is written; empty for anything else. */
export function spellingOf(expression: Expression | undefined): string {
  if (expression?.op === "typed") return spellingOf(expression.value);
  if (expression?.op === "receiver") return spellingOf(expression.otherwise);
  if (expression?.op === "element" && expression.key !== undefined)
    return `${spellingOf(expression.of)}.${expression.key}`;
  if (expression?.op === "call") {
    // The key of a setting says more than the function that reads it.
    const key = expression.args[0] && valuePartOf(expression.args[0]);
    return `${spellingOf(expression.callee)}(${key?.op === "text" && /^[\w.:-]+$/.test(key.text) ? key.text : ""})`;
  }
  if (expression?.op !== "reference") return "";
  return [spellingOf(expression.of), expression.name].filter(Boolean).join(".");
}

/** Opens the stand-in for a part of a path that could not be worked out. */
export const GAP = "{?";

/** Opens one for a part that may be empty. */
export const OPTIONAL_GAP = "{??";
export const textOrGap = (value: Known, spelling: string): string =>
  value.is === "text" ? value.text : `${value === MAYBE_EMPTY ? OPTIONAL_GAP : GAP}${spelling}}`;
