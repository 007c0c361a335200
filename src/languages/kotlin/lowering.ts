import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  basic,
  builtin,
  either,
  elementOf,
  withFallback,
  instanceOf,
  joined,
  listOf,
  literal,
  mentionIn,
  NOTHING,
  RECEIVER,
  receiverOr,
  resultOf,
  SPREAD,
  superOf,
  TRAILING,
  typed,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import { scopesFrom } from "../../model/indexes.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Expression, Scope, Space } from "../../model/model.js";
import {
  forTypes,
  ignore,
  readBasic,
  readBinary,
  readBlock,
  readCast,
  readField,
  readInner,
  readList,
  readSubscript,
  unescaped,
  useOfOwnClass,
  useOfType,
  useLabels,
} from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn, field, textOf } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { lineBefore } from "../../text/lines.js";
import { escapeRegExp } from "../../text/regexp.js";
import { handTo } from "../closures.js";
import { readImported } from "../java/imports.js";
import {
  bindVariables,
  inInitialiser,
  readClass,
  readConstructor,
  readFunction,
  readModifiers,
  readProperty,
  readSetter,
  spaceFor,
} from "./declarations.js";
import { declareTypeParameters, standardType, typeArgumentsIn, typeIn, typeReaders } from "./types.js";

/** The standard functions that hand their receiver to a lambda: whether as `this`, and whether they give it back. */
const SCOPE_FUNCTIONS = new Map([
  ["apply", { isThis: true, returnsReceiver: true }],
  ["run", { isThis: true, returnsReceiver: false }],
  ["with", { isThis: true, returnsReceiver: false }],
  ["also", { isThis: false, returnsReceiver: true }],
  ["takeIf", { isThis: false, returnsReceiver: true }],
  ["takeUnless", { isThis: false, returnsReceiver: true }],
  ["let", { isThis: false, returnsReceiver: false }],
  ["use", { isThis: false, returnsReceiver: false }],
]);
const LIST_MAKERS = /^(?:mutable|array|linked|hash)?(?:list|set|array|sequence)Of$/i;

const thisOf = (node: Node, model: ModelBuilder): Expression => receiverOr(model.mention(spelt(RECEIVER, node)));

/** The lambda that `this@label` means has that label, or is given to a function of that name. */
function labelledScope({ firstNamedChild: label }: Node, model: ModelBuilder): Scope | undefined {
  if (!label) return undefined;
  const head = new RegExp(String.raw`\b${escapeRegExp(label.text)}(?:@|(?:<.*>)?(?:\(.*\))?) ?$`);
  return scopesFrom(model.scope).find(
    ({ owner, start }) => owner?.takesReceiver && head.test(lineBefore(model.text, start)),
  );
}

/** The grammar reads `!a.b()` as `(!a).b()`, and `a ?: f<T>()` as `(a ?: f)<T>()`, so these stand for their last operand. */
function readName(node: Node | null | undefined, space: Space, model: ModelBuilder): Expression {
  if (node?.type === "identifier") return model.use(node, undefined, space);
  if (node?.type === "unary_expression" && field(node, "operator")?.type !== "!!")
    return readName(field(node, "argument"), space, model);
  if (node?.type === "binary_expression") {
    model.read(field(node, "left"));
    return model.within(node, () => readName(field(node, "right"), space, model));
  }
  if (node?.type !== "navigation_expression") return model.read(node);
  const [of, name] = [model.read(node.firstNamedChild), node.lastNamedChild];
  if (!childOfType(node, "::")) return model.use(name, of, space);
  if (name?.text === "class") return typed(of, model.typeNamed("KClass", node, [instanceOf(of)]));
  return typed(model.use(name, instanceOf(of), "callable"), UNKNOWN);
}

