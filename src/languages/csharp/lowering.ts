import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  builtin,
  either,
  elementOf,
  joined,
  literal,
  partOf,
  recordOf,
  superOf,
  typed,
  UNKNOWN,
} from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Definition, Expression } from "../../model/model.js";
import {
  basicTypes,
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
  readSubscript,
  selfOf,
  unescaped,
  useOfType,
} from "../../model/readers.js";
import type { FamilyRules } from "../../resolve/family.js";
import { bareTypeName, childOfType, childrenOfType, codeIn, field, textOf, words } from "../../syntax/nodes.js";
import { GLOBAL_USINGS, outwards, usingOf } from "./import-syntax.js";
import { modules } from "./modules.js";
import {
  declareTypeParameters,
  identifierOf,
  pathOf,
  readDelegate,
  typeArgumentsOf,
  typeReaders,
  withTypeArity,
} from "./types.js";

const hasModifier = (node: Node | undefined, word: string): boolean =>
  childrenOfType(node, "modifier").some(({ text }) => text === word);

/** Reads a declaration's attributes, and gives its keywords. */
function readModifiers(node: Node, model: ModelBuilder): string[] {
  for (const attribute of childrenOfType(node, "attribute_list").flatMap((list) => childrenOfType(list, "attribute"))) {
    model.annotate(bareTypeName(textOf(attribute, "name")).replace(/(?<=.)Attribute$/, ""), () =>
      model.readArguments(childOfType(attribute, "attribute_argument_list")?.namedChildren),
    );
  }
  return childrenOfType(node, "modifier").map(({ text }) => text);
}

/** `name: value`, or in an attribute also `Name = value`. */
function labelOf(argument: Node): string | undefined {
  const value = argument.lastNamedChild;
  if (argument.type === "attribute_argument" && value?.type === "assignment_expression") return textOf(value, "left");
  return argument.namedChildren.length > 1 ? argument.firstNamedChild?.text : undefined;
}

function textIn(node: Node, model: ModelBuilder): Expression {
  if (node.type === "verbatim_string_literal") return literal(node.text.slice(2, -1));
  if (node.type === "string_literal") return literal(unescaped(node.text.slice(1, -1)));
  return joined(
    childrenOfType(node, "string_content", "interpolation").map((part) =>
      part.type === "interpolation"
        ? model.read(codeIn(part)[1])
        : literal(unescaped(part.text).replace(/([{}])\1/g, "$1")),
    ),
  );
}

const namespaceOf = (model: ModelBuilder): string =>
  model.exports.findLast(({ scope }) => scope === model.scope)?.namespace ?? "";

const readUsing: NodeReader = (node, model) => {
  const { alias, isStatic, target, path } = usingOf(node);
  const scope = model.scope.parent ?? model.scope;
  if (alias) model.declare("alias", alias, { value: pathOf(target, model), scope });
  else if (isStatic) model.importAll(pathOf(target, model), scope);
  else {
    // Inside a namespace, the path may start there.
    const relative = outwards(namespaceOf(model)).flatMap((outer) => (outer ? `${outer}.${path}` : []));
    for (const namespace of [...relative, path]) model.importAll(model.module(namespace), scope);
  }
};

/** Two scopes: what the namespace and those around it hold, and inside that what this file declares. */
function enterNamespace(extent: Node, name: string, model: ModelBuilder): void {
  const namespace = [namespaceOf(model), name].filter(Boolean).join(".");
  model.enter(extent);
  for (const each of outwards(namespace)) model.importAll(model.module(each));
  model.exports.push({ namespace, scope: model.enter(extent) });
}

/** `extension` is the block that attaches the function to the type of its first parameter. */
function declareFunction(node: Node, model: ModelBuilder, extension?: Definition): Expression {
  const body = field(node, "body") ?? childOfType(node, "block");
  // A constructor is found through its class and an explicit implementation through its interface, not by name.
  const isUnnamed = /structor/.test(node.type) || childOfType(node, "explicit_interface_specifier") !== undefined;
  const modifiers = readModifiers(node, model);
  if (node.type === "constructor_declaration") modifiers.push("constructor");
  return model.declareFunction(node, {
    name: field(node, "name"),
    traits: {
      space: isUnnamed ? "field" : "value",
      isSealed: ["private", "static", "new"].some((word) => modifiers.includes(word)),
      modifiers,
    },
    body,
    returnsBody: body?.type !== "block",
    signature(definition) {
      if (extension) definition.typeParameters = extension.typeParameters;
      else declareTypeParameters(node, definition, model);
      const list = field(node, "parameters");
      for (const each of list?.type === "implicit_parameter" ? [list] : childrenOfType(list, "parameter")) {
        const fallback = childOfType(each, "=") && model.read(each.lastNamedChild);
        const type = model.readType(field(each, "type"));
        model.declareParameter(field(each, "name") ?? each, type, fallback ? "optional" : "one", fallback);
      }
      if (field(list, "name"))
        model.declareParameter(field(list, "name"), elementOf(model.readType(field(list, "type")) ?? UNKNOWN), "rest");

      model.read(childOfType(node, "constructor_initializer"));
      return model.readType(field(node, "returns") ?? field(node, "type"));
    },
  });
}

