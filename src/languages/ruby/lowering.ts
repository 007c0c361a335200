import type { Node } from "../../syntax/tree.js";
import { present } from "../../collections.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  builtin,
  either,
  elementOf,
  withFallback,
  instanceOf,
  isEmpty,
  literal,
  NOTHING,
  recordOf,
  resultOf,
  SPREAD,
  superOf,
  TRAILING,
  typed,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import { carryToNextTurn } from "../../model/loops.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Call, Expression, Reference } from "../../model/model.js";
import {
  forTypes,
  ignore,
  readBinary,
  readBranch,
  readConditional,
  readList,
  readNothing,
  readSubscript,
  readTemplate,
  readText,
  readTuple,
  selfOf,
} from "../../model/readers.js";
import { childrenOfType, codeIn, field, textOf, words } from "../../syntax/nodes.js";
import { handTo } from "../closures.js";
import {
  constantNamed,
  constantScope,
  declareClass,
  declareParameters,
  declareSelf,
  homeOf,
  instanceOfOwner,
  isConstant,
  localNamed,
  mainOf,
  methodAround,
  nameIn,
  readMethod,
  symbolName,
  withinSingleton,
} from "./declarations.js";
import { opensGroup, readGroup } from "./example-groups.js";
import { hintAt, hintAtItems, holdsBlock, readHints, readTypeTest, readYield } from "./hints.js";
import { declareAlias, readCallbacks, readMacro, relationOf } from "./macros.js";
import { classMadeBy, fieldsOf } from "./symbols.js";

/** Active Record's finders, which give an object of the class that they are called on. */
const FINDERS = /^(?:find|find_by!?|find_or_\w+_by!?|create!?|first!?|last!?|take|instance)$/;
/** What these give stands for the class, with some options set. */
const SETS_OPTIONS = /(?:Job|Worker)\.set$|Mailer\.with$/;
const SAME_OBJECT = words("dup clone freeze tap itself reload");
const QUERIES = words("all where order includes joins preload limit unscoped");

const self = (node: Node, model: ModelBuilder): Expression => selfOf(model, node, "self");

/** `@total` is a use of the attribute `total`, where the class has one. */
function instanceVariable(node: Node, model: ModelBuilder): Reference {
  model.tryUse({ text: node.text.slice(1), startIndex: node.startIndex + 1 }, self(node, model), "assigned");
  return model.mention(node, "value", self(node, model));
}

/** Calls that run their block with the `self` that it was written with. */
const KEEPS_SELF =
  /^(?:each\w*|(?:flat_|filter_)?map|select|reject|find|any\?|all\?|inject|reduce|times|tap|synchronize|loop|open)$/;

/** What else `self` may be in a block. One in a class's body is often run by an object of the class, as a route's is. */
function otherSelf(block: Node, model: ModelBuilder): Expression | undefined {
  if (KEEPS_SELF.test(textOf(block.parent, "method"))) return undefined;
  const instance = model.enclosing(({ name }) => name !== "")?.kind === "type" ? instanceOfOwner(model) : undefined;
  if (block.type === "lambda") return instance;
  // Whatever takes the block may run it on any object.
  return either(instance, resultOf(builtin()));
}

const readBlockBody: NodeReader = (node, model) => {
  const [outer, other] = [self(node, model), otherSelf(node, model)];
  const body = field(node, "body");
  return model.declareFunction(node, {
    traits: { isAbstract: false },
    body: node.type === "lambda" ? field(body, "body") : body,
    returnsBody: true,
    signature() {
      if (other) declareSelf(typed(outer, withFallback(outer, other)), node, model);
      declareParameters(field(node, "parameters"), model);
      const implicit = field(node, "parameters") ? undefined : /\b(?:_1\b|it(?=&?\.))/.exec(body?.text ?? "");
      if (implicit) model.declareParameter(spelt(implicit[0], node), undefined);
      return undefined;
    },
  });
};

