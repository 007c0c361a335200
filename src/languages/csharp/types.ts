// Written types, and the names that lead to them.
import type { Node } from "../../syntax/tree.js";
import type { ModelBuilder } from "../../model/builder.js";
import { builtin, instanceOf, UNKNOWN } from "../../model/expressions.js";
import type { NodeReader, NodeReaders } from "../../model/lowering.js";
import type { Definition, Expression, Reference } from "../../model/model.js";
import { forTypes, functionType } from "../../model/readers.js";
import { childOfType, childrenOfType, field, words } from "../../syntax/nodes.js";

/** Types that stand for their one argument, once awaited or compiled. */
const WRAPPERS = words("Task ValueTask Expression");
const CALLBACKS = words("Action Func Predicate");

const argumentNodesOf = (name: Node | undefined): Node[] =>
  childOfType(name, "type_argument_list")?.namedChildren ?? [];

export const typeArgumentsOf = (name: Node | undefined, model: ModelBuilder): Expression[] =>
  model.readTypes(argumentNodesOf(name));

export const identifierOf = (name: Node | undefined): Node | undefined =>
  name?.type === "generic_name" ? childOfType(name, "identifier") : name;

/** `Result` and `Result<T>` are two types. */
export const withTypeArity = (reference: Reference, name: Node | undefined): Reference =>
  Object.assign(reference, { typeArity: argumentNodesOf(name).length });

export function pathOf(node: Node | undefined, model: ModelBuilder): Reference {
  const [qualifier, last] = [field(node, "qualifier"), field(node, "name") ?? node];
  return withTypeArity(model.mention(identifierOf(last), "type", qualifier && pathOf(qualifier, model)), last);
}

export function declareTypeParameters(node: Node, owner: Definition, model: ModelBuilder): void {
  const clauses = childrenOfType(node, "type_parameter_constraints_clause");
  for (const each of childrenOfType(childOfType(node, "type_parameter_list"), "type_parameter")) {
    const name = field(each, "name");
    const constraints = childrenOfType(
      clauses.find((clause) => clause.firstNamedChild?.text === name?.text),
      "type_parameter_constraint",
    );
    model.declareTypeParameter(
      owner,
      name,
      model.readTypes(constraints.flatMap((constraint) => constraint.namedChildren)),
    );
  }
}

const readNamedType: NodeReader = (node, model) => {
  const last = field(node, "name") ?? node;
  const args = typeArgumentsOf(last, model);
  const name = identifierOf(last)?.text ?? "";
  if (name === "dynamic") return UNKNOWN;
  if (WRAPPERS.has(name) && args[0]) return args[0];
  if (!CALLBACKS.has(name) || (args.length === 0 && name !== "Action")) return instanceOf(pathOf(node, model), args);
  const result = name === "Func" ? args.pop() : undefined;
  return functionType(node, args, result, model);
};

export const readDelegate: NodeReader = (node, model) =>
  model.declareTypeAlias(node, field(node, "name"), (alias) => {
    declareTypeParameters(node, alias, model);
    const parameters = childrenOfType(field(node, "parameters"), "parameter").map(
      (each) => model.readType(field(each, "type")) ?? UNKNOWN,
    );
    return functionType(node, parameters, model.readType(field(node, "type")), model);
  });

export const typeReaders: NodeReaders = {
  ...forTypes("identifier generic_name qualified_name predefined_type", readNamedType),
  ...forTypes("nullable_type ref_type", (node, model) => model.readType(field(node, "type"))),
  tuple_type: (node, model) =>
    builtin(...node.namedChildren.map((each) => model.readType(field(each, "type")) ?? UNKNOWN)),
  array_type: (node, model) => builtin(model.readType(field(node, "type")) ?? UNKNOWN),
};
