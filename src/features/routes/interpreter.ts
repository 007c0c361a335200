// Follows an application's set-up code without running it: every branch is taken, and what is not known stays unknown.
import { firstOf } from "../../collections.js";
import { methodNamed } from "../../languages/routes.js";
import { mentionIn, SPREAD, typeNamedBy } from "../../model/expressions.js";
import type { FrameworkReader, RoutingRules } from "../../model/framework.js";
import type {
  Arguments,
  Case,
  Definition,
  Element,
  Entry,
  Expression,
  FileModel,
  Loop,
  Scope,
  Statement,
} from "../../model/model.js";
import type { ModelStore } from "../../resolve/store.js";
import type { Span } from "../../text/spans.js";
import type { Applied } from "./annotations.js";
import { Calls } from "./calls.js";
import { Extensions } from "./extensions.js";
import { membersOf, Names } from "./names.js";
import { RouterNode } from "./route-table.js";
import type { Trials } from "./trials.js";
import {
  binding,
  findFrame,
  force,
  GAP,
  holdsRouter,
  innerFrame,
  isVague,
  NOTHING,
  peek,
  pending,
  readVariable,
  spellingOf,
  textOrGap,
  textValue,
  UNKNOWN,
  valueIn,
  valuePartOf,
  type Closure,
  type Frame,
  type Given,
  type Instance,
  type Known,
  type TypeValue,
  type Value,
} from "./values.js";

