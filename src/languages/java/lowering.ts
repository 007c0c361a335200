import { present } from "../../collections.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  basic,
  builtin,
  either,
  instanceOf,
  mentionIn,
  superOf,
  typed,
  typePartOf,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import { guardedBy } from "../../model/guards.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Definition, Expression, Reference } from "../../model/model.js";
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
  readField,
  readGenericType,
  readInner,
  readInnerType,
  readList,
  readName,
  readNothing,
  readReturn,
  readSubscript,
  readTemplate,
  readTypeName,
  selfOf,
  useOfBaseClass,
  useOfImplied,
  useOfOwnClass,
  useOfType,
} from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn, field, lastPartOf, textOf } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { readImported } from "./imports.js";
import { declareGenerated } from "./lombok.js";

const STRING = basic("String");

const readImport: NodeReader = (node, model) => {
  const path = childOfType(node, "scoped_identifier", "identifier");
  if (path) readImported(path, childOfType(node, "asterisk") ? undefined : (field(path, "name") ?? path), model);
};

/** Kotlin reads a getter, and assigns to a setter, as a property. */
function declareProperty(
  { name, at, parameters = [], value, inner, isAbstract }: Definition,
  model: ModelBuilder,
): void {
  const [, verb, initial = "", rest = ""] = /^(get|set|is)(\p{Lu}(?:\p{Lu}(?!\p{Ll}))*)(.*)/u.exec(name) ?? [];
  if (!verb || parameters.length !== (verb === "set" ? 1 : 0)) return;
  const space = verb === "set" ? "assigned" : "property";
  const traits = { space, value, inner, parameters, isAbstract, isGetter: true, isImplicit: true } as const;
  model.declare("function", { text: verb === "is" ? name : initial.toLowerCase() + rest, startIndex: at }, traits);
}

/** Undefined for `var`. The brackets of an array may follow the name, as in `Item items[]`. */
function writtenType(type: Node | null | undefined, variable: Node, model: ModelBuilder): Expression | undefined {
  const written = type?.text === "var" ? undefined : model.readType(type);
  return written && field(variable, "dimensions") ? builtin(written) : written;
}

function declareTypeParameters(node: Node, owner: Definition, model: ModelBuilder): void {
  for (const each of field(node, "type_parameters")?.namedChildren ?? []) {
    model.declareTypeParameter(
      owner,
      childOfType(each, "type_identifier"),
      model.readTypes(childOfType(each, "type_bound")?.namedChildren),
    );
  }
}

/** Reads a declaration's annotations, and gives its keywords. */
function readModifiers(node: Node, model: ModelBuilder): string[] {
  const modifiers = childOfType(node, "modifiers");
  model.readChildren(modifiers);
  return modifiers?.children.flatMap((child) => (child.isNamed ? [] : [child.type])) ?? [];
}

const readAnnotation: NodeReader = (node, model) => {
  const name = field(node, "name");
  const type = Object.assign(model.use(name, undefined, "type"), { relation: "decorates" });
  for (const pair of childrenOfType(field(node, "arguments"), "element_value_pair"))
    model.use(field(pair, "key"), instanceOf(type), "method");
  model.annotate(lastPartOf(name?.text ?? ""), () => model.readArguments(field(node, "arguments")?.namedChildren));
};

const readFunction: NodeReader = (node, model) => {
  const body = field(node, "body");
  const modifiers = readModifiers(node, model);
  return model.declareFunction(node, {
    name: field(node, "name"),
    // A constructor is found through its class, so its own name matches no call.
    traits: {
      space: node.type.includes("constructor") ? "initialiser" : "method",
      isSealed: modifiers.includes("private") || modifiers.includes("static"),
      modifiers,
    },
    body,
    returnsBody: node.type === "lambda_expression" && body?.type !== "block",
    signature(definition) {
      declareTypeParameters(node, definition, model);
      const list = field(node, "parameters");
      for (const each of list?.type === "identifier"
        ? [list]
        : childrenOfType(list, "identifier", "formal_parameter", "spread_parameter")) {
        if (each.type !== "spread_parameter")
          model.declareParameter(field(each, "name") ?? each, writtenType(field(each, "type"), each, model));
        else
          model.declareParameter(field(each.lastNamedChild, "name"), model.readType(each.namedChildren.at(-2)), "rest");
      }
      return model.readType(field(node, "type"));
    },
  });
};

function declareClass(node: Node, body: Node | undefined, model: ModelBuilder, base?: Expression): Definition {
  const isAbstract = node.type === "interface_declaration";
  const modifiers = [...readModifiers(node, model), ...(isAbstract ? ["interface"] : [])];
  return model.declareType(node, {
    name: base ? undefined : field(node, "name"),
    traits: { space: "type", isAbstract, modifiers },
    self: "this",
    header(owner) {
      if (base) return [base];
      declareTypeParameters(node, owner, model);
      const clauses = childrenOfType(node, "superclass", "super_interfaces", "extends_interfaces");
      return model.readTypes(clauses.flatMap((clause) => (childOfType(clause, "type_list") ?? clause).namedChildren));
    },
    members(owner) {
      for (const component of childrenOfType(field(node, "parameters"), "formal_parameter")) {
        const [name, value] = [field(component, "name"), model.readType(field(component, "type"))];
        model.declare("variable", name, { value });
        model.declare("function", name, { value, space: "method", parameters: [] });
      }
      model.readChildren(body);
      declareGenerated(owner, node, body, model);
    },
  });
}

