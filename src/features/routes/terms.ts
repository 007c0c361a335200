// The interpreter's values as frameworks see them.
import { typeNamedBy } from "../../model/expressions.js";
import type {
  Annotated,
  Arguments,
  Call,
  Declaration,
  Handler,
  Place,
  Reply,
  Router,
  Term,
} from "../../model/framework.js";
import type { Definition, Scope, Space } from "../../model/model.js";
import { lastPartOf } from "../../syntax/nodes.js";
import { annotationsOn } from "./annotations.js";
import type { Interpreter } from "./interpreter.js";
import { membersOf, namespaceOf } from "./names.js";
import { RouterNode } from "./route-table.js";
import {
  advance,
  findFrame,
  force,
  isFirstVisit,
  lineAt,
  madeByCall,
  NOTHING,
  spellingOf,
  textOrGap,
  textValue,
  UNKNOWN,
  type Closure,
  type Given,
  type Known,
  type TypeValue,
  type Value,
} from "./values.js";

const ANONYMOUS = "(anonymous)";
const LONG_LIST = 100;

export function valueOfReply(reply: Reply): Value {
  if (typeof reply === "string") return textValue(reply);
  if (reply instanceof ValueTerm) return reply.value;
  if (reply instanceof RouterNode) return reply;
  if (!Array.isArray(reply)) return UNKNOWN;
  // Every branch of a loop runs, so a list that is appended to itself would double without end.
  const items = reply.map(valueOfReply);
  return { is: "list", items: items.length > LONG_LIST ? [...new Set(items)] : items };
}

/** A call, with its arguments evaluated. */
export interface Site {
  readonly name: string;
  readonly space?: Space;
  readonly args: readonly Given[];
  readonly at: Place;
  readonly typeArguments?: () => Value[];
  /** Set for a call to a method. */
  readonly receiver?: Given;
}

class ValueArguments implements Arguments {
  private positional: readonly Term[] | undefined;

  constructor(
    protected readonly interpreter: Interpreter,
    readonly given: readonly Given[],
  ) {}

  get args(): readonly Term[] {
    return (this.positional ??= this.all(undefined));
  }

  get labels(): string[] {
    return this.given.flatMap(({ name }) => name ?? []);
  }

  all(name: string | undefined): Term[] {
    return this.given.flatMap((each) => (each.name === name ? [this.termOf(each.value, each.spelling)] : []));
  }

  arg(position: number | undefined, ...names: readonly string[]): Term {
    const named = this.given.find(({ name }) => name !== undefined && names.includes(name));
    if (named) return this.termOf(named.value, named.spelling);
    return (position === undefined ? undefined : this.args.at(position)) ?? this.termOf(NOTHING);
  }

  protected termOf(value: Value, spelling = ""): Term {
    return new ValueTerm(this.interpreter, value, spelling);
  }
}

/** Most calls are never looked at, so each part is made when it is asked for. */
export class ValueCall extends ValueArguments implements Call {
  readonly name: string;

  constructor(
    interpreter: Interpreter,
    private readonly site: Site,
    private readonly called: Value,
    readonly at: Place,
  ) {
    super(interpreter, site.args);
    this.name = site.name;
  }

  get callee(): Term {
    return this.termOf(this.called, this.name);
  }

  get receiver(): Term {
    return this.termOf(this.site.receiver?.value ?? NOTHING, this.site.receiver?.spelling);
  }

  get typeArguments(): Term[] {
    return (this.site.typeArguments?.() ?? []).map((type) => this.termOf(type));
  }

  moduleNamed(specifier: string): Term {
    return this.termOf(this.interpreter.moduleAt(specifier, this.site.at.file), specifier);
  }

  get target(): string {
    const known = force(this.called);
    return known.is === "foreign" ? known.name : "";
  }
}

export class ValueTerm implements Term {
  constructor(
    private readonly interpreter: Interpreter,
    readonly value: Value,
    readonly spelling: string,
  ) {}

  private get known(): Known {
    return this.interpreter.names.unwrap(this.value);
  }

  get isGiven(): boolean {
    return this.known.is !== "nothing";
  }

  get text(): string | undefined {
    const { known } = this;
    return known.is === "text" ? known.text : undefined;
  }

  get path(): string {
    return this.isGiven ? textOrGap(this.known, this.spelling) : "";
  }

