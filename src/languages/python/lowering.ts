import { derived } from "../../memoise.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  either,
  elementOf,
  instanceOf,
  isEmpty,
  joined,
  listOf,
  literal,
  mayAlsoBe,
  receiverOr,
  recordOf,
  resultOf,
  superOf,
  typed,
  UNKNOWN,
  valueOf,
  withAny,
} from "../../model/expressions.js";
import { scopesFrom } from "../../model/indexes.js";
import { carryToNextTurn } from "../../model/loops.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Definition, Entry, Expression, Scope } from "../../model/model.js";
import {
  forTypes,
  functionType,
  ignore,
  readAssignmentTo,
  readBinary,
  readBranch,
  readCountedLoop,
  readDecorator,
  readField,
  readInner,
  readInnerType,
  readList,
  readNothing,
  readReturn,
  readSubscript,
  readText,
  readTuple,
  selfOf,
  unescaped,
  useLabels,
  useOfOwnClass,
} from "../../model/readers.js";
import type { FamilyRules } from "../../resolve/family.js";
import { childOfType, childrenOfType, codeIn, field, lastPartOf, textOf, words } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { relatedModelOf } from "./django-models.js";
import { fixtures } from "./fixtures.js";
import { importedNames, wildcardSource } from "./import-syntax.js";
import { modules } from "./modules.js";
import { readMatch } from "./patterns.js";

/** The class's own instance. No program can spell this name, and `self` is only a convention. */
const INSTANCE = "<self>";
const SAME_ELEMENTS = words("sorted reversed list set tuple iter copy deepcopy");
const FIRST_ARGUMENT_TYPES = words(
  "Optional Annotated ClassVar Final Awaitable Type type Required NotRequired ReadOnly InitVar Mapped",
);

