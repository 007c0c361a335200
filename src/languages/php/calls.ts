import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../resolve/call-rules.js";
import type { ModelBuilder } from "../../model/builder.js";
import type { Definition, Expression, Space } from "../../model/model.js";
import {
  builtin,
  either,
  elementOf,
  forTypes,
  ignore,
  instanceOf,
  readBinary,
  readConditional,
  readInner,
  readInnerType,
  readLiteral,
  readReturn,
  readSubscript,
  receiverOr,
  UNKNOWN,
  valueOf,
  words,
} from "../expressions.js";
import { namespaceResolver } from "../namespaces.js";
import { childOfType, childrenOfType, field, vscodeWasm } from "../nodes.js";
import { captures, fileScan } from "../scans.js";
import { dotted, usedNames } from "./import-syntax.js";
import { absolute, classNamed, documented, split } from "./names.js";

const headerOf = fileScan((text) => {
  const namespaces = captures(text, /(?:^|<\?php)[ \t]*namespace\s+([\w\\]+)/gm).map(dotted);
  return {
    namespaces: namespaces.length > 0 ? namespaces : [""],
    declared: new Set(
      captures(text, /\b(?:class|interface|trait|enum)\s+(\w+)|(?:^|<\?php|;)[ \t]*function\s+&?(\w+)/gm),
    ),
    imports: captures(text, /^use\s+(?:function\s+)?([\w\\]+)/gm).map(dotted),
  };
});

const readUse: NodeReader = (node, model) => {
  for (const { qualified, path, alias } of usedNames(node)) {
    const [name, of] = absolute(qualified, path, model);
    model.declare("alias", alias ?? name, {
      value: model.mention(name, undefined, of),
      scope: model.scope.parent ?? model.scope,
    });
  }
};

function enterNamespace(node: Node, namespace: string, model: ModelBuilder): void {
  model.enter(node);
  for (const each of [namespace, ""]) model.importAll(model.module(each));
  model.exports.push({ namespace, scope: model.enter(node) });
}

const readFunction: NodeReader = (node, model) =>
  model.declareFunction(node, {
    name: field(node, "name"),
    traits: { isSealed: childOfType(node, "visibility_modifier")?.text === "private" },
    body: field(node, "body"),
    returnsBody: node.type === "arrow_function",
    signature() {
      for (const each of field(node, "parameters")?.namedChildren ?? []) {
        const name = field(each, "name");
        if (!name) continue;
        const value =
          documented(node, new RegExp(String.raw`@param\s+(\S+)\s+\$${name.text.replace(/\W/g, "")}\b`), model) ??
          model.readType(field(each, "type"));
        model.declareParameter(
          name,
          value,
          each.type === "variadic_parameter" ? "rest" : field(each, "default_value") ? "optional" : "one",
        );
        if (each.type === "property_promotion_parameter" && model.scope.parent)
          model.declare("variable", name.firstNamedChild, { value, space: "field", scope: model.scope.parent });
      }
      const written = model.readType(field(node, "return_type"));
      return written && written.op !== "builtin" ? written : (documented(node, /@return\s+(\S+)/, model) ?? written);
    },
  });

const readClass: NodeReader = (node, model) => {
  const body = field(node, "body");
  const clauses = [
    ...childrenOfType(body, "use_declaration"),
    ...childrenOfType(node, "base_clause", "class_interface_clause"),
  ];
  const definition = model.declareType(node, {
    name: field(node, "name"),
    traits: { space: "type", isAbstract: node.type === "interface_declaration" },
    self: "$this",
    header: () =>
      clauses
        .flatMap((clause) => childrenOfType(clause, "name", "qualified_name"))
        .map((name) => classNamed(name, model)),
    members: () => model.readChildren(body),
  });
  model.read(childOfType(node, "arguments"));
  return instanceOf(valueOf(definition));
};

/** A property with no written type holds whatever its class assigns to it. */
const untypedFields = new WeakSet<Definition>();

const readAssignment: NodeReader = (node, model) => {
  const [left, statement] = [field(node, "left"), node.parent];
  const assigned = model.read(field(node, "right"));
  const value = (statement && documented(statement, /@var\s+([^\s$]+)/, model)) ?? assigned;
  const members = model.enclosing(({ kind }) => kind === "type")?.inner;
  if (left?.type === "variable_name") model.declareAssigned(left, value, node.endIndex, statement?.parent);
  else if (left?.type === "member_access_expression" && field(left, "object")?.text === "$this" && members) {
    const name = field(left, "name");
    const known = members.bindings?.get(name?.text ?? "")?.find(({ space }) => space === "field");
    if (!known) untypedFields.add(model.declare("variable", name, { value, space: "field", scope: members }));
    else if (untypedFields.has(known)) known.value = either(known.value, value);
  } else model.read(left);
  return value;
};

const readInstanceTest: NodeReader = (node, model) => {
  const [left, right] = [field(node, "left"), field(node, "right")];
  model.read(left);
  if (left?.type === "variable_name" && right?.type !== "variable_name" && right)
    model.narrow(left, classNamed(right, model), node);
  return builtin();
};

/** `Name::` reaches that class's own member; `static::` and `$object::` may reach an override. */
function scopeOf(node: Node | null | undefined, model: ModelBuilder): Expression {
  if (!node || !/^(name|qualified_name|relative_scope)$/.test(node.type)) return model.read(node);
  const object = classNamed(node, model);
  return object.op === "instance" ? object.type : object;
}

