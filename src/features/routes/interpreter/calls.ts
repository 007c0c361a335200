// What a call does: a router or a library answers it, or it leads to one of the repository's own functions or types.
import { methodNamed } from "../../../languages/routes.js";
import { typeNamedBy } from "../../../model/expressions.js";
import type { Call, Place, Reply } from "../../../model/framework.js";
import type { Call as CallExpression, Definition, Expression, Reference } from "../../../model/model.js";
import { ValueCall, type CallSite } from "./call-terms.js";
import { callBase, instantiate } from "./constructors.js";
import { lineAt, selfIn, valueIn, type Frame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { accepts } from "./parameters.js";
import type { RouterNode } from "./route-table.js";
import { spellingOf } from "./spelling.js";
import { valueOfReply } from "./terms.js";
import {
  force,
  holdsRouter,
  itemsOf,
  peek,
  UNKNOWN,
  type Argument,
  type Closure,
  type Known,
  type TypeValue,
  type Value,
} from "./values.js";
import { isLost } from "./wrappers.js";

const TAKES_HANDLER = /^(?:get|post|put|patch|delete|head|options|all|any|(?:handle|method)(?:func)?)$/i;

/** The methods by which a function is called as an object. */
const CALLS_ITSELF = /^(?:[iI]nvoke|accept)$/;

/** A model has `cls()` as a call of the class that it is written in, but the method may have been called on a subclass. */
function currentClass(callee: Expression, frame: Frame): TypeValue | undefined {
  const isOwn = callee.op === "reference" && frame.model?.text.startsWith("cls(", callee.at) && callee.name !== "cls";
  const self = isOwn ? peek(selfIn(frame) ?? UNKNOWN) : UNKNOWN;
  return self.is === "object" ? self.type : undefined;
}

/** Ruby's `send(:get, path)` is a call of `get`. */
function asSent(site: CallSite): CallSite {
  if (!/^(?:public_)?send$/.test(site.name) || site.receiver?.spelling !== "self") return site;
  const name = force(site.args[0]?.value ?? UNKNOWN);
  return name.is === "text" && methodNamed(name.text) ? { ...site, name: name.text, args: site.args.slice(1) } : site;
}

export class Calls {
  constructor(private readonly interpreter: Interpreter) {}

  evaluate(call: CallExpression, frame: Frame): Value {
    const { interpreter } = this;
    const { names, expressions, functions } = interpreter;
    const callee = call.callee.op === "typed" ? call.callee.value : call.callee;
    const receiving = this.receivingClosure(callee, frame);
    if (receiving) return functions.follow(receiving, expressions.argumentsOf(call, frame));
    const { name = "", of, space } = this.memberCalled(callee, frame);
    const subject = currentClass(callee, frame) ?? interpreter.evaluate(of ?? callee, frame);
    const site: CallSite = {
      name,
      space,
      args: expressions.argumentsOf(call, frame),
      at: { file: frame.file, line: lineAt(frame, call.at) },
      typeArguments: () => (call.typeArgs ?? []).map((each) => interpreter.evaluate(typeNamedBy(each) ?? each, frame)),
      receiver: of && { value: subject, spelling: spellingOf(of) },
    };
    if ((of ?? callee).op === "super") return callBase(interpreter, site, frame);
    // A model may have `super(…)` as a call of the base by its name.
    if (callee.op === "reference" && frame.model?.text.startsWith("super(", callee.at))
      return callBase(interpreter, { ...site, name: "" }, frame);
    this.notifyObservers(site, subject);
    functions.noteVisitor(site);
    const isUrgent = functions.isUrgent(site);
    const make = (): Value => (of ? this.callMethod(force(subject), site, isUrgent) : this.call(force(subject), site));
    if (peek(subject).is !== "pending" || isUrgent) return make();
    return functions.later(make, site, of ? names.memberOf(subject, name) : subject);
  }

  /** Calls a function, or makes an object, outside any statement. */
  apply(callee: Closure | TypeValue, args: readonly Argument[]): Value {
    const at = { file: callee.frame.file, line: lineAt(callee.frame, callee.node.at) };
    return this.call(callee, { name: callee.node.name, args, at });
  }

  /** A closure that takes a receiver is called as if it were that object's method. */
  private receivingClosure(callee: Expression, frame: Frame): Closure | undefined {
    if (callee.op !== "reference" || !callee.of) return undefined;
    const variable = this.interpreter.names.variableOf({ ...callee, space: undefined }, frame);
    const held = variable && peek(valueIn(frame, variable) ?? UNKNOWN);
    return held?.is === "function" && held.node.takesReceiver ? held : undefined;
  }

  /** `router[method](…)` calls a member too. Where the method is not known, the route may have any. */
  private memberCalled(callee: Expression, frame: Frame): Partial<Pick<Reference, "name" | "of" | "space">> {
    if (callee.op === "reference") return callee;
    if (callee.op !== "element" || callee.index !== undefined) return {};
    const { interpreter } = this;
    const isRouter = (): boolean => peek(interpreter.evaluate(callee.of, frame)).is === "router";
    const key = interpreter.expressions.keyOf(callee, frame, force);
    const name = key ?? (isRouter() ? "all" : undefined);
    return name ? { name, of: callee.of } : {};
  }

  /** A request that a helper makes of its own is seen when that helper is tried. */
  private notifyObservers(site: CallSite, subject: Value): void {
    const { readers, functions, plan } = this.interpreter;
    const call = this.describe(site, subject);
    if (plan.seeksRequests && functions.stack.isInHelper && call.at === site.at) return;
    for (const reader of readers) reader.observe?.(call, site.at);
  }

  /** The call as a framework sees it. */
  describe(site: CallSite, callee: Value): ValueCall {
    return new ValueCall(this.interpreter, site, callee, this.interpreter.functions.stack.declarerOf(site.args, peek));
  }

  callMethod(subject: Known, site: CallSite, isUrgent: boolean): Value {
    const { names, functions } = this.interpreter;
    if (subject.is === "method" && site.name === "bind") return subject;
    if (subject.is === "object" && subject.type && /^(?:GetType|getClass)$/.test(site.name)) return subject.type;
    const applied = subject.is === "method" && site.name === "apply" && force(site.args[1]?.value ?? UNKNOWN);
    if (applied && applied.is === "list") return this.call(subject, { ...site, args: itemsOf(applied, force) });
    if (subject.is === "function" && CALLS_ITSELF.test(site.name)) return functions.follow(subject, site.args, site);
    // JavaScript's `call` takes the receiver first.
    if (subject.is === "method" && site.name === "call")
      return this.call(subject, { ...site, args: site.args.slice(1) });
    if (subject.is === "function" && site.name === "call" && site.args.length > (subject.node.parameters?.length ?? 0))
      return functions.call(subject, { ...site, args: site.args.slice(1) });
    const member = subject.is === "router" ? UNKNOWN : names.memberOf(subject, site.name, site.space);
    const router = this.actualReceiver(subject, member);
    if (router?.is === "router") return this.callOnRouter(router, site);
    const call = (): Value => this.call(force(member), site);
    return peek(member).is !== "pending" || isUrgent ? call() : functions.later(call, site, member);
  }

  /** An extension of the application's own goes before the framework's method. */
  private callOnRouter(router: RouterNode, site: CallSite): Value {
    const { extensions, functions, plan } = this.interpreter;
    functions.noteAnswer(site.at);
    for (const { method, leading } of extensions.on(router, site.name)) {
      const args = [...leading, ...site.args];
      const fits = !plan.rules.hasOverloads || accepts(method.node, args);
      if (fits && !functions.stack.has(method.node)) return functions.follow(method, args, site);
    }
    return valueOfReply(router.options.respond?.(this.describeOnRouter(site), router));
  }

  /** Where a helper has made its handler into something unknown, the last argument that it was given stands for it. */
  private describeOnRouter(site: CallSite): ValueCall {
    const { stack } = this.interpreter.functions;
    const takesHandler = TAKES_HANDLER.test(site.name);
    const declarer = stack.declarerOf(site.args, takesHandler || stack.isInRow ? force : peek);
    const [own, given] = takesHandler ? [site.args.at(-1), declarer?.args.at(-1)] : [];
    const args =
      own && given && site.args.length > 1 && isLost(own.value, given.value) ? site.args.with(-1, given) : site.args;
    return new ValueCall(this.interpreter, { ...site, args }, UNKNOWN, declarer);
  }

  /** An object hands a method that it lacks to the router that it embeds, and a module to its default export. */
  private actualReceiver(subject: Known, member: Value): Value | undefined {
    const { names, members } = this.interpreter;
    if (subject.is === "object" && ["foreign", "router", "method"].includes(member.is))
      return members.routerWithin(subject) ?? subject;
    return subject.is === "module" && member.is === "unknown" ? names.unwrap(subject) : subject;
  }

  private answer(reply: Reply, at: Place): Value | undefined {
    if (reply === undefined) return undefined;
    const value = valueOfReply(reply);
    if (holdsRouter(value)) this.interpreter.functions.noteAnswer(at);
    return value;
  }

  private call(subject: Known, site: CallSite): Value {
    const callee = this.overloadFor(this.interpreter.names.unwrap(subject), site);
    this.interpreter.openCalls.note(callee, site);
    if (callee.is === "function") return this.interpreter.functions.call(callee, site);
    if (callee.is === "type") return instantiate(this.interpreter, callee, site);
    if (callee.is === "method") return this.callMethod(callee.router, { ...site, name: callee.name }, true);
    if (callee.is === "router") return this.callOnRouter(callee, { ...site, name: "" });
    const origin = this.describe(asSent(site), callee);
    return (
      this.askLibraries(origin) ?? { is: "foreign", name: callee.is === "foreign" ? `${callee.name}()` : "", origin }
    );
  }

  /** The namesake that takes as many arguments. Where none does, the call is of a library's overload. */
  private overloadFor(callee: Known, { name, args, receiver }: CallSite): Known {
    if (callee.is !== "function" || !this.interpreter.plan.rules.hasOverloads || callee.node.name !== name)
      return callee;
    const fits = (node: Definition): boolean =>
      node.kind === "function" && accepts(node, args) && !this.interpreter.functions.stack.has(node);
    const node = [callee.node, ...(callee.node.scope.bindings?.get(name) ?? [])].find(fits);
    if (node) return { ...callee, node };
    return receiver ? callee : { is: "foreign", name };
  }

  askLibraries(call: Call): Value | undefined {
    for (const reader of this.interpreter.readers) {
      const value = this.answer(reader.call?.(call), call.at);
      if (value?.is === "router") value.madeAt ??= `${call.at.file}:${call.at.line}`;
      if (value) return value;
    }
    return this.answer(this.interpreter.plan.rules.standardCall?.(call), call.at);
  }
}
