import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  basic,
  builtin,
  elementOf,
  joined,
  literal,
  mentionIn,
  recordOf,
  superOf,
  typed,
  UNKNOWN,
} from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import {
  forTypes,
  ignore,
  readAssignmentTo,
  readBasic,
  readBinary,
  readBlock,
  readBranch,
  readCast,
  readConditional,
  readInner,
  readList,
  readNothing,
  readReturn,
  readScopedCountedLoop,
  readSubscript,
  selfOf,
  unescaped,
  useOfBaseClass,
  useOfImplied,
  useOfOwnClass,
  useOfType,
} from "../../model/readers.js";
import { bareTypeName, childOfType, childrenOfType, codeIn, field, textOf } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import {
  declareFunction,
  declareLocals,
  enterNamespace,
  readClass,
  readExtension,
  readMethod,
  readProperty,
  readUsing,
  readVariables,
} from "./declarations.js";
import { GLOBAL_USINGS } from "./import-syntax.js";
import { readIs, readSwitch, readSwitchExpression } from "./patterns.js";
import { identifierOf, pathOf, readDelegate, typeArgumentsOf, typeReaders, withTypeArity } from "./types.js";

/** `name: value`, or in an attribute also `Name = value`. */
function labelOf(argument: Node): string | undefined {
  const value = argument.lastNamedChild;
  if (argument.type === "attribute_argument" && value?.type === "assignment_expression") return textOf(value, "left");
  return argument.namedChildren.length > 1 ? argument.firstNamedChild?.text : undefined;
}

function textIn(node: Node, model: ModelBuilder): Expression {
  if (node.type === "verbatim_string_literal") return literal(node.text.slice(2, -1));
  if (node.type === "raw_string_literal") return literal(node.text.replace(/^"+|"+$/g, "").trim());
  if (node.type === "string_literal") return literal(unescaped(node.text.slice(1, -1)));
  return joined(
    childrenOfType(node, "string_content", "interpolation").map((part) =>
      part.type === "interpolation"
        ? model.read(codeIn(part)[1])
        : literal(unescaped(part.text).replace(/([{}])\1/g, "$1")),
    ),
  );
}

/** `from item in items` and `join item in items` name each item. The type before the name is optional. */
const readRange: NodeReader = (node, model) => {
  const keyword = childOfType(node, "in");
  const [name, source] = [keyword?.previousNamedSibling, keyword?.nextNamedSibling];
  const item = elementOf(model.read(source));
  model.declareLocal(name, model.readType(name?.previousNamedSibling) ?? item, source ?? node);
  model.readAll(codeIn(node).filter(({ startIndex }) => startIndex >= (source?.endIndex ?? 0)));
};

/** The name after `into` stands for what the clause before it gave: each item, or each group of them. */
const readQuery: NodeReader = (node, model) =>
  model.within(node, () => {
    let item = UNKNOWN;
    for (const clause of codeIn(node)) {
      if (clause.type === "identifier") model.declareLocal(clause, item, clause);
      else if (clause.type === "select_clause") item = model.read(clause.lastNamedChild);
      else if (clause.type === "group_clause") item = builtin(model.readAll(clause.namedChildren)[0] ?? UNKNOWN);
      else model.read(clause);
    }
  });

function readMember(name: Node | undefined, of: Expression | undefined, model: ModelBuilder): Expression {
  return withTypeArity(model.use(identifierOf(name), of), name);
}