  get paths(): string[] {
    const paths = this.items.map((item) => item.path);
    return paths.length > 0 ? paths : [""];
  }

  get word(): string | undefined {
    return this.text ?? /\w+$/.exec(this.foreignName ?? "")?.[0];
  }

  get isList(): boolean {
    return this.known.is === "list";
  }

  get items(): Term[] {
    return this.flattened(new Set());
  }

  get elements(): ValueTerm[] {
    const { known } = this;
    return known.is === "list"
      ? known.items.map((item, at) => new ValueTerm(this.interpreter, item, known.spellings?.[at] ?? ""))
      : [];
  }

  get entries(): [string, Term][] {
    const { known } = this;
    return known.is === "object" ? [...known.fields.keys()].map((name) => [name, this.get(name)]) : [];
  }

  get exported(): Term[] {
    const known = force(this.value);
    const models =
      known.is === "module" ? known.module.filesDeclaring("").map((path) => this.interpreter.frameOf(path).model) : [];
    const names = models.flatMap(
      (model) => model?.exports.flatMap(({ scope }) => [...(scope.bindings?.keys() ?? [])]) ?? [],
    );
    return names.map((name) => this.get(name));
  }

  get router(): Router | undefined {
    const { known } = this;
    const inner = known.is === "object" ? this.interpreter.names.routerWithin(known) : known;
    return inner?.is === "router" ? inner : undefined;
  }

  get foreignName(): string | undefined {
    const { known } = this;
    return known.is === "foreign" ? known.name : undefined;
  }

  get origin(): Call | undefined {
    const source = madeByCall(this.value);
    return "origin" in source ? source.origin : undefined;
  }

  get returned(): Term | undefined {
    const source = madeByCall(this.value);
    return source.is === "pending" ? new ValueTerm(this.interpreter, advance(source), "") : undefined;
  }

  get declaration(): Declaration | undefined {
    const { known } = this;
    const declared = known.is === "object" ? known.type : known;
    return declared?.is === "function" || declared?.is === "type"
      ? new ValueDeclaration(this.interpreter, declared)
      : undefined;
  }

  get handler(): Handler {
    return (
      this.definedHandler(new Set()) ?? {
        name: this.spelling.replace(/\([^()]*\)$/, "") || (this.word ?? ANONYMOUS),
      }
    );
  }

  get(name: string): Term {
    const owner = force(this.value);
    const member =
      owner.is === "nothing" || owner.is === "text" ? NOTHING : this.interpreter.names.memberOf(owner, name);
    return new ValueTerm(this.interpreter, member, name);
  }

  exports(name: string): boolean {
    const known = force(this.value);
    return known.is === "module" && this.interpreter.names.exportOf(known.module, name) !== undefined;
  }

  call(...args: readonly Reply[]): Term {
    return new ValueTerm(this.interpreter, this.interpreter.calls.callBack(this.value, args.map(valueOfReply)), "");
  }

  push(items: readonly Term[]): Term {
    const { known } = this;
    if (known.is === "list") known.items.push(...items.map(valueOfReply).filter((item) => item !== known));
    return this;
  }

  /** Of `wrap(handler)` the handler, and of `makeHandler()` the maker. A closure takes the name that it is passed by. */
  private definedHandler(seen: Set<Call>): Handler | undefined {
    const { origin } = this;
    const inner =
      origin && isFirstVisit(seen, origin)
        ? [origin.args.findLast((each) => isOrWrapsFunction(each, new Set())), origin.callee, origin.receiver]
        : [];
    const wrapped = origin ? undefined : wrappedBy(this.interpreter, this.known);
    if (wrapped) return new ValueTerm(this.interpreter, wrapped, "").handler;
    let found = origin ? undefined : this.declaration?.handler;
    for (const each of inner) found ??= each instanceof ValueTerm ? each.definedHandler(seen) : undefined;
    return found?.name === ANONYMOUS && /\w$/.test(this.spelling) ? { ...found, name: this.spelling } : found;
  }

  private flattened(seen: Set<Known>): Term[] {
    if (!this.isList) return this.isGiven ? [this] : [];
    return isFirstVisit(seen, this.known) ? this.elements.flatMap((item) => item.flattened(seen)) : [];
  }
}

