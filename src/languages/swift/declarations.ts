// Swift's types, extensions, functions and properties.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder, type Name } from "../../model/builder.js";
import {
  builtin,
  either,
  instanceOf,
  mentionIn,
  partOf,
  receiverOr,
  resultOf,
  typed,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Arguments, Definition, Expression } from "../../model/model.js";
import { selfOf, useOfType } from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn, field, textOf, withoutComments } from "../../syntax/nodes.js";
import { boundsOf, declareConstrained, declareTypeParameters, isType, typeIn, typesIn } from "./types.js";

/** A property's wrapper is made with the attribute's arguments, after the property's initial value if it has one. */
function readWrapperCall(
  wrapper: Expression,
  given: readonly Node[],
  declaration: Node,
  model: ModelBuilder,
): Arguments {
  const written = model.readArguments(given);
  const initial = childOfType(declaration, "=") ? ["wrappedValue"] : [];
  const labels = [...initial, ...given.map((_, at) => written.labels?.[at])];
  const args = [...initial.map(() => UNKNOWN), ...written.args];
  args.forEach((each, index) => model.expect(each, { op: "parameter", of: wrapper, index, label: labels[index] }));
  model.markCalled(wrapper, { args, labels }, "decorates");
  return written;
}

/** The file's own scope is not exported, so what is private stays in it. */
function readModifiers(node: Node, model: ModelBuilder): Pick<Definition, "modifiers" | "scope"> {
  const all = codeIn(childOfType(node, "modifiers"));
  for (const attribute of [...childrenOfType(node, "attribute"), ...all.filter(({ type }) => type === "attribute")]) {
    const use = useOfType(mentionIn(typeIn(attribute, model)), model);
    if (use.op !== "reference") continue;
    const given = codeIn(attribute).filter((each, at) => at > 0 && each.nextSibling?.type !== ":");
    model.annotate(use.name, () => readWrapperCall(use, given, node, model));
  }
  const modifiers = all.flatMap(({ type, text }) => (type === "attribute" ? [] : [text]));
  if (childOfType(node, "async")) modifiers.push("async");
  if (all.some(({ text }) => /^@available\(\*, *unavailable/.test(text))) modifiers.push("unavailable");
  const isShared = isTopLevel(model) && !modifiers.includes("private") && !modifiers.includes("fileprivate");
  return { modifiers, scope: (isShared ? model.exports[0]?.scope : undefined) ?? model.scope };
}

const isTopLevel = (model: ModelBuilder): boolean => model.scope.parent === model.exports[0]?.scope;

function declareParameters(node: Node, model: ModelBuilder): void {
  const parts = withoutComments(node.children);
  parts.forEach((part, at) => {
    if (part.type !== "parameter") return;
    const fallback = parts[at + 1]?.type === "=" ? model.read(parts[at + 2]) : undefined;
    const names = childrenOfType(part, "simple_identifier");
    const count = childOfType(part, "...") ? "rest" : fallback ? "optional" : "one";
    const written = typeIn(part, model);
    // The argument of an autoclosure is written as its result.
    const type = written && /@autoclosure\b/.test(part.text) ? resultOf(written) : written;
    if (fallback && type) model.expect(fallback, type);
    model.declareParameter(names.at(-1), type, count, fallback).space = undefined;
    Object.assign(model.scope.owner?.parameters?.at(-1) ?? {}, { label: names[0]?.text.replaceAll("`", "") });
  });
}

/** Reads a body, whose only expression is also its result. */
export function readBody(statements: Node | undefined, model: ModelBuilder): void {
  const [only, another] = model.readAll(statements?.namedChildren);
  if (only && !another && only.op !== "unknown") model.addReturn(only);
}

export const readFunction: NodeReader = (node, model) => {
  const body = field(node, "body") ?? childOfType(node, "computed_property");
  const traits = readModifiers(node, model);
  const isInitialiser = node.type === "init_declaration";
  return model.declareFunction(node, {
    name: unquoted(childOfType(node, "init", "deinit", "subscript") ?? field(node, "name")),
    traits: {
      ...traits,
      space: isInitialiser ? "initialiser" : "method",
      isAbstract: !body,
      isSealed: isInitialiser || traits.modifiers?.includes("private"),
    },
    signature(definition) {
      declareTypeParameters(node, definition, model);
      declareParameters(node, model);
      const statements = childOfType(body, "statements");
      if (statements) readBody(statements, model);
      else model.read(body);
      return isInitialiser ? receiverOr(selfOf(model, node, "self")) : (typeIn(node, model) ?? builtin());
    },
  });
};

/** A keyword is written in backticks where it is declared, and mostly bare where it is used. */
export const unquoted = (name: Node | null | undefined): Name =>
  name?.text.startsWith("`") ? spelt(name.text.slice(1, -1), name) : name;

/** Declares each name that a pattern binds. */
export function bindPattern(
  pattern: Node | undefined,
  value: Expression,
  end: Pick<Node, "endIndex">,
  model: ModelBuilder,
): void {
  const parts = childrenOfType(pattern, "pattern");
  const name =
    field(pattern, "bound_identifier") ?? (parts.length === 0 ? childOfType(pattern, "simple_identifier") : undefined);
  if (name) model.declareLocal(name, value, end).space = undefined;
  parts.forEach((part, index) => bindPattern(part, parts.length > 1 ? partOf(value, index) : value, end, model));
}

/** A setter or an observer is given the property's value, under a name of its own or the usual one. */
export function readAccessor(node: Node, value: Expression | undefined, model: ModelBuilder): void {
  model.within(node, () => {
    const usual = spelt(node.type === "didset_clause" ? "oldValue" : "newValue", node);
    model.declare("variable", childOfType(node, "simple_identifier") ?? usual, { value, space: undefined });
    model.read(childOfType(node, "statements"));
  });
}

/** One declaration may hold several, as in `var a: A = x, b = y`. */
export const readProperty: NodeReader = (node, model) => {
  const traits = readModifiers(node, model);
  const { annotations } = model;
  model.annotations = undefined;
  // In `@Environment(Cart.self) var cart`, the wrapper's argument is the type.
  const provided = /^@Environment\([\w.]+\.self\)/.test(node.text) ? annotations?.[0]?.args[0] : undefined;
  const groups: Node[][] = [];
  for (const child of withoutComments(node.children)) {
    if (child.type === "pattern") groups.push([child]);
    else groups.at(-1)?.push(child);
  }
  for (const [pattern, ...parts] of groups) {
    const find = (type: string): Node | undefined => parts.find((part) => part.type === type);
    const [name, computed, equals] = [
      unquoted(field(pattern, "bound_identifier")),
      find("computed_property"),
      find("="),
    ];
    const written = typeIn(find("type_annotation"), model) ?? (provided && instanceOf(provided));
    const initial = equals ? model.read(parts[parts.indexOf(equals) + 1]) : UNKNOWN;
    if (written) model.expect(initial, written);
    for (const observer of codeIn(find("willset_didset_block")))
      model.declareFunction(observer, { signature: () => void readAccessor(observer, typed(initial, written), model) });
    if (computed || find("protocol_property_requirements")) {
      model.declareFunction(node, {
        name,
        traits: { ...traits, isGetter: true, isAbstract: !computed, space: "property", parameters: undefined },
        signature() {
          model.declareLocal(spelt("newValue", node), written, { endIndex: node.startIndex });
          const statements = childOfType(computed, "statements");
          if (statements) readBody(statements, model);
          else model.read(computed);
          return written;
        },
      });
    } else if (model.scope.owner?.kind === "type" || isTopLevel(model)) {
      model.declare("variable", name, { ...traits, annotations, value: typed(initial, written), space: undefined });
    } else bindPattern(pattern, typed(initial, written), node, model);
  }
};

export const readType: NodeReader = (node, model) => {
  const keyword = textOf(node, "declaration_kind");
  const [name, traits] = [field(node, "name"), readModifiers(node, model)];
  model.declareType(node, {
    name: keyword === "extension" ? undefined : name,
    traits: { ...traits, isAbstract: keyword === "protocol" },
    self: "self",
    header(owner) {
      declareTypeParameters(node, owner, model);
      if (keyword === "extension") {
        const [subject, bounds] = [model.readType(name), boundsOf(node, "Element", model)];
        owner.attachedTo =
          subject?.op === "instance" && bounds.length > 0 ? { ...subject, args: [either(...bounds)] } : subject;
        // An optional is read as what it holds.
        if (name?.text === "Optional") owner.attachedTo = either(...boundsOf(node, "Wrapped", model));
        if (childOfType(node, "type_constraints")) owner.constraints = declareConstrained(node, model);
      }
      // Other extensions of a library's type, and what `Self` is bound to, are in reach by their bare names.
      model.scope.receiver = either(owner.attachedTo ?? instanceOf(valueOf(owner)), ...boundsOf(node, "Self", model));
      return childrenOfType(node, "inheritance_specifier").flatMap((each) => typesIn(each, model));
    },
    members: () => model.readChildren(field(node, "body")),
  });
};

export const readCases: NodeReader = (node, model) => {
  const value = selfOf(model, node, "self");
  for (const name of node.childrenForFieldName("name")) {
    if (name.type !== "simple_identifier") continue;
    const contents = name.nextNamedSibling?.type === "enum_type_parameters" ? name.nextNamedSibling : undefined;
    if (!contents) model.declare("variable", unquoted(name), { value });
    else
      model.declareFunction(node, {
        name: unquoted(name),
        traits: { isAbstract: false, isSealed: true, space: "method" },
        signature() {
          for (const type of contents.namedChildren.filter(isType)) {
            const written = type.previousNamedSibling;
            const label = written?.type === "simple_identifier" ? written : undefined;
            model.declareParameter(undefined, model.readType(type), "optional");
            Object.assign(model.scope.owner?.parameters?.at(-1) ?? {}, { label: label?.text ?? "_" });
          }
          return value;
        },
      });
  }
};

export const readTypeAlias: NodeReader = (node, model) => {
  const alias = model.declare("type-alias", childOfType(node, "type_identifier"), {
    ...readModifiers(node, model),
    space: undefined,
  });
  alias.value = model.within(node, () => {
    declareTypeParameters(node, alias, model);
    return typeIn(node, model);
  });
};