/** An extension method is a member of its class, and also, less its first parameter, of that parameter's type. */
const readMethod: NodeReader = (node, model) => {
  const first = childOfType(field(node, "parameters"), "parameter");
  if (!hasModifier(first, "this")) return declareFunction(node, model);
  let method = UNKNOWN;
  model.declareType(node, {
    traits: { isExtension: true },
    header(part) {
      declareTypeParameters(node, part, model);
      part.attachedTo = model.readType(field(first, "type"));
      return [];
    },
    members: (part) => (method = declareFunction(node, model, part)),
  });
  if (method.op !== "definition") return method;
  const { value, typeParameters, parameters = [], inner, body, returnType } = method.definition;
  method.definition.parameters = parameters.slice(1);
  const traits = { value, typeParameters, parameters, inner, body, returnType, modifiers: ["extension"] };
  model.declare("function", field(node, "name"), traits);
  return method;
};

const readClass: NodeReader = (node, model) => {
  const name = field(node, "name");
  const outer = model.scope.owner?.kind === "type" ? selfOf(model, node) : model.module(namespaceOf(model));
  const typeArity = childOfType(node, "type_parameter_list")?.namedChildren.length ?? 0;
  const isAbstract = node.type === "interface_declaration";
  const modifiers = [...readModifiers(node, model), ...(isAbstract ? ["interface"] : [])];
  model.declareType(node, {
    name,
    traits: {
      isAbstract,
      modifiers,
      attachedTo: hasModifier(node, "partial") ? { ...model.mention(name, "type", outer), typeArity } : undefined,
    },
    self: "this",
    header(owner) {
      declareTypeParameters(node, owner, model);
      return model.readTypes(childOfType(node, "base_list")?.namedChildren.map((base) => field(base, "type") ?? base));
    },
    members() {
      for (const each of childrenOfType(childOfType(node, "parameter_list"), "parameter"))
        model.declare("variable", field(each, "name"), { value: model.readType(field(each, "type")) });
      model.readChildren(field(node, "body"));
    },
  });
};

/** A name, or the names of a deconstruction. */
function declareLocals(target: Node | undefined, value: Expression, end: Node, model: ModelBuilder): void {
  if (target?.type !== "tuple_pattern") model.declareLocal(target, value, end);
  else codeIn(target).forEach((part, index) => declareLocals(part, partOf(value, index), end, model));
}

/** `from item in items` and `join item in items` name each item. The type before the name is optional. */
const readRange: NodeReader = (node, model) => {
  const keyword = childOfType(node, "in");
  const [name, source] = [keyword?.previousNamedSibling, keyword?.nextNamedSibling];
  const item = elementOf(model.read(source));
  model.declareLocal(name, model.readType(name?.previousNamedSibling) ?? item, source ?? node);
  model.readAll(codeIn(node).filter(({ startIndex }) => startIndex >= (source?.endIndex ?? 0)));
};

const readVariables: NodeReader = (node, model) => {
  const written = model.readType(field(node, "type"));
  const known = written?.op === "unknown" ? undefined : written;
  for (const each of childrenOfType(node, "variable_declarator")) {
    const value = each.namedChildren.length > 1 ? model.read(each.lastNamedChild) : undefined;
    if (value && known) model.expect(value, known);
    if (model.scope.owner?.kind === "type")
      model.declare("variable", field(each, "name"), { value: typed(value, known) });
    else declareLocals(field(each, "name") ?? childOfType(each, "tuple_pattern"), typed(value, known), each, model);
  }
};

const readProperty: NodeReader = (node, model) => {
  const value = model.readType(field(node, "type"));
  const isGetter = node.descendantsOfType(["block", "arrow_expression_clause"]).length > 0;
  const property = model.declare("variable", field(node, "name"), { isGetter });
  model.within(node, () => {
    model.declare("variable", spelt("value", node), { value });
    model.read(field(node, "accessors"));
    property.value = typed(model.read(field(node, "value")), value);
  });
};

function readMember(name: Node | undefined, of: Expression | undefined, model: ModelBuilder): Expression {
  return withTypeArity(model.use(identifierOf(name), of), name);
}

