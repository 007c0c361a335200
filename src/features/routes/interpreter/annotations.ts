// A declaration's annotations, with those that the application's own annotations stand for.
import type { Annotation, Definition, Reference } from "../../../model/model.js";
import { lastPartOf } from "../../../syntax/nodes.js";
import { memberFrame, type Frame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { valuePartOf } from "./spelling.js";
import { force, isFirstVisit, type Argument, type Closure, type TypeValue, type Value } from "./values.js";

/** C# lets an attribute be written without the end of its class's name. */
const SUFFIX = "Attribute";

export interface AppliedAnnotation {
  readonly name: string;
  readonly qualifier?: string;
  given(): readonly Argument[];
  /** The object that it makes, where its class is in the repository. */
  readonly instance?: Value;
}

function definitionOf(interpreter: Interpreter, name: string, node: Definition, frame: Frame) {
  for (const each of [name + SUFFIX, name]) {
    const reference: Reference = {
      op: "reference",
      name: each,
      at: node.at,
      scope: node.scope,
      relation: "references",
    };
    const found = force(interpreter.names.lookUp(reference, frame));
    if (found.is === "type" || found.is === "function" || each === name) return found;
  }
  return undefined;
}

/** An element that is itself annotated, as by `@AliasFor`, hands its value on to the annotations of its type. */
function handedOn(type: TypeValue, given: readonly Argument[]): Argument[] {
  return given.flatMap((each) => {
    const name = each.name ?? "value";
    const [alias] = type.node.inner?.bindings?.get(name)?.flatMap(({ annotations = [] }) => annotations) ?? [];
    const target = alias?.args.map(valuePartOf).find((argument) => argument.op === "text")?.text ?? name;
    return alias ? [{ ...each, name: target }] : [];
  });
}

/** The library calls that a decorator of the application's own returns, alone or combined. */
function* callsMadeBy(value: Value, seen = new Set<object>()): Generator<AppliedAnnotation> {
  const made = force(value);
  const call = made.is === "foreign" ? made.origin : undefined;
  if (!call || !isFirstVisit(seen, call)) return;
  const { name, given } = call;
  yield { name, given: () => given };
  for (const each of given) yield* callsMadeBy(each.value, seen);
}

function expand(
  interpreter: Interpreter,
  written: Annotation,
  node: Definition,
  frame: Frame,
  inside: readonly Definition[],
): AppliedAnnotation[] {
  const given = (): Argument[] => interpreter.expressions.argumentsOf(written, frame);
  const own: AppliedAnnotation = { name: written.name, qualifier: written.qualifier, given };
  const defined = written.qualifier ? undefined : definitionOf(interpreter, written.name, node, frame);
  // An import may have renamed a library's annotation.
  if (defined?.is === "foreign" && !defined.name.endsWith(own.name))
    return [own, { ...own, name: lastPartOf(defined.name) }];
  // `#[tokio::main]` does not name the function that bears it, and annotations may bear each other.
  if ((defined?.is !== "type" && defined?.is !== "function") || defined.node === node || inside.includes(defined.node))
    return [own];
  const result = interpreter.calls.apply(defined, given());
  if (defined.is === "function") return [own, ...callsMadeBy(result)];
  const instance = force(result);
  const passedUp = (instance.is === "object" && instance.baseArguments) || [];
  const bases = interpreter.members.foreignBasesOf(defined).map((base) => lastPartOf(base).replace(SUFFIX, ""));
  // An attribute that extends another takes nothing from those that it bears.
  const carried = bases.length > 0 ? [] : annotationsOn(interpreter, defined, defined.node, [...inside, node]);
  return [
    own,
    ...bases.map((name) => ({ name, given: () => passedUp, instance })),
    ...carried.map((each) => ({ ...each, given: () => [...handedOn(defined, given()), ...each.given()] })),
  ];
}

/** The annotations of `node`, which is the definition of `value` or one around it. */
export function annotationsOn(
  interpreter: Interpreter,
  value: Closure | TypeValue,
  node: Definition,
  inside: readonly Definition[] = [],
): AppliedAnnotation[] {
  const frame = value.is === "type" ? memberFrame(value, value.shared) : value.frame;
  return (node.annotations ?? []).flatMap((written) => expand(interpreter, written, node, frame, inside));
}