const readInvocation: NodeReader = (node, model) => {
  const callee = field(node, "function");
  if (callee?.type === "identifier" && callee.text === "nameof") {
    model.read(field(node, "arguments"));
    return literal(bareTypeName(textOf(node, "arguments")));
  }
  const typeArgs = typeArgumentsOf(field(callee, "name") ?? callee, model);
  const target = model.read(callee);
  const call = model.call(target, field(node, "arguments")?.namedChildren, "calls", typeArgs);
  if (target.op !== "reference") return call;
  if (target.name === "ConfigureAwait") return target.of;
  const found = target.name === "TryGetValue" && /\bout var (\w+)\)$/.exec(node.text)?.[1];
  const variable = found ? model.scope.bindings?.get(found)?.at(-1) : undefined;
  if (variable && target.of) variable.value = elementOf(target.of);
  if (/^(?:OfType|Cast)$/.test(target.name) && typeArgs[0]) return typed(call, builtin(typeArgs[0]));
  return typed(
    call,
    /^(?:Get(?:Required)?Service|Deserialize(?:Object|Async)?)$/.test(target.name) ? typeArgs[0] : undefined,
  );
};

/** `new()` makes the type of the variable, the property or the result that it gives. */
function impliedType(creation: Node): Node | undefined {
  let place = creation.parent;
  if (place?.type === "return_statement")
    while (place.parent && !/_declaration$|_expression$|function/.test(place.type)) place = place.parent;
  else if (place?.type === "variable_declarator" || place?.type === "arrow_expression_clause") place = place.parent;
  return /_declaration$|function/.test(place?.type ?? "")
    ? (field(place, "returns") ?? field(place, "type"))
    : undefined;
}

/** In `{ Name = value }`, the name is a member of the object that is being made. */
function readInitialiser(item: Node, object: Expression, model: ModelBuilder): void {
  const [name, given] = [item.firstNamedChild, item.lastNamedChild];
  const member = name?.type === "identifier" ? model.use(name, object) : model.read(name);
  model.expect(model.assign(member, model.read(given)), member);
}

const readCreation: NodeReader = (node, model) => {
  const written = field(node, "type");
  const created = model.readType(written ?? impliedType(node)) ?? { op: "inferred" };
  const type = written ? useOfType(pathOf(written, model), model) : useOfImplied(mentionIn(created), node, model);
  const call = model.call(type, childOfType(node, "argument_list")?.namedChildren, "instantiates");
  const add = model.mention(spelt("Add", node), "value", created);
  for (const item of childOfType(node, "initializer_expression")?.namedChildren ?? [])
    if (item.type === "assignment_expression") readInitialiser(item, created, model);
    else model.expect(model.read(item), { op: "parameter", of: add, index: 0 });
  return typed(call, created);
};

