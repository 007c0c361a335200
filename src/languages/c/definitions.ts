// The functions, variables, types and macros of C and C++.
import type { Node } from "../../syntax/tree.js";
import { type ModelBuilder } from "../../model/builder.js";
import { basic, elementOf, instanceOf, mentionIn, typed, UNKNOWN, valueOf } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Definition, Expression, Scope } from "../../model/model.js";
import { useOfType } from "../../model/readers.js";
import {
  blank,
  childOfType,
  childrenOfType,
  codeIn,
  field,
  isUpperCase,
  textOf,
  withoutComments,
  words,
} from "../../syntax/nodes.js";
import { isExternal, readDeclarator } from "./declarations.js";
import { expectFilled } from "./initialisers.js";
import { linked } from "./modules.js";
import { declaredType, declareTemplateParameters, isConstant, readDeclaredType, splitName, typeIn } from "./types.js";

const KEYWORDS = words(
  "if for while switch return sizeof typeof defined do else __attribute__ decltype noexcept static_assert",
);

const isInFunction = (model: ModelBuilder): boolean =>
  model.enclosing(({ kind }) => kind !== "namespace")?.kind === "function";

/** Three scopes: the namespace in other files, what this file gives to the linker, and what it keeps to itself. */
export function enterNamespace(node: Node, name: string, model: ModelBuilder): void {
  model.enter(node);
  model.importAll(model.module(name));
  model.importAll(model.module(linked(name)));
  const shared = model.enter(node);
  model.exports.push({ namespace: linked(name), scope: shared }, { namespace: name, scope: shared });
  model.exports.push({ namespace: name, scope: model.enter(node) });
}

function scopeFor(node: Node, model: ModelBuilder): Scope {
  const { scope } = model;
  if (scope.owner || !model.exports.some((each) => each.scope === scope)) return scope;
  let isLocal = childrenOfType(node, "storage_class_specifier").some(({ text }) => text === "static");
  for (let up = node.parent; up && !isLocal; up = up.parent)
    isLocal = up.type === "namespace_definition" && !field(up, "name");
  return isLocal ? scope : (scope.parent ?? scope);
}

