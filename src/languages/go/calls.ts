import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../model/call-rules.js";
import type { FactBuilder } from "../../model/fact-builder.js";
import type { Definition, Expression } from "../../model/facts.js";
import {
  builtin,
  either,
  elementOf,
  forTypes,
  ignore,
  instanceOf,
  readBlock,
  readCast,
  readField,
  readInner,
  readInnerType,
  readName,
  readSubscript,
  readTypeName,
  spelt,
  UNKNOWN,
  valueOf,
  words,
} from "../expressions.js";
import { bareTypeName, childOfType, childrenOfType, field, vscodeWasm } from "../nodes.js";
import { modules, OWN_PACKAGE } from "./modules.js";
import { BASIC_TYPES } from "./names.js";
import { GoOutline } from "./outline.js";
import { signaturesDiffer } from "./signatures.js";
import { namesOf } from "./symbols.js";

function declareTypeParameters(node: Node, owner: Definition, facts: FactBuilder): void {
  for (const each of field(node, "type_parameters")?.namedChildren ?? []) {
    for (const name of namesOf(each))
      facts.declareTypeParameter(owner, name, facts.readTypes(each.childrenForFieldName("type")));
  }
}

/** The parameters or results in a list: `a, b int` is two, and a bare type is one with no name. */
const entriesOf = (list: Node | undefined, facts: FactBuilder) =>
  childrenOfType(list, "parameter_declaration", "variadic_parameter_declaration").flatMap((each) => {
    const entry = { type: facts.readType(field(each, "type")), isRest: each.type.startsWith("variadic") };
    const names = namesOf(each);
    return (names.length > 0 ? names : [undefined]).map((name) => ({ ...entry, name }));
  });

function readFunction(node: Node, facts: FactBuilder): Expression {
  return facts.declareFunction(node, {
    name: field(node, "name"),
    traits: { isAbstract: node.type === "method_elem" },
    body: field(node, "body"),
    signature(definition) {
      declareTypeParameters(node, definition, facts);
      for (const { name, type } of entriesOf(field(node, "receiver"), facts))
        facts.declareLocal(name, type, field(node, "receiver") ?? node);
      const [parameters, result] = [field(node, "parameters"), field(node, "result")];
      const results = result?.type === "parameter_list" ? entriesOf(result, facts) : undefined;
      for (const { name, type, isRest } of entriesOf(parameters, facts))
        facts.declareParameter(name, type, isRest ? "rest" : "one");
      for (const { name, type } of results ?? []) facts.declareLocal(name, type, result ?? node);
      if (!results) return result ? (facts.readType(result) ?? UNKNOWN) : builtin();
      return results.length === 1 ? results[0]?.type : builtin(...results.map(({ type }) => type ?? UNKNOWN));
    },
  });
}

const readMethod: NodeReader = (node, facts) => {
  const receiver = field(field(node, "receiver")?.firstNamedChild, "type");
  const parameters = receiver?.descendantsOfType("type_identifier").slice(1) ?? [];
  facts.declareType(node, {
    header(part) {
      for (const name of parameters) facts.declareTypeParameter(part, name);
      part.attachedTo = facts.readType(receiver);
      return [];
    },
    members: () => readFunction(node, facts),
  });
};

function declareType(node: Node, type: Node | undefined, facts: FactBuilder): Expression {
  const isInterface = type?.type === "interface_type";
  const fields = childrenOfType(childOfType(type, "field_declaration_list"), "field_declaration");
  const definition = facts.declareType(node, {
    name: field(node, "name"),
    traits: { isAbstract: isInterface },
    header(owner) {
      declareTypeParameters(node, owner, facts);
      if (isInterface) return facts.readTypes(childrenOfType(type, "type_elem"));
      if (type?.type !== "struct_type") return [facts.readType(type) ?? UNKNOWN];
      return fields
        .filter((each) => !field(each, "name"))
        .map((each) => facts.readType(field(each, "type")) ?? UNKNOWN);
    },
    members() {
      for (const method of isInterface ? childrenOfType(type, "method_elem") : []) readFunction(method, facts);
      for (const each of fields) {
        const [names, written] = [namesOf(each), field(each, "type")];
        const value = facts.readType(written);
        for (const name of names.length > 0 ? names : [spelt(bareTypeName(written?.text ?? ""), written)])
          facts.declare("variable", name, { value });
      }
    },
  });
  return instanceOf(valueOf(definition));
}