const readVariables: NodeReader = (node, model) => {
  const modifiers = childOfType(childOfType(node, "modifiers"), "private") && ["private"];
  for (const each of node.type === "resource" ? [node] : childrenOfType(node, "variable_declarator")) {
    const value = model.read(field(each, "value") ?? (field(each, "name") ? undefined : each.firstNamedChild));
    const [name, written] = [field(each, "name"), writtenType(field(node, "type"), each, model)];
    if (model.scope.owner?.kind === "type")
      model.declare("variable", name, { value: typed(value, written), modifiers });
    else model.declareLocal(name, typed(value, written), name ?? each);
  }
};

/** A name before a dot is a variable if there is one, and else a type or a package. */
function qualifierOf(node: Node | null | undefined, model: ModelBuilder): Expression {
  const value = model.read(node);
  if (value.op !== "reference" || (node?.type !== "identifier" && node?.type !== "field_access")) return value;
  const asType = model.mention(spelt(value.name, node), "type", value.of);
  return /^\p{Lu}/u.test(value.name) ? typed({ ...asType, space: undefined }, either(value, asType)) : value;
}

/** Checks for null, and Mockito's `verify(mock).run()` and `doThrow(…).when(mock).run()`. */
function returnsArgument({ name, of }: Reference, { text }: ModelBuilder): boolean {
  if (name === "requireNonNull" || name === "checkNotNull") return true;
  return (
    (name === "verify" || name === "spy" || (name === "when" && of?.op === "call")) && text.includes("org.mockito")
  );
}

const readCreation: NodeReader = (node, model) => {
  const type = model.readType(field(node, "type")) ?? UNKNOWN;
  const call = model.call(useOfType(mentionIn(type), model), field(node, "arguments")?.namedChildren, "instantiates");
  const body = childOfType(node, "class_body");
  return body ? instanceOf(valueOf(declareClass(node, body, model, type))) : typed(call, type);
};

const readConstructorCall: NodeReader = (node, model) => {
  const useOfClass = field(node, "constructor")?.type === "this" ? useOfOwnClass : useOfBaseClass;
  model.call(useOfClass(node, model), field(node, "arguments")?.namedChildren);
};

