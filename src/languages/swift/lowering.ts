import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  builtin,
  either,
  elementOf,
  withFallback,
  joined,
  mentionIn,
  receiverOr,
  superOf,
  TRAILING,
  tupleOf,
  typed,
  UNKNOWN,
} from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import {
  forTypes,
  ignore,
  readBasic,
  readField,
  readInner,
  readList,
  readNothing,
  readTemplate,
  selfOf,
  useOfType,
} from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn, field, textOf, withoutComments } from "../../syntax/nodes.js";
import {
  bindPattern,
  readAccessor,
  readBody,
  readCases,
  readFunction,
  readProperty,
  readType,
  readTypeAlias,
  unquoted,
} from "./declarations.js";
import { isTest, readArithmetic, readTest } from "./operators.js";
import { typeIn, typeReaders } from "./types.js";
import { argumentsIn, call, KEY_PATH, readCall, readOperand } from "./calls.js";

const closureAround = ({ parent }: Node): Node | null =>
  !parent || parent.type === "lambda_literal" ? parent : closureAround(parent);

/** A closure that lists no parameters has as many as its last `$0`, `$1` and so on shows. */
function unnamedParametersOf(closure: Node): number {
  const names = /\$\d/.test(closure.text) ? closure.descendantsOfType("simple_identifier") : [];
  const own = names.filter((name) => /^\$\d$/.test(name.text) && closureAround(name) === closure);
  return own.reduce((count, { text }) => Math.max(count, Number(text.slice(1)) + 1), 0);
}

const readClosure: NodeReader = (node, model) =>
  model.declareFunction(node, {
    traits: { isAbstract: false, modifiers: /\bawait\b/.test(node.text) ? ["async"] : undefined },
    signature() {
      for (const each of codeIn(field(node, "captures")).filter((capture) => field(capture, "value")))
        model.declareLocal(field(each, "name"), model.read(field(each, "value")), each).space = undefined;
      const head = field(node, "type");
      const written = codeIn(childOfType(head, "lambda_function_type_parameters"));
      for (const each of written)
        model.declareParameter(childrenOfType(each, "simple_identifier").at(-1), typeIn(each, model)).space = undefined;
      const count = written.length === 0 ? unnamedParametersOf(node) : 0;
      for (let at = 0; at < count; at++) model.declareParameter(spelt(`$${at}`, node), undefined);
      readBody(childOfType(node, "statements"), model);
      return typeIn(head, model);
    },
  });

/** The names in `case .some(let a)`, `case let .some(a)` or `case let (a?, b)`, with the types that the case declares. */
function bindCase(parts: readonly Node[], subject: Expression, end: Node, model: ModelBuilder, isBound = false): void {
  const name = parts.findLast(
    ({ type, previousSibling }) => type === "simple_identifier" && previousSibling?.type === ".",
  );
  // The case may be written with its type, as in `case let Failure.timeout(seconds)`.
  const owner =
    (name && model.readType(parts.find(({ type, endIndex }) => type === "user_type" && endIndex <= name.startIndex))) ??
    subject;
  if (name) model.tryUse(unquoted(name), owner);
  const binds = isBound || parts.some(({ type }) => type === "value_binding_pattern");
  const inner = parts.filter(({ type }) => type === "pattern");
  const variable = binds && !name && inner.length === 0 && parts.find(({ type }) => type === "simple_identifier");
  if (variable) model.declareLocal(variable, subject, end).space = undefined;
  // An optional and a result have been read as what they hold.
  const contentAt = (index: number): Expression => {
    if (!name) return inner.length > 1 ? elementOf(subject, index) : subject;
    if (name.text === "some") return subject;
    const declared: Expression = { op: "parameter", of: model.mention(name, undefined, owner), index };
    return name.text === "success" ? either(elementOf(subject), declared) : declared;
  };
  const cast = parts.some(({ type }) => type === "as") ? model.readType(parts.at(-1)) : undefined;
  inner.forEach((part, index) => bindCase(part.children, cast ?? contentAt(index), end, model, binds));
}