const isOfTemplate = (node: Node): boolean =>
  node.parent?.parent?.type !== "template_declaration" && /^[^(]*>::/.test(textOf(node, "declarator"));

/** For a member that is defined outside its class, or outside its namespace: the syntax does not say which. */
function attach(node: Node, of: Expression, model: ModelBuilder, declare: () => unknown): void {
  const part = model.declareType(node, {
    self: "this",
    header(owner) {
      // In `template <class T> T Box<T>::get()`, the parameters are the class's.
      if (isOfTemplate(node)) declareTemplateParameters(node, owner, model);
      const args = owner.typeParameters?.map(({ name }) => model.typeNamed(name, node));
      owner.attachedTo = instanceOf(of, args);
      // In `shop::Cart::total`, what each qualifier declares is in reach.
      for (let each: Expression | undefined = of; each?.op === "reference"; each = each.of) model.importAll(each);
      return [];
    },
    members: declare,
  });
  if (of.op !== "reference" || !part.inner) return;
  // A header's or a static one is seen by the files that include it, and not through the linker.
  for (const namespace of [linked(of.name), of.name]) model.exports.push({ namespace, scope: part.inner });
}

/** The name under a declarator's pointers and parameters, with its qualifier still on it. */
function writtenName(declarator: Node): Node {
  const { name } = readDeclarator(declarator);
  let whole = name;
  while (whole.parent && /^(qualified_identifier|template_function)$/.test(whole.parent.type)) whole = whole.parent;
  return whole;
}

export function declareParameters(list: Node | undefined, model: ModelBuilder, mayHaveDefaults = false): void {
  for (const each of withoutComments(list?.children ?? [])) {
    const declarator = field(each, "declarator");
    const name = declarator && !declarator.type.startsWith("abstract") ? readDeclarator(declarator).name : undefined;
    const fallback = field(each, "default_value") && model.read(field(each, "default_value"));
    const count = /^\.\.\.$|^variadic/.test(each.type) ? "rest" : fallback || mayHaveDefaults ? "optional" : "one";
    if (count === "rest" || (each.isNamed && each.text !== "void"))
      Object.assign(model.declareParameter(name, readDeclaredType(each, model), count, fallback), {
        space: undefined,
        modifiers: declarator?.text.startsWith("&&") ? ["&&"] : undefined,
      });
  }
}

function declareFunction(node: Node, declarator: Node, model: ModelBuilder): void {
  const { name, of } = splitName(writtenName(declarator), model);
  const head =
    declarator.type === "function_declarator" ? declarator : declarator.descendantsOfType("function_declarator")[0];
  const { owner } = model.scope;
  const isPure =
    node.type !== "function_definition"
      ? field(node, "default_value") !== undefined
      : childOfType(node, "pure_virtual_clause") !== undefined;
  // A method overrides a virtual one whether or not it says so.
  const isVirtual = childOfType(node, "virtual") ?? childOfType(head, "virtual_specifier") ?? owner?.bases?.length;
  const isConstructor = name.text === (of?.op === "reference" ? of.name : owner?.name);
  const declare = (): Expression =>
    model.declareFunction(node, {
      name,
      body: field(node, "body") ?? childOfType(node, "try_statement"),
      traits: {
        scope: scopeFor(node, model),
        space: isConstructor ? "initialiser" : "method",
        isAbstract: isPure,
        isPrototype: node.type !== "function_definition" && !isPure,
        modifiers: [...(isVirtual ? ["virtual"] : []), ...(isConstant(head) ? ["const"] : [])],
      },
      signature(definition) {
        if (!isOfTemplate(node)) declareTemplateParameters(node, definition, model);
        // Defaults are written only where the function is declared.
        declareParameters(field(head, "parameters"), model, of !== undefined);
        model.read(childOfType(node, "field_initializer_list"));
        // A macro such as `TEST_F(Fixture, Name)` makes its body a method of a class that derives from the first.
        if (!field(node, "type") && isUpperCase(name.text) && !isConstructor)
          model.scope.receiver = definition.parameters?.[0]?.definition.value;
        const trailing = childOfType(head, "trailing_return_type")?.lastNamedChild;
        if (trailing || !field(node, "type")) return model.readType(trailing) ?? UNKNOWN;
        return declaredType(node, declarator, typeIn(node, model));
      },
    });
  if (of) attach(node, of, model, declare);
  else declare();
}

export const readFunction: NodeReader = (node, model) => {
  const declarator = field(node, "declarator");
  // A loop that is written as a macro reads as a function inside a function.
  if (!declarator || !readDeclarator(declarator).isFunction || isInFunction(model))
    return model.read(field(node, "body"));
  return declareFunction(node, declarator, model);
};

/** `Type name(a, b)`, `Type name{a}` and a plain `Type name` each run a constructor. */
function construct(type: Expression | undefined, given: readonly Node[], model: ModelBuilder): void {
  model.call(useOfType(mentionIn(type), model), given, "instantiates");
}

/** The names of `auto [key, value] = …`. */
const structuredNamesOf = (declarator: Node): Node[] =>
  codeIn(field(declarator, "declarator")?.descendantsOfType("structured_binding_declarator")[0]);

/** No object is `void`, and no argument is a type such as `int`. */
const mayBeArguments = (declarator: Node, type: Node | undefined): boolean =>
  type?.text !== "void" &&
  !codeIn(field(declarator, "parameters")).some((each) => field(each, "type")?.type === "primitive_type");

/** With `hasConstructors`, a local `Type name(a)` is an object, though the grammar may take it for a prototype. */
export const readDeclaration =
  (hasConstructors: boolean): NodeReader =>
  (node, model) => {
    const written = field(node, "type");
    // The members of a union or a struct with no name at all are those of what is around it.
    if (
      !field(node, "declarator") &&
      !field(written, "name") &&
      field(written, "body")?.type === "field_declaration_list"
    )
      return model.readChildren(field(written, "body"));
    const type = typeIn(node, model);
    const [isMember, isLocal] = [model.scope.owner?.kind === "type", isInFunction(model)];
    const isObject =
      hasConstructors &&
      !isMember &&
      mentionIn(type)?.at === (written?.descendantsOfType("type_identifier")[0]?.startIndex ?? -1);
    for (const declarator of node.childrenForFieldName("declarator")) {
      const { name, isFunction } = readDeclarator(declarator);
      const initial =
        field(declarator, "value") ??
        (declarator.type === "init_declarator" ? undefined : (field(node, "default_value") ?? field(node, "value")));
      if (isFunction && !(isLocal && hasConstructors && mayBeArguments(declarator, written))) {
        // A function's prototype defines nothing: its name goes on meaning the function, wherever that is.
        if (isMember) declareFunction(node, declarator, model);
        continue;
      }
      if (isExternal(node, declarator)) continue;
      const list = isFunction
        ? field(declarator, "parameters")
        : /^(argument|initializer)_list$/.test(initial?.type ?? "")
          ? initial
          : undefined;
      const isDirect =
        !/^(pointer|reference)/.test(declarator.type) && (field(declarator, "declarator") ?? declarator) === name;
      const isConstructed = isObject && isDirect && (list ?? !initial);
      if (isConstructed) construct(type, codeIn(list), model);
      const declared = declaredType(node, declarator, type);
      expectFilled(initial, declared, model);
      const value = typed(isConstructed ? undefined : model.read(initial ?? list), declared);
      const declare = (): unknown =>
        model.declare("variable", name, { value, space: undefined, scope: scopeFor(node, model) });
      // In `int Cart::count;`, a static member is defined outside its class.
      const { of } = isLocal ? {} : splitName(writtenName(declarator), model);
      const parts = isLocal && hasConstructors ? structuredNamesOf(declarator) : [];
      parts.forEach((part, at) => (model.declareLocal(part, elementOf(value, at), declarator).space = undefined));
      if (parts.length > 0) continue;
      if (isLocal) model.declareLocal(name, value, declarator).space = undefined;
      else if (of) attach(node, of, model, declare);
      else declare();
    }
  };

export const readClass: NodeReader = (node, model) => {
  const [written, body] = [field(node, "name"), field(node, "body")];
  if (!body) return UNKNOWN;
  const { name, of } = written ? splitName(written, model) : {};
  let value = UNKNOWN;
  const declare = (): void => {
    const definition = model.declareType(node, {
      name,
      traits: { space: "type" },
      self: "this",
      header(owner) {
        declareTemplateParameters(node, owner, model);
        return model.readTypes(
          codeIn(childOfType(node, "base_class_clause")).filter(({ type }) => type !== "access_specifier"),
        );
      },
      members: () => model.readChildren(body),
    });
    value = instanceOf(valueOf(definition));
  };
  if (of) attach(node, of, model, declare);
  else declare();
  return value;
};

/** An enum is a type, so that its constants tell overloads apart. Unless it is an `enum class`, they belong to the scope around it, and pass for numbers. */
export const readEnum: NodeReader = (node, model) => {
  const constants = childrenOfType(field(node, "body"), "enumerator");
  if (constants.length === 0) return UNKNOWN;
  const around = childOfType(node, "class", "struct") ? undefined : model.scope;
  const members = (owner: Definition): void => {
    for (const each of constants) {
      const [name, value] = [field(each, "name"), instanceOf(valueOf(owner))];
      const constant = model.declare("variable", name, { value, space: undefined, scope: around ?? model.scope });
      if (around) model.declare("alias", name, { value: valueOf(constant), space: undefined });
      model.read(field(each, "value"));
    }
  };
  return instanceOf(
    valueOf(
      model.declareType(node, {
        name: field(node, "name"),
        traits: { space: "type", bases: around ? [basic("int")] : [] },
        members,
      }),
    ),
  );
};

export const readTypeDefinition: NodeReader = (node, model) => {
  const value = model.readType(field(node, "type"));
  for (const declarator of node.childrenForFieldName("declarator")) {
    const { name } = readDeclarator(declarator);
    // In `typedef struct a a`, the tag serves for both.
    if (name.text !== textOf(field(node, "type"), "name")) model.declare("type-alias", name, { value });
  }
};

/** A name that is neither qualified nor pasted to another, with the sign of a member before it and that of a call after it. */
const NAME_IN_MACRO = /(?<!\w|::|## ?)(?<=(\.|->)?)[A-Za-z_]\w*\b(?! ?##)(?=(\s*\()?)/g;

/** The parser leaves a macro's body as text, so its names and calls are found by their shape. */
function readMacroBody(body: Node | undefined, model: ModelBuilder): void {
  const code = body?.text.replace(/"(?:[^"\\\n]|\\.)*"|\/\*[^]*?\*\/|\/\/.*/g, blank) ?? "";
  for (const { 0: text, 1: member, 2: call, index } of code.matchAll(NAME_IN_MACRO)) {
    if (KEYWORDS.has(text) || (member && call)) continue;
    const name = { text, startIndex: (body?.startIndex ?? 0) + index };
    const use = member ? model.use(name, UNKNOWN, "field") : model.use(name, undefined, "method");
    if (call) model.call(use);
  }
}

/** A macro belongs to no namespace or class, wherever it stands. */
const macroScope = (model: ModelBuilder): Scope => model.exports[2]?.scope ?? model.scope;

export const readFunctionMacro: NodeReader = (node, model) =>
  model.declareFunction(node, {
    name: field(node, "name"),
    traits: { isAbstract: false, space: "method", scope: macroScope(model), parameters: undefined },
    signature() {
      for (const name of field(node, "parameters")?.namedChildren ?? [])
        model.declareParameter(name, undefined).space = undefined;
      readMacroBody(field(node, "value"), model);
      return UNKNOWN;
    },
  });

/** `#define old_name new_name` gives a function a second name. */
export const readPlainMacro: NodeReader = (node, model) => {
  const body = field(node, "value");
  const text = /^[A-Za-z_]\w*(?=\s*(?:$|\/[/*]))/.exec(body?.text ?? "")?.[0];
  if (!text) readMacroBody(body, model);
  const value = body && text ? model.use({ text, startIndex: body.startIndex }, undefined, "method") : undefined;
  model.declare("variable", field(node, "name"), { value, space: "method", scope: macroScope(model) });
};