/** The start of a value that can only be a type, which makes its variable an alias. */
const TYPE_FORM =
  /^(?:\w+\.)?(?:Union|Optional|Annotated|Callable|Iterable|Sequence|Mapping|[Ll]ist|[Dd]ict|[Ss]et|[Tt]uple)\[|^[A-Z]\w*[a-z]\w* \| /;

const dotted = (text: string, at: Node, model: ModelBuilder): Expression =>
  text
    .split(".")
    .reduce<Expression | undefined>((of, part) => model.mention(spelt(part, at), undefined, of), undefined) ?? UNKNOWN;

function namedType(text: string, at: Node, model: ModelBuilder, args: Expression[] = []): Expression {
  const name = lastPartOf(text);
  if (name === "Any" || name === "object" || name === "None") return UNKNOWN;
  if (name === "Self") return receiverOr(selfOf(model, at, INSTANCE));
  if (name === "Union") return either(...args);
  if (FIRST_ARGUMENT_TYPES.has(name)) return args[0] ?? UNKNOWN;
  if (/^[Tt]uple$/.test(name) && args.length > 0) return instanceOf(dotted(text, at, model), withAny(args));
  return instanceOf(dotted(text, at, model), name.endsWith("Generator") ? args.slice(0, 1) : args);
}

const readGeneric: NodeReader = (node, model) => {
  const [name, ...rest] = node.namedChildren;
  if (!name) return undefined;
  const args = rest[0]?.type === "type_parameter" ? rest[0].namedChildren : rest;
  if (lastPartOf(name.text) !== "Callable") return namedType(name.text, name, model, model.readTypes(args));
  const [parameters, result] = args;
  const list = parameters?.type === "type" ? parameters.firstNamedChild : parameters;
  return functionType(node, model.readTypes(list?.namedChildren), model.readType(result) ?? UNKNOWN, model);
};

/** For each function, the scope of each name that it declares `global` or `nonlocal`. */
const outerNames = derived<Scope, Map<string, Scope>>(() => new Map());

const readOuterNames: NodeReader = (node, model) => {
  const around = scopesFrom(model.scope.parent);
  for (const name of codeIn(node)) {
    const binds = ({ owner, bindings }: Scope): boolean => owner?.kind === "function" && !!bindings?.has(name.text);
    const home =
      node.type === "global_statement"
        ? around.at(-1)
        : (around.find(binds) ?? around.find(({ owner }) => owner?.kind === "function"));
    model.use(name);
    if (home) outerNames(model.scope).set(name.text, home);
  }
};

/** The outer variable may hold this value wherever it is read. */
function assignOuter(name: Node, value: Expression, home: Scope, model: ModelBuilder): void {
  const variable = home.bindings?.get(name.text)?.findLast(({ kind }) => kind === "variable");
  if (variable) {
    variable.value = typed(variable.value, either(variable.value, value));
    mayAlsoBe(variable, value);
  } else if (!home.bindings?.has(name.text)) model.declare("variable", name, { value, scope: home });
  model.assign(model.use(name), value);
}

function assignLocal(target: Node, value: Expression, statement: Node, model: ModelBuilder): void {
  const block = statement.parent?.type === "expression_statement" ? statement.parent.parent : undefined;
  carryToNextTurn(target, value, model.scope);
  model.declareAssigned(target, value, statement.endIndex, block);
}

function bind(
  target: Node | null | undefined,
  value: Expression,
  statement: Node,
  model: ModelBuilder,
  isWritten = false,
): void {
  if (!target) return;
  if (/pattern|^tuple$|^list$|target$/.test(target.type)) {
    const isWrapper = target.type === "as_pattern_target";
    // After a `*rest`, a name's position is not known.
    const star = target.namedChildren.findIndex(({ type }) => type === "list_splat_pattern");
    return target.namedChildren.forEach((each, index) =>
      bind(each, isWrapper ? value : elementOf(value, star >= 0 && index > star ? undefined : index), statement, model),
    );
  }
  const owner = model.enclosingType;
  if (target.type === "identifier") {
    const home = outerNames(model.scope).get(target.text);
    if (home) assignOuter(target, value, home, model);
    else if (model.scope.owner?.kind !== "function") model.declare("variable", target, { value });
    else assignLocal(target, value, statement, model);
  } else if (target.type === "attribute" && field(target, "object")?.text === "self" && owner?.inner) {
    const name = field(target, "attribute");
    const [self, isDeclared] = [model.mention(field(target, "object")), isWritten || !isEmpty(value)];
    if (isDeclared) model.declare("variable", name, { value, scope: owner.inner });
    model.assign(isDeclared ? model.mention(name, "value", self) : model.use(name, self), value);
  } else model.assign(model.read(target), value);
}

const readAssignment: NodeReader = (node, model) => {
  const [left, right] = [field(node, "left") ?? field(node, "name"), field(node, "right") ?? field(node, "value")];
  if (right?.type === "lambda" && left?.type === "identifier" && !outerNames(model.scope).has(left.text))
    return readFunction(right, model, [], left);
  const value = model.read(right);
  const isAlias =
    !model.scope.parent && (TYPE_FORM.test(right?.text ?? "") || /\bTypeAlias$/.test(textOf(node, "type")));
  const written = model.readType(isAlias ? right : field(node, "type"));
  bind(left, typed(value, written), node, model, written !== undefined);
  return value;
};

/** `a += b` leaves the type of `a` as it was. A module's own is bound again, for the files that import it. */
const readAugmented: NodeReader = (node, model) => {
  const left = field(node, "left");
  if (model.scope.parent || left?.type !== "identifier") return readAssignmentTo(node, model);
  const value = joined([model.use(left), model.read(field(node, "right"))]);
  model.declare("variable", left, { value: typed(value, UNKNOWN) });
};

const readString: NodeReader = (node, model) => {
  const prefix = node.firstChild?.text ?? "";
  const plain = (written: string): string => {
    const text = /r/i.test(prefix) ? written : unescaped(written);
    return /f/i.test(prefix) ? text.replace(/([{}])\1/g, "$1") : text;
  };
  return joined(
    childrenOfType(node, "string_content", "interpolation").map((part) =>
      part.type === "interpolation" ? (model.readAll(part.namedChildren)[0] ?? UNKNOWN) : literal(plain(part.text)),
    ),
  );
};

const readDictionary: NodeReader = (node, model) =>
  recordOf(
    codeIn(node).flatMap((entry): Entry[] => {
      const [key, value] = model.readAll(entry.namedChildren);
      if (!value) return key ? [{ value: key }] : [];
      return [{ name: key?.op === "text" ? key.text : textOf(entry, "key"), value }];
    }),
  );

/** `text % values` is a call of the text's own method. */
const readOperation: NodeReader = (node, model) => {
  const operator = field(node, "operator");
  if (operator?.type !== "%") return typed(readBinary()(node, model) ?? UNKNOWN, UNKNOWN);
  const method = model.mention(operator, "value", model.read(field(node, "left")));
  return typed(model.invoke(method, { args: [model.read(field(node, "right"))] }), UNKNOWN);
};

function declareParameter(node: Node, self: Expression | undefined, model: ModelBuilder): void {
  const first = field(node, "name") ?? (node.type === "typed_parameter" ? node.firstNamedChild : node);
  const written = model.readType(field(node, "type"));
  const initial = field(node, "value");
  const fallback = initial && model.outside(() => model.read(initial));
  // Dependencies are named in annotations, as in `Annotated[User, Depends(current_user)]`.
  for (const call of field(node, "type")?.descendantsOfType("call").slice(0, 1) ?? [])
    model.outside(() => model.read(call));
  if (self) model.declare("variable", first, { value: self });
  else if (first?.type.endsWith("splat_pattern")) model.declareParameter(first.firstNamedChild, written, "rest");
  else if (first?.type === "identifier") model.declareParameter(first, written, initial ? "optional" : "one", fallback);
}

/** Those of `class Box[T: Item]` and `def first[T]`. */
function declareTypeParameters(list: Node | undefined, owner: Definition, model: ModelBuilder): void {
  for (const each of codeIn(list)) {
    const bound = childOfType(each, "constrained_type")?.lastNamedChild;
    const bounds = bound ? (childOfType(bound, "tuple")?.namedChildren ?? [bound]) : [];
    model.declareTypeParameter(owner, each.descendantsOfType("identifier")[0], model.readTypes(bounds));
  }
}

/** Whether it is defined under `if TYPE_CHECKING`, and so does not exist as the program runs. */
const isForChecker = ({ parent }: Node): boolean =>
  /^(?:\w+\.)?TYPE_CHECKING$/.test(textOf(parent?.parent, "condition"));

function readFunction(
  node: Node,
  model: ModelBuilder,
  decorators: readonly string[],
  name = field(node, "name"),
): Expression {
  const has = (pattern: RegExp): boolean => decorators.some((decorator) => pattern.test(decorator));
  const isMethod = model.scope.owner?.kind === "type" && !has(/staticmethod/);
  return model.declareFunction(node, {
    name,
    traits: {
      isGetter: has(/property$/),
      isAbstract:
        has(/abstractmethod|overload$/) || (isMethod && (model.scope.owner?.isAbstract === true || isForChecker(node))),
    },
    body: field(node, "body"),
    returnsBody: node.type === "lambda",
    signature(definition) {
      declareTypeParameters(field(node, "type_parameters"), definition, model);
      const self = isMethod ? selfOf(model, node, INSTANCE) : undefined;
      const first = has(/classmethod/) && self ? typed(self, { op: "class", of: self }) : self;
      field(node, "parameters")
        ?.namedChildren.filter(({ type }) => type !== "comment")
        .forEach((each, index) => declareParameter(each, index === 0 ? first : undefined, model));
      return model.readType(field(node, "return_type"));
    },
  });
}

const readDecorated: NodeReader = (node, model) => {
  const decorators = childrenOfType(node, "decorator");
  const wrappers = decorators.map((decorator) => readDecorator(decorator, model));
  const definition = field(node, "definition");
  const written = decorators.map(({ text }) => text.trim());
  const isFunction = definition?.type === "function_definition";
  const value = isFunction ? readFunction(definition, model, written) : model.read(definition);
  // A decorator is called for what it registers. The name keeps meaning the function as written.
  for (const wrapper of wrappers) model.invoke(wrapper, { args: [value] });
};

const readClass: NodeReader = (node, model) => {
  const bases = field(node, "superclasses")?.namedChildren.filter(({ type }) => type !== "keyword_argument") ?? [];
  const definition = model.declareType(node, {
    name: field(node, "name"),
    runsBody: true,
    traits: { isAbstract: bases.some(({ text }) => /\bProtocol\b/.test(text)) },
    self: INSTANCE,
    header(owner) {
      declareTypeParameters(field(node, "type_parameters"), owner, model);
      const generic = bases.find(({ text }) => /\b(Generic|Protocol)\[/.test(text));
      for (const name of childrenOfType(generic, "identifier").filter(({ text }) => !/^(Generic|Protocol)$/.test(text)))
        model.declareTypeParameter(owner, name);
      return model.readTypes(bases.filter(({ text }) => !/\b(Generic|Protocol|ABC|object)\b/.test(text)));
    },
    members: () => model.readChildren(field(node, "body")),
  });
  return valueOf(definition);
};

/** Outside a class method, `cls` is any class that the function is given. */
const makesOwnClass = ({ text }: Node, { scope, enclosingType }: ModelBuilder): boolean =>
  text === "cls"
    ? scope.owner?.annotations?.some(({ name }) => name === "classmethod") === true
    : enclosingType !== undefined && (text === "type(self)" || text === "self.__class__");

const readCall: NodeReader = (node, model) => {
  const [callee, list] = [field(node, "function"), field(node, "arguments")];
  if (callee?.type === "identifier" && callee.text === "super") return superOf(selfOf(model, node, INSTANCE));
  const given = list?.type === "argument_list" ? list.namedChildren : list && [list];
  if (callee && makesOwnClass(callee, model)) return model.call(useOfOwnClass(callee, model), given);
  const call = model.call(model.read(callee), given);
  const name = call.callee.op === "reference" ? call.callee.name : "";
  if (/^_?\p{Lu}/u.test(name)) useLabels(codeIn(list), call.labels, instanceOf(call.callee), model);
  if (name === "isinstance") model.narrow(list?.firstNamedChild, model.readType(list?.lastNamedChild), node);
  if (name === "cast") return typed(call.args[1], model.readType(list?.firstNamedChild));
  if (name === "TypeVar") return UNKNOWN;
  if (name === "next" && call.args.length === 1) return typed(call, elementOf(call.args[0]!));
  return typed(call, SAME_ELEMENTS.has(name) ? call.args[0] : relatedModelOf(call, node, model));
};

const readImport: NodeReader = (node, model) => {
  const opened = wildcardSource(node);
  if (opened !== undefined) {
    model.importAll(model.module(opened));
    model.scope.lastWildcardAt = node.startIndex;
  }
  for (const { local, specifier, member, isTopPackage } of importedNames(node)) {
    if (isTopPackage && model.scope.bindings?.has(local.text)) continue;
    const module = model.module(specifier);
    model.declare("alias", local, { value: member ? model.mention(member, undefined, module) : module });
  }
};

const readLoop: NodeReader = (node, model) => {
  const right = field(node, "right");
  model.loop(model.read(right), (item) => {
    // A comprehension's variable is used before the clause that binds it.
    bind(field(node, "left"), item, node.type === "for_in_clause" ? node : (right ?? node), model);
    model.read(field(node, "body"));
  });
  model.read(field(node, "alternative"));
};

const readComprehension: NodeReader = (node, model) =>
  model.within(node, () => {
    const [body, clause, ...others] = codeIn(node);
    const collection = model.outside(() => model.read(field(clause, "right")));
    return model.comprehension(collection, (item) => {
      bind(field(clause, "left"), item, clause ?? node, model);
      model.readAll(others);
      return model.read(body);
    });
  });

const readAs: NodeReader = (node, model) => {
  const value = model.read(node.firstNamedChild);
  const entered =
    node.parent?.type === "with_item"
      ? resultOf(model.mention(spelt("__enter__", node), undefined, value))
      : instanceOf(value);
  bind(field(node, "alias"), entered, node, model);
};

/** The names in `__all__`, where it is one list of literals that nothing adds to. */
function listedNamesOf({ scope, references }: ModelBuilder): string[] | undefined {
  const [list, another] = scope.bindings?.get("__all__") ?? [];
  if (list?.value?.op !== "list" || another || references.some(({ name }) => name === "__all__")) return undefined;
  const names = list.value.items.flatMap((item) => (item.op === "text" ? item.text : []));
  return names.length > 0 && names.length === list.value.items.length ? names : undefined;
}

export const lowering: Lowering = {
  readFile(root, model) {
    model.exports.push({ namespace: "", scope: model.scope });
    model.readChildren(root);
    model.scope.listedNames = listedNamesOf(model);
  },
  readers: {
    ...forTypes("import_statement import_from_statement", readImport),
    ...forTypes("assignment named_expression", readAssignment),
    ...forTypes("function_definition lambda", (node, model) => readFunction(node, model, [])),
    ...forTypes("for_statement for_in_clause", readLoop),
    ...forTypes("parenthesized_expression await", readInner),
    ...forTypes("list_splat", (node, model) => typed(model.read(node.firstNamedChild), UNKNOWN)),
    ...forTypes("if_statement except_clause", readBranch),
    match_statement: readMatch,
    while_statement: readCountedLoop,
    ...forTypes("integer float true false", readText),
    ...forTypes("list set", readList),
    ...forTypes("tuple expression_list", readTuple),
    none: readNothing,
    string: readString,
    concatenated_string: (node, model) => joined(model.readAll(node.namedChildren)),
    dictionary: readDictionary,
    binary_operator: readOperation,
    augmented_assignment: readAugmented,
    ...forTypes(
      "list_comprehension set_comprehension dictionary_comprehension generator_expression",
      readComprehension,
    ),
    ...forTypes("global_statement nonlocal_statement", readOuterNames),
    comment: ignore,
    identifier(node, model) {
      // A class's own body sees the members above it, though its methods do not.
      const { owner, bindings } = model.scope;
      return model.use(node, owner?.kind === "type" && bindings?.has(node.text) ? valueOf(owner) : undefined);
    },
    attribute: (node, model) => model.use(field(node, "attribute"), model.read(field(node, "object"))),
    call: readCall,
    keyword_argument: readField("value"),
    subscript: readSubscript("value"),
    boolean_operator: readBinary(),
    conditional_expression: (node, model) =>
      either(...node.namedChildren.map((each) => model.read(each)).filter((_value, index) => index !== 1)),
    return_statement: readReturn,
    yield(node, model) {
      const value = model.read(node.firstNamedChild);
      model.addYield(value);
      model.emit({ op: "return", value: childOfType(node, "from") ? value : listOf([value]) });
    },
    dictionary_splat: readInner,
    decorated_definition: readDecorated,
    class_definition: readClass,
    as_pattern: readAs,
    type_alias_statement(node, model) {
      const name = field(node, "left")?.descendantsOfType("identifier")[0];
      model.declareTypeAlias(node, name, (alias) => {
        declareTypeParameters(field(node, "left")?.descendantsOfType("type_parameter")[0], alias, model);
        return model.readType(field(node, "right"));
      });
    },
  },
  typeReaders: {
    ...forTypes("attribute member_type", (node, model) => namedType(node.text, node, model)),
    identifier(node, model) {
      // A variable may hold a type.
      model.tryUse(node, undefined, "value");
      return namedType(node.text, node, model);
    },
    ...forTypes("generic_type subscript", readGeneric),
    ...forTypes("binary_operator union_type", (node, model) => either(...model.readTypes(node.namedChildren))),
    ...forTypes("type parenthesized_expression", readInnerType),
    string: (node, model) =>
      either(
        ...node.text
          .slice(1, -1)
          .replace(/^(?:\w+\.)?Optional\[|\[.*|\]/g, "")
          .split("|")
          .map((each) => namedType(each.trim(), node, model)),
      ),
  },
  labelOf: (node) =>
    node.type === "keyword_argument" ? textOf(node, "name") : node.type === "dictionary_splat" ? "**" : undefined,
};

export const rules: FamilyRules = {
  modules,
  constructorName: "__init__",
  callMember: "__call__",
  fallbackMember: "__getattr__",
  acceptsLookalikes: true,
  mergesWildcards: true,
  injection: fixtures,
  commonMethods:
    words(`add append clear close copy count decode encode endswith exists extend find flush format get group index info insert items join keys lower match mkdir
    open pop read read_text remove replace resolve run search send setdefault sort split start startswith strip unlink update upper values write write_text`),
  elementMethods: words("get pop popleft setdefault"),
  keyedTypes: words("dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict ChainMap WeakKeyDictionary"),
  collectionMethods: words("all copy values"),
};