const readInvocation: NodeReader = (node, model) => {
  const callee = field(node, "function");
  if (callee?.type === "identifier" && callee.text === "nameof")
    return literal(bareTypeName(textOf(node, "arguments")));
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

const readCreation: NodeReader = (node, model) => {
  const created = model.readType(field(node, "type"));
  const call = model.call(
    useOfType(pathOf(field(node, "type"), model), model),
    field(node, "arguments")?.namedChildren,
    "instantiates",
  );
  const add = model.mention(spelt("Add", node), "value", created ?? UNKNOWN);
  for (const item of field(node, "initializer")?.namedChildren ?? [])
    model.expect(model.read(item), { op: "parameter", of: add, index: 0 });
  return typed(call, created ?? UNKNOWN);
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
    ...forTypes("block for_statement using_statement catch_clause switch_section query_expression", readBlock),
    ...forTypes("from_clause join_clause", readRange),
    ...forTypes("let_clause join_into_clause", (node, model) => {
      const [name, value] = codeIn(node);
      model.declareLocal(name, model.read(value), node);
    }),
    switch_expression: (node, model) => either(...model.readAll(node.namedChildren).slice(1)),
    switch_expression_arm: (node, model) => model.within(node, () => model.readAll(node.namedChildren).at(-1)),
    with_expression: (node, model) => model.readAll(node.namedChildren)[0],
    ...forTypes(
      "parenthesized_expression await_expression postfix_unary_expression arrow_expression_clause",
      readInner,
    ),
    ...forTypes(
      "declaration_expression declaration_pattern catch_declaration",
      (node, model) => void model.declareLocal(field(node, "name"), model.readType(field(node, "type")), node),
    ),
    ...forTypes("identifier generic_name", (node, model) => readMember(node, undefined, model)),
    integer_literal: readBasic((text) => (/l$/i.test(text) ? "long" : "int")),
    real_literal: readBasic((text) => (/f$/i.test(text) ? "float" : /m$/i.test(text) ? "decimal" : "double")),
    boolean_literal: readBasic(() => "bool"),
    character_literal: readBasic(() => "char"),
    ...forTypes("comment attribute_list typeof_expression", ignore),
    ...forTypes("if_statement switch_statement", readBranch),
    ...forTypes("string_literal verbatim_string_literal interpolated_string_expression", (node, model) =>
      typed(textIn(node, model), model.typeNamed("string", node)),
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
    recursive_pattern(node, model) {
      for (const clause of childrenOfType(node, "positional_pattern_clause", "property_pattern_clause"))
        model.read(clause);
      model.declareLocal(field(node, "name"), model.readType(field(node, "type")), node);
    },
    using_directive: readUsing,
    constructor_initializer(node, model) {
      const self = selfOf(model, node);
      const given = model.readArguments(childOfType(node, "argument_list")?.namedChildren);
      if (childOfType(node, "base")) model.invoke(superOf(self), given);
    },
    anonymous_object_creation_expression: (node, model) =>
      recordOf(
        node.namedChildren.flatMap((each) =>
          each.nextSibling?.type === "="
            ? []
            : [
                {
                  name: (each.previousSibling?.type === "=" ? each.previousNamedSibling : each)?.text,
                  value: model.read(each),
                },
              ],
        ),
      ),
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
    object_creation_expression: readCreation,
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

export const rules: FamilyRules = {
  modules,
  hasImplicitReceiver: true,
  checksArity: true,
  hasExtensions: true,
  basicTypes: basicTypes(`
    byte sbyte short ushort int uint long ulong float double decimal char Int32 Int64 Double Decimal Char
    bool Boolean
    string String`),
  hasWrittenTypes: true,
  commonMethods: words(
    `Add AddRange Any Append Clear Close Contains ContainsKey CopyTo Count Dispose Equals ExecuteNonQuery ExecuteReader
    ExecuteScalar Get GetEnumerator GetHashCode GetMethod GetOrAdd GetProperties GetProperty GetType GetValue IndexOf
    Invoke Open Parse Read ReadAsync Remove Replace Select SetValue ToString TryGetValue Write WriteAsync WriteLine`,
  ),
  contentMembers: words("Result Value"),
  elementMethods: words(
    "Dequeue Find FindAsync First FirstAsync FirstOrDefault FirstOrDefaultAsync Last Peek Pop Single SingleAsync SingleOrDefault SingleOrDefaultAsync",
  ),
  mappingMethods: words("Select"),
  collectionMethods: words(
    "AsEnumerable AsNoTracking AsQueryable Distinct Include OrderBy OrderByDescending Skip Take ToArray ToList ToListAsync Where",
  ),
};