function readCall(node: Node, model: ModelBuilder): Expression {
  const lambda = childOfType(childOfType(node, "annotated_lambda"), "lambda_literal");
  // In `f(a) { … }`, the lambda is one more argument of the inner call.
  const first = node.firstNamedChild;
  const isSplit =
    lambda &&
    first?.type === "call_expression" &&
    !childOfType(node, "value_arguments") &&
    !childOfType(first, "annotated_lambda");
  const head = isSplit ? first : node;
  const callee = readName(head.firstNamedChild, "callable", model);
  const given = [...codeIn(childOfType(head, "value_arguments")), ...(lambda ? [lambda] : [])];
  const { args, labels } = model.readArguments(given);
  const typeArgs = typeArgumentsIn(head, model);
  if (callee.op !== "reference") return model.invoke(callee, { args, labels }, typeArgs);
  const { name, of } = callee;
  Object.assign(callee, {
    relation: /^\p{Lu}/u.test(name) ? "instantiates" : "calls",
    arity: args.length,
    labels,
    args,
  });
  const made = callee.relation === "instantiates" ? instanceOf(callee) : name === "copy" ? of : undefined;
  if (made) useLabels(given, labels, made, model);
  const scoped = SCOPE_FUNCTIONS.get(name);
  const subject = name === "with" ? args[0] : (of ?? thisOf(node, model));
  const block = args.at(-1);
  if (scoped && block?.op === "definition" && block.definition.inner)
    block.definition.inner.receiver = scoped.isThis ? subject : UNKNOWN;
  if (scoped && !scoped.isThis) handTo(block, subject ?? UNKNOWN);
  if (of && name.endsWith("Indexed") && block?.op === "definition" && block.definition.parameters?.length === 2)
    [basic("Int"), elementOf(of)].forEach((value, at) => handTo(block, value, at));
  const call = model.invoke(callee, { args, labels }, typeArgs);
  // A data class's `copy` is declared nowhere.
  if (name === "copy") return typed(call, withFallback(call, of));
  if (scoped && block) return typed(call, scoped.returnsReceiver ? subject : resultOf(block));
  if (/^(?:require|check)NotNull$/.test(name)) return typed(call, args[0]);
  if (name === "filterIsInstance" && typeArgs[0]) return typed(call, model.typeNamed("List", node, typeArgs));
  if (/^to(?:Int|Long|Float|Double|String)$/.test(name)) return typed(call, basic(name.slice(2)));
  return LIST_MAKERS.test(name)
    ? typed(
        listOf(args),
        model.typeNamed(/set/i.test(name) ? "MutableSet" : /list/i.test(name) ? "MutableList" : "Array", node, [
          typeArgs[0] ?? args[0] ?? UNKNOWN,
        ]),
      )
    : call;
}

const readLambda: NodeReader = (node, model) =>
  model.declareFunction(node, {
    traits: { isAbstract: false, takesReceiver: true },
    signature() {
      const list = childOfType(node, "lambda_parameters");
      if (!list) model.declareParameter(spelt("it", node), undefined, "optional").space = undefined;
      for (const each of codeIn(list)) {
        const type = typeIn(each, model);
        const parameter = model.declareParameter(childOfType(each, "identifier"), type);
        parameter.space = spaceFor(type);
        if (each.type === "multi_variable_declaration") bindVariables(each, valueOf(parameter), each, model);
      }
      model.addReturn(model.readAll(node.namedChildren.filter((child) => child !== list)).at(-1) ?? UNKNOWN);
      return undefined;
    },
  });

/** The grammar splits `$name` into two texts. */
const readString: NodeReader = (node, model) => {
  // After `$$`, one dollar sign is plain text.
  if (model.text.endsWith("$$", node.startIndex) && !node.text.includes("$$"))
    return typed(literal(unescaped(node.text.replace(/^"+|"+$/g, ""))), basic("String"));
  const children = node.namedChildren;
  const parts = children.flatMap((part, at): Expression[] => {
    if (part.type === "interpolation") return model.readAll(part.namedChildren);
    const name = children[at - 1]?.text === "$" ? /^[\p{L}_]\w*/u.exec(part.text)?.[0] : undefined;
    if (name) return [model.use(spelt(name, part), undefined, "property"), literal(part.text.slice(name.length))];
    return part.text === "$" && /^[\p{L}_]/u.test(children[at + 1]?.text ?? "") ? [] : [literal(unescaped(part.text))];
  });
  return typed(joined(parts), basic("String"));
};

/** The grammar reads `f<T>(a)` as two comparisons. */
const readOperation: NodeReader = (node, model) => {
  const [left, right] = [field(node, "left"), field(node, "right")];
  const isLambda = right?.type === "lambda_literal";
  const hasArguments = isLambda || right?.type === "parenthesized_expression";
  const isCall = textOf(node, "operator") === ">" && textOf(left, "operator") === "<" && hasArguments;
  if (!isCall) {
    if (!/^[-+*/%]$/.test(textOf(node, "operator"))) return readBinary()(node, model);
    // Arithmetic mostly keeps the type of what it starts with, unless the other side is the wider number.
    const isWidened = left?.type === "number_literal" || (right?.type === "float_literal" && !/f$/i.test(right.text));
    const sides = [model.read(left), model.read(right)];
    // The side alone would make the result another name for it.
    const type = either(sides[isWidened ? 1 : 0], NOTHING);
    return typed(textOf(node, "operator") === "+" ? joined(sides) : builtin(), type);
  }
  const type = field(left, "right");
  const typeArgs =
    type?.type === "identifier" ? [standardType(type.text, type, model)] : [instanceOf(model.read(type))];
  return model.call(
    readName(field(left, "left"), "callable", model),
    isLambda ? [right] : right.namedChildren,
    "calls",
    typeArgs,
  );
};

