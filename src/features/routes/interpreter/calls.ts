// What a call does: a framework answers it, the repository's own function is followed, or it waits until it is needed.
import { groupBy } from "../../../collections.js";
import { TRAILING, typeNamedBy } from "../../../model/expressions.js";
import type { Call, Reply } from "../../../model/framework.js";
import type { Call as CallExpression, Definition, Expression, Reference } from "../../../model/model.js";
import { lastPartOf } from "../../../syntax/nodes.js";
import { CallStack } from "./call-stack.js";
import { ValueCall, type Site } from "./call-terms.js";
import { merge } from "./choices.js";
import type { Interpreter } from "./interpreter.js";
import { accepts, argumentsFor } from "./parameters.js";
import { valueOfReply } from "./terms.js";
import type { Trial } from "./trials.js";
import {
  advance,
  findFrame,
  force,
  holdsRouter,
  innerFrame,
  lineAt,
  looksLikePath,
  NOTHING,
  peek,
  pending,
  spellingOf,
  UNKNOWN,
  valueIn,
  type Closure,
  type Frame,
  type Given,
  type Instance,
  type Known,
  type TypeValue,
  type Value,
} from "./values.js";

const ROUTES_METHOD = /routes$/i;
const TAKES_HANDLER = /^(?:get|post|put|patch|delete|head|options|all|any|(?:handle|method)(?:func)?)$/i;

function holdsPath(value: Value): boolean {
  const known = peek(value);
  return known.is === "text" && /^[\w{?}.-]*\/\w/.test(known.text);
}

export class Calls {
  /** A call that waits keeps its stack, so that recursion ends however late it is followed. */
  private running = new CallStack();
  /** Functions that touched no router, and so need not run again unless they are handed one. */
  private readonly idle = new Set<Definition>();
  /** The names of those that did. A call of such a name is followed even where its receiver has to be worked out. */
  private readonly busy = new Set<string>();
  /** Calls that hand a router to a method of an object whose class is not known. */
  private readonly openCalls: { readonly site: Site; readonly trial: Trial | undefined }[] = [];
  /** Grows whenever a framework takes part, which tells the functions that matter from those that do not. */
  private activity = 0;

  constructor(private readonly interpreter: Interpreter) {}

  evaluate(call: CallExpression, frame: Frame): Value {
    const { interpreter } = this;
    const { names, expressions } = interpreter;
    const callee = call.callee.op === "typed" ? call.callee.value : call.callee;
    const receiving = this.receivingClosure(callee, frame);
    if (receiving) return this.follow(receiving, expressions.argumentsOf(call, frame));
    const { name = "", of, space } = this.memberCalled(callee, frame);
    const subject = interpreter.evaluate(of ?? callee, frame);
    const site: Site = {
      name,
      space,
      args: expressions.argumentsOf(call, frame),
      at: { file: frame.file, line: lineAt(frame, call.at) },
      typeArguments: () => (call.typeArgs ?? []).map((each) => interpreter.evaluate(typeNamedBy(each) ?? each, frame)),
      receiver: of && { value: subject, spelling: spellingOf(of) },
    };
    if ((of ?? callee).op === "super") return this.callBase(site, frame);
    this.notifyObservers(site, subject);
    const isUrgent = this.isUrgent(site);
    const make = (): Value => (of ? this.callMethod(force(subject), site, isUrgent) : this.call(force(subject), site));
    if (peek(subject).is !== "pending" || isUrgent) return make();
    return this.later(make, site, of ? names.memberOf(subject, name) : subject);
  }

  /** For a framework that calls the application back. */
  callBack(callee: Value, args: readonly Value[]): Value {
    const known = this.interpreter.names.unwrap(callee);
    const given = args.map((value) => ({ value, spelling: "" }));
    return known.is === "function" ? this.follow(known, given) : UNKNOWN;
  }

  /** Calls a function, or makes an object, outside any statement. */
  apply(callee: Closure | TypeValue, args: readonly Given[]): Value {
    const at = { file: callee.frame.file, line: lineAt(callee.frame, callee.node.at) };
    return this.call(callee, { name: callee.node.name, args, at });
  }

