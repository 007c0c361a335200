// Ruby's classes, modules and methods.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder, type Name } from "../../model/builder.js";
import { either, instanceOf, NOTHING, receiverOr, resultOf, UNKNOWN, valueOf } from "../../model/expressions.js";

import type { Definition, Expression, Scope } from "../../model/model.js";
import { childOfType, codeIn, field } from "../../syntax/nodes.js";
import { fullName, namespacesFor } from "./family.js";
import { JOB_STARTERS } from "./jobs.js";

/** The methods of a job's or a service's class that, by convention, make an object and run this method of it. */
const STARTERS = new Map([
  ["perform", JOB_STARTERS],
  ["call", ["call", "call!"]],
]);

/** The scopes in which `def` defines a method of the class itself. */
const singletonScopes = new WeakSet<Scope>();

/** The type of the file's own object, which is `self` outside any class. */
export const mainOf = (model: ModelBuilder): Definition | undefined =>
  model.scopes.find(({ owner }) => owner?.kind === "type")?.owner;

export const methodAround = (model: ModelBuilder): Definition | undefined =>
  model.enclosing(({ kind, name }) => kind === "function" && name !== "");

/** A method sees no variable from outside it. */
export function localNamed(name: string, model: ModelBuilder): Definition | undefined {
  for (let scope: Scope | undefined = model.scope; scope; scope = scope.owner?.name ? undefined : scope.parent) {
    const local = scope.bindings?.get(name)?.findLast(({ reach }) => reach?.isHoisted);
    if (local) return local;
  }
  return undefined;
}

export function isInSingleton(model: ModelBuilder): boolean {
  let scope: Scope | undefined = model.scope;
  while (scope && !scope.owner?.name && !singletonScopes.has(scope)) scope = scope.parent;
  return scope !== undefined && singletonScopes.has(scope);
}

/** The scope that takes the constants of the class or file around the current place. A class with no name takes none. */
export const constantScope = (model: ModelBuilder): Scope =>
  model.enclosing(({ kind, name }) => kind === "type" && name !== "")?.inner?.parent ??
  model.exports[0]?.scope ??
  model.scope;

export const isConstant = (node: Node | null | undefined): node is Node & { type: "constant" | "scope_resolution" } =>
  node?.type === "constant" || node?.type === "scope_resolution";

/** The constant at a path such as `Shop::Cart`, which is not counted as a use of it. */
export function constantNamed(path: string, at: Node, model: ModelBuilder): Expression {
  let constant: Expression | undefined;
  for (const part of path.split("::"))
    constant = part ? { ...model.mention(spelt(part, at), "type", constant), isVariable: true } : model.module("");
  return constant ?? UNKNOWN;
}

export const declareSelf = (value: Expression, at: Pick<Node, "startIndex">, model: ModelBuilder): void =>
  void model.declare("variable", spelt("self", at), { value });

export const instanceOfOwner = (model: ModelBuilder): Expression | undefined => {
  const owner = model.enclosingType;
  return owner && instanceOf(valueOf(owner));
};

export function withinSingleton(node: Node, model: ModelBuilder, work: () => void): void {
  model.within(node, () => {
    singletonScopes.add(model.scope);
    work();
  });
}

/** Where the constant `Cart` or `Shop::Cart` is declared, and the namespaces that it is then known under. */
export function homeOf(path: Node, model: ModelBuilder, extent = path): { scope: Scope; namespaces: string[] } {
  const outer = constantScope(model);
  const around = model.exports.flatMap(({ namespace, scope }) => (scope === outer ? [namespace] : []));
  const namespaces = namespacesFor(around, path.text);
  const scope = field(path, "name") ? model.within(extent, () => model.scope) : outer;
  if (scope !== outer) for (const namespace of namespaces) model.exports.push({ namespace, scope });
  return { scope, namespaces };
}

export interface ClassParts {
  /** A class that is only a value has none. */
  readonly path?: Node;
  readonly superclass?: Node | null;
  readonly body: Node | undefined;
  /** The fields of a `Struct`. */
  readonly fields?: readonly Node[];
}

