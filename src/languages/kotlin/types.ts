// Kotlin's written types.
import type { Node } from "../../syntax/tree.js";
import { type ModelBuilder } from "../../model/builder.js";
import { instanceOf, UNKNOWN } from "../../model/expressions.js";
import type { NodeReader, NodeReaders } from "../../model/lowering.js";
import type { Definition, Expression } from "../../model/model.js";
import { forTypes, functionType } from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn } from "../../syntax/nodes.js";

const TYPE_NODES = ["user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type"];

export const isType = (node: Node): boolean => TYPE_NODES.includes(node.type);

export const typeIn = (node: Node | null | undefined, model: ModelBuilder): Expression | undefined =>
  model.readType(node?.namedChildren.find(isType));

export const standardType = (name: string, at: Node, model: ModelBuilder): Expression => model.typeNamed(name, at);

export function declareTypeParameters(node: Node, owner: Definition, model: ModelBuilder): void {
  for (const each of childrenOfType(childOfType(node, "type_parameters"), "type_parameter"))
    model.declareTypeParameter(
      owner,
      childOfType(each, "identifier"),
      model.readTypes(each.namedChildren.filter(isType)),
    );
}

export const typeArgumentsIn = (node: Node | undefined, model: ModelBuilder): Expression[] =>
  codeIn(childOfType(node, "type_arguments")).map((each) => typeIn(each, model) ?? UNKNOWN);

const readUserType: NodeReader = (node, model) => {
  let type: Expression | undefined;
  for (const name of childrenOfType(node, "identifier")) type = model.mention(name, "type", type);
  return type && instanceOf(type, typeArgumentsIn(node, model));
};

/** `Receiver.(Parameter) -> Result`. */
const readFunctionType: NodeReader = (node, model) => {
  const parts = codeIn(node);
  const at = parts.findIndex(({ type }) => type === "function_type_parameters");
  const parameters = codeIn(parts[at]).map(
    (each) => (isType(each) ? model.readType(each) : typeIn(each, model)) ?? UNKNOWN,
  );
  const type = functionType(node, parameters, model.readType(parts.at(-1)), model);
  if (type.op === "definition" && type.definition.inner)
    type.definition.inner.receiver = model.readType(parts.slice(0, at).find(isType));
  return type;
};

export const typeReaders: NodeReaders = {
  ...forTypes("nullable_type parenthesized_type non_nullable_type", typeIn),
  user_type: readUserType,
  function_type: readFunctionType,
};
