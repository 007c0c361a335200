// The interpreter's values as frameworks see them.
import { firstOf } from "../../../collections.js";
import type { Call, Declaration, Handler, Reply, Router, Term } from "../../../model/framework.js";
import { ANONYMOUS, ValueDeclaration } from "./declaration-terms.js";
import { findFrame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { RouterNode } from "./route-table.js";
import { spellingOf } from "./spelling.js";
import {
  advance,
  force,
  isFirstVisit,
  itemsOf,
  madeByCall,
  NOTHING,
  textOrPlaceholder,
  textValue,
  UNKNOWN,
  type Known,
  type Value,
} from "./values.js";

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

  get choices(): readonly string[] {
    const { known } = this;
    return known.is === "text" ? [known.text] : (known.is === "unknown" && known.choices) || [];
  }

  get path(): string {
    return this.isGiven ? textOrPlaceholder(this.known, this.spelling) : "";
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
      ? itemsOf(known, force).map(({ value, spelling }) => new ValueTerm(this.interpreter, value, spelling))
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
    const inner = known.is === "object" ? this.interpreter.members.routerWithin(known) : known;
    return inner?.is === "router" ? inner : undefined;
  }

  get routers(): Router[] {
    return this.items.flatMap((item) => item.router ?? []);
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
    return new ValueTerm(this.interpreter, this.interpreter.functions.callBack(this.value, args.map(valueOfReply)), "");
  }

  push(items: readonly Term[]): Term {
    const { known } = this;
    if (known.is === "list") known.items.push(...items.map(valueOfReply).filter((item) => item !== known));
    return this;
  }

  /** Of `wrap(handler)` the handler, and of `makeHandler()` the maker. A closure takes the name that it is passed by. */
  private definedHandler(seen: Set<Call>): Handler | undefined {
    const { origin } = this;
    const wrapped = origin ? undefined : wrappedBy(this.interpreter, this.known);
    if (wrapped) return new ValueTerm(this.interpreter, wrapped, "").handler;
    const found = origin ? this.handlerBehind(origin, seen) : this.declaration?.handler;
    return found?.name === ANONYMOUS && /\w$/.test(this.spelling) ? { ...found, name: this.spelling } : found;
  }

  private handlerBehind(call: Call, seen: Set<Call>): Handler | undefined {
    if (!isFirstVisit(seen, call)) return undefined;
    const candidates = [functionGivenTo(call), call.callee, call.receiver];
    return firstOf(candidates, (each) => (each instanceof ValueTerm ? each.definedHandler(seen) : undefined));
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
  const body = node.inner;
  if (!body || given.length === 0 || request.length === 0) return undefined;
  const call = frame.model?.references.find(
    (each) =>
      each.at > body.start &&
      each.at < body.end &&
      request.every((name) => each.args?.some((argument) => spellingOf(argument) === name)) &&
      given.some(({ definition }) => !each.of && definition === names.variableOf(each, frame)),
  );
  const value = call && force(names.lookUp(call, frame));
  return value?.is === "function" && value.node !== node ? value : undefined;
}

/** A wrapper takes its handler as an argument, among its options, or as its receiver. */
function functionGivenTo({ args, receiver }: Call): Term | undefined {
  const lastFunction = (terms: readonly Term[]) => terms.findLast((each) => isOrWrapsFunction(each, new Set()));
  return (
    lastFunction(args) ??
    lastFunction(args.flatMap(({ entries }) => entries.find(([key]) => key === "handler")?.[1] ?? [])) ??
    lastFunction([receiver])
  );
}

function isOrWrapsFunction({ declaration, origin }: Term, seen: Set<Call>): boolean {
  if (declaration) return declaration.is === "function";
  return !!origin && isFirstVisit(seen, origin) && origin.args.some((inner) => isOrWrapsFunction(inner, seen));
}