/** After a test of its type, a variable has that type's members too. */
function narrow(subject: Node | null | undefined, test: Node, model: ModelBuilder): void {
  if (subject?.text === "this" && model.scope.owner?.kind !== "type") {
    const receiver = withFallback(typeIn(test, model), thisOf(subject, model));
    model.enter({ startIndex: test.endIndex, endIndex: model.scope.end }).receiver = receiver;
  }
  if (subject?.type !== "identifier") return;
  const earlier = model.mention(subject, "property");
  model.declareLocal(subject, typed(earlier, withFallback(typeIn(test, model), earlier)), test);
}

const readWhen: NodeReader = (node, model) =>
  model.within(node, () => {
    const head = childOfType(node, "when_subject");
    const [variable, subject] = [childOfType(head, "variable_declaration"), head?.lastNamedChild];
    const value = model.read(subject);
    if (variable && head) bindVariables(variable, value, head, model);
    const readEntry = (entry: Node): Expression | undefined => {
      const test = childOfType(entry, "type_test");
      if (test) narrow(childOfType(variable, "identifier") ?? subject, test, model);
      return model.readAll(entry.namedChildren).at(-1);
    };
    return either(
      ...model.branch(() =>
        childrenOfType(node, "when_entry").map((each) => model.within(each, () => readEntry(each))),
      ),
    );
  });

const readAnnotation: NodeReader = (node, model) => {
  const invocation = childOfType(node, "constructor_invocation") ?? node;
  const name = node.type === "call_expression" ? node.firstNamedChild : node;
  const use =
    node.type === "annotation" ? useOfType(mentionIn(typeIn(invocation, model)), model) : readName(name, "type", model);
  if (use.op !== "reference") return;
  use.relation = "decorates";
  model.annotate(use.name, () => model.readArguments(childOfType(invocation, "value_arguments")?.namedChildren));
};