  /** Runs a function with whatever its parameters' types suggest. */
  try(closure: Closure): Value {
    return this.runBody(closure);
  }

  /**
   * Injection or a scan may supply such objects. Where only one call has its name, it reaches each method of that name
   * which nothing else calls.
   */
  followOpenCalls(): void {
    const { trials } = this.interpreter;
    const counting = this.openCalls.filter(({ trial }) => trials.counts(trial));
    for (const [name, [only, other]] of groupBy(counting, ({ site }) => site.name)) {
      if (!only || other) continue;
      for (const method of trials.uncalledMethods(name, only.trial))
        this.interpreter.start(method.frame.file, () =>
          trials.within(only.trial, () => this.follow(method, only.site.args)),
        );
    }
  }

  /** A closure that takes a receiver is called as if it were that object's method. */
  private receivingClosure(callee: Expression, frame: Frame): Closure | undefined {
    if (callee.op !== "reference" || !callee.of) return undefined;
    const variable = this.interpreter.names.variableOf({ ...callee, space: undefined }, frame);
    const held = variable && peek(valueIn(frame, variable) ?? UNKNOWN);
    return held?.is === "function" && held.node.takesReceiver ? held : undefined;
  }

  /** `router[method](…)` calls a member too. */
  private memberCalled(callee: Expression, frame: Frame): Partial<Pick<Reference, "name" | "of" | "space">> {
    if (callee.op === "reference") return callee;
    if (callee.op !== "element" || callee.index !== undefined) return {};
    const name = this.interpreter.expressions.keyOf(callee, frame, force);
    return name ? { name, of: callee.of } : {};
  }

  /** Whether the call may add routes, and so is worth the parsing that it may take to find its callee at once. */
  private isUrgent({ name, args, at }: Site): boolean {
    const { language, trials } = this.interpreter;
    return (
      args.some(({ value }) => holdsRouter(value)) ||
      looksLikePath(args[0]?.value) ||
      language.builderNames.has(name) ||
      this.busy.has(name) ||
      (!trials.current && !language.seeksRequests && language.running.has(at.file))
    );
  }

  /** A request that a helper makes of its own is seen when that helper is tried. */
  private notifyObservers(site: Site, subject: Value): void {
    const { readers, language } = this.interpreter;
    const call = this.describe(site, subject);
    if (language.seeksRequests && this.running.isInHelper && call.at === site.at) return;
    for (const reader of readers) reader.observe?.(call, site.at);
  }

  private later(compute: () => Value, site: Site, callee: Value): Value {
    const { trials } = this.interpreter;
    const trial = trials.current;
    const { running } = this;
    return pending(() => trials.within(trial, () => this.calledFrom(running, compute)), this.describe(site, callee));
  }

  private calledFrom<Result>(running: CallStack, work: () => Result): Result {
    const outer = this.running;
    this.running = running;
    try {
      return work();
    } finally {
      this.running = outer;
    }
  }

  private describe(site: Site, callee: Value): ValueCall {
    return new ValueCall(this.interpreter, site, callee, (this.running.declarerOf(site.args, peek) ?? site).at);
  }

  private callMethod(subject: Known, site: Site, isUrgent: boolean): Value {
    const { names, extensions, language } = this.interpreter;
    if (subject.is === "method" && site.name === "bind") return subject;
    const member = subject.is === "router" ? UNKNOWN : names.memberOf(subject, site.name, site.space);
    const router = this.actualReceiver(subject, member);
    const isOpen = member.is === "function" ? member.node.isAbstract : subject.is === "unknown";
    if (isOpen && site.args.some(({ value }) => peek(value).is === "router"))
      this.openCalls.push({ site, trial: this.interpreter.trials.current });
    if (router?.is !== "router") {
      const call = (): Value => this.call(force(member), site);
      return peek(member).is !== "pending" || isUrgent ? call() : this.later(call, site, member);
    }
    this.activity++;
    const extension = extensions
      .on(router, site.name)
      .find(
        ({ method: { node }, leading }) =>
          !this.running.has(node) && (!language.rules.hasOverloads || accepts(node, [...leading, ...site.args])),
      );
    if (extension) return this.follow(extension.method, [...extension.leading, ...site.args], site);
    return this.answer(router.options.respond?.(this.describeOnRouter(site), router)) ?? UNKNOWN;
  }

