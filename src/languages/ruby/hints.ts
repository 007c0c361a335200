// Ruby writes no types, but the way that a variable is used hints at what it holds.
import type { Node } from "../../syntax/tree.js";
import type { ModelBuilder } from "../../model/builder.js";
import {
  builtin,
  either,
  instanceOf,
  isEmpty,
  NOTHING,
  RECEIVER,
  TRAILING,
  typePartOf,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import type { Call, Expression } from "../../model/model.js";
import { functionType } from "../../model/readers.js";
import { childOfType, codeIn, field, textOf } from "../../syntax/nodes.js";
import { constantNamed, isConstant, localNamed, methodAround } from "./declarations.js";

export function hintAt(variable: Node | undefined, hint: Expression, model: ModelBuilder): void {
  const members = model.enclosingType?.inner;
  if (variable?.type === "instance_variable" && members) {
    const isStatic = methodAround(model)?.isStatic;
    model.declare("variable", variable, { value: NOTHING, hint, scope: members, isStatic });
  }
  const local = variable && localNamed(variable.text, model);
  if (local) local.hint = either(local.hint, hint);
}

/** What is put into a collection may come out of it. */
export function hintAtItems(collection: Node | undefined, item: Expression | undefined, model: ModelBuilder): void {
  if (item && !isEmpty(item)) hintAt(collection, builtin(item), model);
}

/** A variable that is tested for a class may hold an object of it, and does so in the `body` that the test guards. */
export function readTypeTest(
  variable: Node | undefined,
  tested: readonly (Node | null | undefined)[],
  body: Node | undefined,
  model: ModelBuilder,
): void {
  const classes = tested.filter(isConstant).filter(({ text }) => /[a-z]\w*$/.test(text));
  if (classes.length === 0) return;
  const value = either(...classes.map((each) => instanceOf(constantNamed(each.text, each, model))));
  hintAt(variable, value, model);
  if (body && classes.length === tested.length && variable && localNamed(variable.text, model))
    model.declare("variable", variable, {
      value,
      reach: { from: body.startIndex, to: body.endIndex, isHoisted: false },
    });
}

/** The code that runs only if a test holds. */
function guardedBy(test: Node): Node | undefined {
  const { parent } = test;
  if (parent?.type === "binary" && /^(?:&&|and)$/.test(textOf(parent, "operator")))
    return guardedBy(parent) ?? field(parent, "right");
  const isCondition =
    /^(?:if|elsif|conditional|if_modifier)$/.test(parent?.type ?? "") && field(parent, "condition") === test;
  return isCondition ? (field(parent, "consequence") ?? field(parent, "body")) : undefined;
}

const blockOf = (model: ModelBuilder) => methodAround(model)?.parameters?.at(-1)?.definition;

/** Whether a variable holds the method's block or a lambda, whose `call` is none of the repository's. */
export function holdsBlock({ type, text }: Node, model: ModelBuilder): boolean {
  const local = type === "identifier" ? localNamed(text, model) : undefined;
  const value = local?.value && typePartOf(local.value);
  return !!local && (local === blockOf(model) || (value?.op === "definition" && value.definition.kind === "function"));
}

/** A method's block is a function that takes what is yielded to it. */
function hintAtBlock(hint: Expression, model: ModelBuilder): void {
  const block = blockOf(model);
  if (block) block.hint = either(block.hint, hint);
}

/** The type of a block whose `self` is `object`. */
const runningOn = (object: Expression, node: Node, model: ModelBuilder): Expression =>
  model.declareFunction(node, { signature: () => void (model.scope.receiver = object) });

export function readYield(node: Node, model: ModelBuilder): void {
  const given = model.readAll(codeIn(childOfType(node, "argument_list")));
  if (given.length > 0) hintAtBlock(functionType(node, given, UNKNOWN, model), model);
  const block = blockOf(model);
  if (block) model.invoke(valueOf(block), { args: given });
}

export function readHints(node: Node, { callee, args }: Call, model: ModelBuilder): void {
  const [name, receiver, given] = [textOf(node, "method"), field(node, "receiver"), codeIn(field(node, "arguments"))];
  const block = blockOf(model)?.name;
  if (/^(?:push|unshift|append|add)$/.test(name)) hintAtItems(receiver, args.at(-1), model);
  if (/^(?:is_a|kind_of|instance_of)\?$/.test(name)) readTypeTest(receiver, given, guardedBy(node), model);
  if (name === "call" && receiver?.text === block) hintAtBlock(functionType(node, args, UNKNOWN, model), model);
  const taken: Expression = { op: "parameter", of: callee, index: 0, label: TRAILING };
  const runsOn = /^instance_(?:eval|exec)$/.test(name) && callee.op === "reference" ? callee.of : undefined;
  if (given.at(-1)?.text === `&${block}`) hintAtBlock(runsOn ? runningOn(runsOn, node, model) : taken, model);
  const last = args.at(-1);
  for (const self of (last?.op === "definition" && last.definition.inner?.bindings?.get("self")) || [])
    if (runsOn) self.value = runsOn;
    else self.hint = { op: "parameter", of: taken, index: 0, label: RECEIVER };
}
