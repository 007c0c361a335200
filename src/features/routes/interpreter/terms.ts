// The interpreter's values as frameworks see them.
import { firstOf } from "../../../collections.js";
import { derived } from "../../../memoise.js";
import type { Call, Declaration, Handler, Reply, Router, Term } from "../../../model/framework.js";
import { ANONYMOUS, ValueDeclaration } from "./declaration-terms.js";
import type { Interpreter } from "./interpreter.js";
import { RouterNode } from "./route-table.js";
import { spellingOf, valuePartOf } from "./spelling.js";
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
  type Instance,
  type Known,
  type Value,
} from "./values.js";
import { functionGivenTo, functionsAmong, wrappedBy } from "./wrappers.js";

const LONG_LIST = 100;

export function valueOfReply(reply: Reply): Value {
  if (typeof reply === "string") return textValue(reply);
  if (reply instanceof ValueTerm) return reply.value;
  if (reply instanceof RouterNode) return reply;
  if (reply instanceof Map) {
    const entries: ReadonlyMap<string, Term> = reply;
    return { is: "object", fields: new Map(Array.from(entries, ([name, term]) => [name, valueOfReply(term)])) };
  }
  if (!Array.isArray(reply)) return UNKNOWN;
  // Every branch of a loop runs, so a list that is appended to itself would double without end.
  const items = reply.map(valueOfReply);
  return { is: "list", items: items.length > LONG_LIST ? [...new Set(items)] : items };
}

const writtenFields = derived(
  ({ entries = [] }: Instance) => new Map(entries.map(({ name, value }) => [name, valuePartOf(value)])),
);

export class ValueTerm implements Term {
  constructor(
    private readonly interpreter: Interpreter,
    readonly value: Value,
    readonly spelling: string,
  ) {}

  private get known(): Known {
    return this.interpreter.names.unwrap(this.value);
  }

  /** The value as the first call that made it left it. */
  private get source(): Value {
    return madeByCall(this.interpreter.names.orDefault(madeByCall(this.value)));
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

  get isType(): boolean {
    return this.known.is === "type";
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
    const { source } = this;
    return "origin" in source ? source.origin : undefined;
  }

  get returned(): Term | undefined {
    const { source } = this;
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
    const written = owner.is === "object" ? writtenFields(owner).get(name) : undefined;
    return new ValueTerm(this.interpreter, member, written?.op === "reference" ? spellingOf(written) : name);
  }

  exports(name: string): boolean {
    const known = force(this.value);
    return known.is === "module" && this.interpreter.names.exportOf(known.module, name) !== undefined;
  }

  call(...args: readonly Reply[]): Term {
    return new ValueTerm(this.interpreter, this.interpreter.functions.callBack(this.value, args.map(valueOfReply)), "");
  }

  push(items: readonly Reply[]): Term {
    const { known } = this;
    if (known.is === "list") known.items.push(...items.map(valueOfReply).filter((item) => item !== known));
    return this;
  }

  /** Of `wrap(handler)` the handler, and of `makeHandler()` the maker. A closure takes the name that it is passed by. */
  private definedHandler(seen: Set<Call>): Handler | undefined {
    const { origin } = this;
    const wrapped =
      !origin && wrappedBy(this.interpreter, this.known, (value) => new ValueTerm(this.interpreter, value, ""));
    if (wrapped instanceof ValueTerm) return wrapped.definedHandler(seen);
    const found = origin ? this.handlerBehind(origin, seen) : this.declaration?.handler;
    return found?.name === ANONYMOUS && /\w$/.test(this.spelling) ? { ...found, name: this.spelling } : found;
  }

  private handlerBehind(call: Call, seen: Set<Call>): Handler | undefined {
    if (!isFirstVisit(seen, call)) return undefined;
    const candidates = [
      this.servingArgumentOf(call, seen) ?? functionGivenTo(call),
      call.callee,
      /^(?:self|this)$/.test(call.receiver.spelling) ? undefined : call.receiver,
    ];
    return firstOf(candidates, (each) => (each instanceof ValueTerm ? each.definedHandler(seen) : undefined));
  }

  /** Of several functions that a wrapper is given, the one that its result hands the request to. */
  private servingArgumentOf(call: Call, seen: Set<Call>): Term | undefined {
    const given = functionsAmong([...call.args, ...call.labels.flatMap((label) => call.all(label))]);
    const placeOf = (term: Term | undefined): string | undefined => {
      const handler = term instanceof ValueTerm ? term.definedHandler(new Set(seen)) : undefined;
      return handler && `${handler.file}:${handler.line} ${handler.name}`;
    };
    const served = given.length > 1 && placeOf(this.returned);
    return served ? given.find((each) => placeOf(each) === served) : undefined;
  }

  private flattened(seen: Set<Known>): Term[] {
    if (!this.isList) return this.isGiven ? [this] : [];
    return isFirstVisit(seen, this.known) ? this.elements.flatMap((item) => item.flattened(seen)) : [];
  }
}
