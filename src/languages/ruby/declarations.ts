// Ruby's classes, modules and methods, and the calls in a class's body that define them.
import type { Node } from "web-tree-sitter";
import { spelt, type ModelBuilder, type Name } from "../../model/builder.js";
import { either, instanceOf, receiverOr, resultOf, UNKNOWN, valueOf } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Definition, Expression, Scope } from "../../model/model.js";
import { codeIn, field } from "../../syntax/nodes.js";
import { fullName, namespacesFor } from "./family.js";

/** The scopes in which `def` defines a method of the class itself. */
const singletonScopes = new WeakSet<Scope>();

const ownerOf = (model: ModelBuilder): Definition | undefined => model.enclosing(({ kind }) => kind === "type");

function isInSingleton(model: ModelBuilder): boolean {
  let scope: Scope | undefined = model.scope;
  while (scope && !scope.owner?.name && !singletonScopes.has(scope)) scope = scope.parent;
  return scope !== undefined && singletonScopes.has(scope);
}

/** The scope that takes the constants of the class or file around the current place. */
export const constantScope = (model: ModelBuilder): Scope =>
  ownerOf(model)?.inner?.parent ?? model.exports[0]?.scope ?? model.scope;

export const declareSelf = (value: Expression, at: Pick<Node, "startIndex">, model: ModelBuilder): void =>
  void model.declare("variable", spelt("self", at), { value });

export const instanceOfOwner = (model: ModelBuilder): Expression | undefined => {
  const owner = ownerOf(model);
  return owner && instanceOf(valueOf(owner));
};

export function withinSingleton(node: Node, model: ModelBuilder, work: () => void): void {
  model.within(node, () => {
    singletonScopes.add(model.scope);
    work();
  });
}

/** Each `class` or `module` is one part of its type, which other files may open again. */
export const readClass: NodeReader = (node, model) => {
  const path = field(node, "name");
  const name = field(path, "name") ?? path;
  const outer = constantScope(model);
  const namespaces = namespacesFor(
    model.exports.flatMap(({ namespace, scope }) => (scope === outer ? [namespace] : [])),
    path?.text ?? "",
  );
  const scope = name === path ? outer : model.within(node, () => model.scope);
  if (scope !== outer) for (const namespace of namespaces) model.exports.push({ namespace, scope });
  const superclass = field(node, "superclass")?.firstNamedChild;
  const base = superclass && instanceOf(model.read(superclass));
  const attachedTo = either(...namespaces.map((namespace) => model.mention(name, "type", model.module(namespace))));
  const outerType = ownerOf(model);
  const definition = model.declareType(node, {
    name,
    traits: { scope, attachedTo, space: "type" },
    runsBody: true,
    header() {
      const full = namespaces.map((namespace) => fullName(namespace, name?.text ?? ""));
      for (const namespace of full) model.exports.push({ namespace, scope: model.scope });
      const constants = full.map((namespace) => model.module(namespace));
      for (const each of constants) model.importAll(each);
      if (base) model.importAll(base);
      return [...constants, ...(base ? [base] : node.type === "class" ? [model.module("")] : [])];
    },
    members: (owner) =>
      model.within(node, () => {
        declareSelf(valueOf(owner), node, model);
        model.read(field(node, "body"));
      }),
  });
  // By convention, whatever includes the module around it is extended with this one.
  if (outerType && definition.name === "ClassMethods") extend(outerType, instanceOf(valueOf(definition)));
};

const extend = (owner: Definition, mixin: Expression): void => void (owner.companion = either(owner.companion, mixin));

export function declareParameters(list: Node | undefined, model: ModelBuilder): void {
  for (const each of codeIn(list)) {
    const fallback = field(each, "value") && model.read(field(each, "value"));
    const count = each.type === "splat_parameter" ? "rest" : each.type === "identifier" ? "one" : "optional";
    if (each.type !== "destructured_parameter")
      model.declareParameter(field(each, "name") ?? each, undefined, count, fallback);
    else for (const name of each.descendantsOfType("identifier")) model.declareLocal(name, undefined, each);
  }
}

/** A writer, `name=`, is in the space of fields, since an assignment spells it without the sign. */
function methodTraits(model: ModelBuilder, isWriter = false, isStatic = isInSingleton(model)) {
  const scope = ownerOf(model)?.inner ?? constantScope(model);
  return { scope, isStatic, isAbstract: false, space: isWriter ? "field" : "method" } as const;
}

