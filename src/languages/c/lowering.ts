import type { Node } from "web-tree-sitter";
import type { ModelBuilder } from "../../model/builder.js";
import { UNKNOWN } from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import { forTypes, ignore, readBlock, readField, readInner, readName, words } from "../../model/readers.js";
import type { FamilyRules } from "../../resolve/call-rules.js";
import { blank, childrenOfType, field } from "../../syntax/nodes.js";
import { isCpp, readDeclarator } from "./declarations.js";
import { INCLUDED, LINKED, modules } from "./modules.js";

const KEYWORDS = words("if for while switch return sizeof typeof defined do else __attribute__");

const readFunction: NodeReader = (node, model) => {
  const [declarator, body] = [field(node, "declarator"), field(node, "body")];
  const { name, isFunction } = declarator ? readDeclarator(declarator) : { name: undefined, isFunction: false };
  // A loop that is written as a macro reads as a function inside a function.
  if (!isFunction || model.enclosing(() => true)) return model.read(body);
  const isStatic = childrenOfType(node, "storage_class_specifier").some(({ text }) => text === "static");
  const linked = model.exports.find(({ namespace }) => namespace === LINKED)?.scope;
  return model.declareFunction(node, {
    name,
    body,
    traits: isStatic || !linked ? {} : { scope: linked },
    signature() {
      const list = declarator?.descendantsOfType("parameter_list")[0];
      for (const parameter of childrenOfType(list, "parameter_declaration")) {
        const written = field(parameter, "declarator");
        if (written) model.declareParameter(readDeclarator(written).name, undefined);
      }
      return UNKNOWN;
    },
  });
};

const readDeclaration: NodeReader = (node, model) => {
  for (const declarator of node.childrenForFieldName("declarator")) {
    const { name, isFunction } = readDeclarator(declarator);
    model.read(field(declarator, "value"));
    // A prototype defines nothing: its name goes on meaning the function, wherever that is.
    if (isFunction) continue;
    if (model.enclosing(() => true)) model.declareLocal(name, undefined, declarator);
    else model.declare("variable", name);
  }
};

/** The parser leaves a macro's body as text, so its calls are found by their shape. */
function readMacroBody(body: Node | undefined, model: ModelBuilder): void {
  const code = body?.text.replace(/"(?:[^"\\\n]|\\.)*"|\/\*[^]*?\*\/|\/\/.*/g, blank) ?? "";
  for (const { 0: text, index } of code.matchAll(/(?<!\w|\.|->|## ?)[A-Za-z_]\w*(?=\s*\()/g)) {
    if (!KEYWORDS.has(text)) model.call(model.use({ text, startIndex: (body?.startIndex ?? 0) + index }));
  }
}

const readFunctionMacro: NodeReader = (node, model) =>
  model.declareFunction(node, {
    name: field(node, "name"),
    traits: { isAbstract: false },
    signature() {
      for (const name of field(node, "parameters")?.namedChildren ?? []) model.declareParameter(name, undefined);
      readMacroBody(field(node, "value"), model);
      return UNKNOWN;
    },
  });

/** `#define old_name new_name` gives a function a second name. */
const readPlainMacro: NodeReader = (node, model) => {
  const body = field(node, "value");
  const text = /^[A-Za-z_]\w*(?=\s*(?:$|\/[/*]))/.exec(body?.text ?? "")?.[0];
  readMacroBody(body, model);
  model.declare("variable", field(node, "name"), {
    value: body && text ? model.use({ text, startIndex: body.startIndex }) : undefined,
  });
};

function readCallee(callee: Node | undefined, model: ModelBuilder): Expression {
  const value = model.read(callee);
  // Which function a struct's field holds is not known.
  return callee?.type === "field_expression" ? model.use(field(callee, "field"), UNKNOWN) : value;
}

export const lowering: Lowering = {
  readFile(root, model) {
    model.importAll(model.module(INCLUDED));
    model.importAll(model.module(LINKED));
    model.exports.push({ namespace: LINKED, scope: model.enter(root) });
    model.exports.push({ namespace: INCLUDED, scope: model.enter(root) });
    model.readChildren(root);
  },
  readers: {
    ...forTypes("compound_statement for_statement", readBlock),
    ...forTypes("comment string_literal preproc_include type_definition struct_specifier enum_specifier", ignore),
    function_definition: readFunction,
    declaration: readDeclaration,
    preproc_function_def: readFunctionMacro,
    preproc_def: readPlainMacro,
    identifier: readName,
    parenthesized_expression: readInner,
    pointer_expression: readField("argument"),
    field_expression: (node, model) => void model.read(field(node, "argument")),
    call_expression(node, model) {
      model.call(readCallee(field(node, "function"), model), field(node, "arguments")?.namedChildren);
    },
  },
  typeReaders: {},
};

export const rules: FamilyRules = {
  isUntraced: isCpp,
  modules,
  // C has no methods.
  commonMethods: new Set(),
};
