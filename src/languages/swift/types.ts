// Swift's written types.
import type { Node } from "../../syntax/tree.js";
import { type ModelBuilder } from "../../model/builder.js";
import { builtin, either, instanceOf, receiverOr, UNKNOWN, valueOf } from "../../model/expressions.js";
import type { NodeReader, NodeReaders } from "../../model/lowering.js";
import type { Definition, Expression } from "../../model/model.js";
import { forTypes, functionType, selfOf } from "../../model/readers.js";
import { childOfType, childrenOfType, field, textOf } from "../../syntax/nodes.js";

export const isType = ({ type }: Node): boolean => type.endsWith("_type") || type === "metatype";

/** The type among a node's children, or in its annotation. */
export const typeIn = (node: Node | null | undefined, model: ModelBuilder): Expression | undefined =>
  model.readType((childOfType(node, "type_annotation") ?? node)?.namedChildren.findLast(isType));

export const typesIn = (node: Node | null | undefined, model: ModelBuilder): Expression[] =>
  model.readTypes(node?.namedChildren.filter(isType));

/** The bounds that a `where` clause gives to a name. */
export const boundsOf = (node: Node, name: string | undefined, model: ModelBuilder): Expression[] =>
  childrenOfType(childOfType(node, "type_constraints"), "type_constraint").flatMap(({ firstNamedChild: constraint }) =>
    textOf(constraint, "constrained_type") === name ? typesIn(constraint, model) : [],
  );

export function declareTypeParameters(node: Node, owner: Definition, model: ModelBuilder): void {
  for (const each of childrenOfType(childOfType(node, "type_parameters"), "type_parameter")) {
    const name = each.firstNamedChild;
    model.declareTypeParameter(owner, name, [...typesIn(each, model), ...boundsOf(node, name?.text, model)]);
    // A type is a value too, as in `Item.make()`.
    Object.assign(owner.typeParameters?.at(-1) ?? {}, { space: undefined });
  }
}

/** In `extension Box where Item: Ripe`, the name `Item` stands for its bounds. */
export function declareConstrained(node: Node, model: ModelBuilder): Definition[] {
  return childrenOfType(childOfType(node, "type_constraints"), "type_constraint").flatMap(({ firstNamedChild }) => {
    const name = field(firstNamedChild, "constrained_type");
    if (!/^(?!Self$)\w+$/.test(name?.text ?? "")) return [];
    return model.declare("type-alias", name, { value: either(...typesIn(firstNamedChild, model)), space: undefined });
  });
}

const readUserType: NodeReader = (node, model) => {
  const args = typesIn(
    node.namedChildren.findLast(({ type }) => type === "type_arguments"),
    model,
  );
  const names = childrenOfType(node, "type_identifier").filter(({ text }) => text !== "Type");
  if (node.text === "Self") return receiverOr(selfOf(model, node, "self"));
  if (names[0]?.text === "Optional") return args[0];
  // What a result holds is its first argument, and a collection's element its last.
  if (names.at(-1)?.text === "Result") args.reverse();
  let type: Expression | undefined;
  for (const name of names) type = model.mention(name, "type", type);
  return type && instanceOf(type, args);
};

const itemsOf = (tuple: Node | undefined, model: ModelBuilder): Expression[] =>
  childrenOfType(tuple, "tuple_type_item").map((item) => typeIn(item, model) ?? UNKNOWN);

/** A tuple with labels has a member for each. */
const readTupleType: NodeReader = (node, model) => {
  const items = itemsOf(node, model);
  const labels = childrenOfType(node, "tuple_type_item").map((item) => childOfType(item, "simple_identifier"));
  if (items.length === 1 || !labels.some(Boolean)) return items.length === 1 ? items[0] : builtin(...items);
  const members = (): void =>
    labels.forEach((label, at) =>
      model.declare("variable", label, { value: items[at], space: undefined, isImplicit: true }),
    );
  return instanceOf(valueOf(model.declareType(node, { header: () => [builtin(...items)], members })));
};

/** A collection is read as the standard type of that name, which an extension may add to. */
const collection =
  (name: string): NodeReader =>
  (node, model) =>
    model.typeNamed(name, node, typesIn(node, model));

export const typeReaders: NodeReaders = {
  ...forTypes("optional_type opaque_type existential_type metatype", typeIn),
  user_type: readUserType,
  array_type: collection("Array"),
  dictionary_type: collection("Dictionary"),
  protocol_composition_type: (node, model) => either(...typesIn(node, model)),
  tuple_type: readTupleType,
  function_type: (node, model) => functionType(node, itemsOf(field(node, "params"), model), typeIn(node, model), model),
};
