import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../model/call-rules.js";
import type { FactBuilder } from "../../model/fact-builder.js";
import type { Expression } from "../../model/facts.js";
import { forTypes, ignore, readBlock, readField, readInner, readName, UNKNOWN, words } from "../expressions.js";
import { blank, childrenOfType, field, repomixWasm } from "../nodes.js";
import { isCpp, readDeclarator } from "./declarations.js";
import { INCLUDED, LINKED, modules } from "./modules.js";

const KEYWORDS = words("if for while switch return sizeof typeof defined do else __attribute__");

const readFunction: NodeReader = (node, facts) => {
  const [declarator, body] = [field(node, "declarator"), field(node, "body")];
  const { name, isFunction } = declarator ? readDeclarator(declarator) : { name: undefined, isFunction: false };
  // A loop that is written as a macro reads as a function inside a function.
  if (!isFunction || facts.enclosing(() => true)) return facts.read(body);
  const isStatic = childrenOfType(node, "storage_class_specifier").some(({ text }) => text === "static");
  const linked = facts.exports.find(({ namespace }) => namespace === LINKED)?.scope;
  return facts.declareFunction(node, {
    name,
    body,
    traits: isStatic || !linked ? {} : { scope: linked },
    signature() {
      const list = declarator?.descendantsOfType("parameter_list")[0];
      for (const parameter of childrenOfType(list, "parameter_declaration")) {
        const written = field(parameter, "declarator");
        if (written) facts.declareParameter(readDeclarator(written).name, undefined);
      }
      return UNKNOWN;
    },
  });
};

const readDeclaration: NodeReader = (node, facts) => {
  for (const declarator of node.childrenForFieldName("declarator")) {
    const { name, isFunction } = readDeclarator(declarator);
    facts.read(field(declarator, "value"));
    // A prototype defines nothing: its name goes on meaning the function, wherever that is.
    if (isFunction) continue;
    if (facts.enclosing(() => true)) facts.declareLocal(name, undefined, declarator);
    else facts.declare("variable", name);
  }
};

/** The parser leaves a macro's body as text, so its calls are found by their shape. */
function readMacroBody(body: Node | undefined, facts: FactBuilder): void {
  const code = body?.text.replace(/"(?:[^"\\\n]|\\.)*"|\/\*[^]*?\*\/|\/\/.*/g, blank) ?? "";
  for (const { 0: text, index } of code.matchAll(/(?<!\w|\.|->|## ?)[A-Za-z_]\w*(?=\s*\()/g)) {
    if (!KEYWORDS.has(text)) facts.call(facts.use({ text, startIndex: (body?.startIndex ?? 0) + index }));
  }
}

const readFunctionMacro: NodeReader = (node, facts) =>
  facts.declareFunction(node, {
    name: field(node, "name"),
    traits: { isAbstract: false },
    signature() {
      for (const name of field(node, "parameters")?.namedChildren ?? []) facts.declareParameter(name, undefined);
      readMacroBody(field(node, "value"), facts);
      return UNKNOWN;
    },
  });

/** `#define old_name new_name` gives a function a second name. */
const readPlainMacro: NodeReader = (node, facts) => {
  const body = field(node, "value");
  const text = /^[A-Za-z_]\w*(?=\s*(?:$|\/[/*]))/.exec(body?.text ?? "")?.[0];
  readMacroBody(body, facts);
  facts.declare("variable", field(node, "name"), {
    value: body && text ? facts.use({ text, startIndex: body.startIndex }) : undefined,
  });
};

function readCallee(callee: Node | undefined, facts: FactBuilder): Expression {
  const value = facts.read(callee);
  // Which function a struct's field holds is not known.
  return callee?.type === "field_expression" ? facts.use(field(callee, "field"), UNKNOWN) : value;
}

export const rules: CallRules = {
  languages: ["c", "cpp"],
  isUntraced: isCpp,
  fragments: /\.(?:def|inc|inl|tbl|[yl]|S|[ch]\.in)$/,
  wasms: [repomixWasm("c")],
  readFile(root, facts) {
    facts.importAll(facts.module(INCLUDED));
    facts.importAll(facts.module(LINKED));
    facts.exports.push({ namespace: LINKED, scope: facts.enter(root) });
    facts.exports.push({ namespace: INCLUDED, scope: facts.enter(root) });
    facts.readChildren(root);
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
    field_expression: (node, facts) => void facts.read(field(node, "argument")),
    call_expression(node, facts) {
      facts.call(readCallee(field(node, "function"), facts), field(node, "arguments")?.namedChildren);
    },
  },
  typeReaders: {},
  modules,
  // C has no methods.
  commonMethods: new Set(),
};
