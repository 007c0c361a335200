// Follows an application's set-up code without running it: every branch is taken, and what is not known stays unknown.
import type { CallRules, ModuleResolver } from "../../resolve/call-rules.js";
import { Calls } from "./calls.js";
import type { FrameworkReader, RoutingRules } from "../../model/framework.js";
import { Names } from "./names.js";
import type { Argument, Binding, Block, Expression, FunctionExpression, TypeExpression } from "../../model/program.js";
import { RouterNode } from "./route-table.js";
import type { Sources } from "./sources.js";
import type { Trials } from "./trials.js";
import {
  force,
  innerScope,
  isVague,
  NOTHING,
  outermost,
  peek,
  pending,
  readVariable,
  spellingOf,
  textOrGap,
  textValue,
  UNKNOWN,
  type Closure,
  type Given,
  type Instance,
  type Known,
  type Scope,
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

export interface LanguageSupport {
  readonly rules: RoutingRules;
  readonly callRules: CallRules;
  readonly modules: ModuleResolver;
  readonly sources: Sources;
  /** Files with a framework's clue. */
  readonly seeds: ReadonlySet<string>;
  /** Seeds whose code runs. Any other file only has its names looked up. */
  readonly running: ReadonlySet<string>;
  /** Functions known to build routes. A call to one is followed even when it is handed no router. */
  readonly builderNames: ReadonlySet<string>;
  /** Seeds whose uncalled functions are tried. */
  isTried(path: string): boolean;
}

const topLevelOf = (body: readonly Expression[]): Expression[] =>
  body.flatMap((statement) =>
    statement.op === "block" && !statement.isScope ? topLevelOf(statement.body) : [statement],
  );

export class Interpreter {
  readonly names = new Names(this);
  readonly calls = new Calls(this);
  readonly readers: FrameworkReader[] = [];
  /** Every named function and type that the seeds' code has declared outside any function. */
  readonly declared: (Closure | TypeValue)[] = [];
  private readonly scopes = new Map<string, Scope>();
  private readonly hoisted = new Map<Binding, Value>();
  private depth = 0;
  private stepsLeft = 0;
  private stepsTaken = 0;
  private isConditional = false;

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
      this.giveUp(file);
    }
    this.stepsTaken += allowance - this.stepsLeft;
  }

  private giveUp(file: string): Value {
    this.language.sources.unread.add(file);
    return UNKNOWN;
  }

  isAtHand(path: string): boolean {
    return this.language.seeds.has(path) || this.scopes.has(path);
  }

  scopeOf(path: string): Scope {
    const loaded = this.scopes.get(path);
    if (loaded) return loaded;
    const scope: Scope = { file: path, names: new Map() };
    this.scopes.set(path, scope);
    const program = this.language.sources.programOf(path, this.language.running.has(path));
    for (const statement of topLevelOf(program)) this.hoist(statement, scope);
    if (this.language.seeds.has(path)) this.trials.within(undefined, () => this.runSeed(program, scope));
    return scope;
  }

  /** The types of all seeds, including those that have not run yet. */
  declaredTypes(): TypeValue[] {
    for (const path of this.language.seeds) if (this.language.isTried(path)) this.scopeOf(path);
    return this.declared.filter((each) => each.is === "type");
  }

  assume(variable: Parameters<NonNullable<FrameworkReader["assume"]>>[0]): Value | undefined {
    for (const reader of this.readers) {
      const router = reader.assume?.(variable);
      if (router instanceof RouterNode) return router;
    }
    return undefined;
  }

  foreignValue(name: string): Known {
    for (const reader of this.readers) {
      const text = reader.setting?.(name);
      if (text !== undefined) return textValue(text);
    }
    return { is: "foreign", name };
  }

  memberScope(type: TypeValue, self: Instance): Scope {
    const scope = { ...innerScope(type.scope), self };
    scope.names.set("this", self);
    return scope;
  }

  methodOf(type: TypeValue, node: FunctionExpression, self: Instance): Closure {
    return { is: "function", node, scope: this.memberScope(type, self), self, owner: type.node.name };
  }

  valueOfBinding({ value, type }: Binding, scope: Scope): Value {
    const given = this.evaluate(value, scope);
    return type ? this.names.orByType(given, { type }, scope) : given;
  }

  /** The value of the last statement. */
  run(body: readonly Expression[], scope: Scope, isConditional = false): Value {
    const outer = this.isConditional;
    this.isConditional = isConditional;
    let last: Value = UNKNOWN;
    for (const statement of body) last = this.evaluate(statement, scope);
    this.isConditional = outer;
    return last;
  }

  evaluate(expression: Expression, scope: Scope): Value {
    if (this.depth >= MAX_DEPTH || this.stepsLeft-- <= 0) return this.giveUp(scope.file);
    this.depth++;
    try {
      return this.compute(expression, scope);
    } finally {
      this.depth--;
    }
  }

  evaluateArguments(args: readonly Argument[], scope: Scope): Given[] {
    return args.map(({ name, value }) => ({ name, value: this.evaluate(value, scope), spelling: spellingOf(value) }));
  }

  /** One value for several that a condition chooses between. Texts that differ leave it unknown. */
  merge(options: readonly Value[]): Value {
    if (options.length < 2) return options[0] ?? UNKNOWN;
    const router = options.findLast((option) => peek(option).is === "router");
    if (router) return router;
    return pending(() => {
      const known = options.map(force);
      const texts = new Set(known.map((option) => (option.is === "text" ? option.text : undefined)));
      if (texts.size > 1) return UNKNOWN;
      const lists = known.flatMap((option) => (option.is === "list" ? [option.items] : []));
      return lists.length > 0
        ? { is: "list", items: lists.flat() }
        : (known.find((option) => !isVague(option)) ?? UNKNOWN);
    });
  }

  /** Top-level names are bound before any statement runs, as files may use each other in a ring. */
  private hoist(statement: Expression, scope: Scope): void {
    if (statement.op === "open") this.open(statement.source, scope);
    if (statement.op !== "bind") return;
    const earlier = scope.names.get(statement.name);
    const before = earlier ? { ...innerScope(scope), names: new Map([[statement.name, earlier]]) } : scope;
    const compute = (): Value =>
      this.trials.within(undefined, () =>
        this.valueOfBinding(statement, this.language.running.has(scope.file) ? scope : before),
      );
    const value: Value = { is: "pending", isBinding: true, compute };
    this.hoisted.set(statement, value);
    scope.names.set(statement.name, value);
  }

  private runSeed(program: readonly Expression[], scope: Scope): void {
    if (this.language.running.has(scope.file)) return void this.run(program, scope);
    for (const statement of topLevelOf(program)) {
      if (statement.op === "bind" && (statement.value.op === "type" || statement.value.op === "function"))
        this.evaluate(statement, scope);
    }
  }

  private open(source: Expression, scope: Scope): void {
    (scope.opened ??= []).push(pending(() => this.evaluate(source, scope)));
  }

  private compute(expression: Expression, scope: Scope): Value {
    const valueOf = (part: Expression): Value => this.evaluate(part, scope);
    switch (expression.op) {
      case "text":
        return textValue(expression.text);
      case "join":
        return this.join(expression.parts, expression.parts.map(valueOf));
      case "name":
        return this.names.lookUp(expression.name, scope);
      case "member":
        return this.names.memberOf(valueOf(expression.of), expression.name);
      case "call":
        return this.calls.evaluate(expression, scope);
      case "list":
        return { is: "list", items: expression.items.map(valueOf), spellings: expression.items.map(spellingOf) };
      case "record":
        return this.record(expression.entries, expression.type, scope);
      case "function":
        return this.declareFunction(expression, scope);
      case "type":
        return this.declareType(expression, scope);
      case "module":
        return this.moduleAt(expression.specifier, scope.file);
      case "open":
        if (scope.parent) this.open(expression.source, scope);
        return UNKNOWN;
      case "bind":
        return this.bind(expression, scope);
      case "assign":
        return this.assign(expression.target, valueOf(expression.value), scope);
      case "return":
        return this.addResult(valueOf(expression.value), scope);
      case "block":
        return this.runBlock(expression, scope);
      case "each":
        for (const [key, item] of this.entriesToVisit(valueOf(expression.of))) {
          const inner = innerScope(scope);
          inner.names.set(expression.key ?? "", key).set(expression.name, item);
          this.run(expression.body, inner, this.isConditional);
        }
        return UNKNOWN;
      case "first": {
        const options = expression.options.map(valueOf);
        return (
          options.find((option) => peek(option).is === "router") ??
          pending(() => options.find((option) => !isVague(force(option))) ?? UNKNOWN)
        );
      }
      case "either":
        return this.merge(expression.options.map(valueOf));
      case "elided":
        return valueOf(this.language.sources.bodyAt(scope.file, expression.offset));
      case "cut":
        return this.giveUp(scope.file);
      case "nothing":
        return NOTHING;
      case "unknown":
        return UNKNOWN;
    }
  }

  moduleAt(specifier: string, from: string): Known {
    const { rules, modules } = this.language;
    const module = rules.libraries?.test(specifier) ? "foreign" : modules.resolve(specifier, from);
    return module === "foreign" ? { is: "foreign", name: specifier } : module ? { is: "module", module } : UNKNOWN;
  }

  private runBlock({ body, isScope, isConditional = false }: Block, scope: Scope): Value {
    return this.run(body, isScope ? innerScope(scope) : scope, isConditional || this.isConditional);
  }

  /** The body of a loop over something unknown is still read once. */
  private entriesToVisit(collection: Value): (readonly [key: Value, item: Value])[] {
    const known = force(collection);
    if (known.is === "list" && (known.items.length > 0 || known.isWhole))
      return known.items.map((item) => [UNKNOWN, item]);
    if (known.is === "object" && !known.type && known.fields.size > 0)
      return [...known.fields].map(([key, item]) => [textValue(key), item]);
    return [[UNKNOWN, UNKNOWN]];
  }

  private join(parts: readonly Expression[], values: readonly Value[]): Value {
    const compute = (): Value => {
      const known = values.map(force);
      if (known.some((part) => part.is === "list")) {
        const items = known.flatMap((part) => (part.is === "list" ? part.items : [part]));
        return items.length > MAX_JOINED_LENGTH ? UNKNOWN : { is: "list", items };
      }
      const text = known.map((part, at) => textOrGap(part, spellingOf(parts[at]))).join("");
      return text.length > MAX_JOINED_LENGTH ? UNKNOWN : textValue(text);
    };
    return values.some((value) => peek(value).is === "pending") ? pending(compute) : compute();
  }

  private record(entries: readonly Argument[], written: Expression | undefined, scope: Scope): Value {
    const fields = new Map<string, Value>();
    for (const { name, value } of entries) {
      const given = this.evaluate(value, scope);
      const spread = name === undefined ? force(given) : undefined;
      if (name !== undefined) fields.set(name, given);
      else if (spread?.is === "object") for (const [key, field] of spread.fields) fields.set(key, field);
    }
    const type = written && force(this.evaluate(written, scope));
    if (type?.is === "foreign" && fields.size === 0) return type;
    if (type?.is !== "type") return { is: "object", fields };
    // A literal may give its fields by position.
    for (const [at, { name }] of type.node.members.entries()) {
      const field = fields.get(String(at));
      if (field) fields.set(name, field);
    }
    return { is: "object", fields, type };
  }

  private register(value: Closure | TypeValue): void {
    let isLocal = false;
    for (let scope: Scope | undefined = value.scope; scope; scope = scope.parent)
      isLocal ||= scope.results !== undefined;
    if (!isLocal && value.node.name !== "" && this.language.seeds.has(value.scope.file)) this.declared.push(value);
  }

  private declareFunction(node: FunctionExpression, scope: Scope): Closure {
    const closure: Closure = { is: "function", node, scope, owner: node.owner };
    this.register(closure);
    if (this.language.isTried(scope.file)) this.trials.propose(closure);
    return closure;
  }

  private declareType(node: TypeExpression, scope: Scope): TypeValue {
    const shared: { -readonly [Key in keyof Instance]: Instance[Key] } = { is: "object", fields: new Map() };
    const type: TypeValue = { is: "type", node, scope, shared };
    shared.type = type;
    if (!this.language.seeds.has(scope.file)) return type;
    this.register(type);
    for (const { name, value } of node.members) {
      if (value.op === "type") this.names.memberOf(type, name);
      if (value.op === "function" && this.language.isTried(scope.file))
        this.trials.propose(this.methodOf(type, value, shared));
    }
    return type;
  }

  private bind(binding: Binding, from: Scope): Value {
    const scope = binding.isGlobal ? outermost(from) : from;
    const hoisted = from.parent ? undefined : this.hoisted.get(binding);
    const lazy = hoisted ?? { is: "pending", isBinding: true, compute: () => this.valueOfBinding(binding, from) };
    const value = binding.isLazy ? lazy : readVariable(lazy);
    const earlier = scope.names.get(binding.name);
    scope.names.set(
      binding.name,
      earlier && earlier !== lazy && !binding.isLazy ? this.replacing(earlier, value) : value,
    );
    return value;
  }

  private replacing(earlier: Value, value: Value): Value {
    return this.isConditional && peek(earlier).is === "text" ? this.merge([earlier, value]) : value;
  }

  private assign(target: Expression, value: Value, from: Scope): Value {
    if (target.op === "member") {
      const owner = peek(this.evaluate(target.of, from));
      const object = owner.is === "type" ? owner.shared : owner;
      if (object.is === "object" && !isVague(value)) object.fields.set(target.name, value);
    } else if (target.op === "name") {
      let scope: Scope | undefined = from;
      while (scope && !scope.names.has(target.name)) scope = scope.parent;
      const earlier = scope?.names.get(target.name) ?? UNKNOWN;
      // What the variable's type told is worth more than a value that tells nothing.
      const keepsEarlier = isVague(peek(value)) && ["router", "object"].includes(peek(earlier).is);
      if (!keepsEarlier) (scope ?? from).names.set(target.name, this.replacing(earlier, value));
    }
    return value;
  }

  private addResult(value: Value, from: Scope): Value {
    let scope: Scope | undefined = from;
    while (scope && !scope.results) scope = scope.parent;
    if (value.is !== "nothing") scope?.results?.push(value);
    return UNKNOWN;
  }
}
