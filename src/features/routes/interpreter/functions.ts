// Following the repository's own functions: now if they may add routes, and else when their result is needed.
import { VISITS } from "../../../languages/collection-calls.js";
import { TRAILING } from "../../../model/expressions.js";
import type { Place } from "../../../model/framework.js";
import type { Definition } from "../../../model/model.js";
import { CallStack } from "./call-stack.js";
import type { CallSite } from "./call-terms.js";
import { merge } from "./choices.js";
import { innerFrame, type Frame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { argumentsFor } from "./parameters.js";
import { rowAmong } from "./rows.js";
import {
  advance,
  holdsRouter,
  looksLikePath,
  NOTHING,
  peek,
  pending,
  spellsRoute,
  UNKNOWN,
  type Argument,
  type Closure,
  type Value,
} from "./values.js";

const ROUTES_METHOD = /routes$/i;

function holdsPath(value: Value): boolean {
  const known = peek(value);
  return known.is === "text" && /^[\w{?}.-]*\/\w/.test(known.text);
}

/** A decorator's factory is given the router, and the function that it returns adds the route. */
const closesOverRouter = ({ frame: { results, values } }: Closure): boolean =>
  results !== undefined && [...values.values()].some((value) => holdsRouter(value, 0));

/** Where a type is kept at run time, a helper may take its route from it. */
function bindTypeArguments({ typeParameters }: Definition, site: CallSite, frame: Frame): void {
  if (!typeParameters) return;
  for (const [at, type] of site.typeArguments?.().entries() ?? []) {
    const parameter = typeParameters[at];
    if (parameter) frame.values.set(parameter, type);
  }
}

export class Functions {
  /** A call that waits keeps its stack, so that recursion ends however late it is followed. */
  stack = new CallStack();
  /** Functions that touched no router, and so need not run again unless they are handed one. */
  private readonly idle = new Set<Definition>();
  /** The names of the functions that touched one. A call of such a name is followed even where its receiver has to be worked out. */
  private readonly busy = new Set<string>();
  /** The functions that are given to a call such as `forEach`. One runs with no item only if the items are not known. */
  private readonly visitors = new Set<Definition>();
  /** Grows whenever a framework takes part, which tells the functions that matter from those that do not. */
  private activity = 0;
  /** The calls in which one did, each as `file:line`. */
  readonly answered = new Set<string>();

  constructor(private readonly interpreter: Interpreter) {}

  noteAnswer({ file, line }: Place): void {
    this.activity++;
    this.answered.add(`${file}:${line}`);
  }

  /** For a framework that calls the application back. */
  callBack(callee: Value, args: readonly Value[]): Value {
    const known = this.interpreter.names.unwrap(callee);
    const given = args.map((value) => ({ value, spelling: "" }));
    if (known.is === "type") return this.interpreter.calls.apply(known, given);
    if (known.is !== "function") return UNKNOWN;
    if (args.length > 0 || !this.visitors.has(known.node)) return this.inLoop(args, () => this.follow(known, given));
    const items = (known.node.parameters ?? []).map(() => ({ value: UNKNOWN, spelling: "" }));
    return this.inLoop(undefined, () => this.follow(known, items));
  }

  /** Runs a function with whatever its parameters' types suggest. */
  try(closure: Closure): Value {
    const run = (): Value => this.runBody(closure);
    return this.visitors.has(closure.node) ? this.inLoop(undefined, run) : run();
  }

  /** Runs one turn of a loop. With no `items`, they are not known. */
  inLoop(items: readonly Value[] | undefined, turn: () => Value): Value {
    if (this.interpreter.plan.seeksRequests) return turn();
    return this.calledFrom(this.stack.inLoop({ row: items && rowAmong(items), isOpenLoop: !items }), turn);
  }

  noteVisitor({ name, args }: CallSite): void {
    const first = peek(args[0]?.value ?? UNKNOWN);
    if (first.is === "function" && VISITS.test(name)) this.visitors.add(first.node);
  }

  /** Whether a call is followed even if nothing needs its result. */
  matters(closure: Closure, args: readonly Argument[]): boolean {
    if (args.some(({ value }) => holdsRouter(value)) || holdsRouter(closure.frame.self ?? UNKNOWN, 1)) return true;
    if (this.interpreter.plan.seeksRequests) return args.some(({ value }) => holdsPath(value));
    if (closesOverRouter(closure)) return true;
    const self = peek(closure.frame.self ?? UNKNOWN);
    // A method such as `initRoutes()` may fill a table in the object that has just been made.
    if (self.is === "object" && self !== self.type?.shared && ROUTES_METHOD.test(closure.node.name)) return true;
    const looksLikeRoute = looksLikePath(args[0]?.value) || spellsRoute(args) || args.at(-1)?.name === TRAILING;
    if (this.idle.has(closure.node) && !looksLikeRoute) return false;
    return this.interpreter.plan.running.has(closure.frame.file);
  }

  /** Whether the call may add routes, and so is worth the parsing that it may take to find its callee at once. */
  isUrgent({ name, args, at }: CallSite): boolean {
    const { plan, trials } = this.interpreter;
    const last = peek(args.at(-1)?.value ?? UNKNOWN);
    return (
      args.some(({ value }) => holdsRouter(value)) ||
      (VISITS.test(name) && last.is === "function" && closesOverRouter(last)) ||
      looksLikePath(args[0]?.value) ||
      spellsRoute(args) ||
      plan.builderNames.has(name) ||
      this.busy.has(name) ||
      (!trials.current && !plan.seeksRequests && plan.running.has(at.file))
    );
  }

  call(closure: Closure, site: CallSite): Value {
    const result = this.later(() => this.follow(closure, site.args, site), site, closure);
    if (result.is === "pending" && this.matters(closure, site.args)) advance(result);
    return result;
  }

  follow(closure: Closure, args: readonly Argument[], site?: CallSite): Value {
    const { node } = closure;
    if (this.stack.has(node)) return UNKNOWN;
    const { trials } = this.interpreter;
    const before = this.activity;
    if (!this.interpreter.plan.seeksRequests) trials.noteCall(node);
    const result = this.runBody(closure, args, site);
    if (this.activity === before) this.idle.add(node);
    else if (node.name !== "") this.busy.add(node.name);
    if (this.activity > before && site) this.noteAnswer(site.at);
    return result;
  }

  /** The result of a call that is made only when something needs it. */
  later(compute: () => Value, site: CallSite, callee: Value): Value {
    const { trials } = this.interpreter;
    const trial = trials.current;
    const { stack } = this;
    return pending(
      () => trials.within(trial, () => this.calledFrom(stack, compute)),
      this.interpreter.calls.describe(site, callee),
    );
  }

  calledFrom<Result>(stack: CallStack, work: () => Result): Result {
    const outer = this.stack;
    this.stack = stack;
    try {
      return work();
    } finally {
      this.stack = outer;
    }
  }

  /** With no `args`, nothing is known of the arguments. */
  private runBody(closure: Closure, args?: readonly Argument[], site?: CallSite): Value {
    const { interpreter } = this;
    const { node } = closure;
    const results: Value[] = [];
    const frame = innerFrame(closure.frame, { scope: node.inner, results, site });
    if (site) bindTypeArguments(node, site, frame);
    this.bindParameters(closure, args, frame);
    const stack = this.stackAround(closure).with(node, args ?? [], site);
    this.calledFrom(stack, () => interpreter.run(node.body ?? [], frame));
    return interpreter.names.orByType(merge(results), node.returnType, closure.frame);
  }

  private bindParameters(closure: Closure, args: readonly Argument[] | undefined, frame: Frame): void {
    const { names, plan } = this.interpreter;
    const { parameters = [] } = closure.node;
    const given = args ? argumentsFor(parameters, args) : [];
    const leftOut = args ? NOTHING : UNKNOWN;
    for (const [at, { definition, fallback }] of parameters.entries()) {
      const usual = given[at] ?? (fallback ? this.interpreter.evaluate(fallback, frame) : leftOut);
      // An empty default stands in for a part of a URL that callers give.
      const isStandIn = !args && plan.seeksRequests && usual.is === "text" && usual.text === "";
      const value = isStandIn ? UNKNOWN : usual;
      frame.values.set(definition, names.orByType(value, definition.value, closure.frame, definition.name));
    }
  }

  /** What a closure over a router adds is declared where its maker was called, so that call is put back on the stack. */
  private stackAround(closure: Closure): CallStack {
    const { scope, site } = closure.frame;
    const maker = site && scope?.owner;
    const hasReturned = maker && !this.stack.has(maker);
    return hasReturned && closesOverRouter(closure) ? this.stack.with(maker, site.args, site) : this.stack;
  }
}
