// The calls in a class's body that define methods, mix modules in or name callbacks.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  builtin,
  either,
  instanceOf,
  receiverOr,
  resultOf,
  superOf,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import type { Definition, Expression } from "../../model/model.js";
import { childrenOfType, codeIn, field } from "../../syntax/nodes.js";
import {
  constantNamed,
  constantScope,
  declareAttribute,
  extend,
  instanceOfOwner,
  isConstant,
  isInSingleton,
  mainOf,
  memberSelf,
  methodAround,
  methodTraits,
  nameIn,
  readMethod,
  symbolName,
  withinSingleton,
} from "./declarations.js";
import { delegatedBy } from "./symbols.js";

const MIXIN = /^(?:include|extend|prepend)$/;
/** Calls whose symbols name methods that will be called later. */
const CALLBACKS = /^(?:(?:skip_|prepend_|append_)?(?:before|after|around)_\w+|validate|helper_method|rescue_from)$/;

export function readCallbacks(macro: string, given: readonly Node[], model: ModelBuilder): void {
  const isCallback = CALLBACKS.test(macro);
  if (!isCallback && !macro.startsWith("validates")) return;
  const symbols = given.flatMap((each) => {
    if (/^(if|unless|with):/.test(each.text)) return each.descendantsOfType("simple_symbol");
    return isCallback && each.type === "simple_symbol" ? [each] : [];
  });
  for (const symbol of symbols) model.use(nameIn(symbol), instanceOfOwner(model), "method");
}

/** A method that only calls `original`, on the object `of`. */
export function declareAlias(
  name: Node | undefined,
  original: Node | undefined,
  model: ModelBuilder,
  of = memberSelf(model),
): void {
  // An alias takes the method as it is by then, so one that is defined again below is still the inherited one.
  const isInherited =
    !!original && name !== original && !methodTraits(model).scope.bindings?.has(nameIn(original)?.text ?? "");
  const called = original && model.use(nameIn(original), isInherited && of ? either(of, superOf(of)) : of, "method");
  if (called && name === original) called.relation = "calls";
  model.declare("function", symbolName(name), { ...methodTraits(model), value: called && resultOf(called) });
}

/** An Active Record relation is a collection of objects, and has the methods of their class too. */
export const relationOf = (type: Expression): Expression => either(builtin(instanceOf(type)), type);

/** The class that an association names, or that Rails derives from its name. */
function associatedClass(call: Node, name: Node, isPlural: boolean, model: ModelBuilder): Expression {
  const written = name.text.slice(1);
  const singular = isPlural ? written.replace(/ies$/, "y").replace(/(?<=ss|sh|ch|x)es$|s$/, "") : written;
  const path =
    /class_name: *["']:*([\w:]+)["']/.exec(call.text)?.[1] ??
    singular.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return constantNamed(path, name, model);
}

function mixIn(owner: Definition, macro: string, given: readonly Node[], model: ModelBuilder): void {
  for (const mixin of model.readAll(given).map((each) => instanceOf(each))) {
    if (macro === "extend" || isInSingleton(model)) extend(owner, mixin);
    else if (macro === "prepend") owner.prepended = either(mixin, owner.prepended);
    else {
      // The latest module comes first, and all come before the superclass.
      owner.bases?.unshift(mixin);
      if (owner.name || !model.enclosingType) model.importAll(mixin, constantScope(model));
    }
  }
}

/** Declares what a macro of Rails, or a delegation, defines. The call itself is still to be read. */
function declareGenerated(call: Node, macro: string, owner: Definition, model: ModelBuilder): void {
  const given = codeIn(field(call, "arguments"));
  const first = given[0]?.type === "simple_symbol" ? given[0] : undefined;
  if (macro === "module_function") extend(owner, instanceOf(valueOf(owner)));
  if (!first) return;
  const declare = (value: Expression, traits = methodTraits(model)): void =>
    void model.declare("function", symbolName(first), { ...traits, value });
  if (macro === "scope" && given.length > 1)
    declare(relationOf({ op: "class", of: receiverOr(instanceOf(valueOf(owner))) }), methodTraits(model, false, true));
  if (macro === "has_many") declare(relationOf(associatedClass(call, first, true, model)));
  if (macro === "belongs_to" || macro === "has_one") {
    declare(instanceOf(associatedClass(call, first, false, model)));
    declare(UNKNOWN, methodTraits(model, true));
  }
  for (const name of delegatedBy(call, macro)) {
    const to = macro === "delegate" ? (/\bto: *:(@?\w+)/.exec(call.text)?.[1] ?? "") : first.text.slice(1);
    const holder = model.mention(spelt(to, first), to.startsWith("@") ? "value" : "method", memberSelf(model));
    declareAlias(name, name, model, to.startsWith("@") ? holder : resultOf(holder));
  }
}

/** Whether the call was one that only defines something. Its arguments have been read if so. */
export function readMacro(call: Node, macro: string, model: ModelBuilder): boolean {
  const [receiver, block] = [field(call, "receiver"), field(call, "block")];
  const given = codeIn(field(call, "arguments"));
  // `Cart.prepend(Audit)` opens the class again, and so does `Cart.send(:prepend, Audit)`.
  const [sent, mixins] = macro === "send" ? [given[0]?.text.slice(1) ?? "", given.slice(1)] : [macro, given];
  if (MIXIN.test(sent) && isConstant(receiver) && mixins.length > 0 && mixins.every(isConstant)) {
    const traits = { attachedTo: instanceOf(model.read(receiver)) };
    model.declareType(call, { traits, members: (part) => mixIn(part, sent, mixins, model) });
    return true;
  }
  const owner = model.enclosingType ?? (macro === "include" && given.every(isConstant) ? mainOf(model) : undefined);
  if (!owner) return false;
  const method = methodAround(model);
  // What `def self.included(base)` does to `base`, it does to whatever includes the module.
  const isHook = method?.name === "included" && receiver?.text === method.parameters?.[0]?.definition.name;
  const symbols = childrenOfType(field(call, "arguments"), "simple_symbol");
  if (MIXIN.test(sent) && (isHook || !(method ?? receiver))) mixIn(owner, sent, mixins, model);
  else if (receiver) return false;
  else if (/^attr(_reader|_writer|_accessor)?$/.test(macro) && symbols.length > 0)
    for (const name of symbols) declareAttribute(name, macro, model);
  else if (macro === "alias_method") declareAlias(given[0], given[1], model);
  else if (macro === "define_method" && symbols[0] && block) readMethod(block, model, symbolName(symbols[0]));
  else if (macro === "define_singleton_method" && symbols[0] && block)
    readMethod(block, model, symbolName(symbols[0]), true);
  else if (macro === "class_methods" && block) withinSingleton(block, model, () => model.read(field(block, "body")));
  else {
    declareGenerated(call, macro, owner, model);
    return false;
  }
  return true;
}
