import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../model/call-rules.js";
import type { FactBuilder } from "../../model/fact-builder.js";
import type { Definition, Expression, Space } from "../../model/facts.js";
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

const readUse: NodeReader = (node, facts) => {
  for (const { qualified, path, alias } of usedNames(node)) {
    const [name, of] = absolute(qualified, path, facts);
    facts.declare("alias", alias ?? name, {
      value: facts.mention(name, undefined, of),
      scope: facts.scope.parent ?? facts.scope,
    });
  }
};

function enterNamespace(node: Node, namespace: string, facts: FactBuilder): void {
  facts.enter(node);
  for (const each of [namespace, ""]) facts.importAll(facts.module(each));
  facts.exports.push({ namespace, scope: facts.enter(node) });
}

const readFunction: NodeReader = (node, facts) =>
  facts.declareFunction(node, {
    name: field(node, "name"),
    traits: { isSealed: childOfType(node, "visibility_modifier")?.text === "private" },
    body: field(node, "body"),
    returnsBody: node.type === "arrow_function",
    signature() {
      for (const each of field(node, "parameters")?.namedChildren ?? []) {
        const name = field(each, "name");
        if (!name) continue;
        const value =
          documented(node, new RegExp(String.raw`@param\s+(\S+)\s+\$${name.text.replace(/\W/g, "")}\b`), facts) ??
          facts.readType(field(each, "type"));
        facts.declareParameter(
          name,
          value,
          each.type === "variadic_parameter" ? "rest" : field(each, "default_value") ? "optional" : "one",
        );
        if (each.type === "property_promotion_parameter" && facts.scope.parent)
          facts.declare("variable", name.firstNamedChild, { value, space: "field", scope: facts.scope.parent });
      }
      const written = facts.readType(field(node, "return_type"));
      return written && written.op !== "builtin" ? written : (documented(node, /@return\s+(\S+)/, facts) ?? written);
    },
  });

const readClass: NodeReader = (node, facts) => {
  const body = field(node, "body");
  const clauses = [
    ...childrenOfType(body, "use_declaration"),
    ...childrenOfType(node, "base_clause", "class_interface_clause"),
  ];
  const definition = facts.declareType(node, {
    name: field(node, "name"),
    traits: { space: "type", isAbstract: node.type === "interface_declaration" },
    self: "$this",
    header: () =>
      clauses
        .flatMap((clause) => childrenOfType(clause, "name", "qualified_name"))
        .map((name) => classNamed(name, facts)),
    members: () => facts.readChildren(body),
  });
  facts.read(childOfType(node, "arguments"));
  return instanceOf(valueOf(definition));
};

/** A property with no written type holds whatever its class assigns to it. */
const untypedFields = new WeakSet<Definition>();

const readAssignment: NodeReader = (node, facts) => {
  const [left, statement] = [field(node, "left"), node.parent];
  const assigned = facts.read(field(node, "right"));
  const value = (statement && documented(statement, /@var\s+([^\s$]+)/, facts)) ?? assigned;
  const members = facts.enclosing(({ kind }) => kind === "type")?.inner;
  if (left?.type === "variable_name") facts.declareAssigned(left, value, node.endIndex, statement?.parent);
  else if (left?.type === "member_access_expression" && field(left, "object")?.text === "$this" && members) {
    const name = field(left, "name");
    const known = members.bindings?.get(name?.text ?? "")?.find(({ space }) => space === "field");
    if (!known) untypedFields.add(facts.declare("variable", name, { value, space: "field", scope: members }));
    else if (untypedFields.has(known)) known.value = either(known.value, value);
  } else facts.read(left);
  return value;
};

const readInstanceTest: NodeReader = (node, facts) => {
  const [left, right] = [field(node, "left"), field(node, "right")];
  facts.read(left);
  if (left?.type === "variable_name" && right?.type !== "variable_name" && right)
    facts.narrow(left, classNamed(right, facts), node);
  return builtin();
};

/** `Name::` reaches that class's own member; `static::` and `$object::` may reach an override. */
function scopeOf(node: Node | null | undefined, facts: FactBuilder): Expression {
  if (!node || !/^(name|qualified_name|relative_scope)$/.test(node.type)) return facts.read(node);
  const object = classNamed(node, facts);
  return object.op === "instance" ? object.type : object;
}

function memberOf(node: Node, facts: FactBuilder, space: Space): Expression {
  const [name, scope] = [field(node, "name"), field(node, "scope")];
  const of = scope ? scopeOf(scope, facts) : facts.read(field(node, "object"));
  if (name?.type === "name") return facts.use(name, of, space);
  return scope && space === "field" ? facts.use(name?.firstNamedChild, of, space) : UNKNOWN;
}

