// What C++ adds to C.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { either, elementOf, mentionIn, partOf, resultOf, typed, UNKNOWN } from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import { forTypes, ignore, readBlock, selfOf, useOfType } from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn, field, textOf, words } from "../../syntax/nodes.js";
import { declareParameters, enterNamespace, readClass, readDeclaration, readEnum } from "../c/definitions.js";
import { expectFilled } from "../c/initialisers.js";
import { lowering as c, readMember } from "../c/lowering.js";
import { declareTemplateParameters, readDeclaredType, splitName } from "../c/types.js";

/** Functions that give an object of their first template argument, and those of them that construct it. */
const CASTS =
  /^(?:(?!duration|time_point)\w+_cast|Cast|get(?:_if)?|(?:unique|shared)_ptr|make_\w+|Make(?:Shared|Unique))$/;
const SAME_OBJECT = words("move forward ref cref as_const qAsConst");
const HELD_OBJECT = words("get lock release value");

const readNamespace: NodeReader = (node, model) => {
  const outer = model.scope;
  // The names in an inline or a nameless namespace are visible in the one around it.
  const names = childOfType(node, "inline") ? [] : (textOf(node, "name").match(/\w+/g) ?? []);
  for (const name of names) enterNamespace(node, name, model);
  model.readChildren(field(node, "body"));
  model.scope = outer;
};

/** In Qt's `connect(…, receiver, SLOT(name(int)))`, the slot is a method of the argument before it. */
function readSlot(node: Node, slot: Node | undefined, model: ModelBuilder): void {
  const receiver = node.previousNamedSibling;
  const isNamed = receiver?.type === "identifier" || receiver?.type === "this";
  model.use(field(slot, "function"), isNamed ? model.mention(receiver) : UNKNOWN, "method").relation = "calls";
}

const readCall: NodeReader = (node, model) => {
  const [callee, given] = [field(node, "function"), field(node, "arguments")?.namedChildren];
  if (callee?.type === "identifier" && callee.text === "SLOT") return readSlot(node, given?.[0], model);
  if (callee?.type === "field_expression") {
    const method = readMember(callee, model, true);
    const call = model.call(method, given);
    // A smart pointer has been read as what it holds.
    const isUnwrapping =
      method.op === "reference" && HELD_OBJECT.has(method.name) && call.args.length === 0 && childOfType(callee, ".");
    return isUnwrapping ? either(call, method.of) : call;
  }
  if (!callee || !/identifier$|^template_function$/.test(callee.type)) return model.call(model.read(callee), given);
  const { name, of, args } = splitName(callee, model);
  const isCast = CASTS.test(name.text) && (name.text.startsWith("get") ? mentionIn(args[0]) : args[0]);
  const isMade = isCast && /^make_(unique|shared)|^Make/.test(name.text);
  const target = model.use(name, of, "callable");
  if (isMade) target.relation = "calls";
  const call = isMade
    ? model.call(useOfType(mentionIn(args[0]), model), given, "instantiates")
    : model.call(target, given, "calls", args);
  // A pack stands for any number of arguments.
  if (given?.some(({ type }) => type === "parameter_pack_expansion") && call.callee.op === "reference")
    call.callee.arity = undefined;
  return isCast ? typed(call, args[0]) : SAME_OBJECT.has(name.text) ? either(call, call.args[0]) : call;
};

function readConstruction(type: Node | undefined, list: Node | undefined, model: ModelBuilder): Expression {
  const written = model.readType(type);
  expectFilled(list, written, model);
  return typed(model.call(useOfType(mentionIn(written), model), codeIn(list), "instantiates"), written);
}

const readUsing: NodeReader = (node, model) => {
  const path = node.lastNamedChild;
  if (!path) return;
  const { name, of } = splitName(path, model);
  // Its own name is looked up outside the scope that it adds to.
  const scope = model.scope.parent ?? model.scope;
  if (childOfType(node, "namespace")) model.importAll({ ...model.mention(name, "type", of), scope });
  else if (model.scope.owner?.kind !== "type")
    model.declare("alias", name, { value: model.mention(name, undefined, of) });
};

