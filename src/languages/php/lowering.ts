import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  builtin,
  either,
  instanceOf,
  listOf,
  receiverOr,
  recordOf,
  superOf,
  typed,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Call, Entry, Expression, Space, Statement } from "../../model/model.js";
import {
  forTypes,
  ignore,
  readBinary,
  readBranch,
  readConditional,
  readCountedLoop,
  readIncrement,
  readInner,
  readInnerType,
  readNothing,
  readReturn,
  readSubscript,
  readTemplate,
  readText,
  selfOf,
} from "../../model/readers.js";
import type { FamilyRules } from "../../resolve/family.js";
import { childOfType, childrenOfType, codeIn, field, textOf, words } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { bind, readAssignment, readAugmented, readProperties, shareReferences } from "./assignments.js";
import { docAnnotations } from "./doc-annotations.js";
import { dotted, usedNames } from "./import-syntax.js";
import { declareAsProperty } from "./eloquent.js";
import { modules } from "./modules.js";
import { absolute, classNamed, documented, SCRIPT, split } from "./names.js";

const readUse: NodeReader = (node, model) => {
  for (const { qualified, path, alias } of usedNames(node)) {
    const isValue = [node, path.parent].some((each) => childOfType(each, "function", "const"));
    const [name, of] = absolute(qualified, path, model);
    model.declare("alias", alias ?? name, {
      value: model.mention(name, undefined, of),
      scope: model.scope.parent ?? model.scope,
      space: isValue ? undefined : "type",
    });
  }
};

function enterNamespace(node: Node, namespace: string, model: ModelBuilder): void {
  model.enter(node);
  for (const each of [namespace, ""]) model.importAll(model.module(each));
  model.exports.push({ namespace, scope: model.enter(node) });
}

/** Reads a declaration's attributes and Doctrine annotations, and gives its keywords. */
function readModifiers(node: Node, model: ModelBuilder): string[] {
  const comment = node.type.endsWith("declaration") ? node.previousNamedSibling : undefined;
  if (comment?.type === "comment")
    for (const each of docAnnotations(comment.text)) model.annotate(each.name, () => each);
  for (const attribute of codeIn(field(node, "attributes")).flatMap(codeIn)) {
    const name = attribute.firstNamedChild?.text.replace(/.*\\/, "") ?? "";
    model.annotate(name, () => model.readArguments(field(attribute, "parameters")?.namedChildren));
  }
  return node.namedChildren.flatMap((child) => (child.type.endsWith("_modifier") ? [child.text] : []));
}

/** A closure that is bound anew, or added to another class as a macro, has some other object as `$this`. */
function isRebound(closure: Node): boolean {
  const holder = closure.parent;
  const call = holder?.type === "argument" ? holder.parent?.parent : holder?.parent;
  const names = holder?.type === "argument" ? /^(?:bind|macro)$/ : /^(?:bindTo|call)$/;
  const isOfContainer = textOf(call, "name") === "bind" && !textOf(call, "scope").endsWith("Closure");
  return call?.type.endsWith("call_expression") === true && names.test(textOf(call, "name")) && !isOfContainer;
}

const readFunction: NodeReader = (node, model) =>
  model.declareFunction(node, {
    name: field(node, "name"),
    traits: {
      isSealed: childOfType(node, "visibility_modifier")?.text === "private",
      modifiers: readModifiers(node, model),
    },
    body: field(node, "body"),
    returnsBody: node.type === "arrow_function",
    signature() {
      if (isRebound(node)) model.declare("variable", spelt("$this", node));
      for (const each of field(node, "parameters")?.namedChildren ?? []) {
        const name = field(each, "name");
        if (!name) continue;
        const value = documented(node, "param", model, name.text) ?? model.readType(field(each, "type"));
        const fallback = field(each, "default_value") && model.read(field(each, "default_value"));
        const count = each.type === "variadic_parameter" ? "rest" : fallback ? "optional" : "one";
        model.declareParameter(name, value, count, fallback);
        model.read(childOfType(each, "property_hook_list"));
        if (each.type === "property_promotion_parameter" && model.scope.parent)
          model.declare("variable", name.firstNamedChild, { value, space: "field", scope: model.scope.parent });
      }
      const written = model.readType(field(node, "return_type"));
      return written && written.op !== "builtin" ? written : (documented(node, "return", model) ?? written);
    },
  });

