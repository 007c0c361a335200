// Kotlin's classes, functions and properties, each also as Java sees it.
import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  builtin,
  instanceOf,
  mentionIn,
  partOf,
  resultOf,
  typed,
  typePartOf,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Definition, Expression, Parameter, Space } from "../../model/model.js";
import { useOfBaseClass, useOfOwnClass, useOfType } from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn, field, withoutComments } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { declareTypeParameters, isType, typeIn } from "./types.js";

/** Reads a declaration's annotations, and gives its keywords. */
export function readModifiers(node: Node, model: ModelBuilder): string[] {
  const modifiers = codeIn(childOfType(node, "modifiers"));
  for (const each of modifiers) if (each.type === "annotation") model.read(each);
  return modifiers.flatMap(({ type, text }) => (type === "annotation" ? [] : [text]));
}

/** The name that Java knows a function by, or the accessor of a property that `target` names. */
const jvmNameIn = (node: Node, target = ""): string | undefined =>
  /^\w+/.exec(childOfType(node, "modifiers")?.text.split(`@${target}JvmName("`)[1] ?? "")?.[0];

/** The type before the name, in `fun Type.name()`. */
const receiverOf = (node: Node, name: Node | undefined): Node | undefined =>
  node.namedChildren.find((child) => isType(child) && child.endIndex <= (name?.startIndex ?? 0));

const valueAfterEquals = (node: Node): Node | undefined => {
  const { children } = node;
  const at = children.findIndex(({ type }) => type === "=");
  return at === -1 ? undefined : withoutComments(children.slice(at + 1))[0];
};

/** A variable is what a call of its name means only if it holds a function. */
export function spaceFor(value: Expression | undefined): Space | undefined {
  const type = value && typePartOf(value);
  return type?.op === "definition" || /Function|Callback|Handler|Action|Block/.test(mentionIn(type)?.name ?? "")
    ? undefined
    : "value";
}

/** A default value and a `vararg` stand beside their parameter, not inside it. */
function declareParameters(list: Node | undefined, model: ModelBuilder): void {
  const parts = withoutComments(list?.children ?? []);
  parts.forEach((part, at) => {
    if (part.type !== "parameter") return;
    const fallback = parts[at + 1]?.type === "=" ? model.read(parts[at + 2]) : undefined;
    const isRest = parts[at - 1]?.isNamed && /\bvararg\b/.test(parts[at - 1]?.text ?? "");
    const type = typeIn(part, model);
    // An override may not repeat the defaults that it inherits.
    const isOptional =
      fallback || model.scope.owner?.modifiers?.some((each) => each === "override" || each === "actual");
    const parameter = model.declareParameter(
      childOfType(part, "identifier"),
      type,
      isRest ? "rest" : isOptional ? "optional" : "one",
      fallback,
    );
    const isNullable = childOfType(part, "nullable_type") !== undefined;
    Object.assign(parameter, { space: spaceFor(type), modifiers: isNullable ? ["?"] : undefined });
  });
}

/** An extension is a member of its receiver's type, and also has a name where it is declared. */
function declareExtension(
  node: Node,
  receiver: Node,
  model: ModelBuilder,
  declare: (part: Definition) => Expression,
): Expression {
  let value = UNKNOWN;
  const { annotations } = model;
  model.declareType(node, {
    traits: { isExtension: true },
    header(part) {
      declareTypeParameters(node, part, model);
      model.scope.receiver = part.attachedTo = model.readType(receiver);
      return [];
    },
    members: (part) => (value = declare(part)),
  });
  if (value.op !== "definition") return value;
  const { kind, name, at, ...traits } = value.definition;
  const modifiers = [...(traits.modifiers ?? []), "extension"];
  model.declare(kind, { text: name, startIndex: at }, { ...traits, scope: model.scope, modifiers, annotations });
  return value;
}

