// The lowering of TypeScript and JavaScript.
import { spelt, type ModelBuilder, type Name } from "../../model/builder.js";
import {
  builtin,
  either,
  withFallback,
  instanceOf,
  literal,
  receiverOr,
  recordOf,
  resultOf,
  superOf,
  typed,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Call, Entry, Expression, Relation } from "../../model/model.js";
import {
  forTypes,
  functionType,
  ignore,
  readAssignmentTo,
  readBinary,
  readBlock,
  readBranch,
  readConditional,
  readDecorator,
  readIncrement,
  readInner,
  readList,
  readName,
  readNothing,
  readReturn,
  readScopedCountedLoop,
  readSubscript,
  readTemplate,
  readText,
  selfOf,
  unescaped,
  useOfBaseClass,
  useOfOwnClass,
} from "../../model/readers.js";
import type { FamilyRules } from "../../resolve/family.js";
import { childOfType, childrenOfType, field, textOf, words } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { withComponents } from "../angular/modules.js";
import { withRegistered } from "../vue/modules.js";
import { wrappedFunction } from "../javascript/symbols.js";
import { addBase, addHint, assignTo, declareInstead, readAssignment } from "./assignments.js";
import { readComment } from "./doc-types.js";
import { DEFAULT_EXPORT, GLOBALS, unquote } from "./import-syntax.js";
import { readExport, readImport } from "./imports.js";
import { modules } from "./modules.js";
import {
  bindPattern,
  CALL_MEMBER,
  declareTypeParameters,
  declareValue,
  isDefinition,
  pathOf,
  readClass,
  readFunction,
  readKey,
  readMethod,
  readProperty,
  TYPE_READERS,
  withoutWrappers,
} from "./types.js";

function objectOf(node: Node, model: ModelBuilder, bases: Expression[] = []): Expression {
  const outer = selfOf(model, node);
  const entries: Entry[] = [];
  const definition = model.declareType(node, {
    runsBody: true,
    header: () => bases,
    members(owner) {
      const self = instanceOf(valueOf(owner));
      let last: Expression | undefined;
      let hasKeys = false;
      for (const member of node.type === "object" ? node.namedChildren : []) {
        // Only a method is called on the object. An arrow function or a value keeps the `this` from outside.
        const type = withoutWrappers(field(member, "value"))?.type ?? member.type;
        const value = /^(method|function|generator)_/.test(type) ? self : outer;
        const reach = { from: member.startIndex, to: Infinity, isHoisted: false };
        const traits = { value, reach, scope: model.scope.parent };
        if (value !== last) model.collect(() => model.declare("variable", spelt("this", node), traits));
        last = value;
        const entry = readEntry(member, model);
        if (member.type === "spread_element") {
          owner.bases?.unshift(entry.value);
          // It may replace the keys before it.
          if (hasKeys) owner.prepended = either(entry.value, owner.prepended);
        }
        if (member.type !== "comment") entries.push(entry);
        hasKeys ||= entry.name !== undefined;
      }
    },
  });
  return typed(recordOf(entries), instanceOf(valueOf(definition)));
}

function readEntry(member: Node, model: ModelBuilder): Entry {
  if (member.type === "spread_element") return { value: model.read(member.firstNamedChild) };
  if (member.type === "shorthand_property_identifier") {
    const value = model.use(member);
    return { name: model.declare("variable", member, { value }).name, value };
  }
  const key = readKey(member, model);
  const value = member.type === "pair" ? declareValue(key, field(member, "value"), model) : model.read(member);
  return { name: key?.text, value };
}

function invoke(node: Node, model: ModelBuilder, callee: Expression, relation?: Relation): Call {
  const list = field(node, "arguments");
  const args = list?.type === "arguments" ? list.namedChildren : list ? [list] : [];
  return model.call(callee, args, relation, model.readTypes(field(node, "type_arguments")?.namedChildren));
}

/** What a framework's function gives, where its arguments tell: an injected or merged object, a component's options or a store's hook. */
function madeBy(name: string, { args }: Call, node: Node, model: ModelBuilder): Expression | undefined {
  const [first, last] = [args[0], args.at(-1)];
  if (name === "inject" && first?.op === "reference") return instanceOf(first);
  if (name === "Object.assign") return either(...args);
  if (name === "defineComponent" || name === "Vue.extend") return first;
  if (name !== "defineStore" || !last) return undefined;
  const groups = ["actions", "getters"].map((group) => model.mention(spelt(group, node), "value", last));
  return functionType(node, [], either(resultOf(last), ...groups), model);
}

