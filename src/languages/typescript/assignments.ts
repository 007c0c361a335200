// Assignments that declare something: an export, a member, a base or the value of a variable.
import type { Node } from "web-tree-sitter";
import type { NodeReader } from "../../model/call-rules.js";
import type { FactBuilder, Name } from "../../model/fact-builder.js";
import type { Expression } from "../../model/facts.js";
import { UNKNOWN, valueOf } from "../expressions.js";
import { childrenOfType, field } from "../nodes.js";
import { addDefaultExport, addExport } from "./imports.js";
import { declareValue, isDefinition, withoutWrappers } from "./types.js";

export const addBase = (node: Node, attachedTo: Expression, base: Expression, facts: FactBuilder): void =>
  void facts.declareType(node, { traits: { attachedTo }, header: () => [base], members: () => undefined });

/** `object.name = …` gives that object, or for a prototype its instances, a member. */
function attach(node: Node, object: Expression, name: Name, value: Node | undefined, facts: FactBuilder): Expression {
  let assigned = UNKNOWN;
  facts.declareType(node, {
    traits: { attachedTo: object },
    self: "this",
    members: () => (assigned = declareValue(name, value, facts)),
  });
  return assigned;
}

export function declareInstead(name: Name, value: Node | undefined, facts: FactBuilder): Expression {
  return facts.within(value ?? { startIndex: 0, endIndex: 0 }, () => declareValue(name, value, facts));
}

/** A variable that was declared with no value takes the first that it is given. */
function assignFirst(name: string, value: Expression, facts: FactBuilder): void {
  for (let scope: typeof facts.scope | undefined = facts.scope; scope; scope = scope.parent) {
    const [variable] = scope.owner?.kind === "type" ? [] : (scope.bindings?.get(name) ?? []);
    if (variable?.kind === "variable" && variable.value?.op === "unknown") variable.value = value;
    if (variable) return;
  }
}

export const readAssignment: NodeReader = (node, facts) => {
  const left = field(node, "left");
  const right = field(node, "right");
  const target = left && left.endIndex - left.startIndex < 80 ? left.text : "";
  const name = field(left, "property");
  if (target === "module.exports") {
    const ownName = isDefinition(withoutWrappers(right)) ? (field(withoutWrappers(right), "name") ?? name) : undefined;
    const value =
      right?.type === "identifier"
        ? facts.mention(right)
        : ownName
          ? declareInstead(ownName, right, facts)
          : facts.read(right);
    addDefaultExport(facts, left, value, true);
    return value;
  }
  if (/^(module\.)?exports\.[\w$]+$/.test(target)) {
    const value = right?.type === "identifier" ? facts.mention(right) : declareInstead(name, right, facts);
    addExport(
      facts,
      name,
      value.op === "definition" || value.op === "reference"
        ? value
        : valueOf(facts.declare("variable", undefined, { value })),
    );
    return value;
  }
  if (left?.type === "identifier") {
    const value = facts.read(right);
    assignFirst(target, value, facts);
    return value;
  }
  if (left?.type === "object_pattern") {
    const value = facts.read(right);
    facts.read(left);
    for (const each of childrenOfType(left, "shorthand_property_identifier_pattern"))
      assignFirst(each.text, facts.mention(each, "value", value), facts);
    return value;
  }
  const isComputedMethod = left?.type === "subscript_expression" && isDefinition(withoutWrappers(right));
  if (isComputedMethod) {
    facts.read(field(left, "index"));
    return attach(node, facts.read(field(left, "object")), undefined, right, facts);
  }
  const object = facts.read(name ? field(left, "object") : left);
  const isOwn = field(left, "object")?.type === "this";
  if (name && (isOwn || isDefinition(withoutWrappers(right)) || right?.type === "assignment_expression"))
    return attach(node, object, name, right, facts);
  const value = facts.read(right);
  if (name?.text === "prototype") addBase(node, object, value, facts);
  return value;
};
