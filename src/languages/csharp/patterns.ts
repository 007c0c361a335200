// Patterns, and the variables that they declare.
import type { ModelBuilder } from "../../model/builder.js";
import { either, elementOf, partOf } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import { childOfType, childrenOfType, codeIn, field } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";

/** The `Address.City` of `{ Address.City: "Oslo" }`. */
function memberOf(path: Node | undefined, object: Expression, model: ModelBuilder): Expression {
  const name = field(path, "name");
  return name ? model.use(name, memberOf(path?.firstNamedChild ?? undefined, object, model)) : model.use(path, object);
}

export function readPattern(node: Node | undefined, subject: Expression, model: ModelBuilder): void {
  if (!node || !/^(?:declaration|recursive|list|slice|and|or|negated|parenthesized)_pattern$/.test(node.type))
    return void model.read(node);
  const [type, name] = [field(node, "type"), field(node, "name")];
  const value = (type?.type === "implicit_type" ? undefined : model.readType(type)) ?? subject;
  for (const part of codeIn(node).filter((each) => each !== type && each !== name)) {
    if (part.type.endsWith("_clause")) readSubpatterns(part, value, model);
    else
      readPattern(
        part,
        node.type === "list_pattern" && part.type !== "slice_pattern" ? elementOf(value) : value,
        model,
      );
  }
  if (name) model.declareLocal(name, value, node);
}

function readSubpatterns(clause: Node, object: Expression, model: ModelBuilder): void {
  childrenOfType(clause, "subpattern").forEach((each, index) => {
    const parts = codeIn(each);
    const isMember = parts.length > 1 && clause.type === "property_pattern_clause";
    readPattern(parts.at(-1), isMember ? memberOf(parts[0], object, model) : partOf(object, index), model);
  });
}

export const readIs: NodeReader = (node, model) =>
  readPattern(field(node, "pattern"), model.read(field(node, "expression")), model);

/** A case has a scope of its own. Its value is that of its last part. */
function readCase(node: Node, subject: Expression, model: ModelBuilder): Expression | undefined {
  const read = (part: Node) =>
    part.type.endsWith("_pattern") ? void readPattern(part, subject, model) : model.read(part);
  return model.within(node, () => codeIn(node).map(read).at(-1));
}

export const readSwitchExpression: NodeReader = (node, model) => {
  const subject = model.read(node.firstNamedChild);
  return either(...childrenOfType(node, "switch_expression_arm").map((arm) => readCase(arm, subject, model)));
};

export const readSwitch: NodeReader = (node, model) =>
  model.branch(() => {
    const subject = model.read(field(node, "value"));
    for (const section of childrenOfType(childOfType(node, "switch_body"), "switch_section"))
      readCase(section, subject, model);
  });