const argumentsOf = (node: Node): Node[] | undefined => childOfType(node, "arguments")?.namedChildren;

/** `[$this, 'method']` and `[Name::class, 'method']` are that method as a value. */
const readArray: NodeReader = (node, facts) => {
  const items = node.namedChildren.map((item) => facts.read(item));
  const [object] = items;
  const method = items.length === 2 ? node.lastNamedChild?.firstNamedChild : undefined;
  if (object && method?.type.endsWith("string") && /^.\w+.$/.test(method.text))
    facts.use(method.firstNamedChild, object);
  return builtin(object ?? UNKNOWN);
};

export const rules: CallRules = {
  languages: ["php"],
  wasms: [vscodeWasm("php")],
  readFile(root, facts) {
    const file = facts.scope;
    enterNamespace(root, "", facts);
    for (const child of root.namedChildren) {
      if (child.type === "namespace_definition") {
        facts.scope = file;
        enterNamespace(root, dotted(field(child, "name")?.text ?? ""), facts);
      }
      facts.read(child);
    }
  },
  readers: {
    ...forTypes(
      "class_declaration interface_declaration trait_declaration enum_declaration anonymous_class",
      readClass,
    ),
    ...forTypes("function_definition method_declaration anonymous_function arrow_function", readFunction),
    ...forTypes("member_call_expression nullsafe_member_call_expression scoped_call_expression", (node, facts) =>
      facts.call(memberOf(node, facts, "value"), argumentsOf(node)),
    ),
    ...forTypes(
      "member_access_expression nullsafe_member_access_expression scoped_property_access_expression",
      (node, facts) => memberOf(node, facts, "field"),
    ),
    ...forTypes("parenthesized_expression argument array_element_initializer clone_expression", readInner),
    ...forTypes("string encapsed_string integer", readLiteral),
    ...forTypes("comment use_declaration", ignore),
    namespace_use_declaration: readUse,
    property_declaration(node, facts) {
      const value = documented(node, /@var\s+(\S+)/, facts) ?? facts.readType(field(node, "type"));
      for (const each of value ? childrenOfType(node, "property_element") : [])
        facts.declare("variable", field(each, "name")?.firstNamedChild, { value, space: "field" });
    },
    assignment_expression: readAssignment,
    foreach_statement(node, facts) {
      const [collection, target] = node.namedChildren;
      const name = target?.type === "pair" ? target.lastNamedChild : target;
      facts.declareAssigned(name, elementOf(facts.read(collection)), target?.endIndex ?? 0, node);
      for (const rest of node.namedChildren.slice(2)) facts.read(rest);
    },
    catch_clause(node, facts) {
      facts.declareAssigned(field(node, "name"), facts.readType(field(node, "type")), node.startIndex, node);
      facts.read(field(node, "body"));
    },

    variable_name: (node, facts) =>
      node.text === "$this" ? receiverOr(facts.mention(node)) : { ...facts.mention(node), isVariable: true },
    function_call_expression(node, facts) {
      const callee = field(node, "function");
      const isName = callee?.type === "name" || callee?.type === "qualified_name";
      return facts.call(isName ? facts.use(...split(callee, facts)) : facts.read(callee), argumentsOf(node));
    },
    object_creation_expression(node, facts) {
      const type = node.firstNamedChild;
      const isName = type?.type === "name" || type?.type === "qualified_name";
      const owner = /^(self|static)$/.test(isName ? type.text : "")
        ? facts.enclosing(({ kind }) => kind === "type")
        : undefined;
      facts.call(
        isName ? facts.use(...split(type, facts, owner?.name), "type") : UNKNOWN,
        argumentsOf(node),
        "instantiates",
      );
      if (isName) return classNamed(type, facts);
      const value = facts.read(type);
      return type?.type === "anonymous_class" ? value : UNKNOWN;
    },
    class_constant_access_expression: (node, facts) =>
      node.lastChild?.text === "class" ? scopeOf(node.firstNamedChild, facts) : UNKNOWN,
    array_creation_expression: readArray,
    subscript_expression: readSubscript("object"),
    conditional_expression: readConditional,
    binary_expression: (node, facts) =>
      (field(node, "operator")?.type === "instanceof" ? readInstanceTest : readBinary)(node, facts),
    return_statement: readReturn,
  },
  typeReaders: {
    ...forTypes("union_type intersection_type type_list", (node, facts) =>
      either(...facts.readTypes(node.namedChildren)),
    ),
    optional_type: readInnerType,
    named_type: (node, facts) => classNamed(node, facts),
    primitive_type: (node, facts) =>
      node.text === "static"
        ? classNamed(node, facts)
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