/** Each `class` or `module` is one part of its type, which other files may open again. */
export function declareClass(
  node: Node,
  { path, superclass, body, fields = [] }: ClassParts,
  model: ModelBuilder,
): Definition {
  const name = field(path, "name") ?? path;
  const { scope, namespaces } = path ? homeOf(path, model, node) : { scope: constantScope(model), namespaces: [] };
  const named = superclass && model.read(superclass);
  // In `class Base < Base`, the superclass is the one further out.
  if (named?.op === "reference" && superclass?.text === path?.text) Object.assign(named, { scope: scope.parent });
  const base = named && instanceOf(named);
  const attachedTo =
    path && either(...namespaces.map((namespace) => model.mention(name, "type", model.module(namespace))));
  const outerType = model.enclosingType;
  const definition = model.declareType(node, {
    name,
    traits: { scope, attachedTo, space: "type", modifiers: node.type === "module" ? ["module"] : undefined },
    runsBody: true,
    header() {
      const full = namespaces.map((namespace) => fullName(namespace, name?.text ?? ""));
      for (const namespace of full) model.exports.push({ namespace, scope: model.scope });
      const constants = full.map((namespace) => model.module(namespace));
      for (const each of constants) model.importAll(each);
      if (base) model.importAll(base);
      // What the top of the file includes, every object has.
      const ofEveryObject = (node.type !== "module" && mainOf(model)?.bases) || [];
      return [...constants, ...(base ? [base, ...ofEveryObject.slice(0, -1)] : ofEveryObject)];
    },
    members: (owner) =>
      model.within(node, () => {
        declareSelf(valueOf(owner), node, model);
        for (const each of fields) declareAttribute(each, "attr_accessor", model);
        model.read(body);
      }),
  });
  // A mailer's methods are called on its class.
  if (superclass?.text.match(/Mailer(?:::Base)?$/)) extend(definition, instanceOf(valueOf(definition)));
  // By convention, whatever includes the module around it is extended with this one.
  if (outerType && definition.name === "ClassMethods") extend(outerType, instanceOf(valueOf(definition)));
  return definition;
}

export const extend = (owner: Definition, mixin: Expression): void =>
  void (owner.companion = either(owner.companion, mixin));

export function declareParameters(list: Node | undefined, model: ModelBuilder): void {
  for (const each of codeIn(list)) {
    const fallback = field(each, "value") && model.read(field(each, "value"));
    const count = each.type === "splat_parameter" ? "rest" : each.type === "identifier" ? "one" : "optional";
    if (each.type !== "destructured_parameter")
      model.declareParameter(field(each, "name") ?? each, undefined, count, fallback);
    else
      for (const name of each.descendantsOfType("identifier"))
        model.declareAssigned(name, undefined, each.endIndex, undefined);
  }
}

/** A writer, `name=`, is in the space of fields, since an assignment spells it without the sign. */
export function methodTraits(model: ModelBuilder, isWriter = false, isStatic = isInSingleton(model)) {
  const scope = model.enclosingType?.inner ?? constantScope(model);
  return { scope, isStatic, isAbstract: false, space: isWriter ? "field" : "method" } as const;
}

export function readMethod(
  node: Node,
  model: ModelBuilder,
  written: Name = field(node, "name"),
  isStatic = isInSingleton(model),
): Expression {
  const isWriter = /\w=$/.test(written?.text ?? "");
  const traits = methodTraits(model, isWriter, isStatic);
  const owner = model.enclosingType;
  const method = model.declareFunction(node, {
    name: isWriter ? spelt(written?.text.slice(0, -1) ?? "", written) : written,
    traits: { ...traits, isSealed: written?.text === "initialize" },
    body: field(node, "body"),
    returnsBody: true,
    signature() {
      const object = owner && receiverOr(instanceOf(valueOf(owner)));
      if (object) declareSelf(traits.isStatic ? { op: "class", of: object } : object, node, model);
      declareParameters(field(node, "parameters"), model);
      // Any method may be given a block, which is its last parameter.
      if (!childOfType(field(node, "parameters"), "block_parameter"))
        model.declareParameter(undefined, undefined, "optional");
      return undefined;
    },
  });
  for (const name of (owner && !traits.isStatic && STARTERS.get(written?.text ?? "")) || []) {
    const value = name.startsWith("call") ? resultOf(method) : undefined;
    model.declare("function", spelt(name, written), { ...traits, value, isStatic: true, isImplicit: true });
  }
  return method;
}

export const symbolName = (node: Node | null | undefined): Name => node && spelt(node.text.replace(/^:/, ""), node);

/** The name inside a symbol, without its colon. */
export function nameIn({ text, endIndex }: Node): Name {
  const name = text.replace(/^:/, "");
  return { text: name, startIndex: endIndex - name.length };
}

/** The object that the methods being defined here will be called on. */
export function memberSelf(model: ModelBuilder): Expression | undefined {
  const owner = model.enclosingType;
  return owner && (isInSingleton(model) ? valueOf(owner) : instanceOf(valueOf(owner)));
}

export function declareAttribute(name: Node, macro: string, model: ModelBuilder): void {
  const value = model.mention(spelt(`@${name.text.slice(1)}`, name), "value", memberSelf(model));
  if (macro !== "attr_writer") model.declare("function", symbolName(name), { ...methodTraits(model), value });
  // Its instance variable is one more way to use it.
  model.declare("variable", symbolName(name), { ...methodTraits(model), space: "assigned", isImplicit: true });
  if (!/writer|accessor/.test(macro)) return;
  const traits = methodTraits(model, true);
  const signature = (): undefined => {
    const hint = valueOf(model.declareParameter(undefined, undefined));
    model.declare("variable", spelt(value.name, name), { ...traits, space: "value", value: NOTHING, hint });
  };
  model.declareFunction(name, { name: symbolName(name), traits, signature });
}
