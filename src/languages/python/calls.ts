import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../resolve/call-rules.js";
import type { ModelBuilder } from "../../model/builder.js";
import type { Expression } from "../../model/model.js";
import {
  builtin,
  either,
  elementOf,
  forTypes,
  functionType,
  ignore,
  instanceOf,
  readBinary,
  readDecorator,
  readField,
  readInner,
  readInnerType,
  readList,
  readLiteral,
  readName,
  readReturn,
  readSubscript,
  receiverOr,
  resultOf,
  selfOf,
  spelt,
  UNKNOWN,
  valueOf,
  words,
} from "../expressions.js";
import { childrenOfType, field, lastPartOf, vscodeWasm } from "../nodes.js";
import { importedNames, wildcardSource } from "./import-syntax.js";
import { modules } from "./modules.js";

/** The class's own instance. No program can spell this name, and `self` is only a convention. */
const INSTANCE = "<self>";
const SAME_ELEMENTS = words("sorted reversed list set tuple iter copy deepcopy");
const FIRST_ARGUMENT_TYPES = words("Optional Annotated ClassVar Final Awaitable Type type Required NotRequired");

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
    return target.namedChildren.forEach((each, index) =>
      bind(each, isWrapper ? value : elementOf(value, index), statement, model),
    );
  }
  const owner = model.enclosing(({ kind }) => kind === "type");
  if (target.type === "identifier") {
    if (model.scope.owner?.kind !== "function") model.declare("variable", target, { value });
    else
      model.declareAssigned(
        target,
        value,
        statement.endIndex,
        statement.parent?.type === "expression_statement" ? statement.parent.parent : undefined,
      );
  } else if (target.type === "attribute" && field(target, "object")?.text === "self" && owner?.inner) {
    const name = field(target, "attribute");
    if (isWritten || value.op !== "unknown") model.declare("variable", name, { value, scope: owner.inner });
  } else model.read(target);
}

const readAssignment: NodeReader = (node, model) => {
  const [left, right] = [field(node, "left") ?? field(node, "name"), field(node, "right") ?? field(node, "value")];
  if (right?.type === "lambda" && left?.type === "identifier") return readFunction(right, model, [], left);
  const value = model.read(right);
  const written = model.readType(field(node, "type"));
  bind(left, written ?? value, node, model, written !== undefined);
  return value;
};

function declareParameter(node: Node, self: Expression | undefined, model: ModelBuilder): void {
  const first = field(node, "name") ?? (node.type === "typed_parameter" ? node.firstNamedChild : node);
  const written = model.readType(field(node, "type"));
  const initial = field(node, "value");
  model.read(initial);
  // Dependencies are named in annotations, as in `Annotated[User, Depends(current_user)]`.
  for (const call of field(node, "type")?.descendantsOfType("call").slice(0, 1) ?? []) model.read(call);
  if (self) model.declare("variable", first, { value: self });
  else if (first?.type.endsWith("splat_pattern")) model.declareParameter(first.firstNamedChild, written, "rest");
  else if (first?.type === "identifier") model.declareParameter(first, written, initial ? "optional" : "one");
}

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
      isAbstract: has(/abstractmethod|overload$/) || (model.scope.owner?.isAbstract === true && isMethod),
    },
    body: field(node, "body"),
    returnsBody: node.type === "lambda",
    signature() {
      const self = isMethod ? selfOf(model, node, INSTANCE) : undefined;
      const owner = model.enclosing(({ kind }) => kind === "type");
      const first = has(/classmethod/) && owner ? valueOf(owner) : self;
      field(node, "parameters")
        ?.namedChildren.filter(({ type }) => type !== "comment")
        .forEach((each, index) => declareParameter(each, index === 0 ? first : undefined, model));
      return model.readType(field(node, "return_type"));
    },
  });
}

const readDecorated: NodeReader = (node, model) => {
  const decorators = childrenOfType(node, "decorator");
  for (const decorator of decorators) readDecorator(decorator, model);
  const definition = field(node, "definition");
  const written = decorators.map(({ text }) => text.trim());
  return definition?.type === "function_definition" ? readFunction(definition, model, written) : model.read(definition);
};