function declareValue(name: Node, value: Expression, statement: Node, facts: FactBuilder): void {
  if (facts.exports[0]?.scope === facts.scope) facts.declare("variable", name, { value });
  else facts.declareLocal(name, value, statement);
}

/** Returns each name's value. */
function declareAll(
  names: readonly Node[],
  values: Node | undefined,
  statement: Node,
  facts: FactBuilder,
  written?: Expression,
): Expression[] {
  const given = values?.type === "expression_list" ? values.namedChildren : values ? [values] : [];
  const read = given.map((value) => facts.read(value));
  const isSpread = names.length > 1 && given.length === 1 && given[0]?.type === "call_expression";
  return names.map((name, index) => {
    const value = written ?? (isSpread ? elementOf(read[0] ?? UNKNOWN, index) : (read[index] ?? builtin()));
    declareValue(name, value, statement, facts);
    return value;
  });
}

const declareSpec = (spec: Node, facts: FactBuilder): Expression[] =>
  declareAll(namesOf(spec), field(spec, "value"), spec, facts, facts.readType(field(spec, "type")));

/** A constant with no value repeats the one before it. */
const readConstants: NodeReader = (node, facts) => {
  let values: Expression[] = [];
  for (const spec of childrenOfType(node, "const_spec")) {
    if (field(spec, "value")) values = declareSpec(spec, facts);
    else namesOf(spec).forEach((name, index) => declareValue(name, values[index] ?? builtin(), spec, facts));
  }
};

const readShortDeclaration: NodeReader = (node, facts) =>
  childOfType(node, ":=")
    ? void declareAll(field(node, "left")?.namedChildren ?? [], field(node, "right"), node, facts)
    : facts.readChildren(node);

const readRange: NodeReader = (node, facts) => {
  const element = elementOf(facts.read(field(node, "right")));
  const names = childOfType(node, ":=") ? (field(node, "left")?.namedChildren ?? []) : [];
  names.forEach((name, index) => facts.declareLocal(name, index === names.length - 1 ? element : UNKNOWN, node));
};

const readTypeSwitch: NodeReader = (node, facts) =>
  facts.within(node, () => {
    facts.read(field(node, "initializer"));
    const value = facts.read(field(node, "value"));
    for (const clause of childrenOfType(node, "type_case", "default_case")) {
      const types = clause.childrenForFieldName("type").filter((type) => type.isNamed);
      facts.within(clause, () => {
        facts.declareLocal(
          field(node, "alias")?.firstNamedChild,
          types.length === 1 ? facts.readType(types[0]) : value,
          { endIndex: clause.startIndex },
        );
        facts.readChildren(clause);
      });
    }
  });

const readCall: NodeReader = (node, facts) => {
  const callee = field(node, "function");
  const args = field(node, "arguments")?.namedChildren ?? [];
  const name = callee?.type === "identifier" ? callee.text : "";
  const target = facts.read(callee);
  // Type arguments look like an index: `Map[int](…)`.
  const call = facts.call(
    target.op === "element" && callee?.type === "index_expression" && field(callee, "index")?.type !== "int_literal"
      ? either(target, target.of)
      : target,
    args,
    "calls",
    facts.readTypes(field(node, "type_arguments")?.namedChildren),
  );
  // One argument may be a call with several results, or a spread slice.
  if (
    target.op === "reference" &&
    (args.at(-1)?.type === "variadic_argument" || (args.length === 1 && args[0]?.type === "call_expression"))
  )
    target.arity = undefined;
  return name === "new" || name === "make" ? facts.readType(args[0]) : name === "append" ? call.args[0] : call;
};

/** `F[T](x)` reads as a conversion to a generic type. */
const readConversion: NodeReader = (node, facts) => {
  const type = field(node, "type");
  const generic = type?.type === "generic_type" ? field(type, "type") : undefined;
  if (!generic) return readCast("operand", "type")(node, facts);
  const qualifier = field(generic, "package");
  return facts.call(
    facts.use(field(generic, "name") ?? generic, qualifier && facts.mention(qualifier)),
    node.childrenForFieldName("operand"),
  );
};