  /** Where a helper has made its handler into something unknown, the last argument that it was given stands for it. */
  private describeOnRouter(site: Site): ValueCall {
    if (!TAKES_HANDLER.test(site.name)) return this.describe(site, UNKNOWN);
    const declarer = this.running.declarerOf(site.args, force);
    const [own, given] = [site.args.at(-1), declarer?.args.at(-1)];
    const isLost = own && given && site.args.length > 1 && force(own.value).is === "unknown";
    const args = isLost ? site.args.with(-1, given) : site.args;
    return new ValueCall(this.interpreter, { ...site, args }, UNKNOWN, (declarer ?? site).at);
  }

  /** `super(…)` or `super.method(…)`. A constructor that reaches a router's class makes the object hold that router. */
  private callBase(site: Site, frame: Frame): Value {
    const { members, language } = this.interpreter;
    const around = findFrame(frame, ({ self }) => self);
    const self = force(around?.self ?? UNKNOWN);
    const type =
      self.is === "object" &&
      self.type &&
      members.lineageOf(self.type).find(({ node }) => node.inner === around?.scope);
    if (!type) return UNKNOWN;
    const isConstructor = site.name === "" || site.name === language.store.rules.constructorName;
    const inherited = force(members.inherited(type, self, isConstructor ? undefined : site.name) ?? UNKNOWN);
    if (inherited.is === "function")
      return isConstructor ? this.follow(inherited, site.args) : this.callFunction(inherited, site);
    if (!isConstructor) return this.callMethod(members.routerWithin(self) ?? UNKNOWN, site, false);
    self.baseArguments = site.args;
    this.embedRouter(self, type, site);
    return NOTHING;
  }

  /** Whether `type` extends a router's class. If so, the object gets that router as a field. */
  private embedRouter(object: Instance, type: TypeValue, site: Site): boolean {
    for (const name of this.interpreter.members.foreignBasesOf(type)) {
      const made = this.askLibraries(this.describe(site, { is: "foreign", name }));
      if (made?.is !== "router") continue;
      object.fields.set(lastPartOf(name), made);
      return true;
    }
    return false;
  }

  /** An object hands a method that it lacks to the router that it embeds, and a module to its default export. */
  private actualReceiver(subject: Known, member: Value): Value | undefined {
    const { names, members } = this.interpreter;
    if (subject.is === "object" && (member.is === "foreign" || member.is === "router"))
      return members.routerWithin(subject) ?? subject;
    return subject.is === "module" && member.is === "unknown" ? names.unwrap(subject) : subject;
  }

  private answer(reply: Reply): Value | undefined {
    if (reply === undefined) return undefined;
    const value = valueOfReply(reply);
    if (holdsRouter(value)) this.activity++;
    return value;
  }

  private call(subject: Known, site: Site): Value {
    const callee = this.overloadFor(this.interpreter.names.unwrap(subject), site);
    if (callee.is === "function") return this.callFunction(callee, site);
    if (callee.is === "type") return this.instantiate(callee, site);
    if (callee.is === "method") return this.callMethod(callee.router, { ...site, name: callee.name }, true);
    if (callee.is === "router")
      return this.answer(callee.options.respond?.(this.describe({ ...site, name: "" }, UNKNOWN), callee)) ?? UNKNOWN;
    const origin = this.describe(site, callee);
    return (
      this.askLibraries(origin) ?? { is: "foreign", name: callee.is === "foreign" ? `${callee.name}()` : "", origin }
    );
  }

  /** The namesake that takes as many arguments. Where none does, the call is of a library's overload. */
  private overloadFor(callee: Known, { name, args, receiver }: Site): Known {
    if (callee.is !== "function" || !this.interpreter.language.rules.hasOverloads || callee.node.name !== name)
      return callee;
    const fits = (node: Definition): boolean =>
      node.kind === "function" && accepts(node, args) && !this.running.has(node);
    const node = [callee.node, ...(callee.node.scope.bindings?.get(name) ?? [])].find(fits);
    return node ? { ...callee, node } : receiver ? callee : { is: "foreign", name };
  }