/** The function that a helper was given, if this is a closure of that helper which hands its request on to it. */
function wrappedBy({ names }: Interpreter, closure: Known): Value | undefined {
  if (closure.is !== "function") return undefined;
  const { node, frame } = closure;
  const given = findFrame(frame, ({ results }) => results)?.scope?.owner?.parameters ?? [];
  const request = node.parameters?.slice(0, 2).map(({ definition }) => definition.name) ?? [];
  if (given.length === 0 || request.length === 0) return undefined;
  const call = frame.model?.references.find(
    (each) =>
      each.at > node.inner!.start &&
      each.at < node.inner!.end &&
      request.every((name) => each.args?.some((argument) => spellingOf(argument) === name)) &&
      given.some(({ definition }) => !each.of && definition === names.variableOf(each, frame)),
  );
  const value = call && force(names.lookUp(call, frame));
  return value?.is === "function" && value.node !== node ? value : undefined;
}

function isOrWrapsFunction({ declaration, origin }: Term, seen: Set<Call>): boolean {
  if (declaration) return declaration.is === "function";
  return !!origin && isFirstVisit(seen, origin) && origin.args.some((inner) => isOrWrapsFunction(inner, seen));
}

export class ValueDeclaration implements Declaration {
  readonly is: Declaration["is"];
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly modifiers: readonly string[];

  constructor(
    private readonly interpreter: Interpreter,
    private readonly value: Closure | TypeValue,
  ) {
    this.is = value.is;
    this.name = value.node.name;
    this.file = value.frame.file;
    const { name, at, inner } = value.node;
    this.line = lineAt(value.frame, name === "" ? (inner?.start ?? at) : at);
    this.modifiers = value.node.modifiers ?? [];
  }

  get handler(): Handler {
    const { value, file, line } = this;
    if (value.is === "function") this.interpreter.trials.noteHandler(value.node);
    const owner = value.is === "function" && value.owner ? `${value.owner}.` : "";
    return { name: this.name === "" ? ANONYMOUS : owner + this.name, file, line };
  }

  get parameterTypes(): string[] {
    const { parameters = [] } = this.value.node;
    return parameters.map(({ definition }) => lastPartOf(spellingOf(typeNamedBy(definition.value))));
  }

  get namespace(): string {
    return namespaceOf(this.value.node, this.value.frame);
  }

  get calls(): string[] {
    return (this.value.node.body ?? []).flatMap((each) =>
      each.op === "call" ? [lastPartOf(spellingOf(each.callee))] : [],
    );
  }

  get methods(): Declaration[] {
    const { value: type, interpreter } = this;
    if (type.is !== "type") return [];
    return membersOf(type.node, "function").map(
      (method) => new ValueDeclaration(interpreter, interpreter.methodOf(type, method, type.shared)),
    );
  }

  get lineage(): Declaration[] {
    const { value, interpreter } = this;
    return value.is === "type"
      ? interpreter.names.lineageOf(value).map((type) => new ValueDeclaration(interpreter, type))
      : [];
  }

  get foreignBases(): string[] {
    return this.value.is === "type" ? this.interpreter.names.foreignBasesOf(this.value).map(lastPartOf) : [];
  }

  get result(): Term {
    const { value, interpreter } = this;
    return new ValueTerm(interpreter, value.is === "function" ? interpreter.calls.try(value) : NOTHING, "");
  }

  get returnType(): Term {
    const { value, interpreter } = this;
    const written = typeNamedBy(value.node.returnType);
    return new ValueTerm(interpreter, written ? interpreter.evaluate(written, value.frame) : NOTHING, "");
  }

  annotations(...names: readonly string[]): Annotated[] {
    return this.annotationsOf(this.value.node, names);
  }

  annotationsAround(...names: readonly string[]): Annotated[] {
    const found: Annotated[] = [];
    for (let scope: Scope | undefined = this.value.node.scope; scope; scope = scope.parent)
      if (scope.owner) found.unshift(...this.annotationsOf(scope.owner, names));
    return found;
  }

  private annotationsOf(node: Definition, names: readonly string[]): Annotated[] {
    const { value, interpreter } = this;
    const applied = interpreter.annotations.get(node) ?? annotationsOn(interpreter, value, node);
    interpreter.annotations.set(node, applied);
    return applied
      .filter(({ name }) => names.includes(name))
      .map((each) => {
        const instance = new ValueTerm(interpreter, each.instance ?? NOTHING, "");
        return Object.assign(new ValueArguments(interpreter, each.given()), {
          name: each.name,
          qualifier: each.qualifier,
          instance,
        });
      });
  }
}