/** A wrapper around a function with no name is a variable, as it would be under a name of its own. */
function readDefault(node: Node, name: Name, model: ModelBuilder): Expression {
  if (isDefinition(node)) return declareInstead(name, node, model);
  const [value, wrapped] = [model.read(node), wrappedFunction(node)];
  return wrapped && !field(wrapped, "name") ? valueOf(model.declare("variable", name, { value })) : value;
}

const LOADS_MODULE = /^(?:require|import|(?:await )?(?:vi\.import|jest\.require)(?:Actual|Mock))$/;

const readCall: NodeReader = (node, model) => {
  const callee = field(node, "function");
  const first = field(node, "arguments")?.firstNamedChild ?? undefined;
  const written = callee && callee.endIndex - callee.startIndex < 28 ? callee.text : "";
  if (LOADS_MODULE.test(written) && first?.type === "string") {
    const module = model.module(unquote(first));
    // A lazy route or an async component names a single-file component only by its path.
    if (written === "import" && /\.(?:vue|svelte|astro).$/.test(first.text))
      model.use(spelt(DEFAULT_EXPORT, first), module);
    return module;
  }
  if (written === "Object.create") return objectOf(node, model, [model.read(first)]);
  if (written === "Object.freeze") return model.read(first);
  if (written === "super") return invoke(node, model, useOfBaseClass(callee, model));
  const method = field(callee, "property")?.text;
  const target = model.read(callee);
  if (target.op === "reference" && target.of?.op === "reference" && /^(call|apply|bind)$/.test(method ?? "")) {
    const result = invoke(node, model, target);
    if (method === "bind") return typed(target.of, either(target.of, result));
    target.of.relation = "calls";
    return typed(result, either(resultOf(target.of), result));
  }
  const call = invoke(node, model, target);
  if (target.op === "module") model.markCalled(model.use(spelt(DEFAULT_EXPORT, callee), target), { args: call.args });
  const [callback] = call.args;
  const loaded = method === "then" && callback?.op === "definition" ? callback.definition.parameters?.[0] : undefined;
  if (loaded && target.op === "reference" && target.of?.op === "module") loaded.definition.value = target.of;
  const [type, base] = target.op === "reference" && target.name === "inherits" ? call.args : [];
  if (type && base) addBase(node, instanceOf(type), instanceOf(base), model);
  const made = madeBy(written, call, node, model);
  return made ? typed(call, either(made, call)) : call;
};

const readMember: NodeReader = (node, model) => {
  const object = model.read(field(node, "object"));
  const name = field(node, "property");
  if (name?.text === "exports" && field(node, "object")?.text === "module") return model.module();
  return name?.text === "prototype" ? instanceOf(object) : model.use(name, object);
};

const readOperands = readBinary();

const readOperation: NodeReader = (node, model) => {
  const [left, right] = [field(node, "left"), field(node, "right")];
  if (left?.type === "identifier" && right?.type === "identifier" && childOfType(node, "instanceof"))
    addHint(left.text, instanceOf(model.mention(right)), model);
  return readOperands(node, model);
};

const readDeclarator: NodeReader = (node, model) => {
  const name = field(node, "name");
  const written = model.readType(field(node, "type"));
  if (name?.type === "identifier") return void declareValue(name, field(node, "value"), model, written);
  const value = model.read(field(node, "value"));
  // The value is held once, so that each name reads its part of the same one.
  const whole =
    value.op === "module" && !written
      ? value
      : valueOf(model.declare("variable", undefined, { value: typed(value, written) }));
  bindPattern(name, whole, model);
};

/** What `declare` declares with `var` is also seen outside its block, in all of the function. */
function hoisting(model: ModelBuilder, declare: () => void): void {
  const { scope, definitions } = model;
  const from = definitions.length;
  declare();
  let home = scope;
  while (!home.owner && home.parent && !home.parent.owner) home = home.parent;
  if (home === scope) return;
  for (const each of definitions.slice(from)) if (each.scope === scope) model.bind(each, home);
}

const readLoop: NodeReader = (node, model) =>
  model.within(node, () => {
    const collection = model.read(field(node, "right"));
    const isOverItems = field(node, "operator")?.type === "of";
    model.loop(collection, (item, key) => {
      const bind = (): void => bindPattern(field(node, "left"), isOverItems ? item : typed(key, builtin()), model);
      if (textOf(node, "kind") === "var") hoisting(model, bind);
      else if (field(node, "kind")) bind();
      else if (isOverItems) assignTo(textOf(node, "left"), item, model);
      model.read(field(node, "body"));
    });
  });

