import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  builtin,
  either,
  elementOf,
  instanceOf,
  joined,
  listOf,
  literal,
  mentionIn,
  receiverOr,
  recordOf,
  typed,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Definition, Entry, Expression } from "../../model/model.js";
import {
  forTypes,
  ignore,
  readBlock,
  readCast,
  readScopedCountedLoop,
  readField,
  readGenericType,
  readIncrement,
  readInner,
  readInnerType,
  readName,
  readNothing,
  readScopedBranch,
  readSubscript,
  readText,
  readTypeName,
  unescaped,
} from "../../model/readers.js";
import type { FamilyRules } from "../../resolve/family.js";
import { bareTypeName, childOfType, childrenOfType, codeIn, field, textOf, words } from "../../syntax/nodes.js";
import { modules, OWN_PACKAGE } from "./modules.js";
import { BASIC_TYPES, MAP } from "./names.js";
import { STANDARD_METHODS } from "./standard-types.js";
import { signaturesDiffer } from "./signatures.js";
import { namesOf } from "./symbols.js";

function declareTypeParameters(node: Node, owner: Definition, model: ModelBuilder): void {
  for (const each of field(node, "type_parameters")?.namedChildren ?? []) {
    for (const name of namesOf(each))
      model.declareTypeParameter(owner, name, model.readTypes(each.childrenForFieldName("type")));
  }
}

