// Assignments that declare something: an export, a member, a base or the value of a variable.
import type { ModelBuilder, Name } from "../../model/builder.js";
import { elementOf, isEmpty, mayAlsoBe, NOTHING, typed, UNKNOWN, valueOf } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Definition, Expression } from "../../model/model.js";
import { childrenOfType, field } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { addDefaultExport, addExport } from "./imports.js";
import { declareValue, isDefinition, withoutWrappers } from "./types.js";

export const addBase = (node: Node, attachedTo: Expression, base: Expression, model: ModelBuilder): void =>
  void model.declareType(node, { traits: { attachedTo }, header: () => [base], members: () => undefined });

/** `object.name = …` gives that object, or for a prototype its instances, a member. */
function attach(node: Node, object: Expression, name: Name, value: Node | undefined, model: ModelBuilder): Expression {
  let assigned = UNKNOWN;
  model.declareType(node, {
    traits: { attachedTo: object },
    self: "this",
    runsBody: true,
    members: () => (assigned = declareValue(name, value, model)),
  });
  return model.assign(model.mention(name, "value", object), assigned);
}

/** Gives a value the name that it is exported under. That name binds nothing, not even inside the value. */
export function declareInstead(name: Name, value: Node | undefined, model: ModelBuilder): Expression {
  return model.within(value ?? { startIndex: 0, endIndex: 0 }, () => {
    const declared = declareValue(name, value, model);
    if (name && field(withoutWrappers(value), "name")?.text !== name.text) model.scope.bindings?.delete(name.text);
    return declared;
  });
}

function definitionNamed(name: string, model: ModelBuilder): Definition | undefined {
  for (let scope: typeof model.scope | undefined = model.scope; scope; scope = scope.parent) {
    const [definition] = scope.owner?.kind === "type" ? [] : (scope.bindings?.get(name) ?? []);
    if (definition) return definition;
  }
  return undefined;
}

/** Notes what a variable may hold besides the value that it was declared with. */
export function addHint(name: string, value: Expression, model: ModelBuilder): void {
  const variable = definitionNamed(name, model);
  if (variable?.kind === "variable") mayAlsoBe(variable, value);
}

/** A variable that was declared with no value takes the first that it is given. */
export function assignTo(name: string, value: Expression, model: ModelBuilder): void {
  const variable = definitionNamed(name, model);
  if (variable?.kind === "variable" && variable.value && isEmpty(variable.value))
    variable.value = typed(NOTHING, value);
  else addHint(name, value, model);
}

/** Whether the target is a member of `module.exports`, also by another name, as after `const api = module.exports`. */
function isExport(target: string, model: ModelBuilder): boolean {
  const [, object = ""] = /^(module\.exports|[\w$]+)\.[\w$]+$/.exec(target) ?? [];
  const held = definitionNamed(object, model)?.value;
  return /^(module\.)?exports$/.test(object) || (held?.op === "module" && held.specifier === undefined);
}

export const readAssignment: NodeReader = (node, model) => {
  const left = field(node, "left");
  const right = field(node, "right");
  const target = left && left.endIndex - left.startIndex < 80 ? left.text : "";
  const name = field(left, "property");
  if (target === "module.exports") {
    const ownName = isDefinition(withoutWrappers(right)) ? (field(withoutWrappers(right), "name") ?? name) : undefined;
    const value =
      right?.type === "identifier"
        ? model.mention(right)
        : ownName
          ? declareInstead(ownName, right, model)
          : model.read(right);
    addDefaultExport(model, left, value, true);
    return value;
  }
  if (isExport(target, model)) {
    const value = right?.type === "identifier" ? model.mention(right) : declareInstead(name, right, model);
    addExport(
      model,
      name,
      value.op === "definition" || value.op === "reference"
        ? value
        : valueOf(model.declare("variable", undefined, { value })),
    );
    return value;
  }
  if (left?.type === "identifier") {
    const value = model.read(right);
    assignTo(target, value, model);
    return model.assign(model.use(left), value);
  }
  if (left?.type === "object_pattern") {
    const value = model.read(right);
    model.read(left);
    for (const each of childrenOfType(left, "shorthand_property_identifier_pattern"))
      assignTo(each.text, model.mention(each, "value", value), model);
    return value;
  }
  if (left?.type === "array_pattern") {
    const value = model.read(right);
    model.read(left);
    left.namedChildren.forEach((each, index) => assignTo(each.text, elementOf(value, index), model));
    return value;
  }
  const isComputedMethod = left?.type === "subscript_expression" && isDefinition(withoutWrappers(right));
  if (isComputedMethod) {
    model.read(field(left, "index"));
    return attach(node, model.read(field(left, "object")), undefined, right, model);
  }
  const object = model.read(name ? field(left, "object") : left);
  const isOwn = field(left, "object")?.type === "this";
  // A compound component offers its parts so, as in `Card.Header = Header`.
  const isPart = right?.type === "identifier" && /^[A-Z]\w*\.[A-Z][a-z]\w*$/.test(target);
  if (name && (isOwn || isPart || isDefinition(withoutWrappers(right)) || right?.type === "assignment_expression"))
    return attach(node, object, name, right, model);
  const value = model.read(right);
  if (name?.text === "prototype") addBase(node, object, value, model);
  return model.assign(name ? model.use(name, object) : object, value);
};
