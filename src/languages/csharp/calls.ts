import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../resolve/call-rules.js";
import type { ModelBuilder } from "../../model/builder.js";
import type { Definition, Expression } from "../../model/model.js";
import {
  builtin,
  elementOf,
  forTypes,
  ignore,
  instanceOf,
  readBinary,
  readBlock,
  readCast,
  readConditional,
  readInner,
  readLiteral,
  readReturn,
  readSubscript,
  selfOf,
  spelt,
  UNKNOWN,
  useOfType,
  words,
} from "../expressions.js";
import { childOfType, childrenOfType, field, vscodeWasm } from "../nodes.js";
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
  return model.declareFunction(node, {
    name: field(node, "name"),
    traits: {
      space: isUnnamed ? "field" : "value",
      isSealed: ["private", "static", "new"].some((word) => hasModifier(node, word)),
    },
    body,
    returnsBody: body?.type !== "block",
    signature(definition) {
      if (extension) definition.typeParameters = extension.typeParameters;
      else declareTypeParameters(node, definition, model);
      const list = field(node, "parameters");
      for (const each of list?.type === "implicit_parameter" ? [list] : childrenOfType(list, "parameter")) {
        model.declareParameter(
          field(each, "name") ?? each,
          model.readType(field(each, "type")),
          childOfType(each, "=") ? "optional" : "one",
        );
      }
      if (field(list, "name"))
        model.declareParameter(field(list, "name"), elementOf(model.readType(field(list, "type")) ?? UNKNOWN), "rest");
      if (extension) definition.parameters?.shift();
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
  const extension = model.declareType(node, {
    traits: { isExtension: true },
    header(part) {
      declareTypeParameters(node, part, model);
      part.attachedTo = model.readType(field(first, "type"));
      return [];
    },
    members: (part) => (method = declareFunction(node, model, part)),
  });
  const declared = method.op === "definition" ? method.definition : undefined;
  const receiver = model.declare("variable", undefined, { value: extension.attachedTo });
  model.declare("function", field(node, "name"), {
    value: declared?.value,
    typeParameters: extension.typeParameters,
    parameters: [{ definition: receiver, count: "one" }, ...(declared?.parameters ?? [])],
  });
  return method;
};

const readClass: NodeReader = (node, model) => {
  const name = field(node, "name");
  const outer = model.scope.owner?.kind === "type" ? selfOf(model, node) : model.module(namespaceOf(model));
  const typeArity = childOfType(node, "type_parameter_list")?.namedChildCount ?? 0;
  model.declareType(node, {
    name,
    traits: {
      isAbstract: node.type === "interface_declaration",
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

const readVariables: NodeReader = (node, model) => {
  const written = model.readType(field(node, "type"));
  const known = written?.op === "unknown" ? undefined : written;
  for (const each of childrenOfType(node, "variable_declarator")) {
    const value = each.namedChildCount > 1 ? model.read(each.lastNamedChild) : undefined;
    if (value && known) model.expect(value, known);
    if (model.scope.owner?.kind === "type") model.declare("variable", field(each, "name"), { value: known });
    else model.declareLocal(field(each, "name"), known ?? value, each);
  }
};

const readProperty: NodeReader = (node, model) => {
  const value = model.readType(field(node, "type"));
  model.declare("variable", field(node, "name"), { value });
  model.within(node, () => {
    model.declare("variable", spelt("value", node), { value });
    for (const part of ["accessors", "value"]) model.read(field(node, part));
  });
};

function readMember(name: Node | undefined, of: Expression | undefined, model: ModelBuilder): Expression {
  return withTypeArity(model.use(identifierOf(name), of), name);
}

const readInvocation: NodeReader = (node, model) => {
  const callee = field(node, "function");
  if (callee?.type === "identifier" && callee.text === "nameof") return builtin();
  const typeArgs = typeArgumentsOf(field(callee, "name") ?? callee, model);
  const target = model.read(callee);
  const call = model.call(target, field(node, "arguments")?.namedChildren, "calls", typeArgs);
  if (target.op !== "reference") return call;
  if (target.name === "ConfigureAwait") return target.of;
  return /^Get(Required)?Service$/.test(target.name) ? (typeArgs[0] ?? call) : call;
};

const readCreation: NodeReader = (node, model) => {
  const created = model.readType(field(node, "type"));
  model.call(
    useOfType(pathOf(field(node, "type"), model), model),
    field(node, "arguments")?.namedChildren,
    "instantiates",
  );
  const add = model.mention(spelt("Add", node), "value", created ?? UNKNOWN);
  for (const item of field(node, "initializer")?.namedChildren ?? [])
    model.expect(model.read(item), { op: "parameter", of: add, index: 0 });
  return created;
};

export const rules: CallRules = {
  languages: ["csharp"],
  wasms: [vscodeWasm("c-sharp")],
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
    ...forTypes("block for_statement using_statement catch_clause switch_section switch_expression_arm", readBlock),
    ...forTypes(
      "parenthesized_expression await_expression postfix_unary_expression arrow_expression_clause",
      readInner,
    ),
    ...forTypes("declaration_expression declaration_pattern catch_declaration", (node, model) =>
      model.declareLocal(field(node, "name"), model.readType(field(node, "type")), node),
    ),
    ...forTypes("identifier generic_name", (node, model) => readMember(node, undefined, model)),
    ...forTypes("integer_literal interpolated_string_expression", readLiteral),
    ...forTypes("comment attribute_list typeof_expression", ignore),
    ...forTypes("string_literal predefined_type", (node, model) =>
      instanceOf(model.mention(spelt(node.type === "string_literal" ? "string" : node.text, node), "type")),
    ),
    recursive_pattern(node, model) {
      for (const clause of childrenOfType(node, "positional_pattern_clause", "property_pattern_clause"))
        model.read(clause);
      model.declareLocal(field(node, "name"), model.readType(field(node, "type")), node);
    },
    using_directive: readUsing,
    delegate_declaration: readDelegate,
    file_scoped_namespace_declaration: (node, model) =>
      enterNamespace(node.tree.rootNode, field(node, "name")?.text ?? "", model),
    namespace_declaration(node, model) {
      const outer = model.scope;
      enterNamespace(node, field(node, "name")?.text ?? "", model);
      model.readChildren(field(node, "body"));
      model.scope = outer;
    },
    method_declaration: readMethod,
    variable_declaration: readVariables,
    foreach_statement: (node, model) =>
      model.within(node, () => {
        const element = elementOf(model.read(field(node, "right")));
        model.declareLocal(
          field(node, "left"),
          field(node, "type")?.type === "implicit_type" ? element : model.readType(field(node, "type")),
          field(node, "right") ?? node,
        );
        model.read(field(node, "body"));
      }),
    argument: (node, model) => model.read(node.lastChild),
    this: (node, model) => selfOf(model, node),
    base: (node, model) => ({ op: "super", of: selfOf(model, node) }),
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
    binary_expression: readBinary,
    return_statement: readReturn,
  },
  typeReaders,
  modules,
  methodPattern: (name) =>
    String.raw`[\w>\]?)] +(?<!\b(?:return|new|else|await|throw) +|=> +)(?:[\w.]+\.)?${name} *[(<]`,
  hasImplicitReceiver: true,
  checksArity: true,
  hasExtensions: true,
  commonMethods: words(
    `Add AddRange Any Append Clear Close Contains ContainsKey CopyTo Count Dispose Equals ExecuteNonQuery ExecuteReader
    ExecuteScalar Get GetEnumerator GetHashCode GetMethod GetOrAdd GetProperties GetProperty GetType GetValue IndexOf
    Invoke Open Parse Read ReadAsync Remove Replace Select SetValue ToString TryGetValue Write WriteAsync WriteLine`,
  ),
  contentMembers: words("Result Value"),
  elementMethods: words(
    "Dequeue Find FindAsync First FirstAsync FirstOrDefault FirstOrDefaultAsync Last Peek Pop Single SingleAsync SingleOrDefault SingleOrDefaultAsync",
  ),
  collectionMethods: words(
    "AsEnumerable AsNoTracking AsQueryable Distinct Include OrderBy OrderByDescending Skip Take ToArray ToList ToListAsync Where",
  ),
};