  private askLibraries(call: Call): Value | undefined {
    for (const reader of this.interpreter.readers) {
      const value = this.answer(reader.call?.(call));
      if (value?.is === "router") value.madeAt ??= `${call.at.file}:${call.at.line}`;
      if (value) return value;
    }
    return this.answer(this.interpreter.language.rules.standardCall?.(call));
  }

  private matters(closure: Closure, args: readonly Given[]): boolean {
    if (args.some(({ value }) => holdsRouter(value)) || holdsRouter(closure.frame.self ?? UNKNOWN, 1)) return true;
    if (this.interpreter.language.seeksRequests) return args.some(({ value }) => holdsPath(value));
    const self = peek(closure.frame.self ?? UNKNOWN);
    // A method such as `initRoutes()` may fill a table in the object that has just been made.
    if (self.is === "object" && self !== self.type?.shared && ROUTES_METHOD.test(closure.node.name)) return true;
    const isTelling = looksLikePath(args[0]?.value) || args.at(-1)?.name === TRAILING;
    if (this.idle.has(closure.node) && !isTelling) return false;
    return this.interpreter.language.running.has(closure.frame.file);
  }

  private callFunction(closure: Closure, site: Site): Value {
    const result = this.later(() => this.follow(closure, site.args, site), site, closure);
    if (result.is === "pending" && this.matters(closure, site.args)) advance(result);
    return result;
  }

  private instantiate(type: TypeValue, site: Site): Value {
    const { names } = this.interpreter;
    if (this.interpreter.language.rules.hasStructs) return site.args[0]?.value ?? UNKNOWN;
    const object = this.interpreter.trials.noteObject({ is: "object", type, fields: new Map() });
    const isRouter = this.embedRouter(object, type, site);
    const { constructorName = type.node.name } = this.interpreter.language.store.rules;
    const constructor = force(names.memberOf(object, constructorName));
    if (constructor.is !== "function") {
      for (const { name, value } of site.args) if (name !== undefined) object.fields.set(name, value);
      return object;
    }
    const construct = (): Value => {
      this.follow(constructor, site.args);
      return object;
    };
    return isRouter || this.matters(constructor, site.args) ? construct() : this.later(construct, site, type);
  }

  private follow(closure: Closure, args: readonly Given[], site?: Site): Value {
    const { node } = closure;
    if (this.running.has(node)) return UNKNOWN;
    const { trials } = this.interpreter;
    const before = this.activity;
    if (!this.interpreter.language.seeksRequests) trials.noteCall(node);
    const result = this.runBody(closure, args, site);
    if (this.activity === before) this.idle.add(node);
    else if (node.name !== "") this.busy.add(node.name);
    return result;
  }

  /** With no `args`, nothing is known of them. */
  private runBody(closure: Closure, args?: readonly Given[], site?: Site): Value {
    const { interpreter } = this;
    const { node } = closure;
    const results: Value[] = [];
    const frame = innerFrame(closure.frame, { scope: node.inner, results });
    const given = args ? argumentsFor(node.parameters ?? [], args) : [];
    node.parameters?.forEach(({ definition, fallback }, at) => {
      const usual = given[at] ?? (fallback ? interpreter.evaluate(fallback, frame) : args ? NOTHING : UNKNOWN);
      // An empty default stands in for a part of a URL that callers give.
      const value =
        !args && interpreter.language.seeksRequests && usual.is === "text" && usual.text === "" ? UNKNOWN : usual;
      frame.values.set(definition, interpreter.names.orByType(value, definition.value, closure.frame, definition.name));
    });
    this.calledFrom(this.running.with(node, args ?? [], site), () => interpreter.run(node.body ?? [], frame));
    const result = merge(results);
    return interpreter.names.orByType(result, node.returnType, closure.frame);
  }
}
