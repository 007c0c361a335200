// A Laravel model reads a relation's method, and an accessor, as a property.
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { builtin, instanceOf, nameOf, UNKNOWN } from "../../model/expressions.js";
import type { Call, Definition, Statement } from "../../model/model.js";
import { snakeCase } from "../../syntax/names.js";
import { field, textOf } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";

const RELATION = /^(?:(?:has|morph)(?:One|Many)(?:Through)?|belongsTo(?:Many)?|morphTo(?:Many)?|morphedByMany)$/;
const RELATION_TYPE = /^(?:Has(?:One|Many)|BelongsTo|Morph(?:One|Many|To))/;

const makesRelation = (statement: Statement): statement is Call =>
  statement.op === "call" && statement.callee.op === "reference" && RELATION.test(statement.callee.name);

export function declareAsProperty(node: Node, { name, body = [], inner }: Definition, model: ModelBuilder): void {
  const written = textOf(node, "return_type");
  const call = body.find(makesRelation);
  if (!call && written !== "Attribute" && !RELATION_TYPE.test(written)) return;
  const [type] = call?.args ?? [];
  const related = type && type.op !== "text" ? instanceOf(type) : UNKNOWN;
  const isMany = nameOf(call).includes("Many");
  model.declare("function", spelt(written === "Attribute" ? snakeCase(name) : name, field(node, "name")), {
    space: "field",
    value: isMany ? builtin(related) : related,
    inner,
    isGetter: true,
    isImplicit: true,
  });
}