/** `def cart.total` gives the method to one object, and `def Cart.total` to a class that is written elsewhere. */
const readSingletonMethod: NodeReader = (node, model) => {
  const [object, name] = [field(node, "object"), field(node, "name")];
  const isClass = isConstant(object);
  if (object?.type === "self" || object?.text === model.enclosingType?.name) return readMethod(node, model, name, true);
  const traits = isClass ? { attachedTo: instanceOf(model.read(object)) } : {};
  const part = model.declareType(node, { traits, members: () => void readMethod(node, model, name, isClass) });
  hintAt(object, instanceOf(valueOf(part)), model);
  return undefined;
};

function readSuper(node: Node, given: readonly Node[] | undefined, model: ModelBuilder): Expression {
  const method = methodAround(model);
  const of = superOf(self(node, model));
  return model.call(method ? model.use(spelt(method.name, node), of, method.space) : UNKNOWN, given);
}

/** The class that is not named in `self.new`, `self.class.new` or `described_class.new`. */
function classHeldBy(holder: Expression, model: ModelBuilder): Pick<Reference, "name" | "of"> | undefined {
  if (holder.op === "class")
    return holder.of.op === "reference" && holder.of.name === "self" ? classHeldBy(holder.of, model) : undefined;
  if (holder.op !== "reference") return undefined;
  if (holder.name === "self") return model.enclosingType?.name ? { name: model.enclosingType.name } : undefined;
  const value = holder.space === "value" ? localNamed(holder.name, model)?.value : undefined;
  return value?.op === "reference" && value.space === "type" ? value : undefined;
}

/** `new` makes an object of the class, unless the class has a method of that name. */
function readNew(node: Node, name: Node, of: Expression, given: readonly Node[], model: ModelBuilder): Expression {
  const held = classHeldBy(of, model);
  const type = held ? model.use(spelt(held.name, name), held.of, "type") : of;
  const isClass = type.op === "reference" && type.space === "type";
  const call = isClass ? model.call(type, given, "instantiates") : model.call(model.mention(name, "method", of), given);
  const { args, labels } = call;
  const method = Object.assign(model.use(name, of, "method"), { relation: "calls", isOptional: true, args, labels });
  readHints(node, { ...call, callee: either(of, method) }, model);
  return typed(call, either(instanceOf(of), resultOf(method)));
}

/** A label cannot hold a key that is built, as in `get "#{base}/a" => "a#b"`, so the first such key is an argument of its own. */
function builtKeyOf(pair: Node | undefined): Node | undefined {
  const isFirst = pair?.type === "pair" && pair.parent?.parent?.type === "call" && !pair.previousNamedSibling;
  return isFirst && childrenOfType(field(pair, "key"), "interpolation").length > 0 ? field(pair, "key") : undefined;
}

