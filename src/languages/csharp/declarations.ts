// C#'s namespaces, types, members and variables.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { elementOf, partOf, typed, UNKNOWN } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Definition, Expression } from "../../model/model.js";
import { selfOf, useOfBaseClass } from "../../model/readers.js";
import { bareTypeName, childOfType, childrenOfType, codeIn, field, textOf } from "../../syntax/nodes.js";
import { outwards, usingOf } from "./import-syntax.js";
import { declareTypeParameters, pathOf } from "./types.js";

const keywordsOf = (node: Node | undefined): string[] => childrenOfType(node, "modifier").map(({ text }) => text);
const hasModifier = (node: Node | undefined, word: string): boolean => keywordsOf(node).includes(word);

/** Reads a declaration's attributes, and gives its keywords. */
function readModifiers(node: Node, model: ModelBuilder): string[] {
  for (const attribute of childrenOfType(node, "attribute_list").flatMap((list) => childrenOfType(list, "attribute"))) {
    model.annotate(bareTypeName(textOf(attribute, "name")).replace(/(?<=.)Attribute$/, ""), () =>
      model.readArguments(childOfType(attribute, "attribute_argument_list")?.namedChildren),
    );
  }
  return keywordsOf(node);
}

const namespaceOf = (model: ModelBuilder): string =>
  model.exports.findLast(({ scope }) => scope === model.scope)?.namespace ?? "";

