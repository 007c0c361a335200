// Making an object, and calling its base. A class that extends a router's makes objects that hold one.
import { lastPartOf } from "../../../syntax/nodes.js";
import type { CallSite } from "./call-terms.js";
import { findFrame, type Frame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { membersOf } from "./members.js";
import { force, NOTHING, UNKNOWN, type Instance, type TypeValue, type Value } from "./values.js";

export function instantiate(interpreter: Interpreter, type: TypeValue, site: CallSite): Value {
  const { names, functions, plan, trials } = interpreter;
  if (plan.rules.hasStructs) return site.args[0]?.value ?? UNKNOWN;
  const object = trials.noteObject({ is: "object", type, fields: new Map() });
  const isRouter = embedRouter(interpreter, object, type, site);
  const { constructorName = type.node.name } = plan.store.rules;
  const constructor = force(names.memberOf(object, constructorName));
  if (constructor.is !== "function") {
    // A class with no constructor may take its fields in order, as a data class does.
    const fields = membersOf(type.node, "variable");
    for (const [at, { name = fields[at]?.name, value }] of site.args.entries())
      if (name !== undefined) object.fields.set(name, value);
    return object;
  }
  const construct = (): Value => {
    functions.follow(constructor, site.args);
    return object;
  };
  return isRouter || functions.matters(constructor, site.args) ? construct() : functions.later(construct, site, type);
}

/** `super(…)` or `super.method(…)`. A constructor that reaches a router's class makes the object hold that router. */
export function callBase(interpreter: Interpreter, site: CallSite, frame: Frame): Value {
  const { calls, functions, plan, members } = interpreter;
  const around = findFrame(frame, ({ self }) => self);
  const self = force(around?.self ?? UNKNOWN);
  const type =
    self.is === "object" && self.type && members.lineageOf(self.type).find(({ node }) => node.inner === around?.scope);
  if (!type) return UNKNOWN;
  const isConstructor = site.name === "" || site.name === plan.store.rules.constructorName;
  const inherited = force(members.inherited(type, self, isConstructor ? undefined : site.name) ?? UNKNOWN);
  if (inherited.is === "function")
    return isConstructor ? functions.follow(inherited, site.args) : functions.call(inherited, site);
  if (!isConstructor) return calls.callMethod(members.routerWithin(self) ?? UNKNOWN, site, false);
  self.baseArguments = site.args;
  embedRouter(interpreter, self, type, site);
  return NOTHING;
}

/** Whether `type` extends a router's class. If so, the object gets that router as a field. */
function embedRouter(interpreter: Interpreter, object: Instance, type: TypeValue, site: CallSite): boolean {
  for (const name of interpreter.members.foreignBasesOf(type)) {
    const made = interpreter.calls.askLibraries(interpreter.calls.describe(site, { is: "foreign", name }));
    if (made?.is !== "router") continue;
    object.fields.set(lastPartOf(name), made);
    return true;
  }
  return false;
}
