// The variables that a pattern declares, and their types.
import type { Node } from "../../syntax/tree.js";
import type { ModelBuilder } from "../../model/builder.js";
import { elementOf, instanceOf, partOf, UNKNOWN } from "../../model/expressions.js";
import type { Expression } from "../../model/model.js";
import { tryUseOf } from "../../model/readers.js";
import { field } from "../../syntax/nodes.js";
import { pathOf } from "./paths.js";

/** `Some(x)`, and a parameter such as `State(x)`, hold their type's one argument. */
const isWrapper = (pattern: Node, name: string): boolean =>
  name === "Some" || name === "Ok" || (/^\w+$/.test(name) && pattern.parent?.type === "parameter");

/** A part of a tuple variant. Which parts a `..` stands for is not known. */
function payloadOf(
  pattern: Node,
  parts: readonly Node[],
  index: number,
  value: Expression,
  model: ModelBuilder,
): Expression {
  const type = field(pattern, "type");
  if (parts.length === 1 && isWrapper(pattern, type?.text ?? "")) return elementOf(value);
  const isShifted = parts.slice(0, index).some((each) => each.type === "remaining_field_pattern");
  return isShifted || type?.text === "Err" ? UNKNOWN : { op: "parameter", of: pathOf(type, model, "value"), index };
}

export function bind(
  pattern: Node | null | undefined,
  value: Expression,
  end: Pick<Node, "endIndex">,
  model: ModelBuilder,
): void {
  if (!pattern || pattern.type === "scoped_identifier") return void model.read(pattern);
  if (/^(shorthand_field_)?identifier$/.test(pattern.type))
    return void (/^_*\p{Lu}/u.test(pattern.text)
      ? model.tryUse(pattern, undefined, "value")
      : model.declareLocal(pattern, value, end));
  const type = field(pattern, "type");
  const space = pattern.type === "struct_pattern" ? "type" : undefined;
  const path = type && pathOf(type, model, space);
  if (type?.text !== "Self") tryUseOf(path, space, model);
  const parts = pattern.children.filter(
    (each) => (each.isNamed || each.type === "_") && each !== type && !each.type.endsWith("comment"),
  );
  parts.forEach((each, index) => {
    if (pattern.type === "struct_pattern")
      return bind(
        each.lastNamedChild,
        model.tryUse(field(each, "name"), instanceOf(path ?? UNKNOWN), "field"),
        end,
        model,
      );
    if (pattern.type === "tuple_pattern") return bind(each, partOf(value, index), end, model);
    if (pattern.type === "slice_pattern" && each.type !== "captured_pattern")
      return bind(each, elementOf(value), end, model);
    if (pattern.type !== "tuple_struct_pattern") return bind(each, value, end, model);
    bind(each, payloadOf(pattern, parts, index, value, model), end, model);
  });
}