/** The conditions of an `if`, `guard` or `while` are a flat list with commas in it. It gives the value of the body that ends it. */
function readConditions(node: Node, children: readonly Node[], model: ModelBuilder): Expression | undefined {
  let body: Expression | undefined;
  const clauses: Node[][] = [[]];
  for (const child of withoutComments(children)) {
    if (/^(,|\{|\}|else)$/.test(child.type) && !isOpen(clauses.at(-1))) clauses.push([]);
    else clauses.at(-1)?.push(child);
  }
  for (const parts of clauses) {
    const equals = parts.findIndex(({ type }) => type === "=");
    const name = parts[parts.findIndex(({ type }) => type === "value_binding_pattern") + 1];
    const end = parts.at(-1) ?? node;
    if (equals === -1) {
      // `if let a` leaves `a` as it was.
      const [value] = model.readAll(parts.filter(({ isNamed }) => isNamed));
      if (end.type === "statements") body = value;
      continue;
    }
    const value = model.readAll(parts.slice(equals + 1).filter(({ isNamed }) => isNamed))[0] ?? UNKNOWN;
    if (parts.some(({ type }) => type === "case")) bindCase(parts.slice(0, equals), value, end, model);
    else if (name?.text !== "self") {
      const written = typeIn(
        parts.find(({ type }) => type === "type_annotation"),
        model,
      );
      model.declareLocal(unquoted(name), typed(value, written), end).space = undefined;
    }
  }
  return body;
}

/** What the conditions bind is not visible after `else`. */
const readIf: NodeReader = (node, model) => {
  const { children } = node;
  const at = children.findIndex(({ type }) => type === "else");
  const value = model.branch(() =>
    model.within(node, () => readConditions(node, at === -1 ? children : children.slice(0, at), model)),
  );
  if (at === -1) return undefined;
  return either(value, ...model.branch(() => model.readAll(children.slice(at + 1).filter(({ isNamed }) => isNamed))));
};

/** What the conditions bind is visible after the statement, and not in its `else`. */
const readGuard: NodeReader = (node, model) => {
  const otherwise = childOfType(node, "statements");
  const conditions = node.children.filter((child) => child !== otherwise);
  const { bindings } = model.within(node, () => (readConditions(node, conditions, model), model.scope));
  for (const { name, at, value } of [...(bindings?.values() ?? [])].flat())
    model.declareLocal({ text: name, startIndex: at }, value, node).space = undefined;
  model.read(otherwise);
};

const isOpen = (parts: readonly Node[] = []): boolean =>
  parts.findLast(({ type }) => type === "(" || type === ")")?.type === "(";

const readSwitch: NodeReader = (node, model) => {
  const subject = model.read(field(node, "expr"));
  const readEntry = (entry: Node): Expression | undefined => {
    for (const each of childrenOfType(entry, "switch_pattern"))
      bindCase(each.firstNamedChild?.children ?? [], subject, each, model);
    return model.branch(() => model.readAll(codeIn(entry).filter(({ type }) => type !== "switch_pattern")).at(-1));
  };
  return either(...childrenOfType(node, "switch_entry").map((entry) => model.within(entry, () => readEntry(entry))));
};