const readCall: NodeReader = (node, model) => {
  const [name, receiver, block] = [field(node, "method"), field(node, "receiver"), field(node, "block")];
  const list = codeIn(field(node, "arguments"));
  const given = present([builtKeyOf(list[0]), ...list, block]);
  if (name?.type === "super") return readSuper(name, given, model);
  const text = name?.text ?? "call";
  if (readMacro(node, text, model)) return UNKNOWN;
  if (text === "class_eval" && isConstant(receiver) && block)
    return valueOf(declareClass(node, { path: receiver, body: field(block, "body") }, model));
  const written = receiver ? model.read(receiver) : self(node, model);
  const of = receiver && holdsBlock(receiver, model) ? typed(written, builtin()) : written;
  const symbols = given.filter(({ type }) => type === "simple_symbol");
  if (!receiver) readCallbacks(text, given, model);
  if (symbols[0] && symbols[0] === given[0]) {
    if (/^(?:(?:public_|__)?send(?:__)?|try!?)$/.test(text))
      return model.call(model.use(nameIn(symbols[0]), of, "method"), given.slice(1));
    if (/^(?:instance_)?method$/.test(text))
      return typed(model.use(nameIn(symbols[0]), text === "method" ? of : instanceOf(of), "method"), UNKNOWN);
  }
  const made = classMadeBy(node);
  if (made) return valueOf(declareClass(node, made, model));
  if (name && text === "new") return readNew(node, name, of, given, model);
  const readArguments = (): Call => model.call(model.use(name, of, "method"), given);
  if (block && opensGroup(text, model)) return readGroup(given[0], block, readArguments, model);
  const call = readArguments();
  const last = call.args.at(-1);
  readHints(node, call, model);
  if (!receiver && last && block && /^(?:let|subject)!?$/.test(text))
    model.declareAssigned(symbolName(symbols[0]) ?? name, resultOf(last), 0, undefined);
  if (!receiver && last && /^(?:lambda|proc)$/.test(text)) return typed(call, last);
  if (text === "call" && of !== written) return typed(call, resultOf(written));
  if (/^assert_raises?$/.test(text) && call.args[0]) return typed(call, instanceOf(call.args[0]));
  if (text === "class") return { op: "class", of };
  if (/^(?:tap|then|yield_self)$/.test(text)) handTo(last, of);
  if (SAME_OBJECT.has(text)) return typed(call, of);
  if (of.op !== "reference" || of.space !== "type") return call;
  if (SETS_OPTIONS.test(`${of.name}.${text}`)) return typed(call, of);
  if (text === "find_each") handTo(last, instanceOf(of));
  const found = FINDERS.test(text) ? instanceOf(of) : QUERIES.has(text) ? relationOf(of) : undefined;
  return found ? typed(call, withFallback(call, found)) : call;
};

function assignTo(target: Node | undefined, value: Expression, statement: Node, model: ModelBuilder): void {
  const owner = model.enclosingType;
  const members = (owner ?? mainOf(model))?.inner;
  if (target?.type === "identifier") {
    // A block assigns to the variable that it sees, and makes none of its own.
    const { scope } = localNamed(target.text, model) ?? model;
    const [from, to] = [statement, (statement.type === "assignment" && statement.parent) || statement];
    carryToNextTurn(target, value, scope);
    model.declare("variable", target, {
      value,
      scope,
      reach: { from: from.endIndex, to: to.endIndex, isHoisted: true },
    });
  } else if (isConstant(target)) {
    const kind = value.op === "reference" && value.space === "type" ? "alias" : "variable";
    model.declare(kind, field(target, "name") ?? target, { value, scope: homeOf(target, model).scope, space: "type" });
  } else if (target?.type === "class_variable") {
    if (!isEmpty(value)) model.declare("variable", target, { value, scope: constantScope(model) });
  } else if (target?.type === "instance_variable" && members) {
    const isStatic = owner && (model.enclosing(({ name }) => name !== "")?.isStatic ?? model.scope.owner === undefined);
    if (!isEmpty(value)) model.declare("variable", target, { value, scope: members, isStatic });
    model.assign(instanceVariable(target, model), value);
  } else if (target?.type === "call") {
    const writer = model.use(field(target, "method"), model.read(field(target, "receiver")), "field");
    Object.assign(writer, { relation: "calls", arity: 1, args: [value] });
    model.assign(writer, value);
  } else if (target?.type.includes("assignment")) {
    codeIn(target).forEach((each, index) => assignTo(each, elementOf(value, index), statement, model));
  } else {
    model.read(target);
    hintAtItems(field(target, "object"), value, model);
  }
}

/** A name in a pattern is assigned what stands in its place. */
function readPattern(node: Node | undefined, model: ModelBuilder): void {
  if (node?.type === "identifier" || node?.type === "hash_key_symbol")
    model.declareAssigned(node, UNKNOWN, node.endIndex, undefined);
  else if (node?.type === "as_pattern") {
    const tested = field(node, "value");
    readPattern(tested, model);
    const type = isConstant(tested) ? instanceOf(constantNamed(tested.text, tested, model)) : UNKNOWN;
    model.declareAssigned(field(node, "name"), type, node.endIndex, undefined);
  } else if (node?.type === "keyword_pattern") readPattern(field(node, "value") ?? field(node, "key"), model);
  else if (/^(?:(?:array|find|hash|alternative|parenthesized)_pattern|\w*splat_parameter)$/.test(node?.type ?? ""))
    for (const part of codeIn(node)) readPattern(part, model);
  else model.read(node);
}