const readClass: NodeReader = (node, model) => {
  const bases = field(node, "superclasses")?.namedChildren.filter(({ type }) => type !== "keyword_argument") ?? [];
  model.declareType(node, {
    name: field(node, "name"),
    traits: { isAbstract: bases.some(({ text }) => /\bProtocol\b/.test(text)) },
    self: INSTANCE,
    header(owner) {
      const generic = bases.find(({ text }) => /\b(Generic|Protocol)\[/.test(text));
      for (const name of childrenOfType(generic, "identifier").filter(({ text }) => !/^(Generic|Protocol)$/.test(text)))
        model.declareTypeParameter(owner, name);
      return model.readTypes(bases.filter(({ text }) => !/\b(Generic|Protocol|ABC|object)\b/.test(text)));
    },
    members: () => model.readChildren(field(node, "body")),
  });
};

const readCall: NodeReader = (node, model) => {
  const [callee, list] = [field(node, "function"), field(node, "arguments")];
  if (callee?.type === "identifier" && callee.text === "super")
    return { op: "super", of: selfOf(model, node, INSTANCE) };
  const call = model.call(model.read(callee), list?.type === "argument_list" ? list.namedChildren : list && [list]);
  const name = call.callee.op === "reference" ? call.callee.name : "";
  if (name === "isinstance") model.narrow(list?.firstNamedChild, model.readType(list?.lastNamedChild), node);
  if (name === "cast") return model.readType(list?.firstNamedChild);
  if (name === "TypeVar") return UNKNOWN;
  return (SAME_ELEMENTS.has(name) ? call.args[0] : undefined) ?? call;
};

const readImport: NodeReader = (node, model) => {
  const opened = wildcardSource(node);
  if (opened !== undefined) model.importAll(model.module(opened));
  for (const { local, specifier, member, isTopPackage } of importedNames(node)) {
    if (isTopPackage && model.scope.bindings?.has(local.text)) continue;
    const module = model.module(specifier);
    model.declare("alias", local, { value: member ? model.mention(member, undefined, module) : module });
  }
};

const readLoop: NodeReader = (node, model) => {
  const right = field(node, "right");
  const element = elementOf(model.read(right));
  // A comprehension's variable is used before the clause that binds it.
  if (node.type === "for_in_clause") bind(field(node, "left"), element, node, model);
  else if (right) bind(field(node, "left"), element, right, model);
  for (const part of ["body", "alternative"]) model.read(field(node, part));
};

const readAs: NodeReader = (node, model) => {
  const value = model.read(node.firstNamedChild);
  const entered =
    node.parent?.type === "with_item"
      ? resultOf(model.mention(spelt("__enter__", node), undefined, value))
      : instanceOf(value);
  bind(field(node, "alias"), entered, node, model);
};

export const rules: CallRules = {
  languages: ["python"],
  wasms: [vscodeWasm("python")],
  readFile(root, model) {
    model.exports.push({ namespace: "", scope: model.scope });
    model.readChildren(root);
  },
  readers: {
    ...forTypes("import_statement import_from_statement", readImport),
    ...forTypes("assignment named_expression", readAssignment),
    ...forTypes("function_definition lambda", (node, model) => readFunction(node, model, [])),
    ...forTypes("for_statement for_in_clause", readLoop),
    ...forTypes("parenthesized_expression await", readInner),
    ...forTypes("string concatenated_string integer float dictionary", readLiteral),
    ...forTypes("list set", readList),
    ...forTypes("tuple expression_list", (node, model) =>
      builtin(...node.namedChildren.map((each) => model.read(each))),
    ),
    ...forTypes("list_comprehension set_comprehension dictionary_comprehension generator_expression", (node, model) => {
      return builtin(model.within(node, () => node.namedChildren.map((each) => model.read(each))[0] ?? UNKNOWN));
    }),
    ...forTypes("global_statement nonlocal_statement comment", ignore),
    identifier: readName,
    attribute: (node, model) => model.use(field(node, "attribute"), model.read(field(node, "object"))),
    call: readCall,
    keyword_argument: readField("value"),
    subscript: readSubscript("value"),
    boolean_operator: readBinary,
    conditional_expression: (node, model) =>
      either(...node.namedChildren.map((each) => model.read(each)).filter((_value, index) => index !== 1)),
    return_statement: readReturn,
    decorated_definition: readDecorated,
    class_definition: readClass,
    as_pattern: readAs,
  },
  typeReaders: {
    ...forTypes("identifier attribute member_type", (node, model) => namedType(node.text, node, model)),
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
  modules,
  methodPattern: (name) => String.raw`^[ \t]+(?:async +)?def +${name}\b`,
  callMember: "__call__",
  commonMethods:
    words(`add append clear close copy count decode encode endswith exists extend find flush format get group index info insert items join keys lower match mkdir
    open pop read read_text remove replace resolve run search send setdefault sort split start startswith strip unlink update upper values write write_text`),
  elementMethods: words("get pop popleft setdefault"),
  collectionMethods: words("copy values"),
};