export const lowering: Lowering = {
  readFile(root, model) {
    model.importAll(model.module(""));
    model.exports.push({ namespace: "", scope: model.enter(root) });
    model.enter(root);
    model.readChildren(root);
  },
  readers: {
    ...forTypes("comment multiline_comment import_declaration user_type directive value_binding_pattern", ignore),
    ...forTypes("class_declaration protocol_declaration", readType),
    ...forTypes(
      "function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration",
      readFunction,
    ),
    ...forTypes("property_declaration protocol_property_declaration", readProperty),
    ...forTypes("typealias_declaration associatedtype_declaration", readTypeAlias),
    ...forTypes("simple_identifier navigation_expression prefix_expression", (node, model) =>
      readOperand(node, "property", model),
    ),
    ...forTypes("try_expression await_expression directly_assignable_expression interpolated_expression", readInner),
    ...forTypes("if_statement while_statement", readIf),
    // A branch of one expression has its value, where its `if` or `switch` is used as one.
    statements(node, model) {
      const [only, another] = model.within(node, () => model.readAll(node.namedChildren));
      return another ? undefined : only;
    },
    catch_block: (node, model) =>
      model.within(node, () => {
        const pattern = field(node, "error");
        if (pattern) bindCase(pattern.children, UNKNOWN, pattern, model);
        else model.declare("variable", spelt("error", node));
        model.readAll(childrenOfType(node, "where_clause", "statements"));
      }),
    integer_literal: readBasic(() => "Int"),
    real_literal: readBasic(() => "Double"),
    boolean_literal: readBasic(() => "Bool"),
    ...forTypes("line_string_literal multi_line_string_literal", (node, model) =>
      typed(readTemplate(/_text$|escaped/)(node, model) ?? UNKNOWN, model.typeNamed("String", node)),
    ),
    computed_setter: (node, model) => readAccessor(node, model.scope.bindings?.get("newValue")?.[0]?.value, model),
    enum_entry: readCases,
    guard_statement: readGuard,
    switch_statement: readSwitch,
    for_statement(node, model) {
      const collection = field(node, "collection");
      model.within(node, () =>
        model.loop(model.read(collection), (item) => {
          const pattern = field(node, "item");
          if (pattern && childOfType(pattern, "case")) bindCase(pattern.children, item, collection ?? node, model);
          else bindPattern(pattern, item, collection ?? node, model);
          model.readAll(childrenOfType(node, "where_clause", "statements"));
        }),
      );
    },
    control_transfer_statement(node, model) {
      const value = model.readAll(node.namedChildren).at(-1);
      if (value && node.firstChild?.type === "return") model.addReturn(value);
    },
    assignment(node, model) {
      const [target, value] = [model.read(field(node, "target")), model.read(field(node, "result"))];
      model.expect(value, target);
      model.assign(target, textOf(node, "operator") === "+=" ? joined([target, value]) : value);
    },
    call_expression: readCall,
    constructor_expression(node, model) {
      const type = model.readType(field(node, "constructed_type"));
      return typed(
        call(useOfType(mentionIn(type), model), argumentsIn(childOfType(node, "constructor_suffix")), model),
        type,
      );
    },
    // An argument may name a method without calling it.
    value_argument: (node, model) => model.read(field(node, "value")),
    lambda_literal: readClosure,
    self_expression: (node, model) => receiverOr(selfOf(model, node, "self")),
    super_expression: (node, model) => superOf(selfOf(model, node, "self")),
    postfix_expression: readField("target"),
    as_expression(node, model) {
      const [value, type = UNKNOWN] = [model.read(field(node, "expr")), typeIn(node, model)];
      model.expect(value, type);
      return typed(value, type);
    },
    ...forTypes("additive_expression multiplicative_expression bitwise_operation", readArithmetic),
    ...forTypes("equality_expression comparison_expression conjunction_expression disjunction_expression", readTest),
    infix_expression: (node, model) => (isTest(node) ? readTest : readArithmetic)(node, model),
    key_path_expression: (node, model) =>
      node.text === KEY_PATH ? { ...model.mention(node), isVariable: true } : model.readChildren(node),
    range_expression: (node, model) =>
      model.typeNamed(textOf(node, "op") === "..." ? "ClosedRange" : "Range", node, [
        either(...model.readAll(node.namedChildren)),
      ]),
    macro_invocation(node, model) {
      const [value] = model.readAll(argumentsIn(childOfType(node, "call_suffix")));
      return node.text.startsWith("#require(") ? value : UNKNOWN;
    },
    nil_coalescing_expression: (node, model) => withFallback(...model.readAll(node.namedChildren)),
    ternary_expression: (node, model) => either(...model.readAll(node.namedChildren).slice(1)),
    tuple_expression(node, model) {
      const items = model.readAll(node.childrenForFieldName("value"));
      return items.length === 1 ? items[0] : tupleOf(items);
    },
    array_literal: readList,
    dictionary_literal(node, model) {
      const parts = model.readAll(node.namedChildren);
      return builtin(...[0, 1].map((side) => either(...parts.filter((_, at) => at % 2 === side))));
    },
    nil: readNothing,
  },
  typeReaders,
  labelOf(node) {
    if (node.type === "value_argument") return field(node, "name")?.text.replaceAll("`", "");
    const isLabelled = node.previousSibling?.type === ":";
    return isLabelled ? node.previousNamedSibling?.text : node.type === "lambda_literal" ? TRAILING : undefined;
  },
};
