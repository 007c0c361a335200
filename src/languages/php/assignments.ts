// An assignment declares its variable, and tells what a property with no written type holds.
import type { ModelBuilder } from "../../model/builder.js";
import { either, elementOf, mayAlsoBe, typed, UNKNOWN } from "../../model/expressions.js";
import { carryToNextTurn } from "../../model/loops.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Definition, Expression, Scope } from "../../model/model.js";
import { readAssignmentTo, selfOf } from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn, field, textOf } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { documented } from "./names.js";

/** A property with no written type holds whatever its class assigns to it. */
const untypedFields = new WeakSet<Definition>();

function assignField(target: Node, value: Expression, members: Scope, model: ModelBuilder): void {
  const name = field(target, "name");
  const known = members.bindings?.get(name?.text ?? "")?.find(({ space }) => space === "field");
  if (!known) untypedFields.add(model.declare("variable", name, { value, space: "field", scope: members }));
  else if (untypedFields.has(known)) known.value = typed(known.value, either(known.value, value));
  // A doc comment's type is not enforced.
  else mayAlsoBe(known, value);
  const self = selfOf(model, target, "$this");
  model.assign(known ? model.use(name, self, "field") : model.mention(name, "field", self), value);
}

/** The new value counts after `source`. It hides the earlier ones only inside `block`. */
export function bind(
  target: Node | undefined,
  value: Expression,
  source: Node,
  block: Node | null | undefined,
  model: ModelBuilder,
): void {
  const members = model.enclosingType?.inner;
  if (target?.type === "by_ref") bind(codeIn(target)[0], value, source, block, model);
  else if (target?.type === "variable_name") {
    carryToNextTurn(target, value, model.scope);
    model.declareAssigned(target, value, source.endIndex, block);
  } else if (target?.type === "list_literal") {
    let [position, key]: [number, Expression?] = [0];
    target.children.forEach((part, at, parts) => {
      if (part.type === ",") position++;
      else if (parts[at + 1]?.type === "=>") key = model.read(part);
      else if (part.isNamed) {
        const place = key ? { key: key.op === "text" ? key.text : undefined } : { index: position };
        bind(part, { ...elementOf(value), ...place }, source, block, model);
      }
    });
  } else if (target?.type === "member_access_expression" && textOf(target, "object") === "$this" && members)
    assignField(target, value, members, model);
  else model.assign(model.read(target), value);
}

export const readAssignment: NodeReader = (node, model) => {
  const statement = node.parent;
  const assigned = model.read(field(node, "right"));
  const value = typed(assigned, statement ? documented(statement, "var", model) : undefined);
  bind(field(node, "left"), value, node, statement?.parent, model);
  return value;
};

/** After `??=`, the target may have either value. */
export const readAugmented: NodeReader = (node, model) => {
  const left = field(node, "left");
  if (textOf(node, "operator") !== "??=" || left?.type === "subscript_expression") return readAssignmentTo(node, model);
  const [earlier, value] = [model.read(left), model.read(field(node, "right"))];
  if (left?.type === "variable_name" || textOf(left, "object") === "$this") bind(left, value, node, undefined, model);
  return either(earlier, value);
};

/** What a closure assigns to a variable that it takes by reference, the function around it may see. */
export function shareReferences(closure: Node, { inner }: Definition, { scope }: ModelBuilder): void {
  for (const { lastNamedChild } of childrenOfType(childOfType(closure, "anonymous_function_use_clause"), "by_ref")) {
    const name = lastNamedChild?.text ?? "";
    const outer = scope.bindings?.get(name)?.at(-1);
    for (const { value } of inner?.bindings?.get(name) ?? []) if (outer) mayAlsoBe(outer, value ?? UNKNOWN);
  }
}

export const readProperties: NodeReader = (node, model) => {
  model.read(childOfType(node, "property_hook_list"));
  const written = documented(node, "var", model) ?? model.readType(field(node, "type"));
  for (const each of childrenOfType(node, "property_element")) {
    const initial = field(each, "default_value") && model.read(field(each, "default_value"));
    if (!written && !initial) continue;
    const value = typed(initial, written ?? UNKNOWN);
    const property = model.declare("variable", field(each, "name")?.firstNamedChild, { value, space: "field" });
    if (!written) untypedFields.add(property);
  }
};