export const lowering: Lowering = {
  readFile(root, model) {
    const namespace = childOfType(root, "package_header")?.firstNamedChild?.text.replaceAll("`", "") ?? "";
    model.importAll(model.module(namespace));
    for (const each of childrenOfType(root, "import")) {
      const [path, alias] = codeIn(each);
      if (path) readImported(path, childOfType(each, "*") ? undefined : (alias ?? path.lastNamedChild ?? path), model);
    }
    model.importAll(model.module(""));
    const [imports, own] = [model.scope, model.enter(root)];
    model.exports.push({ namespace, scope: own });
    // The source may have had the `@` taken off an annotation.
    for (const child of root.namedChildren) {
      if (model.text[child.startIndex - 1] === "@") readAnnotation(child, model);
      else model.read(child);
    }
    const hidden = [...(imports.bindings?.values() ?? [])].flat().filter(({ name }) => own.bindings?.has(name));
    if (hidden.length === 0) return;
    // An import counts beside the file's own definition of its name, and other files see only the latter.
    const exported = Object.assign(model.enter(root), { bindings: new Map(own.bindings) });
    model.exports[0] = { namespace, scope: exported };
    for (const alias of hidden) own.bindings?.set(alias.name, [alias, ...(own.bindings.get(alias.name) ?? [])]);
  },
  readers: {
    ...forTypes("import package_header file_annotation line_comment block_comment user_type type_arguments", ignore),
    ...forTypes("class_declaration object_declaration companion_object object_literal", (node, model) =>
      readClass(node, model),
    ),
    ...forTypes("function_declaration anonymous_function", readFunction),
    ...forTypes("string_literal multiline_string_literal", readString),
    ...forTypes("parenthesized_expression spread_expression labeled_expression", readInner),
    while_statement: readBlock,
    // The condition sees the body's variables.
    do_while_statement: (node, model) =>
      void model.within(node, () =>
        model.readAll(codeIn(node).flatMap((each) => (each.type === "block" ? each.namedChildren : each))),
      ),
    anonymous_initializer: (node, model) =>
      inInitialiser(node, model, () =>
        model.declareFunction(node, { body: childOfType(node, "block"), signature: () => UNKNOWN }),
      ),
    setter: (node, model) => readSetter(node, undefined, model),
    annotated_expression(node, model) {
      model.readAll(childrenOfType(node, "annotation"));
      model.annotations = undefined;
      return model.read(node.lastNamedChild);
    },
    block: (node, model) => model.within(node, () => model.readAll(node.namedChildren).at(-1)),
    secondary_constructor: readConstructor,
    property_declaration: readProperty,
    annotation: readAnnotation,
    type_alias(node, model) {
      readModifiers(node, model);
      model.declareTypeAlias(node, childOfType(node, "identifier"), (alias) => {
        declareTypeParameters(node, alias, model);
        return typeIn(node, model);
      });
    },
    enum_entry(node, model) {
      const value = model.scope.owner && instanceOf(valueOf(model.scope.owner));
      model.declare("variable", childOfType(node, "identifier"), { value, modifiers: ["static"] });
      const list = childOfType(node, "value_arguments");
      if (list) model.markCalled(useOfOwnClass(list, model), model.readArguments(list.namedChildren), "instantiates");
      if (childOfType(node, "class_body")) readClass(node, model, value);
    },
    identifier(node, model) {
      if (node.text === "null") return NOTHING;
      return node.text === "true" || node.text === "false"
        ? typed(literal(node.text), basic("Boolean"))
        : readName(node, "property", model);
    },
    number_literal: readBasic((text) => (text.endsWith("L") ? "Long" : "Int")),
    float_literal: readBasic((text) => (/f$/i.test(text) ? "Float" : "Double")),
    character_literal: () => basic("Char"),
    collection_literal: readList,
    navigation_expression: (node, model) => readName(node, "property", model),
    callable_reference: (node, model) => typed(model.use(node.lastNamedChild, undefined, "callable"), UNKNOWN),
    call_expression: readCall,
    value_argument: (node, model) => model.read(node.lastNamedChild),
    lambda_literal: readLambda,
    infix_expression(node, model) {
      const [left, name, right] = codeIn(node);
      return model.call(model.use(name, model.read(left), "callable"), right && [right]);
    },
    this_expression(node, model) {
      const scope = labelledScope(node, model);
      if (scope) return { ...model.mention(spelt(RECEIVER, node)), scope };
      const owner = node.firstNamedChild && model.enclosing(({ name }) => name === node.firstNamedChild?.text);
      return owner?.kind === "type"
        ? instanceOf(valueOf(owner))
        : (owner?.scope.owner?.attachedTo ?? thisOf(node, model));
    },
    super_expression(node, model) {
      const label = childOfType(node, "identifier")?.text;
      const owner = model.enclosing(
        ({ kind, name, isExtension }) => kind === "type" && !isExtension && name === (label ?? name),
      );
      return mentionIn(typeIn(node, model)) ?? (owner && superOf(instanceOf(valueOf(owner))));
    },
    assignment(node, model) {
      const target = readName(field(node, "left"), textOf(node, "operator") === "=" ? "assigned" : "property", model);
      const value = model.read(field(node, "right"));
      model.expect(value, target);
      model.assign(target, textOf(node, "operator") === "+=" ? joined([target, value]) : value);
    },
    binary_expression: readOperation,
    unary_expression: readField("argument"),
    as_expression: readCast("left", "right"),
    is_expression(node, model) {
      model.read(field(node, "left"));
      narrow(field(node, "left"), node, model);
    },
    index_expression: readSubscript(""),
    if_expression: (node, model) => either(...model.branch(() => model.readAll(node.namedChildren)).slice(1)),
    when_expression: readWhen,
    try_expression: (node, model) => model.readAll(node.namedChildren)[0],
    catch_block: (node, model) =>
      model.within(node, () => {
        model.declareLocal(childOfType(node, "identifier"), typeIn(node, model), { endIndex: node.startIndex });
        model.read(childOfType(node, "block"));
      }),
    for_statement(node, model) {
      const [variable, collection, body] = codeIn(node).filter(({ type }) => type !== "annotation" && type !== "label");
      model.within(node, () =>
        model.loop(model.read(collection), (item) => {
          bindVariables(variable, item, collection ?? node, model);
          model.read(body);
        }),
      );
    },
    return_expression(node, model) {
      const value = codeIn(node).find((child) => child !== field(node, "label"));
      if (value) model.addReturn(model.read(value));
    },
  },
  typeReaders,
  labelOf(node) {
    if (node.type === "lambda_literal") return TRAILING;
    if (node.type !== "value_argument") return undefined;
    return childOfType(node, "=") ? node.firstNamedChild?.text : node.text.startsWith("*") ? SPREAD : undefined;
  },
};
