// Frames hold the values of variables, and nest as the code's scopes do.
import type { Call as CallExpression, Definition, Element, FileModel, Scope } from "../../../model/model.js";
import type { CallSite } from "./call-terms.js";
import type { Closure, Instance, TypeValue, Value } from "./values.js";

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
  readonly site?: CallSite;
}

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

export const boundMethod = (type: TypeValue, node: Definition, self: Instance): Closure => ({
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

export const isInCall = (from: Frame): boolean => findFrame(from, ({ results }) => results) !== undefined;

export const selfIn = (from: Frame): Value | undefined => findFrame(from, ({ self }) => self)?.self;

export const lineAt = ({ model }: Frame, offset: number): number => model?.positionOf(offset).line ?? 1;