export const lowering: Lowering = {
  readFile(root, model) {
    const namespace =
      childOfType(childOfType(root, "package_declaration"), "scoped_identifier", "identifier")?.text ?? "";
    model.importAll(model.module(namespace));
    for (const declaration of childrenOfType(root, "import_declaration")) readImport(declaration, model);
    model.importAll(model.module(""));
    model.exports.push({ namespace, scope: model.enter(root) });
    model.readChildren(root);
  },
  readers: {
    ...forTypes("import_declaration package_declaration module_declaration line_comment block_comment", ignore),
    ...forTypes(
      "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
      (node, model) => {
        declareClass(node, field(node, "body"), model);
      },
    ),
    method_declaration(node, model) {
      const method = readFunction(node, model);
      if (method?.op === "definition") declareProperty(method.definition, model);
    },
    ...forTypes(
      "annotation_type_element_declaration constructor_declaration compact_constructor_declaration lambda_expression",
      readFunction,
    ),
    ...forTypes("field_declaration constant_declaration local_variable_declaration resource", readVariables),
    ...forTypes("block constructor_body for_statement catch_clause switch_block switch_rule", readBlock),
    try_with_resources_statement(node, model) {
      // A resource is not visible in `catch` or `finally`.
      model.within(node, () => model.readAll(present([field(node, "resources"), field(node, "body")])));
      model.readAll(childrenOfType(node, "catch_clause", "finally_clause"));
    },
    ...forTypes(
      "decimal_integer_literal hex_integer_literal",
      readBasic((text) => (/l$/i.test(text) ? "Long" : "Int")),
    ),
    ...forTypes(
      "true false",
      readBasic(() => "Boolean"),
    ),
    decimal_floating_point_literal: readBasic((text) => (/f$/i.test(text) ? "Float" : "Double")),
    character_literal: () => basic("Char"),
    ...forTypes("annotation marker_annotation", readAnnotation),
    ...forTypes("element_value_array_initializer array_initializer", readList),
    ...forTypes("if_statement", readBranch),
    null_literal: readNothing,
    string_literal: (node, model) => typed(readTemplate(/fragment|escape_sequence/)(node, model) ?? UNKNOWN, STRING),
    binary_expression(node, model) {
      const value = readBinary()(node, model) ?? UNKNOWN;
      if (/^(?:[<>=!]=|[<>]|&&|\|\|)$/.test(textOf(node, "operator"))) return typed(value, basic("Boolean"));
      const isText = value.op === "join" && value.parts.some((part) => typePartOf(part) === STRING);
      // A sum may be of texts, but any other operation with a double gives one.
      const fraction = value.op === "join" ? undefined : childOfType(node, "decimal_floating_point_literal");
      return typed(value, isText ? STRING : fraction && !/f$/i.test(fraction.text) ? basic("Double") : builtin());
    },
    element_value_pair: readField("value"),
    enum_constant(node, model) {
      const value = selfOf(model, node);
      model.declare("variable", field(node, "name"), { value });
      const list = field(node, "arguments");
      if (list) model.markCalled(useOfOwnClass(list, model), model.readArguments(list.namedChildren), "instantiates");
      if (field(node, "body")) declareClass(node, field(node, "body"), model, value);
    },
    enhanced_for_statement: (node, model) =>
      model.within(node, () =>
        model.loop(model.read(field(node, "value")), (item) => {
          const written = writtenType(field(node, "type"), node, model);
          model.declareLocal(field(node, "name"), typed(item, written), field(node, "value") ?? node);
          model.read(field(node, "body"));
        }),
      ),
    catch_formal_parameter: (node, model) =>
      void model.declareLocal(field(node, "name"), model.readType(childOfType(node, "catch_type")), node),
    instanceof_expression(node, model) {
      model.read(field(node, "left"));
      model.read(field(node, "pattern"));
      // Outside the branch that the test guards, the name may be a field's again.
      const reach = { from: node.endIndex, to: guardedBy(node)?.end ?? Infinity, isHoisted: false };
      model.declare("variable", field(node, "name"), { value: model.readType(field(node, "right")), reach });
    },
    ...forTypes("type_pattern record_pattern_component", (node, model) => {
      model.declareLocal(childOfType(node, "identifier"), writtenType(node.firstNamedChild, node, model), node);
    }),
    switch_expression(node, model) {
      const [subject, body] = [model.read(field(node, "condition")), field(node, "body")];
      // An enum's constant is named bare in a label.
      for (const label of codeIn(body).flatMap((each) => childrenOfType(each, "switch_label")))
        for (const name of childrenOfType(label, "identifier")) model.tryUse(name, subject, "value");
      model.read(body);
    },
    record_pattern: (node, model) => model.read(childOfType(node, "record_pattern_body")),
    identifier: readName,
    this: (node, model) => selfOf(model, node),
    super: (node, model) => superOf(selfOf(model, node)),
    field_access(node, model) {
      const object = qualifierOf(field(node, "object"), model);
      return field(node, "field")?.type === "this" ? instanceOf(object) : model.use(field(node, "field"), object);
    },
    method_invocation(node, model) {
      const object = field(node, "object");
      const callee = model.use(field(node, "name"), object && qualifierOf(object, model), "method");
      const call = model.call(callee, field(node, "arguments")?.namedChildren);
      return typed(call, returnsArgument(callee, model) ? call.args[0] : undefined);
    },
    method_reference(node, model) {
      const [owner, name] = [node.firstNamedChild, node.lastChild];
      if (name?.type !== "new") return typed(model.use(name, instanceOf(qualifierOf(owner, model)), "method"), UNKNOWN);
      const type = mentionIn(owner?.type === "identifier" ? readTypeName(owner, model)! : model.readType(owner));
      return model.markCalled(useOfImplied(type, owner, model), undefined, "instantiates");
    },
    object_creation_expression: readCreation,
    explicit_constructor_invocation: readConstructorCall,
    class_literal(node, model) {
      const type = model.readType(node.firstNamedChild) ?? UNKNOWN;
      return typed(mentionIn(type), { op: "builtin", name: "Class", args: [type] });
    },
    cast_expression: readCast("value", "type"),
    array_access: readSubscript("array"),
    parenthesized_expression: readInner,
    assignment_expression: readAssignmentTo,
    ternary_expression: readConditional,
    return_statement: readReturn,
  },
  typeReaders: {
    ...forTypes("annotated_type wildcard catch_type", readInnerType),
    // These go by Kotlin's names for them.
    ...forTypes("integral_type floating_point_type boolean_type", ({ text }) =>
      basic(text.charAt(0).toUpperCase() + text.slice(1)),
    ),
    void_type: () => builtin(),
    type_identifier: readTypeName,
    array_type: (node, model) => builtin(model.readType(field(node, "element")) ?? UNKNOWN),
    scoped_type_identifier(node, model) {
      const outer = model.readType(node.firstNamedChild);
      return instanceOf(model.mention(node.lastNamedChild, "type", outer?.op === "instance" ? outer.type : outer));
    },
    generic_type: readGenericType,
  },
  labelOf: (node) => (node.type === "element_value_pair" ? textOf(node, "key") : undefined),
};
