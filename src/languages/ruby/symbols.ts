import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, Surroundings, TreeGrammar } from "../../syntax/grammar.js";
import { childrenOfType, field, textOf } from "../../syntax/nodes.js";
import { asName, respeltOnError, type Respelling } from "../../syntax/respelling.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import type { ClassParts } from "./declarations.js";

/** A definition's first line ends its signature, whether or not a body follows. */
const bodyOf = (node: Node): Node | null => field(node, "body") ?? node.lastChild;

const namespace =
  (kind: SymbolKind): DeclarationRule =>
  (node) => {
    const path = field(node, "name");
    return {
      kind,
      name: field(path, "name") ?? path,
      owner: field(path, "scope")?.text.replaceAll("::", "."),
      body: bodyOf(node),
    };
  };

/** `private def …`, or a bare `private` earlier in the same body. */
function isPrivate(node: Node): boolean {
  const parent = node.parent;
  if (parent?.type === "argument_list") return field(parent.parent, "method")?.text === "private";
  let mark = node.previousNamedSibling;
  while (mark && !(mark.type === "identifier" && /^(?:private|public|protected)$/.test(mark.text)))
    mark = mark.previousNamedSibling;
  return mark?.text === "private";
}

const method: DeclarationRule = (node, around) => {
  const name = field(node, "name");
  const kind = around.kind === undefined ? "function" : name?.text === "initialize" ? "constructor" : "method";
  return { kind, name, body: bodyOf(node), exported: node.type === "singleton_method" || !isPrivate(node) };
};

const bySymbol = (kind: SymbolKind, name: Node | undefined): Declaration => ({
  kind,
  name,
  spelling: name?.text.replace(/^:/, ""),
});

const STRUCT = /^(?:Struct\.new|Data\.define)\b/;

export const fieldsOf = (call: Node | null | undefined): Node[] =>
  call?.type === "call" && STRUCT.test(call.text) ? childrenOfType(field(call, "arguments"), "simple_symbol") : [];

/** The parts of `Struct.new(…)`, `Data.define`, `Class.new` or `Module.new`. */
export function classMadeBy(call: Node | undefined): ClassParts | undefined {
  if (call?.type !== "call") return undefined;
  const maker = `${textOf(call, "receiver")}.${textOf(call, "method")}`;
  if (!/^(?:(?:Struct|Class|Module)\.new|Data\.define)$/.test(maker)) return undefined;
  const superclass = maker === "Class.new" ? field(call, "arguments")?.firstNamedChild : undefined;
  return { superclass, body: field(field(call, "block"), "body"), fields: fieldsOf(call) };
}

/** The methods that `delegate` or `def_delegators` hands on. One with a prefix has a name that is written nowhere. */
export function delegatedBy(call: Node, macro: string): Node[] {
  const names = childrenOfType(field(call, "arguments"), "simple_symbol");
  if (macro === "def_delegators") return names.slice(1);
  return macro === "delegate" && /\bto:/.test(call.text) && !/\bprefix:/.test(call.text) ? names : [];
}

function macroCall(node: Node, around: Surroundings): Declaration[] {
  const [macro, receiver] = [textOf(node, "method"), field(node, "receiver")];
  if (receiver?.type === "constant" && macro === "class_eval")
    return [{ kind: "class", name: receiver, scopeOnly: true }];
  if (receiver)
    return around.kind === "class"
      ? fieldsOf(node).map((name) => ({ ...bySymbol("property", name), isMember: true }))
      : [];
  const names = childrenOfType(field(node, "arguments"), "simple_symbol");
  if (/^attr(_reader|_writer|_accessor)?$/.test(macro)) return names.map((name) => bySymbol("property", name));
  if (/^(?:belongs_to|has_one|has_many)$/.test(macro)) return [bySymbol("property", names[0])];
  const isScope = macro === "scope" && around.kind !== undefined && /->|\blambda\b/.test(node.text);
  if (isScope || /^(?:define|define_singleton|alias)_method$/.test(macro)) return [bySymbol("method", names[0])];
  return delegatedBy(node, macro).map((name) => bySymbol("method", name));
}

/** After a half-typed dot, a keyword would read as a method's name, and its `end` would close the block around it with no error. */
const DANGLING_DOT: Respelling = [
  /(?<=[\w)\]])\.(?=\n(?:\s*#.*\n){0,30}\s*(?:(?:def|if|unless|case|while|until|begin)\b|end\n))/g,
  () => " ",
];

/** A method called `super`, a block that is passed on as `&` on a line of its own, and a symbol such as `:$/`. */
const retry = respeltOnError([
  [/(?<=\bdef )super\b/g, asName],
  [/&(?=[ \t]*\n\s*\))/g, () => " "],
  [/(?<=:\$)[^\w\s]/g, () => "_"],
]);

export const grammar: TreeGrammar = {
  input: (_path, source) => ({ wasm: "ruby", source, respellings: [DANGLING_DOT], retry }),
  declarations: {
    class: namespace("class"),
    module: namespace("module"),
    method,
    singleton_method: method,
    alias: (node) => bySymbol("method", field(node, "name")),
    call: macroCall,
    assignment(node) {
      const [name, made] = [field(node, "left"), classMadeBy(field(node, "right"))];
      return name?.type === "constant" ? { kind: made ? "class" : "constant", name, body: made?.body } : undefined;
    },
  },
  closures: ["lambda"],
  comments: ["comment"],
  strings: ["string", "heredoc_body", "regex", "string_array", "subshell"],
  interpolations: ["interpolation"],
};
