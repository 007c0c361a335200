// What a call does: a framework answers it, the repository's own function is followed, or it waits until it is needed.
import { groupBy } from "../../collections.js";
import { TRAILING, typeNamedBy } from "../../model/expressions.js";
import type { Call, Place, Reply } from "../../model/framework.js";
import type { Call as CallExpression, Definition } from "../../model/model.js";
import { lastPartOf } from "../../syntax/nodes.js";
import type { Interpreter } from "./interpreter.js";
import { accepts, argumentsFor } from "./parameters.js";
import { ValueCall, valueOfReply, type Site } from "./terms.js";
import type { Trial } from "./trials.js";
import {
  advance,
  findFrame,
  force,
  holdsRouter,
  innerFrame,
  lineAt,
  NOTHING,
  peek,
  pending,
  spellingOf,
  UNKNOWN,
  valueIn,
  type Closure,
  type Frame,
  type Given,
  type Known,
  type TypeValue,
  type Value,
} from "./values.js";

const looksLikePath = (value: Value | undefined): boolean => value?.is === "text" && /^(\/|$)/.test(value.text);

function holdsPath(value: Value): boolean {
  const known = peek(value);
  return known.is === "text" && /^[\w{?}.-]*\/\w/.test(known.text);
}

function isPassedOn(outer: Value, inner: Value): boolean {
  if (outer.is === "object")
    return ["path", "Path", "url"].some((key) => {
      const path = outer.fields.get(key);
      return path && (outer === inner || peek(path) === inner);
    });
  if (outer.is !== "text" || inner.is !== "text") return outer === inner && outer.is === "function";
  const path = outer.text.replace(/^\//, "");
  return (
    /[a-z]/.test(path) &&
    (inner.text === path || (inner.text.endsWith(path) && /[/}]$/.test(inner.text.slice(0, -path.length))))
  );
}

