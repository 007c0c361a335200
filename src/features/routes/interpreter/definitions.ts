// The values of variables, functions and types. Each function that is made is proposed for a trial.
import { mentionIn, typeNamedBy } from "../../../model/expressions.js";
import type { Definition, Scope } from "../../../model/model.js";
import { replacing } from "./choices.js";
import { boundMethod, findFrame, isInCall, memberFrame, valueIn, type Frame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { membersOf } from "./members.js";
import { valuePartOf } from "./spelling.js";
import type { Trial } from "./trials.js";
import {
  binding,
  force,
  readVariable,
  UNKNOWN,
  type Closure,
  type Instance,
  type TypeValue,
  type Value,
} from "./values.js";

/** The scope of the function around a definition, if there is one. */
function bodyAround({ scope: from }: Definition): Scope | undefined {
  let scope: Scope | undefined = from;
  while (scope && scope.owner?.kind !== "function") scope = scope.parent;
  return scope;
}

const isAnnotatedType = (node: Definition): boolean =>
  node.kind === "type" && [node, ...membersOf(node, "function")].some(({ annotations }) => annotations?.length);

export class Definitions {
  /** Every named function and type that the seeds' code has declared outside any function. */
  private readonly declared: (Closure | TypeValue)[] = [];
  /** The types that were declared as a function ran, each with the trial that ran it. */
  private readonly local = new Map<TypeValue, Trial | undefined>();
  private readonly types = new Map<string, TypeValue[]>();

  constructor(private readonly interpreter: Interpreter) {}

  /** What these files declare at their top, and their annotated types in a function or a branch. */
  declaredIn(paths: ReadonlySet<string>): (Closure | TypeValue)[] {
    const outer = this.declared.filter(({ frame }) => paths.has(frame.file));
    const nodes = [...paths].flatMap((path) => this.interpreter.frameOf(path).model?.definitions ?? []);
    const known = new Set(outer.map(({ node }) => node));
    const inner = nodes.filter((node) => node.name !== "" && !known.has(node) && isAnnotatedType(node));
    if (inner.length === 0) return outer;
    // A type that a function makes as a base is served only through its heirs.
    const bases = new Set(
      outer.flatMap((each) => (each.is === "type" ? this.interpreter.members.lineageOf(each) : [])),
    );
    return [...outer, ...inner.flatMap((node) => this.localTypesOf(node)).filter((type) => !bases.has(type))];
  }

  /** A function makes one type in each call. Where none was seen, the type is made without the function's arguments. */
  private localTypesOf(node: Definition): TypeValue[] {
    const { trials } = this.interpreter;
    const made = [...this.local].flatMap(([type, trial]) => (type.node === node && trials.counts(trial) ? type : []));
    return made.length > 0 ? made : [this.declareType(node, this.interpreter.frameOf(node.scope.path))];
  }

  /** The types that a file declares, at its top or in a namespace. */
  typesIn(path: string): TypeValue[] {
    const frame = this.interpreter.frameOf(path);
    const types =
      this.types.get(path) ??
      (frame.model?.definitions ?? [])
        .filter((each) => each.kind === "type" && !bodyAround(each))
        .map((each) => force(this.interpreter.trials.within(undefined, () => this.valueOf(each, frame))))
        .filter((value) => value.is === "type");
    this.types.set(path, types);
    return types;
  }

  valueOf(definition: Definition, frame: Frame): Value {
    const { owner } = definition.scope;
    if (owner?.kind === "type" && owner.name !== "" && definition.name !== "")
      return this.interpreter.names.memberOf(this.valueOf(owner, frame), definition.name);
    if (!valueIn(frame, definition)) this.declare(definition, frame);
    return readVariable(valueIn(frame, definition) ?? UNKNOWN);
  }

  /** The value of a definition whose statement has not run, as files may use each other in a ring. */
  hoist(definition: Definition, from: Frame): Value {
    // The current object differs from frame to frame.
    if (typeNamedBy(definition.value)?.op === "definition" && definition.kind === "variable")
      return this.initialValueOf(definition, from);
    const body = bodyAround(definition);
    const home = findFrame(from, ({ scope, parent }) => !parent || (body && scope === body)) ?? from;
    const trial = home.parent && this.interpreter.trials.current;
    const value = binding(() => this.interpreter.trials.within(trial, () => this.initialValueOf(definition, home)));
    home.values.set(definition, value);
    return value;
  }

  initialValueOf(definition: Definition, frame: Frame): Value {
    const { kind, value, inner } = definition;
    if (kind === "function") return this.propose({ is: "function", node: definition, frame });
    if (kind === "type") return this.declareType(definition, frame);
    if (kind === "namespace") return inner ? { is: "namespace", scope: inner, frame } : UNKNOWN;
    const held = kind === "type-alias" ? typeNamedBy(value) : value;
    return held ? this.interpreter.evaluate(held, frame) : UNKNOWN;
  }

  /** An import is followed only when its name is used. An exported object is made at once, so that its methods are tried. */
  declare(definition: Definition, frame: Frame): void {
    const lazy = frame.values.get(definition) ?? binding(() => this.initialValueOf(definition, frame));
    frame.values.set(definition, lazy);
    if (definition.kind === "alias" && (!definition.value || valuePartOf(definition.value).op !== "record")) return;
    const value = readVariable(lazy);
    const isInitializer = definition.name === this.interpreter.plan.rules.initializer;
    if (isInitializer && value.is === "function" && this.interpreter.isTried(frame.file))
      this.interpreter.functions.follow(value, []);
    const namesakes = this.interpreter.isConditional ? (definition.scope.bindings?.get(definition.name) ?? []) : [];
    const earlier = namesakes.findLast((each) => each !== definition && valueIn(frame, each));
    frame.values.set(definition, earlier ? replacing(valueIn(frame, earlier) ?? UNKNOWN, value) : value);
  }

  private register(value: Closure | TypeValue): void {
    if (value.node.name === "" || !this.interpreter.seeds.has(value.frame.file)) return;
    if (isInCall(value.frame)) {
      if (value.is === "type") this.local.set(value, this.interpreter.trials.current);
    } else if (value.is === "function" || !bodyAround(value.node)) this.declared.push(value);
  }

  private propose(closure: Closure): Closure {
    this.register(closure);
    if (this.interpreter.isTried(closure.frame.file) && closure.node.body?.length)
      this.interpreter.trials.propose(closure);
    return closure;
  }

  private declareType(node: Definition, frame: Frame): TypeValue {
    const shared: { -readonly [Key in keyof Instance]: Instance[Key] } = { is: "object", fields: new Map() };
    const type: TypeValue = { is: "type", node, frame, shared };
    shared.type = type;
    if (!this.interpreter.seeds.has(frame.file)) return type;
    if (node.name === "") {
      this.declareAttached(node, frame);
      // A spec's example group is such a type, and its helpers make requests.
      const { plan } = this.interpreter;
      if (plan.seeksRequests && node.bases?.length && this.interpreter.isTried(frame.file)) this.proposeMembers(type);
      return type;
    }
    this.register(type);
    for (const { name } of membersOf(node, "type")) this.interpreter.names.memberOf(type, name);
    if (this.interpreter.isTried(frame.file)) this.proposeMembers(type);
    return type;
  }

  private proposeMembers(type: TypeValue): void {
    const { plan, names, trials } = this.interpreter;
    for (const method of membersOf(type.node, "function"))
      if (method.body?.length) trials.propose(boundMethod(type, method, type.shared));
    // Reading a field makes the closures that it holds, which proposes them.
    for (const { name, value } of plan.seeksRequests ? membersOf(type.node, "variable") : [])
      if (value && /^(?:definition|record)$/.test(valuePartOf(value).op)) names.memberOf(type, name);
  }

  /** The methods that a block adds to a type which is declared elsewhere. */
  private declareAttached(node: Definition, frame: Frame): void {
    const { attachedTo } = node;
    if (!attachedTo) return;
    const members = memberFrame(
      { node, frame },
      binding(() => this.interpreter.evaluate(attachedTo, frame)),
    );
    const owner = mentionIn(attachedTo)?.name;
    for (const method of membersOf(node, "function"))
      frame.values.set(method, this.propose({ is: "function", node: method, frame: members, owner }));
  }
}
