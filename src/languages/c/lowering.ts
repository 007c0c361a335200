import type { Node } from "../../syntax/tree.js";
import type { ModelBuilder } from "../../model/builder.js";
import { ADDRESS, basic, either, elementOf, typed, UNKNOWN } from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import { forTypes, ignore, readBlock, readCast, readConditional, readInner, readReturn } from "../../model/readers.js";
import { field, textOf } from "../../syntax/nodes.js";
import { namesInConditions } from "../conditionals.js";
import {
  enterNamespace,
  readClass,
  readDeclaration,
  readEnum,
  readFunction,
  readFunctionMacro,
  readPlainMacro,
  readTypeDefinition,
} from "./definitions.js";
import { initialiserReaders } from "./initialisers.js";
import { splitName, typeReaders } from "./types.js";

/** A member that is not called is no use of a function, since C has no bound methods. */
export function readMember(node: Node, model: ModelBuilder, isCalled = false): Expression {
  const [object, written] = [model.read(field(node, "argument")), field(node, "field")];
  // A name that nothing here declares is a variable all the same, and may hold one of the repository's objects.
  if (object.op === "reference" && !object.of) Object.assign(object, { isVariable: true });
  if (written?.text === "first" && !isCalled) return either(model.use(written, object, "field"), elementOf(object, 0));
  const { name, of } = written ? splitName(written, model) : {};
  return model.use(name, of ?? object, isCalled ? "method" : "field");
}

function numberType(literal: string): string {
  if (literal.includes(".")) return /f$/i.test(literal) ? "float" : "double";
  return /ul*$/i.test(literal) ? "unsigned" : /l$/i.test(literal) ? "long" : "int";
}

/** A struct is no scope in C, so the tags and constants inside it are known outside. C++ may still name them through it. */
const withNamesOutside =
  (read: NodeReader): NodeReader =>
  (node, model) => {
    const [inner, known] = [model.scope, model.definitions.length];
    const value = read(node, model);
    let outer = inner;
    // A type's members stand inside the scope of its head.
    while (outer.owner?.kind === "type") outer = outer.parent?.parent ?? model.scopes[0]!;
    for (const each of outer === inner ? [] : model.definitions.slice(known))
      if (each.scope === inner) model.bind(each, outer);
    return value;
  };

export const lowering: Lowering = {
  readFile(root, model) {
    enterNamespace(root, "", model);
    for (const name of namesInConditions(model.text)) model.tryUse(name, undefined, "method");
    model.readChildren(root);
  },
  readers: {
    ...initialiserReaders,
    ...forTypes("compound_statement for_statement", readBlock),
    ...forTypes("comment preproc_include", ignore),
    ...forTypes("string_literal raw_string_literal", () => basic("char*")),
    ...forTypes("true false", () => basic("bool")),
    char_literal: () => basic("char"),
    number_literal: ({ text }) => basic(numberType(text)),
    ...forTypes("struct_specifier union_specifier", withNamesOutside(readClass)),
    ...forTypes("declaration field_declaration", readDeclaration(false)),
    enum_specifier: withNamesOutside(readEnum),
    function_definition: readFunction,
    type_definition: readTypeDefinition,
    preproc_function_def: readFunctionMacro,
    preproc_def: readPlainMacro,
    identifier: (node, model) => model.use(node, undefined, "method"),
    parenthesized_expression: readInner,
    // A pointer is read as what it points to. The mark tells `int*` from `int` among overloads.
    pointer_expression(node, model) {
      const value = model.read(field(node, "argument"));
      return textOf(node, "operator") === "&" && value.op !== "unknown"
        ? typed(value, either(value, basic(ADDRESS)))
        : value;
    },
    binary_expression(node, model) {
      model.readChildren(node);
      return /^(?:[=!<>]=|[<>]|&&|\|\|)$/.test(textOf(node, "operator")) ? basic("bool") : undefined;
    },
    field_expression: (node, model) => readMember(node, model),
    cast_expression: readCast("value", "type"),
    conditional_expression: readConditional,
    return_statement: readReturn,
    // An array is read as a pointer to its element.
    subscript_expression(node, model) {
      const [array = UNKNOWN, by = UNKNOWN] = model.readAll(node.namedChildren);
      return either({ ...elementOf(array), by }, array);
    },
    call_expression(node, model) {
      const callee = field(node, "function");
      const target = callee?.type === "field_expression" ? readMember(callee, model, true) : model.read(callee);
      return model.call(target, field(node, "arguments")?.namedChildren);
    },
  },
  typeReaders,
};
