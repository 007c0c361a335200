import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../model/call-rules.js";
import type { FactBuilder } from "../../model/fact-builder.js";
import type { Definition, Expression } from "../../model/facts.js";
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

const namespaceOf = (facts: FactBuilder): string =>
  facts.exports.findLast(({ scope }) => scope === facts.scope)?.namespace ?? "";

const readUsing: NodeReader = (node, facts) => {
  const { alias, isStatic, target, path } = usingOf(node);
  const scope = facts.scope.parent ?? facts.scope;
  if (alias) facts.declare("alias", alias, { value: pathOf(target, facts), scope });
  else if (isStatic) facts.importAll(pathOf(target, facts), scope);
  else {
    // Inside a namespace, the path may start there.
    const relative = outwards(namespaceOf(facts)).flatMap((outer) => (outer ? `${outer}.${path}` : []));
    for (const namespace of [...relative, path]) facts.importAll(facts.module(namespace), scope);
  }
};

/** Two scopes: what the namespace and those around it hold, and inside that what this file declares. */
function enterNamespace(extent: Node, name: string, facts: FactBuilder): void {
  const namespace = [namespaceOf(facts), name].filter(Boolean).join(".");
  facts.enter(extent);
  for (const each of outwards(namespace)) facts.importAll(facts.module(each));
  facts.exports.push({ namespace, scope: facts.enter(extent) });
}

/** `extension` is the block that attaches the function to the type of its first parameter. */
function declareFunction(node: Node, facts: FactBuilder, extension?: Definition): Expression {
  const body = field(node, "body") ?? childOfType(node, "block");
  // A constructor is found through its class and an explicit implementation through its interface, not by name.
  const isUnnamed = /structor/.test(node.type) || childOfType(node, "explicit_interface_specifier") !== undefined;
  return facts.declareFunction(node, {
    name: field(node, "name"),
    traits: {
      space: isUnnamed ? "field" : "value",
      isSealed: ["private", "static", "new"].some((word) => hasModifier(node, word)),
    },
    body,
    returnsBody: body?.type !== "block",
    signature(definition) {
      if (extension) definition.typeParameters = extension.typeParameters;
      else declareTypeParameters(node, definition, facts);
      const list = field(node, "parameters");
      for (const each of list?.type === "implicit_parameter" ? [list] : childrenOfType(list, "parameter")) {
        facts.declareParameter(
          field(each, "name") ?? each,
          facts.readType(field(each, "type")),
          childOfType(each, "=") ? "optional" : "one",
        );
      }
      if (field(list, "name"))
        facts.declareParameter(field(list, "name"), elementOf(facts.readType(field(list, "type")) ?? UNKNOWN), "rest");
      if (extension) definition.parameters?.shift();
      facts.read(childOfType(node, "constructor_initializer"));
      return facts.readType(field(node, "returns") ?? field(node, "type"));
    },
  });
}

/** An extension method is a member of its class, and also, less its first parameter, of that parameter's type. */
const readMethod: NodeReader = (node, facts) => {
  const first = childOfType(field(node, "parameters"), "parameter");
  if (!hasModifier(first, "this")) return declareFunction(node, facts);
  let method = UNKNOWN;
  const extension = facts.declareType(node, {
    traits: { isExtension: true },
    header(part) {
      declareTypeParameters(node, part, facts);
      part.attachedTo = facts.readType(field(first, "type"));
      return [];
    },
    members: (part) => (method = declareFunction(node, facts, part)),
  });
  const declared = method.op === "definition" ? method.definition : undefined;
  const receiver = facts.declare("variable", undefined, { value: extension.attachedTo });
  facts.declare("function", field(node, "name"), {
    value: declared?.value,
    typeParameters: extension.typeParameters,
    parameters: [{ definition: receiver, count: "one" }, ...(declared?.parameters ?? [])],
  });
  return method;
};

const readClass: NodeReader = (node, facts) => {
  const name = field(node, "name");
  const outer = facts.scope.owner?.kind === "type" ? selfOf(facts, node) : facts.module(namespaceOf(facts));
  const typeArity = childOfType(node, "type_parameter_list")?.namedChildCount ?? 0;
  facts.declareType(node, {
    name,
    traits: {
      isAbstract: node.type === "interface_declaration",
      attachedTo: hasModifier(node, "partial") ? { ...facts.mention(name, "type", outer), typeArity } : undefined,
    },
    self: "this",
    header(owner) {
      declareTypeParameters(node, owner, facts);
      return facts.readTypes(childOfType(node, "base_list")?.namedChildren.map((base) => field(base, "type") ?? base));
    },
    members() {
      for (const each of childrenOfType(childOfType(node, "parameter_list"), "parameter"))
        facts.declare("variable", field(each, "name"), { value: facts.readType(field(each, "type")) });
      facts.readChildren(field(node, "body"));
    },
  });
};