export const lowering: Lowering = {
  readFile(root, model) {
    model.importAll(model.module(GLOBAL_USINGS));
    enterNamespace(root, "", model);
    model.readChildren(root);
  },
  readers: {
    ...forTypes(
      "class_declaration struct_declaration record_declaration interface_declaration enum_declaration",
      readClass,
    ),
    ...forTypes(
      "constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration local_function_statement lambda_expression anonymous_method_expression",
      (node, model) => declareFunction(node, model),
    ),
    ...forTypes("property_declaration indexer_declaration event_declaration", readProperty),
    ...forTypes("for_statement while_statement", readScopedCountedLoop),
    ...forTypes("block using_statement catch_clause", readBlock),
    query_expression: readQuery,
    ...forTypes("from_clause join_clause", readRange),
    ...forTypes("let_clause join_into_clause", (node, model) => {
      const [name, value] = codeIn(node);
      model.declareLocal(name, model.read(value), node);
    }),
    switch_expression: readSwitchExpression,
    switch_statement: readSwitch,
    is_pattern_expression: readIs,
    with_expression(node, model) {
      const object = model.read(node.firstNamedChild);
      for (const item of childrenOfType(node, "with_initializer")) readInitialiser(item, object, model);
      return object;
    },
    ...forTypes(
      "parenthesized_expression await_expression postfix_unary_expression ref_expression arrow_expression_clause",
      readInner,
    ),
    ...forTypes(
      "declaration_expression catch_declaration",
      (node, model) => void model.declareLocal(field(node, "name"), model.readType(field(node, "type")), node),
    ),
    ...forTypes("identifier generic_name", (node, model) => readMember(node, undefined, model)),
    integer_literal: readBasic((text) => (/l$/i.test(text) ? "long" : "int")),
    real_literal: readBasic((text) => (/f$/i.test(text) ? "float" : /m$/i.test(text) ? "decimal" : "double")),
    boolean_literal: readBasic(() => "bool"),
    character_literal: ({ text }) => typed(literal(text.slice(1, -1)), basic("char")),
    ...forTypes("comment typeof_expression", ignore),
    attribute: (node, model) => model.read(childOfType(node, "attribute_argument_list")),
    if_statement: readBranch,
    ...forTypes(
      "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression",
      (node, model) => typed(textIn(node, model), model.typeNamed("string", node)),
    ),
    ...forTypes("initializer_expression collection_expression element_binding_expression", readList),
    ...forTypes("array_creation_expression implicit_array_creation_expression", (node, model) =>
      typed(model.readAll(node.namedChildren).at(-1), model.readType(field(node, "type"))),
    ),
    ...forTypes("expression_element collection_element", readInner),
    null_literal: readNothing,
    predefined_type: (node, model) => model.typeNamed(node.text, node),
    assignment_expression: readAssignmentTo,
    attribute_argument: ({ lastNamedChild: value }, model) =>
      model.read(value?.type === "assignment_expression" ? field(value, "right") : value),
    using_directive: readUsing,
    constructor_initializer(node, model) {
      const self = selfOf(model, node);
      const given = model.readArguments(childOfType(node, "argument_list")?.namedChildren);
      const isOfBase = childOfType(node, "base") !== undefined;
      model.markCalled((isOfBase ? useOfBaseClass : useOfOwnClass)(node, model), given);
      if (isOfBase) model.invoke(superOf(self), given);
    },
    anonymous_object_creation_expression(node, model) {
      const values = node.namedChildren.filter((each) => each.nextSibling?.type !== "=");
      const entries = values.map((each) => ({
        name: (each.previousSibling?.type === "=" ? each.previousNamedSibling : each)?.text,
        value: model.read(each),
      }));
      // Its members may hold anything, so it must not pass for a library's object.
      return typed(recordOf(entries), UNKNOWN);
    },
    enum_member_declaration(node, model) {
      model.readAll(codeIn(node).filter((part) => part !== field(node, "name")));
      model.declare("variable", field(node, "name"), { value: selfOf(model, node) });
    },
    delegate_declaration: readDelegate,
    file_scoped_namespace_declaration: (node, model) =>
      enterNamespace(node.root, field(node, "name")?.text ?? "", model),
    namespace_declaration(node, model) {
      const outer = model.scope;
      enterNamespace(node, field(node, "name")?.text ?? "", model);
      model.readChildren(field(node, "body"));
      model.scope = outer;
    },
    method_declaration: readMethod,
    extension_declaration: readExtension,
    variable_declaration: readVariables,
    foreach_statement: (node, model) =>
      model.within(node, () =>
        model.loop(model.read(field(node, "right")), (item) => {
          const written =
            field(node, "type")?.type === "implicit_type" ? undefined : model.readType(field(node, "type"));
          declareLocals(field(node, "left"), typed(item, written), field(node, "right") ?? node, model);
          model.read(field(node, "body"));
        }),
      ),
    argument: (node, model) => model.read(node.lastChild),
    this: (node, model) => selfOf(model, node),
    base: (node, model) => superOf(selfOf(model, node)),
    member_access_expression: (node, model) => readMember(field(node, "name"), model.read(node.firstChild), model),
    conditional_access_expression(node, model) {
      const object = model.read(field(node, "condition"));
      const name = field(node.lastNamedChild, "name");
      return name ? readMember(name, object, model) : elementOf(object);
    },
    invocation_expression: readInvocation,
    ...forTypes("object_creation_expression implicit_object_creation_expression", readCreation),
    cast_expression: readCast("value", "type"),
    as_expression: readCast("left", "right"),
    element_access_expression: readSubscript("expression"),
    conditional_expression: readConditional,
    binary_expression: readBinary(),
    return_statement: readReturn,
  },
  typeReaders,
  labelOf,
};