function memberOf(node: Node, model: ModelBuilder, space: Space): Expression {
  const [name, scope] = [field(node, "name"), field(node, "scope")];
  const of = scope ? scopeOf(scope, model) : model.read(field(node, "object"));
  if (name?.type === "name") return model.use(name, of, space);
  return scope && space === "field" ? model.use(name?.firstNamedChild, of, space) : UNKNOWN;
}

const argumentsOf = (node: Node): Node[] | undefined => childOfType(node, "arguments")?.namedChildren;

/** `[$this, 'method']` and `[Name::class, 'method']` are that method as a value. */
const readArray: NodeReader = (node, model) => {
  const items = node.namedChildren.map((item) => model.read(item));
  const [object] = items;
  const method = items.length === 2 ? node.lastNamedChild?.firstNamedChild : undefined;
  if (object && method?.type.endsWith("string") && /^.\w+.$/.test(method.text))
    model.use(method.firstNamedChild, object);
  return builtin(object ?? UNKNOWN);
};

export const rules: CallRules = {
  languages: ["php"],
  wasms: [vscodeWasm("php")],
  readFile(root, model) {
    const file = model.scope;
    enterNamespace(root, "", model);
    for (const child of root.namedChildren) {
      if (child.type === "namespace_definition") {
        model.scope = file;
        enterNamespace(root, dotted(field(child, "name")?.text ?? ""), model);
      }
      model.read(child);
    }
  },
  readers: {
    ...forTypes(
      "class_declaration interface_declaration trait_declaration enum_declaration anonymous_class",
      readClass,
    ),
    ...forTypes("function_definition method_declaration anonymous_function arrow_function", readFunction),
    ...forTypes("member_call_expression nullsafe_member_call_expression scoped_call_expression", (node, model) =>
      model.call(memberOf(node, model, "value"), argumentsOf(node)),
    ),
    ...forTypes(
      "member_access_expression nullsafe_member_access_expression scoped_property_access_expression",
      (node, model) => memberOf(node, model, "field"),
    ),
    ...forTypes("parenthesized_expression argument array_element_initializer clone_expression", readInner),
    ...forTypes("string encapsed_string integer", readLiteral),
    ...forTypes("comment use_declaration", ignore),
    namespace_use_declaration: readUse,
    property_declaration(node, model) {
      const value = documented(node, /@var\s+(\S+)/, model) ?? model.readType(field(node, "type"));
      for (const each of value ? childrenOfType(node, "property_element") : [])
        model.declare("variable", field(each, "name")?.firstNamedChild, { value, space: "field" });
    },
    assignment_expression: readAssignment,
    foreach_statement(node, model) {
      const [collection, target] = node.namedChildren;
      const name = target?.type === "pair" ? target.lastNamedChild : target;
      model.declareAssigned(name, elementOf(model.read(collection)), target?.endIndex ?? 0, node);
      for (const rest of node.namedChildren.slice(2)) model.read(rest);
    },
    catch_clause(node, model) {
      model.declareAssigned(field(node, "name"), model.readType(field(node, "type")), node.startIndex, node);
      model.read(field(node, "body"));
    },

    variable_name: (node, model) =>
      node.text === "$this" ? receiverOr(model.mention(node)) : { ...model.mention(node), isVariable: true },
    function_call_expression(node, model) {
      const callee = field(node, "function");
      const isName = callee?.type === "name" || callee?.type === "qualified_name";
      return model.call(isName ? model.use(...split(callee, model)) : model.read(callee), argumentsOf(node));
    },
    object_creation_expression(node, model) {
      const type = node.firstNamedChild;
      const isName = type?.type === "name" || type?.type === "qualified_name";
      const owner = /^(self|static)$/.test(isName ? type.text : "")
        ? model.enclosing(({ kind }) => kind === "type")
        : undefined;
      model.call(
        isName ? model.use(...split(type, model, owner?.name), "type") : UNKNOWN,
        argumentsOf(node),
        "instantiates",
      );
      if (isName) return classNamed(type, model);
      const value = model.read(type);
      return type?.type === "anonymous_class" ? value : UNKNOWN;
    },
    class_constant_access_expression: (node, model) =>
      node.lastChild?.text === "class" ? scopeOf(node.firstNamedChild, model) : UNKNOWN,
    array_creation_expression: readArray,
    subscript_expression: readSubscript("object"),
    conditional_expression: readConditional,
    binary_expression: (node, model) =>
      (field(node, "operator")?.type === "instanceof" ? readInstanceTest : readBinary)(node, model),
    return_statement: readReturn,
  },
  typeReaders: {
    ...forTypes("union_type intersection_type type_list", (node, model) =>
      either(...model.readTypes(node.namedChildren)),
    ),
    optional_type: readInnerType,
    named_type: (node, model) => classNamed(node, model),
    primitive_type: (node, model) =>
      node.text === "static"
        ? classNamed(node, model)
        : /^(mixed|object|null|callable)$/.test(node.text)
          ? undefined
          : builtin(),
  },
  modules: (files) => namespaceResolver(files, "php", headerOf),
  methodPattern: (name) => String.raw`\bfunction\s+&?${name}\s*\(`,
  callMember: "__invoke",
  commonMethods: words(
    "add all count create delete find first format get getCode getMessage has map save set toArray update where with",
  ),
};