export const readUsing: NodeReader = (node, model) => {
  const { alias, isStatic, target, path } = usingOf(node);
  const scope = model.scope.parent ?? model.scope;
  const isConstructed = /[(<[]/.test(target?.text ?? "");
  // A global alias is offered to other files, as a type is.
  if (alias)
    model.declare(isConstructed ? "type-alias" : "alias", alias, {
      value: isConstructed ? model.readType(target) : pathOf(target, model),
      scope: node.text.startsWith("global") ? model.scope : scope,
    });
  else if (isStatic) model.importAll(pathOf(target, model), scope);
  else {
    // Inside a namespace, the path may start there.
    const relative = outwards(namespaceOf(model)).flatMap((outer) => (outer ? `${outer}.${path}` : []));
    for (const namespace of [...relative, path]) model.importAll(model.module(namespace), scope);
  }
};

/** Two scopes: what the namespace and those around it hold, and inside that what this file declares. */
export function enterNamespace(extent: Node, name: string, model: ModelBuilder): void {
  const namespace = [namespaceOf(model), name].filter(Boolean).join(".");
  model.enter(extent);
  for (const each of outwards(namespace)) model.importAll(model.module(each));
  model.exports.push({ namespace, scope: model.enter(extent) });
}

/** The parameter of the `extension(…)` block that a member stands in. */
const receiverAround = ({ parent }: Node): Node | undefined =>
  parent?.type === "extension_body" ? childOfType(parent.parent, "receiver_parameter") : undefined;

/** A parameter of something that is no function: a class, an indexer or an extension block. */
const declareAsVariable = (parameter: Node, model: ModelBuilder, modifiers?: string[]): Definition =>
  model.declare("variable", field(parameter, "name"), { value: model.readType(field(parameter, "type")), modifiers });

function declareParameters(list: Node | undefined, receiver: Node | undefined, model: ModelBuilder): void {
  const own = list?.type === "implicit_parameter" ? [list] : childrenOfType(list, "parameter");
  for (const each of receiver ? [receiver, ...own] : own) {
    const fallback = childOfType(each, "=") && model.read(each.lastNamedChild);
    model.readAll(childrenOfType(each, "attribute_list"));
    const type = model.readType(field(each, "type"));
    model.declareParameter(field(each, "name") ?? each, type, fallback ? "optional" : "one", fallback);
  }
  if (field(list, "name"))
    model.declareParameter(field(list, "name"), elementOf(model.readType(field(list, "type")) ?? UNKNOWN), "rest");
}

/** `extension` is the block that attaches the function to the type of its first parameter. */
export function declareFunction(node: Node, model: ModelBuilder, extension?: Definition): Expression {
  const body = field(node, "body") ?? childOfType(node, "block");
  // A constructor is found through its class and an explicit implementation through its interface, not by name.
  const isUnnamed = /structor/.test(node.type) || childOfType(node, "explicit_interface_specifier") !== undefined;
  // Being `async` tells no overloads apart here, as it does in Swift.
  const modifiers = readModifiers(node, model).filter((word) => word !== "async");
  if (node.type === "constructor_declaration") modifiers.push("constructor");
  return model.declareFunction(node, {
    name: field(node, "name"),
    traits: {
      space: isUnnamed ? "field" : "value",
      isSealed: ["private", "static", "new"].some((word) => modifiers.includes(word)),
      modifiers,
    },
    body,
    returnsBody: body?.type !== "block",
    signature(definition) {
      if (extension) definition.typeParameters = extension.typeParameters;
      else declareTypeParameters(node, definition, model);
      declareParameters(field(node, "parameters"), extension && receiverAround(node), model);
      model.read(childOfType(node, "constructor_initializer"));
      return model.readType(field(node, "returns") ?? field(node, "type"));
    },
  });
}

/** Attaches the members that `read` declares for `node` to the type of `receiver`. */
function extend(node: Node, receiver: Node, model: ModelBuilder, read: (part: Definition) => unknown): void {
  model.declareType(node, {
    traits: { isExtension: true },
    header(part) {
      if (receiver.parent?.type === "extension_declaration") declareTypeParameters(receiver.parent, part, model);
      declareTypeParameters(node, part, model);
      part.attachedTo = model.readType(field(receiver, "type"));
      return [];
    },
    members: read,
  });
}

export const readExtension: NodeReader = (node, model) => {
  const receiver = childOfType(node, "receiver_parameter");
  for (const member of codeIn(childOfType(node, "extension_body"))) {
    if (!receiver || (member.type === "method_declaration" && !hasModifier(member, "static"))) model.read(member);
    else
      model.within(member, () => {
        declareAsVariable(receiver, model);
        extend(member, receiver, model, () =>
          member.type === "method_declaration" ? declareFunction(member, model) : model.read(member),
        );
      });
  }
};

/** An extension method is a member of its class, and also, less its first parameter, of that parameter's type. */
export const readMethod: NodeReader = (node, model) => {
  const first = childOfType(field(node, "parameters"), "parameter");
  const receiver = hasModifier(first, "this") ? first : receiverAround(node);
  if (!receiver) return declareFunction(node, model);
  let method = UNKNOWN;
  extend(node, receiver, model, (part) => (method = declareFunction(node, model, part)));
  if (method.op !== "definition") return method;
  const { value, typeParameters, parameters = [], inner, body, returnType } = method.definition;
  method.definition.parameters = parameters.slice(1);
  const traits = { value, typeParameters, parameters, inner, body, returnType, modifiers: ["extension"] };
  model.declare("function", field(node, "name"), traits);
  return method;
};

export const readClass: NodeReader = (node, model) => {
  const name = field(node, "name");
  const outer = model.scope.owner?.kind === "type" ? selfOf(model, node) : model.module(namespaceOf(model));
  const typeArity = childOfType(node, "type_parameter_list")?.namedChildren.length ?? 0;
  const bases = codeIn(childOfType(node, "base_list"));
  const isAbstract = node.type === "interface_declaration";
  const modifiers = [...readModifiers(node, model), ...(isAbstract ? ["interface"] : [])];
  model.declareType(node, {
    name,
    traits: {
      isAbstract,
      modifiers,
      attachedTo: hasModifier(node, "partial") ? { ...model.mention(name, "type", outer), typeArity } : undefined,
    },
    self: "this",
    header(owner) {
      declareTypeParameters(node, owner, model);
      return model.readTypes(
        bases.flatMap((base) => (base.type === "argument_list" ? [] : (field(base, "type") ?? base))),
      );
    },
    members() {
      for (const each of childrenOfType(childOfType(node, "parameter_list"), "parameter"))
        declareAsVariable(each, model, ["positional", node.type === "record_declaration" ? "public" : "private"]);
      const [base, next] = bases;
      const given = next?.type === "argument_list" ? next : childOfType(base, "argument_list");
      if (given) model.markCalled(useOfBaseClass(base, model), model.readArguments(given.namedChildren));
      model.readChildren(field(node, "body"));
    },
  });
};

/** A name, or the names of a deconstruction. */
export function declareLocals(target: Node | undefined, value: Expression, end: Node, model: ModelBuilder): void {
  if (target?.type === "tuple_expression") model.read(target);
  else if (target?.type !== "tuple_pattern") model.declareLocal(target, value, end);
  else codeIn(target).forEach((part, index) => declareLocals(part, partOf(value, index), end, model));
}

export const readVariables: NodeReader = (node, model) => {
  const written = model.readType(field(node, "type"));
  const known = written?.op === "unknown" ? undefined : written;
  const modifiers = keywordsOf(node.parent ?? undefined);
  for (const each of childrenOfType(node, "variable_declarator")) {
    const value = each.namedChildren.length > 1 ? model.read(each.lastNamedChild) : undefined;
    if (value && known) model.expect(value, known);
    if (model.scope.owner?.kind === "type")
      model.declare("variable", field(each, "name"), { value: typed(value, known), modifiers });
    else declareLocals(field(each, "name") ?? childOfType(each, "tuple_pattern"), typed(value, known), each, model);
  }
};

export const readProperty: NodeReader = (node, model) => {
  const value = model.readType(field(node, "type"));
  model.readAll(childrenOfType(node, "attribute_list"));
  const isGetter = node.descendantsOfType(["block", "arrow_expression_clause"]).length > 0;
  const property = model.declare("variable", field(node, "name"), { isGetter });
  model.within(node, () => {
    for (const each of childrenOfType(field(node, "parameters"), "parameter")) declareAsVariable(each, model);
    if (isGetter && node.text.includes("field")) model.declare("variable", spelt("field", node), { value });
    for (const accessor of field(node, "accessors")?.namedChildren ?? [])
      model.within(accessor, () => {
        if (!childOfType(accessor, "get")) model.declare("variable", spelt("value", accessor), { value });
        model.read(accessor);
      });
    property.value = typed(model.read(field(node, "value")), value);
  });
};
