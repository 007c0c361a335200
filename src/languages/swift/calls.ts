// Swift's names, members and calls.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder, type Name } from "../../model/builder.js";
import { isInferred } from "../../model/expectations.js";
import {
  basic,
  builtin,
  either,
  elementOf,
  instanceOf,
  partOf,
  receiverOr,
  tupleOf,
  typed,
  UNKNOWN,
} from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Call, Expression, Relation, Space } from "../../model/model.js";
import { selfOf, useLabels } from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn, field, textOf, words } from "../../syntax/nodes.js";
import { handTo } from "../closures.js";
import { unquoted } from "./declarations.js";

const OPERATIONS = words(
  "additive_expression multiplicative_expression comparison_expression equality_expression range_expression infix_expression bitwise_operation nil_coalescing_expression conjunction_expression disjunction_expression ternary_expression",
);

/** `$model` is a wrapper's view of `model`, and has its members. */
const unprojected = (name: Node | undefined): Name =>
  name && /^\$\D/.test(name.text) ? spelt(name.text.slice(1), { startIndex: name.startIndex + 1 }) : unquoted(name);

const useMember = (name: Node | undefined, of: Expression | undefined, space: Space, model: ModelBuilder): Expression =>
  model.use(unprojected(name), of, name?.text === "init" ? "initialiser" : space);

/** The grammar reads `a + b.c()` as `(a + b).c()`, so before a dot or a call, an operation stands for its last operand. */
export function readOperand(node: Node | null | undefined, space: Space, model: ModelBuilder): Expression {
  if (!node) return UNKNOWN;
  if (node.type === "simple_identifier")
    return node.text === "Self"
      ? receiverOr(selfOf(model, node, "self"))
      : model.use(unprojected(node), undefined, space);
  if (node.type === "navigation_expression") {
    const target = node.firstNamedChild;
    const read = target?.type.endsWith("_type") ? model.readType(target) : readOperand(target, "property", model);
    // A static member may have the name of an object's.
    const of: Expression | undefined = read && target?.text === "Self" ? { op: "class", of: read } : read;
    const name = field(field(node, "suffix"), "suffix");
    if (name?.type === "integer_literal") return partOf(of ?? UNKNOWN, Number(name.text));
    // `Cart.self` stands for a value of that type, as the parameter `Cart.Type` does.
    if (name?.text === "self") return of && /^\p{Lu}/u.test(node.text) ? typed(of, instanceOf(of)) : (of ?? UNKNOWN);
    return useMember(name, of, space, model);
  }
  if (node.type === "prefix_expression" && node.firstChild?.type === ".")
    return useMember(field(node, "target"), { op: "inferred" }, space, model);
  if (!OPERATIONS.has(node.type) && !/^(prefix|try|await)_expression$/.test(node.type)) return model.read(node);
  const parts = codeIn(node);
  model.readAll(parts.slice(0, -1));
  return model.within(node, () => readOperand(parts.at(-1), space, model));
}

export function argumentsIn(suffix: Node | undefined): Node[] {
  return [...codeIn(childOfType(suffix, "value_arguments")), ...childrenOfType(suffix, "lambda_literal")];
}

/** What starts a key path whose type is not written, as in `\.total`. */
export const KEY_PATH = "\\";
/** A collection's methods that take a key path in place of a function of one item. */
const TAKES_KEY_PATH = words("allSatisfy compactMap contains count filter first firstIndex flatMap last map");
/** Those that take an item. An option set is its own item. */
const TAKES_ITEM = words("append contains firstIndex insert remove");

function callWithArguments(callee: Expression, given: readonly Node[], relation: Relation, model: ModelBuilder): Call {
  const [only] = given;
  const collection = callee.op === "reference" && TAKES_KEY_PATH.has(callee.name) ? callee.of : undefined;
  if (!only || !collection || !textOf(only, "value").startsWith(KEY_PATH)) return model.call(callee, given, relation);
  return model.within(only, () => {
    model.declare("variable", spelt(KEY_PATH, only), { value: elementOf(collection) });
    return model.call(callee, given, relation);
  });
}

export function call(callee: Expression, given: readonly Node[], model: ModelBuilder): Expression {
  const isType = callee.op === "reference" && /^\p{Lu}/u.test(callee.name);
  const made = callWithArguments(callee, given, isType ? "instantiates" : "calls", model);
  if (callee.op !== "reference") return made;
  callee.labels = made.labels ?? given.map(() => undefined);
  const { name, of } = callee;
  const [first, second] = made.args;
  if (isType || name === "init") useLabels(given, made.labels, instanceOf(isType ? callee : (of ?? UNKNOWN)), model);
  if (of && first && TAKES_ITEM.has(name) && isInferred(first)) model.expect(first, either(elementOf(of), of));
  // The initialiser that a struct is given takes its properties.
  for (const [at, label] of name === "init" && of ? (made.labels ?? []).entries() : [])
    if (label && isInferred(made.args[at]!))
      model.expect(made.args[at]!, model.mention(spelt(label, given[at]), "property", of));
  if (name === "XCTUnwrap") return typed(made, first);
  if (/^XCTAssert(?:Not)?Equal$/.test(name) && first && second) model.expect(second, first);
  // SwiftUI makes a view of each item.
  if (/^(?:ForEach|List)$/.test(name) && first) handTo(made.args.at(-1), elementOf(first));
  const pair =
    name === "enumerated" && of
      ? [basic("Int"), elementOf(of)]
      : name === "zip" && made.args.map((each) => elementOf(each));
  return pair ? typed(made, builtin(tupleOf(pair))) : made;
}

export const readCall: NodeReader = (node, model) => {
  const suffix = childOfType(node, "call_suffix");
  const list = childOfType(suffix, "value_arguments");
  let [head, given] = [node.firstNamedChild, argumentsIn(suffix)];
  if (list?.firstChild?.type === "[") {
    const collection = readOperand(head, "property", model);
    const item = { ...elementOf(collection), by: model.readAll(given)[0] };
    // A range gives a slice of an array, and of most other collections one of the same type.
    const isRange = field(given[0], "value")?.type.endsWith("range_expression") === true || list.text === "[...]";
    return isRange ? either(model.typeNamed("ArraySlice", list, [elementOf(collection)]), collection) : item;
  }
  // `f(a:b:)` names a function and does not call it.
  if (given[0] && field(given[0], "reference_specifier") && !field(given[0], "value")) {
    const [method, labels] = [readOperand(head, "method", model), list?.text.match(/\w+/g) ?? []];
    if (method.op === "reference") Object.assign(method, { arity: labels.length, labels });
    return typed(method, UNKNOWN);
  }
  // `[Item]()` and `[Key: Item]()` make collections.
  if (head?.type === "array_literal" || head?.type === "dictionary_literal") {
    const types = model.readAll(head.namedChildren).map((type) => instanceOf(type));
    model.readAll(given);
    return model.typeNamed(types.length > 1 ? "Dictionary" : "Array", head, types);
  }
  // The grammar may take a trailing closure for a second call.
  while (!list && /^(try|await)_expression$/.test(head?.type ?? "")) head = head?.lastNamedChild ?? null;
  if (!list && head?.type === "call_expression" && !childOfType(head.lastNamedChild, "lambda_literal"))
    [head, given] = [head.firstNamedChild, [...argumentsIn(childOfType(head, "call_suffix")), ...given]];
  const callee = readOperand(head, "method", model);
  return call(head?.text === "Self" ? model.use(spelt("init", head), callee, "initialiser") : callee, given, model);
};