/** Well before the stack ends. */
const MAX_DEPTH = 800;
/** For one file or one trial. */
const MAX_STEPS = 400_000;
/** Past this many in all, each further run is short, so that long ones cannot add up to a hang. */
const MAX_TOTAL_STEPS = 6_000_000;
const STEPS_WHEN_SPENT = 5_000;
const MAX_JOINED_LENGTH = 10_000;
const LOOKS_LIKE_ROUTE =
  /\(\s*["'`]\/|@\w*Mapping\b|\[(?:Http[A-Z]|Route)|^\s*(?:get|post|put|patch|delete|route) ?[({<]/m;

export interface LanguageSupport {
  readonly rules: RoutingRules;
  readonly store: ModelStore;
  /** Files with a framework's marker. */
  readonly seeds: ReadonlySet<string>;
  /** Seeds whose code runs. Any other file only has its names looked up. */
  readonly running: ReadonlySet<string>;
  /** Functions known to build routes. A call to one is followed even when it is handed no router. */
  readonly builderNames: ReadonlySet<string>;
  /** Every function is then tried, and each call that is given a path is followed. */
  readonly seeksRequests?: boolean;
  summaryOf(path: string): FileModel | undefined;
  moduleOf: ModelStore["moduleOf"];
  isWanted(path: string): boolean;
  /** Seeds whose uncalled functions are tried. */
  isTried(path: string): boolean;
}

/** The scope of the function around a definition, if there is one. */
function bodyAround({ scope: from }: Definition): Scope | undefined {
  let scope: Scope | undefined = from;
  while (scope && scope.owner?.kind !== "function") scope = scope.parent;
  return scope;
}

/** Paths may differ only in a final slash, or in a prefix that may be set: `/api` and `{?base}/api`. */
function commonPath(texts: readonly (string | undefined)[]): Known {
  const plain = texts.find((text) => text !== undefined && !text.includes(GAP));
  if (plain === undefined) return UNKNOWN;
  const bare = (text = GAP): string => text.replace(/\/$/, "");
  const isPrefixed = (text = ""): boolean => plain !== "" && text.startsWith(GAP) && text.endsWith(plain);
  return texts.every((text) => bare(text) === bare(plain) || isPrefixed(text)) ? textValue(plain) : UNKNOWN;
}

export class Interpreter {
  readonly names = new Names(this);
  readonly calls = new Calls(this);
  readonly extensions = new Extensions(this);
  readonly readers: FrameworkReader[] = [];
  /** Every named function and type that the seeds' code has declared outside any function. */
  readonly declared: (Closure | TypeValue)[] = [];
  /** Files that could not be parsed, or run to their end, within the limits. */
  readonly unread = new Set<string>();
  readonly annotations = new Map<Definition, readonly Applied[]>();
  private readonly frames = new Map<string, Frame>();
  private readonly types = new Map<string, TypeValue[]>();
  private depth = 0;
  private stepsLeft = 0;
  private stepsTaken = 0;
  /** Whether the statement that is running may not run. */
  isConditional = false;

  constructor(
    readonly language: LanguageSupport,
    readonly trials: Trials,
  ) {}

  /** Gives `work` a fresh allowance of steps. */
  start(file: string, work: () => void): void {
    const allowance = this.stepsTaken < MAX_TOTAL_STEPS ? MAX_STEPS : STEPS_WHEN_SPENT;
    this.stepsLeft = allowance;
    try {
      work();
    } catch (error) {
      // Thousands of values, each waiting on the one before, can exhaust the stack between two steps.
      if (!(error instanceof RangeError)) throw error;
      this.unread.add(file);
    }
    this.stepsTaken += allowance - this.stepsLeft;
  }

  isAtHand(path: string): boolean {
    return this.language.seeds.has(path) || this.frames.has(path);
  }

  /** A seed runs when its frame is first asked for. One whose code does not matter only declares its functions and types. */
  frameOf(path: string): Frame {
    const loaded = this.frames.get(path);
    if (loaded) return loaded;
    const { store, seeds, running } = this.language;
    const model = this.language.summaryOf(path);
    const frame: Frame = { file: path, model, values: new Map() };
    this.frames.set(path, frame);
    if (model ? model.wasTooDeep : store.holds(path)) this.unread.add(path);
    if (!model || !seeds.has(path)) return frame;
    const mayHideRoute = ({ start, end }: Span): boolean => LOOKS_LIKE_ROUTE.test(model.text.slice(start, end));
    if (model.errors.some(mayHideRoute) && this.language.isWanted(path)) this.unread.add(path);
    const isDeclaration = (each: Statement): boolean =>
      each.op === "declare" && (each.definition.kind === "function" || each.definition.kind === "type");
    this.trials.within(undefined, () =>
      this.run(running.has(path) ? model.body : model.body.filter(isDeclaration), frame),
    );
    return frame;
  }

  assume(variable: Parameters<NonNullable<FrameworkReader["assume"]>>[0]): Value | undefined {
    for (const reader of this.readers) {
      const router = reader.assume?.(variable);
      if (router instanceof RouterNode) return router;
    }
    return undefined;
  }

  foreignValue(name: string): Known {
    const text = this.language.rules.standardConstant?.(name) ?? firstOf(this.readers, (each) => each.setting?.(name));
    return text === undefined ? { is: "foreign", name } : textValue(text);
  }

  moduleAt(specifier: string | undefined, from: string): Known {
    const module = this.language.moduleOf(specifier, from);
    // A name that leads to no file is taken for a library's, whether or not a manifest declares it.
    return module === "foreign" || (!module && /^@?\w/.test(specifier ?? ""))
      ? { is: "foreign", name: specifier ?? "" }
      : module
        ? { is: "module", module }
        : UNKNOWN;
  }

  memberFrame({ node, frame }: Pick<TypeValue, "node" | "frame">, self: Value): Frame {
    return innerFrame(frame, { scope: node.inner, self });
  }

  methodOf(type: TypeValue, node: Definition, self: Instance): Closure {
    return { is: "function", node, frame: this.memberFrame(type, self), owner: type.node.name };
  }

  /** The value of a definition whose statement has not run, as files may use each other in a ring. */
  hoist(definition: Definition, from: Frame): Value {
    // The current object differs from frame to frame.
    if (typeNamedBy(definition.value)?.op === "definition" && definition.kind === "variable")
      return this.initialValueOf(definition, from);
    const body = bodyAround(definition);
    const home = findFrame(from, ({ scope, parent }) => !parent || (body && scope === body)) ?? from;
    const trial = home.parent && this.trials.current;
    const value = binding(() => this.trials.within(trial, () => this.initialValueOf(definition, home)));
    home.values.set(definition, value);
    return value;
  }

  initialValueOf(definition: Definition, frame: Frame): Value {
    const { kind, value, inner } = definition;
    if (kind === "function") return this.propose({ is: "function", node: definition, frame });
    if (kind === "type") return this.declareType(definition, frame);
    if (kind === "namespace") return inner ? { is: "namespace", scope: inner, frame } : UNKNOWN;
    const held = kind === "type-alias" ? typeNamedBy(value) : value;
    return held ? this.evaluate(held, frame) : UNKNOWN;
  }

  run(body: readonly Statement[], frame: Frame, isConditional = false): void {
    const outer = this.isConditional;
    this.isConditional = isConditional;
    for (const statement of body) this.step(frame, () => this.execute(statement, frame));
    this.isConditional = outer;
  }

  evaluate(expression: Expression, frame: Frame): Value {
    return this.step(frame, () => this.compute(expression, frame)) ?? UNKNOWN;
  }

  evaluateArguments({ args, labels }: Arguments, frame: Frame): Given[] {
    return args.flatMap((each, at): readonly Given[] => {
      const label = labels?.[at];
      const name = label === SPREAD ? undefined : label;
      const given = { name, value: this.evaluate(each, frame), spelling: spellingOf(each) };
      const spread = label === SPREAD || label === "**" ? force(given.value) : undefined;
      if (spread?.is === "object")
        return Array.from(spread.fields, ([name, value]) => ({ name, value, spelling: name }));
      // A rest parameter holds the arguments of both kinds that it took.
      const named = (spread?.is === "list" && spread.named) || undefined;
      return label === SPREAD ? [given, ...(named ?? [])] : (named ?? [given]);
    });
  }

  keyOf({ key, index, by }: Element, frame: Frame, look: (value: Value) => Value = peek): string | undefined {
    const computed = by && look(this.evaluate(by, frame));
    return key ?? index?.toString() ?? (computed?.is === "text" ? computed.text : undefined);
  }

  /** The types that a file declares, at its top or in a namespace. */
  typesIn(path: string): TypeValue[] {
    const frame = this.frameOf(path);
    const types =
      this.types.get(path) ??
      (frame.model?.definitions ?? [])
        .filter((each) => each.kind === "type" && !bodyAround(each))
        .map((each) => force(this.trials.within(undefined, () => this.valueOfDefinition(each, frame))))
        .filter((value) => value.is === "type");
    this.types.set(path, types);
    return types;
  }

  /** One value for several that a condition chooses between. Texts that differ leave it unknown. */
  merge(options: readonly Value[]): Value {
    if (options.length < 2) return options[0] ?? UNKNOWN;
    const router = options.findLast((option) => peek(option).is === "router");
    if (router) return router;
    return pending(() => {
      const known = options.map(force);
      const texts = new Set(known.map((option) => (option.is === "text" ? option.text : undefined)));
      if (texts.size > 1) return commonPath([...texts]);
      const lists = known.flatMap((option) => (option.is === "list" ? [option.items] : []));
      return lists.length > 0
        ? { is: "list", items: lists.flat() }
        : (known.find((option) => !isVague(option)) ?? UNKNOWN);
    });
  }

  private step<Result>({ file }: Frame, work: () => Result): Result | undefined {
    if (this.depth >= MAX_DEPTH || this.stepsLeft-- <= 0) return void this.unread.add(file);
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }

  private execute(statement: Statement, frame: Frame): void {
    switch (statement.op) {
      case "call":
        // It may have run already, for a definition that was needed early.
        if (!frame.values.has(statement)) frame.values.set(statement, this.calls.evaluate(statement, frame));
        return;
      case "declare":
        return this.declare(statement.definition, frame);
      case "assign":
        return this.assign(statement.target, this.evaluate(statement.value, frame), frame);
      case "return": {
        const value = this.evaluate(statement.value, frame);
        if (value.is !== "nothing") findFrame(frame, ({ results }) => results)?.results?.push(value);
        return;
      }
      case "branch":
        return statement.when && this.isRuledOut(statement.when, frame)
          ? undefined
          : this.run(statement.body, frame, true);
      case "loop":
        return this.loop(statement, frame);
    }
  }

  /** Only a switch on an HTTP method is decided, since any other known text may be a setting's default. */
  private isRuledOut({ subject, values }: Case, frame: Frame): boolean {
    const known = peek(this.evaluate(subject, frame));
    if (known.is !== "text" || !methodNamed(known.text)) return false;
    return values
      .map((each) => force(this.evaluate(each, frame)))
      .every((each) => each.is === "text" && each.text !== known.text);
  }

  private loop({ item, key, body, result }: Loop, frame: Frame): void {
    const items = this.entriesToVisit(this.evaluate(item.of, frame)).map((entry) => {
      const inner = innerFrame(frame);
      inner.values.set(key, entry[0]).set(item, entry[1]);
      this.run(body, inner, this.isConditional);
      return result ? this.evaluate(result.item, inner) : UNKNOWN;
    });
    if (result) frame.values.set(result.list, { is: "list", items });
  }

  private compute(expression: Expression, frame: Frame): Value {
    const valueOf = (part: Expression): Value => this.evaluate(part, frame);
    switch (expression.op) {
      case "text":
        return textValue(expression.text);
      case "join":
        return this.join(expression.parts, expression.parts.map(valueOf));
      case "reference": {
        const { of, name, space } = expression;
        return of ? this.names.memberOf(valueOf(of), name, space) : this.names.lookUp(expression, frame);
      }
      case "call":
        if (!valueIn(frame, expression)) this.execute(expression, frame);
        return valueIn(frame, expression) ?? UNKNOWN;
      case "element": {
        const known = valueIn(frame, expression);
        const key = known ? undefined : this.keyOf(expression, frame);
        return known ?? (key === undefined ? UNKNOWN : this.names.memberOf(valueOf(expression.of), key));
      }
      case "list":
        return { is: "list", items: expression.items.map(valueOf), spellings: expression.items.map(spellingOf) };
      case "record":
        return this.record(expression.entries, typeNamedBy(expression.type), frame);
      case "typed":
        return this.names.orByType(valueOf(expression.value), expression.type, frame);
      case "instance": {
        const members = expression.type.op === "definition" && expression.type.definition.inner;
        const self = members && findFrame(frame, ({ scope }) => scope === members)?.self;
        return self ? readVariable(self) : this.names.orByType(UNKNOWN, expression, frame);
      }
      case "receiver": {
        const self = findFrame(frame, ({ self }) => self)?.self;
        return self ? readVariable(self) : valueOf(expression.otherwise);
      }
      case "definition":
        return this.valueOfDefinition(expression.definition, frame);
      case "module":
        return this.moduleAt(expression.specifier, frame.file);
      case "either": {
        const options = expression.options.map(valueOf);
        // With null for its URL, a request is not made.
        const given = this.language.seeksRequests ? options.filter(({ is }) => is !== "nothing") : options;
        return expression.isFallback ? this.firstKnown(given) : this.merge(given);
      }
      case "super": {
        const self = force(valueOf(expression.of));
        return (self.is === "object" && this.names.routerWithin(self)) || UNKNOWN;
      }
      case "nothing":
        return NOTHING;
      default:
        return UNKNOWN;
    }
  }

  valueOfDefinition(definition: Definition, frame: Frame): Value {
    const { owner } = definition.scope;
    if (owner?.kind === "type" && owner.name !== "" && definition.name !== "")
      return this.names.memberOf(this.valueOfDefinition(owner, frame), definition.name);
    if (!valueIn(frame, definition)) this.declare(definition, frame);
    return readVariable(valueIn(frame, definition) ?? UNKNOWN);
  }

  private firstKnown(options: readonly Value[]): Value {
    return (
      options.find((option) => peek(option).is === "router") ??
      pending(() => options.find((option) => !isVague(force(option))) ?? UNKNOWN)
    );
  }

  /** The body of a loop over something unknown is still read once. */
  private entriesToVisit(collection: Value): (readonly [key: Value, item: Value])[] {
    const known = this.language.seeksRequests ? peek(collection) : force(collection);
    if (known.is === "list" && (known.items.length > 0 || known.isWhole))
      return known.items.map((item) => [UNKNOWN, item]);
    // A named type of list or map has no members of its own.
    if (known.is === "object" && known.fields.size > 0 && !(known.type && membersOf(known.type.node, "variable")[0]))
      return [...known.fields].map(([key, item]) => [textValue(key), item]);
    return [[UNKNOWN, UNKNOWN]];
  }

  private join(parts: readonly Expression[], values: readonly Value[]): Value {
    const compute = (): Value => {
      const known = values.map(force);
      if (known.some((part) => part.is === "list" || part.is === "router")) {
        const items = known.flatMap((part) => (part.is === "list" ? part.items : [part]));
        return items.length > MAX_JOINED_LENGTH ? UNKNOWN : { is: "list", items };
      }
      const text = known.map((part, at) => textOrGap(part, spellingOf(parts[at]))).join("");
      return text.length > MAX_JOINED_LENGTH ? UNKNOWN : textValue(text);
    };
    return values.some((value) => peek(value).is === "pending") ? pending(compute) : compute();
  }

  private record(entries: readonly Entry[], written: Expression | undefined, frame: Frame): Value {
    const fields = new Map<string, Value>();
    for (const { name, value } of entries) {
      const given = this.evaluate(value, frame);
      const spread = name === undefined ? force(given) : undefined;
      if (name !== undefined) fields.set(name, given);
      else if (spread?.is === "object") for (const [key, field] of spread.fields) fields.set(key, field);
    }
    const type = written && peek(this.evaluate(written, frame));
    // Only a router's holder is worth the parsing that it may take to find its type at once.
    if (type?.is !== "pending" || holdsRouter({ is: "object", fields })) return this.objectOf(fields, type);
    const trial = this.trials.current;
    return pending(() => this.trials.within(trial, () => this.objectOf(fields, type)));
  }

  private objectOf(fields: Map<string, Value>, written: Value | undefined): Value {
    const named = written && force(written);
    if (named?.is === "foreign" && fields.size === 0) return named;
    const type = named?.is === "object" ? named.type : named;
    if (type?.is !== "type") return { is: "object", fields };
    // A literal may give its fields by position.
    for (const [at, { name }] of fields.has("0") ? membersOf(type.node, "variable").entries() : []) {
      const field = fields.get(String(at));
      if (field) fields.set(name, field);
    }
    const object = this.trials.noteObject({ is: "object", fields, type });
    if (this.language.rules.hasStructs && holdsRouter(object)) this.fillStruct(fields, type);
    return object;
  }

  /** Only for a router's wrapper: the fields of any other struct may be filled from settings, by code that is not followed. */
  private fillStruct(fields: Map<string, Value>, type: TypeValue): void {
    for (const base of this.names.basesOf(type)) {
      const part = base.is === "type" ? peek(fields.get(base.node.name) ?? UNKNOWN) : UNKNOWN;
      for (const [name, field] of part.is === "object" ? part.fields : [])
        if (!fields.has(name)) fields.set(name, field);
    }
    for (const { name, value } of membersOf(type.node, "variable"))
      if (!fields.has(name) && mentionIn(value)?.name === "string") fields.set(name, textValue(""));
  }

  private register(value: Closure | TypeValue): void {
    const isLocal = findFrame(value.frame, ({ results }) => results);
    if (!isLocal && value.node.name !== "" && this.language.seeds.has(value.frame.file)) this.declared.push(value);
  }

  private propose(closure: Closure): Closure {
    this.register(closure);
    if (this.language.isTried(closure.frame.file) && closure.node.body?.length) this.trials.propose(closure);
    return closure;
  }

  private declareType(node: Definition, frame: Frame): TypeValue {
    const shared: { -readonly [Key in keyof Instance]: Instance[Key] } = { is: "object", fields: new Map() };
    const type: TypeValue = { is: "type", node, frame, shared };
    shared.type = type;
    if (!this.language.seeds.has(frame.file)) return type;
    if (node.name === "") {
      this.declareAttached(node, frame);
      return type;
    }
    this.register(type);
    for (const { name } of membersOf(node, "type")) this.names.memberOf(type, name);
    if (this.language.isTried(frame.file))
      for (const method of membersOf(node, "function"))
        if (method.body?.length) this.trials.propose(this.methodOf(type, method, shared));
    // Reading a field makes the closures that it holds, which are then tried.
    if (this.language.seeksRequests)
      for (const { name, value } of membersOf(node, "variable"))
        if (value && /^(?:definition|record)$/.test(valuePartOf(value).op)) this.names.memberOf(type, name);
    return type;
  }

  /** The methods that a block adds to a type which is declared elsewhere. */
  private declareAttached(node: Definition, frame: Frame): void {
    const { attachedTo } = node;
    if (!attachedTo) return;
    const members = this.memberFrame(
      { node, frame },
      binding(() => this.evaluate(attachedTo, frame)),
    );
    const owner = mentionIn(attachedTo)?.name;
    for (const method of membersOf(node, "function"))
      frame.values.set(method, this.propose({ is: "function", node: method, frame: members, owner }));
  }

  /** An import is followed only when its name is used. An exported object is made at once, so that its methods are tried. */
  private declare(definition: Definition, frame: Frame): void {
    const lazy = frame.values.get(definition) ?? binding(() => this.initialValueOf(definition, frame));
    frame.values.set(definition, lazy);
    if (definition.kind === "alias" && (!definition.value || valuePartOf(definition.value).op !== "record")) return;
    const value = readVariable(lazy);
    const namesakes = this.isConditional ? (definition.scope.bindings?.get(definition.name) ?? []) : [];
    const earlier = namesakes.findLast((each) => each !== definition && valueIn(frame, each));
    frame.values.set(definition, earlier ? this.replacing(valueIn(frame, earlier) ?? UNKNOWN, value) : value);
  }

  /** A text that a condition may replace with a setting is that setting's default. */
  private replacing(earlier: Value, value: Value): Value {
    if (!this.isConditional || peek(earlier).is !== "text") return value;
    return pending(() => (isVague(force(value)) ? earlier : this.merge([earlier, value])));
  }

  private assign(target: Expression, value: Value, frame: Frame): void {
    const variable = target.op === "reference" && !target.of ? this.names.variableOf(target, frame) : undefined;
    if (variable) {
      const { values } = findFrame(frame, (each) => each.values.has(variable)) ?? frame;
      const earlier = values.get(variable) ?? UNKNOWN;
      // What the variable's type told is worth more than a value that tells nothing.
      const keepsEarlier = isVague(peek(value)) && ["router", "object"].includes(peek(earlier).is);
      if (!keepsEarlier) values.set(variable, this.replacing(earlier, value));
      return;
    }
    const name = target.op === "element" ? target.key : target.op === "reference" ? target.name : undefined;
    if (name === undefined || isVague(value)) return;
    // Only a router is worth the parsing that it may take to find its place.
    const isRouter = holdsRouter(value, 0);
    if (isRouter && target.op === "reference" && this.names.assignElsewhere(target, value, frame)) return;
    const owner = (isRouter ? force : peek)(
      "of" in target && target.of
        ? this.evaluate(target.of, frame)
        : (findFrame(frame, ({ self }) => self)?.self ?? UNKNOWN),
    );
    const object = owner.is === "type" ? owner.shared : owner;
    if (object.is === "object") object.fields.set(name, value);
  }
}