export const lowering: Lowering = {
  ...c,
  readers: {
    ...c.readers,
    ...forTypes("declaration field_declaration", readDeclaration(true)),
    ...forTypes("if_statement while_statement switch_statement", readBlock),
    ...forTypes("qualified_identifier template_function", (node, model) => {
      const { name, of } = splitName(node, model);
      return model.use(name, of, "method");
    }),
    template_parameter_list: ignore,
    ...forTypes("class_specifier struct_specifier union_specifier", readClass),
    enum_specifier: readEnum,
    namespace_definition: readNamespace,
    namespace_alias_definition: (node, model) =>
      void model.declare("alias", field(node, "name"), {
        value: model.module(/\w*$/.exec(node.lastNamedChild?.text ?? "")?.[0]),
      }),
    using_declaration: readUsing,
    alias_declaration: (node, model) =>
      model.declareTypeAlias(node, field(node, "name"), (alias) => {
        declareTemplateParameters(node, alias, model);
        return model.readType(field(node, "type"));
      }),
    // A friend is no member, though it may be defined in the class.
    friend_declaration: (node, model) =>
      model.within(node, () => model.readAll(childrenOfType(node, "function_definition"))[0]),
    this(node, model) {
      const isConstant = model.enclosing(({ modifiers }) => modifiers?.includes("const") === true);
      return isConstant
        ? { op: "instance", type: selfOf(model, node), args: [], constant: "always" }
        : selfOf(model, node);
    },
    call_expression: readCall,
    new_expression: (node, model) => readConstruction(field(node, "type"), field(node, "arguments"), model),
    compound_literal_expression: (node, model) => readConstruction(field(node, "type"), field(node, "value"), model),
    // Among a constructor's initialisers, a type's name calls that type's constructor.
    field_initializer(node, model) {
      const [written, list] = [node.firstNamedChild, node.lastNamedChild];
      const { name, of } = written ? splitName(written, model) : {};
      const isType =
        /^[A-Z]/.test(name?.text ?? "") ||
        written?.type !== "field_identifier" ||
        model.scope.owner?.name === name?.text;
      if (!isType) expectFilled(list ?? undefined, model.tryUse(name, selfOf(model, node), "field"), model);
      model.call(isType ? model.use(name, of, "type") : UNKNOWN, codeIn(list));
    },
    lambda_expression: (node, model) =>
      model.declareFunction(node, {
        body: field(node, "body"),
        signature() {
          for (const each of childrenOfType(field(node, "captures"), "lambda_capture_initializer"))
            model.declareLocal(field(each, "left"), model.read(field(each, "right")), each).space = undefined;
          return void declareParameters(field(field(node, "declarator"), "parameters"), model);
        },
      }),
    catch_clause: (node, model) =>
      model.within(node, () => {
        declareParameters(field(node, "parameters"), model);
        model.read(field(node, "body"));
      }),
    for_range_loop: (node, model) =>
      model.within(node, () => {
        model.read(field(node, "initializer"));
        const collection = field(node, "right");
        const item = elementOf(model.read(collection));
        // The repository's own collection gives what its `begin` points to.
        const first = resultOf(model.mention(spelt("begin", node), "method", item.of));
        const written = readDeclaredType(node, model);
        const names = field(node, "declarator")?.descendantsOfType("identifier") ?? [];
        // Of a map's entry, the first part is its key.
        const partAt = (at: number): Expression =>
          at === 0 ? either(elementOf(item.of, 0), elementOf(item, 0)) : partOf(item, at);
        names.forEach((name, at) => {
          model.declareLocal(
            name,
            names.length > 1 ? partAt(at) : (written ?? either(item, first)),
            collection ?? node,
          ).space = undefined;
        });
        model.read(field(node, "body"));
      }),
  },
};