const readImport: NodeReader = (node, facts) => {
  const specifier = field(node, "path")?.text.slice(1, -1) ?? "";
  const name =
    field(node, "name") ??
    spelt(/(\w+)(?:[./]v\d+|[.-]go)?$/.exec(specifier.replace(/[./]v\d+$|[.-]go$/, ""))?.[1] ?? "", node);
  const scope = facts.scope.parent ?? facts.scope;
  if (name?.text === ".") facts.importAll(facts.module(specifier), scope);
  else facts.declare("alias", name, { value: facts.module(specifier), scope });
};

export const rules: CallRules = {
  languages: ["go"],
  wasms: [vscodeWasm("go")],
  readFile(root, facts) {
    facts.importAll(facts.module(OWN_PACKAGE));
    facts.exports.push({ namespace: "", scope: facts.enter(root) });
    facts.readChildren(root);
  },
  readers: {
    ...forTypes(
      "block if_statement for_statement expression_switch_statement expression_case default_case communication_case",
      readBlock,
    ),
    ...forTypes("function_declaration func_literal", readFunction),
    ...forTypes("short_var_declaration receive_statement", readShortDeclaration),
    ...forTypes("parenthesized_expression literal_element", readInner),
    ...forTypes("interpreted_string_literal raw_string_literal int_literal float_literal", () => builtin()),
    ...forTypes("comment package_clause", ignore),
    ...forTypes("var_spec const_spec", (node, facts) => void declareSpec(node, facts)),
    const_declaration: readConstants,
    import_spec: readImport,
    method_declaration: readMethod,
    type_spec: (node, facts) => declareType(node, field(node, "type"), facts),
    type_alias: (node, facts) =>
      void facts.declare("type-alias", field(node, "name"), {
        value: facts.readType(field(node, "type")),
        space: undefined,
      }),
    range_clause: readRange,
    type_switch_statement: readTypeSwitch,
    identifier: readName,
    selector_expression: (node, facts) => facts.use(field(node, "field"), facts.read(field(node, "operand"))),
    call_expression: readCall,
    type_conversion_expression: readConversion,
    type_assertion_expression: readCast("operand", "type"),
    composite_literal(node, facts) {
      const type = field(node, "type");
      facts.read(field(node, "body"));
      const qualifier = field(type, "package");
      if (qualifier || type?.type === "type_identifier")
        facts.call(
          facts.use(field(type, "name") ?? type, qualifier && facts.mention(qualifier), "type"),
          undefined,
          "instantiates",
        );
      return facts.readType(type);
    },
    // A bare key is a field's name, not a use.
    keyed_element: (node, facts) =>
      node.firstNamedChild?.firstNamedChild?.type === "identifier"
        ? facts.read(node.lastNamedChild)
        : facts.readChildren(node),
    index_expression: readSubscript("operand"),
    slice_expression: (node, facts) => node.namedChildren.map((each) => facts.read(each))[0],
    binary_expression: (node, facts) => node.namedChildren.map((each) => facts.read(each))[0],
    unary_expression(node, facts) {
      const operand = readField("operand")(node, facts) ?? UNKNOWN;
      return field(node, "operator")?.type === "<-" ? elementOf(operand) : operand;
    },
  },
  typeReaders: {
    ...forTypes("pointer_type parenthesized_type type_elem type_constraint", readInnerType),
    ...forTypes("slice_type array_type implicit_length_array_type map_type channel_type", (node, facts) =>
      builtin(facts.readType(node.lastNamedChild) ?? UNKNOWN),
    ),
    ...forTypes("struct_type interface_type", (node, facts) => declareType(node, node, facts)),
    type_identifier: readTypeName,
    function_type: readFunction,
    qualified_type: (node, facts) =>
      instanceOf(facts.mention(field(node, "name"), "type", facts.mention(field(node, "package"), "type"))),
    generic_type(node, facts) {
      const plain = facts.readType(field(node, "type"));
      return plain?.op === "instance"
        ? { ...plain, args: facts.readTypes(field(node, "type_arguments")?.namedChildren) }
        : plain;
    },
  },
  modules,
  methodPrefix: String.raw`\.\s{0,99}`,
  outline: GoOutline.of,
  hasFixedNames: true,
  checksArity: true,
  hasStructuralInterfaces: true,
  signaturesDiffer,
  methodlessTypes: new Set(["", ...BASIC_TYPES]),
  hasClosedLibraries: true,
  commonMethods: words("Add Close Done Error Get Len Lock Name Read Reset Run Set String Unlock Wait Write"),
};