export function readMethod(node: Node, model: ModelBuilder, written: Name = field(node, "name")): Expression {
  const isWriter = /\w=$/.test(written?.text ?? "");
  const traits = methodTraits(model, isWriter, node.type === "singleton_method" || isInSingleton(model));
  const owner = ownerOf(model);
  return model.declareFunction(node, {
    name: isWriter ? spelt(written?.text.slice(0, -1) ?? "", written) : written,
    traits: { ...traits, isSealed: written?.text === "initialize" },
    body: field(node, "body"),
    returnsBody: true,
    signature() {
      const object = owner && receiverOr(instanceOf(valueOf(owner)));
      if (object) declareSelf(traits.isStatic ? { op: "class", of: object } : object, node, model);
      declareParameters(field(node, "parameters"), model);
      return undefined;
    },
  });
}

export const symbolName = (node: Node | null | undefined): Name => node && spelt(node.text.replace(/^:/, ""), node);

/** A second name calls the first. */
export function declareAlias(name: Node | undefined, original: Node | undefined, model: ModelBuilder): void {
  const traits = methodTraits(model);
  const owner = ownerOf(model);
  const self = owner && (traits.isStatic ? valueOf(owner) : instanceOf(valueOf(owner)));
  const value =
    original &&
    resultOf(
      model.use(
        {
          text: original.text.replace(/^:/, ""),
          startIndex: original.endIndex - original.text.replace(/^:/, "").length,
        },
        self,
        "method",
      ),
    );
  model.declare("function", symbolName(name), { ...traits, value });
}

const constantFor = (name: string): string =>
  name.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** Whether the call was one that defines something. Its arguments have been read if so. */
export function readMacro(node: Node, macro: string, model: ModelBuilder): boolean {
  const owner = ownerOf(model);
  if (!owner) return false;
  const given = codeIn(field(node, "arguments"));
  const symbols = given.filter(({ type }) => type === "simple_symbol");
  const [first] = symbols;
  const block = field(node, "block");
  const isStatic = isInSingleton(model);
  const declare = (name: Node | undefined, value: Expression, traits = methodTraits(model)): void =>
    void model.declare("function", symbolName(name), { ...traits, value });
  if (
    /^(include|extend|prepend)$/.test(macro) &&
    !model.enclosing(({ kind, name }) => kind === "function" && name !== "")
  ) {
    for (const mixin of model.readAll(given).map((each) => instanceOf(each))) {
      if (macro === "extend" || isStatic) extend(owner, mixin);
      else if (macro === "prepend") owner.prepended = either(mixin, owner.prepended);
      else {
        // The latest module comes first, and all come before the superclass.
        owner.bases?.unshift(mixin);
        model.importAll(mixin, constantScope(model));
      }
    }
  } else if (/^attr(_reader|_writer|_accessor)?$/.test(macro)) {
    for (const name of symbols) {
      const value = model.mention(
        spelt(`@${name.text.slice(1)}`, name),
        "value",
        isStatic ? valueOf(owner) : instanceOf(valueOf(owner)),
      );
      if (macro !== "attr_writer") declare(name, value);
      if (/writer|accessor/.test(macro)) declare(name, UNKNOWN, methodTraits(model, true));
    }
  } else if (macro === "alias_method") declareAlias(given[0], given[1], model);
  else if (macro === "define_method" && first && block) readMethod(block, model, symbolName(first));
  else if (macro === "class_methods" && block) withinSingleton(block, model, () => model.read(field(block, "body")));
  else {
    if (macro === "module_function") extend(owner, instanceOf(valueOf(owner)));
    if (macro === "scope" && first && given.length > 1)
      declare(first, valueOf(owner), methodTraits(model, false, true));
    if (macro === "has_many" && first) declare(first, UNKNOWN);
    if ((macro === "belongs_to" || macro === "has_one") && first) {
      const name = /class_name: *["']:*(\w+)["']/.exec(node.text)?.[1] ?? constantFor(first.text.slice(1));
      declare(first, instanceOf({ ...model.mention(spelt(name, first), "type"), isVariable: true }));
    }
    return false;
  }
  return true;
}