/** A method's own are blanked out for the grammar, so only their names are known. */
function declareHiddenTypeParameters(node: Node, owner: Definition, model: ModelBuilder): void {
  const from = field(node, "receiver") && field(node, "name")?.endIndex;
  const hidden = from ? model.text.slice(from, field(node, "parameters")?.startIndex ?? from) : "";
  for (const { 0: text, index } of hidden.matchAll(/(?<=^\[|, )\w+/g))
    model.declareTypeParameter(owner, { text, startIndex: from! + index });
}

/** The parameters or results in a list: `a, b int` is two, and a bare type is one with no name. */
const entriesOf = (list: Node | undefined, model: ModelBuilder) =>
  childrenOfType(list, "parameter_declaration", "variadic_parameter_declaration").flatMap((each) => {
    const [type, isRest] = [model.readType(field(each, "type")), each.type.startsWith("variadic")];
    const names = namesOf(each);
    return (names.length > 0 ? names : [undefined]).map((name) => ({ name, type, isRest }));
  });

function readFunction(node: Node, model: ModelBuilder): Expression {
  return model.declareFunction(node, {
    name: field(node, "name"),
    traits: { isAbstract: node.type === "method_elem" },
    body: field(node, "body"),
    signature(definition) {
      declareTypeParameters(node, definition, model);
      declareHiddenTypeParameters(node, definition, model);
      for (const { name, type } of entriesOf(field(node, "receiver"), model))
        model.declareLocal(name, receiverOr(type ?? UNKNOWN), field(node, "receiver") ?? node);
      const [parameters, result] = [field(node, "parameters"), field(node, "result")];
      const results = result?.type === "parameter_list" ? entriesOf(result, model) : undefined;
      for (const { name, type, isRest } of entriesOf(parameters, model))
        model.declareParameter(name, type, isRest ? "rest" : "one");
      for (const { name, type } of results ?? []) model.declareLocal(name, type, result ?? node);
      definition.returnType = results?.[0]?.type;
      if (!results) return result ? (model.readType(result) ?? UNKNOWN) : builtin();
      return results.length === 1 ? results[0]?.type : builtin(...results.map(({ type }) => type ?? UNKNOWN));
    },
  });
}

/** Only the first result is kept. A bare `return` gives the one that the function's head names. */
const readReturn: NodeReader = (node, model) => {
  let around = node.firstNamedChild ? undefined : node.parent;
  while (around && !/^(?:func_literal|(?:function|method)_declaration)$/.test(around.type)) around = around.parent;
  const name = field(field(around, "result")?.firstNamedChild, "name");
  const [given] = model.readAll(codeIn(node)[0]?.namedChildren);
  model.addReturn(given ?? (name ? model.mention(spelt(name.text, node), "value") : UNKNOWN));
};

const readMethod: NodeReader = (node, model) => {
  const receiver = field(field(node, "receiver")?.firstNamedChild, "type");
  const parameters = receiver?.descendantsOfType("type_identifier").slice(1) ?? [];
  model.declareType(node, {
    header(part) {
      for (const name of parameters) model.declareTypeParameter(part, name);
      part.attachedTo = model.readType(receiver);
      return [];
    },
    members: () => readFunction(node, model),
  });
};

function declareType(node: Node, type: Node | undefined, model: ModelBuilder): Expression {
  const isInterface = type?.type === "interface_type";
  const fields = childrenOfType(childOfType(type, "field_declaration_list"), "field_declaration");
  const definition = model.declareType(node, {
    name: field(node, "name"),
    traits: { isAbstract: isInterface },
    header(owner) {
      declareTypeParameters(node, owner, model);
      if (isInterface) return model.readTypes(childrenOfType(type, "type_elem"));
      if (type?.type !== "struct_type") return [model.readType(type) ?? UNKNOWN];
      return fields
        .filter((each) => !field(each, "name"))
        .map((each) => model.readType(field(each, "type")) ?? UNKNOWN);
    },
    members() {
      for (const method of isInterface ? childrenOfType(type, "method_elem") : []) readFunction(method, model);
      for (const each of fields) {
        const [names, written] = [namesOf(each), field(each, "type")];
        const value = model.readType(written);
        for (const name of names.length > 0 ? names : [spelt(bareTypeName(written?.text ?? ""), written)])
          model.declare("variable", name, { value });
      }
    },
  });
  return instanceOf(valueOf(definition));
}

function declareValue(name: Node, value: Expression, statement: Node, model: ModelBuilder): void {
  if (model.exports[0]?.scope === model.scope) model.declare("variable", name, { value });
  else model.declareLocal(name, value, statement);
}

/** Returns each name's value. */
function declareAll(
  names: readonly Node[],
  values: Node | undefined,
  statement: Node,
  model: ModelBuilder,
  written?: Expression,
): Expression[] {
  const given = values?.type === "expression_list" ? codeIn(values) : values ? [values] : [];
  const read = given.map((value) => model.read(value));
  const isSpread = names.length > 1 && given.length === 1 && given[0]?.type === "call_expression";
  return names.map((name, index) => {
    // Of a call's several results, only the first has its value followed.
    const type = written ?? (isSpread ? elementOf(read[0] ?? UNKNOWN, index) : read[index] ? undefined : builtin());
    const value = typed(read[index], type);
    declareValue(name, value, statement, model);
    return value;
  });
}

const declareSpec = (spec: Node, model: ModelBuilder): Expression[] =>
  declareAll(namesOf(spec), field(spec, "value"), spec, model, model.readType(field(spec, "type")));

/** A constant with no value repeats the one before it. */
const readConstants: NodeReader = (node, model) => {
  let values: Expression[] = [];
  for (const spec of childrenOfType(node, "const_spec")) {
    if (field(spec, "value")) values = declareSpec(spec, model);
    else namesOf(spec).forEach((name, index) => declareValue(name, values[index] ?? builtin(), spec, model));
  }
};

const readShortDeclaration: NodeReader = (node, model) =>
  childOfType(node, ":=")
    ? void declareAll(field(node, "left")?.namedChildren ?? [], field(node, "right"), node, model)
    : model.readChildren(node);

const readAssignment: NodeReader = (node, model) => {
  const targets = model.readAll(field(node, "left")?.namedChildren);
  const values = model.readAll(field(node, "right")?.namedChildren);
  const isJoined = textOf(node, "operator") === "+=";
  targets.forEach((target, index) => {
    const value = values[index] ?? UNKNOWN;
    model.assign(target, isJoined ? joined([target, value]) : value);
  });
};

const readLoop: NodeReader = (node, model) => {
  const range = childOfType(node, "range_clause");
  if (!range) return readScopedCountedLoop(node, model);
  const names = childOfType(range, ":=") ? codeIn(field(range, "left")) : [];
  model.within(node, () =>
    model.loop(model.read(field(range, "right")), (item, key) => {
      names.forEach((name, index) => model.declareLocal(name, index === 0 ? key : item, range));
      model.read(field(node, "body"));
    }),
  );
};

/** An inner literal may leave out its type, which is then the outer one's element. */
function readLiteralValue(body: Node | undefined, type: Expression, model: ModelBuilder): Expression {
  const element = (type.op === "builtin" || type.op === "instance" ? type.args.at(-1) : undefined) ?? elementOf(type);
  const isCollection = type.op === "builtin" || mentionIn(type)?.name === MAP;
  const readElement = (node: Node | null | undefined): Expression =>
    node?.firstNamedChild?.type === "literal_value"
      ? model.within(node, () => readLiteralValue(node.firstNamedChild ?? undefined, element, model))
      : model.read(node);
  const entries = codeIn(body).map((each, index): Entry => {
    if (each.type !== "keyed_element") return { name: String(index), value: readElement(each) };
    const key = each.firstNamedChild;
    const name = key?.firstNamedChild?.type === "identifier" ? key.firstNamedChild : undefined;
    // A bare key of a named type is a field's name, unless that type is a map.
    if (name) model.tryUse(name, isCollection ? undefined : type, "value");
    const read = name ? undefined : readElement(key);
    return { name: read?.op === "text" ? read.text : key?.text, value: readElement(each.lastNamedChild) };
  });
  return type.op === "builtin" ? typed(listOf(entries.map(({ value }) => value)), type) : recordOf(entries, type);
}

const readSwitch: NodeReader = (node, model) =>
  model.within(node, () => {
    model.read(field(node, "initializer"));
    const subject = model.read(field(node, "value"));
    for (const clause of childrenOfType(node, "expression_case", "default_case")) {
      const list = field(clause, "value");
      const when = list && { subject, values: model.readAll(codeIn(list)) };
      const statements = clause.namedChildren.filter((child) => child !== list);
      model.branch(() => model.within(clause, () => model.readAll(statements)), when);
    }
  });

const readTypeSwitch: NodeReader = (node, model) =>
  model.within(node, () => {
    model.read(field(node, "initializer"));
    const value = model.read(field(node, "value"));
    for (const clause of childrenOfType(node, "type_case", "default_case")) {
      const types = clause.childrenForFieldName("type").filter((type) => type.isNamed);
      model.within(clause, () => {
        model.declareLocal(
          field(node, "alias")?.firstNamedChild,
          types.length === 1 ? model.readType(types[0]) : value,
          { endIndex: clause.startIndex },
        );
        model.readChildren(clause);
      });
    }
  });

const readCall: NodeReader = (node, model) => {
  const callee = field(node, "function");
  const args = field(node, "arguments")?.namedChildren ?? [];
  const name = callee?.type === "identifier" ? callee.text : "";
  const target = model.read(callee);
  // Type arguments look like an index: `Map[int](…)`.
  const call = model.call(
    target.op === "element" && callee?.type === "index_expression" && field(callee, "index")?.type !== "int_literal"
      ? typed(target.of, either(target, target.of))
      : target,
    args,
    "calls",
    model.readTypes(field(node, "type_arguments")?.namedChildren),
  );
  // One argument may be a call with several results, or a spread slice.
  if (
    target.op === "reference" &&
    (args.at(-1)?.type === "variadic_argument" || (args.length === 1 && args[0]?.type === "call_expression"))
  )
    target.arity = undefined;
  // `new` takes a type or a value. A name may be either.
  if (name === "new" && args[0] && !args[0].type.includes("type"))
    return either(call.args[0], instanceOf(call.args[0]!));
  return name === "new" || name === "make"
    ? model.readType(args[0])
    : typed(call, name === "append" || callee?.text === "cmp.Or" ? call.args[0] : undefined);
};

/** `F[T](x)` reads as a conversion to a generic type. */
const readConversion: NodeReader = (node, model) => {
  const type = field(node, "type");
  const generic = type?.type === "generic_type" ? field(type, "type") : undefined;
  if (!generic) return readCast("operand", "type")(node, model);
  const qualifier = field(generic, "package");
  return model.call(
    model.use(field(generic, "name") ?? generic, qualifier && model.mention(qualifier)),
    node.childrenForFieldName("operand"),
    "calls",
    model.readTypes(field(type, "type_arguments")?.namedChildren),
  );
};

const readImport: NodeReader = (node, model) => {
  const specifier = field(node, "path")?.text.slice(1, -1) ?? "";
  const name =
    field(node, "name") ??
    spelt(/(\w+)(?:[./]v\d+|[.-]go)?$/.exec(specifier.replace(/[./]v\d+$|[.-]go$/, ""))?.[1] ?? "", node);
  const scope = model.scope.parent ?? model.scope;
  if (name?.text === ".") model.importAll(model.module(specifier), scope);
  else model.declare("alias", name, { value: model.module(specifier), scope });
};

export const lowering: Lowering = {
  readFile(root, model) {
    model.importAll(model.module(OWN_PACKAGE));
    model.exports.push({ namespace: "", scope: model.enter(root) });
    model.readChildren(root);
  },
  readers: {
    ...forTypes("block default_case communication_case", readBlock),
    if_statement: readScopedBranch,
    expression_switch_statement: readSwitch,
    ...forTypes("function_declaration func_literal", readFunction),
    ...forTypes("short_var_declaration receive_statement", readShortDeclaration),
    ...forTypes("parenthesized_expression literal_element variadic_argument", readInner),
    ...forTypes("int_literal float_literal true false", readText),
    interpreted_string_literal: (node) => literal(unescaped(node.text.slice(1, -1))),
    raw_string_literal: (node) => literal(node.text.slice(1, -1)),
    nil: readNothing,
    assignment_statement: readAssignment,
    return_statement: readReturn,
    ...forTypes("comment package_clause", ignore),
    ...forTypes("var_spec const_spec", (node, model) => void declareSpec(node, model)),
    const_declaration: readConstants,
    import_spec: readImport,
    method_declaration: readMethod,
    type_spec: (node, model) => declareType(node, field(node, "type"), model),
    type_alias: (node, model) =>
      model.declareTypeAlias(node, field(node, "name"), (alias) => {
        alias.space = undefined;
        declareTypeParameters(node, alias, model);
        return model.readType(field(node, "type"));
      }),
    for_statement: readLoop,
    inc_statement: readIncrement,
    type_switch_statement: readTypeSwitch,
    identifier: readName,
    selector_expression: (node, model) => model.use(field(node, "field"), model.read(field(node, "operand"))),
    call_expression: readCall,
    type_conversion_expression: readConversion,
    type_assertion_expression: readCast("operand", "type"),
    composite_literal(node, model) {
      const type = field(node, "type");
      const value = readLiteralValue(field(node, "body"), model.readType(type) ?? UNKNOWN, model);
      const qualifier = field(type, "package");
      if (qualifier || type?.type === "type_identifier")
        model.use(field(type, "name") ?? type, qualifier && model.mention(qualifier), "type").relation = "instantiates";
      return value;
    },
    index_expression: readSubscript("operand"),
    slice_expression: (node, model) => node.namedChildren.map((each) => model.read(each))[0],
    binary_expression(node, model) {
      const sides = model.readAll(node.namedChildren);
      return typed(textOf(node, "operator") === "+" ? joined(sides) : builtin(), sides[0]);
    },
    unary_expression(node, model) {
      const operand = readField("operand")(node, model) ?? UNKNOWN;
      return field(node, "operator")?.type === "<-" ? elementOf(operand) : operand;
    },
  },
  typeReaders: {
    ...forTypes("pointer_type parenthesized_type type_elem type_constraint", readInnerType),
    ...forTypes("slice_type array_type implicit_length_array_type channel_type", (node, model) =>
      builtin(model.readType(node.lastNamedChild) ?? UNKNOWN),
    ),
    ...forTypes("struct_type interface_type", (node, model) => declareType(node, node, model)),
    type_identifier: readTypeName,
    function_type: readFunction,
    map_type: (node, model) => model.typeNamed(MAP, node, model.readTypes(node.namedChildren)),
    qualified_type: (node, model) =>
      instanceOf(model.mention(field(node, "name"), "type", model.mention(field(node, "package"), "type"))),
    generic_type: readGenericType,
  },
};

export const rules: FamilyRules = {
  modules,
  methodPrefix: String.raw`\.\s{0,99}`,
  hasFixedNames: true,
  checksArity: true,
  hasStructuralInterfaces: true,
  signaturesDiffer,
  methodlessTypes: new Set(["", MAP, ...BASIC_TYPES]),
  standardMethods: STANDARD_METHODS,
  hasClosedLibraries: true,
  hasWrittenTypes: true,
  commonMethods: words("Add Close Done Error Get Len Lock Name Read Reset Run Set String Unlock Wait Write"),
};
