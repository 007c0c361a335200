// `{ .size = 1 }` uses a field of the object that it fills. Its place tells that object's type.
import { derived } from "../../memoise.js";
import type { ModelBuilder } from "../../model/builder.js";
import { either, elementOf, typed, UNKNOWN } from "../../model/expressions.js";
import type { NodeReaders } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import { childOfType, childrenOfType, field } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";

const objectFilledBy = derived<Node, Expression>(() => ({ op: "inferred" }));

/** A list may also fill each element of an array. */
const partFilledBy = derived((list: Node) => either(objectFilledBy(list), elementOf(objectFilledBy(list))));

export function expectFilled(list: Node | undefined, type: Expression | undefined, model: ModelBuilder): void {
  if (type && list?.type === "initializer_list") model.expect(objectFilledBy(list), type);
}

export const initialiserReaders: NodeReaders = {
  initializer_list(node, model) {
    for (const item of node.namedChildren) {
      expectFilled(item, partFilledBy(node), model);
      model.read(item);
    }
    return childOfType(node, "initializer_pair", "initializer_list") ? objectFilledBy(node) : UNKNOWN;
  },
  initializer_pair(node, model) {
    const part = childrenOfType(node, "field_designator").reduce(
      (outer, { firstNamedChild: name }) => model.use(name, outer, "field"),
      node.parent ? partFilledBy(node.parent) : UNKNOWN,
    );
    expectFilled(field(node, "value"), part, model);
    model.readChildren(node);
  },
  assignment_expression(node, model) {
    expectFilled(field(node, "right"), model.read(field(node, "left")), model);
    model.read(field(node, "right"));
  },
  compound_literal_expression(node, model) {
    const type = model.readType(field(node, "type"));
    expectFilled(field(node, "value"), type, model);
    return typed(model.read(field(node, "value")), type);
  },
};