const isLocal = ({ scope, exports }: ModelBuilder): boolean =>
  scope.owner?.kind !== "type" && !exports.some((each) => each.scope === scope);

export const readFunction: NodeReader = (node, model) => {
  const name = field(node, "name");
  const modifiers = readModifiers(node, model);
  const [list, body] = [childOfType(node, "function_value_parameters"), childOfType(node, "function_body")];
  const result = node.namedChildren.find((child) => isType(child) && child.startIndex >= (list?.endIndex ?? 0));
  const returnsBody = body?.firstChild?.type === "=";
  const reach = isLocal(model) ? { from: node.startIndex, to: Infinity, isHoisted: false } : undefined;
  const declare = (part?: Definition): Expression =>
    model.declareFunction(node, {
      name,
      traits: { space: "method", modifiers, isSealed: modifiers.includes("private"), reach: part ? undefined : reach },
      body: body && codeIn(body)[0],
      returnsBody,
      signature(definition) {
        if (part) definition.typeParameters = part.typeParameters;
        else declareTypeParameters(node, definition, model);
        declareContextParameters(node, model);
        declareParameters(list, model);
        return model.readType(result) ?? (returnsBody ? undefined : builtin());
      },
    });
  const receiver = receiverOf(node, name);
  if (receiver?.type === "nullable_type") modifiers.push("?");
  const value = receiver ? declareExtension(node, receiver, model, declare) : declare();
  const jvmName = jvmNameIn(node);
  if (jvmName)
    model.declare("function", spelt(jvmName, name), { space: "method", value: resultOf(value), isImplicit: true });
  return value;
};

/** A constructor is found through its class, so its own name matches no call. */
export const readConstructor: NodeReader = (node, model) =>
  model.declareFunction(node, {
    name: spelt(model.scope.owner?.name ?? "", childOfType(node, "constructor")),
    traits: { space: "initialiser", isAbstract: false, modifiers: readModifiers(node, model) },
    body: childOfType(node, "block"),
    signature() {
      declareParameters(childOfType(node, "function_value_parameters"), model);
      const delegation = childOfType(node, "constructor_delegation_call");
      const useOfClass = delegation?.text.startsWith("this") ? useOfOwnClass : useOfBaseClass;
      if (delegation)
        model.call(useOfClass(delegation, model), childOfType(delegation, "value_arguments")?.namedChildren);
      return UNKNOWN;
    },
  });

/** Java reads and writes a property through methods. */
function declareAccessors(
  name: Node | undefined,
  value: Expression,
  declaration: Node,
  modifiers: readonly string[],
  model: ModelBuilder,
): void {
  if (!name || modifiers.includes("private") || modifiers.includes("const")) return;
  const isFlag = /^is\p{Lu}/u.test(name.text);
  const stem = isFlag ? name.text.slice(2) : name.text.charAt(0).toUpperCase() + name.text.slice(1);
  const traits = { space: "method", value, isImplicit: true } as const;
  const getter = jvmNameIn(declaration, "get:") ?? (isFlag ? name.text : `get${stem}`);
  model.declare("function", spelt(getter, name), { ...traits, parameters: [] });
  if (childOfType(declaration, "var"))
    model.declare("function", spelt(jvmNameIn(declaration, "set:") ?? `set${stem}`, name), traits);
}

function readDelegate(node: Node | undefined, model: ModelBuilder): Expression | undefined {
  const value = node && model.read(codeIn(node)[0]);
  const isLazy = value?.op === "call" && value.callee.op === "reference" && value.callee.name === "lazy";
  if (isLazy) return resultOf(value.args.at(-1) ?? UNKNOWN);
  return value && typed(value, (value.op === "call" && value.typeArgs?.[0]) || UNKNOWN);
}