const readAssignment: NodeReader = (node, model) => {
  const left = field(node, "left");
  const made = left?.type === "constant" ? classMadeBy(field(node, "right")) : undefined;
  if (made) return valueOf(declareClass(node, { ...made, path: left }, model));
  // `a.b += c` reads before it writes.
  const earlier =
    node.type === "operator_assignment" && left?.type === "call"
      ? model.use(field(left, "method"), model.read(field(left, "receiver")), "method")
      : undefined;
  const value = model.read(field(node, "right"));
  if (!earlier) assignTo(left, value, node, model);
  else Object.assign(model.use(field(left, "method"), earlier.of, "field"), { relation: (earlier.relation = "calls") });
  // What another object stores may have been put there by anyone.
  const isShared = node.type === "operator_assignment" && field(left, "object")?.type === "call";
  return isShared ? { op: "either", options: [value, UNKNOWN] } : value;
};

const readString = readTemplate(/^(string_content|escape_sequence)$/);

const keyOf = (pair: Node): string => textOf(pair, "key").replace(/^:?["']?|["']?$/g, "");

/** `name:` with no value passes the variable or method of that name. */
const readPair: NodeReader = (node, model) => {
  const [key, value] = [field(node, "key"), field(node, "value")];
  if (!value) return key && readIdentifier(key, model);
  if (!builtKeyOf(node)) model.read(key);
  return model.read(value);
};

const readIdentifier: NodeReader = (node, model) =>
  localNamed(node.text, model)
    ? { ...model.mention(node, "value"), isVariable: true }
    : node.text === "new"
      ? readNew(node, node, self(node, model), [], model)
      : readMacro(node, node.text, model)
        ? UNKNOWN
        : model.call(model.use(node, self(node, model), "method"), []);

function readLast(node: Node, model: ModelBuilder): Expression | undefined {
  const parts = codeIn(node);
  return model.readAll(parts)[parts.findLastIndex(({ type }) => type !== "rescue" && type !== "ensure")];
}

export const lowering: Lowering = {
  readFile(root, model) {
    const top = model.module("");
    model.importAll(top);
    model.exports.push({ namespace: "", scope: model.enter(root) });
    const main = model.declareType(root, { header: () => [top], members: () => undefined });
    model.enter(root);
    declareSelf(instanceOf(valueOf(main)), root, model);
    model.readChildren(root);
  },
  readers: {
    ...forTypes("class module", (node, model) => {
      const superclass = field(node, "superclass")?.firstNamedChild;
      const fields = fieldsOf(superclass);
      declareClass(node, { path: field(node, "name"), superclass, body: field(node, "body"), fields }, model);
    }),
    method: (node, model) => readMethod(node, model),
    singleton_method: readSingletonMethod,
    ...forTypes("block do_block lambda", readBlockBody),
    ...forTypes("assignment operator_assignment", readAssignment),
    ...forTypes(
      "body_statement block_body then else parenthesized_statements begin interpolation splat_argument",
      readLast,
    ),
    ...forTypes("if unless elsif conditional", (node, model) => model.branch(() => readConditional(node, model))),
    ...forTypes("if_modifier unless_modifier", (node, model) => {
      // A variable that the statement assigns is known in the condition too.
      const value = model.branch(() => model.read(field(node, "body")));
      model.read(field(node, "condition"));
      return value;
    }),
    ...forTypes("case_match rescue", readBranch),
    case(node, model) {
      for (const each of childrenOfType(node, "when")) {
        const types = childrenOfType(each, "pattern").map(({ firstNamedChild }) => firstNamedChild);
        readTypeTest(field(node, "value"), types, field(each, "body"), model);
      }
      readBranch(node, model);
    },
    ...forTypes("bare_string bare_symbol delimited_symbol regex", readString),
    // A repository may have opened `String` again.
    string: (node, model) => typed(readString(node, model) ?? UNKNOWN, model.typeNamed("String", node)),
    ...forTypes("array string_array symbol_array", readList),
    ...forTypes("integer true false", readText),
    comment: ignore,
    nil: readNothing,
    simple_symbol: (node) => literal(symbolName(node)?.text ?? ""),
    right_assignment_list: readTuple,
    hash: (node, model) =>
      recordOf(
        codeIn(node).map((each) => ({ name: each.type === "pair" ? keyOf(each) : undefined, value: model.read(each) })),
      ),
    pair: readPair,
    singleton_class(node, model) {
      const [object, read] = [field(node, "value"), (): void => void model.read(field(node, "body"))];
      if (object?.type === "self" || isConstant(object)) withinSingleton(node, model, read);
      else hintAt(object, instanceOf(valueOf(model.declareType(node, { members: read }))), model);
    },
    alias: (node, model) => declareAlias(field(node, "name"), field(node, "alias"), model),
    identifier: readIdentifier,
    self,
    super: (node, model) => readSuper(node, undefined, model),
    constant: (node, model) => model.use(node, undefined, "type"),
    scope_resolution: (node, model) =>
      model.use(
        field(node, "name"),
        field(node, "scope") ? model.read(field(node, "scope")) : model.module(""),
        "type",
      ),
    instance_variable: (node, model) => ({ ...instanceVariable(node, model), isVariable: true }),
    class_variable: (node, model) => ({ ...model.mention(node, "value"), isVariable: true }),
    call: readCall,
    hash_splat_argument: (node, model) => model.read(node.firstNamedChild),
    yield: readYield,
    block_argument(node, model) {
      const value = node.firstNamedChild;
      if (value?.type !== "simple_symbol") return model.read(value);
      // `&:name` is a block that calls that method on what it is given.
      return model.declareFunction(node, {
        signature() {
          const given = valueOf(model.declareParameter(undefined, undefined));
          return model.call(model.use(nameIn(value), given, "method"), []);
        },
      });
    },
    element_reference: readSubscript("object"),
    binary(node, model) {
      if (textOf(node, "operator") === "<<") {
        model.read(field(node, "left"));
        hintAtItems(field(node, "left"), model.read(field(node, "right")), model);
        return resultOf(builtin());
      }
      const value = readBinary()(node, model) ?? UNKNOWN;
      // An operator is a method, and may give any object.
      return /^(?:[-+*/%|&^]|>>)$/.test(textOf(node, "operator")) ? typed(value, resultOf(builtin())) : value;
    },
    exception_variable(node, model) {
      const types = codeIn(field(node.parent, "exceptions")).map((each) =>
        instanceOf(model.mention(field(each, "name") ?? each, "type")),
      );
      model.declareAssigned(node.firstNamedChild, either(...types), node.endIndex, node.parent);
    },
    ...forTypes("in_clause match_pattern test_pattern", (node, model) => {
      const pattern = field(node, "pattern");
      for (const part of codeIn(node))
        if (part === pattern) readPattern(part, model);
        else model.read(part);
    }),
    for: (node, model) =>
      model.loop(model.read(field(node, "value")?.firstNamedChild), (item) => {
        assignTo(field(node, "pattern"), item, field(node, "value") ?? node, model);
        model.read(field(node, "body"));
      }),
    return: (node, model) => model.addReturn(model.readAll(node.firstNamedChild?.namedChildren)[0] ?? NOTHING),
  },
  typeReaders: {},
  labelOf(node) {
    if (node.type === "pair") return keyOf(node);
    return node.type.includes("block") ? TRAILING : /splat|forward/.test(node.type) ? SPREAD : undefined;
  },
};