/** Its value is the component, which a route may take for its page. */
const readTag: NodeReader = (node, model) => {
  const name = field(node, "name");
  const component = name && /^[A-Z]|\./.test(name.text) ? model.read(name) : undefined;
  if (component) model.collect(() => model.call(component, undefined, "renders"));
  for (const attribute of node.childrenForFieldName("attribute")) {
    if (component && attribute.type === "jsx_attribute")
      model.tryUse(attribute.firstNamedChild, { op: "parameter", of: component, index: 0 }, "value");
    model.read(attribute);
  }
  return component && typed(component, builtin());
};

/** An element around just one other stands for that one, as a guard does for its page. */
const readElement: NodeReader = (node, model) => {
  const [own, ...inner] = model.readAll(node.namedChildren);
  const components = inner.filter(({ op }) => op === "typed");
  return components.length === 1 ? components[0] : own;
};

const readInterface: NodeReader = (node, model) => {
  model.declareType(node, {
    name: field(node, "name"),
    traits: { space: "type", isAbstract: true },
    self: "this",
    header(owner) {
      declareTypeParameters(node, owner, model);
      const bases = model.readTypes(childOfType(node, "extends_type_clause")?.namedChildren);
      // It adds to the platform's own.
      return owner.name === "Window" ? [...bases, model.typeNamed("EventTarget", node)] : bases;
    },
    members: () => model.readChildren(field(node, "body")),
  });
};

/** What `declare global` holds is seen by every file. */
const readAmbient: NodeReader = (node, model) => {
  const body = childOfType(node, "global") && childOfType(node, "statement_block");
  if (!body) return model.readChildren(node);
  return model.within(node, () => {
    model.exports.push({ namespace: GLOBALS, scope: model.scope });
    model.readChildren(body);
  });
};

const readWindow: NodeReader = (node, model) => {
  const own = readName(node, model) ?? UNKNOWN;
  return typed(own, withFallback(instanceOf(model.mention(spelt("Window", node), "type", model.module(GLOBALS))), own));
};

const readTypeAlias: NodeReader = (node, model) =>
  model.declareTypeAlias(node, field(node, "name"), (alias) => {
    declareTypeParameters(node, alias, model);
    return model.readType(field(node, "value"));
  });

const readAssertion: NodeReader = (node, model) => {
  const value = model.read(node.firstNamedChild);
  const written = node.namedChildren.length > 1 ? model.readType(node.lastNamedChild) : undefined;
  if (written) model.expect(value, written);
  return written && node.type === "as_expression" ? typed(value, written) : value;
};