export class Calls {
  /** The functions that led here. A call that waits keeps them, so that recursion ends however late it is followed. */
  private running: readonly Definition[] = [];
  /** The calls that are being followed, outermost first. */
  private readonly sites: Site[] = [];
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
    const callee = call.callee.op === "typed" ? call.callee.value : call.callee;
    const key =
      callee.op === "element" && callee.index === undefined ? interpreter.keyOf(callee, frame, force) : undefined;
    const {
      name = "",
      of,
      space,
    } = callee.op === "reference"
      ? callee
      : callee.op === "element" && key
        ? { name: key, of: callee.of, space: undefined }
        : {};
    // A closure that takes a receiver is called as if it were that object's method.
    const variable =
      of && callee.op === "reference"
        ? interpreter.names.variableOf({ ...callee, space: undefined }, frame)
        : undefined;
    const held = variable && peek(valueIn(frame, variable) ?? UNKNOWN);
    if (held?.is === "function" && held.node.takesReceiver)
      return this.follow(held, interpreter.evaluateArguments(call, frame));
    const subject = interpreter.evaluate(of ?? callee, frame);
    const given = interpreter.evaluateArguments(call, frame);
    const at = { file: frame.file, line: lineAt(frame, call.at) };
    const typeArguments = (): Value[] =>
      (call.typeArgs ?? []).map((each) => interpreter.evaluate(typeNamedBy(each) ?? each, frame));
    const site = {
      name,
      space,
      args: given,
      at,
      typeArguments,
      receiver: of && { value: subject, spelling: spellingOf(of) },
    };
    if ((of ?? callee).op === "super") return this.callBase(site, frame);
    this.show(site, subject);
    const isUrgent =
      given.some(({ value }) => holdsRouter(value)) ||
      looksLikePath(given[0]?.value) ||
      interpreter.language.builderNames.has(name) ||
      this.busy.has(name) ||
      (!interpreter.trials.current &&
        !interpreter.language.seeksRequests &&
        interpreter.language.running.has(frame.file));
    const use = (known: Known): Value =>
      site.receiver ? this.callMethod(known, site, isUrgent) : this.call(known, site);
    if (peek(subject).is !== "pending" || isUrgent) return use(force(subject));
    return this.later(() => use(force(subject)), site, of ? interpreter.names.memberOf(subject, name) : subject);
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
      for (const method of only && !other ? trials.uncalledMethods(name, only.trial) : [])
        this.interpreter.start(method.frame.file, () =>
          trials.within(only?.trial, () => only && this.follow(method, only.site.args)),
        );
    }
  }

  /** A request that a helper makes of its own is seen when that helper is tried. */
  private show(site: Site, subject: Value): void {
    const { readers, language } = this.interpreter;
    const call = this.describe(site, subject);
    if (language.seeksRequests && this.sites.length > 0 && call.at === site.at) return;
    for (const reader of readers) reader.observe?.(call, site.at);
  }

  private later(compute: () => Value, site: Site, callee: Value): Value {
    const { trials } = this.interpreter;
    const trial = trials.current;
    const { running } = this;
    return pending(() => trials.within(trial, () => this.below(running, compute)), this.describe(site, callee));
  }

  private below<Result>(running: readonly Definition[], work: () => Result): Result {
    const outer = this.running;
    this.running = running;
    try {
      return work();
    } finally {
      this.running = outer;
    }
  }

  private describe(site: Site, callee: Value): ValueCall {
    return new ValueCall(this.interpreter, site, callee, this.placeOf(site.args) ?? site.at);
  }

  /** A route that is added through a helper is declared where the helper is given its handler or its path. */
  private placeOf(args: readonly Given[]): Place | undefined {
    if (this.sites.length === 0) return undefined;
    // A function that is passed on to a call which spells its own path may be a middleware.
    const isSpelt = args[0]?.spelling === "" && looksLikePath(args[0].value);
    const passed = args.map(({ value }) => peek(value)).filter(({ is }) => is !== "function" || !isSpelt);
    return this.sites.find((site) =>
      site.args.some((outer) => passed.some((inner) => isPassedOn(peek(outer.value), inner))),
    )?.at;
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
          !this.running.includes(node) && (!language.rules.hasOverloads || accepts(node, [...leading, ...site.args])),
      );
    if (extension) return this.followAt({ ...site, args: [...extension.leading, ...site.args] }, extension.method);
    return this.answer(router.options.respond?.(this.describe(site, UNKNOWN), router)) ?? UNKNOWN;
  }

  /** `super(…)` or `super.method(…)`. A constructor that reaches a router's class makes the object hold that router. */
  private callBase(site: Site, frame: Frame): Value {
    const { names, language } = this.interpreter;
    const members = findFrame(frame, ({ self }) => self);
    const self = force(members?.self ?? UNKNOWN);
    const type =
      self.is === "object" && self.type && names.lineageOf(self.type).find(({ node }) => node.inner === members?.scope);
    if (!type) return UNKNOWN;
    const isConstructor = site.name === "" || site.name === language.store.rules.constructorName;
    const inherited = force(names.inherited(type, self, isConstructor ? undefined : site.name) ?? UNKNOWN);
    if (inherited.is === "function")
      return isConstructor ? this.follow(inherited, site.args) : this.callFunction(inherited, site);
    if (!isConstructor) return this.callMethod(names.routerWithin(self) ?? UNKNOWN, site, false);
    self.baseArguments = site.args;
    const [base, router] = this.routerOfBase(type, site) ?? [];
    if (base && router) self.fields.set(lastPartOf(base), router);
    return NOTHING;
  }

  private routerOfBase(type: TypeValue, site: Site): [base: string, router: Value] | undefined {
    for (const name of this.interpreter.names.foreignBasesOf(type)) {
      const made = this.askLibraries(this.describe(site, { is: "foreign", name }));
      if (made?.is === "router") return [name, made];
    }
    return undefined;
  }

  /** An object hands a method that it lacks to the router that it embeds, and a module to its default export. */
  private actualReceiver(subject: Known, member: Value): Value | undefined {
    const { names } = this.interpreter;
    if (subject.is === "object" && (member.is === "foreign" || member.is === "router"))
      return names.routerWithin(subject) ?? subject;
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
      node.kind === "function" && accepts(node, args) && !this.running.includes(node);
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
    const isTelling = looksLikePath(args[0]?.value) || args.at(-1)?.name === TRAILING;
    if (this.idle.has(closure.node) && !isTelling) return false;
    return this.interpreter.language.running.has(closure.frame.file);
  }

  private callFunction(closure: Closure, site: Site): Value {
    const result = this.later(() => this.followAt(site, closure), site, closure);
    if (result.is === "pending" && this.matters(closure, site.args)) advance(result);
    return result;
  }

  private instantiate(type: TypeValue, site: Site): Value {
    const { names } = this.interpreter;
    if (this.interpreter.language.rules.hasStructs) return site.args[0]?.value ?? UNKNOWN;
    const object = this.interpreter.trials.noteObject({ is: "object", type, fields: new Map() });
    const [base, router] = this.routerOfBase(type, site) ?? [];
    if (base && router) object.fields.set(lastPartOf(base), router);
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
    return router || this.matters(constructor, site.args) ? construct() : this.later(construct, site, type);
  }

  private followAt(site: Site, closure: Closure): Value {
    this.sites.push(site);
    try {
      return this.follow(closure, site.args);
    } finally {
      this.sites.pop();
    }
  }

  private follow(closure: Closure, args: readonly Given[]): Value {
    const { node } = closure;
    if (this.running.includes(node)) return UNKNOWN;
    const { trials } = this.interpreter;
    const before = this.activity;
    if (!this.interpreter.language.seeksRequests) trials.noteCall(node);
    const result = this.runBody(closure, args);
    if (this.activity === before) this.idle.add(node);
    else if (node.name !== "") this.busy.add(node.name);
    return result;
  }

  /** With no `args`, nothing is known of them. */
  private runBody(closure: Closure, args?: readonly Given[]): Value {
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
    this.below([...this.running, node], () => interpreter.run(node.body ?? [], frame));
    const result = interpreter.merge(results);
    return interpreter.names.orByType(result, node.returnType, closure.frame);
  }
}