const readVariables: NodeReader = (node, facts) => {
  const written = facts.readType(field(node, "type"));
  const known = written?.op === "unknown" ? undefined : written;
  for (const each of childrenOfType(node, "variable_declarator")) {
    const value = each.namedChildCount > 1 ? facts.read(each.lastNamedChild) : undefined;
    if (value && known) facts.expect(value, known);
    if (facts.scope.owner?.kind === "type") facts.declare("variable", field(each, "name"), { value: known });
    else facts.declareLocal(field(each, "name"), known ?? value, each);
  }
};

const readProperty: NodeReader = (node, facts) => {
  const value = facts.readType(field(node, "type"));
  facts.declare("variable", field(node, "name"), { value });
  facts.within(node, () => {
    facts.declare("variable", spelt("value", node), { value });
    for (const part of ["accessors", "value"]) facts.read(field(node, part));
  });
};

function readMember(name: Node | undefined, of: Expression | undefined, facts: FactBuilder): Expression {
  return withTypeArity(facts.use(identifierOf(name), of), name);
}

const readInvocation: NodeReader = (node, facts) => {
  const callee = field(node, "function");
  if (callee?.type === "identifier" && callee.text === "nameof") return builtin();
  const typeArgs = typeArgumentsOf(field(callee, "name") ?? callee, facts);
  const target = facts.read(callee);
  const call = facts.call(target, field(node, "arguments")?.namedChildren, "calls", typeArgs);
  if (target.op !== "reference") return call;
  if (target.name === "ConfigureAwait") return target.of;
  return /^Get(Required)?Service$/.test(target.name) ? (typeArgs[0] ?? call) : call;
};

const readCreation: NodeReader = (node, facts) => {
  const created = facts.readType(field(node, "type"));
  facts.call(
    useOfType(pathOf(field(node, "type"), facts), facts),
    field(node, "arguments")?.namedChildren,
    "instantiates",
  );
  const add = facts.mention(spelt("Add", node), "value", created ?? UNKNOWN);
  for (const item of field(node, "initializer")?.namedChildren ?? [])
    facts.expect(facts.read(item), { op: "parameter", of: add, index: 0 });
  return created;
};

export const rules: CallRules = {
  languages: ["csharp"],
  wasms: [vscodeWasm("c-sharp")],
  readFile(root, facts) {
    facts.importAll(facts.module(GLOBAL_USINGS));
    enterNamespace(root, "", facts);
    facts.readChildren(root);
  },
  readers: {
    ...forTypes(
      "class_declaration struct_declaration record_declaration interface_declaration enum_declaration",
      readClass,
    ),
    ...forTypes(
      "constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration local_function_statement lambda_expression anonymous_method_expression",
      (node, facts) => declareFunction(node, facts),
    ),
    ...forTypes("property_declaration indexer_declaration event_declaration", readProperty),
    ...forTypes("block for_statement using_statement catch_clause switch_section switch_expression_arm", readBlock),
    ...forTypes(
      "parenthesized_expression await_expression postfix_unary_expression arrow_expression_clause",
      readInner,
    ),
    ...forTypes("declaration_expression declaration_pattern catch_declaration", (node, facts) =>
      facts.declareLocal(field(node, "name"), facts.readType(field(node, "type")), node),
    ),
    ...forTypes("identifier generic_name", (node, facts) => readMember(node, undefined, facts)),
    ...forTypes("integer_literal interpolated_string_expression", readLiteral),
    ...forTypes("comment attribute_list typeof_expression", ignore),
    ...forTypes("string_literal predefined_type", (node, facts) =>
      instanceOf(facts.mention(spelt(node.type === "string_literal" ? "string" : node.text, node), "type")),
    ),
    recursive_pattern(node, facts) {
      for (const clause of childrenOfType(node, "positional_pattern_clause", "property_pattern_clause"))
        facts.read(clause);
      facts.declareLocal(field(node, "name"), facts.readType(field(node, "type")), node);
    },
    using_directive: readUsing,
    delegate_declaration: readDelegate,
    file_scoped_namespace_declaration: (node, facts) =>
      enterNamespace(node.tree.rootNode, field(node, "name")?.text ?? "", facts),
    namespace_declaration(node, facts) {
      const outer = facts.scope;
      enterNamespace(node, field(node, "name")?.text ?? "", facts);
      facts.readChildren(field(node, "body"));
      facts.scope = outer;
    },
    method_declaration: readMethod,
    variable_declaration: readVariables,
    foreach_statement: (node, facts) =>
      facts.within(node, () => {
        const element = elementOf(facts.read(field(node, "right")));
        facts.declareLocal(
          field(node, "left"),
          field(node, "type")?.type === "implicit_type" ? element : facts.readType(field(node, "type")),
          field(node, "right") ?? node,
        );
        facts.read(field(node, "body"));
      }),
    argument: (node, facts) => facts.read(node.lastChild),
    this: (node, facts) => selfOf(facts, node),
    base: (node, facts) => ({ op: "super", of: selfOf(facts, node) }),
    member_access_expression: (node, facts) => readMember(field(node, "name"), facts.read(node.firstChild), facts),
    conditional_access_expression(node, facts) {
      const object = facts.read(field(node, "condition"));
      const name = field(node.lastNamedChild, "name");
      return name ? readMember(name, object, facts) : elementOf(object);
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