export const lowering: Lowering = {
  readFile(root, model) {
    const exports = { ...model.scope };
    model.scopes.push(exports);
    model.exports.push({ namespace: "", scope: exports });
    // They stand at the end, where no symbol can have their place.
    for (const name of ["exports", "this"])
      model.declare("variable", spelt(name, { startIndex: model.text.length }), {
        value: name === "this" ? UNKNOWN : model.module(),
      });
    model.importAll(model.module(GLOBALS));
    model.readChildren(root);
  },
  readers: {
    identifier: (node, model) => (node.text === "window" ? readWindow : readName)(node, model),
    ambient_declaration: readAmbient,
    ...forTypes("statement_block switch_body class_static_block", readBlock),
    ...forTypes("for_statement while_statement", readScopedCountedLoop),
    update_expression: readIncrement,
    ...forTypes(
      "parenthesized_expression await_expression non_null_expression sequence_expression template_substitution",
      readInner,
    ),
    ...forTypes("if_statement switch_statement", readBranch),
    ...forTypes("jsx_closing_element jsx_text", ignore),
    ...forTypes("number true false", readText),
    ...forTypes("null undefined", readNothing),
    ...forTypes("string template_string", readTemplate(/^(string_fragment|escape_sequence)$/)),
    regex: (node) => literal(`/${unescaped(textOf(node, "pattern").replace(/^\^|\$$/g, ""))}`),
    spread_element: (node, model) => typed(model.read(node.firstNamedChild), UNKNOWN),
    augmented_assignment_expression(node, model) {
      const value = readAssignmentTo(node, model);
      if (value && /^(?:\?\?|\|\||&&)=$/.test(textOf(node, "operator"))) assignTo(textOf(node, "left"), value, model);
      return value;
    },
    ...forTypes("function_declaration generator_function_declaration function_signature", (node, model) =>
      readFunction(node, model, field(node, "name")),
    ),
    ...forTypes("function_expression generator_function", (node, model) =>
      model.within(node, () => readFunction(node, model, field(node, "name"))),
    ),
    ...forTypes("class_declaration abstract_class_declaration class", (node, model) => readClass(node, model)),
    ...forTypes("method_definition method_signature abstract_method_signature", readMethod),
    ...forTypes("public_field_definition field_definition property_signature", readProperty),
    ...forTypes("call_signature construct_signature", (node, model) =>
      readFunction(node, model, spelt(CALL_MEMBER, node)),
    ),
    ...forTypes("jsx_opening_element jsx_self_closing_element", readTag),
    jsx_element: readElement,
    ...forTypes("as_expression satisfies_expression", readAssertion),
    type_assertion: (node, model) =>
      typed(model.read(node.lastNamedChild), model.readType(node.firstNamedChild?.firstNamedChild)),
    ...forTypes("internal_module module", (node, model) => {
      model.within(
        node,
        () => model.readChildren(field(node, "body")),
        model.declare("namespace", field(node, "name")),
      );
    }),
    ...forTypes("index_signature type_annotation type_arguments", ignore),
    comment: readComment,
    arrow_function: (node, model) => readFunction(node, model),
    this: (node, model) => receiverOr(selfOf(model, node)),
    super: (node, model) => superOf(selfOf(model, node)),
    array: readList,
    object: (node, model) => objectOf(node, model),
    call_expression: readCall,
    new_expression(node, model) {
      const written = field(node, "constructor");
      const isOwn = /^this(?:\.constructor)?$/.test(written?.text ?? "") && model.enclosingType?.name;
      const type = isOwn ? useOfOwnClass(written, model) : model.read(written);
      const call = invoke(node, model, type, "instantiates");
      // A proxy has its target's members, or whatever its handler gives.
      if (written?.text === "Proxy") return typed(call, UNKNOWN);
      return typed(call, either(instanceOf(type, model.readTypes(field(node, "type_arguments")?.namedChildren)), call));
    },
    decorator: readDecorator,
    member_expression: readMember,
    subscript_expression: readSubscript("object"),
    ternary_expression: readConditional,
    binary_expression: readOperation,
    assignment_expression: readAssignment,
    variable_declaration: (node, model) => hoisting(model, () => model.readChildren(node)),
    variable_declarator: readDeclarator,
    for_in_statement: readLoop,
    catch_clause: (node, model) =>
      model.within(node, () => {
        bindPattern(field(node, "parameter"), UNKNOWN, model);
        model.read(field(node, "body"));
      }),
    return_statement: readReturn,
    yield_expression: (node, model) => model.addYield(readInner(node, model) ?? UNKNOWN),
    interface_declaration: readInterface,
    type_alias_declaration: readTypeAlias,
    enum_declaration: (node, model) => {
      const entries: Entry[] = [];
      const members = (): void => {
        for (const member of childrenOfType(field(node, "body"), "enum_assignment", "property_identifier")) {
          const value = model.read(field(member, "value"));
          const { name } = model.declare("variable", field(member, "name") ?? member, {
            value: member.type === "enum_assignment" ? value : builtin(),
          });
          if (member.type === "enum_assignment") entries.push({ name, value });
        }
      };
      // As an object literal does, it has a type of its own, which has no name.
      const type = model.declareType(field(node, "body") ?? node, { members });
      model.declare("variable", field(node, "name"), { value: typed(recordOf(entries), instanceOf(valueOf(type))) });
    },
    import_statement: readImport,
    import_alias: (node, model) =>
      void model.declare("alias", node.firstNamedChild, { value: pathOf(node.lastNamedChild, model) }),
    export_statement: (node, model) => readExport(node, model, (value, name) => readDefault(value, name, model)),
  },
  typeReaders: TYPE_READERS,
};

export const rules: FamilyRules = {
  modules: (files) => withRegistered(files, withComponents(files, modules(files))),
  defaultExport: DEFAULT_EXPORT,
  callMember: CALL_MEMBER,
  constructorName: "constructor",
  acceptsLookalikes: true,
  globalObjects: words("window globalThis self global"),
  commonMethods:
    words(`add addEventListener apply assign at bind call catch clear close concat delete emit end endsWith entries error every exec filter finally find
    findIndex flat flatMap forEach get has hasOwnProperty includes indexOf join json keys log map match next off on once open parse pipe pop push read reduce reject
    removeEventListener replace resolve return reverse send set shift slice some sort splice split startsWith test text then throw toJSON toLowerCase toString
    toUpperCase trim unshift valueOf values warn write`),
  elementMethods: words("at find findLast get pop shift"),
  collectionMethods: words("concat filter reverse slice sort toReversed toSorted values"),
};