/** `x`, `x: Type` or `(x, y)`. */
export function bindVariables(
  node: Node | undefined,
  value: Expression,
  end: Pick<Node, "endIndex">,
  model: ModelBuilder,
): void {
  if (node?.type === "multi_variable_declaration")
    return codeIn(node).forEach((each, index) => {
      // A data class is taken apart by position, and mostly into its properties' own names.
      model.tryUse(childOfType(each, "identifier"), value, "property");
      bindVariables(each, partOf(value, index), end, model);
    });
  const held = typed(value, typeIn(node, model));
  model.declareLocal(childOfType(node, "identifier"), held, end).space = spaceFor(held);
}

const declareBackingField = (accessor: Node, value: Expression | undefined, model: ModelBuilder): void =>
  void (/\bfield\b/.test(accessor.text) && model.declare("variable", spelt("field", accessor), { value }));

export function readSetter(node: Node, value: Expression | undefined, model: ModelBuilder): void {
  model.declareFunction(node, {
    body: childOfType(node, "function_body"),
    signature() {
      model.declareParameter(childOfType(node, "identifier"), value).space = spaceFor(value);
      declareBackingField(node, value, model);
      return UNKNOWN;
    },
  });
}

/** They are blanked out for the grammar, so they are read from the text. */
function declareContextParameters(node: Node, model: ModelBuilder): void {
  const from = node.previousSibling?.endIndex ?? 0;
  const head = model.text.slice(from, childOfType(node, "fun")?.startIndex ?? from);
  if (!head.includes("context(")) return;
  for (const { 1: name = "", 2: type, index } of head.matchAll(/(?<=\bcontext\(|, )(\w+): (\w+\b(?!\.))?/g)) {
    const place = { startIndex: from + index };
    model.declare("variable", spelt(name, place), { value: type ? model.typeNamed(type, place) : undefined });
  }
}

/** In an initialiser, the constructor's parameters come before the members. */
export function inInitialiser<Result>(node: Node, model: ModelBuilder, read: () => Result): Result {
  const head = model.scope.owner?.kind === "type" ? model.scope.parent?.bindings : undefined;
  if (!head) return read();
  return model.within(node, () => {
    model.scope.bindings = new Map([...head].filter(([, [first]]) => first?.kind === "variable"));
    return read();
  });
}

export const readProperty: NodeReader = (node, model) => {
  const variable = childOfType(node, "variable_declaration", "multi_variable_declaration");
  const [name, getter] = [childOfType(variable, "identifier"), childOfType(node, "getter")];
  const setter = childOfType(node, "setter");
  const modifiers = readModifiers(node, model);
  const readValue = (): Expression => {
    const value = inInitialiser(
      node,
      model,
      () => readDelegate(childOfType(node, "property_delegate"), model) ?? model.read(valueAfterEquals(node)),
    );
    const written = typeIn(variable, model);
    if (written) model.expect(value, written);
    if (setter) readSetter(setter, typed(value, written), model);
    return typed(value, written);
  };
  if (isLocal(model)) return bindVariables(variable, readValue(), node, model);
  const body = childOfType(getter, "function_body");
  const declareGetter = (): Expression =>
    model.declareFunction(node, {
      name,
      traits: {
        isGetter: true,
        isAbstract: false,
        space: "property",
        modifiers,
        isSealed: modifiers.includes("private"),
      },
      body: body && codeIn(body)[0],
      returnsBody: body?.firstChild?.type === "=",
      signature() {
        const value = readValue();
        if (getter) declareBackingField(getter, value, model);
        return value.op === "unknown" ? undefined : value;
      },
    });
  const receiver = receiverOf(node, name);
  if (receiver) return void declareExtension(node, receiver, model, declareGetter);
  const { annotations } = model;
  model.annotations = undefined;
  const value = body ? declareGetter() : readValue();
  if (!body) model.declare("variable", name, { value, space: spaceFor(value), annotations, modifiers });
  declareAccessors(name, value, node, modifiers, model);
};

/** With `val` or `var` a parameter is a property. Any other is declared in the class's head, where it hides no member. */
function declarePrimaryConstructor(node: Node | undefined, owner: Definition, model: ModelBuilder): void {
  const list = childOfType(node, "class_parameters");
  if (!list) return;
  const parameters = childrenOfType(list, "class_parameter").map((each): Parameter => {
    const [name, modifiers] = [childOfType(each, "identifier"), readModifiers(each, model)];
    const value = typeIn(each, model) ?? UNKNOWN;
    const isProperty = childOfType(each, "val", "var") !== undefined;
    const scope = isProperty ? model.scope : model.scope.parent;
    const definition = model.declare("variable", name, { value, space: spaceFor(value), scope });
    if (isProperty) declareAccessors(name, value, each, modifiers, model);
    const initial = valueAfterEquals(each);
    const fallback = initial && model.read(initial);
    return { definition, fallback, count: modifiers.includes("vararg") ? "rest" : fallback ? "optional" : "one" };
  });
  model.declare("function", spelt(owner.name, list), { space: "initialiser", parameters });
}

/** The parser may have been shown `Store by cache` as a constructor's call. */
const isDelegation = (specifier: Node): boolean =>
  childOfType(specifier, "explicit_delegation") !== undefined ||
  /^\s+by\s/.test(childOfType(childOfType(specifier, "constructor_invocation"), "value_arguments")?.text ?? "");

function readBase(specifier: Node, model: ModelBuilder): Expression {
  const inner = childOfType(specifier, "constructor_invocation", "explicit_delegation");
  const type = typeIn(inner ?? specifier, model) ?? UNKNOWN;
  if (inner && !isDelegation(specifier))
    model.call(useOfType(mentionIn(type), model), childOfType(inner, "value_arguments")?.namedChildren);
  else model.read(inner?.lastNamedChild);
  return type;
}

/** A companion's members are reached through its class, as inherited ones are. */
export function readClass(node: Node, model: ModelBuilder, base?: Expression): Expression {
  const isCompanion = node.type === "companion_object";
  const isAbstract = childOfType(node, "interface") !== undefined;
  const modifiers = [...readModifiers(node, model), ...(isAbstract ? ["interface"] : [])];
  const specifiers = childrenOfType(childOfType(node, "delegation_specifiers"), "delegation_specifier");
  if (specifiers.some(isDelegation)) modifiers.push("delegating");
  if (isCompanion || node.type === "object_declaration") modifiers.push("object");
  const outer = model.scope.owner;
  const isNested = outer?.kind === "type" && !modifiers.includes("inner") && /declaration$|^companion/.test(node.type);
  const definition = model.declareType(node, {
    name: field(node, "name") ?? (isCompanion ? spelt("Companion", node) : undefined),
    traits: { space: "type", isAbstract, modifiers },
    header(owner) {
      declareTypeParameters(node, owner, model);
      model.scope.receiver = instanceOf(valueOf(owner));
      model.scope.lacksOuterObject = isNested;
      const readBases = (): Expression[] => (base ? [base] : specifiers.map((each) => readBase(each, model)));
      // The arguments of a literal's base are worked out before its object exists.
      return node.type === "object_literal" ? model.outside(readBases) : readBases();
    },
    members(owner) {
      declarePrimaryConstructor(childOfType(node, "primary_constructor"), owner, model);
      if (modifiers.includes("enum")) {
        const value = model.typeNamed("List", node, [instanceOf(valueOf(owner))]);
        model.declare("variable", spelt("entries", node), { value, isImplicit: true });
      }
      model.readChildren(childOfType(node, "class_body", "enum_class_body"));
    },
  });
  const instance = instanceOf(valueOf(definition));
  if (isCompanion && outer) outer.companion = instance;
  if (node.type === "object_declaration" && definition.inner)
    model.declare("variable", spelt("INSTANCE", node), { value: instance, scope: definition.inner });
  return instance;
}