const readClass: NodeReader = (node, model) => {
  const body = field(node, "body");
  const clauses = [
    ...childrenOfType(body, "use_declaration"),
    ...childrenOfType(node, "base_clause", "class_interface_clause"),
  ];
  const modifiers = [...readModifiers(node, model), ...(node.type === "trait_declaration" ? ["trait"] : [])];
  const definition = model.declareType(node, {
    name: field(node, "name"),
    traits: { space: "type", isAbstract: node.type === "interface_declaration", modifiers },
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

/** `use Greets { greet as hello; }` gives a trait's method a second name, and `insteadof` chooses the trait that gives it its own. */
const readTraitAlias: NodeReader = ({ type, firstNamedChild: method, lastNamedChild }, model) => {
  const alias = type === "use_as_clause" ? lastNamedChild : method?.lastNamedChild;
  if (!method || alias?.type !== "name" || alias === method) return;
  const trait =
    method.type === "name" ? superOf(selfOf(model, method, "$this")) : classNamed(method.firstNamedChild!, model);
  model.declare("alias", alias, { space: "value", value: model.use(method.lastNamedChild ?? method, trait) });
};

const readFile: NodeReader = (root, model) => {
  const file = model.scope;
  // Route files are handed this by whatever requires them.
  const router = model.declareParameter(spelt("$router", root), undefined);
  enterNamespace(root, "", model);
  const statements = model.collect(() => {
    for (const child of root.namedChildren) {
      if (child.type === "namespace_definition") {
        model.scope = file;
        enterNamespace(root, dotted(textOf(child, "name")), model);
      }
      model.read(child);
    }
  });
  const isDeclaration = (each: Statement): boolean =>
    each.op === "declare" && each.definition.name !== "" && !each.definition.reach;
  for (const each of statements.filter(isDeclaration)) model.emit(each);
  const body = statements.filter((each) => !isDeclaration(each));
  const script = model.declare("function", undefined, { body, parameters: [{ definition: router, count: "one" }] });
  model.declare("alias", spelt(SCRIPT, root), { value: valueOf(script) });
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

/** A container gives an object of the class that it is asked for, as in `app(Cart::class)`. */
function withService(call: Call, node: Node): Expression {
  const { callee, args } = call;
  const isRequest = callee.op === "reference" && /^(?:app|resolve|get|make)$/.test(callee.name);
  return isRequest && args[0] && argumentsOf(node)?.[0]?.text.endsWith("::class")
    ? typed(call, either(instanceOf(args[0]), call))
    : call;
}

/** `[$this, 'method']` and `[Name::class, 'method']` are that method as a value. */
const readArray: NodeReader = (node, model) => {
  const elements = codeIn(node).map((element) => model.readAll(element.namedChildren));
  const items = elements.map((parts) => parts.at(-1) ?? UNKNOWN);
  const [object] = items;
  const method = items.length === 2 ? node.lastNamedChild?.firstNamedChild : undefined;
  if (object && method?.type.endsWith("string") && /^.\w+.$/.test(method.text))
    model.use(method.firstNamedChild, object);
  let position = 0;
  const entries = elements.flatMap(([first = UNKNOWN, value]): Entry[] => {
    if (!value) return [{ name: String(position++), value: first }];
    return first.op === "text" ? [{ name: first.text, value }] : [];
  });
  return position === items.length ? listOf(items) : typed(recordOf(entries), listOf(items));
};

export const lowering: Lowering = {
  readFile,
  readers: {
    ...forTypes(
      "class_declaration interface_declaration trait_declaration enum_declaration anonymous_class",
      readClass,
    ),
    ...forTypes("function_definition arrow_function", readFunction),
    anonymous_function(node, model) {
      const closure = readFunction(node, model);
      if (closure?.op === "definition") shareReferences(node, closure.definition, model);
      return closure;
    },
    method_declaration(node, model) {
      const method = readFunction(node, model);
      if (method?.op === "definition") declareAsProperty(node, method.definition, model);
    },
    ...forTypes("member_call_expression nullsafe_member_call_expression scoped_call_expression", (node, model) =>
      withService(model.call(memberOf(node, model, "value"), argumentsOf(node)), node),
    ),
    ...forTypes(
      "member_access_expression nullsafe_member_access_expression scoped_property_access_expression",
      (node, model) => memberOf(node, model, "field"),
    ),
    ...forTypes(
      "parenthesized_expression array_element_initializer argument variadic_unpacking clone_expression",
      readInner,
    ),
    ...forTypes("string encapsed_string", readTemplate(/^(string_content|escape_sequence)$/)),
    ...forTypes("integer boolean", readText),
    ...forTypes("if_statement switch_statement", readBranch),
    ...forTypes(
      "require_expression require_once_expression include_expression include_once_expression",
      (node, model) => model.invoke(model.mention(spelt("require", node)), model.readArguments(node.namedChildren)),
    ),
    null: readNothing,
    while_statement: readCountedLoop,
    update_expression: readIncrement,
    augmented_assignment_expression: readAugmented,
    // The folder is no part of the file's bytes, so it is asked for when routes are read.
    name: (node, model) =>
      node.text === "__DIR__" ? model.invoke(model.mention(node), { args: [] }) : model.mention(node, "field"),
    const_element: (node, model) =>
      void model.declare("variable", node.firstNamedChild, { value: model.read(node.lastNamedChild), space: "field" }),
    comment: ignore,
    use_declaration: (node, model) => model.readChildren(childOfType(node, "use_list")),
    ...forTypes("use_as_clause use_instead_of_clause", readTraitAlias),
    namespace_use_declaration: readUse,
    property_declaration: readProperties,
    property_hook: readFunction,
    ...forTypes("assignment_expression reference_assignment_expression", readAssignment),
    static_variable_declaration: (node, model) =>
      bind(field(node, "name"), model.read(field(node, "value")), node, undefined, model),
    foreach_statement(node, model) {
      const [collection, target] = node.namedChildren;
      const [key, name] = target?.type === "pair" ? target.namedChildren : [undefined, target];
      model.loop(model.read(collection), (item, itsKey) => {
        if (key) model.declareAssigned(key, typed(itsKey, builtin()), key.endIndex, node);
        bind(name, item, target ?? node, node, model);
        model.readAll(node.namedChildren.slice(2));
      });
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
      return withService(
        model.call(isName ? model.use(...split(callee, model)) : model.read(callee), argumentsOf(node)),
        node,
      );
    },
    object_creation_expression(node, model) {
      const type = node.firstNamedChild;
      const isName = type?.type === "name" || type?.type === "qualified_name";
      const owner = /^(self|static)$/.test(isName ? type.text : "") ? model.enclosingType : undefined;
      const call = model.call(
        isName ? model.use(...split(type, model, owner?.name), "type") : UNKNOWN,
        argumentsOf(node),
        "instantiates",
      );
      if (isName) return typed(call, classNamed(type, model));
      const value = model.read(type);
      return type?.type === "anonymous_class" ? value : UNKNOWN;
    },
    class_constant_access_expression(node, model) {
      const owner = scopeOf(node.firstNamedChild, model);
      return node.lastChild?.text === "class" ? owner : model.use(node.lastChild, owner, "field");
    },
    array_creation_expression: readArray,
    match_block: (node, model) => either(...codeIn(node).map((arm) => model.readAll(arm.namedChildren).at(-1))),
    match_expression: (node, model) => model.readAll(node.namedChildren).at(-1),
    subscript_expression: readSubscript("object"),
    conditional_expression: readConditional,
    binary_expression: (node, model) =>
      (field(node, "operator")?.type === "instanceof" ? readInstanceTest : readBinary("."))(node, model),
    return_statement: readReturn,
    yield_expression: (node, model) => model.addYield(readInner(node, model) ?? UNKNOWN),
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
  labelOf: (node) => (node.type === "argument" ? field(node, "name")?.text : undefined),
};

export const rules: FamilyRules = {
  modules,
  manifest: /(?:^|\/)composer\.json$/,
  constructorName: "__construct",
  callMember: "__invoke",
  fallbackMember: "__call",
  commonMethods: words(
    "add all count create delete find first format get getCode getMessage has map save set toArray update where with",
  ),
};
